//! Mesh storage for vertex pulling: all meshes share one data texture, cut into clusters of equal size (meshlets).
//!
//! The vertex shader fetches its own vertices, so any list of clusters, from any meshes, is one instanced draw call.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use nalgebra::Vector3;
use systemflare_scene::{Mesh, MeshId, Vertex};

use crate::bounds::BoundingBox;
use crate::buffers::DataTexture;
use crate::gpu::Gpu;

/// 16 triangles. Fewer would mean more instances, and more would mean more padding.
pub(crate) const CLUSTER_VERTICES: usize = 48;

/// A [`Vertex`] in four texels, as `fetch_vertex` in `geometry.wgsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct GpuVertex {
    position: [f32; 3],
    marking: u32,
    normal: [i16; 4],
    color: [u8; 4],
    trim: [u8; 4],
    /// The position on the face, then the size of the face.
    panel: [[f32; 2]; 2],
    edges: [f32; 4],
}

impl From<&Vertex> for GpuVertex {
    fn from(&Vertex { position, normal: [x, y, z], panel, panels, edges, color, trim, marking }: &Vertex) -> Self {
        let normal = [x, y, z, 0.0].map(|part| (part * f32::from(i16::MAX)) as i16);
        Self { position, marking, normal, color, trim, panel: [panel, panels], edges }
    }
}

pub(crate) struct StoredMesh {
    /// Not indexed: three for each triangle, padded to whole clusters.
    vertices: Vec<GpuVertex>,
    /// The index of its first vertex in the data texture.
    pub(crate) start: u32,
    pub(crate) bounds: BoundingBox,
    pub(crate) clusters: Vec<BoundingBox>,
}

impl StoredMesh {
    pub(crate) fn triangles(&self) -> impl Iterator<Item = [Vector3<f32>; 3]> {
        self.vertices.as_chunks::<3>().0.iter().map(|triangle| triangle.map(|vertex| vertex.position.into()))
    }
}

#[derive(Default)]
pub(crate) struct MeshStore {
    by_id: BTreeMap<MeshId, StoredMesh>,
    /// Whether the data texture must be written again.
    pub(crate) is_dirty: bool,
}

impl MeshStore {
    pub(crate) fn get(&self, id: MeshId) -> Option<&StoredMesh> {
        self.by_id.get(&id)
    }

    /// A triangle with an index out of range is left out.
    pub(crate) fn insert(&mut self, id: MeshId, mesh: &Mesh) {
        let vertex = |index: u32| mesh.vertices.get(index as usize).map(GpuVertex::from);
        let triangle = |&[a, b, c]: &[u32; 3]| Some([vertex(a)?, vertex(b)?, vertex(c)?]);
        let mut vertices: Vec<GpuVertex> = mesh.indices.as_chunks().0.iter().filter_map(triangle).flatten().collect();
        if let Some(&last) = vertices.last() {
            // Degenerate triangles fill the last cluster.
            vertices.resize(vertices.len().next_multiple_of(CLUSTER_VERTICES), last);
        }
        let bounds =
            |vertices: &[GpuVertex]| BoundingBox::from_points(vertices.iter().map(|vertex| vertex.position.into()));
        let clusters = vertices.chunks(CLUSTER_VERTICES).map(bounds).collect();
        self.by_id.insert(id, StoredMesh { start: 0, bounds: bounds(&vertices), clusters, vertices });
        self.is_dirty = true;
    }

    /// Rewrites the whole data texture if any mesh has changed.
    pub(crate) fn flush(&mut self, gpu: &Gpu, texture: &mut DataTexture) {
        if std::mem::take(&mut self.is_dirty) {
            let mut start = 0;
            for mesh in self.by_id.values_mut() {
                mesh.start = start;
                start += mesh.vertices.len() as u32;
            }
            texture.write(gpu, &self.by_id.values().map(|mesh| &mesh.vertices[..]).collect::<Vec<_>>());
        }
    }
}
