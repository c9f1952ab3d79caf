//! Per-frame draw lists: clusters are frustum-culled and depth-sorted, and each list is one draw call.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use nalgebra::Matrix4;
use systemflare_scene::{Instance, Layer, Scene};

use crate::back_faces::LocalEye;
use crate::bounds::{BoundingSphere, Frustum};
use crate::buffers::{DataTexture, Texel};
use crate::encoder::CountingPass;
use crate::frame_data::{FrameData, Records};
use crate::meshes::{CLUSTER_QUADS, CLUSTER_VERTICES, ClusterBounds, MIST_TOP, MeshStore, StoredMesh};
use crate::pipelines::{PipelineDesc, depth_test};
use crate::preset::RenderPreset;
use crate::shadow_projection::ShadowFrame;

/// An instance with a larger radius, in AU, is culled and sorted cluster by cluster.
const LARGE_RADIUS: f32 = 8.0;
/// In sorting, an AU below the eye counts as this many AU of distance.
const SORT_WEIGHT_BELOW: f32 = 10.0;
const INSTANCE_TEXELS: usize = size_of::<GpuInstance>() / size_of::<Texel>();

/// An [`Instance`] in four texels, as `fetch_vertex` in `geometry.wgsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct GpuInstance {
    rows: [[f32; 4]; 3],
    rim: [f32; 3],
    opacity: f32,
}

impl From<&Instance> for GpuInstance {
    fn from(instance: &Instance) -> Self {
        let [x, y, z, _] = instance.transform.transpose().into();
        Self { rows: [x, y, z], rim: instance.rim.into(), opacity: instance.opacity }
    }
}

/// One cluster of one instance, in one texel.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Cluster {
    first_vertex: u32,
    instance_texel: u32,
    /// The instance's, which would otherwise need another texel.
    glow: f32,
    padding: u32,
}

/// Clusters that share a pipeline. A software adapter pays for both sides of a branch, so what only some surfaces need
/// is in the shader of a list. Visible ones are sorted front to back, so that the early depth test rejects hidden pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DrawList {
    /// On Low, small instances with no markings, which are lit and shadowed for each vertex.
    Plain,
    Opaque,
    /// On Low, large [`Layer::Shadowless`] instances, which receive no shadow.
    Skyline,
    /// Above Low, what reaches into the mist.
    Misty,
    /// As `Plain` and `Opaque`, with dithered transparency.
    FadingPlain,
    Fading,
    /// Shadow casters. Empty unless the terrain's shadow map is redrawn in this frame.
    TerrainCasters,
    MovingCasters,
}

impl DrawList {
    const COUNT: usize = Self::MovingCasters as usize + 1;

    /// The list of an instance's visible clusters, apart from those in the mist.
    fn of(instance: &Instance, mesh: &StoredMesh, is_large: bool, preset: RenderPreset) -> Self {
        let is_low = !preset.is_hdr();
        let is_plain = is_low && !mesh.has_markings && !is_large && instance.layer != Layer::Terrain;
        match (instance.opacity < 1.0, is_plain) {
            (true, true) => Self::FadingPlain,
            (true, false) => Self::Fading,
            (false, true) => Self::Plain,
            (false, false) if is_low && is_large && instance.layer == Layer::Shadowless => Self::Skyline,
            (false, false) => Self::Opaque,
        }
    }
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
    pub(crate) clusters: Records,
    /// Each [`DrawList`]'s range of `clusters`.
    lists: [Range<u32>; DrawList::COUNT],
    /// The picked quads of each list whose back faces have been culled.
    front_faces: [Option<Range<u32>>; DrawList::COUNT],
}

impl DrawLists {
    /// Culls and sorts the scene's instances, and appends them and their clusters to `data`.
    pub(crate) fn new(
        data: &mut FrameData,
        scene: &Scene,
        meshes: &MeshStore,
        frustum: &Frustum,
        shadow_frame: &ShadowFrame,
        preset: RenderPreset,
        culls_back_faces: bool,
    ) -> Self {
        let instances = data.append(scene.instances.iter().map(GpuInstance::from), 0);
        let mut runs = collect_runs(scene, instances, meshes, frustum, shadow_frame, preset);
        runs.sort_unstable_by_key(|run| (run.list as u64) << 32 | u64::from(run.sort_key));
        let eyes = culls_back_faces.then(|| {
            let eye = |instance: &Instance| Some((meshes.get(instance.mesh)?, LocalEye::new(instance, frustum.eye)));
            scene.instances.iter().map(eye).collect::<Vec<_>>()
        });
        let mut front_faces = <[Option<Range<u32>>; DrawList::COUNT]>::default();
        let (mut lists, mut end) = (<[Range<u32>; DrawList::COUNT]>::default(), 0);
        for list in runs.chunk_by(|a, b| a.list == b.list) {
            let start = end;
            end += list.iter().map(|run| run.count).sum::<u32>();
            lists[list[0].list as usize] = start..end;
            // A shadow's casters face the sun, and not the eye.
            if let Some(eyes) = &eyes
                && ![DrawList::TerrainCasters, DrawList::MovingCasters].contains(&list[0].list)
            {
                front_faces[list[0].list as usize] = Some(data.pick(front_quads(list, start, instances, eyes)));
            }
        }
        let clusters = runs.iter().flat_map(|run| (0..run.count).map(|index| run.first.nth(index)));
        Self { clusters: data.append(clusters, CLUSTER_QUADS), lists, front_faces }
    }
}

