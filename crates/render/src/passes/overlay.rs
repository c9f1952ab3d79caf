//! The pipelines that blend over the finished world: the wind streaks and the interface.

use systemflare_scene::{Effects, InterfaceVertex};

use super::interface::INPUTS;
use crate::encoder::CountingPass;
use crate::frame_data::FrameData;
use crate::pipelines::{PipelineBuilder, PipelineDesc, blended, depth_test};

/// At full strength, counting those behind the camera.
const MAX_STREAKS: f32 = 190.0;

pub(crate) struct OverlayPipelines {
    streaks: wgpu::RenderPipeline,
    pub(crate) textured: wgpu::RenderPipeline,
    /// `None` after the world's pass, where the fill that it saves is not worth its draw calls.
    pub(crate) untextured: Option<wgpu::RenderPipeline>,
}

impl OverlayPipelines {
    /// For the pass that follows the world's.
    pub(crate) fn after_world_pass(builder: &PipelineBuilder) -> Self {
        Self::new(builder, None)
    }

    /// For a world that is drawn straight to the output. They ignore its depth buffer, and save a pass.
    pub(crate) fn in_world_pass(builder: &PipelineBuilder) -> Self {
        let depth_compare = Some(wgpu::CompareFunction::Always);
        Self::new(builder, depth_test(false).map(|test| wgpu::DepthStencilState { depth_compare, ..test }))
    }

    pub(crate) fn draw_streaks(&self, pass: &mut CountingPass, data: &FrameData, effects: &Effects) {
        let streaks = (MAX_STREAKS * effects.streaks.clamp(0.0, 1.0)) as u32;
        if streaks > 0 {
            data.bind(pass);
            pass.draw_quads(&self.streaks, 0..streaks);
        }
    }

    fn new(builder: &PipelineBuilder, depth: Option<wgpu::DepthStencilState>) -> Self {
        let vertices = wgpu::VertexBufferLayout {
            array_stride: size_of::<InterfaceVertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
        };
        let pipeline = |vertex, fragment, buffer, groups| {
            let desc = PipelineDesc::full_screen(fragment, blended(builder.output_format), groups);
            builder.build(PipelineDesc { vertex, buffer, depth: depth.clone(), ..desc })
        };
        Self {
            streaks: pipeline("vs_streak", "fs_streak", None, &[]),
            textured: pipeline("vs_interface", "fs_interface", Some(vertices.clone()), &[INPUTS]),
            untextured: depth
                .is_some()
                .then(|| pipeline("vs_interface_untextured", "fs_interface_untextured", Some(vertices), &[INPUTS])),
        }
    }
}
