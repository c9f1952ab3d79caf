//! The mutators that change how players move.

use systemflare_arena::{Arena, Push, match_arenas};
use systemflare_sim::{Event, Level};

use super::*;

fn under(name: &str) -> ScenarioBuilder {
    scenario().mutators(&[name])
}

#[test]
fn low_gravity_halves_a_falls_pull_and_doubles_a_jumps_height_and_time() {
    assert_near(under("low-gravity").at([0.0, 90.0, 0.0]).run(120).last().velocity().y, -GRAVITY / 2.0, 1e-6);

    let [usual, low] = [scenario(), under("low-gravity")].map(|setup| setup.tap("jump", 0).run(200));
    assert_near(low.max_height(), 3.2, 1e-9);
    assert_near(low.landing() as f64, 2.0 * usual.landing() as f64, 2.0);
    assert_near(under("low-gravity").tap("catch", 0).tap("jump", 1).run(300).max_height(), 6.0, 0.01);
}

#[test]
fn terminal_90_raises_every_speed_by_half() {
    assert_near(under("terminal-90").forward().run(240).last().speed(), 1.5 * BASE, 1e-6);
    assert_within(under("terminal-90").arena("void").run(600).max_speed(), 88.0..90.0 + 1e-9);
    assert_near(under("terminal-90").hold("secondary", 0..60).run(61).only_throw().2.norm(), 1.5 * HIGH, 1e-9);
}

#[test]
fn endless_dashes_never_run_out_on_any_frame_and_stay_below_lethal_speed() {
    let mash = |setup: ScenarioBuilder| (0..40).fold(setup.forward(), |setup, tap| setup.tap("dash", 3 * tap)).run(120);
    let dashes = |run: &ScenarioRun| run.ticks_with(|event| matches!(event, Event::Dash { .. })).len();
    assert_eq!(dashes(&mash(scenario())), 2);
    for frame in ["light", "standard", "heavy"] {
        let run = mash(under("endless-dashes").with(&format!("frame = {frame:?}")));
        assert_eq!(dashes(&run), 40, "{frame}");
        assert_within(run.max_speed(), 40.0..HIGH);
    }
}

#[test]
fn slick_floors_never_slow_a_slide_and_let_a_runner_keep_most_of_their_speed() {
    assert_near(under("slick-floors").speed(40.0).hold("slide", ALWAYS).run(360).last().speed(), 40.0, 1e-6);
    let [usual, slick] = [scenario(), under("slick-floors")].map(|setup| setup.speed(40.0).forward().run(120));
    assert!(usual.last().speed() < CHAINED && slick.last().speed() > 32.0);
}

#[test]
fn every_arenas_pads_land_on_their_targets_under_those_that_change_a_flight() {
    let tunings = [&["low-gravity"][..], &["terminal-90"], &["low-gravity", "terminal-90"]];
    let tunings = tunings.map(|names| Tuning::default().mutated(set(names)));
    let arenas = match_arenas().map(|name| Arena::find(name, "".as_ref()).unwrap().unwrap());
    let mut flights = 0;
    for arena in arenas.filter(|arena| !arena.pads.is_empty()) {
        let usual = Level::new(arena.clone(), Tuning::default());
        for level in tunings.iter().map(|tuning| Level::new(arena.clone(), tuning.clone())) {
            for (index, _) in arena.pads.iter().enumerate().filter(|(_, pad)| matches!(pad.push, Push::Target { .. })) {
                let [expected, actual] = [&usual, &level].map(|level| level.pad_landing(index).map(|at| at.position));
                let miss = expected.zip(actual).map(|(expected, actual)| (expected - actual).norm());
                let case = (&arena.name, index, level.tuning().mutators.names());
                assert!(miss.is_some_and(|miss| miss < 1.0), "{case:?}: {actual:?}, not {expected:?}");
                flights += 1;
            }
        }
    }
    assert!(flights > 0);
}
