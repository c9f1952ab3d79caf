//! A stored mesh: its triangles in chunks, with bounding boxes for frustum culling.

use std::collections::HashMap;

use nalgebra::{Matrix3x4, RowVector4, Vector3};
use systemflare_scene::{Mesh, MeshId, Vertex};

use crate::projection::Projection;

/// This many triangles are culled together, and a thread sets them up in one go.
const CHUNK_TRIANGLES: usize = 128;

pub(crate) type MeshMap = HashMap<MeshId, Vec<MeshChunk>>;

pub(crate) struct MeshChunk {
    pub(crate) triangles: Vec<[Vertex; 3]>,
    center: Vector3<f32>,
    /// Half the box's size along each axis.
    half: Vector3<f32>,
}

/// A triangle with an index out of range is left out.
pub(crate) fn chunks_of(mesh: &Mesh) -> Vec<MeshChunk> {
    let vertex = |index: u32| mesh.vertices.get(index as usize).copied();
    let triangle = |&[a, b, c]: &[u32; 3]| Some([vertex(a)?, vertex(b)?, vertex(c)?]);
    let chunks = mesh.indices.as_chunks().0.chunks(CHUNK_TRIANGLES);
    chunks.filter_map(|indices| MeshChunk::new(indices.iter().filter_map(triangle).collect())).collect()
}

impl MeshChunk {
    fn new(triangles: Vec<[Vertex; 3]>) -> Option<Self> {
        let corners = triangles.as_flattened().iter().map(|vertex| Vector3::from(vertex.position));
        let (min, max) = corners.map(|at| (at, at)).reduce(|(min, max), (at, _)| (min.inf(&at), max.sup(&at)))?;
        Some(Self { triangles, center: (min + max) / 2.0, half: (max - min) / 2.0 })
    }

    /// Whether its box reaches into the picture. `matrix` is from [`Projection::for_model`].
    pub(crate) fn may_show(&self, matrix: &Matrix3x4<f32>, projection: &Projection) -> bool {
        let [x, y, depth] = [0, 1, 2].map(|row| matrix.row(row).into_owned());
        let reaches = |plane: RowVector4<f32>| {
            let normal = Vector3::new(plane[0], plane[1], plane[2]);
            normal.dot(&self.center) + normal.abs().dot(&self.half) + plane[3] >= 0.0
        };
        [x, y, depth * projection.width as f32 - x, depth * projection.height as f32 - y].into_iter().all(reaches)
    }
}
