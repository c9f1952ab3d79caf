//! What is on the screen during play.

use egui::{Align2, Color32, Painter, Pos2, Rect, vec2};
use systemflare_core::math::inverse_lerp;
use systemflare_core::{Aim, PlayerId, Ticks, Tuning, Vec3};
use systemflare_input::DeviceKind;
use systemflare_scene::Scene;
use systemflare_settings::Settings;
use systemflare_sim::{MatchPhase, Player, World};

use crate::notices::Kill;
use crate::theme::{
    CORAL, HudPalette, INK, PANEL, WHITE, backed_text, display, gauge, shadowed_text, slanted_rect, truncated_text,
};
use crate::{
    CourseHud, HudEvents, SpectatorHud, core_marker, crosshair, flow, gauges, legend, scores, sound_cues, speed_graph,
};

/// Seconds of play at which the controls start to fade from the screen, and are gone.
const LEGEND_FADE: [f64; 2] = [40.0, 42.0];
/// Seconds for which a kill or the start of a match is announced.
const ANNOUNCEMENT_SECONDS: f64 = 1.2;
/// Seconds below the lowest floor before the countdown shows.
const BELOW_FLOOR_GRACE: f64 = 0.4;

/// What the HUD shows on one frame.
pub struct Hud<'a> {
    /// Where the player looks right now.
    pub aim: Aim,
    /// Whether they have asked for the scores.
    pub show_scores: bool,
    /// The course, if they are on one.
    pub course: Option<CourseHud<'a>>,
    /// The name of the tuning, unless it is the standard one.
    pub tuning_label: Option<&'a str>,
    /// Who is called "you", unless they have a name.
    pub local_player: Option<PlayerId>,
    /// The watcher's part, if it is shown to somebody who is not playing.
    pub spectator: Option<SpectatorHud<'a>>,
    /// Online, the round trip of each player who is not a bot, in milliseconds.
    pub pings: Vec<(PlayerId, u16)>,
    pub(crate) world: &'a World,
    pub(crate) player: &'a Player,
    pub(crate) eye: Vec3,
    /// From top to bottom, in degrees.
    fov: f64,
    pub(crate) events: &'a HudEvents,
    pub(crate) settings: &'a Settings,
}

impl<'a> Hud<'a> {
    /// `player`'s HUD, to go over `scene`.
    pub fn new(
        world: &'a World,
        player: PlayerId,
        scene: &Scene,
        events: &'a HudEvents,
        settings: &'a Settings,
    ) -> Self {
        let (player, eye) = (world.player(player), scene.camera.position.cast());
        let fov = (scene.camera.fov + scene.effects.fov_bonus).into();
        Self {
            aim: player.aim(),
            show_scores: false,
            course: None,
            tuning_label: None,
            pings: Vec::new(),
            local_player: Some(player.id()),
            spectator: None,
            world,
            player,
            eye,
            fov,
            events,
            settings,
        }
    }

    pub(crate) fn tuning(&self) -> &Tuning {
        self.world.level().tuning()
    }

    pub(crate) fn palette(&self) -> HudPalette {
        HudPalette::new(self.settings)
    }

    /// The angle on the screen that stands for a way in the world; the top is straight ahead.
    pub(crate) fn bearing(&self, toward: Vec3) -> f32 {
        vec2(toward.dot(&self.aim.right()) as f32, -toward.dot(&self.aim.forward()) as f32).angle()
    }

    /// Where a point of the world appears, if it is in front of the camera.
    pub(crate) fn project(&self, painter: &Painter, point: Vec3) -> Option<Pos2> {
        let (local, screen) = (self.aim.rotation().inverse() * (point - self.eye), painter.clip_rect());
        let scale = f64::from(screen.height()) / 2.0 / (self.fov / 2.0).to_radians().tan() / -local.z;
        (local.z < -0.1).then(|| screen.center() + vec2((local.x * scale) as f32, (-local.y * scale) as f32))
    }

    /// The middle of the line that the gauges stand over.
    pub(crate) fn bottom_anchor(&self, painter: &Painter) -> Pos2 {
        painter.clip_rect().center_bottom() - vec2(0.0, self.spectator.as_ref().map_or(0.0, SpectatorHud::bottom_inset))
    }

