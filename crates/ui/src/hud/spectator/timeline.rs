//! The replay timeline at the bottom of the screen: play button, scrub bar with its marks, and playback speed.

use egui::{Align2, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2};
use systemflare_analysis::kills::Kill;
use systemflare_core::{PlayerId, TICK_RATE, Ticks};
use systemflare_input::SpectatorKey;

use super::SpectatorTarget;
use crate::format::minutes_seconds;
use crate::hud::{Hud, TimelineKill};
use crate::theme::{AMBER, CYAN, FAINT, INK, MUTED, PANEL, TRACK, VIOLET, WHITE, body_font, display_font};
use crate::widgets::{chevron, gauge, slanted_rect};

/// The height that it takes from the HUD.
pub(super) const HEIGHT: f32 = 38.0;
const SPEED_WIDTH: f32 = 104.0;
/// A wave's number needs this much of the track.
const WAVE_LABEL_WIDTH: f32 = 20.0;

/// The start of a wave of survival, at a known position in a replay.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TimelineWave {
    pub at: Ticks,
    pub wave: u32,
    pub is_set_piece: bool,
}

/// A replay's playback state.
#[derive(Debug, Clone, Copy)]
pub struct Timeline<'a> {
    pub now: Ticks,
    /// The last tick.
    pub end: Ticks,
    /// As a multiple of real time.
    pub speed: f64,
    pub is_paused: bool,
    /// Oldest first.
    pub kills: &'a [TimelineKill],
    /// Oldest first.
    pub waves: &'a [TimelineWave],
    /// The start and the end of the clip, if either is marked.
    pub clip: Option<[Ticks; 2]>,
    /// Whether it is of a time trial, which has one player and no scores.
    pub is_run: bool,
}

fn bar_rect(screen: Rect) -> Rect {
    Align2::CENTER_BOTTOM
        .anchor_size(screen.center_bottom() - vec2(0.0, 16.0), vec2(screen.width().min(1280.0) - 56.0, 36.0))
}

fn track_rect(bar: Rect) -> Rect {
    Rect::from_x_y_ranges(bar.left() + 118.0..=bar.right() - 172.0, bar.center().y - 3.0..=bar.center().y + 3.0)
}

/// The fraction of the timeline at screen position `x`, from 0 to 1.
pub(super) fn fraction_at(screen: Rect, x: f32) -> f64 {
    let track = track_rect(bar_rect(screen));
    ((x - track.left()) / track.width()).clamp(0.0, 1.0).into()
}

/// The clickable parts.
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

