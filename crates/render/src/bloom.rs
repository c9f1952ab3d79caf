//! Glow round bright things: the picture is halved again and again, then added back up.

use systemflare_scene::Size;

use crate::commands::{Attachments, Commands};
use crate::gpu::{COLORS, Gpu, HDR, Layout};
use crate::pipelines::{Recipe, Workshop};

/// The smallest level is about this tall at any resolution, so that glows are the same size on every screen.
const SMALLEST: u32 = 16;
/// How many levels, from the smallest, make up the glow.
const BLENDED: usize = 5;
/// How much of the glow from each level on comes from those that are wider still.
const SPREAD: f64 = 0.62;
const SOURCE: &Layout = &[COLORS];

struct Level {
    view: wgpu::TextureView,
    as_source: wgpu::BindGroup,
}

pub(crate) struct Bloom {
    extract: wgpu::RenderPipeline,
    shrink: wgpu::RenderPipeline,
    spread: wgpu::RenderPipeline,
    /// The picture, then each smaller level.
    levels: Vec<Level>,
}

impl Bloom {
    pub(crate) fn new(workshop: &Workshop) -> Self {
        let filter =
            |name, target: wgpu::ColorTargetState| workshop.build(Recipe::full_screen(name, target, &[SOURCE]));
        Self {
            extract: filter("extract", HDR.into()),
            shrink: filter("shrink", HDR.into()),
            spread: filter("spread", mixed()),
            levels: Vec::new(),
        }
    }

    /// Returns the texture that will hold the glow.
    pub(crate) fn resize(&mut self, gpu: &Gpu, picture: &wgpu::TextureView, size: Size) -> wgpu::TextureView {
        let level = |view| Level { as_source: gpu.textures(SOURCE, &[&view]), view };
        let halved =
            |times: u32| gpu.canvas("bloom", Size { width: size.width >> times, height: size.height >> times }, HDR, 1);
        let halvings = (size.height / SMALLEST).max(2).ilog2();
        self.levels = std::iter::once(picture.clone()).chain((1..=halvings).map(halved)).map(level).collect();
        self.blended()[0].view.clone()
    }

    fn blended(&self) -> &[Level] {
        &self.levels[self.levels.len().saturating_sub(BLENDED).max(1)..]
    }

    pub(crate) fn draw(&self, commands: &mut Commands) {
        for (index, pair) in self.levels.windows(2).enumerate() {
            let pipeline = if index == 0 { &self.extract } else { &self.shrink };
            commands.pass("bloom", Attachments::color(&pair[1].view, false)).cover(pipeline, &pair[0].as_source);
        }
        // All the wider levels go onto the finest in one pass, since a pass costs the CPU far more than a draw.
        let [finest, wider @ ..] = self.blended() else { return };
        let mut pass = commands.pass("glow", Attachments::color(&finest.view, true));
        let mut so_far = 1.0 - SPREAD;
        for (depth, level) in (1..).zip(wider) {
            let weight = SPREAD.powi(depth) * if depth as usize == wider.len() { 1.0 } else { 1.0 - SPREAD };
            so_far += weight;
            let share = weight / so_far;
            pass.set_blend_constant(wgpu::Color { r: share, g: share, b: share, a: share });
            pass.cover(&self.spread, &level.as_source);
        }
    }
}

/// Mixes with what is there, by the pass's blend constant.
fn mixed() -> wgpu::ColorTargetState {
    let (src_factor, dst_factor) = (wgpu::BlendFactor::Constant, wgpu::BlendFactor::OneMinusConstant);
    let part = wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
    wgpu::ColorTargetState { blend: Some(wgpu::BlendState { color: part, alpha: part }), ..HDR.into() }
}
