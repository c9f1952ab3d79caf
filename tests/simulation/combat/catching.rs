//! Catching, skidding and re-routing.

use systemflare_core::PropId;
use systemflare_core::math::angle_between;
use systemflare_sim::{CatchKind, PlayerState};

use super::*;

fn catches(run: &ScenarioRun) -> Vec<(usize, CatchKind)> {
    run.find_events(|event| if let Event::Catch { kind, .. } = event { Some(kind) } else { None })
}

/// A prop that comes within 3 AU halfway through tick 30.
fn arriving(kind: &str, speed: f64) -> ScenarioBuilder {
    scenario().without_drag().tuning("gravity = 0").incoming(kind, 3.0 + speed * 30.5 * TICK, speed, "")
}

#[test]
fn the_window_is_18_ticks() {
    let pressed_on = |tick| arriving("crate", 60.0).tap("catch", tick).run(60);
    assert_eq!((catches(&pressed_on(13)), pressed_on(13).hits().len()), (vec![(30, CatchKind::Skid)], 0));
    assert_eq!((catches(&pressed_on(12)), pressed_on(12).hits().len()), (vec![], 1));
    assert_eq!(pressed_on(13).last().held_prop(), Some(PropId(0)));
}

#[test]
fn nothing_is_caught_from_behind_and_a_rail_shard_never_is() {
    assert_eq!(arriving("crate", 30.0).facing(180.0, 0.0).tap("catch", 25).run(60).hits().len(), 1);
    let run =
        scenario().tap("catch", 66).other_player([0.0, 0.0, -6.0]).facing(180.0, 0.0).hold("secondary", 0..64).run(90);
    assert_eq!((catches(&run), run.only_hit().kind), (vec![], HitKind::Rail));
}

#[test]
fn a_window_that_catches_nothing_costs_0_6_s() {
    let opened = |again| {
        scenario().tap("catch", 0).tap("catch", again).run(100).ticks_with(|event| matches!(event, Event::Reach { .. }))
    };
    assert_eq!((opened(89), opened(90)), (vec![0], vec![0, 90]));
}

#[test]
fn the_same_button_picks_up_and_a_full_hand_drops_the_old_prop() {
    let run = scenario()
        .holding("shard")
        .prop("crate", [0.0, 0.4, -2.5], "")
        .prop("crate", [9.0, 0.4, 0.0], "")
        .tap("catch", 5)
        .run(60);
    assert!(run[5].held_prop() == Some(PropId(1)) && run.prop(5).is_loose());
}

#[test]
fn mashing_catches_no_more_beside_debris_than_on_bare_ground() {
    let caught = |has_debris: bool, every: usize| {
        let is_caught = |tick: &u32| {
            let setup =
                if has_debris { scenario().holding("shard").prop("shard", [1.0, 0.1, 0.0], "") } else { scenario() };
            let shot = setup.without_drag().incoming("crate", 3.0 + 60.0 * (f64::from(*tick) + 0.5) * TICK, 60.0, "");
            !catches(&(0..200).step_by(every).fold(shot, |setup, press| setup.tap("catch", press)).run(200)).is_empty()
        };
        (20..190).step_by(5).filter(is_caught).count()
    };
    for every in [2, 19, 40] {
        assert!(caught(true, every) <= caught(false, every) && caught(false, every) > 0, "{every}");
    }
}

#[test]
fn a_catch_is_clean_below_chained_and_a_skid_in_proportion_to_momentum_above() {
    let skid = |kind, speed| {
        let run = arriving(kind, speed).tap("catch", 25).run(200);
        (
            catches(&run)[0].1,
            run.each(|player| player.state()).iter().filter(|&&state| state == PlayerState::Skid).count(),
            run.last().position().z,
        )
    };
    assert_eq!(skid("crate", 24.9), (CatchKind::Clean, 0, 0.0));
    for (kind, speed, ticks) in
        [("crate", CHAINED, 25), ("crate", 60.0, 60), ("crate", 120.0, 120), ("shard", 60.0, 15)]
    {
        let (catch, skidded, shoved) = skid(kind, speed);
        assert!(
            catch == CatchKind::Skid && skidded == ticks && shoved > 0.3,
            "{kind} at {speed}: {skidded} ticks, {shoved} AU"
        );
    }
}

#[test]
fn a_skid_locks_movement_but_not_the_throw_or_the_hook() {
    let skidding = arriving("crate", 60.0).tap("catch", 25).block([0.0, 9.0, -50.0], [20.0, 18.0, 1.0]);
    let run = skidding.tap("jump", 35).tap("dash", 36).hold("primary", 40..45).hold("hook", 50..60).run(60);
    assert!(run[49].velocity().z > 5.0 && run.max_height() < 1e-9);
    assert!(run.only_throw().0 == 45 && run[50].tether().is_some() && run[50].state() == PlayerState::Skid);
}

#[test]
fn a_reroute_leaves_at_once_along_the_look_at_both_speeds_added_up_to_the_counter_cap() {
    for (incoming, own, expected) in [(60.0, 0.0, 60.0), (60.0, 30.0, 90.0), (90.0, 50.0, 120.0)] {
        let setup = scenario()
            .weightless()
            .without_drag()
            .incoming("crate", 12.0, incoming, "thrown_by = 1")
            .speed(own)
            .facing(40.0, 0.0);
        let run = setup.hold("primary", 0..30).tap("catch", 3).other_player([-40.0, 0.0, -50.0]).run(120);
        let (tick, kind, velocity) = run.only_throw();
        assert_eq!((catches(&run), kind), (vec![(tick, CatchKind::Reroute)], ThrowKind::Reroute));
        assert_near(velocity.norm(), expected, 1e-9);
        assert!(angle_between(velocity, run[tick].aim().look()) < 1e-9);
    }
    let returned = scenario()
        .incoming("crate", 8.0, 60.0, "thrown_by = 1")
        .hold("primary", ALWAYS)
        .tap("catch", 0)
        .other_player([0.0, 0.0, -20.0])
        .run(90);
    assert_eq!((returned.only_hit().victim, returned.only_hit().attacker), (1, Some(0)));
}
