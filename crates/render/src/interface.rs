//! The interface's triangles, over the finished picture.

use std::collections::HashMap;

use systemflare_scene::{Image, Interface, InterfaceVertex, Size, TextureId};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::util::DeviceExt;

use crate::frame::{self, FrameUniform};
use crate::gpu::{Gpu, Recipe, SAMPLER, StreamBuffer, TEXTURE, blended, texture_descriptor};

pub(crate) struct InterfacePass {
    pipeline: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    textures: HashMap<TextureId, wgpu::BindGroup>,
    vertices: StreamBuffer,
    indices: StreamBuffer,
}

impl InterfacePass {
    pub(crate) fn new(gpu: &Gpu, frame: &FrameUniform, format: wgpu::TextureFormat) -> Self {
        let shader = gpu.shader("interface", &[frame::SHADER, include_str!("shaders/interface.wgsl")]);
        let layout = gpu.layout(&[TEXTURE, SAMPLER]);
        let buffer = wgpu::VertexBufferLayout {
            array_stride: size_of::<InterfaceVertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
        };
        let pipeline = gpu.pipeline(Recipe {
            vertex: "place_interface",
            buffers: &[Some(buffer)],
            ..Recipe::full_screen(&shader, "shade_interface", blended(format), &[Some(&frame.layout), Some(&layout)])
        });
        Self {
            pipeline,
            layout,
            textures: HashMap::new(),
            vertices: StreamBuffer::new(gpu, wgpu::BufferUsages::VERTEX),
            indices: StreamBuffer::new(gpu, wgpu::BufferUsages::INDEX),
        }
    }

    pub(crate) fn upload(&mut self, gpu: &Gpu, id: TextureId, image: &Image) {
        let format = wgpu::TextureFormat::Rgba8Unorm;
        let descriptor = texture_descriptor("interface", image.size, format, wgpu::TextureUsages::TEXTURE_BINDING);
        let texture = gpu.device.create_texture_with_data(
            &gpu.queue,
            &descriptor,
            Default::default(),
            image.pixels.as_flattened(),
        );
        let (view, sampler) =
            (texture.create_view(&Default::default()), gpu.smooth_sampler(wgpu::AddressMode::ClampToEdge));
        self.textures.insert(id, gpu.group(&self.layout, &[TextureView(&view), Sampler(&sampler)]));
    }

    pub(crate) fn draw(&mut self, gpu: &Gpu, pass: &mut wgpu::RenderPass, interface: &Interface, size: Size) {
        self.vertices.write(gpu, &interface.vertices);
        self.indices.write(gpu, &interface.indices);
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, self.vertices.0.slice(..));
        pass.set_index_buffer(self.indices.0.slice(..), wgpu::IndexFormat::Uint32);
        for batch in &interface.batches {
            let limits = [size.width, size.height];
            let [left, top, right, bottom] =
                std::array::from_fn(|side| (batch.clip[side].round() as u32).min(limits[side % 2]));
            if let Some(texture) = self.textures.get(&batch.texture).filter(|_| left < right && top < bottom) {
                pass.set_scissor_rect(left, top, right - left, bottom - top);
                pass.set_bind_group(1, texture, &[]);
                pass.draw_indexed(batch.indices.clone(), 0, 0..1);
            }
        }
    }
}
