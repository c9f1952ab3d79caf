//! Bots finding their way: indoors, by pads and portals, by jumps and by the hook.

mod check;
mod indoors;
mod leaps;
mod matches;

use std::sync::Arc;

use systemflare_bots::Match;
use systemflare_core::{Seed, Skill, Vec3};
use systemflare_sim::{Event, Level, Mode, PlayerStart, World};

/// Rules under which the hook reaches nothing, so that a bot has to take the way that a test has built for it.
const NO_HOOK: &str = "hook.range = 0.5";

/// A box from one corner to the other, as a `[[block]]` that further keys can follow.
fn block(from: [f64; 3], to: [f64; 3]) -> String {
    let (from, to) = (Vec3::from(from), Vec3::from(to));
    let (center, size): ([f64; 3], [f64; 3]) = (from.lerp(&to, 0.5).into(), (to - from).abs().into());
    format!("[[block]]\ncenter = {center:?}\nsize = {size:?}\n")
}

/// The floor, the ceiling and the four walls round the space from `min` to `max`.
fn room(min: [f64; 3], max: [f64; 3]) -> String {
    let side = |axis: usize, from: f64| {
        let (mut low, mut high) = (min.map(|part| part - 1.0), max.map(|part| part + 1.0));
        (low[axis], high[axis]) = (from, from + 1.0);
        block(low, high)
    };
    (0..3).flat_map(|axis| [side(axis, min[axis] - 1.0), side(axis, max[axis])]).collect()
}

fn arena_text(entries: &str, spawns: &[[f64; 3]]) -> String {
    let spawns: String = spawns.iter().map(|feet| format!("[[spawn]]\nposition = {feet:?}\n")).collect();
    format!("format = 2\nbounds = {{ min = [-900, -40, -900], max = [900, 200, 900] }}\n{entries}\n{spawns}")
}

/// What a bot did on its way to a player who stood still.
#[derive(Debug, Default)]
struct Trip {
    seconds: f64,
    launches: usize,
    teleports: usize,
    shatters: usize,
}

/// A bot's trips from `from` to a player at `to`, for each skill with a few seeds. It must stand beside the player
/// within `seconds`, and never die.
#[track_caller]
fn trips(entries: &str, rules: &str, from: [f64; 3], to: [f64; 3], seconds: u32) -> Vec<Trip> {
    // No attack does any harm or moves anybody, so the player stays where they are.
    let rules = format!("format = 1\nrail.damage = 0\nrail.charge = 60\ntether.pull = 0\n{rules}");
    let level = Arc::new(Level::from_texts(&arena_text(entries, &[from]), &rules).unwrap());
    let mut trips = Vec::new();
    for (seed, skill) in (1..=6).zip([Skill::Easy, Skill::Normal, Skill::Hard].into_iter().cycle()) {
        let mut world = World::new(level.clone(), Mode::Scenario, Seed(seed));
        let [bot, player] =
            [from, to].map(|feet| world.add_player(PlayerStart { position: feet.into(), ..PlayerStart::default() }));
        let (mut game, mut trip) = (Match::from_world(world), Trip::default());
        game.add_bot(bot, skill);
        loop {
            let world = game.step([]);
            let count = |is_it: fn(&Event) -> bool| world.events().iter().filter(|event| is_it(event)).count();
            trip.launches += count(|event| matches!(event, Event::Launch { .. }));
            trip.teleports += count(|event| matches!(event, Event::Teleport { .. }));
            trip.shatters += count(|event| matches!(event, Event::Shatter { .. }));
            trip.seconds = world.next_tick().seconds();
            let [me, them] = [bot, player].map(|id| world.player(id).chest(level.tuning()));
            if (me - them).norm() < 6.0 && (me.y - them.y).abs() < 1.5 && world.terrain().has_line_of_sight(me, them) {
                break;
            }
            let is_going = world.player(bot).is_alive() && trip.seconds < f64::from(seconds);
            assert!(is_going, "{skill:?}, seed {seed}: at {me:?} after {trip:?}");
        }
        trips.push(trip);
    }
    trips
}
