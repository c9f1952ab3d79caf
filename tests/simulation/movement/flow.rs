//! Flow and the turbo gauge.

use systemflare_sim::{Event, Trick};
use testkit::*;

/// Runs forward, with this many boost jumps one after the other.
fn boosts(count: u32) -> ScenarioBuilder {
    (0..count)
        .fold(scenario().speed(BASE).forward(), |setup, jump| setup.tap("jump", jump * 140).tap("catch", jump * 140))
}

fn tricks(run: &ScenarioRun) -> Vec<(Trick, f64)> {
    let found = run
        .find_events(|event| if let Event::Trick { kind, points, .. } = event { Some((kind, points)) } else { None });
    found.into_iter().map(|(_, trick)| trick).collect()
}

fn turbos(run: &ScenarioRun) -> Vec<usize> {
    run.ticks_with(|event| matches!(event, Event::Turbo { instant: true, .. }))
}

#[test]
fn each_of_the_four_tricks_earns_points_and_a_plain_jump_none() {
    let catching = || scenario().tap("catch", 0);
    let cases = [
        (boosts(1), Trick::BoostJump),
        (catching().line(&[[0.0, 1.0, 5.0], [0.0, 1.0, -50.0]]), Trick::Line),
        (catching().speed(BASE).trap([0.0, 0.5, -1.0], [4.0, 1.0, 0.2], 0.0), Trick::Disarm),
        (catching().prop("crate", [0.0, 1.2, -5.0], "velocity = [0, 0, 24]"), Trick::Catch),
    ];
    for (setup, trick) in cases {
        let run = setup.run(30);
        assert!(matches!(tricks(&run)[..], [(kind, points)] if kind == trick && points > 0.0), "{trick:?}");
        assert!(run.last().flow().points() > 0.0 && run.last().flow().turbo_gauge() > 0.0);
    }
    assert_eq!(tricks(&scenario().tap("jump", 0).run(30)), []);
}

#[test]
fn repeating_a_trick_earns_less_until_another_comes_between() {
    let points: Vec<f64> = tricks(&boosts(3).run(300)).iter().map(|(_, points)| *points).collect();
    assert!(points[0] > points[1] && points[1] > points[2]);
    let varied = tricks(&boosts(2).trap([0.0, 3.0, -8.0], [4.0, 6.0, 0.2], 0.0).tap("catch", 44).run(200));
    assert_eq!(
        varied.iter().map(|(kind, _)| *kind).collect::<Vec<_>>(),
        [Trick::BoostJump, Trick::Disarm, Trick::BoostJump]
    );
    assert_eq!(varied[0].1, varied[2].1);
}

#[test]
fn each_level_raises_the_run_limit_by_an_even_step_from_base_to_0_9_chained() {
    for level in 0..=4 {
        let run = boosts(level).tuning("flow = { boost_jump = 1, repeat = 1 }").run(level * 140 + 120);
        assert_eq!(run.last().flow().level(&systemflare_core::Tuning::default()), level.min(3));
        assert_near(run.last().speed(), BASE + (0.9 * CHAINED - BASE) * f64::from(level.min(3)) / 3.0, 1e-6);
    }
}

#[test]
fn flow_lasts_while_you_move_and_drains_when_you_idle_or_are_knocked_down() {
    let flowing = || boosts(1).tuning("flow = { boost_jump = 3 }");
    assert_eq!(flowing().run(1200).last().flow().level(&systemflare_core::Tuning::default()), 3);
    assert_eq!(flowing().moving([0.0, -1.0], 140..1200).run(800).last().flow().points(), 0.0);
    let tripped = flowing().trap([0.0, 0.5, -30.0], [4.0, 1.0, 0.2], 0.0).run(400);
    assert_eq!(tripped[tripped.ticks_with(|event| matches!(event, Event::Recover { .. }))[0]].flow().points(), 0.0);
}

#[test]
fn a_full_gauge_never_fires_by_itself_and_makes_one_tap_an_instant_turbo() {
    let full = || boosts(1).tuning("flow = { turbo_gauge = 0.5 }");
    let waiting = full().run(1200);
    assert_eq!((turbos(&waiting), waiting.last().flow().turbo_gauge()), (vec![], 1.0));

    let run = full().tap("turbo", 200).tap("turbo", 600).run(610);
    assert_eq!((turbos(&run), run[200].flow().turbo_gauge()), (vec![200], 0.0));
    assert_near(run[200].speed(), 1.2 * BASE, 1e-6);
    assert_eq!(turbos(&boosts(1).tap("turbo", 200).run(210)), [0; 0]);
}
