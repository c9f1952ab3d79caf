//! The UI pass: textured, scissored 2D triangles over the finished image.

use std::collections::HashMap;
use std::ops::Range;

use systemflare_scene::{Image, Interface, InterfaceVertex, Size, TextureId};

use super::interface_runs::untextured_runs;
use crate::buffers::DynamicBuffer;
use crate::encoder::CountingPass;
use crate::gpu::{COLOR_TEXTURE, Gpu, GroupLayout, texture_descriptor};
use crate::pipelines::{PipelineBuilder, PipelineDesc, blended};

const INPUTS: &GroupLayout = &[COLOR_TEXTURE];
/// In one frame. Each can take two more draw calls.
const MAX_UNTEXTURED_RUNS: usize = 8;

#[derive(Default)]
pub(crate) struct InterfaceTextures(HashMap<TextureId, (wgpu::Texture, wgpu::BindGroup)>);

impl InterfaceTextures {
    pub(crate) fn insert(&mut self, gpu: &Gpu, id: TextureId, image: &Image) {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let descriptor = texture_descriptor("interface", image.size, wgpu::TextureFormat::Rgba8Unorm, usage);
        let texture = gpu.device.create_texture(&descriptor);
        let group = gpu.texture_group(INPUTS, &[&texture.create_view(&Default::default())]);
        self.0.insert(id, (texture, group));
        self.write(gpu, id, image, 0..image.size.height);
    }

    /// Uploads `rows` of `image`, which must have the size that was inserted.
    pub(crate) fn write(&self, gpu: &Gpu, id: TextureId, image: &Image, rows: Range<u32>) {
        let (Some((texture, _)), Some(pixels)) = (self.0.get(&id), image.pixels.get(pixel_range(image, &rows))) else {
            return;
        };
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: 0, y: rows.start, z: 0 },
                ..texture.as_image_copy()
            },
            pixels.as_flattened(),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(texture.width() * 4), ..Default::default() },
            wgpu::Extent3d { height: rows.len() as u32, ..texture.size() },
        );
    }
}

/// The range of an image's pixels that `rows` covers.
pub(crate) fn pixel_range(image: &Image, rows: &Range<u32>) -> Range<usize> {
    let width = image.size.width as usize;
    rows.start as usize * width..rows.end as usize * width
}

pub(crate) struct InterfacePass {
    textured: wgpu::RenderPipeline,
    untextured: wgpu::RenderPipeline,
    vertices: DynamicBuffer,
    indices: DynamicBuffer,
}

impl InterfacePass {
    pub(crate) fn new(builder: &PipelineBuilder) -> Self {
        let buffer = wgpu::VertexBufferLayout {
            array_stride: size_of::<InterfaceVertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
        };
        let pipeline = |vertex, fragment| {
            let desc = PipelineDesc::full_screen(fragment, blended(builder.output_format), &[INPUTS]);
            builder.build(PipelineDesc { vertex, buffer: Some(buffer.clone()), ..desc })
        };
        Self {
            textured: pipeline("vs_interface", "fs_interface"),
            untextured: pipeline("vs_interface_untextured", "fs_interface_untextured"),
            vertices: DynamicBuffer::new(builder.gpu, wgpu::BufferUsages::VERTEX),
            indices: DynamicBuffer::new(builder.gpu, wgpu::BufferUsages::INDEX),
        }
    }

    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        pass: &mut CountingPass,
        interface: &Interface,
        textures: &InterfaceTextures,
        size: Size,
    ) {
        self.vertices.write(gpu, &interface.vertices);
        self.indices.write(gpu, &interface.indices);
        pass.set_vertex_buffer(0, self.vertices.slice());
        pass.set_index_buffer(self.indices.slice(), wgpu::IndexFormat::Uint32);
        let mut runs_left = MAX_UNTEXTURED_RUNS;
        for batch in &interface.batches {
            let limits = [size.width, size.height];
            let [left, top, right, bottom] =
                std::array::from_fn(|side| (batch.clip[side].round() as u32).min(limits[side % 2]));
            if let Some((_, texture)) = textures.0.get(&batch.texture).filter(|_| left < right && top < bottom) {
                pass.set_scissor_rect(left, top, right - left, bottom - top);
                pass.set_bind_group(1, texture, &[]);
                let mut drawn_to = batch.indices.start;
                for run in untextured_runs(interface, batch.indices.clone()).take(runs_left) {
                    pass.draw_indexed(&self.textured, drawn_to..run.start);
                    (drawn_to, runs_left) = (run.end, runs_left - 1);
                    pass.draw_indexed(&self.untextured, run);
                }
                pass.draw_indexed(&self.textured, drawn_to..batch.indices.end);
            }
        }
    }
}
