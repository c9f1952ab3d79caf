//! A frame's command encoder, with render passes that count their draw calls.

use std::ops::{Deref, DerefMut, Range};

use systemflare_scene::Area;

use crate::frame_data::{MAX_QUADS, QUAD_INDICES};
use crate::gpu::Gpu;
use crate::uniforms::FrameUniforms;

pub(crate) struct FrameEncoder<'a> {
    encoder: wgpu::CommandEncoder,
    uniforms: &'a FrameUniforms,
    draw_calls: u32,
}

/// A render pass's attachments. Each is cleared to zero, unless `keep` is set.
#[derive(Default)]
pub(crate) struct Attachments<'a> {
    pub(crate) color: Option<&'a wgpu::TextureView>,
    /// Keep what `color` holds instead of clearing it.
    pub(crate) keep: bool,
    /// Clear `color` to opaque black, as the output must be wherever no view covers it.
    pub(crate) opaque: bool,
    /// The resolve target of a multisampled `color`.
    pub(crate) resolve: Option<&'a wgpu::TextureView>,
    /// Reversed Z: nearer is greater. It is stored only by a depth-only pass.
    pub(crate) depth: Option<&'a wgpu::TextureView>,
}

impl<'a> Attachments<'a> {
    /// A colour target that is cleared first.
    pub(crate) fn cleared(view: &'a wgpu::TextureView) -> Self {
        Self { color: Some(view), ..Self::default() }
    }
}

impl<'a> FrameEncoder<'a> {
    pub(crate) fn new(gpu: &Gpu, uniforms: &'a FrameUniforms) -> Self {
        Self { encoder: gpu.device.create_command_encoder(&Default::default()), uniforms, draw_calls: 0 }
    }

    /// Sets the uniforms that later passes begin with.
    pub(crate) fn set_uniforms(&mut self, uniforms: &'a FrameUniforms) {
        self.uniforms = uniforms;
    }

    /// Begins a pass with the current uniforms in bind group 0.
    pub(crate) fn begin_pass(&mut self, label: &str, attachments: Attachments) -> CountingPass<'_> {
        let store_if = |wanted| if wanted { wgpu::StoreOp::Store } else { wgpu::StoreOp::Discard };
        let clear = if attachments.opaque { wgpu::Color::BLACK } else { wgpu::Color::TRANSPARENT };
        let load = if attachments.keep { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(clear) };
        let color = attachments.color.map(|view| wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: attachments.resolve,
            ops: wgpu::Operations { load, store: store_if(attachments.resolve.is_none()) },
        });
        let depth_stencil_attachment = attachments.depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: store_if(color.is_none()) }),
            stencil_ops: None,
        });
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &[color][..usize::from(attachments.color.is_some())],
            depth_stencil_attachment,
            ..Default::default()
        });
        pass.set_bind_group(0, &self.uniforms.group, &[]);
        CountingPass { pass, draw_calls: &mut self.draw_calls }
    }

    /// Submits the frame, and returns its number of draw calls.
    pub(crate) fn submit(self, gpu: &Gpu) -> u32 {
        gpu.queue.submit([self.encoder.finish()]);
        self.draw_calls
    }
}

/// A render pass whose draw methods shadow wgpu's, so that none goes uncounted.
pub(crate) struct CountingPass<'a> {
    pass: wgpu::RenderPass<'a>,
    draw_calls: &'a mut u32,
}

impl CountingPass<'_> {
    /// Draws from now on with `uniforms`, into `area` of the target alone.
    pub(crate) fn set_view(&mut self, uniforms: &FrameUniforms, Area { left, top, size }: Area) {
        self.pass.set_bind_group(0, &uniforms.group, &[]);
        self.pass.set_viewport(left as f32, top as f32, size.width as f32, size.height as f32, 0.0, 1.0);
        self.pass.set_scissor_rect(left, top, size.width, size.height);
    }

    /// Draws quads, of four consecutive vertex indices each. `FrameData::bind` must have been called.
    pub(crate) fn draw_quads(&mut self, pipeline: &wgpu::RenderPipeline, quads: Range<u32>) {
        let [start, end] = [quads.start, quads.end].map(|quad| quad.min(MAX_QUADS) * QUAD_INDICES.len() as u32);
        self.draw_indexed(pipeline, start..end);
    }

    pub(crate) fn draw_indexed(&mut self, pipeline: &wgpu::RenderPipeline, indices: Range<u32>) {
        if !indices.is_empty() {
            *self.draw_calls += 1;
            self.pass.set_pipeline(pipeline);
            self.pass.draw_indexed(indices, 0, 0..1);
        }
    }

    /// Draws a full-screen triangle, with `inputs` in bind group 1.
    pub(crate) fn draw_full_screen(&mut self, pipeline: &wgpu::RenderPipeline, inputs: &wgpu::BindGroup) {
        self.pass.set_bind_group(1, inputs, &[]);
        *self.draw_calls += 1;
        self.pass.set_pipeline(pipeline);
        self.pass.draw(0..3, 0..1);
    }
}

impl<'a> Deref for CountingPass<'a> {
    type Target = wgpu::RenderPass<'a>;

    fn deref(&self) -> &Self::Target {
        &self.pass
    }
}

impl DerefMut for CountingPass<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.pass
    }
}
