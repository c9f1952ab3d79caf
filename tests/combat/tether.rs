//! The hook on another player.

use systemflare_sim::{BreakKind, Tether};

use systemflare_datafile::Source;
use systemflare_tools::Scenario;

use super::*;

/// Player 0 hooks player 1, who is 30 ahead, on tick 0.
fn hooking(setup: Setup) -> Setup {
    setup.weightless().hold("hook", ALWAYS).other([0.0, 0.0, -30.0])
}

fn breaks(run: &Run) -> Vec<(usize, BreakKind)> {
    run.found(|event| if let Event::TetherBreak { kind, .. } = event { Some(kind) } else { None })
}

#[test]
fn more_kinetic_energy_sets_the_pull_and_a_tie_in_speed_goes_to_the_initiator() {
    let cases = [
        (0.0, 0.0, "standard", 1),
        (20.0, 10.0, "standard", 1),
        (10.0, 20.0, "standard", 0),
        (20.0, 20.3, "heavy", 1),
        (20.0, 20.5, "standard", 0),
        (20.0, 19.0, "heavy", 0),
    ];
    for (own, other, frame, pulled) in cases {
        let run = hooking(scenario().velocity([own, 0.0, 0.0]))
            .velocity([other, 0.0, 0.0])
            .with(&format!("frame = {frame:?}"))
            .run(12);
        let pulls = [-run[11].velocity().z, run.second(11).velocity().z];
        assert_eq!(run[0].tether(), Some(Tether::Player(PlayerId(1))));
        assert_near(pulls[pulled], 0.75 * TERMINAL * 0.1, 0.01);
        assert_eq!(pulls[1 - pulled], 0.0, "{own} against {other}");
    }
}

#[test]
fn a_standing_target_is_dragged_along_the_floor() {
    let run = scenario().hold("hook", ALWAYS).other([0.0, 0.0, -30.0]).facing(0.0, 0.0).forward().run(60);
    assert!(run.second(59).velocity().z > 18.0 && run[59].speed() == 0.0);
}

#[test]
fn only_the_initiator_needs_to_see() {
    let slack = |setup: Setup| hooking(setup.tuning("tether.pull = 0"));
    assert_eq!(breaks(&slack(scenario()).turning([400.0, 0.0], ALWAYS).run(240)), []);
    assert_eq!(breaks(&slack(scenario().turning([99.0 * 120.0, 0.0], 1..2)).run(240)), []);
    assert_eq!(breaks(&slack(scenario().turning([101.0 * 120.0, 0.0], 1..2)).run(240)), [(60, BreakKind::Sight)]);
    // Both drift sideways at 12, behind a post that hides the target for 17 ticks, or for 19.
    let behind_post = |width: f64| {
        breaks(
            &slack(scenario().velocity([12.0, 0.0, 0.0]).block([5.0, 0.0, -15.0], [width, 9.0, 1.0]))
                .velocity([12.0, 0.0, 0.0])
                .run(120),
        )
    };
    assert_eq!((behind_post(1.65).len(), behind_post(1.85).len()), (0, 1));
}

#[test]
fn only_a_dash_straight_against_the_pull_breaks_it() {
    for (yaw, expected) in [(0.0, 1), (19.0, 1), (-21.0, 0), (90.0, 0), (180.0, 0)] {
        let run = hooking(scenario()).facing(yaw, 0.0).tap("dash", 20).run(30);
        assert_eq!(breaks(&run), vec![(20, BreakKind::Dash); expected], "{yaw}");
        assert_eq!(run.last().tether().is_none(), expected == 1);
    }
}

/// Hooks a player 8 ahead, who is stunned on tick 0 or not, flicks, and lets go of primary on tick 70.
fn whipping(stunned: bool, release: u32) -> Setup {
    let setup = scenario()
        .tuning("knockback.massive = 0")
        .hold("hook", 1..1000)
        .hold("primary", 2..release)
        .flick(180.0, 35)
        .other([0.0, 0.0, -8.0]);
    if stunned { setup.prop("crate", [1.0, CHEST, -8.0], "velocity = [-26, 0, 0]") } else { setup }
}

#[test]
fn only_a_stunned_target_is_whipped_and_thrown_and_walls_hurt_them_to_the_throwers_credit() {
    let hurls = |run: &Run| run.ticks_with(|event| matches!(event, Event::Hurl { .. }));
    assert_eq!(hurls(&whipping(false, 70).run(80)).len(), 0);
    let run = whipping(true, 70).block([0.0, 10.0, 25.0], [90.0, 20.0, 1.0]).run(144);
    assert_eq!(hurls(&run), [70]);
    assert!(run.second(66).speed() > HIGH && (run.second(66).position() - run[66].position()).norm() < 4.0);
    assert!(run.second(70).velocity().z > 55.0 && (0..144).all(|tick| run.second(tick).speed() <= TERMINAL + 1e-9));
    let slam = *run.hits().last().unwrap();
    assert!(slam.kind == HitKind::Crash && slam.attacker == Some(0) && slam.damage > 30.0, "{slam:?}");
}

#[test]
fn a_whipped_target_recovers_on_time_onto_an_ordinary_tether() {
    let run = whipping(true, 1000).run(146);
    assert!(!run.second(143).is_standing() && run.second(144).is_standing());
    assert_eq!(run[145].tether(), Some(Tether::Player(PlayerId(1))));
}

#[test]
fn a_thrown_body_hits_others_to_the_throwers_credit() {
    let thrown = whipping(true, 70).run(71);
    let in_the_way = thrown.second(70).position() + thrown.second(70).velocity() * 0.25;
    let hit = *whipping(true, 70).other([in_the_way.x, 0.0, in_the_way.z]).run(120).hits().last().unwrap();
    assert_eq!((hit.victim, hit.attacker, hit.reaction), (2, Some(0), Reaction::Kill));
}

#[test]
fn a_team_mate_who_is_thrown_at_a_wall_is_not_hurt() {
    let text = whipping(true, 70).block([0.0, 10.0, 25.0], [90.0, 20.0, 1.0]).text(144);
    let mut run = Scenario::from_file(
        Source::new("team", &text.replace("[[player]]", "[[player]]\nteam = \"dawn\"")).parse().unwrap(),
        "".as_ref(),
    )
    .unwrap();
    let events: Vec<Event> = std::iter::from_fn(|| Some(run.step()?.events().to_vec())).flatten().collect();
    let after_the_throw = || events.iter().skip_while(|event| !matches!(event, Event::Hurl { .. }));
    assert!(after_the_throw().any(|event| matches!(event, Event::Bump { speed, .. } if *speed > HIGH)));
    assert!(!after_the_throw().any(|event| matches!(event, Event::Hit { .. })));
}
