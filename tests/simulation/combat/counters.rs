//! Each counter in the player's guide works, and the attack succeeds without it.

use super::cover::wall;
use super::*;

const RANGE: f64 = 30.0;

/// The final health of player 1, who faces player 0 from [`RANGE`] ahead: first without `counter`, then with it.
fn health_after(attack: &ScenarioBuilder, counter: impl Fn(ScenarioBuilder) -> ScenarioBuilder) -> [f64; 2] {
    let victim = || attack.clone().other_player([0.0, 0.0, -RANGE]).facing(180.0, 0.0);
    [victim(), counter(victim())].map(|setup| setup.run(300).second_player(299).health())
}

fn dash_aside(tick: u32) -> impl Fn(ScenarioBuilder) -> ScenarioBuilder {
    move |setup| setup.moving([1.0, 0.0], tick..300).tap("dash", tick)
}

fn stomp() -> ScenarioBuilder {
    scenario().speed(55.0).hold("slide", ALWAYS)
}

/// It leaves on tick 32.
fn throw() -> ScenarioBuilder {
    scenario().holding("crate").facing(-120.0, -0.7).hold("primary", 0..32).flick(120.0, 1)
}

/// The hook is let go on tick 95.
fn whip() -> ScenarioBuilder {
    scenario().facing(-120.0, -7.0).prop("crate", [8.66, 0.4, 5.0], "").hold("hook", 0..95).flick(120.0, 60)
}

#[test]
fn a_stomp_is_dashed_across_softened_by_running_with_it_or_beaten_by_more_speed() {
    assert_eq!(health_after(&stomp(), dash_aside(30)), [0.0, 100.0]);
    let fleeing = |setup: ScenarioBuilder| setup.moving([0.0, -1.0], ALWAYS).hold("afterburner", ALWAYS);
    assert!(health_after(&stomp(), fleeing)[1] > 0.0);
    assert_eq!(health_after(&stomp(), |setup| setup.velocity([0.0, 0.0, 59.0]).hold("slide", ALWAYS))[1], 100.0);
}

#[test]
fn a_throw_is_caught_dashed_from_or_stopped_by_crates() {
    assert_eq!(health_after(&throw(), |setup| setup.tap("catch", 60)), [0.0, 100.0]);
    assert_eq!(health_after(&throw(), dash_aside(50))[1], 100.0);
    assert!(health_after(&throw(), |setup| wall(setup, RANGE - 3.0, [3, 3]))[1] > 80.0);
}

#[test]
fn a_whipped_prop_cannot_be_caught_but_is_dashed_from_or_stopped_by_crates() {
    for tick in (110..150).step_by(10) {
        assert_eq!(health_after(&whip(), |setup| setup.tap("catch", tick)), [0.0; 2]);
    }
    assert_eq!(health_after(&whip(), dash_aside(112))[1], 100.0);
    assert!(health_after(&whip(), |setup| wall(setup, RANGE - 3.0, [3, 3]))[1] > 80.0);
}

#[test]
fn a_flail_does_not_reach_5_au() {
    let hits = |distance: f64| whip().hold("hook", ALWAYS).other_player([0.0, 0.0, -distance]).run(160).hits().len();
    assert_eq!([hits(4.0), hits(5.0)], [1, 0]);
}

#[test]
fn a_rail_shard_misses_whoever_changes_direction() {
    let [hit, dodged] = health_after(&scenario().facing(0.0, -0.7).hold("secondary", 0..60), dash_aside(90));
    assert!((60.0..100.0).contains(&hit) && dodged == 100.0);
}

#[test]
fn a_tether_is_broken_by_dashing_straight_away() {
    let tether = scenario().facing(0.0, -0.7).hold("hook", ALWAYS);
    let [reeled, free] = health_after(&tether, |setup| setup.moving([0.0, -1.0], 30..300).tap("dash", 30));
    assert!(reeled < 100.0 && free == 100.0);
}

#[test]
fn a_re_route_kills_the_thrower_unless_they_catch_it_or_threw_from_behind() {
    let returned = |attack: ScenarioBuilder, yaw: f64| {
        let catcher =
            attack.other_player([0.0, 0.0, -RANGE]).facing(yaw, -0.7).tap("catch", 60).hold("primary", 50..90);
        let run = catcher.run(200);
        (run.last().is_alive(), run.killing_attacks())
    };
    assert_eq!(returned(throw(), 180.0), (false, vec![Attack::Reroute]));
    assert_eq!(returned(throw().tap("catch", 95), 180.0), (true, vec![]));
    assert_eq!(returned(throw(), 0.0), (true, vec![Attack::Throw]));
}

#[test]
fn each_kill_is_credited_to_its_attack() {
    let moves = |attack: ScenarioBuilder| attack.other_player([0.0, 0.0, -RANGE]).run(700).killing_attacks();
    let rail =
        (0..3).fold(scenario().facing(0.0, -0.7), |setup, shot| setup.hold("secondary", shot * 120..shot * 120 + 60));
    let slam = scenario().tuning("crash.damage = 100").facing(0.0, -0.7).hold("hook", ALWAYS);
    let all = [stomp(), throw(), whip(), rail, slam, scenario().at([0.0, -99.0, 0.0])].map(moves);
    use Attack::*;
    assert_eq!(all, [[Stomp], [Throw], [Whip], [Rail], [Body], [Other]].map(Vec::from));
}
