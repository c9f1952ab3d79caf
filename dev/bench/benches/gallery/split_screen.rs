//! Pictures of two, three and four views of matches between bots, by both renderers.

use std::path::Path;

use gilrs::Button;
use systemflare_arena::Arena;
use systemflare_core::{PlayerId, Seed, Skill, TICK_RATE, Tuning};
use systemflare_game::Viewport;
use systemflare_input::{Control, InputKind};
use systemflare_raster::SoftwareRenderer;
use systemflare_scene::{Renderer, Size, Target};
use systemflare_settings::Comfort;
use systemflare_sim::{Level, Mode};
use systemflare_tools::BotMatch;

use crate::tour::{Step, run_tour};
use crate::{BenchResult, Gallery, STANDARD};

const BOTS: usize = 8;
const ULTRAWIDE: Size = Size { width: 2560, height: 1080 };

/// Its pictures are `views-NAME-wgpu-0`, `views-NAME-software-0`, and so on.
struct Shoot {
    name: &'static str,
    views: u16,
    arena: &'static str,
    mode: Mode,
    size: Size,
    /// The time of each picture in the match, in rising order.
    seconds: &'static [u32],
}

const SHOOTS: &[Shoot] = &[
    Shoot { name: "two", views: 2, arena: "halo", mode: Mode::Deathmatch, size: STANDARD, seconds: &[24] },
    Shoot { name: "two-wide", views: 2, arena: "helix", mode: Mode::Teams, size: ULTRAWIDE, seconds: &[20] },
    Shoot { name: "three", views: 3, arena: "crucible", mode: Mode::Deathmatch, size: STANDARD, seconds: &[45] },
    Shoot { name: "three-core", views: 3, arena: "meridian", mode: Mode::Core, size: STANDARD, seconds: &[30] },
    Shoot { name: "four", views: 4, arena: "halo", mode: Mode::Teams, size: STANDARD, seconds: &[1, 15, 30, 45] },
    Shoot {
        name: "four-brawl",
        views: 4,
        arena: "crucible",
        mode: Mode::Deathmatch,
        size: STANDARD,
        seconds: &[20, 30, 40],
    },
];

/// What only the game itself shows in a view.
const TOUR: &[(&str, Step)] = &[
    ("views-countdown", |driver| driver.seat_pads(4).choose(0, "Done").choose(0, "Play").choose(0, "Start")),
    ("views-killcam", |driver| {
        while driver.wait(0.25).find("KILLCAM").is_none() && driver.game.menu().is_none() {}
        driver.send_from(0, InputKind::Press(Control::Pad(Button::Select)))
    }),
];

pub(crate) fn render(gallery: &Gallery) -> BenchResult {
    run_tour(TOUR, gallery, STANDARD)?;
    for shoot in SHOOTS {
        shoot.render(gallery, "wgpu", || gallery.open_renderer(shoot.size))?;
        shoot.render(gallery, "software", || {
            Ok(SoftwareRenderer::open(Target::Offscreen, shoot.size, gallery.quality.into())?)
        })?;
    }
    Ok(())
}

impl Shoot {
    fn render<R: Renderer>(&self, gallery: &Gallery, kind: &str, open: impl FnOnce() -> BenchResult<R>) -> BenchResult {
        let names = (0..).map(|index: usize| format!("views-{}-{kind}-{index}", self.name));
        let shots: Vec<_> = self.seconds.iter().zip(names).filter(|(_, name)| gallery.wants(name)).collect();
        if shots.is_empty() {
            return Ok(());
        }
        let level = Level::new(Arena::find(self.arena, Path::new(""))??, Tuning::default());
        let mut game = BotMatch::in_mode(level, self.mode, BOTS, &[Skill::Normal, Skill::Hard], Seed(1));
        let (mut renderer, players) = (open()?, Vec::from_iter((0..self.views).map(PlayerId)));
        let mut viewport = Viewport::split(game.step(), &players, Comfort::default(), &mut renderer);
        for (seconds, name) in shots {
            let scene = loop {
                let world = game.step();
                viewport.observe(world);
                if world.next_tick().0 >= u64::from(seconds * TICK_RATE) {
                    break viewport.build_scene(world, self.size, &mut renderer);
                }
            };
            gallery.add(&name, &scene, &mut renderer)?;
        }
        Ok(())
    }
}
