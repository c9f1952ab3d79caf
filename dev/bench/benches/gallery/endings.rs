//! Sequences of the killcam, and of a match's end, from real matches in which the player stands still.

use driver::{GameDriver, launch};
use systemflare_arena::Arena;
use systemflare_core::Tuning;
use systemflare_game::LocalSession;
use systemflare_input::{Control, InputEvent};
use systemflare_render::WgpuRenderer;
use systemflare_scene::Size;
use systemflare_settings::Difficulty;
use systemflare_sim::{Level, Mode};
use winit::keyboard::KeyCode;

use crate::screens::wait_real_time;
use crate::tour::{CHAT, ESCAPE, FORWARD, Step};
use crate::{BenchResult, Gallery};

type Driver = GameDriver<WgpuRenderer>;

/// One run of the game from its first launch.
struct Sequence {
    mode: Mode,
    score_limit: u32,
    /// Each names a picture, and gets to it from the one before.
    steps: &'static [(&'static str, Step)],
}

const SEQUENCES: [Sequence; 5] = [
    Sequence {
        mode: Mode::Deathmatch,
        score_limit: 20,
        steps: &[
            ("killcam-0", |driver| until(start(driver), "KILLCAM").wait(0.4)),
            ("killcam-1", |driver| driver.wait(0.6)),
            ("killcam-2", |driver| driver.wait(0.6)),
            ("killcam-3", |driver| until(driver.wait(1.0), "KILLCAM").wait(0.7)),
            ("killcam-4", |driver| driver.wait(0.5)),
            ("killcam-5", |driver| driver.wait(0.5)),
        ],
    },
    Sequence {
        mode: Mode::Roam,
        score_limit: 20,
        steps: &[("killcam-fall", |driver| until(jump_off(start(driver)), "KILLCAM").wait(0.5))],
    },
    Sequence {
        mode: Mode::Deathmatch,
        score_limit: 5,
        steps: &[
            ("ending-final-kill-0", |driver| until(start(driver), "FINAL KILL").wait(0.9)),
            ("ending-final-kill-1", |driver| driver.wait(0.9)),
            ("ending-final-kill-2", |driver| driver.wait(0.6)),
            ("ending-final-kill-3", |driver| driver.wait(1.0)),
            ("ending-podium-0", |driver| driver.wait(1.8)),
            ("ending-podium-1", |driver| driver.wait(4.0)),
            ("ending-best-kill-0", |driver| until(driver, "BEST KILL OF THE MATCH").wait(2.4)),
            ("ending-best-kill-1", |driver| driver.wait(0.7)),
            ("ending-best-kill-2", |driver| driver.wait(0.7)),
            ("ending-results", |driver| until(driver, "REMATCH").wait(1.0)),
        ],
    },
    Sequence {
        mode: Mode::Core,
        score_limit: 5,
        steps: &[
            ("ending-team-final-kill", |driver| until(start(driver), "FINAL KILL").wait(2.4)),
            ("ending-team-podium", |driver| driver.wait(7.0)),
            ("ending-team-results", |driver| driver.tap(ESCAPE).wait(1.0)),
        ],
    },
    Sequence {
        mode: Mode::Deathmatch,
        score_limit: 2,
        steps: &[
            ("ending-online-podium", |driver| {
                until(driver.click("ONLINE").click("HOST A MATCH").click("START HOSTING"), "WARM-UP");
                wait_real_time(until(driver.tap(ESCAPE).click("START MATCH"), "FINAL KILL"), 9.0)
            }),
            ("ending-online-menu", |driver| wait_real_time(until(driver, "PING"), 1.0)),
            ("ending-online-scores", |driver| {
                driver.tap(ESCAPE).tap(CHAT).game.handle_text("gg, once more?");
                wait_real_time(driver, 1.0)
            }),
        ],
    },
];

fn start(driver: &mut Driver) -> &mut Driver {
    driver.click("PLAY").click("START")
}

/// Turns round, and hops over the parapet behind the first spawn point.
fn jump_off(driver: &mut Driver) -> &mut Driver {
    let half_turn = 180.0 / driver.game.settings().input.mouse.sensitivity;
    driver.send(InputEvent::mouse_motion([half_turn, 0.0])).send(InputEvent::press(FORWARD));
    let is_above_floor = |session: &LocalSession| session.world().player(session.player()).position().y > -2.0;
    for _ in 0..200 {
        if driver.local_session().is_some_and(is_above_floor) {
            driver.tap(Control::Key(KeyCode::Space)).wait(0.1);
        }
    }
    driver
}

/// Waits for `words` to be on the screen, for at most the length of a match.
fn until<'a>(driver: &'a mut Driver, words: &str) -> &'a mut Driver {
    for _ in 0..3200 {
        if driver.find(words).is_some() {
            return driver;
        }
        // The local player is offline until their own server answers.
        if driver.local_session().is_some() {
            driver.wait(0.1)
        } else {
            wait_real_time(driver, 0.1)
        };
    }
    panic!("{words:?} was never shown")
}

pub(crate) fn render(gallery: &Gallery, size: Size) -> BenchResult {
    SEQUENCES.iter().try_for_each(|sequence| sequence.render(gallery, size))
}

impl Sequence {
    fn render(&self, gallery: &Gallery, size: Size) -> BenchResult {
        let name = |screen: &str| format!("screen-{}x{}-{screen}", size.width, size.height);
        let Some(last) = self.steps.iter().rposition(|(screen, _)| gallery.wants(&name(screen))) else { return Ok(()) };
        let home = tempfile::tempdir()?;
        let mut launch = launch(home.path(), Level::new(Arena::default(), Tuning::default()));
        launch.settings.override_for_run(|settings| {
            settings.video.graphics.quality = gallery.quality;
            let setup = &mut settings.setup;
            (setup.mode, setup.score_limit, setup.difficulty) = (self.mode, self.score_limit, Difficulty::Hard);
            if self.mode == Mode::Roam {
                setup.bots = 0;
            }
        });
        let mut driver = GameDriver::new(launch, size, gallery.open_renderer(size)?);
        for (screen, step) in &self.steps[..=last] {
            let scene = step(&mut driver).scene();
            if gallery.wants(&name(screen)) {
                gallery.add(&name(screen), &scene, &mut driver.renderer)?;
            }
        }
        Ok(())
    }
}
