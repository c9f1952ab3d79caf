//! What is on the screen for somebody who is only watching: whose view it is, the prompts, and a replay's timeline.

mod timeline;

use egui::{Align2, Painter, Pos2, Rect, Shape, pos2, vec2};
use systemflare_core::math::{UP, inverse_lerp};
use systemflare_input::{DeviceKind, InputAction, SpectatorKey};
use systemflare_scene::Size;
use systemflare_settings::Settings;
pub use timeline::Timeline;

use crate::theme::{CYAN, PANEL, WHITE, body, display, key_cap, slanted_rect, truncated_text};
use crate::{Hud, canvas, legend, scores};

/// Seconds with nothing pressed at which the prompts start to fade, and are gone.
const PROMPT_FADE: [f64; 2] = [6.0, 7.0];
/// AU from a free camera at which a player's name starts to fade, and is gone.
const NAME_FADE: [f64; 2] = [70.0, 90.0];
const CORNER: Pos2 = pos2(28.0, 20.0);
const ROW_WIDTH: f32 = 224.0;
/// The part of a row that its one or two key caps share.
const CAPS_WIDTH: f32 = 104.0;

/// The watcher's part of the screen.
#[derive(Debug, Clone, Copy)]
pub struct SpectatorHud<'a> {
    /// The clock, if it is a replay that is watched.
    pub timeline: Option<Timeline<'a>>,
    /// Where the pointer is, in pixels, if it is to be used.
    pub pointer: Option<[f32; 2]>,
    is_free: bool,
    is_hidden: bool,
    idle_time: f64,
}

/// Something under the pointer.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SpectatorTarget {
    /// A button or a prompt, which stands for this key.
    Key(SpectatorKey),
    /// The timeline.
    Timeline,
}

/// What a key cap names.
#[derive(Debug, Clone, Copy)]
enum KeyCap {
    Key(SpectatorKey),
    Held(InputAction),
    Movement,
}

impl SpectatorHud<'_> {
    /// `idle` is the seconds since the watcher last pressed anything.
    pub fn new(is_free: bool, is_hidden: bool, idle: f64) -> Self {
        Self { timeline: None, pointer: None, is_free, is_hidden, idle_time: idle }
    }

    /// What the pointer is on, on a screen of `size`, and how far along the timeline it is, from 0 to 1.
    pub fn hit_test(&self, size: Size, settings: &Settings) -> Option<(Option<SpectatorTarget>, f64)> {
        let (screen, scale) = canvas::screen_layout(size, settings);
        let at = Pos2::from(self.pointer?) / scale;
        Some((self.target_at(screen, at), timeline::fraction_at(screen, at.x)))
    }

    fn target_at(&self, screen: Rect, at: Pos2) -> Option<SpectatorTarget> {
        let bar = self.timeline.iter().flat_map(|_| timeline::targets(screen));
        let caps = self.prompts().into_iter().flat_map(|(row, caps, _)| caps_in(row, caps));
        let keys =
            caps.filter_map(
                |(cap, rect)| if let KeyCap::Key(key) = cap { Some((SpectatorTarget::Key(key), rect)) } else { None },
            );
        bar.chain(keys).find(|(_, rect)| !self.is_hidden && rect.contains(at)).map(|(aimed, _)| aimed)
    }

    pub(crate) fn bottom_inset(&self) -> f32 {
        self.timeline.map_or(0.0, |_| timeline::HEIGHT)
    }

    /// Each row's place, its caps and its meaning.
    fn prompts(&self) -> Vec<(Rect, &'static [KeyCap], &'static str)> {
        use KeyCap::{Held, Key, Movement};
        use SpectatorKey::*;
        let mut prompts: Vec<(&[KeyCap], &str)> = Vec::new();
        if let Some(timeline) = &self.timeline {
            prompts.push((&[Key(Pause)], if timeline.is_paused { "PLAY" } else { "PAUSE" }));
            prompts.push((&[Key(SeekBack), Key(SeekForward)], "SEEK"));
            prompts.push((&[Key(Slower), Key(Faster)], "SPEED"));
        }
        prompts.push((&[Key(PreviousPlayer), Key(NextPlayer)], "PLAYER"));
        prompts.push((&[Key(FreeCamera)], if self.is_free { "FOLLOW" } else { "FREE CAMERA" }));
        if self.is_free {
            prompts.push((&[Movement], "FLY"));
            prompts.push((&[Held(InputAction::Hook), Held(InputAction::Catch)], "DOWN, UP"));
            prompts.push((&[Held(InputAction::Dash)], "FLY FASTER"));
        }
        prompts.push((&[Held(InputAction::Scores)], "SCORES"));
        prompts.push((&[Key(Hide)], "HIDE ALL"));
        let row = |index| Rect::from_min_size(CORNER + vec2(0.0, 58.0 + 27.0 * index as f32), vec2(ROW_WIDTH, 23.0));
        prompts.into_iter().enumerate().map(|(index, (caps, meaning))| (row(index), caps, meaning)).collect()
    }

    pub(crate) fn paint(&self, painter: &Painter, hud: &Hud, device: DeviceKind) {
        if self.is_hidden {
            // Long enough to learn how to get it all back.
            let prompt = self.prompts().pop().map(|(row, caps, _)| (row.translate(CORNER - row.min), caps, "SHOW ALL"));
            return paint_prompts(painter, prompt, inverse_lerp(self.idle_time, 1.5, 1.0), hud, device);
        }
        if !self.is_free {
            hud.paint_for_player(painter, None);
        } else if hud.show_scores {
            hud.paint_scores(painter);
        } else {
            paint_names(painter, hud);
            scores::paint_clock(painter, hud);
            scores::paint_feed(painter, hud);
        }
        self.paint_nameplate(painter, hud);
        let fade = if hud.show_scores { 0.0 } else { inverse_lerp(self.idle_time, PROMPT_FADE[1], PROMPT_FADE[0]) };
        paint_prompts(painter, self.prompts(), fade, hud, device);
        if let Some(timeline) = &self.timeline {
            let (screen, at) =
                (painter.clip_rect(), self.pointer.map(|it| Pos2::from(it) / painter.pixels_per_point()));
            let pointed = at.filter(|at| self.target_at(screen, *at) == Some(SpectatorTarget::Timeline));
            let followed = (!self.is_free).then_some(hud.player.id());
            timeline.paint(painter, hud, followed, pointed.map(|at| timeline::fraction_at(screen, at.x)));
        }
    }

    fn paint_nameplate(&self, painter: &Painter, hud: &Hud) {
        let plate = Rect::from_min_size(CORNER, vec2(ROW_WIDTH, 50.0));
        let kind = if self.timeline.is_some() { "REPLAY" } else { "SPECTATING" };
        let name = if self.is_free { "FREE CAMERA" } else { scores::player_name(hud.player.id(), hud) };
        painter.add(slanted_rect(plate, PANEL));
        painter.add(slanted_rect(plate.with_max_x(plate.left() + 6.0), CYAN));
        painter.text(plate.min + vec2(21.0, 13.0), Align2::LEFT_CENTER, kind, body(11.0), CYAN);
        let place = (plate.min + vec2(17.0, 33.0), Align2::LEFT_CENTER);
        truncated_text(painter, place, name, display(24.0), WHITE, plate.width() - 28.0);
    }
}

