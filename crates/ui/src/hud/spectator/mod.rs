//! The spectator HUD: who is being followed, the control prompts and a replay's timeline.

mod timeline;

use egui::{Align2, Painter, Pos2, Rect, pos2, vec2};
use systemflare_core::math::inverse_lerp;
use systemflare_input::{DeviceKind, InputAction, MenuKey, SpectatorKey};
use systemflare_scene::Size;
use systemflare_settings::Settings;
pub use timeline::{Timeline, TimelineWave};

use super::{Hud, kill_feed, match_status, name_plates, scoreboard};
use crate::format::level_title;
use crate::theme::{CYAN, PANEL, WHITE, body_font, display_font};
use crate::widgets::{
    action_label, control_label, key_cap, movement_label, screen_layout, slanted_rect, truncated_text,
};

/// Idle seconds at which the prompts start to fade, and are gone.
const PROMPT_FADE: [f64; 2] = [6.0, 7.0];
const CORNER: Pos2 = pos2(28.0, 20.0);
const ROW_WIDTH: f32 = 224.0;
const PLATE_HEIGHT: f32 = 50.0;
/// The width that a prompt's one or two key caps share.
const CAPS_WIDTH: f32 = 104.0;

#[derive(Debug, Clone, Copy)]
pub struct SpectatorHud<'a> {
    /// `None` when spectating a live match.
    pub timeline: Option<Timeline<'a>>,
    /// The pointer's position in pixels, unless the mouse is turning the camera.
    pub pointer: Option<[f32; 2]>,
    /// Whether the camera is free, and not following a player.
    pub is_free: bool,
    pub is_hidden: bool,
    /// Whether the picture is for a clip, which has the game's name and no prompts.
    pub is_clip: bool,
    /// Seconds since the spectator last pressed anything.
    pub idle_time: f64,
}

/// A clickable part of the spectator HUD.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SpectatorTarget {
    /// A button or prompt that acts as this key.
    Key(SpectatorKey),
    Timeline,
}

/// What a prompt's key cap shows.
#[derive(Debug, Clone, Copy)]
enum KeyCap {
    Key(SpectatorKey),
    /// An action of play that the spectator holds.
    Held(InputAction),
    Movement,
}

/// One line of the list of controls.
#[derive(Clone, Copy)]
struct ControlHint {
    rect: Rect,
    caps: &'static [KeyCap],
    label: &'static str,
}

impl ControlHint {
    fn cap_rects(self) -> impl Iterator<Item = (KeyCap, Rect)> {
        let spacing = (CAPS_WIDTH + 3.0) / self.caps.len() as f32;
        self.caps.iter().enumerate().map(move |(index, cap)| {
            let corner = self.rect.min + vec2(spacing * index as f32, 0.0);
            (*cap, Rect::from_min_size(corner, vec2(spacing - 3.0, self.rect.height())))
        })
    }
}

