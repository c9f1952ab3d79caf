//! The mutators that switch attacks off, and the one that makes them all kill.

use systemflare_sim::{Event, SurvivalEvent};

use super::*;

/// Player 0 makes one attack that does not kill, on whatever stands 12 AU ahead.
fn attacks() -> [ScenarioBuilder; 3] {
    let thrown = "velocity = [0, 0, -30]\nthrown_by = 0";
    [
        scenario().hold("secondary", 0..60),
        scenario().prop("crate", [0.0, 1.4, -4.0], thrown),
        scenario().speed(32.0).hold("slide", ALWAYS),
    ]
}

fn on_a_player(attack: ScenarioBuilder, mutators: &[&str]) -> ScenarioRun {
    attack.mutators(mutators).other_player([0.0, 0.0, -12.0]).run(120)
}

/// The brute has its back turned, and survives any one of these attacks.
fn on_an_enemy(attack: ScenarioBuilder, mutators: &[&str]) -> ScenarioRun {
    attack.mutators(mutators).enemy("brute", [0.0, 1.4, -12.0], "asleep = true").run(120)
}

#[test]
fn each_only_leaves_its_own_attack_and_two_leave_both_against_players_and_enemies_alike() {
    for (mutators, rail_debris_and_stomp) in [
        (&[][..], [true, true, true]),
        (&["rail-only"], [true, false, false]),
        (&["debris-only"], [false, true, false]),
        (&["stomps-only"], [false, false, true]),
        (&["rail-only", "debris-only"], [true, true, false]),
        (&["stomps-only", "rail-only"], [true, false, true]),
        (&["debris-only", "stomps-only"], [false, true, true]),
    ] {
        let hurts_player = attacks().map(|attack| on_a_player(attack, mutators).second_player(119).health() < 100.0);
        let hurts_enemy = attacks().map(|attack| on_an_enemy(attack, mutators).world.enemies()[0].health < 90.0);
        assert_eq!([hurts_player, hurts_enemy], [rail_debris_and_stomp; 2], "{mutators:?}");
    }
}

#[test]
fn a_rail_that_is_off_refuses_the_press_and_charges_nothing() {
    let run = scenario().mutators(&["debris-only"]).hold("secondary", 5..70).run(80);
    assert_eq!(run.ticks_with(|event| matches!(event, Event::Refused { .. } | Event::Charge { .. })), [5]);
    assert!(run.world.props().is_empty() && run[60].rail().charging().is_none());
}

#[test]
fn with_bodies_off_reeling_somebody_in_does_not_knock_them_down() {
    let reel = |mutators| scenario().mutators(mutators).hold("hook", ALWAYS).other_player([0.0, 0.0, -30.0]).run(240);
    assert_eq!([&[][..], &["rail-only"]].map(|mutators| reel(mutators).knockdowns().len()), [1, 0]);
}

#[test]
fn with_debris_off_a_flail_is_harmless_and_a_crate_that_no_player_threw_still_hurts() {
    let flail = |mutators| {
        let setup = scenario().mutators(mutators).prop("crate", [0.0, EYE, -6.0], "").hold("hook", ALWAYS);
        setup.flick(130.0, 50).other_player([2.1, 0.0, 2.1]).run(160).hits().len()
    };
    assert!(flail(&[]) > 0 && flail(&["rail-only"]) == 0);
    assert_eq!(scenario().mutators(&["rail-only"]).incoming("crate", 5.0, 30.0, "").run(40).hits().len(), 1);
}

#[test]
fn one_hit_kills_with_any_attack_and_any_health_but_a_hard_landing_does_not() {
    let is_enemy_death = |event: &Event| matches!(event, Event::Survival(SurvivalEvent::EnemyDeath { .. }));
    for attack in attacks() {
        assert_eq!(on_a_player(attack.clone(), &[]).deaths(), []);
        assert_eq!(on_a_player(attack.clone().tuning("body.health = 900"), &["one-hit-kills"]).deaths().len(), 1);
        assert_eq!(on_an_enemy(attack, &["one-hit-kills"]).ticks_with(is_enemy_death).len(), 1);
    }
    let fall = scenario().mutators(&["one-hit-kills"]).at([0.0, 5.0, 0.0]).velocity([0.0, -40.0, 0.0]).run(40);
    assert_eq!((fall.only_hit().damage, fall.deaths().len()), (12.0, 0));
}

#[test]
fn the_crosshair_flares_exactly_when_a_stomp_would_kill() {
    let flares = |mutators: &[&str]| {
        [20.0, 30.0, 50.0].map(|speed| {
            let run = scenario().mutators(mutators).speed(speed).hold("slide", ALWAYS).run(1);
            run.last().speed_effects(run.world.level().tuning()).flare > 0.0
        })
    };
    assert_eq!(flares(&[]), [false, false, true]);
    assert_eq!(flares(&["one-hit-kills"]), [false, true, true]);
    assert_eq!(flares(&["one-hit-kills", "rail-only"]), [false; 3]);
}
