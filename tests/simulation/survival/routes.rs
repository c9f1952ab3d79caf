//! Enemies find their way to a player wherever they are, so nobody can hide and no wave stalls.

use systemflare_arena::match_arenas;
use systemflare_physics::Capsule;
use systemflare_sim::PlayerStart;

use super::*;

fn arrivals(run: &ScenarioRun) -> usize {
    ticks_of(run, |event| matches!(event, SurvivalEvent::EnemyArrive { .. })).len()
}

/// Walls and a ceiling round the origin.
fn sealed(setup: ScenarioBuilder, width: f64, height: f64) -> ScenarioBuilder {
    let (out, long) = (width / 2.0 + 0.5, width + 2.0);
    let walls = [-out, out].into_iter().fold(setup, |setup, side| {
        let setup = setup.block([side, height / 2.0, 0.0], [1.0, height, long]);
        setup.block([0.0, height / 2.0, side], [long, height, 1.0])
    });
    walls.block([0.0, height + 0.5, 0.0], [long, 1.0, long])
}

#[test]
fn an_enemy_follows_a_player_round_a_corner_and_through_a_narrow_door_by_itself() {
    for kind in ["swarmer", "brute"] {
        // A wall too high to climb, with a door 1.2 wide that the player runs through and turns right from.
        let wall =
            scenario().block([-50.6, 50.0, -10.0], [100.0, 100.0, 1.0]).block([50.6, 50.0, -10.0], [100.0, 100.0, 1.0]);
        let runner =
            wall.block([0.0, 51.2, -10.0], [2.0, 97.6, 1.0]).moving([0.0, 1.0], 0..170).moving([1.0, 0.0], 170..300);
        let run = runner.enemy(kind, [6.0, 1.2, 12.0], "").run(1400);
        assert!(run.last().position().x > 8.0 && run.last().position().z < -11.0);
        assert!(!run.hits().is_empty() && arrivals(&run) == 0, "{kind}: {:?}", run.world.enemies());
    }
}

#[test]
fn an_enemy_does_not_follow_the_trail_of_a_fall_once_the_player_is_back() {
    let setup = in_a_break().tuning("survival.lost_time = 3600").at([2005.0, 0.0, 0.0]);
    let run = setup.enemy("swarmer", [2005.0, 0.9, -5.0], FACING).run(700);
    let back = ticks_of(&run, |event| matches!(event, SurvivalEvent::Fall { .. }))[0];
    let height = |tick: usize| run.ticks[tick].enemies[0].position.y;
    assert!(height(699) > height(back + 90), "{} after {}", height(699), height(back + 90));
}

#[test]
fn an_enemy_climbs_over_a_wall_and_up_to_a_perch() {
    let walled = scenario().block([0.0, 3.0, -10.0], [200.0, 6.0, 1.0]);
    let perched = scenario().block([0.0, 10.0, 0.0], [3.0, 20.0, 3.0]).at([0.0, 20.0, 0.0]);
    for setup in [walled, perched] {
        let run = setup.enemy("swarmer", [0.0, 0.9, -25.0], FACING).run(1100);
        assert!(!run.hits().is_empty() && arrivals(&run) == 0, "{:?}", run.world.enemies());
    }
}

#[test]
fn a_player_who_hangs_from_a_rope_is_not_out_of_reach() {
    let setup = scenario().tuning("hook.arrival = 0\ngravity = 0").at([0.0, 25.0, 0.0]);
    assert!(!setup.enemy("swarmer", [0.0, 0.9, -25.0], FACING).run(1000).hits().is_empty());
}

#[test]
fn every_kind_gets_at_a_player_in_a_sealed_room_or_a_crawl_space() {
    for kind in KINDS {
        for setup in [sealed(scenario(), 12.0, 6.0), sealed(scenario(), 2.0, 2.0)] {
            let run = setup.enemy(kind, [0.0, 3.0, -25.0], FACING).run(1500);
            assert!(!run.hits().is_empty(), "{kind}: {:?}", run.world.enemies());
        }
    }
    let crawling = sliding(scenario().at([0.0, 0.0, 30.0]), 20.0).block([0.0, 20.95, 0.0], [40.0, 40.0, 40.0]);
    let run = crawling.block([0.0, 1.0, -1.0], [40.0, 2.0, 1.0]).enemy("swarmer", [0.0, 0.9, 50.0], "").run(1800);
    assert!(run.last().position().z < 1.0 && !run.hits().is_empty(), "{:?}", run.world.enemies());
}

#[test]
fn bars_that_an_enemy_can_see_through_do_not_hold_it_off() {
    let bars = (-10..=10)
        .fold(scenario(), |setup, bar| setup.block([0.5 * f64::from(bar) + 0.25, 3.0, -1.5], [0.2, 6.0, 0.2]));
    let cage = bars.block([0.0, 6.5, 0.0], [12.0, 1.0, 4.0]).block([0.0, 3.0, 2.0], [12.0, 6.0, 1.0]);
    let cage = cage.block([-5.0, 3.0, 0.0], [1.0, 6.0, 4.0]).block([5.0, 3.0, 0.0], [1.0, 6.0, 4.0]);
    assert!(!cage.enemy("swarmer", [0.0, 0.9, -12.0], FACING).run(2400).hits().is_empty());
}

#[test]
fn in_every_arena_each_kind_arrives_in_the_open_and_attacks_a_player_who_camps() {
    const ALL_AT_ONCE: &str = "survival = { first_wave = 4, pause = 0, pack_gap = 0.1, swarmer.growth = 0 }";
    for name in match_arenas() {
        let level = std::sync::Arc::new(Level::new(arena(name), tuned(ALL_AT_ONCE).unwrap()));
        for spawn in level.arena().spawns.iter().step_by(3) {
            let mut world = World::new(level.clone(), Mode::Survival, Seed(1));
            world.skip_countdown();
            world.add_player(PlayerStart::from(spawn));
            let mut attackers = std::collections::BTreeSet::new();
            while attackers.len() < 4 {
                assert!(world.next_tick().seconds() < 30.0, "{name}, {spawn:?}: only {attackers:?}");
                world.set_health(ME, 100.0);
                for event in world.step(&[]).to_vec() {
                    match event {
                        Event::Survival(SurvivalEvent::EnemyAttack { kind, .. }) => _ = attackers.insert(kind),
                        Event::Survival(SurvivalEvent::EnemyArrive { position, .. }) => {
                            assert!(world.terrain().is_clear(&Capsule::sphere(position.into(), 0.3)), "{name}");
                        }
                        _ => {}
                    }
                }
            }
        }
    }
}