impl Timeline<'_> {
    /// `hovered` is the pointer's fraction along the timeline, if it hovers there.
    pub(super) fn draw(&self, painter: &Painter, hud: &Hud, followed: Option<PlayerId>, hovered: Option<f64>) {
        let bar = bar_rect(painter.clip_rect());
        let (track, middle) = (track_rect(bar), bar.center().y);
        let fraction = |tick: Ticks| f64::from(tick.0) / f64::from(self.end.0.max(1));
        let at = |fraction: f64| pos2(track.left() + track.width() * fraction as f32, middle);
        painter.add(slanted_rect(bar, PANEL));
        self.draw_play_button(painter, bar.with_max_x(bar.left() + 52.0));
        // Plus one, since the displayed tick has finished.
        let clock = |Ticks(tick)| minutes_seconds((tick + 1) / TICK_RATE);
        painter.text(
            pos2(track.left() - 14.0, middle),
            Align2::RIGHT_CENTER,
            clock(self.now),
            display_font(18.0),
            WHITE,
        );
        painter.text(pos2(track.right() + 14.0, middle), Align2::LEFT_CENTER, clock(self.end), body_font(15.0), MUTED);
        self.draw_speed(painter, bar.with_min_x(bar.right() - SPEED_WIDTH));

        gauge(painter, track, fraction(self.now), CYAN.gamma_multiply(0.8));
        if let Some([start, end]) = self.clip {
            let [left, right] = [start, end].map(|tick| at(fraction(tick).min(1.0)).x);
            draw_clip(painter, Rect::from_x_y_ranges(left..=right, bar.y_range()), Ticks(end.0 - start.0));
        }
        self.draw_waves(painter, |tick| at(fraction(tick)));
        // The followed player's kills are marked above the track, and their deaths below it.
        for &TimelineKill { at: tick, kill: Kill { victim, killer, .. } } in self.kills {
            let (rise, size, color) = match followed {
                Some(id) if id == victim => (-9.5, vec2(3.0, 9.0), hud.palette().enemy),
                Some(id) if Some(id) == killer => (9.5, vec2(3.0, 9.0), hud.palette().throw),
                _ => (7.0, vec2(1.5, 4.0), FAINT),
            };
            painter.add(slanted_rect(Rect::from_center_size(at(fraction(tick)) - vec2(0.0, rise), size), color));
        }
        painter.add(slanted_rect(Rect::from_center_size(at(fraction(self.now)), vec2(7.0, 22.0)), WHITE));
        if let Some(fraction) = hovered {
            let tag = Rect::from_center_size(at(fraction) - vec2(0.0, 32.0), vec2(54.0, 20.0));
            painter.add(slanted_rect(Rect::from_center_size(at(fraction), vec2(2.0, 22.0)), WHITE));
            painter.add(slanted_rect(tag, WHITE));
            let time = minutes_seconds((self.end.seconds() * fraction) as u32);
            painter.text(tag.center(), Align2::CENTER_CENTER, time, display_font(14.0), INK);
        }
    }

    /// A post for each wave, with its number where there is room. Set pieces are amber, and are numbered first.
    fn draw_waves(&self, painter: &Painter, place: impl Fn(Ticks) -> Pos2) {
        let (set_pieces, others): (Vec<&TimelineWave>, Vec<_>) = self.waves.iter().partition(|it| it.is_set_piece);
        let mut labelled: Vec<f32> = Vec::new();
        for &TimelineWave { at, wave, is_set_piece } in set_pieces.into_iter().chain(others) {
            let (foot, color) = (place(at), if is_set_piece { AMBER } else { MUTED });
            painter.add(slanted_rect(Rect::from_center_size(foot - vec2(0.0, 6.0), vec2(1.5, 18.0)), color));
            if labelled.iter().all(|x| (x - foot.x).abs() >= WAVE_LABEL_WIDTH) {
                painter.text(foot + vec2(5.0, -10.5), Align2::LEFT_CENTER, wave, display_font(12.0), color);
                labelled.push(foot.x);
            }
        }
    }

    fn draw_speed(&self, painter: &Painter, field: Rect) {
        let text = if self.speed < 1.0 { format!("1/{}×", 1.0 / self.speed) } else { format!("{}×", self.speed) };
        let color = if self.speed == 1.0 { WHITE } else { AMBER };
        painter.add(slanted_rect(field, TRACK));
        painter.text(field.center(), Align2::CENTER_CENTER, text, display_font(18.0), color);
        for sign in [-1.0, 1.0] {
            chevron(painter, field.center() + vec2(40.0 * sign, 0.0), sign, MUTED);
        }
    }

    /// Shows the icon of what a click would do.
    fn draw_play_button(&self, painter: &Painter, button: Rect) {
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

/// A band between two brackets, with the clip's length under it.
fn draw_clip(painter: &Painter, band: Rect, length: Ticks) {
    let band = band.shrink2(vec2(0.0, 3.0));
    painter.rect_filled(band, 0.0, VIOLET.gamma_multiply(0.45));
    for (x, inward) in [(band.left(), 4.0), (band.right(), -4.0)] {
        let (top, bottom) = (band.top(), band.bottom());
        let bracket = vec![pos2(x + inward, top), pos2(x, top), pos2(x, bottom), pos2(x + inward, bottom)];
        painter.add(Shape::line(bracket, Stroke::new(2.0, VIOLET)));
    }
    let tag = Rect::from_center_size(band.center_bottom() + vec2(0.0, 9.0), vec2(86.0, 15.0));
    painter.add(slanted_rect(tag, VIOLET));
    painter.text(
        tag.center(),
        Align2::CENTER_CENTER,
        format!("CLIP {:.1} s", length.seconds()),
        display_font(12.0),
        INK,
    );
}
