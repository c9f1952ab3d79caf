//! Props as cover: prop-prop and body-prop collisions, and props launched by a shockwave.

use super::*;

const BY_OTHER: &str = "thrown_by = 1";

/// A wall of crates, `distance` in front of the origin.
pub(super) fn wall(setup: ScenarioBuilder, distance: f64, [wide, high]: [u32; 2]) -> ScenarioBuilder {
    let places =
        (0..wide * high).map(|index| [f64::from(index % wide) - f64::from(wide - 1) / 2.0, f64::from(index / wide)]);
    places.fold(setup, |setup, [x, y]| setup.prop("crate", [x * 0.8, 0.4 + y * 0.8, -distance], ""))
}

fn speed_of(run: &ScenarioRun, tick: usize, prop: usize) -> f64 {
    run.ticks[tick].props[prop].motion.velocity.norm()
}

#[test]
fn a_wall_of_crates_saves_whoever_is_behind_it_from_one_throw_at_the_whip_cap() {
    for kind in ["crate", "shard"] {
        let thrown = || scenario().incoming(kind, 12.0, 90.0, "");
        assert!(!thrown().run(60).last().is_alive());
        for (distance, size) in [(1.0, [3, 3]), (2.0, [3, 3]), (5.0, [2, 2]), (2.0, [1, 2]), (3.0, [6, 4])] {
            let run = wall(thrown(), distance, size).run(240);
            assert!(run.last().health() > 0.0, "{kind}, {distance}, {size:?}: {:?}", run.hits());
            let moved = |index: usize| {
                (run.ticks[239].props[index].motion.position - run.ticks[0].props[index].motion.position).norm()
            };
            assert!(kind == "shard" || max_of((1..=(size[0] * size[1]) as usize).map(moved)) > 0.5);
        }
    }
    let beside_it = scenario().incoming("crate", 12.0, 90.0, "").prop("crate", [0.85, 0.4, -2.0], "").prop(
        "crate",
        [0.85, 1.2, -2.0],
        "",
    );
    assert!(!beside_it.run(60).last().is_alive());
}

#[test]
fn two_props_share_their_momentum_whether_the_second_rests_or_flies() {
    for (kind, mass) in [("crate", 20.0), ("shard", 5.0)] {
        for oncoming in [0.0, 40.0, 120.0] {
            let first = scenario().weightless().without_drag().prop(kind, [9.0, 9.0, 0.0], "velocity = [0, 0, -60]");
            let run = first.prop("crate", [9.0, 9.0, -5.0], &format!("velocity = [0, 0, {oncoming}]")).run(12);
            let [first, second] = [0, 1].map(|index| run.ticks[11].props[index].motion.velocity.z);
            // Nothing rebounds faster than it came, so the fastest collision loses some momentum.
            if oncoming < 100.0 {
                assert_near(first * mass + second * 20.0, oncoming * 20.0 - 60.0 * mass, 60.0 * mass * 0.02);
            }
            assert!(second < first, "{kind} passed through at {oncoming}");
        }
    }
}

#[test]
fn what_a_throw_sends_flying_credits_the_thrower() {
    let billiards =
        scenario().weightless().incoming("crate", 12.0, 90.0, BY_OTHER).prop("crate", [0.0, CHEST, -4.0], "");
    let run = billiards.other_player([9.0, 0.0, 0.0]).run(60);
    assert_eq!((run.hits()[0].attacker, run.killing_attacks()), (Some(1), vec![Attack::Throw]));
    assert!(run.hits()[0].speed < 60.0);
}

#[test]
fn a_crate_stops_a_rail_shard() {
    let shot = || scenario().hold("secondary", 0..60).other_player([0.0, 0.0, -20.0]);
    assert_eq!([shot(), wall(shot(), 17.0, [1, 3])].map(|setup| setup.run(200).hits().len()), [1, 0]);
}

/// Player 0 is knocked flying toward -Z by a crate of player 1's.
fn knocked_back(push: f64) -> ScenarioBuilder {
    let hit = scenario()
        .weightless()
        .tuning(&format!("knockback.lift = 0\nknockback.massive = {}", push / 30.0 / 0.4_f64.sqrt()));
    hit.without_drag()
        .prop("crate", [0.0, CHEST, 1.5], &format!("velocity = [0, 0, -30]\n{BY_OTHER}"))
        .other_player([20.0, 0.0, 0.0])
}

#[test]
fn from_chained_up_a_flying_body_is_a_heavy_hit_at_most_to_the_credit_of_whoever_sent_it() {
    let second_hit = |push| knocked_back(push).other_player([0.0, 0.0, -8.0]).run(100).hits().get(1).copied();
    assert_eq!(second_hit(24.5), None);
    for (push, damage) in [(25.5, 32.1), (59.0, 95.0)] {
        let hit = second_hit(push).unwrap();
        assert_eq!((hit.victim, hit.attacker, hit.reaction), (2, Some(1), Reaction::Knockdown));
        assert_near(hit.damage, damage, 0.1);
    }
    let by_nobody =
        scenario().prop("crate", [0.0, 1.0, 2.0], "velocity = [0, 0, -43]").other_player([0.0, 0.0, -3.0]).run(60);
    assert_eq!((by_nobody.hits()[1].victim, by_nobody.hits()[1].attacker), (1, None));
}

#[test]
fn a_flying_body_scatters_props_and_is_slowed_by_them() {
    let run = knocked_back(40.0).prop("crate", [0.0, 0.5, -6.0], "").run(40);
    assert!(speed_of(&run, 39, 1) > 30.0 && run.hits().len() == 1);
    assert_near(run.last().speed() * 80.0 + speed_of(&run, 39, 1) * 20.0, 40.0 * 80.0, 30.0);
    assert_near(knocked_back(40.0).prop("crate", [2.0, 0.5, -6.0], "").run(40).last().speed(), 40.0, 1e-6);
}

#[test]
fn a_landing_at_terminal_sends_props_within_3_au_at_chained_to_the_landers_credit() {
    let landing = |speed: f64| {
        let lander = scenario().at([0.0, 0.2, 0.0]).velocity([0.0, -speed, 0.0]).hold("slide", ALWAYS);
        lander
            .prop("crate", [2.97, 0.4, 0.0], "")
            .prop("shard", [0.0, 0.1, 1.0], "")
            .other_player([6.0, 0.0, 0.0])
            .run(60)
    };
    let run = landing(TERMINAL);
    assert!(speed_of(&run, 0, 0) >= CHAINED && speed_of(&run, 0, 1) >= CHAINED);
    assert_eq!((run.only_hit().victim, run.only_hit().attacker), (1, Some(0)));
    assert!(speed_of(&landing(36.0), 0, 0) < CHAINED);
}
