//! GPU arrays that grow to fit what is written to them.

use bytemuck::Pod;
use systemflare_scene::Size;

use crate::gpu::{Gpu, GroupLayout, UINT_TEXTURE, texture_descriptor};

/// A vertex or index buffer that is rewritten every frame.
pub(crate) struct DynamicBuffer {
    buffer: wgpu::Buffer,
    len: u32,
}

impl DynamicBuffer {
    pub(crate) fn new(gpu: &Gpu, usage: wgpu::BufferUsages) -> Self {
        Self::with_size(gpu, usage, 1 << 14)
    }

    fn with_size(gpu: &Gpu, usage: wgpu::BufferUsages, size: u64) -> Self {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        let descriptor = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        Self { buffer: gpu.device.create_buffer(&descriptor), len: 0 }
    }

    pub(crate) fn write<T: Pod>(&mut self, gpu: &Gpu, items: &[T]) {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        if bytes.len() as u64 > self.buffer.size() {
            *self = Self::with_size(gpu, self.buffer.usage(), bytes.len().next_power_of_two() as u64);
        }
        gpu.queue.write_buffer(&self.buffer, 0, bytes);
        self.len = items.len() as u32;
    }

    pub(crate) fn len(&self) -> u32 {
        self.len
    }

    pub(crate) fn slice(&self) -> wgpu::BufferSlice<'_> {
        self.buffer.slice(..)
    }
}

/// An array that a vertex shader indexes. It stands in for a storage buffer, which OpenGL 3 does not have.
pub(crate) struct DataTexture {
    texture: wgpu::Texture,
    pub(crate) group: wgpu::BindGroup,
}

impl DataTexture {
    pub(crate) const LAYOUT: &GroupLayout = &[UINT_TEXTURE];
    /// Must match `load_texel` in `geometry.wgsl`.
    const WIDTH: u32 = 2048;
    const ROW_BYTES: u32 = Self::WIDTH * 16;

    pub(crate) fn new(gpu: &Gpu, rows: u32) -> Self {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let size = Size { width: Self::WIDTH, height: rows };
        let texture =
            gpu.device.create_texture(&texture_descriptor("data", size, wgpu::TextureFormat::Rgba32Uint, usage));
        Self { group: gpu.texture_group(Self::LAYOUT, &[&texture.create_view(&Default::default())]), texture }
    }

    /// Writes `parts` end to end. Each record must be a whole number of 16-byte texels.
    pub(crate) fn write<T: Pod>(&mut self, gpu: &Gpu, parts: &[&[T]]) {
        // A large arena is hundreds of megabytes, so it is uploaded in batches.
        const BATCH_BYTES: usize = 512 * DataTexture::ROW_BYTES as usize;
        let bytes: usize = parts.iter().map(|part| size_of_val(*part)).sum();
        let rows = (bytes as u32).div_ceil(Self::ROW_BYTES);
        if rows > self.texture.height() {
            *self = Self::new(gpu, rows);
        }
        let (mut batch, mut first_row) = (Vec::new(), 0);
        for chunk in parts.iter().flat_map(|part| bytemuck::cast_slice::<T, u8>(part).chunks(BATCH_BYTES)) {
            batch.extend_from_slice(chunk);
            if batch.len() >= BATCH_BYTES {
                first_row += self.write_rows(gpu, first_row, batch.drain(..BATCH_BYTES).as_slice());
                // Wait, to free the queue's staging copy. A lost device is reported by the next frame.
                gpu.queue.submit([]);
                let _ = gpu.device.poll(wgpu::PollType::wait_indefinitely());
            }
        }
        if !batch.is_empty() {
            batch.resize(batch.len().next_multiple_of(Self::ROW_BYTES as usize), 0);
            self.write_rows(gpu, first_row, &batch);
        }
    }

    /// Returns how many rows `bytes` filled.
    fn write_rows(&self, gpu: &Gpu, first_row: u32, bytes: &[u8]) -> u32 {
        let rows = bytes.len() as u32 / Self::ROW_BYTES;
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: 0, y: first_row, z: 0 },
                ..self.texture.as_image_copy()
            },
            bytes,
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(Self::ROW_BYTES), rows_per_image: None },
            wgpu::Extent3d { height: rows, ..self.texture.size() },
        );
        rows
    }
}
