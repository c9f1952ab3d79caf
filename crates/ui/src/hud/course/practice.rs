//! What tells the player that a run is practice: a tag on the timer, and a banner while it waits for them.

use egui::{Align2, Painter, Rect, vec2};
use systemflare_course::Practice;

use super::timer;
use crate::hud::Hud;
use crate::theme::{INK, MUTED, PANEL, WHITE, body_font, display_font};
use crate::widgets::slanted_rect;

/// `panel` is the timer's. The tag takes the place of its medal and its best time.
pub(super) fn draw(painter: &Painter, panel: Rect, practice: Practice, hud: &Hud) {
    let tag = Rect::from_min_size(panel.min + vec2(184.0, 6.0), vec2(104.0, 21.0));
    painter.add(slanted_rect(tag, WHITE));
    painter.text(tag.center(), Align2::CENTER_CENTER, "PRACTICE", display_font(16.0), INK);
    painter.text(tag.center() + vec2(-3.0, 19.0), Align2::CENTER_CENTER, "NO RECORD", body_font(11.0), MUTED);
    if !practice.is_waiting() {
        return;
    }
    let top = painter.clip_rect().center_top() + vec2(0.0, 84.0 - timer::lift(painter));
    let banner = Align2::CENTER_TOP.anchor_size(top, vec2(440.0, 58.0));
    painter.add(slanted_rect(banner, PANEL));
    let (heading, go) = (format!("CHECKPOINT {}", practice.goal + 1), hud.palette().go);
    painter.text(banner.center() - vec2(0.0, 12.0), Align2::CENTER_CENTER, heading, display_font(18.0), go);
    let words = match hud.player.speed() {
        speed @ 1.0.. => format!("Look round, then move to set off at {} AU/s.", speed.floor()),
        _ => "Look round, then move to set off.".to_owned(),
    };
    painter.text(banner.center() + vec2(0.0, 12.0), Align2::CENTER_CENTER, words, body_font(16.0), WHITE);
}
