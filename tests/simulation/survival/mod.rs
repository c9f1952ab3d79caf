//! Survival: how each move meets each enemy, their attacks and routes, waves, the score and revives.

mod attacks;
mod bots;
mod hook;
mod moves;
mod properties;
mod revives;
mod routes;
mod score;
mod waves;

use std::path::Path;

use systemflare_arena::Arena;
use systemflare_core::{PlayerId, Seed, Tuning, Vec3};
use systemflare_datafile::SourceFile;
use systemflare_sim::{
    Attack, Enemy, EnemyKind, EnemyState, Event, Level, MatchPhase, Mode, Reaction, SurvivalEvent, World,
};
use testkit::*;

const ME: PlayerId = PlayerId(0);
const FRIEND: PlayerId = PlayerId(1);
const KINDS: [&str; 5] = ["swarmer", "thrower", "brute", "flyer", "colossus"];
/// For an enemy ahead of player 0.
const ASLEEP_FACING: &str = "asleep = true\nyaw = 180";
const ASLEEP_FACING_AWAY: &str = "asleep = true";
const FACING: &str = "yaw = 180";

/// Survival's rules, before the first wave.
fn in_a_break() -> ScenarioBuilder {
    scenario().mode("survival").tuning("survival.pause = 3600")
}

/// In the middle of a wave whose one enemy stays where it arrives, far off.
fn in_a_wave() -> ScenarioBuilder {
    let still = "survival.swarmer = { speed = 0, count = 1 }\nsurvival.lost_time = 3600";
    scenario().mode("survival").tuning("survival.pause = 0\nsurvival.arrival_distance = 300").tuning(still)
}

/// Player 0 slides toward -Z at `speed`.
fn sliding(setup: ScenarioBuilder, speed: f64) -> ScenarioBuilder {
    setup.tuning("slide.friction = 0").speed(speed).hold("slide", ALWAYS)
}

/// A prop of player 0's, flying level toward -Z from 2 ahead of them, at this height.
fn thrown(setup: ScenarioBuilder, kind: &str, height: f64, speed: f64) -> ScenarioBuilder {
    setup.without_drag().prop(kind, [0.0, height, -2.0], &format!("velocity = [0, 0, {}]\nthrown_by = 0", -speed))
}

fn survival_events<T>(run: &ScenarioRun, pick: impl Fn(SurvivalEvent) -> Option<T>) -> Vec<(usize, T)> {
    run.find_events(|event| if let Event::Survival(event) = event { pick(event) } else { None })
}

fn ticks_of(run: &ScenarioRun, wanted: impl Fn(SurvivalEvent) -> bool) -> Vec<usize> {
    survival_events(run, |event| wanted(event).then_some(())).into_iter().map(|(tick, ())| tick).collect()
}

/// The move that destroyed each enemy, in order.
fn kills(run: &ScenarioRun) -> Vec<Attack> {
    let pick = |event| if let SurvivalEvent::EnemyDeath { attack, .. } = event { Some(attack) } else { None };
    survival_events(run, pick).into_iter().map(|(_, attack)| attack).collect()
}

/// The move and the damage of each hit that an enemy survived.
fn wounds(run: &ScenarioRun) -> Vec<(Attack, f64)> {
    let pick = |event| match event {
        SurvivalEvent::EnemyHit { attack, damage, .. } => Some((attack, damage)),
        _ => None,
    };
    survival_events(run, pick).into_iter().map(|(_, wound)| wound).collect()
}

fn deflections(run: &ScenarioRun) -> usize {
    ticks_of(run, |event| matches!(event, SurvivalEvent::Deflect { .. })).len()
}

/// The first tick after which the first enemy is in `state`.
#[track_caller]
fn first_in(run: &ScenarioRun, state: EnemyState) -> usize {
    run.ticks.iter().position(|tick| tick.enemies.first().is_some_and(|enemy| enemy.state == state)).unwrap()
}

fn tuned(lines: &str) -> Option<Tuning> {
    SourceFile::new("tuning", &format!("format = 1\n{lines}")).parse().and_then(Tuning::from_file).ok()
}

fn arena(name: &str) -> Arena {
    Arena::find(name, Path::new("")).unwrap().unwrap()
}

/// A match past its countdown, whose players stand at the first spawn point.
fn survival_world(level: Level, players: usize, seed: u64) -> World {
    let mut world = World::new(level, Mode::Survival, Seed(seed));
    world.skip_countdown();
    for _ in 0..players {
        world.spawn_player();
    }
    world
}

fn is_over(world: &World) -> bool {
    matches!(world.referee().phase(), MatchPhase::Over(_))
}
