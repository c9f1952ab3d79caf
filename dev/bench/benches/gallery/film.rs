//! The best few seconds of a bots' match, through the eyes of the bot that made them.

use systemflare_arena::Arena;
use systemflare_bots::Skill;
use systemflare_core::{PlayerId, Seed, TICK_RATE, Tuning};
use systemflare_game::Viewport;
use systemflare_scene::Size;
use systemflare_settings::Comfort;
use systemflare_sim::{Event, Level, World};
use systemflare_tools::BotMatch;

use crate::{Album, Outcome, open_renderer};

const SIZE: Size = Size { width: 960, height: 540 };
const BOTS: u16 = 8;
const SEARCHED: usize = 180 * TICK_RATE as usize;
const LENGTH: usize = 5 * TICK_RATE as usize;
/// Twenty frames a second.
const TICKS_A_FRAME: usize = 6;

pub(crate) fn shoot(album: &Album) -> Outcome {
    if !album.wants("film") {
        return Ok(());
    }
    let (player, start) = best_moment().ok_or("the match is shorter than the film")?;
    let (mut game, mut renderer) = (new_match(), open_renderer(SIZE)?);
    let mut onlooker = Viewport::new(game.step(), player, Comfort::default(), &mut renderer);
    for tick in 1..start + LENGTH {
        let world = game.step();
        onlooker.observe(world);
        if tick >= start && (tick - start).is_multiple_of(TICKS_A_FRAME) {
            let scene = onlooker.build_scene(world, SIZE, &mut renderer);
            album.add(&format!("film-{:03}", (tick - start) / TICKS_A_FRAME), &scene, &mut renderer)?;
        }
    }
    Ok(())
}

fn new_match() -> BotMatch {
    BotMatch::new(Level::new(Arena::default(), Tuning::default()), BOTS.into(), &[Skill::Hard, Skill::Easy], Seed(1))
}

/// Whose view, and from which tick.
fn best_moment() -> Option<(PlayerId, usize)> {
    let mut game = new_match();
    let thrills: Vec<[f64; BOTS as usize]> = (0..SEARCHED)
        .map(|_| {
            let world = game.step();
            std::array::from_fn(|player| thrill(world, PlayerId(player as u16)))
        })
        .collect();
    let clips = thrills.windows(LENGTH).enumerate().step_by(30).flat_map(|(start, clip)| {
        // What happens at either end is half seen.
        let middle = &clip[LENGTH / 10..LENGTH * 5 / 6];
        (0..BOTS).map(move |id| (middle.iter().map(|tick| tick[usize::from(id)]).sum::<f64>(), PlayerId(id), start))
    });
    clips.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, player, start)| (player, start))
}

/// Speed and kills are worth watching. Lying on the floor, or staring at it, is not.
fn thrill(world: &World, id: PlayerId) -> f64 {
    let player = world.player(id);
    let kills =
        world.events().iter().filter(|event| matches!(event, Event::Death { killer, .. } if *killer == Some(id)));
    let pace = if player.is_standing() { player.speed() - player.aim().pitch().abs() / 2.0 } else { -100.0 };
    pace + 5000.0 * kills.count() as f64
}
