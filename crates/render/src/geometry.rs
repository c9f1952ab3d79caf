//! Meshes on the GPU, and this frame's instances of them in as few draw calls as their order allows.

use std::collections::HashMap;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use nalgebra::{Point3, Vector3};
use systemflare_scene::{Instance, Layer, Mesh, MeshId, Vertex};
use wgpu::util::DeviceExt;

use crate::gpu::{Gpu, StreamBuffer};

pub(crate) const SHADER: &str = include_str!("shaders/instance.wgsl");

pub(crate) const BUFFERS: &[Option<wgpu::VertexBufferLayout>] = &[
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Float32x4, 4 => Unorm8x4, 5 => Unorm8x4, 6 => Uint32,
        ],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<InstanceValues>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![7 => Float32x4, 8 => Float32x4, 9 => Float32x4, 10 => Float32, 11 => Float32x4],
    }),
];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct InstanceValues {
    rows: [[f32; 4]; 3],
    glow: f32,
    rim: [f32; 3],
    opacity: f32,
}

struct GpuMesh {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    index_count: u32,
    /// The corners of the box around it.
    corners: [Point3<f32>; 8],
}

struct Batch {
    mesh: MeshId,
    layer: Layer,
    fading: bool,
    instances: Range<u32>,
}

pub(crate) struct Geometry {
    meshes: HashMap<MeshId, GpuMesh>,
    instances: StreamBuffer,
    batches: Vec<Batch>,
}

impl Geometry {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            meshes: HashMap::new(),
            instances: StreamBuffer::new(gpu, wgpu::BufferUsages::VERTEX),
            batches: Vec::new(),
        }
    }

    pub(crate) fn upload(&mut self, gpu: &Gpu, id: MeshId, mesh: &Mesh) {
        let positions = mesh.vertices.iter().map(|vertex| Vector3::from(vertex.position));
        let bounds = positions.map(|at| [at, at]).reduce(|[min, max], [at, _]| [min.inf(&at), max.sup(&at)]);
        let Some(bounds) = bounds.filter(|_| !mesh.indices.is_empty()) else {
            self.meshes.remove(&id);
            return;
        };
        let buffer = |contents, usage| {
            gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
        };
        let uploaded = GpuMesh {
            vertices: buffer(bytemuck::cast_slice(&mesh.vertices), wgpu::BufferUsages::VERTEX),
            indices: buffer(bytemuck::cast_slice(&mesh.indices), wgpu::BufferUsages::INDEX),
            index_count: mesh.indices.len() as u32,
            corners: std::array::from_fn(|i| Point3::new(bounds[i & 1].x, bounds[i >> 1 & 1].y, bounds[i >> 2].z)),
        };
        self.meshes.insert(id, uploaded);
    }

    /// The corners of the box around an instance, in the world.
    pub(crate) fn corners(&self, instance: &Instance) -> impl Iterator<Item = Point3<f32>> {
        let corners = self.meshes.get(&instance.mesh).into_iter().flat_map(|mesh| &mesh.corners);
        corners.map(|corner| instance.transform.transform_point(corner))
    }

    pub(crate) fn arrange(&mut self, gpu: &Gpu, instances: &[Instance]) {
        let values = |instance: &Instance| InstanceValues {
            rows: [0, 1, 2].map(|row| instance.transform.row(row).transpose().into()),
            glow: instance.glow,
            rim: instance.rim.into(),
            opacity: instance.opacity,
        };
        self.instances.write(gpu, &instances.iter().map(values).collect::<Vec<_>>());
        self.batches.clear();
        for run in instances.chunk_by(|a, b| (a.mesh, a.layer, a.opacity < 1.0) == (b.mesh, b.layer, b.opacity < 1.0)) {
            let start = self.batches.last().map_or(0, |batch| batch.instances.end);
            self.batches.push(Batch {
                mesh: run[0].mesh,
                layer: run[0].layer,
                fading: run[0].opacity < 1.0,
                instances: start..start + run.len() as u32,
            });
        }
    }

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass, include: impl Fn(Layer, bool) -> bool) {
        pass.set_vertex_buffer(1, self.instances.0.slice(..));
        for batch in self.batches.iter().filter(|batch| include(batch.layer, batch.fading)) {
            let Some(mesh) = self.meshes.get(&batch.mesh) else { continue };
            pass.set_vertex_buffer(0, mesh.vertices.slice(..));
            pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..mesh.index_count, 0, batch.instances.clone());
        }
    }
}
