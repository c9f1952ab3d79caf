//! A staged match whose hits are ordered by the test, with player 0's HUD.

use systemflare_analysis::kills::KillTracker;
use systemflare_core::{PlayerId, PropKind, Seed, TICK_RATE, Team, Ticks, Vec3};
use systemflare_settings::Settings;
use systemflare_sim::{PlayerStart, PropStart};
use systemflare_ui::{Canvas, Hud, HudEvents, Overlay, TimelineKill};

use super::*;

pub(super) struct Fight {
    pub(super) world: World,
    pub(super) events: HudEvents,
    pub(super) settings: Settings,
    pub(super) size: Size,
    /// Every kill so far, as a replay's index would have it.
    pub(super) history: Vec<TimelineKill>,
    tracker: KillTracker,
}

impl Fight {
    /// Just after the countdown. The viewer is at the origin; CORONA is ahead, UMBRA behind and FACULA to the right.
    pub(super) fn new(mode: Mode, score_limit: u32, seconds: f64) -> Self {
        let mut tuning = Tuning::default();
        (tuning.match_.score_limit, tuning.match_.time_limit) = (score_limit, Ticks::from_seconds(seconds));
        let level = Level::new(small_launch(&TempFolder::new()).level.arena().clone(), tuning);
        let mut world = World::new(level, mode, Seed(1));
        let places = [[0.0, 0.0, 0.0], [0.0, 0.0, -20.0], [0.0, 0.0, 20.0], [20.0, 0.0, 0.0]];
        for (position, team) in places.into_iter().zip(Team::BOTH.into_iter().cycle()) {
            let team = mode.has_teams().then_some(team);
            world.add_player(PlayerStart { position: position.into(), team, ..PlayerStart::default() });
        }
        let mut fight = Self {
            world,
            events: HudEvents::default(),
            settings: Settings::default(),
            size: SCREEN,
            history: Vec::new(),
            tracker: Default::default(),
        };
        fight.wait(4.0);
        fight
    }

    pub(super) fn wait(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..(seconds * f64::from(TICK_RATE)).round() as u32 {
            self.world.step(&[]);
            self.events.observe(&self.world, PlayerId(0));
            let at = self.now();
            self.history.extend(self.tracker.observe(&self.world).iter().map(|&kill| TimelineKill { at, kill }));
        }
        self
    }

    pub(super) fn now(&self) -> Ticks {
        Ticks(self.world.next_tick().0 as u32)
    }

    /// Drops a crate on each victim, to `attacker`'s credit, and waits a fifth of a second.
    pub(super) fn hit(&mut self, attacker: u16, victims: &[u16], speed: f64) -> &mut Self {
        for &victim in victims {
            let above = self.world.player(PlayerId(victim)).position() + Vec3::new(0.0, 3.5, 0.0);
            let (velocity, thrown_by) = (Vec3::new(0.0, -speed, 0.0), Some(PlayerId(attacker)));
            self.world.add_prop(PropStart { velocity, thrown_by, ..PropStart::new(PropKind::Crate, above) });
        }
        self.wait(0.2)
    }

    pub(super) fn kill(&mut self, killer: u16, victim: u16) -> &mut Self {
        self.hit(killer, &[victim], 80.0)
    }

    /// Until the dead are back and unshielded, and the feed is empty.
    pub(super) fn settle(&mut self) -> &mut Self {
        self.wait(6.0)
    }

    /// Each text on the screen, with its left, top, right and bottom in pixels.
    pub(super) fn texts(&self) -> Vec<(String, [f32; 4])> {
        let mut canvas = Canvas::default();
        let hud = Hud::new(&self.world, PlayerId(0), &Scene::default(), &self.events, &self.settings);
        let hud = Hud { eye: hud.player.body().eye(self.world.level().tuning()), fov: 68.0, lag: 0.0, ..hud };
        let overlay = Overlay { hud: Some(hud), device: Some(Default::default()), ..Overlay::new(&self.settings) };
        canvas.draw(&overlay, self.size, &mut NullRenderer::default());
        canvas.visible_text().map(|(text, rect)| (text.to_owned(), rect)).collect()
    }

    /// Each of `wanted` must be a text on the screen, or several in the order drawn if it has a `|` between them.
    #[track_caller]
    pub(super) fn expect(&mut self, wanted: &[&str]) -> &mut Self {
        let screen = self.joined_text();
        for words in wanted {
            assert!(screen.contains(&format!("|{words}|")), "no {words:?} in {screen}");
        }
        self
    }

    /// No text on the screen may contain any of `unwanted`.
    #[track_caller]
    pub(super) fn expect_no(&mut self, unwanted: &[&str]) -> &mut Self {
        let screen = self.joined_text();
        for words in unwanted {
            assert!(!screen.contains(words), "{words:?} in {screen}");
        }
        self
    }

    fn joined_text(&self) -> String {
        self.texts().into_iter().fold("|".to_owned(), |joined, (text, _)| joined + &text + "|")
    }
}
