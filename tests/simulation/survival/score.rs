//! The score, and its multipliers for speed and for variety.

use systemflare_core::Team;

use super::*;

fn scoring() -> ScenarioBuilder {
    in_a_break().tuning("survival.swarmer.points = 10")
}

fn points(run: &ScenarioRun) -> Vec<u32> {
    let pick = |event| if let SurvivalEvent::Points { points, .. } = event { Some(points) } else { None };
    survival_events(run, pick).into_iter().map(|(_, points)| points).collect()
}

#[test]
fn a_kill_is_worth_double_at_chained_and_treble_at_high() {
    let at = |speed| points(&sliding(scoring(), speed).enemy("swarmer", [0.0, 0.9, -6.0], ASLEEP_FACING).run(60));
    assert_eq!([20.0, 30.0, 50.0].map(at), [[10], [20], [30]]);
}

/// Player 0 kills with a throw at once, and with the rail at each of these ticks.
fn throw_then_rails(setup: ScenarioBuilder, shots: [u32; 2]) -> ScenarioRun {
    let setup = setup.prop("crate", [20.0, 0.9, 0.0], "velocity = [30, 0, 0]\nthrown_by = 0");
    let setup =
        setup.enemy("swarmer", [25.0, 0.9, 0.0], ASLEEP_FACING).enemy("swarmer", [0.0, EYE, -10.0], ASLEEP_FACING);
    let setup =
        setup.enemy("swarmer", [-10.0, EYE, 0.0], ASLEEP_FACING).turning([360.0, 0.0], shots[0] + 1..shots[0] + 31);
    shots.into_iter().fold(setup, |setup, shot| setup.hold("secondary", shot - 64..shot)).run(shots[1] + 60)
}

#[test]
fn each_different_move_in_the_last_20_seconds_raises_the_multiplier_and_a_repeat_does_not() {
    let run = throw_then_rails(scoring(), [100, 300]);
    assert_eq!(points(&run), [10, 20, 20]);
    let (referee, score) = (run.world.referee(), run.world.referee().score(ME));
    assert_eq!((score.kills, score.points, referee.points(Team::Dawn)), (3, 50, 50));
    assert_eq!(run.world.multiplier(ME).total(), 2);
    assert_eq!(points(&throw_then_rails(scoring(), [100, 2500])), [10, 20, 10]);
}

#[test]
fn the_team_keeps_the_points_of_a_player_who_leaves() {
    let setup = sliding(scoring(), 30.0).enemy("swarmer", [0.0, 0.9, -6.0], ASLEEP_FACING);
    let mut world = setup.other_player([50.0, 0.0, 0.0]).run(60).world;
    world.leave(ME);
    step_idle(&mut world, 2);
    assert_eq!((world.referee().points(Team::Dawn), is_over(&world)), (20, false));
}
