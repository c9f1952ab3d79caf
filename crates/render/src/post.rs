//! From the world's picture to the output: scaling, bloom and tone mapping, and then wind streaks.

use systemflare_scene::Effects;

use crate::commands::Pass;
use crate::gpu::{COLORS, Layout};
use crate::pipelines::{Recipe, Workshop};

/// How many streaks there are at the fullest, all round the camera.
const STREAKS: f32 = 260.0;

pub(crate) struct Post {
    finish: wgpu::RenderPipeline,
    streaks: wgpu::RenderPipeline,
}

impl Post {
    /// The picture and its glow.
    pub(crate) const INPUTS: &Layout = &[COLORS, COLORS];

    pub(crate) fn new(workshop: &Workshop) -> Self {
        let finish = if workshop.preset.is_hdr() { "finish" } else { "rescale" };
        Self {
            finish: workshop.build(Recipe::full_screen(finish, workshop.output, &[Self::INPUTS])),
            streaks: workshop.build(Recipe::quads("place_streak", "shade_streak", workshop.output)),
        }
    }

    /// There are no `inputs` where the world is on the output already.
    pub(crate) fn draw(&self, pass: &mut Pass, inputs: Option<&wgpu::BindGroup>, effects: &Effects) {
        if let Some(inputs) = inputs {
            pass.cover(&self.finish, inputs);
        }
        pass.draw(&self.streaks, 4, 0..(STREAKS * effects.streaks.clamp(0.0, 1.0)) as u32);
    }
}
