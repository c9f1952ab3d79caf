//! Hands the graphics settings to the renderer, through [`AutoQuality`] when the quality is Auto.

use systemflare_scene::{Graphics, Quality, Renderer, Size};

use super::Game;
use crate::auto_quality::{AutoQuality, FrameReport};

pub(super) struct AutoGraphics {
    quality: AutoQuality,
    /// What its measurements were made with.
    measured_with: (Size, Graphics),
}

impl Game {
    /// Call after each frame that was shown in a focused window. Auto quality steps by these.
    pub fn report_frame(&mut self, frame: FrameReport) {
        let may_step_up = !self.is_in_action();
        if let Some(auto) = &mut self.auto_graphics {
            auto.quality.update(frame, may_step_up);
        }
    }

    pub(super) fn configure_renderer(&mut self, size: Size, renderer: &mut dyn Renderer) {
        let graphics = self.context.settings.video.graphics;
        if graphics.quality != Quality::Auto {
            self.auto_graphics = None;
            return renderer.configure(graphics);
        }
        let auto = self.auto_graphics.get_or_insert_with(|| {
            renderer.configure(graphics);
            let quality = AutoQuality::new(renderer.quality());
            for preset in quality.presets() {
                renderer.prepare(preset);
            }
            AutoGraphics { quality, measured_with: (size, graphics) }
        });
        if std::mem::replace(&mut auto.measured_with, (size, graphics)) != (size, graphics) {
            auto.quality.forget_failures();
        }
        renderer.configure(auto.quality.apply(graphics));
    }

    /// Whether a player is alive and in control, so that a few slow frames would cost them.
    fn is_in_action(&self) -> bool {
        let mut players = self.context.seats.ids().into_iter().filter_map(|seat| self.screen.player_of(seat));
        let is_alive = players.any(|(world, id)| world.player(id).is_alive());
        is_alive && self.menu.is_none()
    }
}
