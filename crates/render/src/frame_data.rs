//! The records that vertex shaders fetch in one frame, in one data texture, and the indices that draw them as quads.
//!
//! One upload costs the CPU less than one for each kind of record. Nothing is instanced, because an instance of a few
//! vertices leaves most of a vertex shader's lanes idle.

use std::ops::Range;

use bytemuck::Pod;
use wgpu::util::DeviceExt;

use crate::buffers::{DataTexture, Texel};
use crate::encoder::CountingPass;
use crate::gpu::Gpu;

/// The indices of two triangles that share four vertices.
pub(crate) const QUAD_INDICES: [u32; 6] = [0, 1, 2, 0, 2, 3];
/// Enough for a busy match, so that the index buffer seldom grows.
const FIRST_QUADS: u32 = 1 << 14;
/// Keeps the index buffer within the smallest limit of any adapter. Further quads are not drawn.
pub(crate) const MAX_QUADS: u32 = 1 << 23;

/// Records of one kind.
#[derive(Clone, Copy, Default)]
pub(crate) struct Records {
    pub(crate) first_texel: u32,
    pub(crate) count: u32,
}

pub(crate) struct FrameData {
    texels: Vec<Texel>,
    /// The most quads that one kind of record has asked for.
    quads: u32,
    texture: DataTexture,
    indices: wgpu::Buffer,
    /// The indices of the quads that were picked in this frame, and the buffer that they go to.
    picked: Vec<[u32; 6]>,
    picked_indices: wgpu::Buffer,
}

impl FrameData {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            texels: Vec::new(),
            quads: 0,
            texture: DataTexture::new(gpu, 1),
            indices: quad_indices(gpu, FIRST_QUADS),
            picked: Vec::new(),
            picked_indices: picked_index_buffer(gpu, size_of_val(&QUAD_INDICES)),
        }
    }

    /// Appends records of a whole number of texels, each of which is drawn as `quads_each` quads.
    pub(crate) fn append<T: Pod>(&mut self, records: impl Iterator<Item = T>, quads_each: u32) -> Records {
        let mut appended = Records { first_texel: self.texels.len() as u32, count: 0 };
        for record in records {
            self.texels.extend_from_slice(bytemuck::cast_slice(&[record]));
            appended.count += 1;
        }
        self.quads = self.quads.max(appended.count.saturating_mul(quads_each).min(MAX_QUADS));
        appended
    }

    /// Lists quads that are not consecutive, and returns their range for [`Self::draw_picked`].
    pub(crate) fn pick(&mut self, quads: impl Iterator<Item = u32>) -> Range<u32> {
        let start = self.picked.len();
        let room = MAX_QUADS as usize - start;
        self.picked.extend(quads.take(room).map(|quad| QUAD_INDICES.map(|corner| quad * 4 + corner)));
        start as u32..self.picked.len() as u32
    }

    /// [`Self::bind`] must have been called, and still holds afterwards.
    pub(crate) fn draw_picked(&self, pass: &mut CountingPass, pipeline: &wgpu::RenderPipeline, quads: Range<u32>) {
        pass.set_index_buffer(self.picked_indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_quads(pipeline, quads);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
    }

    /// Uploads what was appended, and starts afresh for the next frame.
    pub(crate) fn upload(&mut self, gpu: &Gpu) {
        if u64::from(self.quads) * size_of_val(&QUAD_INDICES) as u64 > self.indices.size() {
            self.indices = quad_indices(gpu, self.quads.next_power_of_two());
        }
        self.texture.write(gpu, &mut self.texels);
        if !self.picked.is_empty() {
            let bytes: &[u8] = bytemuck::cast_slice(&self.picked);
            if bytes.len() as u64 > self.picked_indices.size() {
                self.picked_indices = picked_index_buffer(gpu, bytes.len().next_power_of_two());
            }
            gpu.queue.write_buffer(&self.picked_indices, 0, bytes);
            self.picked.clear();
        }
    }

    /// Binds the records as group 3, and the indices that [`CountingPass::draw_quads`] needs.
    pub(crate) fn bind(&self, pass: &mut CountingPass) {
        pass.set_bind_group(3, &self.texture.group, &[]);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
    }
}

fn picked_index_buffer(gpu: &Gpu, bytes: usize) -> wgpu::Buffer {
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("picked quads"),
        size: bytes as u64,
        usage: wgpu::BufferUsages::INDEX | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

fn quad_indices(gpu: &Gpu, quads: u32) -> wgpu::Buffer {
    let indices: Vec<_> = (0..quads).map(|quad| QUAD_INDICES.map(|corner| quad * 4 + corner)).collect();
    gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: Some("quads"),
        contents: bytemuck::cast_slice(&indices),
        usage: wgpu::BufferUsages::INDEX,
    })
}
