//! What is drawn over the replay of a kill: the letterbox and title, who killed whom and how, and tags on the two.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2};
use systemflare_analysis::combos::Combo;
use systemflare_analysis::kills::{Highlight, Kill, KillKind};
use systemflare_analysis::survival::{enemy_label, move_label};
use systemflare_core::PlayerId;
use systemflare_core::math::{UP, inverse_lerp, smoothstep};
use systemflare_sim::Player;

use super::top_band;
use crate::format::thousands;
use crate::hud::compact::{full_or_compact, is_compact};
use crate::hud::{Hud, crosshair, screen_edges, survival};
use crate::theme::{FAINT, INK, MUTED, WHITE, body_font, display_font};
use crate::widgets::{gauge, slanted_rect, truncated_text};

const BOTTOM_BAR: f32 = 40.0;
/// The height of the card, and the widths of its part for the kill and its part for the killer's state.
const CARD_HEIGHT: f32 = 84.0;
const KILL_WIDTH: f32 = 440.0;
const STATE_WIDTH: f32 = 240.0;
/// In seconds: how long the picture takes to fade in after the cut, and the card to slide in.
const ENTRANCE: f64 = 0.16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KillReplayKind {
    /// The viewer's own death.
    Killcam,
    FinalKill,
    BestKill,
}

pub struct KillReplayHud<'a> {
    /// Of the world that is played back. Its player is the killer, or the victim if the killer saw nothing.
    pub hud: Hud<'a>,
    pub kind: KillReplayKind,
    pub highlight: Highlight,
    /// Whether the camera is in the killer's eyes.
    pub is_first_person: bool,
    /// The playback's, as a fraction of real time.
    pub speed: f64,
    /// Real seconds since its start, and in all.
    pub age: f64,
    pub length: f64,
}

