//! This frame's clusters, culled and sorted into a few lists that are one draw call each.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use nalgebra::Matrix4;
use systemflare_scene::{Instance, Layer, Scene};

use crate::commands::Pass;
use crate::frame::Sight;
use crate::gpu::Gpu;
use crate::meshes::{CLUSTER_CORNERS, Meshes, Sphere};
use crate::pipelines::{Recipe, depth_test, instances_of};
use crate::shadows::Sunlight;
use crate::storage::{Stream, Table};

/// An instance wider than this, in AU, is culled and sorted cluster by cluster.
const LARGE_RADIUS: f32 = 8.0;

/// An [`Instance`] in five texels, as `corner_of` in `geometry.wgsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct InstanceValues {
    rows: [[f32; 4]; 3],
    rim: [f32; 3],
    opacity: f32,
    glow: [f32; 4],
}

impl From<&Instance> for InstanceValues {
    fn from(instance: &Instance) -> Self {
        let [x, y, z, _] = instance.transform.transpose().into();
        Self { rows: [x, y, z], rim: instance.rim.into(), opacity: instance.opacity, glow: [instance.glow; 4] }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Cluster {
    first_corner: u32,
    instance: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum List {
    /// In sight, the nearest first, so that hidden pixels fail the depth test before they are shaded.
    Solid,
    /// In sight, and not fully opaque.
    Fading,
    /// Empty unless the terrain's shadow is due to be drawn.
    TerrainCasters,
    MovingCasters,
}

/// Neighbouring clusters of one instance.
struct Run {
    list: List,
    /// The bits of a distance, which sort as the distance does.
    order: u32,
    first: Cluster,
    count: u32,
}

pub(crate) struct Batches {
    instances: Table,
    clusters: Stream,
    lists: [Range<u32>; 4],
}

impl Batches {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let clusters = Stream::new(gpu, wgpu::BufferUsages::VERTEX);
        Self { instances: Table::new(gpu, 1), clusters, lists: Default::default() }
    }

    pub(crate) fn arrange(&mut self, gpu: &Gpu, scene: &Scene, meshes: &Meshes, sight: &Sight, sunlight: &Sunlight) {
        let mut runs = runs(scene, meshes, sight, sunlight);
        runs.sort_unstable_by_key(|run| (run.list as u64) << 32 | u64::from(run.order));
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
        self.instances.write(gpu, &[&scene.instances.iter().map(InstanceValues::from).collect::<Vec<_>>()]);
    }

    pub(crate) fn of<'a>(&'a self, corners: &'a Table) -> Geometry<'a> {
        Geometry { batches: self, corners }
    }
}

impl Cluster {
    fn nth(self, index: u32) -> Self {
        Self { first_corner: self.first_corner + index * CLUSTER_CORNERS as u32, ..self }
    }
}

fn runs(scene: &Scene, meshes: &Meshes, sight: &Sight, sunlight: &Sunlight) -> Vec<Run> {
    let mut runs = Vec::with_capacity(scene.instances.len() * 2 + 2048);
    for (index, instance) in (0..).zip(&scene.instances) {
        let Some(mesh) = meshes.get(instance.mesh).filter(|_| instance.opacity > 0.0) else { continue };
        let (first, count) = (Cluster { first_corner: mesh.start, instance: index }, mesh.clusters.len() as u32);
        let whole = mesh.bounds.sphere(&instance.transform);

        let casts = match instance.layer {
            Layer::Terrain if sunlight.terrain_is_due => Some(List::TerrainCasters),
            Layer::Moving if instance.opacity > 0.5 && sunlight.moving.reaches(&whole) => Some(List::MovingCasters),
            _ => None,
        };
        runs.extend(casts.map(|list| Run { list, order: 0, first, count }));

        let list = if instance.opacity < 1.0 { List::Fading } else { List::Solid };
        let mut show = |sphere: Sphere, first, count| {
            if sight.includes(&sphere) {
                // By the far side, so that a great floor comes after all that stands on it.
                let order = ((sphere.center - sight.eye).norm() + sphere.radius).to_bits();
                runs.push(Run { list, order, first, count });
            }
        };
        if whole.radius > LARGE_RADIUS {
            // An arena's meshes have most of the clusters, and stand where they were built.
            let is_in_place = instance.transform == Matrix4::identity();
            for (index, bounds) in (0..).zip(&mesh.clusters) {
                let in_place = Sphere { center: bounds.center, radius: bounds.half.norm() };
                show(if is_in_place { in_place } else { bounds.sphere(&instance.transform) }, first.nth(index), 1);
            }
        } else {
            show(whole, first, count);
        }
    }
    runs
}

/// All that a pass needs to draw the lists.
#[derive(Clone, Copy)]
pub(crate) struct Geometry<'a> {
    batches: &'a Batches,
    corners: &'a Table,
}

impl Geometry<'_> {
    /// A pipeline that draws the depth of clusters, placed by `vertex`. It leaves group 1 to the pass.
    pub(crate) fn recipe(vertex: &str) -> Recipe<'_> {
        Recipe {
            vertex,
            buffer: instances_of::<Cluster>(const { &wgpu::vertex_attr_array![0 => Uint32x2] }),
            primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
            fragment: None,
            groups: &[&[], Table::LAYOUT, Table::LAYOUT],
            depth: depth_test(true),
            multisample: Default::default(),
        }
    }

    pub(crate) fn draw(self, pass: &mut Pass, pipeline: &wgpu::RenderPipeline, list: List) {
        pass.set_bind_group(2, &self.corners.group, &[]);
        pass.set_bind_group(3, &self.batches.instances.group, &[]);
        pass.set_vertex_buffer(0, self.batches.clusters.slice());
        pass.draw(pipeline, CLUSTER_CORNERS as u32, self.batches.lists[list as usize].clone());
    }
}