    pub(crate) fn paint(&self, painter: &Painter, device: Option<DeviceKind>) {
        match &self.spectator {
            Some(watching) => watching.paint(painter, self, device.unwrap_or_default()),
            None => self.paint_for_player(painter, device),
        }
    }

    pub(crate) fn paint_for_player(&self, painter: &Painter, device: Option<DeviceKind>) {
        self.paint_below_floor_timer(painter);
        if let Some(steadied) = self.player.stun_progress(self.tuning()) {
            return self.paint_stun(painter, steadied);
        }
        if let Some(attempt) = &self.course {
            attempt.paint(painter, self, device.unwrap_or_default());
        } else {
            scores::paint_clock(painter, self);
            scores::paint_feed(painter, self);
        }
        speed_graph::paint_corner(painter, self, device);
        crosshair::paint_damage_indicator(painter, self);
        if self.player.speed_effects(self.tuning()).hud {
            crosshair::paint(painter, self);
            gauges::paint(painter, self);
            flow::paint(painter, self, device);
            core_marker::paint(painter, self);
            self.paint_legend(painter, device.filter(|_| self.course.is_none()));
            if self.settings.comfort.sound_cues {
                sound_cues::paint(painter, self);
            }
        }
        if self.show_scores && self.course.is_none() {
            self.paint_scores(painter);
        } else {
            self.paint_announcement(painter);
        }
    }

    pub(crate) fn paint_scores(&self, painter: &Painter) {
        let room = painter.clip_rect().with_max_y(self.bottom_anchor(painter).y);
        scores::paint_table(painter, room.shrink2(vec2(0.0, 100.0)), self);
    }

    /// A swing that only dips below the lowest floor is not worth an alarm.
    fn paint_below_floor_timer(&self, painter: &Painter) {
        let tuning = self.tuning();
        let is_urgent = |left: &Ticks| left.seconds() < tuning.match_.underside.seconds() - BELOW_FLOOR_GRACE;
        let Some(left) = self.player.time_to_climb(tuning).filter(is_urgent) else { return };
        let color = if self.player.is_standing() { CORAL } else { WHITE };
        let panel = Rect::from_center_size(painter.clip_rect().center() - vec2(0.0, 125.0), vec2(260.0, 74.0));
        painter.add(slanted_rect(panel, INK));
        painter.text(panel.center() - vec2(0.0, 22.0), Align2::CENTER_CENTER, "GET BACK UP", display(18.0), WHITE);
        let seconds = format!("{:.1}", left.seconds());
        painter.text(panel.center() + vec2(0.0, 6.0), Align2::CENTER_CENTER, seconds, display(36.0), color);
        let bar = Rect::from_center_size(panel.center() + vec2(-5.0, 29.0), vec2(220.0, 5.0));
        gauge(painter, bar, left.seconds() / tuning.match_.underside.seconds(), color);
    }

    /// Only the meter, and in greys, like the rest of the picture.
    fn paint_stun(&self, painter: &Painter, progress: f64) {
        let pulse = (1.0 - (progress * f64::from(self.tuning().stun.heartbeats)).fract()).powi(3) as f32;
        let meter =
            Rect::from_center_size(self.bottom_anchor(painter) - vec2(0.0, 170.0), vec2(300.0, 12.0 + 7.0 * pulse));
        let backing = Rect::from_center_size(meter.center() - vec2(0.0, 13.0), vec2(340.0, 66.0));
        painter.add(slanted_rect(backing, Color32::from_black_alpha(190)));
        painter.add(slanted_rect(meter, Color32::from_gray(60)));
        painter.add(slanted_rect(
            meter.with_max_x(meter.left() + 2.0 + 298.0 * progress as f32),
            Color32::from_gray(200 + (55.0 * pulse) as u8),
        ));
        painter.text(
            meter.center() - vec2(0.0, 28.0),
            Align2::CENTER_CENTER,
            "STABILISING",
            display(18.0),
            Color32::WHITE,
        );
    }

