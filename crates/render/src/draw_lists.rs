//! Per-frame draw lists: clusters are frustum-culled and depth-sorted, and each list is one instanced draw call.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use nalgebra::Matrix4;
use systemflare_scene::{Instance, Layer, Scene};

use crate::bounds::{BoundingSphere, Frustum};
use crate::buffers::{DataTexture, DynamicBuffer};
use crate::encoder::CountingPass;
use crate::gpu::Gpu;
use crate::meshes::{CLUSTER_VERTICES, MeshStore};
use crate::pipelines::{PipelineDesc, depth_test, instance_buffer};
use crate::shadow_projection::ShadowFrame;

/// An instance with a larger radius, in AU, is culled and sorted cluster by cluster.
const LARGE_RADIUS: f32 = 8.0;

/// An [`Instance`] in five texels, as `fetch_vertex` in `geometry.wgsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct GpuInstance {
    rows: [[f32; 4]; 3],
    rim: [f32; 3],
    opacity: f32,
    /// Only the first is read. The rest pad the texel.
    glow: [f32; 4],
}

impl From<&Instance> for GpuInstance {
    fn from(instance: &Instance) -> Self {
        let [x, y, z, _] = instance.transform.transpose().into();
        Self { rows: [x, y, z], rim: instance.rim.into(), opacity: instance.opacity, glow: [instance.glow; 4] }
    }
}

/// One cluster of one instance: the per-instance vertex data of a draw call.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Cluster {
    first_vertex: u32,
    instance: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DrawList {
    /// Visible, and sorted front to back so that the early depth test rejects hidden pixels.
    Opaque,
    /// Visible, and not fully opaque. Drawn with dithered transparency.
    Fading,
    /// Shadow casters. Empty unless the terrain's shadow map is redrawn in this frame.
    TerrainCasters,
    MovingCasters,
}

/// Consecutive clusters of one instance.
struct ClusterRun {
    list: DrawList,
    /// The bits of a non-negative `f32` distance, which sort as the distance does.
    sort_key: u32,
    first: Cluster,
    count: u32,
}

pub(crate) struct DrawLists {
    instances: DataTexture,
    clusters: DynamicBuffer,
    /// Each [`DrawList`]'s range of `clusters`.
    lists: [Range<u32>; 4],
}

impl DrawLists {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let clusters = DynamicBuffer::new(gpu, wgpu::BufferUsages::VERTEX);
        Self { instances: DataTexture::new(gpu, 1), clusters, lists: Default::default() }
    }

    /// Culls and sorts the scene's instances, and uploads the result.
    pub(crate) fn update(
        &mut self,
        gpu: &Gpu,
        scene: &Scene,
        meshes: &MeshStore,
        frustum: &Frustum,
        shadow_frame: &ShadowFrame,
    ) {
        let mut runs = collect_runs(scene, meshes, frustum, shadow_frame);
        runs.sort_unstable_by_key(|run| (run.list as u64) << 32 | u64::from(run.sort_key));
        let mut clusters = Vec::with_capacity(runs.iter().map(|run| run.count as usize).sum());
        self.lists = Default::default();
        for list in runs.chunk_by(|a, b| a.list == b.list) {
            let start = clusters.len() as u32;
            for run in list {
                clusters.extend((0..run.count).map(|index| run.first.nth(index)));
            }
            self.lists[list[0].list as usize] = start..clusters.len() as u32;
        }
        self.clusters.write(gpu, &clusters);
        self.instances.write(gpu, &[&scene.instances.iter().map(GpuInstance::from).collect::<Vec<_>>()]);
    }

    pub(crate) fn geometry<'a>(&'a self, vertices: &'a DataTexture) -> ClusterGeometry<'a> {
        ClusterGeometry { draw_lists: self, vertices }
    }
}

impl Cluster {
    fn nth(self, index: u32) -> Self {
        Self { first_vertex: self.first_vertex + index * CLUSTER_VERTICES as u32, ..self }
    }
}

fn collect_runs(scene: &Scene, meshes: &MeshStore, frustum: &Frustum, shadow_frame: &ShadowFrame) -> Vec<ClusterRun> {
    let mut runs = Vec::with_capacity(scene.instances.len() * 2 + 2048);
    for (index, instance) in (0..).zip(&scene.instances) {
        let Some(mesh) = meshes.get(instance.mesh).filter(|_| instance.opacity > 0.0) else { continue };
        let (first, count) = (Cluster { first_vertex: mesh.start, instance: index }, mesh.clusters.len() as u32);
        let whole = mesh.bounds.bounding_sphere(&instance.transform);

        let caster_list = if instance.layer == Layer::Terrain {
            shadow_frame.redraw_terrain.then_some(DrawList::TerrainCasters)
        } else {
            let casts = instance.layer == Layer::Moving && instance.opacity > 0.5;
            (casts && shadow_frame.moving_map_contains(&whole)).then_some(DrawList::MovingCasters)
        };
        runs.extend(caster_list.map(|list| ClusterRun { list, sort_key: 0, first, count }));

        let list = if instance.opacity < 1.0 { DrawList::Fading } else { DrawList::Opaque };
        let mut add_if_visible = |sphere: BoundingSphere, first, count| {
            if frustum.intersects(&sphere) {
                // Sorted by the far side, so that a large floor is drawn after everything that stands on it.
                let sort_key = ((sphere.center - frustum.eye).norm() + sphere.radius).to_bits();
                runs.push(ClusterRun { list, sort_key, first, count });
            }
        };
        if whole.radius > LARGE_RADIUS {
            // An arena's meshes have most of the clusters and are untransformed, so they get a fast path.
            let is_in_place = instance.transform == Matrix4::identity();
            for (index, bounds) in (0..).zip(&mesh.clusters) {
                let in_place = BoundingSphere { center: bounds.center, radius: bounds.half.norm() };
                let sphere = if is_in_place { in_place } else { bounds.bounding_sphere(&instance.transform) };
                add_if_visible(sphere, first.nth(index), 1);
            }
        } else {
            add_if_visible(whole, first, count);
        }
    }
    runs
}

/// The buffers that a pass binds to draw a [`DrawList`].
#[derive(Clone, Copy)]
pub(crate) struct ClusterGeometry<'a> {
    draw_lists: &'a DrawLists,
    vertices: &'a DataTexture,
}

impl ClusterGeometry<'_> {
    /// A depth-only pipeline for clusters, with `vertex` as its entry point. Bind group 1 is left to the pass.
    pub(crate) fn depth_pipeline(vertex: &str) -> PipelineDesc<'_> {
        PipelineDesc {
            vertex,
            buffer: instance_buffer::<Cluster>(const { &wgpu::vertex_attr_array![0 => Uint32x2] }),
            primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
            fragment: None,
            groups: &[&[], DataTexture::LAYOUT, DataTexture::LAYOUT],
            depth: depth_test(true),
            multisample: Default::default(),
        }
    }

    pub(crate) fn draw(self, pass: &mut CountingPass, pipeline: &wgpu::RenderPipeline, list: DrawList) {
        pass.set_bind_group(2, &self.vertices.group, &[]);
        pass.set_bind_group(3, &self.draw_lists.instances.group, &[]);
        pass.set_vertex_buffer(0, self.draw_lists.clusters.slice());
        pass.draw(pipeline, CLUSTER_VERTICES as u32, self.draw_lists.lists[list as usize].clone());
    }
}
