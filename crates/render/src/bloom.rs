//! Glow round bright things: the picture is halved again and again, then added back up.

use systemflare_scene::Size;
use wgpu::BindingResource::{Sampler, TextureView};

use crate::gpu::{CLEAR, Gpu, HDR, Recipe, SAMPLER, TEXTURE, blended, color_pass};

/// The smallest level is about this tall at any resolution, so that glows are the same size on every screen.
const SMALLEST: u32 = 16;

struct Level {
    view: wgpu::TextureView,
    as_source: wgpu::BindGroup,
}

pub(crate) struct Bloom {
    extract: wgpu::RenderPipeline,
    shrink: wgpu::RenderPipeline,
    spread: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    /// The picture, then each smaller level. With bloom off, one black pixel.
    levels: Vec<Level>,
}

impl Bloom {
    pub(crate) fn new(gpu: &Gpu, picture: &wgpu::TextureView, size: Size) -> Self {
        let shader = gpu.shader("bloom", &[include_str!("shaders/screen.wgsl"), include_str!("shaders/bloom.wgsl")]);
        let layout = gpu.layout(&[TEXTURE, SAMPLER]);
        let pipeline =
            |fragment, target| gpu.pipeline(Recipe::full_screen(&shader, fragment, target, &[Some(&layout)]));
        let (extract, shrink) = (pipeline("extract", HDR.into()), pipeline("shrink", HDR.into()));
        let mut bloom = Self { extract, shrink, spread: pipeline("spread", blended(HDR)), layout, levels: Vec::new() };
        bloom.resize(gpu, picture, size);
        bloom
    }

    pub(crate) fn resize(&mut self, gpu: &Gpu, picture: &wgpu::TextureView, size: Size) {
        let sampler = gpu.smooth_sampler(wgpu::AddressMode::ClampToEdge);
        let level = |view| Level { as_source: gpu.group(&self.layout, &[TextureView(&view), Sampler(&sampler)]), view };
        let halved =
            |times: u32| gpu.canvas("bloom", Size { width: size.width >> times, height: size.height >> times }, HDR, 1);
        let halvings = (size.height / SMALLEST).max(2).ilog2();
        self.levels = if gpu.budget.rich {
            std::iter::once(picture.clone()).chain((1..=halvings).map(halved)).map(level).collect()
        } else {
            vec![level(halved(u32::BITS - 1))]
        };
    }

    pub(crate) fn glow(&self) -> &wgpu::TextureView {
        &self.levels.get(1).unwrap_or(&self.levels[0]).view
    }

    pub(crate) fn draw(&self, encoder: &mut wgpu::CommandEncoder) {
        let mut filter = |pipeline, from: &Level, to: &Level, load| {
            let mut pass = color_pass(encoder, "bloom", &to.view, load);
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &from.as_source, &[]);
            pass.draw(0..3, 0..1);
        };
        for (index, pair) in self.levels.windows(2).enumerate() {
            filter(if index == 0 { &self.extract } else { &self.shrink }, &pair[0], &pair[1], CLEAR);
        }
        for pair in self.levels[1..].windows(2).rev() {
            filter(&self.spread, &pair[1], &pair[0], wgpu::LoadOp::Load);
        }
    }
}
