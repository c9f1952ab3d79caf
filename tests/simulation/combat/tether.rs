//! The tether, a grappling hook on another player: pulling, breaking, and throwing a stunned target.

use systemflare_sim::{BreakKind, Tether};

use systemflare_datafile::SourceFile;
use systemflare_tools::Scenario;

use super::*;

/// Player 0 hooks player 1, who is 30 ahead, on tick 0.
fn hooking(setup: ScenarioBuilder) -> ScenarioBuilder {
    setup.weightless().hold("hook", ALWAYS).other_player([0.0, 0.0, -30.0])
}

fn breaks(run: &ScenarioRun) -> Vec<(usize, BreakKind)> {
    run.find_events(|event| if let Event::TetherBreak { kind, .. } = event { Some(kind) } else { None })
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
    for (own, other, body_class, pulled) in cases {
        let run = hooking(scenario().velocity([own, 0.0, 0.0]))
            .velocity([other, 0.0, 0.0])
            .with(&format!("frame = {body_class:?}"))
            .run(12);
        let pulls = [-run[11].velocity().z, run.second_player(11).velocity().z];
        assert_eq!(run[0].tether(), Some(Tether::Player(PlayerId(1))));
        assert_near(pulls[pulled], 0.75 * TERMINAL * 0.1, 0.01);
        assert_eq!(pulls[1 - pulled], 0.0, "{own} against {other}");
    }
}

#[test]
fn a_standing_target_is_dragged_along_the_floor() {
    let run = scenario().hold("hook", ALWAYS).other_player([0.0, 0.0, -30.0]).facing(0.0, 0.0).forward().run(60);
    assert!(run.second_player(59).velocity().z > 18.0 && run[59].speed() == 0.0);
}

/// Player 0 stands, and holds the hook on a player `distance` ahead until tick `release`.
fn reeling(distance: f64, release: u32) -> ScenarioBuilder {
    scenario().facing(0.0, -0.5).hold("hook", 0..release).other_player([0.0, 0.0, -distance])
}

#[test]
fn whoever_is_reeled_in_at_chained_is_knocked_down_on_arrival_and_can_be_thrown() {
    for distance in [12.0, 30.0, 65.0] {
        let run = reeling(distance, ALWAYS.end).run(240);
        let hit = run.only_hit();
        assert_eq!((hit.victim, hit.attacker, hit.reaction), (1, Some(0), Reaction::Knockdown), "{distance}");
        assert!(hit.speed >= CHAINED && hit.damage < 20.0 && run.knockdowns() == [hit.tick]);
    }
    let gently = reeling(9.0, ALWAYS.end).run(240);
    assert!(gently.hits().is_empty() && (0..240).any(|tick| gently.second_player(tick).speed() > 20.0));

    let whip = scenario().facing(0.0, -0.5).hold("hook", ALWAYS).hold("primary", 100..190).flick(180.0, 155);
    let run = whip.other_player([0.0, 0.0, -30.0]).run(200);
    assert_eq!(run.ticks_with(|event| matches!(event, Event::Hurl { .. })), [190]);
}

#[test]
fn speed_that_the_pull_gave_makes_no_stomp_on_the_other_end_even_after_letting_go() {
    for release in (80..140).step_by(4) {
        let run = reeling(30.0, release).hold("slide", ALWAYS).run(360);
        assert_eq!(run.last().health(), 100.0, "let go on tick {release}");
    }
    // It is still a stomp on anybody else who is in the way.
    let bystander = reeling(40.0, ALWAYS.end).other_player([1.9, 0.0, -8.0]).run(200);
    assert_eq!((bystander.hits()[0].victim, bystander.hits()[0].attacker), (2, Some(1)));
}

#[test]
fn an_initiator_who_loses_the_pull_is_the_one_knocked_down() {
    let run = scenario().weightless().hold("hook", ALWAYS).other_player([0.0, 0.0, -30.0]).speed(5.0).run(240);
    assert_eq!((run.only_hit().victim, run.only_hit().attacker, run.knockdowns().len()), (0, Some(1), 1));
}

#[test]
fn a_winner_who_flies_in_at_high_still_kills_and_a_team_mate_arrives_unhurt() {
    let run = scenario().weightless().speed(50.0).hold("hook", ALWAYS).other_player([0.0, 0.0, -60.0]).run(120);
    assert_eq!((run.only_hit().victim, run.only_hit().reaction), (1, Reaction::Kill));
    let friends =
        scenario().with("team = 'dawn'").hold("hook", ALWAYS).other_player([0.0, 0.0, -30.0]).with("team = 'dawn'");
    assert_eq!(friends.run(240).hits(), []);
}

