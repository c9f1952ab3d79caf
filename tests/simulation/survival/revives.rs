//! Going down, being revived, falling, and joining late.

use systemflare_core::BodyClass;
use systemflare_sim::Score;

use super::*;

/// Adds a friend at `position`, who is downed at once and lies there.
fn with_downed_friend(setup: ScenarioBuilder, position: [f64; 3]) -> ScenarioBuilder {
    let overhead = [position[0], position[1] + 3.0, position[2]];
    setup.prop("shard", overhead, "velocity = [0, -30, 0]").other_player(position).with("health = 1")
}

fn revives(run: &ScenarioRun) -> Vec<Option<PlayerId>> {
    let pick = |event| if let SurvivalEvent::Revive { player: FRIEND, by } = event { Some(by) } else { None };
    survival_events(run, pick).into_iter().map(|(_, by)| by).collect()
}

#[test]
fn passing_a_downed_friend_at_chained_revives_them_where_they_lie_with_half_their_health() {
    let run = with_downed_friend(sliding(in_a_wave(), 26.0), [3.0, 0.0, -50.0]).run(280);
    let friend = run.world.player(FRIEND);
    assert_eq!((revives(&run), friend.health(), friend.is_protected()), (vec![Some(ME)], 50.0, true));
    assert!((friend.position() - Vec3::new(3.0, 0.0, -50.0)).norm() < 0.5);
    assert_eq!(run.world.referee().score(FRIEND).deaths, 1);
}

#[test]
fn passing_slowly_far_off_or_behind_a_wall_revives_nobody() {
    let walled = sliding(in_a_wave(), 26.0).block([1.5, 2.0, -50.0], [0.2, 4.0, 40.0]);
    for (setup, x) in [(sliding(in_a_wave(), 24.0), 1.0), (sliding(in_a_wave(), 26.0), 5.0), (walled, 3.0)] {
        let run = with_downed_friend(setup, [x, 0.0, -50.0]).run(400);
        assert!(!run.world.player(FRIEND).is_alive() && !is_over(&run.world), "{x}");
    }
}

#[test]
fn the_end_of_a_wave_gets_everybody_up() {
    // The wave is one enemy, too large to miss.
    let wave = "survival = { pause = 0, per_player = 0, swarmer = { speed = 0, count = 1, radius = 22 } }";
    let setup = scenario().mode("survival").tuning(wave).hold("secondary", 0..64);
    let run = with_downed_friend(setup, [0.0, 0.0, 50.0]).run(150);
    let cleared = ticks_of(&run, |event| matches!(event, SurvivalEvent::WaveClear { .. }))[0];
    assert!(!run.second_player(cleared - 1).is_alive() && run.second_player(cleared + 1).is_alive());
    assert_eq!(revives(&run), [None]);
}

#[test]
fn the_match_ends_on_the_tick_that_the_last_player_goes_down() {
    let setup = in_a_wave().with("health = 1").incoming("crate", 30.0, 30.0, "");
    let run = with_downed_friend(setup, [10.0, 0.0, 0.0]).run(240);
    let [(first, _), (last, _)] = run.deaths()[..] else { panic!("{:?}", run.deaths()) };
    assert!(first < last && revives(&run).is_empty());
    assert_eq!(run.world.referee().phase(), MatchPhase::Over(systemflare_core::Ticks(239 - last as u32)));
}

#[test]
fn a_fall_costs_health_and_puts_the_player_at_a_spawn_point_where_they_lie_if_it_downs_them() {
    let falling = |health: u32| {
        let setup = in_a_wave().tuning("survival.fall_damage = 30").at([3000.0, 0.0, 0.0]);
        setup.with(&format!("health = {health}")).other_player([50.0, 0.0, 0.0]).run(30)
    };
    for (health, left) in [(100, 70.0), (30, 0.0)] {
        let run = falling(health);
        let spawn = run.world.level().arena().spawns[0].position;
        assert_eq!(ticks_of(&run, |event| matches!(event, SurvivalEvent::Fall { player: ME })), [0]);
        assert_eq!((run.last().health(), run.last().is_alive()), (left, left > 0.0));
        assert!((run.last().position() - spawn).norm() < 1.0);
    }
}

#[test]
fn a_newcomer_enters_at_once_but_leaving_and_coming_back_is_no_revive() {
    let mut world = with_downed_friend(in_a_wave(), [10.0, 0.0, 0.0]).run(60).world;
    let score = world.referee().score(FRIEND);
    world.leave(FRIEND);
    let [back, new] = [score, Score::default()].map(|score| world.join(BodyClass::default(), None, score));
    step_idle(&mut world, 600);
    assert_eq!([back, new].map(|id| world.player(id).health()), [0.0, 100.0]);
    assert!(!world.player(new).is_enemy_of(world.player(ME)));
}
