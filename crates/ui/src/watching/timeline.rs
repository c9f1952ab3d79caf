//! A replay's clock, along the foot of the screen.

use egui::{Align2, Painter, Rect, Shape, Stroke, pos2, vec2};
use systemflare_core::{PlayerId, TICK_RATE, Ticks};
use systemflare_input::SpectatorKey;

use super::SpectatorTarget;
use crate::notices::Kill;
use crate::scores::minutes_seconds;
use crate::theme::{AMBER, CYAN, FAINT, INK, MUTED, PANEL, TRACK, WHITE, body, chevron, display, gauge, slanted_rect};
use crate::{Hud, TimelineKill};

/// The room that it takes from the HUD.
pub(super) const HEIGHT: f32 = 38.0;
const SPEED_WIDTH: f32 = 104.0;

/// How far a replay has got.
#[derive(Debug, Clone, Copy)]
pub struct Timeline<'a> {
    /// The moment that is shown.
    pub now: Ticks,
    /// The last.
    pub end: Ticks,
    /// As a multiple of real time.
    pub speed: f64,
    /// Whether time stands still.
    pub is_paused: bool,
    /// In order.
    pub kills: &'a [TimelineKill],
}

fn bar_rect(screen: Rect) -> Rect {
    Align2::CENTER_BOTTOM
        .anchor_size(screen.center_bottom() - vec2(0.0, 16.0), vec2(screen.width().min(1280.0) - 56.0, 36.0))
}

fn track_rect(bar: Rect) -> Rect {
    Rect::from_x_y_ranges(bar.left() + 118.0..=bar.right() - 172.0, bar.center().y - 3.0..=bar.center().y + 3.0)
}

/// How far along the timeline a point across the screen is, from 0 to 1.
pub(super) fn fraction_at(screen: Rect, x: f32) -> f64 {
    let track = track_rect(bar_rect(screen));
    ((x - track.left()) / track.width()).clamp(0.0, 1.0).into()
}

/// What can be clicked.
pub(super) fn targets(screen: Rect) -> [(SpectatorTarget, Rect); 4] {
    let (bar, key) = (bar_rect(screen), SpectatorTarget::Key);
    let (slower, faster) = bar.with_min_x(bar.right() - SPEED_WIDTH).split_left_right_at_fraction(0.5);
    [
        (key(SpectatorKey::Pause), bar.with_max_x(bar.left() + 52.0)),
        (key(SpectatorKey::Slower), slower),
        (key(SpectatorKey::Faster), faster),
        (SpectatorTarget::Timeline, track_rect(bar).expand2(vec2(8.0, 22.0))),
    ]
}

impl<'a> Timeline<'a> {
    /// Playing in real time.
    pub fn new(now: Ticks, end: Ticks, deaths: &'a [TimelineKill]) -> Self {
        Self { now, end, speed: 1.0, is_paused: false, kills: deaths }
    }

    /// `pointed` is how far along it the pointer is, if it is on it.
    pub(super) fn paint(&self, painter: &Painter, hud: &Hud, followed: Option<PlayerId>, pointed: Option<f64>) {
        let bar = bar_rect(painter.clip_rect());
        let (track, middle) = (track_rect(bar), bar.center().y);
        let share = |tick: Ticks| f64::from(tick.0) / f64::from(self.end.0.max(1));
        let at = |share: f64| pos2(track.left() + track.width() * share as f32, middle);
        painter.add(slanted_rect(bar, PANEL));
        self.paint_play_button(painter, bar.with_max_x(bar.left() + 52.0));
        // A tick is shown once it has run.
        let clock = |Ticks(tick)| minutes_seconds((tick + 1) / TICK_RATE);
        painter.text(pos2(track.left() - 14.0, middle), Align2::RIGHT_CENTER, clock(self.now), display(18.0), WHITE);
        painter.text(pos2(track.right() + 14.0, middle), Align2::LEFT_CENTER, clock(self.end), body(15.0), MUTED);
        let speed = if self.speed < 1.0 { format!("1/{}×", 1.0 / self.speed) } else { format!("{}×", self.speed) };
        let (field, color) = (bar.with_min_x(bar.right() - SPEED_WIDTH), if self.speed == 1.0 { WHITE } else { AMBER });
        painter.add(slanted_rect(field, TRACK));
        painter.text(field.center(), Align2::CENTER_CENTER, speed, display(18.0), color);
        [-1.0, 1.0].into_iter().for_each(|way| chevron(painter, field.center() + vec2(40.0 * way, 0.0), way, MUTED));

        gauge(painter, track, share(self.now), CYAN.gamma_multiply(0.8));
        // The followed player's kills stand on the line, and their deaths hang from it.
        for &TimelineKill { at: tick, kill: Kill { victim, killer, .. } } in self.kills {
            let (rise, size, color) = match followed {
                Some(id) if id == victim => (-9.5, vec2(3.0, 9.0), hud.palette().enemy),
                Some(id) if Some(id) == killer => (9.5, vec2(3.0, 9.0), hud.palette().throw),
                _ => (7.0, vec2(1.5, 4.0), FAINT),
            };
            painter.add(slanted_rect(Rect::from_center_size(at(share(tick)) - vec2(0.0, rise), size), color));
        }
        painter.add(slanted_rect(Rect::from_center_size(at(share(self.now)), vec2(7.0, 22.0)), WHITE));
        if let Some(share) = pointed {
            let tag = Rect::from_center_size(at(share) - vec2(0.0, 32.0), vec2(54.0, 20.0));
            painter.add(slanted_rect(Rect::from_center_size(at(share), vec2(2.0, 22.0)), WHITE));
            painter.add(slanted_rect(tag, WHITE));
            let time = minutes_seconds((self.end.seconds() * share) as u32);
            painter.text(tag.center(), Align2::CENTER_CENTER, time, display(14.0), INK);
        }
    }

    /// The sign of what a click would do.
    fn paint_play_button(&self, painter: &Painter, button: Rect) {
        let center = button.center();
        painter.add(slanted_rect(button, if self.is_paused { AMBER } else { CYAN }));
        if self.is_paused {
            let corners = [vec2(-5.0, -9.0), vec2(9.0, 0.0), vec2(-8.0, 9.0)].map(|corner| center + corner);
            painter.add(Shape::convex_polygon(corners.to_vec(), INK, Stroke::NONE));
        } else {
            let stroke = |x| slanted_rect(Rect::from_center_size(center + vec2(x, 0.0), vec2(5.0, 17.0)), INK);
            painter.extend([-4.5, 4.5].map(stroke));
        }
    }
}