impl SpectatorHud<'_> {
    /// The target under the pointer, and the pointer's fraction along the timeline. `None` without a pointer.
    pub fn hit_test(&self, size: Size, settings: &Settings) -> Option<(Option<SpectatorTarget>, f64)> {
        let (screen, scale) = screen_layout(size, settings);
        let at = Pos2::from(self.pointer?) / scale;
        Some((self.target_at(screen, at), timeline::fraction_at(screen, at.x)))
    }

    fn target_at(&self, screen: Rect, at: Pos2) -> Option<SpectatorTarget> {
        let on_timeline = self.timeline.iter().flat_map(|_| timeline::targets(screen));
        let caps = self.prompts().into_iter().flat_map(|prompt| prompt.cap_rects());
        let on_prompts = caps.filter_map(|(cap, rect)| {
            let KeyCap::Key(key) = cap else { return None };
            Some((SpectatorTarget::Key(key), rect))
        });
        on_timeline.chain(on_prompts).find(|(_, rect)| !self.is_hidden && rect.contains(at)).map(|(target, _)| target)
    }

    /// The height that the timeline takes from the rest of the HUD.
    pub(super) fn bottom_inset(&self) -> f32 {
        self.timeline.map_or(0.0, |_| timeline::HEIGHT)
    }

    /// The top left corner that the plate takes, with the prompts while they show.
    pub(super) fn panel_rect(&self) -> Rect {
        let plate = Rect::from_min_size(CORNER, vec2(ROW_WIDTH, PLATE_HEIGHT));
        let has_prompts = !self.is_clip && self.idle_time < PROMPT_FADE[1];
        has_prompts.then(|| self.prompts().pop()).flatten().map_or(plate, |last| plate.union(last.rect))
    }

    fn prompts(&self) -> Vec<ControlHint> {
        use KeyCap::{Held, Key, Movement};
        use SpectatorKey::*;
        let mut prompts: Vec<(&[KeyCap], &str)> = Vec::new();
        if let Some(timeline) = &self.timeline {
            prompts.push((&[Key(Pause)], if timeline.is_paused { "PLAY" } else { "PAUSE" }));
            prompts.push((&[Key(SeekBack), Key(SeekForward)], "SEEK"));
            prompts.push((&[Key(Slower), Key(Faster)], "SPEED"));
        }
        let is_match = !self.timeline.is_some_and(|timeline| timeline.is_run);
        if is_match {
            prompts.push((&[Key(PreviousPlayer), Key(NextPlayer)], "PLAYER"));
        }
        prompts.push((&[Key(FreeCamera)], if self.is_free { "FOLLOW" } else { "FREE CAMERA" }));
        if self.is_free {
            prompts.push((&[Movement], "FLY"));
            prompts.push((&[Held(InputAction::Hook), Held(InputAction::Catch)], "DOWN, UP"));
            prompts.push((&[Held(InputAction::Dash)], "FLY FASTER"));
        }
        if self.timeline.is_some() {
            prompts.push((&[Key(MarkStart), Key(MarkEnd)], "CLIP FROM, TO"));
            prompts.push((&[Key(Export)], "EXPORT CLIP"));
        }
        if is_match {
            prompts.push((&[Held(InputAction::Scores)], "SCORES"));
        }
        prompts.push((&[Key(Hide)], "HIDE ALL"));
        let row = |index| Rect::from_min_size(CORNER + vec2(0.0, 58.0 + 27.0 * index as f32), vec2(ROW_WIDTH, 23.0));
        prompts
            .into_iter()
            .enumerate()
            .map(|(index, (caps, label))| ControlHint { rect: row(index), caps, label })
            .collect()
    }

    pub(super) fn draw(&self, painter: &Painter, hud: &Hud, device: DeviceKind) {
        if self.is_hidden {
            // The prompt that undoes this stays up briefly.
            let prompt = self.prompts().pop().map(|ControlHint { rect, caps, .. }| ControlHint {
                rect: rect.translate(CORNER - rect.min),
                caps,
                label: "SHOW ALL",
            });
            return draw_prompts(painter, prompt, inverse_lerp(self.idle_time, 1.5, 1.0), hud, device);
        }
        if !self.is_free {
            hud.draw_first_person(painter, None);
        } else if let Some(course) = &hud.course {
            course.draw(painter, hud, device);
        } else if hud.show_scores {
            scoreboard::draw_centered(painter, hud);
        } else {
            name_plates::draw(painter, hud);
            match_status::draw(painter, hud);
            kill_feed::draw(painter, hud);
            super::mutators::draw(painter, hud);
        }
        self.draw_nameplate(painter, hud);
        if self.is_clip {
            return;
        }
        let fade = if hud.show_scores { 0.0 } else { inverse_lerp(self.idle_time, PROMPT_FADE[1], PROMPT_FADE[0]) };
        draw_prompts(painter, self.prompts(), fade, hud, device);
        if let Some(timeline) = &self.timeline {
            let screen = painter.clip_rect();
            let at = self.pointer.map(|pixel| Pos2::from(pixel) / painter.pixels_per_point());
            let hovered = at.filter(|at| self.target_at(screen, *at) == Some(SpectatorTarget::Timeline));
            let followed = (!self.is_free).then_some(hud.player.id());
            timeline.draw(painter, hud, followed, hovered.map(|at| timeline::fraction_at(screen, at.x)));
        }
    }

    fn draw_nameplate(&self, painter: &Painter, hud: &Hud) {
        let plate = Rect::from_min_size(CORNER, vec2(ROW_WIDTH, PLATE_HEIGHT));
        let kind = match self.timeline {
            _ if self.is_clip => "SYSTEMFLARE",
            Some(_) => "REPLAY",
            None => "SPECTATING",
        };
        let level = level_title(&hud.world.level().arena().name);
        let name = match (self.is_free, self.is_clip) {
            (true, false) => "FREE CAMERA",
            (true, true) => &level,
            (false, _) if hud.course.is_some() => &level,
            (false, _) => hud.player_name(hud.player.id()),
        };
        painter.add(slanted_rect(plate, PANEL));
        painter.add(slanted_rect(plate.with_max_x(plate.left() + 6.0), CYAN));
        painter.text(plate.min + vec2(21.0, 13.0), Align2::LEFT_CENTER, kind, body_font(11.0), CYAN);
        let anchor = (plate.min + vec2(17.0, 33.0), Align2::LEFT_CENTER);
        truncated_text(painter, anchor, name, display_font(24.0), WHITE, plate.width() - 28.0);
    }
}

fn draw_prompts(
    painter: &Painter,
    prompts: impl IntoIterator<Item = ControlHint>,
    opacity: f64,
    hud: &Hud,
    device: DeviceKind,
) {
    let (mut painter, settings) = (painter.clone(), hud.settings);
    painter.set_opacity(opacity as f32);
    for prompt in prompts.into_iter().filter(|_| opacity > 0.0) {
        painter.add(slanted_rect(prompt.rect, PANEL));
        for (cap, rect) in prompt.cap_rects() {
            let name = match cap {
                // Without a control of its own, a key is reached through the menu.
                KeyCap::Key(key) => {
                    let own = key.control(&settings.input.bindings, device);
                    control_label(
                        own.or(MenuKey::Menu.control(device).filter(|_| key == SpectatorKey::Export)),
                        settings,
                    )
                }
                KeyCap::Held(action) => action_label(action, settings, device),
                KeyCap::Movement => movement_label(settings, device),
            };
            key_cap(&painter, rect, &name);
        }
        let start = prompt.rect.left_center() + vec2(CAPS_WIDTH + 10.0, 0.0);
        painter.text(start, Align2::LEFT_CENTER, prompt.label, display_font(14.0), WHITE);
    }
}