impl KillReplayHud<'_> {
    /// With `is_covered`, the middle and the card are left to the scoreboard. `result` is that of the round which the
    /// kill has decided, and takes the place of the title.
    pub(super) fn draw(&self, painter: &Painter, result: Option<(String, Color32)>, is_covered: bool) {
        let (hud, screen) = (&self.hud, painter.clip_rect());
        let entered = smoothstep(self.age, 0.0, ENTRANCE) as f32;
        if entered < 1.0 {
            painter.rect_filled(screen, 0.0, INK.gamma_multiply((1.0 - entered) * hud.settings.comfort.flashes as f32));
        }
        if self.is_first_person && hud.player.is_standing() {
            screen_edges::draw(painter, hud);
        }
        if !is_covered {
            if let Some(kill) = self.highlight.kill() {
                self.draw_tags(painter, kill);
            }
            if self.is_first_person && hud.player.is_standing() {
                crosshair::draw(painter, hud);
            }
        }
        self.draw_letterbox(painter, result);
        if !is_covered {
            self.draw_card(painter, screen.center_bottom().y - 16.0 + 40.0 * (1.0 - entered));
        }
    }

    fn color(&self) -> Color32 {
        match self.kind {
            KillReplayKind::Killcam => self.hud.palette().enemy,
            KillReplayKind::FinalKill | KillReplayKind::BestKill => self.hud.palette().throw,
        }
    }

    /// The line under the top bar fills as the replay runs, which for a killcam is until the respawn.
    fn draw_letterbox(&self, painter: &Painter, result: Option<(String, Color32)>) {
        let screen = painter.clip_rect();
        let top = screen.with_max_y(screen.top() + top_band(painter));
        painter.rect_filled(top, 0.0, INK);
        painter.rect_filled(screen.with_min_y(screen.bottom() - full_or_compact(painter, BOTTOM_BAR, 20.0)), 0.0, INK);
        let played = (self.age / self.length.max(0.01)).min(1.0) as f32;
        painter.rect_filled(Rect::from_min_size(top.left_bottom(), vec2(top.width() * played, 3.0)), 0.0, self.color());

        let title = match (self.kind, self.highlight) {
            (KillReplayKind::Killcam, _) => "KILLCAM",
            (KillReplayKind::FinalKill, Highlight::Kill(Kill { killer: None, .. })) => "LAST STAND",
            (KillReplayKind::FinalKill, _) => "FINAL KILL",
            (KillReplayKind::BestKill, Highlight::Kill(_)) => "BEST KILL OF THE MATCH",
            (KillReplayKind::BestKill, Highlight::Combo(_)) => "BEST COMBO OF THE MATCH",
        };
        let size = full_or_compact(painter, 30.0, 22.0);
        let (title, color) = result.unwrap_or((title.to_owned(), self.color()));
        let title = painter.text(top.center(), Align2::CENTER_CENTER, title, display_font(size), color);
        if self.speed < 0.9 {
            let start = title.right_center() + vec2(16.0, 2.0);
            painter.text(start, Align2::LEFT_CENTER, "SLOW MOTION", body_font(12.0), MUTED);
        }
    }

    fn draw_card(&self, painter: &Painter, bottom: f32) {
        let hud = &self.hud;
        let (attacker, [title, how, remark]) = match &self.highlight {
            Highlight::Kill(kill) => (kill.killer, self.describe_kill(kill)),
            Highlight::Combo(combo) => (Some(combo.player), self.describe_combo(combo)),
        };
        // Seen from outside, the speed would be taken for the victim's, or the hit's.
        let shows_state = self.is_first_person || self.kind == KillReplayKind::Killcam;
        let killer = attacker.filter(|_| shows_state && !is_compact(painter)).map(|id| hud.world.player(id));
        let scale = full_or_compact(painter, 1.0, 0.75);
        let width = KILL_WIDTH + if killer.is_some() { STATE_WIDTH } else { 0.0 };
        let card = Align2::CENTER_BOTTOM
            .anchor_size(pos2(painter.clip_rect().center().x, bottom), vec2(width, CARD_HEIGHT) * scale);
        painter.add(slanted_rect(card, INK));
        let accent = hud.player_accent(attacker.unwrap_or(self.highlight.player()));
        painter.add(slanted_rect(card.with_max_x(card.left() + 8.0), accent));

        let line = |x: f32, y: f32, text: &str, size: f32, color| {
            let anchor = (card.min + vec2(x, y) * scale, Align2::LEFT_CENTER);
            truncated_text(painter, anchor, text, display_font(size * scale), color, (KILL_WIDTH - x - 8.0) * scale)
        };
        line(30.0, 27.0, &title, if title.chars().count() > 22 { 23.0 } else { 31.0 }, WHITE);
        let how = line(24.0, 61.0, &how, 20.0, hud.palette().throw);
        if !remark.is_empty() {
            let size = if remark.len() > 24 { 14.0 } else { 16.0 };
            line((how.right() - card.left()) / scale + 16.0, 62.0, &remark, size, WHITE);
        }
        if let Some(killer) = killer {
            draw_state(painter, card.with_min_x(card.left() + KILL_WIDTH), killer, hud);
        }
    }

    /// The card's title, how it was done, and a remark: a feat, or the answer to the enemy that did it.
    fn describe_kill(&self, kill: &Kill) -> [String; 3] {
        let how = if kill.kind == KillKind::Fall { "OUT OF BOUNDS".to_owned() } else { kill.describe() };
        let answer = kill.enemy.map(|kind| survival::answer(kind, Some(self.hud.tuning()), None));
        [self.title(kill), how, answer.or(kill.feats().next().map(|feat| feat.label())).unwrap_or_default()]
    }

    fn describe_combo(&self, combo: &Combo) -> [String; 3] {
        let title = format!("{}  +{}", self.hud.player_name(combo.player), thousands(combo.points));
        let what = if combo.kills > 1 { format!("{} KILLS", combo.kills) } else { enemy_label(combo.enemy).to_owned() };
        [title, format!("{} ×{}", move_label(combo.attack), combo.multiplier), what]
    }

    fn title(&self, kill: &Kill) -> String {
        let (hud, victim) = (&self.hud, kill.victim);
        match kill.killer.map(|killer| hud.player_name(killer)) {
            None if let Some(kind) = kill.enemy => format!("DOWNED BY A {}", enemy_label(kind)),
            None if kill.kind == KillKind::Flare => "BURNED UP".to_owned(),
            None => "WIPED OUT".to_owned(),
            Some(killer) if self.kind == KillReplayKind::Killcam => format!("KILLED BY {killer}"),
            Some(killer) => format!("{killer} KILLED {}", hud.player_name(victim)),
        }
    }

    /// They show through walls, which gives nothing away, since this is the past.
    fn draw_tags(&self, painter: &Painter, kill: &Kill) {
        let (hud, victim) = (&self.hud, kill.victim);
        let over_head = |id: PlayerId| {
            let player = Some(hud.world.player(id)).filter(|player| player.is_alive())?;
            hud.project(painter, player.position() + UP * hud.tuning().body.height * 1.15 - player.velocity() * hud.lag)
        };
        if self.is_first_person {
            return self.draw_tag(painter, victim, over_head(victim));
        }
        if let Some(killer) = kill.killer {
            self.draw_tag(painter, killer, over_head(killer));
        }
        // The chase camera keeps the victim's body in the middle, which for a ragdoll is not over their position.
        let screen = painter.clip_rect();
        self.draw_tag(painter, victim, Some(screen.center() - vec2(0.0, screen.height() * 0.2)));
    }

    fn draw_tag(&self, painter: &Painter, id: PlayerId, at: Option<Pos2>) {
        let hud = &self.hud;
        let is_clear = |at: &Pos2| painter.clip_rect().shrink2(vec2(70.0, top_band(painter) + 30.0)).contains(*at);
        let Some(tip) = at.map(|at| at - vec2(0.0, 16.0)).filter(is_clear) else { return };
        let (name, fill) =
            if hud.local_player == Some(id) { ("YOU", hud.palette().go) } else { (hud.player_name(id), WHITE) };
        let backing = painter.add(Shape::Noop);
        let anchor = (tip - vec2(0.0, 8.0), Align2::CENTER_BOTTOM);
        let text = truncated_text(painter, anchor, name, display_font(15.0), INK, 120.0);
        painter.set(backing, slanted_rect(text.expand2(vec2(10.0, 0.0)), fill));
        let pointer = vec![tip + vec2(-6.0, -8.0), tip + vec2(6.0, -8.0), tip];
        painter.add(Shape::convex_polygon(pointer, fill, Stroke::NONE));
    }
}

