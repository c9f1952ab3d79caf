//! The flail, the swing, both throws and the assist.

use systemflare_core::math::angle_between;
use systemflare_core::{Aim, PropId};
use systemflare_sim::Tether;

use super::*;

const WHIP_CAP: f64 = 90.0;

/// Winds up a held prop, and lets go on tick `release`.
fn winding(kind: &str, release: u32) -> ScenarioBuilder {
    scenario().holding(kind).hold("primary", 0..release)
}

fn throw_speed(setup: ScenarioBuilder) -> f64 {
    setup.run(200).only_throw().2.norm()
}

/// Hooks a prop on tick 0, and flicks 120° left on ticks 60 to 90, which ends facing -Z.
fn flailing(kind: &str) -> ScenarioBuilder {
    let prop = Aim::new(-120.0, 0.0).forward() * 10.0 + Vec3::y() * EYE;
    scenario().weightless().prop(kind, prop.into(), "").facing(-120.0, 0.0).flick(120.0, 60)
}

#[test]
fn a_committed_flick_reaches_the_cap_a_wiggle_stays_below_chained_and_back_and_forth_cancels() {
    assert_near(throw_speed(winding("crate", 32).flick(120.0, 1)), WHIP_CAP, 1e-9);
    assert_near(throw_speed(winding("crate", 32).facing(0.0, -60.0).turning([0.0, 480.0], 1..31)), WHIP_CAP, 1e-9);
    assert_near(throw_speed(winding("crate", 32).flick(60.0, 1)), WHIP_CAP * (60.0_f64 / 115.0).powi(2), 1e-6);
    assert!(throw_speed(winding("crate", 32).flick(60.0, 1)) < CHAINED);
    assert!(throw_speed(winding("crate", 62).flick(120.0, 1).flick(-120.0, 31)) < BASE);
}

#[test]
fn turning_back_unwinds_a_swing_however_slowly() {
    for way in [[1.0, 0.0], [0.0, 1.0], [0.6, -0.8]] {
        let stroke = |setup: ScenarioBuilder, from: u32| {
            let [out, back] = [300.0, -600.0 / 7.0].map(|rate| way.map(|part| part * rate));
            setup.turning(out, from..from + 2).turning(back, from + 2..from + 9)
        };
        assert!(throw_speed((0..20).map(|index| index * 9).fold(winding("crate", 181), stroke)) < BASE, "{way:?}");
    }
    let back_by_20 = winding("crate", 62).flick(115.0, 1).turning([-80.0, 0.0], 31..61);
    assert_near(throw_speed(back_by_20), WHIP_CAP * (95.0_f64 / 115.0).powi(2), 0.1);
    let away_and_flick_back = winding("crate", 192).turning([-90.0, 0.0], 1..161).flick(120.0, 161);
    assert_near(throw_speed(away_and_flick_back), WHIP_CAP, 1e-9);
}

#[test]
fn twitches_do_not_keep_a_swing_alive_and_strokes_do_at_any_frame_rate() {
    // A flick, and then a turn of so many degrees three times a second, in steps as a frame rate would give them.
    let after = |degrees: f64, ticks_per_frame: u32| {
        let frames = (1..14).flat_map(|turn| (0..4).map(move |frame| turn * 40 + frame * ticks_per_frame));
        let setup = frames.fold(winding("crate", 560).flick(120.0, 1), |setup, tick| {
            setup.turning([degrees / 4.0 * 120.0, 0.0], tick..tick + 1)
        });
        setup.run(561).only_throw().2.norm()
    };
    for ticks_per_frame in [1, 2, 4] {
        assert!(after(5.0, ticks_per_frame) < BASE && after(9.0, ticks_per_frame) < BASE);
        assert_near(after(11.0, ticks_per_frame), WHIP_CAP, 1e-9);
    }
}

#[test]
fn slow_aiming_and_the_quick_turn_wind_nothing_up() {
    assert_eq!(throw_speed(winding("crate", 170).turning([90.0, 0.0], 1..169)), 0.0);
    assert!(throw_speed(winding("crate", 170).turning([93.0, 0.0], 1..169)) > 80.0);
    assert_eq!(throw_speed(winding("crate", 32).flick(180.0, 1).hold("quick_turn", 1..31)), 0.0);
    assert_eq!(throw_speed(scenario().holding("crate").flick(120.0, 1).hold("primary", 32..34)), 0.0);
}

#[test]
fn an_idle_swing_holds_for_0_4_s_then_decays() {
    assert_near(throw_speed(winding("crate", 78).flick(115.0, 1)), WHIP_CAP, 0.01);
    assert_near(throw_speed(winding("crate", 138).flick(115.0, 1)), WHIP_CAP * (-2.0_f64).exp(), 0.4);
}

