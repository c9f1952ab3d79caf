//! Pictures of moments that are found in real matches between bots, and not posed.

use std::path::Path;

use rand::RngExt;
use rand_pcg::Pcg32;
use systemflare_arena::{Arena, match_arenas};
use systemflare_core::{PlayerId, Seed, Skill, TICK_RATE, Tuning};
use systemflare_game::Viewport;
use systemflare_settings::Comfort;
use systemflare_sim::{Level, Mode, World};
use systemflare_tools::BotMatch;

use crate::{BenchResult, Gallery, STANDARD};

const BOTS: u16 = 8;
/// The search starts after the bots have spread out, and gives up after five minutes.
const SEARCH: std::ops::Range<usize> = 10 * TICK_RATE as usize..300 * TICK_RATE as usize;

#[derive(Clone, Copy)]
pub(crate) struct Moment {
    /// Its pictures are `match-NAME-0`, `match-NAME-1`, and so on.
    pub(crate) name: &'static str,
    pub(crate) arena: &'static str,
    pub(crate) mode: Mode,
    pub(crate) seed: u64,
    /// Whether the last tick was the moment, for this player. The pictures are through their eyes.
    pub(crate) is_now: fn(&World, PlayerId) -> bool,
    /// The time of each picture from the moment, in rising order. It may be negative.
    pub(crate) seconds: &'static [f64],
    pub(crate) comfort: fn() -> Comfort,
}

impl Moment {
    pub(crate) const DEFAULT: Self = Self {
        name: "",
        arena: "halo",
        mode: Mode::Deathmatch,
        seed: 1,
        is_now: |_, _| false,
        seconds: &[0.0],
        comfort: Comfort::default,
    };

    pub(crate) fn render(&self, gallery: &Gallery) -> BenchResult {
        let name = |index: usize| format!("match-{}-{index}", self.name);
        if !(0..self.seconds.len()).any(|index| gallery.wants(&name(index))) {
            return Ok(());
        }
        let (tick, player) = self.find()?;
        let tick_at = |seconds: f64| tick.saturating_add_signed((seconds * f64::from(TICK_RATE)) as isize);
        let shots = self.seconds.iter().enumerate().map(|(index, &seconds)| (tick_at(seconds), name(index)));
        self.shoot(gallery, player, shots)
    }

    /// The first tick and player for which it is the moment.
    fn find(&self) -> BenchResult<(usize, PlayerId)> {
        let mut game = self.new_match()?;
        for tick in 0..SEARCH.end {
            let world = game.step();
            let player = (0..BOTS).map(PlayerId).find(|&id| SEARCH.contains(&tick) && (self.is_now)(world, id));
            if let Some(player) = player {
                return Ok((tick, player));
            }
        }
        Err(format!("`{}` never happens in its match", self.name).into())
    }

    /// Plays the match through `player`'s eyes, and draws a picture at each tick of `shots`.
    fn shoot(&self, gallery: &Gallery, player: PlayerId, shots: impl Iterator<Item = (usize, String)>) -> BenchResult {
        let (mut game, mut renderer) = (self.new_match()?, gallery.open_renderer(STANDARD)?);
        let mut viewport = Viewport::new(game.step(), player, (self.comfort)(), &mut renderer);
        let mut ticks = 1..;
        for (due, name) in shots.filter(|(_, name)| gallery.wants(name)) {
            for tick in &mut ticks {
                let world = game.step();
                viewport.observe(world);
                if tick >= due {
                    let scene = viewport.build_scene(world, STANDARD, &mut renderer);
                    gallery.add(&name, &scene, &mut renderer)?;
                    break;
                }
            }
        }
        Ok(())
    }

    fn new_match(&self) -> BenchResult<BotMatch> {
        let level = Level::new(Arena::find(self.arena, Path::new(""))??, Tuning::default());
        Ok(BotMatch::in_mode(level, self.mode, BOTS.into(), &[Skill::Normal, Skill::Hard], Seed(self.seed)))
    }
}

/// Ten frames at random from matches in each arena in turn. `GALLERY_SEED` picks another ten.
pub(crate) fn render_random(gallery: &Gallery) -> BenchResult {
    let seed = std::env::var("GALLERY_SEED").map_or(Ok(1), |seed| seed.parse())?;
    for (index, arena) in Vec::from_iter(match_arenas()).into_iter().cycle().take(10).enumerate() {
        let name = format!("match-random-{index}");
        if gallery.wants(&name) {
            let mut rng = Pcg32::new(seed, index as u64);
            let moment = Moment { arena, seed: rng.random(), ..Moment::DEFAULT };
            let tick = rng.random_range(SEARCH.start..4 * SEARCH.start);
            moment.shoot(gallery, PlayerId(rng.random_range(0..BOTS)), [(tick, name)].into_iter())?;
        }
    }
    Ok(())
}