/// The killer's speed and health, as they were on the tick that is shown.
fn draw_state(painter: &Painter, area: Rect, killer: &Player, hud: &Hud) {
    let tuning = hud.tuning();
    let (speed, health) = (killer.speed(), killer.health());
    let speed_label = if speed >= tuning.lethal_stomp_speed() { "LETHAL SPEED" } else { "SPEED" };
    let stats = [
        (speed_label, speed.floor(), speed / tuning.terminal, hud.palette().speed_color(speed, tuning)),
        ("HEALTH", health.ceil(), inverse_lerp(health, 0.0, tuning.body.health), WHITE),
    ];
    painter.add(slanted_rect(area.with_max_x(area.left() + 2.0).shrink2(vec2(0.0, 12.0)), FAINT));
    for (index, (label, value, fraction, color)) in stats.into_iter().enumerate() {
        let at = |x: f32, y: f32| area.min + vec2(x + 108.0 * index as f32, y);
        painter.text(at(26.0, 15.0), Align2::LEFT_CENTER, label, body_font(11.0), MUTED);
        painter.text(at(21.0, 41.0), Align2::LEFT_CENTER, format!("{value:.0}"), display_font(34.0), color);
        gauge(painter, Rect::from_min_size(at(16.0, 63.0), vec2(92.0, 8.0)), fraction, color);
    }
}
