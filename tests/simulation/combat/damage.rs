//! Impact speed, the damage table, stomps and crashes.

use systemflare_core::PlayerId;
use systemflare_sim::{HitKind, PlayerState, Reaction};

use super::*;

fn hit_by(kind: &str, speed: f64, tip: &str) -> ScenarioRun {
    scenario().weightless().without_drag().incoming(kind, 3.0, speed, &format!("tip = {tip}")).run(40)
}

#[test]
fn each_kind_of_hit_follows_the_table_on_both_sides_of_each_tier() {
    use Reaction::*;
    let kinds = [
        ("crate", "[0, 0, 1]", HitKind::Blunt, 1.0, [Stagger, Knockdown]),
        ("shard", "[1, 0, 0]", HitKind::Flat, 0.6, [Stagger, Knockdown]),
        ("shard", "[0, 0, 1]", HitKind::Pierce, 1.2, [MicroStagger, MicroStagger]),
    ];
    for (prop, tip, kind, factor, [light, heavy]) in kinds {
        assert_eq!(hit_by(prop, 9.9, tip).hits(), []);
        for (speed, reaction) in [
            (BASE, light),
            (24.9, light),
            (CHAINED, heavy),
            (44.9, heavy),
            (HIGH, Kill),
            (TERMINAL, Kill),
            (120.0, Kill),
        ] {
            let run = hit_by(prop, speed, tip);
            let (hit, squared) = (run.only_hit(), 100.0 * (f64::min(speed, TERMINAL) / HIGH).powi(2) * factor);
            assert_eq!((hit.kind, hit.reaction, hit.attacker), (kind, reaction, None), "{speed}");
            assert_near(hit.speed, speed, 1e-9);
            assert_near(hit.damage, if reaction == Kill { squared.max(100.0) } else { squared.min(95.0) }, 1e-9);
            assert_near(run.last().health(), (100.0 - hit.damage).max(0.0), 1e-9);
            assert_eq!(
                [run.knockdowns().len(), run.deaths().len()],
                [reaction == Knockdown, reaction == Kill].map(usize::from)
            );
        }
    }
}

#[test]
fn knockback_is_minor_then_high_or_massive_and_mass_scales_it_but_not_damage() {
    let pushed = |prop, speed, tip| hit_by(prop, speed, tip).last().speed();
    assert_within(pushed("crate", 20.0, "[0, 0, 1]"), 1.0..5.0);
    assert_within(pushed("shard", 35.0, "[1, 0, 0]"), 8.0..pushed("crate", 35.0, "[0, 0, 1]"));
    assert_eq!(pushed("shard", 35.0, "[0, 0, 1]"), 0.0);
    let [light, heavy] = ["light", "heavy"].map(|body_class| {
        scenario().weightless().with(&format!("frame = {body_class:?}")).incoming("crate", 3.0, 35.0, "").run(20)
    });
    assert!(light.last().speed() > heavy.last().speed() * 1.2);
    assert_eq!(light.only_hit().damage, heavy.only_hit().damage);
}

#[test]
fn a_shard_is_tip_first_from_a_dot_of_0_8_and_flat_sideways_or_backwards() {
    for (tip, kind) in [
        ("[0.6, 0, 0.8]", HitKind::Pierce),
        ("[0.62, 0, 0.78]", HitKind::Flat),
        ("[0, 1, 0]", HitKind::Flat),
        ("[0, 0, -1]", HitKind::Flat),
    ] {
        assert_eq!(hit_by("shard", 30.0, tip).only_hit().kind, kind, "{tip}");
    }
}

#[test]
fn only_a_lethal_shard_cleaves_through() {
    let victims =
        |kind, speed| scenario().other_player([0.0, 0.0, 6.0]).incoming(kind, 5.0, speed, "").run(120).hits().len();
    assert_eq!([victims("shard", 50.0), victims("shard", 40.0), victims("crate", 50.0)], [2, 1, 1]);
}

#[test]
fn fleeing_lowers_the_impact_speed_and_charging_does_not_raise_it() {
    let impact = |own: f64| {
        scenario().weightless().without_drag().speed(own).incoming("crate", 4.0, 40.0, "").run(60).only_hit().speed
    };
    assert_near(impact(-20.0), 20.0, 1e-9);
    assert_near(impact(20.0), 40.0, 1e-9);
    assert_eq!(scenario().speed(TERMINAL).forward().prop("crate", [0.0, 0.4, -5.0], "").run(120).hits(), []);
}

#[test]
fn from_chained_up_a_projectile_is_half_an_au_wider() {
    let hits = |aside: f64, speed| {
        scenario()
            .weightless()
            .without_drag()
            .at([aside, 0.0, 0.0])
            .incoming("crate", 4.0, speed, "")
            .run(60)
            .hits()
            .len()
    };
    assert_eq!([hits(0.79, 24.0), hits(0.81, 24.0), hits(1.29, CHAINED), hits(1.31, CHAINED)], [1, 0, 1, 0]);
}

