//! Post-processing: scales the world's image to the output, adds bloom, tone maps, and draws the wind streaks.

use systemflare_scene::Effects;

use crate::encoder::CountingPass;
use crate::frame_data::FrameData;
use crate::gpu::{COLOR_TEXTURE, GroupLayout};
use crate::pipelines::{PipelineBuilder, PipelineDesc, blended};

/// At full strength, counting those behind the camera.
const MAX_STREAKS: f32 = 170.0;

pub(crate) struct PostPass {
    composite: wgpu::RenderPipeline,
    streaks: wgpu::RenderPipeline,
}

impl PostPass {
    /// The scene colour and the bloom.
    pub(crate) const INPUTS: &GroupLayout = &[COLOR_TEXTURE, COLOR_TEXTURE];

    pub(crate) fn new(builder: &PipelineBuilder) -> Self {
        let composite = if builder.preset.is_hdr() { "fs_composite" } else { "fs_blit" };
        Self {
            composite: builder.build(PipelineDesc::full_screen(composite, builder.output_format, &[Self::INPUTS])),
            streaks: builder.build(PipelineDesc { vertex: "vs_streak", ..PipelineDesc::full_screen("fs_streak", blended(builder.output_format), &[]) }),
        }
    }

    /// `inputs` is `None` if the world was drawn straight to the output.
    pub(crate) fn draw(&self, pass: &mut CountingPass, inputs: Option<&wgpu::BindGroup>, data: &FrameData, effects: &Effects) {
        if let Some(inputs) = inputs {
            pass.draw_full_screen(&self.composite, inputs);
        }
        let streaks = (MAX_STREAKS * effects.streaks.clamp(0.0, 1.0)) as u32;
        if streaks > 0 {
            data.bind(pass);
            pass.draw_quads(&self.streaks, 0..streaks);
        }
    }
}
