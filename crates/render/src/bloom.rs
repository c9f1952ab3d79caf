//! Glow round bright things: the picture is halved again and again, then added back up.

use systemflare_scene::Size;

use crate::commands::{Attachments, Commands};
use crate::gpu::{COLORS, Gpu, HDR, Layout};
use crate::pipelines::{Recipe, Workshop, blended};

/// The smallest level is about this tall at any resolution, so that glows are the same size on every screen.
const SMALLEST: u32 = 16;
/// How many levels, from the smallest, make up the glow.
const BLENDED: usize = 5;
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
            spread: filter("spread", blended(HDR)),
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
        let mut filter = |pipeline, from: &Level, to: &Level, keep| {
            commands.pass("bloom", Attachments::color(&to.view, keep)).cover(pipeline, &from.as_source);
        };
        for (index, pair) in self.levels.windows(2).enumerate() {
            filter(if index == 0 { &self.extract } else { &self.shrink }, &pair[0], &pair[1], false);
        }
        for pair in self.blended().windows(2).rev() {
            filter(&self.spread, &pair[1], &pair[0], true);
        }
    }
}
