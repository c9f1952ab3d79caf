//! One frame's commands. Every draw call goes through here, and is counted.

use std::ops::{Deref, DerefMut, Range};

use crate::frame::FrameUniform;
use crate::gpu::Gpu;

pub(crate) struct Commands<'a> {
    encoder: wgpu::CommandEncoder,
    frame: &'a FrameUniform,
    draw_calls: u32,
}

/// What a pass draws into. Unless it says otherwise, each part starts as zero.
#[derive(Default)]
pub(crate) struct Attachments<'a> {
    pub(crate) color: Option<&'a wgpu::TextureView>,
    /// Draw over what `color` holds.
    pub(crate) keep: bool,
    /// Where a multisampled `color` ends up.
    pub(crate) resolve: Option<&'a wgpu::TextureView>,
    /// Nearer is greater. It outlives the pass only where there is no `color`.
    pub(crate) depth: Option<&'a wgpu::TextureView>,
}

impl<'a> Attachments<'a> {
    pub(crate) fn color(view: &'a wgpu::TextureView, keep: bool) -> Self {
        Self { color: Some(view), keep, ..Self::default() }
    }
}

impl<'a> Commands<'a> {
    pub(crate) fn new(gpu: &Gpu, frame: &'a FrameUniform) -> Self {
        Self { encoder: gpu.device.create_command_encoder(&Default::default()), frame, draw_calls: 0 }
    }

    /// Starts a pass with the frame's values in group 0.
    pub(crate) fn pass(&mut self, label: &str, onto: Attachments) -> Pass<'_> {
        let store_if = |wanted| if wanted { wgpu::StoreOp::Store } else { wgpu::StoreOp::Discard };
        let load = if onto.keep { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT) };
        let color = onto.color.map(|view| wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: onto.resolve,
            ops: wgpu::Operations { load, store: store_if(onto.resolve.is_none()) },
        });
        let depth_stencil_attachment = onto.depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: store_if(color.is_none()) }),
            stencil_ops: None,
        });
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &[color][..usize::from(onto.color.is_some())],
            depth_stencil_attachment,
            ..Default::default()
        });
        pass.set_bind_group(0, &self.frame.group, &[]);
        Pass { pass, draw_calls: &mut self.draw_calls }
    }

    /// Sends the frame off, and returns how many draw calls it has.
    pub(crate) fn submit(self, gpu: &Gpu) -> u32 {
        gpu.queue.submit([self.encoder.finish()]);
        self.draw_calls
    }
}

/// A render pass whose own ways to draw stand in front of wgpu's.
pub(crate) struct Pass<'a> {
    pass: wgpu::RenderPass<'a>,
    draw_calls: &'a mut u32,
}

impl Pass<'_> {
    pub(crate) fn draw(&mut self, pipeline: &wgpu::RenderPipeline, vertices: u32, instances: Range<u32>) {
        if !instances.is_empty() {
            *self.draw_calls += 1;
            self.pass.set_pipeline(pipeline);
            self.pass.draw(0..vertices, instances);
        }
    }

    pub(crate) fn draw_indexed(&mut self, pipeline: &wgpu::RenderPipeline, indices: Range<u32>) {
        *self.draw_calls += 1;
        self.pass.set_pipeline(pipeline);
        self.pass.draw_indexed(indices, 0, 0..1);
    }

    /// Shades every pixel, with `inputs` in group 1.
    pub(crate) fn cover(&mut self, pipeline: &wgpu::RenderPipeline, inputs: &wgpu::BindGroup) {
        self.pass.set_bind_group(1, inputs, &[]);
        self.draw(pipeline, 3, 0..1);
    }
}

impl<'a> Deref for Pass<'a> {
    type Target = wgpu::RenderPass<'a>;

    fn deref(&self) -> &Self::Target {
        &self.pass
    }
}

impl DerefMut for Pass<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.pass
    }
}
