//! The tags at the left edge that name the mutators, and the attacks that they have switched off.

use egui::{Align2, Color32, Painter, Rect, pos2, vec2};

use super::compact::{SMALL_TEXT, is_compact};
use super::{Hud, tuning_label};
use crate::theme::{MUTED, PANEL, VIOLET, WHITE, display_font};
use crate::widgets::slanted_rect;

const HEIGHT: f32 = 19.0;
const GAP: f32 = 3.0;
const PADDING: f32 = 9.0;
/// In split-screen they would hide players on the horizon, so they go this long after the countdown's start.
const COMPACT_SECONDS: f64 = 5.0;

struct Tag {
    rect: Rect,
    text: String,
    /// Whether it names an attack that does not work.
    is_off: bool,
}

pub(super) fn draw(painter: &Painter, hud: &Hud) {
    if is_compact(painter) && hud.world.next_tick().seconds() >= COMPACT_SECONDS {
        return;
    }
    for Tag { rect, text, is_off } in layout(painter, hud) {
        painter.add(slanted_rect(rect, PANEL));
        let color = if is_off { MUTED } else { WHITE };
        painter.text(rect.center(), Align2::CENTER_CENTER, text, display_font(SMALL_TEXT), color);
        let edge = if is_off { hud.palette().enemy } else { VIOLET };
        painter.add(slanted_rect(rect.with_max_x(rect.left() + 3.0), edge));
    }
}

/// The top of the tags, if there are any.
pub(super) fn top(painter: &Painter, hud: &Hud) -> Option<f32> {
    layout(painter, hud).iter().map(|tag| tag.rect.top()).reduce(f32::min)
}

/// Lines as wide as the tuning's label, which stand on it. What is switched off has the last line.
fn layout(painter: &Painter, hud: &Hud) -> Vec<Tag> {
    let (tuning, base) = (hud.tuning(), tuning_label::rect(painter, hud));
    let attacks =
        [("NO RAIL", tuning.attacks.rail), ("NO DEBRIS", tuning.attacks.debris), ("NO STOMPS", tuning.attacks.body)];
    let on = tuning.mutators.iter().map(|mutator| (mutator.title().to_uppercase(), false));
    let off = attacks.into_iter().filter(|(_, works)| !works).map(|(name, _)| (name.to_owned(), true));

    let (mut tags, mut at) = (Vec::<Tag>::new(), pos2(base.left(), 0.0));
    for (text, is_off) in on.chain(off) {
        let galley = painter.layout_no_wrap(text.clone(), display_font(SMALL_TEXT), Color32::PLACEHOLDER);
        let width = galley.size().x + 2.0 * PADDING;
        if tags.last().is_some_and(|last| last.is_off != is_off || at.x + width > base.right()) {
            at = pos2(base.left(), at.y + HEIGHT + GAP);
        }
        tags.push(Tag { rect: Rect::from_min_size(at, vec2(width, HEIGHT)), text, is_off });
        at.x += width + GAP;
    }
    let bottom = if hud.tuning_label.is_some() { base.top() - GAP } else { base.bottom() };
    for tag in &mut tags {
        tag.rect = tag.rect.translate(vec2(0.0, bottom - HEIGHT - at.y));
    }
    tags
}
