//! Renders the README's film: the highest-scoring five seconds of a bot match, in first person.

use systemflare_arena::Arena;
use systemflare_core::{PlayerId, Seed, Skill, TICK_RATE, Tuning};
use systemflare_game::Viewport;
use systemflare_scene::Size;
use systemflare_settings::Comfort;
use systemflare_sim::{Event, Level, World};
use systemflare_tools::BotMatch;

use crate::{BenchResult, Gallery};

const SIZE: Size = Size { width: 960, height: 540 };
const BOTS: u16 = 8;
const SEARCH_TICKS: usize = 180 * TICK_RATE as usize;
const CLIP_TICKS: usize = 5 * TICK_RATE as usize;
/// Twenty frames a second.
const TICKS_PER_FRAME: usize = 6;

pub(crate) fn render(gallery: &Gallery) -> BenchResult {
    if !gallery.wants("film") {
        return Ok(());
    }
    let (player, start) = best_clip().ok_or("the match is shorter than the film")?;
    let (mut game, mut renderer) = (new_match(), gallery.open_renderer(SIZE)?);
    let mut viewport = Viewport::new(game.step(), player, Comfort::default(), &mut renderer);
    for tick in 1..start + CLIP_TICKS {
        let world = game.step();
        viewport.observe(world);
        if tick >= start && (tick - start).is_multiple_of(TICKS_PER_FRAME) {
            let scene = viewport.build_scene(world, SIZE, &mut renderer);
            gallery.add(&format!("film-{:03}", (tick - start) / TICKS_PER_FRAME), &scene, &mut renderer)?;
        }
    }
    Ok(())
}

fn new_match() -> BotMatch {
    BotMatch::new(Level::new(Arena::default(), Tuning::default()), BOTS.into(), &[Skill::Hard, Skill::Easy], Seed(1))
}

/// The player to follow, and the first tick.
fn best_clip() -> Option<(PlayerId, usize)> {
    let mut game = new_match();
    let scores: Vec<[f64; BOTS as usize]> = (0..SEARCH_TICKS)
        .map(|_| {
            let world = game.step();
            std::array::from_fn(|player| highlight_score(world, PlayerId(player as u16)))
        })
        .collect();
    let clips = scores.windows(CLIP_TICKS).enumerate().step_by(30).flat_map(|(start, clip)| {
        // An event near either end would be cut off.
        let middle = &clip[CLIP_TICKS / 10..CLIP_TICKS * 5 / 6];
        (0..BOTS).map(move |id| (middle.iter().map(|tick| tick[usize::from(id)]).sum::<f64>(), PlayerId(id), start))
    });
    clips.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, player, start)| (player, start))
}

/// Speed and kills are worth watching. Lying on the floor, or staring at it, is not.
fn highlight_score(world: &World, id: PlayerId) -> f64 {
    let player = world.player(id);
    let kills =
        world.events().iter().filter(|event| matches!(event, Event::Death { killer, .. } if *killer == Some(id)));
    let motion_score = if player.is_standing() { player.speed() - player.aim().pitch().abs() / 2.0 } else { -100.0 };
    motion_score + 5000.0 * kills.count() as f64
}