#[test]
fn an_aimed_throw_adds_only_forward_speed_and_is_clamped() {
    let moving = |speed| winding("crate", 32).weightless().facing(-60.0, 0.0).speed(speed).flick(60.0, 1);
    let swing = throw_speed(moving(0.0));
    assert_near(throw_speed(moving(30.0)), swing + 30.0, 1e-6);
    assert_near(throw_speed(moving(-30.0)), swing, 1e-6);
    assert_near(
        throw_speed(winding("crate", 32).weightless().facing(-120.0, 0.0).speed(50.0).flick(120.0, 1)),
        WHIP_CAP,
        1e-9,
    );
}

#[test]
fn an_aimed_throw_leaves_along_the_eyes_ray_whatever_the_orbit_was_doing() {
    for release in [95, 100, 107] {
        let run =
            flailing("crate").hold("hook", ALWAYS).hold("primary", 70..release).turning([0.0, 60.0], 90..94).run(130);
        let (tick, kind, velocity) = run.only_throw();
        assert_eq!((tick, kind, run[tick].tether()), (release as usize, ThrowKind::Aimed, None));
        assert!(angle_between(velocity, run[tick].aim().look()) < 1e-9);
        assert!(angle_between(run.prop(129).motion.position - Vec3::y() * EYE, velocity) < 1e-9);
    }
}

#[test]
fn only_a_swing_that_itself_reached_chained_flies_tip_first() {
    let hit = |degrees: f64| {
        winding("shard", 32)
            .weightless()
            .facing(-degrees, 0.0)
            .speed(15.0)
            .flick(degrees, 1)
            .other_player([0.0, 0.0, -20.0])
            .run(90)
            .only_hit()
    };
    assert_eq!([hit(60.0).kind, hit(62.0).kind], [HitKind::Flat, HitKind::Pierce]);
    assert_eq!(hit(62.0).attacker, Some(0));
}

#[test]
fn a_forced_release_throws_nothing() {
    let run = winding("crate", 32).flick(120.0, 1).tap("cancel", 32).run(40);
    assert!(run.throws().is_empty() && run.last().held_prop().is_some());
    let run = flailing("crate").hold("hook", 0..95).tap("cancel", 95).run(100);
    assert!(run.throws().is_empty() && run.prop(99).is_loose());
}

#[test]
fn a_hooked_prop_is_a_flail_within_half_a_second_and_a_tap_fetches_it() {
    for distance in [5.0, 69.0] {
        let far =
            || scenario().prop("crate", [0.0, 0.4, -distance], "").facing(0.0, (-1.2 / distance).atan().to_degrees());
        let run = far().hold("hook", ALWAYS).run(61);
        assert_eq!(run[0].tether(), Some(Tether::Prop(PropId(0))));
        assert_near((run.prop(60).motion.position - Vec3::y() * CHEST).norm(), 3.0, 1e-6);
        let run = far().hold("hook", 0..5).run(65);
        assert!(run[5].held_prop() == Some(PropId(0)) && (run.prop(64).motion.position - Vec3::y() * EYE).norm() < 1.5);
    }
}

#[test]
fn the_orbit_is_the_same_standing_still_or_at_speed() {
    let offsets = |dashing: bool| {
        let setup = flailing("shard").hold("hook", ALWAYS);
        let run = if dashing { setup.tap("dash", 55).tap("dash", 57) } else { setup }.run(130);
        assert_eq!(run.last().speed() > CHAINED, dashing);
        (60..130).map(|tick| run.prop(tick).motion.position - run[tick].position()).collect::<Vec<_>>()
    };
    let (still, moving) = (offsets(false), offsets(true));
    for (a, b) in still.iter().zip(&moving) {
        assert!((a - b).norm() < 1e-9);
    }
    assert_near((still[60] - still[59]).norm() / TICK, WHIP_CAP, 0.3);
}

#[test]
fn a_flail_is_a_heavy_hit_at_most_empties_the_swing_and_stays_out_of_walls() {
    let run = flailing("crate").hold("hook", ALWAYS).other_player([0.0, 0.0, 11.0]).velocity([0.0, 0.0, -8.0]).run(150);
    let hit = run.hits()[0];
    assert!(hit.speed > HIGH && hit.damage == 95.0 && hit.reaction == Reaction::Knockdown, "{hit:?}");
    assert_eq!(run[hit.tick].swing().speed(run.world.level().tuning()), 0.0);
    let run = flailing("crate").hold("hook", ALWAYS).block([0.0, 0.0, -2.0], [3.0, 9.0, 0.2]).run(200);
    assert!((90..200).map(|tick| run.prop(tick).motion.position).all(|at| at.z > -1.9 || at.x.abs() > 1.5));
}

#[test]
fn with_nobody_in_the_cone_a_flail_leaves_on_that_tick_with_its_exact_velocity() {
    for release in [95, 101, 110] {
        let run = flailing("shard").without_drag().hold("hook", 0..release).other_player([30.0, 0.0, -60.0]).run(140);
        let (tick, kind, velocity) = run.only_throw();
        let last = run.prop(tick - 1).motion;
        assert_eq!((tick, kind, velocity), (release as usize, ThrowKind::Tangential, last.velocity));
        assert!((run.prop(139).motion.position - last.position - velocity * (140 - tick) as f64 * TICK).norm() < 1e-6);
        assert!(angle_between(run.prop(139).tip(), velocity) < 1e-6);
    }
}

