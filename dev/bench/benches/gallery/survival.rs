//! Survival from its menu to its results, alone and in split-screen. `gallery/survival-*` pose the enemies.

use driver::{GameDriver, launch};
use systemflare_arena::Arena;
use systemflare_core::{Seed, Skill, Tuning};
use systemflare_game::{Launch, MatchConfig, OffscreenRenderer, Viewport};
use systemflare_input::{Control, MenuKey};
use systemflare_raster::SoftwareRenderer;
use systemflare_render::WgpuRenderer;
use systemflare_scene::{Quality, Renderer, Target};
use systemflare_settings::Comfort;
use systemflare_sim::{Command, EnemyState, Level, Mode, World};
use winit::keyboard::KeyCode;

use crate::duels::until;
use crate::tour::{ESCAPE, Step};
use crate::{BenchResult, Gallery, STANDARD};

type Driver = GameDriver<WgpuRenderer>;

/// One run of the game. Its people stand still, unless a step plays for the first.
struct Sequence {
    players: usize,
    team_mates: u32,
    first_wave: u32,
    /// Each names a picture, and gets to it from the one before.
    steps: &'static [(&'static str, Step)],
}

const SEQUENCES: [Sequence; 4] = [
    Sequence {
        players: 1,
        team_mates: 0,
        first_wave: 4,
        steps: &[
            ("survival-menu", |driver| driver.click("PLAY").wait_for_cards()),
            ("survival-guide", |driver| driver.click("HOW TO SURVIVE").wait(0.5)),
            ("survival-break", |driver| until(driver.tap(ESCAPE).click("START"), "STARTS IN").wait(1.0)),
            ("survival-wave", |driver| until(driver, "WAVE 4").wait(0.8)),
            ("survival-fight", |driver| driver.play_as_bot(Skill::Hard, 9.0)),
            ("survival-stampede", |driver| play_until(driver, "WHOLE SWARM").wait(2.0)),
            ("survival-overrun", |driver| until(driver, "OVERRUN").wait(0.8)),
            ("survival-last-stand", |driver| until(driver, "LAST STAND").wait(2.0)),
            ("survival-podium", |driver| until(driver, " POINTS").wait(4.5)),
            ("survival-best-combo", |driver| until(driver, "BEST COMBO").wait(3.0)),
            ("survival-results", |driver| until(driver, "NEW MATCH").wait(1.0)),
        ],
    },
    Sequence {
        players: 1,
        team_mates: 0,
        first_wave: 10,
        steps: &[
            ("survival-colossus-arrives", |driver| until(driver.click("PLAY").click("START"), "ITS BACK").wait(1.5)),
            ("survival-colossus", |driver| until_a_boss_winds_up(driver).wait(0.7)),
        ],
    },
    Sequence {
        players: 1,
        team_mates: 1,
        first_wave: 8,
        steps: &[
            ("survival-killcam", |driver| until(driver.click("PLAY").click("START"), "SLOW MOTION")),
            ("survival-downed", |driver| driver.tap(Control::Key(KeyCode::Space)).wait(0.1)),
        ],
    },
    Sequence {
        players: 3,
        team_mates: 0,
        first_wave: 15,
        steps: &[
            ("survival-split", |driver| until(driver, "EVERY SIDE").wait(2.0)),
            ("survival-split-downed", |driver| play_until(driver, " DOWN  ·").wait(0.1)),
            ("survival-split-results", |driver| until(driver, "NEW MATCH").wait(1.0)),
        ],
    },
];

/// Plays as a bot until a text has `words` in it, for at most two minutes.
fn play_until<'a>(driver: &'a mut Driver, words: &str) -> &'a mut Driver {
    for _ in 0..60 {
        driver.play_as_bot(Skill::Hard, 2.0).scene();
        if driver.game.visible_text().any(|(text, _)| text.contains(words)) {
            break;
        }
    }
    driver
}

fn until_a_boss_winds_up(driver: &mut Driver) -> &mut Driver {
    let winds_up = |world: &World| {
        world.enemies().iter().any(|enemy| enemy.kind.properties().is_boss && enemy.state == EnemyState::WindingUp)
    };
    for _ in 0..600 {
        if driver.wait(0.05).local_session().is_some_and(|session| winds_up(session.world())) {
            break;
        }
    }
    driver
}

pub(crate) fn render(gallery: &Gallery) -> BenchResult {
    render_in_software(gallery)?;
    SEQUENCES.iter().try_for_each(|sequence| sequence.render(gallery))
}

fn level_from(first_wave: u32) -> Level {
    let mut tuning = Tuning::default();
    tuning.survival.first_wave = first_wave;
    Level::new(Arena::default(), tuning)
}

/// The largest swarm, just after it has arrived.
fn render_in_software(gallery: &Gallery) -> BenchResult {
    const NAME: &str = "survival-software";
    if !gallery.wants(NAME) {
        return Ok(());
    }
    let mut world = World::new(level_from(25), Mode::Survival, Seed(1));
    world.skip_countdown();
    let player = world.spawn_player();
    let mut renderer = SoftwareRenderer::open(Target::Offscreen, STANDARD, Quality::Low.into())?;
    let mut viewport = Viewport::new(&world, player, Comfort::default(), &mut renderer);
    while !world
        .enemies()
        .first()
        .is_some_and(|enemy| enemy.state == EnemyState::Hunting && enemy.since.seconds() > 0.8)
    {
        world.step(&[Command::idle(world.player(player).aim())]);
        viewport.observe(&world);
    }
    let scene = viewport.build_scene(&world, STANDARD, &mut renderer);
    gallery.add(NAME, &scene, &mut renderer)
}

impl Sequence {
    fn render(&self, gallery: &Gallery) -> BenchResult {
        let Some(last) = self.steps.iter().rposition(|(name, _)| gallery.wants(name)) else { return Ok(()) };
        let home = tempfile::tempdir()?;
        let mut launch = Launch {
            players: self.players,
            offscreen: Some(OffscreenRenderer::of::<WgpuRenderer>()),
            match_config: (self.players > 1).then(|| MatchConfig::new(Mode::Survival, self.team_mates as usize)),
            ..launch(home.path(), level_from(self.first_wave))
        };
        launch.settings.override_for_run(|settings| {
            settings.video.graphics.quality = gallery.quality;
            (settings.setup.mode, settings.setup.team_mates) = (Mode::Survival, self.team_mates);
        });
        let mut driver = GameDriver::new(launch, STANDARD, gallery.open_renderer(STANDARD)?);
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
