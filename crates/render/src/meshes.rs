//! Every mesh in one table, cut into clusters of the same few triangles.
//!
//! Any list of clusters, from any meshes, is then one instanced draw call: the vertex shader looks its corners up.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use nalgebra::{Matrix4, Vector3};
use systemflare_scene::{Mesh, MeshId, Vertex};

use crate::gpu::Gpu;
use crate::storage::Table;

/// Three for each triangle of a cluster. Fewer would mean more instances, and more would mean more padding.
pub(crate) const CLUSTER_CORNERS: usize = 48;

/// A [`Vertex`] in four texels, as `corner_of` in `geometry.wgsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Corner {
    position: [f32; 3],
    marking: u32,
    normal: [i16; 4],
    color: [u8; 4],
    trim: [u8; 4],
    panel: [[f32; 2]; 2],
    edges: [f32; 4],
}

impl From<&Vertex> for Corner {
    fn from(&Vertex { position, normal: [x, y, z], panel, panels, edges, color, trim, marking }: &Vertex) -> Self {
        let normal = [x, y, z, 0.0].map(|part| (part * f32::from(i16::MAX)) as i16);
        Self { position, marking, normal, color, trim, panel: [panel, panels], edges }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Sphere {
    pub(crate) center: Vector3<f32>,
    pub(crate) radius: f32,
}

/// A box along the axes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bounds {
    pub(crate) center: Vector3<f32>,
    pub(crate) half: Vector3<f32>,
}

impl Bounds {
    pub(crate) fn around(points: impl Iterator<Item = Vector3<f32>>) -> Self {
        let extremes = points.map(|at| (at, at)).reduce(|(min, max), (at, _)| (min.inf(&at), max.sup(&at)));
        extremes.map_or_else(Self::default, |(min, max)| Self { center: (min + max) / 2.0, half: (max - min) / 2.0 })
    }

    /// A sphere that holds it after `transform`, which must not shear.
    pub(crate) fn sphere(&self, transform: &Matrix4<f32>) -> Sphere {
        Sphere { center: moved(transform, self.center), radius: transform.transform_vector(&self.half).norm() }
    }
}

pub(crate) fn moved(transform: &Matrix4<f32>, point: Vector3<f32>) -> Vector3<f32> {
    (transform * point.push(1.0)).xyz()
}

pub(crate) struct StoredMesh {
    corners: Vec<Corner>,
    /// Where its corners start in the table.
    pub(crate) start: u32,
    pub(crate) bounds: Bounds,
    pub(crate) clusters: Vec<Bounds>,
}

impl StoredMesh {
    pub(crate) fn triangles(&self) -> impl Iterator<Item = [Vector3<f32>; 3]> {
        self.corners.as_chunks::<3>().0.iter().map(|triangle| triangle.map(|corner| corner.position.into()))
    }
}

#[derive(Default)]
pub(crate) struct Meshes {
    by_id: BTreeMap<MeshId, StoredMesh>,
    pub(crate) table_is_stale: bool,
}

impl Meshes {
    pub(crate) fn get(&self, id: MeshId) -> Option<&StoredMesh> {
        self.by_id.get(&id)
    }

    /// A triangle that names a vertex which is not there is left out.
    pub(crate) fn insert(&mut self, id: MeshId, mesh: &Mesh) {
        let corner = |index: u32| mesh.vertices.get(index as usize).map(Corner::from);
        let triangle = |&[a, b, c]: &[u32; 3]| Some([corner(a)?, corner(b)?, corner(c)?]);
        let mut corners: Vec<Corner> = mesh.indices.as_chunks().0.iter().filter_map(triangle).flatten().collect();
        if let Some(&last) = corners.last() {
            // Triangles with no area fill the last cluster.
            corners.resize(corners.len().next_multiple_of(CLUSTER_CORNERS), last);
        }
        let bounds = |corners: &[Corner]| Bounds::around(corners.iter().map(|corner| corner.position.into()));
        let clusters = corners.chunks(CLUSTER_CORNERS).map(bounds).collect();
        self.by_id.insert(id, StoredMesh { start: 0, bounds: bounds(&corners), clusters, corners });
        self.table_is_stale = true;
    }

    /// Writes the table again if a mesh has changed.
    pub(crate) fn flush(&mut self, gpu: &Gpu, table: &mut Table) {
        if std::mem::take(&mut self.table_is_stale) {
            let mut start = 0;
            for mesh in self.by_id.values_mut() {
                mesh.start = start;
                start += mesh.corners.len() as u32;
            }
            table.write(gpu, &self.by_id.values().map(|mesh| &mesh.corners[..]).collect::<Vec<_>>());
        }
    }
}