    fn paint_legend(&self, painter: &Painter, device: Option<DeviceKind>) {
        let fade = inverse_lerp(self.world.next_tick().seconds(), LEGEND_FADE[1], LEGEND_FADE[0]) as f32;
        if let Some(device) = device.filter(|_| fade > 0.0) {
            let mut faded = painter.clone();
            faded.set_opacity(fade);
            legend::paint_compact(&faded, painter.clip_rect().left_top() + vec2(28.0, 28.0), self.settings, device);
        }
        // A throw with no flick only drops, which nobody would guess.
        let needs_advice = self.spectator.is_none() && !self.events.has_thrown_hard;
        if needs_advice && self.player.is_winding_up() && self.player.held_prop().is_some() {
            let wound = self.player.swing().speed(self.tuning()) >= self.tuning().speeds().chained;
            let advice = if wound { "LET GO TO THROW" } else { "FLICK THE VIEW TO WIND UP" };
            backed_text(painter, painter.clip_rect().center() + vec2(0.0, 95.0), advice, display(18.0), WHITE);
        }
    }

    fn paint_announcement(&self, painter: &Painter) {
        let center = painter.clip_rect().center();
        let headline = |text: &str, size, color| {
            shadowed_text(painter, center - vec2(0.0, 170.0), Align2::CENTER_CENTER, text, display(size), color)
        };
        let own_kill = self
            .events
            .kill_feed()
            .find(|kill| kill.killer == Some(self.player.id()) && kill.age < ANNOUNCEMENT_SECONDS);
        let own_kill = own_kill.filter(|_| self.course.is_none());
        match (self.world.referee().phase(), self.events.own_death.filter(|_| !self.player.is_alive()), own_kill) {
            (MatchPhase::Countdown(left), ..) => headline(&left.seconds().ceil().to_string(), 96.0, WHITE),
            (MatchPhase::Over(_), ..) => headline(&scores::outcome(self), 72.0, WHITE),
            (_, Some(death), _) => self.paint_death(painter, death),
            (_, _, Some(kill)) => {
                let backing = painter.add(egui::Shape::Noop);
                let words = format!("KILLED {}", scores::player_name(kill.victim, self));
                let rect = truncated_text(
                    painter,
                    (center - vec2(0.0, 190.0), Align2::CENTER_CENTER),
                    &words,
                    display(26.0),
                    self.palette().throw,
                    400.0,
                );
                painter.set(backing, slanted_rect(rect.expand2(vec2(18.0, 2.0)), PANEL));
            }
            (MatchPhase::Playing(Some(left)), ..)
                if self.tuning().match_.time_limit.seconds() - left.seconds() < ANNOUNCEMENT_SECONDS / 2.0 =>
            {
                headline("GO", 96.0, self.palette().throw)
            }
            _ => {}
        }
    }

    fn paint_death(&self, painter: &Painter, death: Kill) {
        let panel = Rect::from_center_size(self.bottom_anchor(painter) - vec2(0.0, 150.0), vec2(460.0, 100.0));
        let title = death
            .killer
            .map_or("WIPED OUT".to_owned(), |killer| format!("KILLED BY {}", scores::player_name(killer, self)));
        let cause = scores::kill_name(&death);
        let how = death.speed.map_or("OUT OF BOUNDS".to_owned(), |speed| format!("{cause} AT {speed:.0} AU/s"));
        painter.add(slanted_rect(panel, PANEL));
        let (place, size) = (
            (panel.center() - vec2(0.0, 20.0), Align2::CENTER_CENTER),
            if title.chars().count() > 20 { 24.0 } else { 36.0 },
        );
        truncated_text(painter, place, &title, display(size), WHITE, panel.width() - 40.0);
        painter.text(panel.center() + vec2(0.0, 14.0), Align2::CENTER_CENTER, how, display(18.0), self.palette().throw);
        let waited =
            self.events.kill_feed().find(|kill| kill.victim == self.player.id()).map_or(f64::MAX, |kill| kill.age);
        gauge(
            painter,
            Rect::from_center_size(panel.center() + vec2(-7.0, 37.0), vec2(400.0, 5.0)),
            waited / self.tuning().match_.respawn.seconds(),
            WHITE,
        );
    }
}
