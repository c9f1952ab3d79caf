//! Bloom: threshold the HDR image, downsample it through a mip chain, and blend the smallest levels together.

use systemflare_scene::Size;

use crate::encoder::{Attachments, FrameEncoder};
use crate::gpu::{COLOR_TEXTURE, Gpu, GroupLayout, HDR_FORMAT};
use crate::pipelines::{PipelineBuilder, PipelineDesc};

/// The smallest level is about this tall at any resolution, so that glows are the same size on every screen.
const MIN_LEVEL_HEIGHT: u32 = 16;
/// How many levels, from the smallest, make up the glow.
const BLENDED_LEVELS: usize = 5;
/// Of the glow from one level and all smaller ones, the share that comes from the smaller ones.
const SCATTER: f64 = 0.62;
const SOURCE: &GroupLayout = &[COLOR_TEXTURE];

struct BloomLevel {
    view: wgpu::TextureView,
    as_source: wgpu::BindGroup,
}

pub(crate) struct BloomChain {
    /// The scene colour, then each half-size level.
    levels: Vec<BloomLevel>,
}

impl BloomChain {
    pub(crate) fn new(gpu: &Gpu, scene_color: &wgpu::TextureView, size: Size) -> Self {
        let level = |view| BloomLevel { as_source: gpu.texture_group(SOURCE, &[&view]), view };
        let halved = |times: u32| {
            gpu.render_target("bloom", Size { width: size.width >> times, height: size.height >> times }, HDR_FORMAT, 1)
        };
        let halvings = (size.height / MIN_LEVEL_HEIGHT).max(2).ilog2();
        Self { levels: std::iter::once(scene_color.clone()).chain((1..=halvings).map(halved)).map(level).collect() }
    }

    /// The texture that will hold the glow.
    pub(crate) fn glow(&self) -> &wgpu::TextureView {
        &self.blended_levels()[0].view
    }

    fn blended_levels(&self) -> &[BloomLevel] {
        &self.levels[self.levels.len().saturating_sub(BLENDED_LEVELS).max(1)..]
    }
}

pub(crate) struct BloomPass {
    threshold: wgpu::RenderPipeline,
    downsample: wgpu::RenderPipeline,
    upsample: wgpu::RenderPipeline,
}

impl BloomPass {
    pub(crate) fn new(builder: &PipelineBuilder) -> Self {
        let filter =
            |name, target: wgpu::ColorTargetState| builder.build(PipelineDesc::full_screen(name, target, &[SOURCE]));
        Self {
            threshold: filter("fs_bloom_threshold", HDR_FORMAT.into()),
            downsample: filter("fs_bloom_downsample", HDR_FORMAT.into()),
            upsample: filter("fs_bloom_upsample", constant_blend()),
        }
    }

    pub(crate) fn draw(&self, encoder: &mut FrameEncoder, chain: &BloomChain) {
        for (index, pair) in chain.levels.windows(2).enumerate() {
            let pipeline = if index == 0 { &self.threshold } else { &self.downsample };
            encoder
                .begin_pass("bloom", Attachments::cleared(&pair[1].view))
                .draw_full_screen(pipeline, &pair[0].as_source);
        }
        // All the wider levels go onto the finest in one pass, since a pass costs the CPU far more than a draw.
        let [finest, wider @ ..] = chain.blended_levels() else { return };
        let mut pass = encoder
            .begin_pass("bloom upsample", Attachments { color: Some(&finest.view), keep: true, ..Default::default() });
        let mut total_weight = 1.0 - SCATTER;
        for (depth, level) in (1..).zip(wider) {
            let weight = SCATTER.powi(depth) * if depth as usize == wider.len() { 1.0 } else { 1.0 - SCATTER };
            total_weight += weight;
            let share = weight / total_weight;
            pass.set_blend_constant(wgpu::Color { r: share, g: share, b: share, a: share });
            pass.draw_full_screen(&self.upsample, &level.as_source);
        }
    }
}

/// Interpolates between the target and the source by the pass's blend constant.
fn constant_blend() -> wgpu::ColorTargetState {
    let (src_factor, dst_factor) = (wgpu::BlendFactor::Constant, wgpu::BlendFactor::OneMinusConstant);
    let part = wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
    wgpu::ColorTargetState { blend: Some(wgpu::BlendState { color: part, alpha: part }), ..HDR_FORMAT.into() }
}
