//! A graph of the player's speed over the last few seconds, against the speed tiers.

use std::collections::VecDeque;

use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2};
use systemflare_core::{Speeds, TICK_RATE};
use systemflare_sim::{Player, World};

use super::compact::is_compact;
use super::{Hud, tuning_label};
use crate::theme::{FAINT, MUTED, PANEL, ROW, VIOLET, WHITE, body_font, display_font};

const SECONDS: u32 = 10;
const TICKS_PER_SAMPLE: u32 = 4;
const MAX_SAMPLES: usize = (SECONDS * TICK_RATE / TICKS_PER_SAMPLE) as usize;

/// Speed samples, newest first.
#[derive(Debug, Clone, Default)]
pub(super) struct SpeedHistory(VecDeque<f32>);

impl SpeedHistory {
    pub(super) fn observe(&mut self, world: &World, player: &Player) {
        if world.next_tick().0.is_multiple_of(TICKS_PER_SAMPLE.into()) {
            self.0.truncate(MAX_SAMPLES - 1);
            self.0.push_front(if player.is_alive() { player.speed() as f32 } else { 0.0 });
        }
    }

    fn peak(&self) -> f32 {
        self.0.iter().copied().fold(0.0, f32::max)
    }
}

/// Fills `area` with the heading, the tier lines and the plot.
pub(crate) fn draw(painter: &Painter, area: Rect, speeds: Speeds, hud: &Hud) {
    let (history, palette, is_large) = (&hud.events.speed_history, hud.palette(), area.height() > 200.0);
    let (heading, small) = if is_large { (24.0, 13.0) } else { (14.0, 10.0) };
    painter.text(area.min, Align2::LEFT_TOP, "SPEED", display_font(heading), WHITE);
    let peak = format!("PEAK {:.1} IN {SECONDS} s", history.peak());
    painter.text(area.right_top() + vec2(0.0, heading * 0.65), Align2::RIGHT_CENTER, peak, body_font(small), MUTED);

    let plot = area.with_min_y(area.top() + heading * 2.0).with_max_x(area.right() - small * 9.2);
    // Samples taken under a higher Terminal must still fit.
    let full_scale = history.peak().max(speeds.terminal as f32);
    let y = |speed: f32| plot.bottom() - plot.height() * speed / full_scale;
    for second in 0..=SECONDS {
        let x = plot.left() + plot.width() * second as f32 / SECONDS as f32;
        painter.vline(x, plot.y_range(), Stroke::new(1.0, ROW));
    }
    painter.hline(plot.x_range(), plot.bottom(), Stroke::new(1.0, FAINT));
    let [high, chained] = stomp_tiers(hud);
    let tiers = [
        ("TERMINAL", speeds.terminal, WHITE),
        (high.0, speeds.high, high.1),
        (chained.0, speeds.chained, chained.1),
        ("BASE", speeds.base, palette.go),
    ];
    let mut next_label_y = f32::MIN;
    for (name, speed, color) in tiers {
        painter.hline(plot.x_range(), y(speed as f32), Stroke::new(1.0, color.gamma_multiply(0.55)));
        let at = pos2(plot.right() + 7.0, y(speed as f32).max(next_label_y));
        painter.text(at, Align2::LEFT_CENTER, format!("{name} {speed:.0}"), display_font(small), color);
        next_label_y = at.y + small;
    }
    let point =
        |(age, speed): (usize, &f32)| pos2(plot.right() - plot.width() * age as f32 / MAX_SAMPLES as f32, y(*speed));
    draw_line(painter, history.0.iter().enumerate().map(point).collect(), plot.bottom(), palette.go, small / 5.5);
}

/// The labels and colours of High and Chained. Each says what a stomp begins to do there, if anything.
fn stomp_tiers(hud: &Hud) -> [(&'static str, Color32); 2] {
    let (tuning, lethal) = (hud.tuning(), ("LETHAL", hud.palette().throw));
    if !tuning.attacks.body {
        [("HIGH", MUTED), ("CHAINED", MUTED)]
    } else if tuning.lethal_stomp_speed() <= tuning.speeds().chained {
        [("HIGH", MUTED), lethal]
    } else {
        [lethal, ("KNOCKS DOWN", VIOLET)]
    }
}

/// The plot, with a gradient from it down to `floor`.
fn draw_line(painter: &Painter, line: Vec<Pos2>, floor: f32, glow: Color32, width: f32) {
    let mut fill = Mesh::default();
    for (index, &point) in (0..).step_by(2).zip(&line) {
        fill.colored_vertex(point, glow.gamma_multiply(0.3));
        fill.colored_vertex(pos2(point.x, floor), glow.gamma_multiply(0.04));
        if index > 0 {
            fill.add_triangle(index - 2, index - 1, index);
            fill.add_triangle(index - 1, index, index + 1);
        }
    }
    painter.add(fill);
    if let Some(&newest) = line.first() {
        painter.circle_filled(newest, width * 1.7, WHITE);
    }
    // Separate segments, since a polyline's miters spike where the speed jumps. They overlap, to leave no gaps.
    painter.extend(line.windows(2).map(|ends| {
        let overlap = (ends[1] - ends[0]).normalized() * width / 2.0;
        Shape::line_segment([ends[0] - overlap, ends[1] + overlap], Stroke::new(width, WHITE))
    }));
}

/// A small graph above the tuning label and the mutators, if the player has enabled it.
pub(super) fn draw_in_play(painter: &Painter, hud: &Hud) {
    if hud.settings.speed_graph && !is_compact(painter) {
        let label = tuning_label::rect(painter, hud);
        let bottom = super::mutators::top(painter, hud).unwrap_or(label.top()) - 4.0;
        let panel = Align2::LEFT_BOTTOM.anchor_size(pos2(label.left(), bottom), vec2(label.width(), 136.0));
        painter.rect_filled(panel, 0.0, PANEL);
        draw(painter, panel.shrink(10.0), hud.tuning().speeds(), hud);
    }
}