#[test]
fn with_a_full_swing_the_assist_waits_under_100_ms_for_a_release_that_hits() {
    let enemies =
        [([3.0, 0.0, -30.0], [0.0; 3]), ([-20.0, 4.0, -30.0], [20.0, 0.0, 0.0]), ([0.0, -1.0, -8.0], [0.0; 3])];
    for (enemy, velocity) in enemies {
        for release in 100..126 {
            let run = flailing("crate").hold("hook", 0..release).other_player(enemy).velocity(velocity).run(200);
            let (tick, _, launch) = run.only_throw();
            assert!(tick - (release as usize) < 12 && launch.norm() <= WHIP_CAP + 1e-9);
            assert_eq!(run.killing_attacks(), [Attack::Whip], "a release on tick {release} at {enemy:?}");
            assert!(angle_between(run.prop(tick + 3).motion.velocity, launch) < 1e-9, "there is no homing");
        }
    }
}

#[test]
fn nine_releases_in_ten_hit_on_a_floor_too_whichever_way_the_flick_went() {
    for (yaw, pitch) in [(120.0, 0.0), (-120.0, 0.0), (100.0, 60.0), (90.0, -75.0)] {
        let is_hit = |release: &u32| {
            let prop = Aim::new(yaw, -9.1).look() * 7.6 + Vec3::y() * EYE;
            let hooked = scenario().facing(yaw, -9.1).prop("crate", prop.into(), "").hold("hook", 0..*release);
            let raised = hooked.hold("quick_turn", 60..80).turning([0.0, (pitch + 9.1) * 6.0], 60..80);
            let flicked = raised.turning([-yaw * 5.0, -pitch * 5.0], 100..124);
            !flicked.other_player([2.0, 0.0, -30.0]).run(240).hits().is_empty()
        };
        assert!((124..164).filter(is_hit).count() >= 36, "from {yaw} and {pitch}");
    }
}

#[test]
fn with_a_swing_too_slow_to_line_up_in_time_the_assist_does_not_wait() {
    let wait = |release: u32| {
        let weak =
            flailing("crate").tuning("whip.full_swing = 240").hold("hook", 0..release).other_player([3.0, 0.0, -30.0]);
        weak.run(200).only_throw().0 - release as usize
    };
    let waits: Vec<usize> = (95..135).map(wait).collect();
    assert!(waits.iter().all(|&wait| wait < 12) && waits.iter().filter(|&&wait| wait == 0).count() > 10, "{waits:?}");
}

#[test]
fn no_swing_builds_for_0_8_s_after_a_throw() {
    let second_throw = |flick: u32| {
        let first = winding("crate", 32).flick(120.0, 1).prop("crate", [1.0, 0.4, 0.0], "").tap("catch", 34);
        first.hold("primary", 40..flick + 31).flick(120.0, flick).run(200).throws()[1].1.1.norm()
    };
    assert!(second_throw(96) < BASE);
    assert_near(second_throw(128), WHIP_CAP, 1e-9);
}

#[test]
fn a_thrown_prop_flies_straight_above_chained_and_cannot_hurt_its_thrower() {
    let run = scenario().at([0.0, 0.0, 9.0]).prop("crate", [0.0, 20.0, 0.0], "velocity = [26, 0, 0]").run(120);
    assert_eq!(run.prop(90).motion.position.y, 20.0);
    assert_near(run.prop(59).motion.velocity.x, 26.0 * (-0.025_f64).exp(), 1e-3);
    assert!(run.prop(119).motion.position.y < 19.9);
    assert_eq!(scenario().incoming("crate", 5.0, 60.0, "thrown_by = 0").run(30).hits(), []);
}

#[test]
fn primary_throws_the_flail_first_and_the_hook_works_with_a_full_hand() {
    let both = scenario().weightless().holding("shard").prop("crate", [0.0, EYE, -9.0], "").hold("hook", ALWAYS);
    let run = both.hold("primary", 40..50).hold("primary", 60..70).run(80);
    let thrown = run.find_events(|event| if let Event::Throw { prop, .. } = event { Some(prop.0) } else { None });
    assert_eq!(thrown, [(50, 1), (70, 0)]);
}

#[test]
fn a_prop_that_is_only_being_reeled_in_hurts_nobody_on_its_way() {
    let behind = scenario().weightless().prop("shard", [0.0, EYE, -30.0], "").hold("hook", ALWAYS);
    let run = behind.other_player([1.1, 0.0, -6.0]).run(90);
    assert!(matches!(run.last().tether(), Some(Tether::Prop(_))) && run.hits().is_empty());
}