impl Cluster {
    fn nth(self, index: u32) -> Self {
        Self { first_vertex: self.first_vertex + index * CLUSTER_VERTICES as u32, ..self }
    }
}

/// The quads of `runs` that face the eye. `first_cluster` is the place of the first run among the frame's clusters.
fn front_quads(
    runs: &[ClusterRun],
    first_cluster: u32,
    instances: Records,
    eyes: &[Option<(&StoredMesh, LocalEye)>],
) -> impl Iterator<Item = u32> {
    let mut next_quad = first_cluster * CLUSTER_QUADS;
    let placed = runs.iter().filter_map(move |run| {
        let quads = next_quad..next_quad + run.count * CLUSTER_QUADS;
        next_quad = quads.end;
        let (mesh, eye) = eyes[(run.first.instance_texel - instances.first_texel) as usize / INSTANCE_TEXELS]?;
        let planes = &mesh.planes[(run.first.first_vertex - mesh.start) as usize / 4..];
        Some(quads.zip(planes).filter_map(move |(quad, &plane)| eye.faces(plane).then_some(quad)))
    });
    placed.flatten()
}

fn collect_runs(
    scene: &Scene,
    instances: Records,
    meshes: &MeshStore,
    frustum: &Frustum,
    shadow_frame: &ShadowFrame,
    preset: RenderPreset,
) -> Vec<ClusterRun> {
    let mut runs = Vec::with_capacity(scene.instances.len() * 2 + 2048);
    let texels = (instances.first_texel..).step_by(INSTANCE_TEXELS);
    for (instance_texel, instance) in texels.zip(&scene.instances) {
        let Some(mesh) = meshes.get(instance.mesh).filter(|_| instance.opacity > 0.0) else { continue };
        let (first, count) = (
            Cluster { first_vertex: mesh.start, instance_texel, glow: instance.glow, padding: 0 },
            mesh.clusters.len() as u32,
        );
        let whole = mesh.bounds.bounding_sphere(&instance.transform);

        let caster_list = if instance.layer == Layer::Terrain {
            shadow_frame.redraw_terrain.then_some(DrawList::TerrainCasters)
        } else {
            let casts = instance.layer == Layer::Moving && instance.opacity > 0.5;
            (casts && shadow_frame.moving_map_contains(&whole)).then_some(DrawList::MovingCasters)
        };
        runs.extend(caster_list.map(|list| ClusterRun { list, sort_key: 0, first, count }));

        let is_large = whole.radius > LARGE_RADIUS;
        let list = DrawList::of(instance, mesh, is_large, preset);
        let can_be_misty = list == DrawList::Opaque && preset.is_hdr();
        let mut add_if_visible = |sphere: BoundingSphere, half_height: f32, first, count| {
            if frustum.intersects(&sphere) {
                let list =
                    if can_be_misty && sphere.center.y - half_height < MIST_TOP { DrawList::Misty } else { list };
                // Large and low clusters go later, so that a floor is drawn after what stands on it, and before
                // what holds it up.
                let offset = sphere.center - frustum.eye;
                let sort_key =
                    (offset.norm() + sphere.radius / 2.0 + SORT_WEIGHT_BELOW * (-offset.y).max(0.0)).to_bits();
                runs.push(ClusterRun { list, sort_key, first, count });
            }
        };
        if is_large {
            // An arena's meshes have most of the clusters and are untransformed, so they get a fast path.
            let is_in_place = instance.transform == Matrix4::identity();
            for (index, &ClusterBounds { bounds, radius }) in (0..).zip(&mesh.clusters) {
                let (sphere, half_height) = if is_in_place {
                    (BoundingSphere { center: bounds.center, radius }, bounds.half.y)
                } else {
                    let sphere = bounds.bounding_sphere(&instance.transform);
                    (sphere, sphere.radius)
                };
                add_if_visible(sphere, half_height, first.nth(index), 1);
            }
        } else {
            add_if_visible(whole, whole.radius, first, count);
        }
    }
    runs
}

/// What a pass binds to draw a [`DrawList`].
#[derive(Clone, Copy)]
pub(crate) struct ClusterGeometry<'a> {
    pub(crate) draw_lists: &'a DrawLists,
    /// The vertices of every mesh.
    pub(crate) vertices: &'a DataTexture,
    pub(crate) data: &'a FrameData,
}

impl ClusterGeometry<'_> {
    /// A depth-only pipeline for clusters, with `vertex` as its entry point. Bind group 1 is left to the pass.
    pub(crate) fn depth_pipeline(vertex: &str) -> PipelineDesc<'_> {
        PipelineDesc {
            vertex,
            buffer: None,
            primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
            fragment: None,
            groups: &[&[], DataTexture::LAYOUT, DataTexture::LAYOUT],
            depth: depth_test(true),
            multisample: Default::default(),
        }
    }

    /// Call it once in a pass, before [`Self::draw`].
    pub(crate) fn bind(self, pass: &mut CountingPass) {
        pass.set_bind_group(2, &self.vertices.group, &[]);
        self.data.bind(pass);
    }

    pub(crate) fn draw(self, pass: &mut CountingPass, pipeline: &wgpu::RenderPipeline, list: DrawList) {
        if let Some(quads) = self.draw_lists.front_faces[list as usize].clone() {
            return self.data.draw_picked(pass, pipeline, quads);
        }
        let Range { start, end } = self.draw_lists.lists[list as usize];
        pass.draw_quads(pipeline, start.saturating_mul(CLUSTER_QUADS)..end.saturating_mul(CLUSTER_QUADS));
    }
}