fn caps_in(row: Rect, caps: &'static [KeyCap]) -> impl Iterator<Item = (KeyCap, Rect)> {
    let pitch = (CAPS_WIDTH + 3.0) / caps.len() as f32;
    let place =
        move |index| Rect::from_min_size(row.min + vec2(pitch * index as f32, 0.0), vec2(pitch - 3.0, row.height()));
    caps.iter().enumerate().map(move |(index, cap)| (*cap, place(index)))
}

fn paint_prompts(
    painter: &Painter,
    prompts: impl IntoIterator<Item = (Rect, &'static [KeyCap], &'static str)>,
    opacity: f64,
    hud: &Hud,
    device: DeviceKind,
) {
    let (mut painter, settings) = (painter.clone(), hud.settings);
    painter.set_opacity(opacity as f32);
    for (row, caps, meaning) in prompts.into_iter().filter(|_| opacity > 0.0) {
        painter.add(slanted_rect(row, PANEL));
        for (cap, rect) in caps_in(row, caps) {
            let name = match cap {
                KeyCap::Key(key) => legend::control_label(key.control(&settings.input.bindings, device), settings),
                KeyCap::Held(function) => legend::action_label(function, settings, device),
                KeyCap::Movement => legend::movement_label(settings, device),
            };
            key_cap(&painter, rect, &name);
        }
        let start = row.left_center() + vec2(CAPS_WIDTH + 10.0, 0.0);
        painter.text(start, Align2::LEFT_CENTER, meaning, display(14.0), WHITE);
    }
}

/// Over each head that the camera can see.
fn paint_names(painter: &Painter, hud: &Hud) {
    for player in hud.world.players().iter().filter(|player| player.is_alive()) {
        let head = player.body().eye(hud.tuning());
        let fade = inverse_lerp((head - hud.eye).norm(), NAME_FADE[1], NAME_FADE[0]) as f32;
        let at = hud.project(painter, head + UP * 0.45).filter(|at| painter.clip_rect().shrink(80.0).contains(*at));
        let Some(at) = at.filter(|_| fade > 0.0 && hud.world.terrain().has_line_of_sight(hud.eye, head)) else {
            continue;
        };
        let (backing, place) = (painter.add(Shape::Noop), (at - vec2(0.0, 14.0), Align2::CENTER_BOTTOM));
        let color = player.team().map_or(WHITE, |_| scores::player_color(player.id(), hud)).gamma_multiply(fade);
        let words = truncated_text(painter, place, scores::player_name(player.id(), hud), display(13.0), color, 130.0);
        painter.set(backing, slanted_rect(words.expand2(vec2(8.0, 1.0)), PANEL.gamma_multiply(fade)));
    }
}
