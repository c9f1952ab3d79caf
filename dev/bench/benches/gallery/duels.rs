//! A duel from its menu to its results, alone and in split-screen.

use driver::{GameDriver, launch};
use systemflare_arena::Arena;
use systemflare_core::{Ticks, Tuning};
use systemflare_game::{Launch, MatchConfig, OffscreenRenderer};
use systemflare_input::MenuKey;
use systemflare_render::WgpuRenderer;
use systemflare_scene::Size;
use systemflare_settings::Difficulty;
use systemflare_sim::{Level, Mode};

use crate::tour::Step;
use crate::{BenchResult, Gallery, STANDARD};

type Driver = GameDriver<WgpuRenderer>;

/// One run of the game, in which its people stand still.
struct Sequence {
    players: usize,
    difficulty: Difficulty,
    flare_seconds: f64,
    /// Each names a picture, and gets to it from the one before.
    steps: &'static [(&'static str, Step)],
}

const SEQUENCES: [Sequence; 3] = [
    Sequence {
        players: 1,
        difficulty: Difficulty::Hard,
        flare_seconds: 18.0,
        steps: &[
            ("duel-menu", |driver| driver.click("PLAY").wait_for_cards()),
            ("duel-countdown", |driver| driver.click("START").wait(1.2)),
            ("duel-round-lost", |driver| until(driver, "ROUND LOST")),
            ("duel-killcam", |driver| driver.wait(0.6)),
            ("duel-next-round", |driver| until(driver, "ROUND 2").wait(0.4)),
            ("duel-match-point", |driver| until(driver, "MATCH POINT").wait(0.8)),
            ("duel-podium", |driver| until(driver, " WINS ").wait(4.0)),
            ("duel-best-kill", |driver| until(driver, "BEST KILL").wait(2.4)),
            ("duel-results", |driver| until(driver, "REMATCH").wait(1.0)),
        ],
    },
    Sequence {
        players: 1,
        difficulty: Difficulty::Easy,
        flare_seconds: 2.0,
        steps: &[("duel-flare", |driver| until(driver.click("PLAY").click("START"), "SPEED COOLS").wait(1.5))],
    },
    Sequence {
        players: 3,
        difficulty: Difficulty::Easy,
        flare_seconds: 2.0,
        steps: &[
            ("duel-split-flare", |driver| until(driver, "SPEED COOLS").wait(1.5)),
            ("duel-split-round-won", |driver| until(driver, "ROUND WON").wait(0.6)),
            ("duel-split-results", |driver| until(driver, "NEXT DUEL").wait(1.0)),
        ],
    },
];

/// Waits for a text that has `words` in it, for at most the length of a match.
pub(crate) fn until<'a>(driver: &'a mut Driver, words: &str) -> &'a mut Driver {
    for _ in 0..3200 {
        driver.wait(0.1).scene();
        if driver.game.visible_text().any(|(text, _)| text.contains(words)) {
            return driver;
        }
    }
    panic!("{words:?} was never shown")
}

pub(crate) fn render(gallery: &Gallery) -> BenchResult {
    SEQUENCES.iter().try_for_each(|sequence| sequence.render(gallery, STANDARD))
}

impl Sequence {
    fn render(&self, gallery: &Gallery, size: Size) -> BenchResult {
        let Some(last) = self.steps.iter().rposition(|(name, _)| gallery.wants(name)) else { return Ok(()) };
        let (home, mut tuning) = (tempfile::tempdir()?, Tuning::default());
        tuning.duel.flare_after = Ticks::from_seconds(self.flare_seconds);
        let config = MatchConfig { rotates_arenas: true, ..MatchConfig::new(Mode::Duel, 0) };
        let mut launch = Launch {
            players: self.players,
            offscreen: Some(OffscreenRenderer::of::<WgpuRenderer>()),
            match_config: (self.players > 1).then_some(config),
            ..launch(home.path(), Level::new(Arena::default(), tuning))
        };
        launch.settings.override_for_run(|settings| {
            settings.video.graphics.quality = gallery.quality;
            (settings.setup.mode, settings.setup.difficulty) = (Mode::Duel, self.difficulty);
        });
        let mut driver = GameDriver::new(launch, size, gallery.open_renderer(size)?);
        for pad in (0..self.players).filter(|_| self.players > 1) {
            driver.menu_key(pad, MenuKey::Clear);
        }
        for (name, step) in &self.steps[..=last] {
            let scene = step(&mut driver).scene();
            if gallery.wants(name) {
                gallery.add(name, &scene, &mut driver.renderer)?;
            }
        }
        Ok(())
    }
}
