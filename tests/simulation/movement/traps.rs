//! Traps: triggering, avoiding and disarming them.

use systemflare_sim::{Event, PlayerState};
use testkit::*;

/// A thin trap, one second's slide ahead.
fn sliding_at_trap(speed: f64) -> ScenarioBuilder {
    scenario().trap([0.0, 0.5, -speed], [8.0, 1.0, 0.05], 0.0).speed(speed).hold("slide", ALWAYS)
}

fn knockdowns(run: &ScenarioRun) -> Vec<u16> {
    let down = run.find_events(|event| if let Event::Knockdown { player } = event { Some(player.0) } else { None });
    down.into_iter().map(|(_, player)| player).collect()
}

#[test]
fn a_trap_knocks_down_whoever_crosses_it_at_any_speed_and_does_no_damage() {
    for speed in [BASE, CHAINED, HIGH, 59.7, TERMINAL] {
        let run = sliding_at_trap(speed).run(150);
        assert_eq!((knockdowns(&run), run.last().health()), (vec![0], 100.0), "{speed}");
    }
}

#[test]
fn a_trap_can_be_jumped_or_passed_and_is_turned_by_its_yaw() {
    assert_eq!(knockdowns(&sliding_at_trap(CHAINED).tap("jump", 85).run(200)), [0; 0]);
    assert_eq!(knockdowns(&sliding_at_trap(CHAINED).at([4.5, 0.0, 0.0]).run(200)), [0; 0]);
    let past = |yaw| knockdowns(&scenario().trap([3.0, 0.5, -10.0], [8.0, 1.0, 0.2], yaw).speed(CHAINED).run(90));
    assert_eq!((past(0.0), past(90.0)), (vec![0], vec![]));
}

#[test]
fn an_open_catch_window_disarms_a_trap_for_a_while_for_everybody() {
    let followed_after = |seconds: f64| {
        let setup = sliding_at_trap(CHAINED)
            .tap("catch", 118)
            .other_player([2.0, 0.0, BASE * seconds - CHAINED])
            .speed(BASE)
            .forward();
        knockdowns(&setup.run((seconds * 120.0) as u32 + 30))
    };
    assert_eq!((followed_after(3.0), followed_after(9.0)), (vec![], vec![1]));
    assert_eq!(knockdowns(&sliding_at_trap(CHAINED).tap("catch", 90).run(150)), [0], "that window has shut");
}

#[test]
fn nobody_is_kept_down_by_a_trap_that_they_lie_in() {
    let run = scenario().trap([0.0, 0.5, 0.0], [4.0, 1.0, 4.0], 0.0).forward().run(400);
    assert_eq!((knockdowns(&run), run.last().state()), (vec![0], PlayerState::Ground));
}