#[test]
fn a_body_that_is_thrown_at_the_floor_that_it_lies_on_is_hurt_as_by_a_wall() {
    let thrown = |pitch: f64| {
        let aiming = scenario().turning([0.0, pitch * 120.0], 70..71);
        whipping_from(aiming, true, 70).run(80).hits()[1..].to_vec()
    };
    assert_eq!(thrown(0.0), []);
    let [slam] = thrown(-60.0)[..] else { panic!("{:?}", thrown(-60.0)) };
    assert!(slam.kind == HitKind::Crash && slam.attacker == Some(0) && slam.damage > 30.0, "{slam:?}");
}

#[test]
fn only_the_initiator_needs_line_of_sight() {
    let slack = |setup: ScenarioBuilder| hooking(setup.tuning("tether.pull = 0"));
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
fn only_a_dash_straight_against_the_pull_breaks_a_tether() {
    for (yaw, expected) in [(0.0, 1), (19.0, 1), (-21.0, 0), (90.0, 0), (180.0, 0)] {
        let run = hooking(scenario()).facing(yaw, 0.0).tap("dash", 20).run(30);
        assert_eq!(breaks(&run), vec![(20, BreakKind::Dash); expected], "{yaw}");
        assert_eq!(run.last().tether().is_none(), expected == 1);
    }
}

/// Hooks a player 8 ahead, who is stunned on tick 0 or not, flicks, and lets go of primary on tick 70.
fn whipping(stunned: bool, release: u32) -> ScenarioBuilder {
    whipping_from(scenario(), stunned, release)
}

fn whipping_from(start: ScenarioBuilder, stunned: bool, release: u32) -> ScenarioBuilder {
    let setup = start
        .tuning("knockback.massive = 0")
        .hold("hook", 1..1000)
        .hold("primary", 2..release)
        .flick(180.0, 35)
        .other_player([0.0, 0.0, -8.0]);
    if stunned { setup.prop("crate", [1.0, CHEST, -8.0], "velocity = [-26, 0, 0]") } else { setup }
}

#[test]
fn only_a_stunned_target_is_whipped_and_thrown_and_walls_hurt_them_to_the_throwers_credit() {
    let hurls = |run: &ScenarioRun| run.ticks_with(|event| matches!(event, Event::Hurl { .. }));
    assert_eq!(hurls(&whipping(false, 70).run(80)).len(), 0);
    let run = whipping(true, 70).block([0.0, 10.0, 25.0], [90.0, 20.0, 1.0]).run(144);
    assert_eq!(hurls(&run), [70]);
    assert!(
        run.second_player(66).speed() > HIGH && (run.second_player(66).position() - run[66].position()).norm() < 4.0
    );
    assert!(
        run.second_player(70).velocity().z > 55.0
            && (0..144).all(|tick| run.second_player(tick).speed() <= TERMINAL + 1e-9)
    );
    let slam = *run.hits().last().unwrap();
    assert!(slam.kind == HitKind::Crash && slam.attacker == Some(0) && slam.damage > 30.0, "{slam:?}");
}

#[test]
fn a_whipped_target_recovers_on_time_onto_an_ordinary_tether() {
    let run = whipping(true, 1000).run(146);
    assert!(!run.second_player(143).is_standing() && run.second_player(144).is_standing());
    assert_eq!(run[145].tether(), Some(Tether::Player(PlayerId(1))));
}

#[test]
fn a_thrown_body_hits_others_to_the_throwers_credit() {
    let thrown = whipping(true, 70).run(71);
    let in_the_way = thrown.second_player(70).position() + thrown.second_player(70).velocity() * 0.25;
    let hit = *whipping(true, 70).other_player([in_the_way.x, 0.0, in_the_way.z]).run(120).hits().last().unwrap();
    assert_eq!((hit.victim, hit.attacker, hit.reaction), (2, Some(0), Reaction::Knockdown));
}

#[test]
fn a_team_mate_who_is_thrown_at_a_wall_is_not_hurt() {
    let text = whipping(true, 70).block([0.0, 10.0, 25.0], [90.0, 20.0, 1.0]).text(144);
    let mut run = Scenario::from_file(
        SourceFile::new("team", &text.replace("[[player]]", "[[player]]\nteam = \"dawn\"")).parse().unwrap(),
        "".as_ref(),
    )
    .unwrap();
    let events: Vec<Event> = std::iter::from_fn(|| Some(run.step()?.events().to_vec())).flatten().collect();
    let after_the_throw = || events.iter().skip_while(|event| !matches!(event, Event::Hurl { .. }));
    assert!(after_the_throw().any(|event| matches!(event, Event::Bump { speed, .. } if *speed > HIGH)));
    assert!(!after_the_throw().any(|event| matches!(event, Event::Hit { .. })));
}
