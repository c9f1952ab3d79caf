//! Screen-space ambient occlusion (SSAO) at half resolution: a depth and normal prepass, sampling, and a blur.

use systemflare_scene::Size;

use crate::draw_lists::{ClusterGeometry, DrawList};
use crate::encoder::{Attachments, FrameEncoder};
use crate::gpu::{COLOR_TEXTURE, DEPTH_FORMAT, Gpu, GroupLayout, HDR_FORMAT, UINT_TEXTURE};
use crate::pipelines::{PipelineBuilder, PipelineDesc};

/// The bits of a depth, and a packed normal. It is a colour target because OpenGL cannot load from a depth buffer.
const PREPASS_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rg32Uint;
const SAMPLE_INPUTS: &GroupLayout = &[UINT_TEXTURE];
const BLUR_INPUTS: &GroupLayout = &[UINT_TEXTURE, COLOR_TEXTURE];

pub(crate) struct SsaoPass {
    prepass: wgpu::RenderPipeline,
    sample: wgpu::RenderPipeline,
    blur: wgpu::RenderPipeline,
}

pub(crate) struct SsaoTargets {
    prepass: wgpu::TextureView,
    depth: wgpu::TextureView,
    noisy: wgpu::TextureView,
    blurred: wgpu::TextureView,
    sample_inputs: wgpu::BindGroup,
    blur_inputs: wgpu::BindGroup,
}

impl SsaoTargets {
    pub(crate) fn new(gpu: &Gpu, size: Size) -> Self {
        let half = Size { width: size.width.div_ceil(2), height: size.height.div_ceil(2) };
        let [prepass, depth, noisy, blurred] = [PREPASS_FORMAT, DEPTH_FORMAT, HDR_FORMAT, HDR_FORMAT]
            .map(|format| gpu.render_target("ssao", half, format, 1));
        let sample_inputs = gpu.texture_group(SAMPLE_INPUTS, &[&prepass]);
        let blur_inputs = gpu.texture_group(BLUR_INPUTS, &[&prepass, &noisy]);
        Self { prepass, depth, noisy, blurred, sample_inputs, blur_inputs }
    }

    /// The texture that will hold the result.
    pub(crate) fn occlusion(&self) -> &wgpu::TextureView {
        &self.blurred
    }
}

impl SsaoPass {
    pub(crate) fn new(builder: &PipelineBuilder) -> Self {
        let prepass = PipelineDesc {
            fragment: Some(("fs_prepass", PREPASS_FORMAT.into())),
            ..ClusterGeometry::depth_pipeline("vs_prepass")
        };
        Self {
            prepass: builder.build(prepass),
            sample: builder.build(PipelineDesc::full_screen("fs_ssao", HDR_FORMAT, &[SAMPLE_INPUTS])),
            blur: builder.build(PipelineDesc::full_screen("fs_ssao_blur", HDR_FORMAT, &[BLUR_INPUTS])),
        }
    }

    pub(crate) fn draw(&self, encoder: &mut FrameEncoder, geometry: ClusterGeometry, targets: &SsaoTargets) {
        let attachments = Attachments { depth: Some(&targets.depth), ..Attachments::cleared(&targets.prepass) };
        let mut pass = encoder.begin_pass("ssao prepass", attachments);
        geometry.bind(&mut pass);
        for list in [DrawList::Opaque, DrawList::Misty] {
            geometry.draw(&mut pass, &self.prepass, list);
        }
        drop(pass);
        encoder
            .begin_pass("ssao", Attachments::cleared(&targets.noisy))
            .draw_full_screen(&self.sample, &targets.sample_inputs);
        encoder
            .begin_pass("ssao blur", Attachments::cleared(&targets.blurred))
            .draw_full_screen(&self.blur, &targets.blur_inputs);
    }
}
