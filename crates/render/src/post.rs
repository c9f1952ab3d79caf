//! The one post pass: bloom, tone mapping, wind streaks and monochrome.

use wgpu::BindingResource::{Sampler, TextureView};

use crate::frame::{self, FrameUniform};
use crate::gpu::{Gpu, Recipe, SAMPLER, TEXTURE};

pub(crate) struct PostPass {
    pipeline: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    inputs: wgpu::BindGroup,
}

impl PostPass {
    pub(crate) fn new(
        gpu: &Gpu,
        frame: &FrameUniform,
        format: wgpu::TextureFormat,
        picture: &wgpu::TextureView,
        glow: &wgpu::TextureView,
    ) -> Self {
        let shader = gpu.shader("post", &[frame::SHADER, include_str!("shaders/post.wgsl")]);
        let layout = gpu.layout(&[TEXTURE, TEXTURE, SAMPLER]);
        let groups = [Some(&frame.layout), Some(&layout)];
        // Without multisampling, edges are smoothed here.
        let fragment = if gpu.budget.samples > 1 { "finish" } else { "smooth_and_finish" };
        let pipeline = gpu.pipeline(Recipe::full_screen(&shader, fragment, format.into(), &groups));
        Self { pipeline, inputs: inputs(gpu, &layout, picture, glow), layout }
    }

    pub(crate) fn set_inputs(&mut self, gpu: &Gpu, picture: &wgpu::TextureView, glow: &wgpu::TextureView) {
        self.inputs = inputs(gpu, &self.layout, picture, glow);
    }

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(1, &self.inputs, &[]);
        pass.draw(0..3, 0..1);
    }
}

fn inputs(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    picture: &wgpu::TextureView,
    glow: &wgpu::TextureView,
) -> wgpu::BindGroup {
    let sampler = gpu.smooth_sampler(wgpu::AddressMode::ClampToEdge);
    gpu.group(layout, &[TextureView(picture), TextureView(glow), Sampler(&sampler)])
}
