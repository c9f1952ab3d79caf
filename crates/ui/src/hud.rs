//! What is on the screen during play.

use egui::{Align2, Color32, Painter, Rect, pos2, vec2};
use systemflare_core::math::progress;
use systemflare_core::{Tier, Tuning};
use systemflare_input::Controls;
use systemflare_sim::{Cues, Player};

use crate::theme::{AMBER, CYAN, MUTED, PANEL, PINK, VIOLET, WHITE, body, display, gauge, shadowed_text, slab};
use crate::{crosshair, legend};

/// Seconds of play at which the controls start to fade from the screen, and are gone.
const LEGEND_FADE: [f64; 2] = [24.0, 26.0];

/// What the HUD shows on one frame.
pub struct Hud<'a> {
    /// Whose screen this is.
    pub player: &'a Player,
    /// The game's numbers.
    pub tuning: &'a Tuning,
    /// The player's cues.
    pub cues: Cues,
    /// Whether the hook would catch where they look right now.
    pub hook_in_range: bool,
    /// From 1 down to 0 after a dash that had no charge.
    pub dash_refused: f64,
    /// Seconds since the game began.
    pub seconds: f64,
    /// For naming the controls. A scenario has none.
    pub controls: Option<&'a Controls>,
}

impl Hud<'_> {
    pub(crate) fn paint(&self, painter: &Painter) {
        let screen = painter.clip_rect();
        if !self.player.is_alive() {
            shadowed_text(painter, screen.center(), Align2::CENTER_CENTER, "OUT OF BOUNDS", display(44.0), WHITE);
        }
        if !self.cues.hud {
            return;
        }
        crosshair::paint(painter, self);
        self.paint_speed(painter, Rect::from_center_size(screen.center_bottom() - vec2(0.0, 60.0), vec2(360.0, 76.0)));

        let fade = progress(self.seconds, LEGEND_FADE[1], LEGEND_FADE[0]) as f32;
        if let Some(controls) = self.controls.filter(|_| fade > 0.0) {
            let mut faded = painter.clone();
            faded.set_opacity(fade);
            legend::paint_short(&faded, screen.left_top() + vec2(28.0, 28.0), controls);
        }
    }

    fn paint_speed(&self, painter: &Painter, panel: Rect) {
        let (speed, speeds) = (self.player.speed(), self.tuning.speeds());
        let (name, color) = match speeds.tier(speed) {
            Tier::Base => ("BASE", MUTED),
            Tier::Chained => ("CHAINED", VIOLET),
            Tier::High => ("HIGH", AMBER),
            Tier::Terminal => ("TERMINAL", AMBER),
        };
        painter.add(slab(panel, PANEL));
        let at = |x, y| panel.left_top() + vec2(x, y);
        // Rounded down, so that the number never claims a tier before the bar does; Terminal is only ever approached.
        let shown = if speeds.tier(speed) == Tier::Terminal { speeds.terminal } else { (speed + 0.02).floor() };
        let number = painter.text(at(92.0, 28.0), Align2::RIGHT_CENTER, format!("{shown:.0}"), display(50.0), WHITE);
        painter.text(pos2(number.right() + 12.0, panel.top() + 17.0), Align2::LEFT_CENTER, "AU/s", body(11.0), MUTED);
        painter.text(pos2(number.right() + 9.0, panel.top() + 35.0), Align2::LEFT_CENTER, name, display(21.0), color);

        let bar = Rect::from_min_max(at(14.0, 55.0), at(338.0, 66.0));
        let cuts = [0.0, speeds.base, speeds.chained, speeds.high, speeds.terminal];
        for (span, color) in cuts.windows(2).zip([WHITE, CYAN, VIOLET, AMBER]) {
            let x = |speed: f64| bar.left() + bar.width() * (speed / speeds.terminal) as f32;
            gauge(
                painter,
                bar.with_min_x(x(span[0])).with_max_x(x(span[1]) - 3.0),
                progress(speed, span[0], span[1]),
                color,
            );
        }
        self.paint_dashes(painter, Rect::from_min_max(at(252.0, 30.0), at(343.0, 41.0)));
    }

    fn paint_dashes(&self, painter: &Painter, row: Rect) {
        let warning = |color: Color32| color.lerp_to_gamma(PINK, self.dash_refused as f32);
        painter.text(row.right_top() - vec2(0.0, 13.0), Align2::RIGHT_CENTER, "DASH", body(11.0), warning(MUTED));
        let (charges, most) = (self.player.body().dash_charges(self.tuning), self.tuning.dash.charges);
        let width = row.width() / most as f32;
        for index in 0..most {
            let pip = Rect::from_min_size(row.min + vec2(width * index as f32, 0.0), vec2(width - 3.0, row.height()));
            let share = charges - f64::from(index);
            gauge(painter, pip, share, warning(if share >= 1.0 { CYAN } else { CYAN.gamma_multiply(0.4) }));
        }
    }
}