fn stomp(speed: f64, aside: f64, other_speed: f64) -> ScenarioRun {
    scenario().weightless().speed(speed).other_player([aside, 0.0, -6.0]).speed(other_speed).run(90)
}

#[test]
fn the_faster_body_stomps_and_keeps_most_of_its_speed() {
    assert_eq!(stomp(24.9, 0.0, 0.0).hits(), []);
    for (speed, reaction) in [(CHAINED, Reaction::Knockdown), (44.9, Reaction::Knockdown), (HIGH, Reaction::Kill)] {
        let run = stomp(speed, 0.0, 0.0);
        let hit = run.only_hit();
        assert_eq!((hit.victim, hit.attacker, hit.kind, hit.reaction), (1, Some(0), HitKind::Stomp, reaction));
        assert_within(run.last().speed(), speed * 0.75..speed);
    }
    assert_eq!(stomp(35.0, 0.0, 20.0).only_hit().reaction, Reaction::Stagger);
    assert_eq!(stomp(30.0, 0.0, -31.0).only_hit().victim, 0);
}

#[test]
fn at_equal_speed_both_are_hit() {
    let victims: Vec<u16> = stomp(30.0, 0.0, -30.5).hits().iter().map(|hit| hit.victim).collect();
    assert_eq!(victims, [1, 0]);
    assert_eq!(stomp(50.0, 0.0, -50.0).deaths().len(), 2);
}

#[test]
fn a_stomp_reaches_1_2_at_chained_and_2_at_high() {
    let hits = |speed, aside| stomp(speed, aside, 0.0).hits().len();
    assert_eq!([hits(CHAINED, 1.19), hits(CHAINED, 1.21), hits(HIGH, 1.99), hits(TERMINAL, 2.01)], [1, 0, 1, 0]);
}

#[test]
fn runners_bump_and_do_not_pass_through_each_other() {
    let run = scenario().forward().other_player([0.0, 0.0, -4.0]).facing(180.0, 0.0).forward().run(120);
    assert!(run.hits().is_empty() && run.last().position().z > run.second_player(119).position().z + 0.5);
}

#[test]
fn a_floor_at_0_6_terminal_or_a_wall_at_high_knocks_down_unless_sliding() {
    let floor = |speed: f64| scenario().tuning("gravity = 0").at([0.0, 3.0, 0.0]).velocity([0.0, -speed, -20.0]);
    let wall =
        |speed: f64| scenario().weightless().block([0.0, 0.0, -4.0], [99.0, 99.0, 1.0]).velocity([20.0, 0.0, -speed]);
    for (safe, crash) in [(floor(35.9), floor(36.1)), (wall(44.9), wall(45.1))] {
        assert_eq!(safe.run(30).hits(), []);
        let run = crash.run(30);
        assert_eq!((run.only_hit().kind, run.last().state()), (HitKind::Crash, PlayerState::Stunned));
        assert_within(run.only_hit().damage, 1.0..30.0);
    }
    let sliding = floor(50.0).hold("slide", ALWAYS).run(30);
    assert_eq!((sliding.hits().len(), sliding.last().state()), (0, PlayerState::Slide));
    assert_eq!(wall(50.0).hold("slide", ALWAYS).run(30).only_hit().reaction, Reaction::Stagger);
}

#[test]
fn arriving_at_your_own_anchor_never_knocks_you_down() {
    for pitch in [0.0, 10.0, 30.0] {
        let run = scenario()
            .block([0.0, 50.0, -56.0], [99.0, 100.0, 1.0])
            .facing(0.0, pitch)
            .speed(55.0)
            .hold("hook", ALWAYS)
            .run(200);
        assert!(run.hits().is_empty() && min_of(run.each(|player| player.position().z)) < -55.0, "{pitch}");
    }
}

#[test]
fn a_fall_out_of_the_arena_is_the_last_attackers_kill() {
    let run = scenario()
        .at([1999.0, 0.0, 0.0])
        .other_player([1990.0, 0.0, 9.0])
        .prop("crate", [1995.0, CHEST, 0.0], "velocity = [35, 0, 0]\nthrown_by = 1")
        .run(600);
    assert_eq!(run.deaths()[0].1, (PlayerId(0), Some(PlayerId(1))));
}

#[test]
fn a_stagger_takes_no_input_away() {
    let run = scenario().incoming("crate", 1.0, 20.0, "").tap("jump", 3).tap("dash", 4).run(6);
    assert!(run.only_hit().tick < 3 && run[3].velocity().y > 5.0 && run[4].velocity().z < -15.0);
}
