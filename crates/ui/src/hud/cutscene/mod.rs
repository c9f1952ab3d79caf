//! What is drawn over a killcam and over the end of a match, in place of the HUD.

mod award_cards;
mod kill_replay;
mod layout;
mod podium;
mod podium_tags;
mod shade;

use egui::{Align2, Painter, Rect, vec2};
pub use kill_replay::{KillReplayHud, KillReplayKind};
pub use layout::PodiumLayout;
pub use podium::PodiumHud;
pub(crate) use podium::{draw_scores, headline};
pub use podium_tags::PodiumTag;
use systemflare_input::{DeviceKind, InputAction};
use systemflare_settings::Settings;

use super::compact::full_or_compact;
use super::{Hud, scoreboard};
use crate::theme::{AMBER, INK, MUTED, PANEL, WHITE, body_font, display_font};
use crate::widgets::{action_label, key_cap, slanted_rect};

/// The height of the band along the top, which has a replay's title, the countdown and the prompt to skip.
const TOP_BAND: f32 = 56.0;
/// The countdown to the next match is highlighted from this many seconds.
const URGENT_SECONDS: u32 = 5;

pub struct CutsceneHud<'a> {
    pub view: CutsceneView<'a>,
    pub can_skip: bool,
}

pub enum CutsceneView<'a> {
    KillReplay(Box<KillReplayHud<'a>>),
    Podium(PodiumHud<'a>),
}

impl CutsceneHud<'_> {
    /// `hud` is that of the match itself. Without a `device`, the prompt to skip is left out.
    pub(crate) fn draw(&self, painter: &Painter, hud: Option<&Hud>, settings: &Settings, device: Option<DeviceKind>) {
        let scores = hud.filter(|hud| hud.show_scores && self.can_skip);
        match (&self.view, hud) {
            (CutsceneView::KillReplay(replay), _) => {
                let result = hud.filter(|_| replay.kind == KillReplayKind::Killcam);
                let result = result.and_then(|hud| super::duel::result(hud.world.referee().duel()?, hud));
                replay.draw(painter, result, scores.is_some());
            }
            (CutsceneView::Podium(podium), Some(hud)) if scores.is_none() => podium.draw(painter, hud),
            (CutsceneView::Podium(_), _) => {}
        }
        if let Some(hud) = scores {
            scoreboard::draw_centered(painter, hud);
        }
        if let Some(device) = device.filter(|_| self.can_skip) {
            draw_skip_prompt(painter, &action_label(InputAction::Jump, settings, device));
        }
    }

    /// The part of it that shows beside the results page.
    pub(crate) fn draw_beside_menu(&self, painter: &Painter, hud: Option<&Hud>, has_chat: bool) {
        if let (CutsceneView::Podium(podium), Some(hud)) = (&self.view, hud) {
            podium.draw_beside_menu(painter, hud, has_chat);
        }
    }
}

fn top_band(painter: &Painter) -> f32 {
    full_or_compact(painter, TOP_BAND, 36.0)
}

fn draw_skip_prompt(painter: &Painter, key: &str) {
    let corner = painter.clip_rect().right_top() + vec2(-28.0, top_band(painter) / 2.0);
    let row = Align2::RIGHT_CENTER.anchor_size(corner, vec2(128.0, 24.0));
    painter.add(slanted_rect(row, PANEL));
    key_cap(painter, row.with_max_x(row.left() + 68.0), key);
    painter.text(row.left_center() + vec2(80.0, 0.0), Align2::LEFT_CENTER, "SKIP", display_font(14.0), WHITE);
}

/// In the top left corner, where a menu leaves room for it too.
pub(crate) fn draw_next_match(painter: &Painter, seconds: u32) {
    let corner = painter.clip_rect().left_top() + vec2(28.0, TOP_BAND / 2.0 - 19.0);
    let panel = Rect::from_min_size(corner, vec2(196.0, 38.0));
    painter.add(slanted_rect(panel, INK));
    let start = panel.left_center() + vec2(16.0, 0.0);
    if seconds == 0 {
        painter.text(start, Align2::LEFT_CENTER, "NEXT MATCH STARTING", body_font(15.0), AMBER);
    } else {
        let color = if seconds <= URGENT_SECONDS { AMBER } else { WHITE };
        painter.text(start, Align2::LEFT_CENTER, "NEXT MATCH IN", body_font(15.0), MUTED);
        let center = panel.right_center() - vec2(35.0, 0.0);
        painter.text(center, Align2::CENTER_CENTER, seconds.min(999).to_string(), display_font(28.0), color);
    }
}
