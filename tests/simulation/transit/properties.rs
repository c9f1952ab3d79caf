//! What holds among any pads and portals, whatever the players do.

use proptest::prelude::*;
use systemflare_sim::Event;
use testkit::*;

/// Within the walled room.
fn place() -> impl Strategy<Value = [f64; 3]> {
    [-14.0..14.0, -0.5..6.0, -14.0..14.0]
}

fn size() -> impl Strategy<Value = [f64; 3]> {
    [0.05..12.0, 0.05..9.0, 0.05..5.0]
}

fn pitch() -> impl Strategy<Value = f64> {
    prop_oneof![Just(0.0), Just(0.0), Just(-90.0), Just(90.0), -90.0..90.0]
}

/// The keys that follow a portal's `center` and `size`.
fn portal_keys() -> impl Strategy<Value = String> {
    (0..3, place(), [-180.0..180.0, -180.0..180.0], [pitch(), pitch()]).prop_map(|(kind, exit, yaws, pitches)| {
        let (yaw, exit_turn) = (yaws[0], format!("yaw = {}, pitch = {}", yaws[1], pitches[1]));
        if kind == 0 {
            format!("shape = \"box\"\nyaw = {yaw}\nexit = {{ position = {exit:?}, {exit_turn} }}")
        } else {
            let two_way = kind == 1;
            format!(
                "yaw = {yaw}\npitch = {}\ntwo_way = {two_way}\nexit = {{ center = {exit:?}, {exit_turn} }}",
                pitches[0]
            )
        }
    })
}

fn room() -> impl Strategy<Value = ScenarioBuilder> {
    let blocks = prop::collection::vec((place(), size()), 0..6);
    let pads = prop::collection::vec((place(), size(), [-0.55..0.55, -0.3..0.55, 0.01..0.55]), 0..3);
    let portals = prop::collection::vec((place(), size(), portal_keys()), 3..7);
    (blocks, pads, portals).prop_map(|(blocks, pads, portals)| {
        let walls = scenario().block_with([0.0, 15.0, -18.0], [40.0, 30.0, 4.0], "repeat = { count = 4, turn = 90 }");
        let setup = blocks.into_iter().fold(walls, |setup, (center, size)| setup.block(center, size));
        let setup = (pads.into_iter())
            .fold(setup, |setup, (center, size, push)| setup.pad(center, size, &format!("velocity = {push:?}")));
        portals.into_iter().fold(setup, |setup, (center, size, keys)| setup.portal(center, size, &keys))
    })
}

proptest! {
    #![proptest_config(config(96))]

    #[test]
    fn nobody_passes_terminal_enters_a_solid_or_moves_far_without_a_portal(
        room in room(),
        velocity in [-60.0..60.0, -30.0..30.0, -60.0..60.0],
        turn in -120.0..120.0,
        presses in prop::collection::vec((prop::sample::select(vec!["jump", "dash", "slide", "hook"]), 0..500_u32), 0..12),
    ) {
        let setup = room.velocity(velocity).forward().turning([turn, 0.0], ALWAYS);
        let run = presses.into_iter().fold(setup, |setup, (button, tick)| setup.hold(button, tick..tick + 40)).run(600);
        let level = run.world.level();
        for tick in 1..600 {
            let (before, after) = (&run[tick - 1], &run[tick]);
            let has_event = run.ticks[tick].events.iter().any(|event| matches!(event, Event::Teleport { .. }));
            prop_assert_eq!(has_event, before.teleports() != after.teleports());
            prop_assert!(after.speed() <= TERMINAL + 1e-9);
            prop_assert!(level.terrain().penetration(&after.body().capsule(level.tuning())) < 0.01, "on {}", tick);
            prop_assert!((after.position() - after.moved_from()).norm() < 1.2, "on {}", tick);
            if !has_event {
                prop_assert!((before.aim().delta_to(after.aim())[0] - turn * TICK).abs() < 0.011, "on {}", tick);
            }
        }
    }

    #[test]
    fn in_free_flight_any_portal_keeps_the_speed_exactly(keys in portal_keys(), speed in 1.0..TERMINAL) {
        let setup = || scenario().weightless().portal([0.0; 3], [6.0, 6.0, 0.5], &keys);
        let inward = setup().load(1).world().level().arena().portals[0].volume.frame.forward;
        let start = inward * -(1.5 + speed * 0.1) - systemflare_core::math::UP * 0.9;
        let run = setup().at(start.into()).velocity((inward * speed).into()).run(150);
        prop_assert!(!super::teleports(&run).is_empty());
        prop_assert!(run.speeds().iter().all(|each| (each - speed).abs() < 1e-9));
    }
}
