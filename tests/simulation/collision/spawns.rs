//! Spawning: no player spawns on top of another, or on a trap.

use systemflare_arena::{Arena, match_arenas};
use systemflare_core::{PlayerId, Seed, Tuning};
use systemflare_sim::{Level, Mode, Player, World};

use super::*;

const BODY_WIDTH: f64 = 0.8;

fn small_level(more: &str) -> Level {
    let arena = format!("format = 1\nbounds = {{ min = [-99, -30, -99], max = [99, 99, 99] }}\n{more}");
    Level::from_texts(&arena, "format = 1").unwrap()
}

fn with_players(level: Level, mode: Mode, count: usize) -> World {
    let mut world = World::new(level, mode, Seed(1));
    for _ in 0..count {
        world.spawn_player();
    }
    world
}

fn min_gap(players: &[Player]) -> f64 {
    let pairs = players.iter().enumerate().flat_map(|(index, a)| players[..index].iter().map(move |b| (a, b)));
    min_of(pairs.map(|(a, b)| (a.position() - b.position()).norm()))
}

#[test]
fn players_on_one_spot_ease_apart_within_two_seconds() {
    for count in [2, 3, 8] {
        let run = (1..count).fold(scenario(), |setup, _| setup.other_player([0.0; 3])).run(240);
        assert_within(min_gap(run.world.players()), BODY_WIDTH - 1e-3..1.5 * BODY_WIDTH);
        assert!(run.max_speed() < BASE * 2.0, "{count}");
    }
}

#[test]
fn sixteen_start_apart_and_stay_put_in_every_arena_and_mode() {
    for name in match_arenas() {
        for mode in [Mode::Deathmatch, Mode::Teams] {
            let arena = Arena::find(name, "".as_ref()).unwrap().unwrap();
            let mut world = with_players(Level::new(arena, Tuning::default()), mode, 16);
            assert!(min_gap(world.players()) > 2.0, "{name}");
            step_idle(&mut world, 240);
            assert!(world.players().iter().all(|player| player.is_standing() && player.speed() == 0.0), "{name}");
        }
    }
}

#[test]
fn one_spawn_serves_everybody_and_puts_nobody_over_an_edge_or_behind_a_wall() {
    let ledge = "block = [{ center = [0, -1, 0], size = [30, 2, 6] }, { center = [2, 3, 0], size = [0.2, 6, 6] }]
        spawn = [{ position = [0, 0, 0] }]";
    let mut world = with_players(small_level(ledge), Mode::Deathmatch, 16);
    assert!(min_gap(world.players()) >= BODY_WIDTH);
    step_idle(&mut world, 240);
    assert!(world.players().iter().all(|player| player.position().y.abs() < 1e-6 && player.position().x < 2.0));
}

#[test]
fn a_respawn_steps_aside_from_whoever_stands_on_the_spawn() {
    let level =
        small_level("block = [{ center = [0, -1, 0], size = [96, 2, 96] }]\nspawn = [{ position = [0, 0, 0] }]");
    let mut world = with_players(level, Mode::Roam, 1);
    let late = world.join(Default::default(), None, Default::default());
    assert!((0..360).any(|_| world.step(&[]).contains(&Event::Respawn { player: late })));
    assert!(min_gap(world.players()) > 2.0 && world.player(PlayerId(0)).position() == Vec3::zeros());
}

#[test]
fn a_spawn_on_a_trap_trips_nobody_in_the_countdown_or_as_it_ends() {
    let trips = |size: [f64; 3], ticks: u32| {
        let level = small_level(&format!(
            "block = [{{ center = [0, -1, 0], size = [96, 2, 96] }}]
            spawn = [{{ position = [0, 0, 20] }}]
            trap = [{{ center = [0, 0.55, 20], size = {size:?} }}]"
        ));
        let mut world = with_players(level, Mode::Deathmatch, 4);
        (0..ticks).any(|_| world.step(&[]).iter().any(|event| matches!(event, Event::Trip { .. })))
    };
    assert!(!trips([6.0, 1.1, 0.4], 600));
    // There is nowhere to step aside to.
    assert!(!trips([200.0, 1.1, 200.0], 360) && trips([200.0, 1.1, 200.0], 362));
}
