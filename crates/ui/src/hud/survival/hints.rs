//! The line that gives each kind of enemy's answer, the first time that it appears in a match.

use egui::{Align2, Color32, Painter, Rangef, Rect, pos2, vec2};
use systemflare_analysis::survival::enemy_label;
use systemflare_core::Tuning;
use systemflare_core::math::inverse_lerp;
use systemflare_input::{DeviceKind, InputAction};
use systemflare_settings::Settings;
use systemflare_sim::EnemyKind;

use super::history::HINT_SECONDS;
use crate::hud::Hud;
use crate::hud::compact::{SMALL_TEXT, full_or_compact};
use crate::theme::{INK, PANEL, WHITE, body_font, display_font};
use crate::widgets::{action_label, draw_enemy_icon, slanted_rect};

const FADE_SECONDS: f64 = 0.3;

/// How to beat `kind`, with the attacks that any `tuning` allows. With `controls`, it names them.
pub(crate) fn answer(kind: EnemyKind, tuning: Option<&Tuning>, controls: Option<(&Settings, DeviceKind)>) -> String {
    let (has_stomps, has_debris) = tuning.map_or((true, true), |tuning| (tuning.attacks.body, tuning.attacks.debris));
    let key = |action| {
        controls.map_or(String::new(), |(settings, device)| format!(" [{}]", action_label(action, settings, device)))
    };
    match kind {
        EnemyKind::Swarmer if has_stomps => format!("Dash{} straight through them", key(InputAction::Dash)),
        EnemyKind::Swarmer => "One hit of anything destroys it".to_owned(),
        EnemyKind::Thrower if has_debris => {
            format!("Hold throw{} and catch{} its crate", key(InputAction::Throw), key(InputAction::Catch))
        }
        EnemyKind::Thrower => "Hit it while it hangs still after a throw".to_owned(),
        EnemyKind::Brute => format!("Hook{} it, or hit its glowing back", key(InputAction::Hook)),
        EnemyKind::Flyer if has_stomps => format!("Hook{} it, and fly through it", key(InputAction::Hook)),
        EnemyKind::Flyer => "Hit it while it takes aim".to_owned(),
        EnemyKind::Colossus => "Let it charge past, and hit its glowing back".to_owned(),
    }
}

/// The rows of the screen that the hint takes, while there is one.
pub(in crate::hud) fn rows(painter: &Painter, hud: &Hud) -> Option<Rangef> {
    let (rise, height) = full_or_compact(painter, (124.0, 34.0), (76.0, 22.0));
    let is_shown = hud.events.survival.hint.is_some() && hud.spectator.is_none();
    is_shown.then(|| Rangef::point(hud.bottom_anchor(painter).y - rise).expand(height / 2.0))
}

pub(super) fn draw(painter: &Painter, hud: &Hud, device: Option<DeviceKind>) {
    let Some(((kind, age), rows)) = hud.events.survival.hint.zip(rows(painter, hud)) else { return };
    let mut painter = painter.clone();
    painter.multiply_opacity(inverse_lerp(age.min(HINT_SECONDS - age), 0.0, FADE_SECONDS) as f32);
    let (height, size) = (rows.span(), full_or_compact(&painter, 17.0, SMALL_TEXT));
    let layout = |text, font| painter.layout_no_wrap(text, font, Color32::PLACEHOLDER);
    let name = layout(enemy_label(kind).to_owned(), display_font(size + 1.0));
    let text = layout(answer(kind, Some(hud.tuning()), device.map(|device| (hud.settings, device))), body_font(size));

    let name_width = 1.3 * height + name.size().x + 12.0;
    let size = vec2(name_width + text.size().x + 28.0, height);
    let row = Rect::from_center_size(pos2(painter.clip_rect().center().x, rows.center()), size);
    let (tag, line) = row.split_left_right_at_x(row.left() + name_width);
    painter.add(slanted_rect(line, PANEL));
    painter.add(slanted_rect(tag, hud.palette().enemy));
    draw_enemy_icon(&painter, tag.left_center() + vec2(0.7 * height, 0.0), 0.42 * height, kind, INK);
    let name_rect = Align2::RIGHT_CENTER.anchor_size(tag.right_center() - vec2(12.0, 0.0), name.size());
    painter.galley(name_rect.min, name, INK);
    painter.galley(line.center() - text.size() / 2.0, text, WHITE);
}
