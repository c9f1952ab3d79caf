//! Post-processing: scales the world's image to the output, adds bloom, and tone maps.

use crate::encoder::CountingPass;
use crate::gpu::{COLOR_TEXTURE, GroupLayout};
use crate::pipelines::{PipelineBuilder, PipelineDesc};

pub(crate) struct PostPass {
    composite: wgpu::RenderPipeline,
}

impl PostPass {
    /// The scene colour and the bloom.
    pub(crate) const INPUTS: &GroupLayout = &[COLOR_TEXTURE, COLOR_TEXTURE];

    pub(crate) fn new(builder: &PipelineBuilder) -> Self {
        let composite = if builder.preset.is_hdr() { "fs_composite" } else { "fs_blit" };
        Self { composite: builder.build(PipelineDesc::full_screen(composite, builder.output_format, &[Self::INPUTS])) }
    }

    pub(crate) fn draw(&self, pass: &mut CountingPass, inputs: &wgpu::BindGroup) {
        pass.draw_full_screen(&self.composite, inputs);
    }
}
