//! Mesh storage for vertex pulling: all meshes share one data texture, cut into clusters of equal size (meshlets).
//!
//! The vertex shader fetches its own vertices, so any list of clusters, from any meshes, is one draw call.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use nalgebra::Vector3;
use systemflare_scene::{Marking, Mesh, MeshId, Vertex};

use crate::back_faces::QuadPlane;
use crate::bounds::BoundingBox;
use crate::buffers::DataTexture;
use crate::gpu::Gpu;

/// Fewer would mean more records in each frame, and more would mean more padding.
pub(crate) const CLUSTER_QUADS: u32 = 8;
/// Must match `fetch_vertex` in `geometry.wgsl`.
pub(crate) const CLUSTER_VERTICES: usize = 4 * CLUSTER_QUADS as usize;
/// The height below which surfaces fade into the cloud sea. Must match `MIST_TOP` in `light.wgsl`.
pub(crate) const MIST_TOP: f32 = -35.0;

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

pub(crate) struct ClusterBounds {
    pub(crate) bounds: BoundingBox,
    /// Of the sphere round `bounds`.
    pub(crate) radius: f32,
}

pub(crate) struct StoredMesh {
    /// Four for each quad, padded to whole clusters.
    vertices: Vec<GpuVertex>,
    /// The index of its first vertex in the data texture.
    pub(crate) start: u32,
    pub(crate) has_markings: bool,
    pub(crate) bounds: BoundingBox,
    pub(crate) clusters: Vec<ClusterBounds>,
    /// One for each quad.
    pub(crate) planes: Vec<QuadPlane>,
}

impl StoredMesh {
    pub(crate) fn triangles(&self) -> impl Iterator<Item = [Vector3<f32>; 3]> {
        let quads = self.vertices.as_chunks::<4>().0.iter().map(|quad| quad.map(|vertex| vertex.position.into()));
        quads.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).filter(|[_, b, c]| b != c)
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
        let mut quads = pair_into_quads(mesh);
        // What reaches into the mist gets clusters of its own, since it has a costlier shader.
        quads.sort_by_cached_key(|quad| quad.iter().any(|&index| mesh.vertices[index as usize].position[1] < MIST_TOP));
        let corners = quads.into_iter().flatten();
        let mut vertices: Vec<_> = corners.map(|index| GpuVertex::from(&mesh.vertices[index as usize])).collect();
        if let Some(&last) = vertices.last() {
            // Degenerate quads fill the last cluster.
            vertices.resize(vertices.len().next_multiple_of(CLUSTER_VERTICES), last);
        }
        let bounds =
            |vertices: &[GpuVertex]| BoundingBox::from_points(vertices.iter().map(|vertex| vertex.position.into()));
        let clusters = vertices
            .chunks(CLUSTER_VERTICES)
            .map(bounds)
            .map(|bounds| ClusterBounds { bounds, radius: bounds.half.norm() })
            .collect();
        let has_markings = vertices.iter().any(|vertex| vertex.marking != Marking::Plain as u32);
        let plane = |quad: &[GpuVertex; 4]| QuadPlane::new(quad.map(|vertex| vertex.position.into()));
        let planes = vertices.as_chunks().0.iter().map(plane).collect();
        self.by_id
            .insert(id, StoredMesh { start: 0, has_markings, bounds: bounds(&vertices), clusters, planes, vertices });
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
            texture.write_parts(gpu, &self.by_id.values().map(|mesh| &mesh.vertices[..]).collect::<Vec<_>>());
        }
    }
}

/// Joins each triangle to the next if that continues its fan. Any other repeats its last vertex.
fn pair_into_quads(mesh: &Mesh) -> Vec<[u32; 4]> {
    let is_whole = |triangle: &&[u32; 3]| triangle.iter().all(|&index| (index as usize) < mesh.vertices.len());
    let mut triangles = mesh.indices.as_chunks().0.iter().filter(is_whole).peekable();
    let mut quads = Vec::new();
    while let Some(&[a, b, c]) = triangles.next() {
        let next_in_fan = triangles.next_if(|next| next[..2] == [a, c]);
        quads.push([a, b, c, next_in_fan.map_or(c, |next| next[2])]);
    }
    quads
}
