//! The rail-shard: charge, speed, damage and reload.

use systemflare_core::PropKind;
use systemflare_sim::PlayerState;

use super::*;

fn shooter(speed: f64, charge: u32) -> ScenarioBuilder {
    scenario().weightless().velocity([0.0, 0.0, -speed]).hold("secondary", 0..charge)
}

#[test]
fn a_shot_adds_the_shooters_energy_to_the_charge_up_to_the_rail_cap() {
    for (own, charge, expected) in
        [(0.0, 60, 45.0), (0.0, 200, 45.0), (0.0, 30, 35.0), (24.0, 60, 51.0), (TERMINAL, 60, 75.0)]
    {
        let (tick, kind, velocity) = shooter(own, charge).run(210).only_throw();
        assert_eq!((tick, kind), (charge as usize, ThrowKind::Rail));
        assert_near(velocity.z, -expected, 1e-9);
    }
    assert_near(shooter(TERMINAL, 60).tuning("tiers.rail_cap = 1.1").run(61).only_throw().2.norm(), 66.0, 1e-9);
}

#[test]
fn a_shot_appears_on_release_and_flies_with_no_drop_or_drag() {
    let run = scenario().hold("secondary", 0..60).run(200);
    assert!(run.ticks[59].props.is_empty() && run.prop(60).kind == PropKind::Rail);
    let motion = run.prop(199).motion;
    assert!(motion.position.z < -50.0 && EYE - motion.position.y < 0.25);
    assert_near(motion.velocity.norm(), HIGH, 1e-9);
}

#[test]
fn a_shot_is_weak_when_camping_and_just_short_of_a_kill_at_terminal_however_the_victim_moves() {
    for (own, victim_speed, damage) in [(0.0, 0.0, 34.2), (0.0, 20.0, 34.2), (TERMINAL, 0.0, 95.0)] {
        let run = shooter(own, 60).other_player([0.0, 0.0, -20.0 - own * 1.5]).speed(victim_speed).run(250);
        let hit = run.hits()[0];
        assert_eq!(
            (hit.kind, hit.reaction, run.second_player(hit.tick).state()),
            (HitKind::Rail, Reaction::MicroStagger, PlayerState::Air)
        );
        assert_near(hit.damage, damage, 1e-9);
    }
}

#[test]
fn a_shot_never_alters_a_stun_in_progress() {
    let stunned = |setup: ScenarioBuilder| {
        setup.other_player([0.0, 0.0, -20.0]).prop("crate", [0.0, CHEST, -19.0], "velocity = [0, 0, -26]").run(200)
    };
    let (shot, left_alone) = (
        stunned(shooter(0.0, 1).tuning("knockback.lift = 0\nknockback.massive = 0.1")),
        stunned(scenario().weightless().tuning("knockback.lift = 0\nknockback.massive = 0.1")),
    );
    assert!(shot.hits()[1].kind == HitKind::Rail && shot.hits()[1].tick < 140);
    assert!((0..200).all(|tick| (shot.second_player(tick).state(), shot.second_player(tick).position())
        == (left_alone.second_player(tick).state(), left_alone.second_player(tick).position())));
}

#[test]
fn shots_are_0_8_s_apart_and_a_forced_release_fires_nothing() {
    let shots = |second| shooter(0.0, 10).hold("secondary", 20..second).run(120).throws().len();
    assert_eq!([shots(105), shots(106)], [1, 2]);
    assert_eq!(shooter(0.0, 60).tap("cancel", 60).run(90).throws(), []);
}

#[test]
fn held_debris_and_the_hook_are_usable_on_the_tick_of_the_shot() {
    let armed = shooter(0.0, 60).holding("crate").block([0.0, 0.0, -60.0], [9.0, 9.0, 1.0]);
    let run = armed.hold("primary", 10..20).hold("primary", 30..60).hold("hook", 50..70).run(61);
    let kinds: Vec<_> = run.throws().iter().map(|(tick, (kind, _))| (*tick, *kind)).collect();
    assert_eq!(kinds, [(60, ThrowKind::Rail), (60, ThrowKind::Aimed)]);
    assert!(run[50].tether().is_some());
}

#[test]
fn a_spent_shot_is_an_ordinary_shard_with_the_same_id() {
    let run = scenario().block([0.0, 5.0, -10.0], [9.0, 10.0, 1.0]).hold("secondary", 0..60).run(400);
    let spent = run.prop(399);
    assert!(spent.id == run.prop(60).id && spent.kind == PropKind::Shard && spent.is_loose());
    assert!((spent.motion.position - Vec3::new(0.0, 0.0, -9.5)).norm() < 6.0);
}

#[test]
fn a_spent_shard_is_no_one_hit_kill_and_the_arenas_debris_is() {
    let thrown = |armed: ScenarioBuilder| {
        let flicked =
            armed.facing(120.0, -80.0).tap("catch", 10).hold("primary", 11..31).turning([-720.0, 480.0], 11..31);
        flicked.other_player([0.0, 0.0, -30.0]).run(200).only_hit()
    };
    let (spent, fresh) =
        (thrown(scenario().hold("secondary", 0..2)), thrown(scenario().prop("shard", [1.0, 0.1, 0.0], "")));
    assert!(spent.damage < 50.0 && spent.speed < HIGH && fresh.reaction == Reaction::Kill);
}
