//! GPU arrays that grow to fit what is written to them.

use bytemuck::Pod;
use systemflare_scene::Size;

use crate::gpu::{Gpu, GroupLayout, UINT_TEXTURE, texture_descriptor};

/// Vertices and their indices, rewritten every frame. They share a buffer, since each upload has a fixed cost.
pub(crate) struct DynamicMesh {
    buffer: wgpu::Buffer,
    /// Where the indices start, in bytes.
    indices_start: u64,
}

impl DynamicMesh {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self::with_size(gpu, 1 << 17)
    }

    fn with_size(gpu: &Gpu, size: u64) -> Self {
        let usage = wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::INDEX | wgpu::BufferUsages::COPY_DST;
        let descriptor = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        Self { buffer: gpu.device.create_buffer(&descriptor), indices_start: 0 }
    }

    /// `indices` must not be empty.
    pub(crate) fn write<T: Pod>(&mut self, gpu: &Gpu, vertices: &[T], indices: &[u32]) {
        let bytes = [bytemuck::cast_slice::<T, u8>(vertices), bytemuck::cast_slice(indices)].concat();
        if bytes.len() as u64 > self.buffer.size() {
            *self = Self::with_size(gpu, bytes.len().next_power_of_two() as u64);
        }
        gpu.queue.write_buffer(&self.buffer, 0, &bytes);
        self.indices_start = size_of_val(vertices) as u64;
    }

    pub(crate) fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.buffer.slice(..));
        pass.set_index_buffer(self.buffer.slice(self.indices_start..), wgpu::IndexFormat::Uint32);
    }
}

pub(crate) type Texel = [u32; 4];

/// An array that a vertex shader indexes. It stands in for a storage buffer, which OpenGL 3 does not have.
pub(crate) struct DataTexture {
    texture: wgpu::Texture,
    pub(crate) group: wgpu::BindGroup,
}

impl DataTexture {
    pub(crate) const LAYOUT: &GroupLayout = &[UINT_TEXTURE];
    /// Must match `load_texel` in `geometry.wgsl`.
    const WIDTH: u32 = 2048;

    pub(crate) fn new(gpu: &Gpu, rows: u32) -> Self {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let size = Size { width: Self::WIDTH, height: rows };
        let texture =
            gpu.device.create_texture(&texture_descriptor("data", size, wgpu::TextureFormat::Rgba32Uint, usage));
        Self { group: gpu.texture_group(Self::LAYOUT, &[&texture.create_view(&Default::default())]), texture }
    }

    /// Writes `texels` from the start, and leaves the vector empty.
    pub(crate) fn write(&mut self, gpu: &Gpu, texels: &mut Vec<Texel>) {
        self.reserve(gpu, texels.len());
        self.write_rest(gpu, 0, texels);
    }

    /// Writes `parts` end to end. Each record must be a whole number of texels.
    pub(crate) fn write_parts<T: Pod>(&mut self, gpu: &Gpu, parts: &[&[T]]) {
        // A large arena is hundreds of megabytes, so it is uploaded in batches.
        const BATCH: usize = 512 * DataTexture::WIDTH as usize;
        let parts = parts.iter().map(|part| bytemuck::cast_slice::<T, Texel>(part));
        self.reserve(gpu, parts.clone().map(<[Texel]>::len).sum());
        let (mut batch, mut first_row) = (Vec::new(), 0);
        for chunk in parts.flat_map(|part| part.chunks(BATCH)) {
            batch.extend_from_slice(chunk);
            if batch.len() >= BATCH {
                first_row += self.write_rows(gpu, first_row, batch.drain(..BATCH).as_slice());
                // Wait, to free the queue's staging copy. A lost device is reported by the next frame.
                gpu.queue.submit([]);
                let _ = gpu.device.poll(wgpu::PollType::wait_indefinitely());
            }
        }
        self.write_rest(gpu, first_row, &mut batch);
    }

    fn reserve(&mut self, gpu: &Gpu, texels: usize) {
        let rows = (texels as u32).div_ceil(Self::WIDTH);
        if rows > self.texture.height() {
            *self = Self::new(gpu, rows);
        }
    }

    /// Pads `texels` to whole rows, writes them, and leaves the vector empty.
    fn write_rest(&self, gpu: &Gpu, first_row: u32, texels: &mut Vec<Texel>) {
        if !texels.is_empty() {
            texels.resize(texels.len().next_multiple_of(Self::WIDTH as usize), [0; 4]);
            self.write_rows(gpu, first_row, texels);
            texels.clear();
        }
    }

    /// Returns how many rows `texels` filled.
    fn write_rows(&self, gpu: &Gpu, first_row: u32, texels: &[Texel]) -> u32 {
        let rows = texels.len() as u32 / Self::WIDTH;
        let bytes_per_row = Some(Self::WIDTH * size_of::<Texel>() as u32);
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: 0, y: first_row, z: 0 },
                ..self.texture.as_image_copy()
            },
            bytemuck::cast_slice(texels),
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None },
            wgpu::Extent3d { height: rows, ..self.texture.size() },
        );
        rows
    }
}
