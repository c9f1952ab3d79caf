//! The end of a match against bots: its parts, their order, and skipping them.

use systemflare_core::Tick;
use systemflare_sim::Event;

use super::*;
use crate::interface::SCREENS;

/// Just after the end of a match to three kills.
fn ended(home: &TempFolder, comfort: Comfort) -> Driver {
    let mut driver = start(home, yard("score_limit = 3"), Mode::Deathmatch, 3, comfort);
    run_until(&mut driver, |driver| is_over(driver.world())).game.take_feedback();
    driver
}

/// The part of the ending that is on the screen.
fn part(driver: &mut Driver) -> &'static str {
    driver.scene();
    let shows = |words: &str| driver.game.visible_text().any(|(text, _)| text.contains(words));
    let parts = [("REMATCH", "results"), ("FINAL KILL", "final kill"), ("BEST KILL", "best kill"), ("SKIP", "podium")];
    parts.into_iter().find(|(words, _)| shows(words)).map_or("outcome", |(_, part)| part)
}

/// Each part up to the results, with the seconds that it took.
fn parts(driver: &mut Driver) -> Vec<(&'static str, f64)> {
    let mut parts: Vec<(&str, f64)> = Vec::new();
    while driver.page().is_none() {
        match (part(driver), parts.last_mut()) {
            (now, Some((last, seconds))) if now == *last => *seconds += 0.1,
            (now, _) => parts.push((now, 0.1)),
        }
        assert!(parts.iter().all(|(_, seconds)| *seconds < 8.0), "{parts:?}");
        driver.wait(0.1);
    }
    parts
}

#[test]
fn it_shows_the_final_kill_the_podium_and_the_best_kill_and_then_the_results_in_under_twenty_seconds() {
    let home = TempFolder::new();
    let mut driver = ended(&home, Comfort::default());
    let parts = parts(&mut driver);
    assert_eq!(
        parts.iter().map(|(part, _)| *part).collect::<Vec<_>>(),
        ["outcome", "final kill", "podium", "best kill"]
    );
    assert!(parts.iter().map(|(_, seconds)| seconds).sum::<f64>() < 20.0);
    let feedback = driver.game.take_feedback();
    assert!([UiFeedback::SlowMotion, UiFeedback::PodiumLoss, UiFeedback::Award].iter().all(|it| feedback.contains(it)));

    let (before, tick) = (driver.scene().camera, driver.world().next_tick());
    assert_ne!(driver.wait(1.0).scene().camera, before, "the podium moves behind the results");
    assert_eq!((driver.page(), driver.world().next_tick()), (Some(Page::Results), tick));
}

#[test]
fn the_final_kill_is_the_one_that_won_and_slows_for_the_impact_unless_that_is_switched_off() {
    for (slow_motion, speed_at_impact) in [(true, 0.2), (false, 1.0)] {
        let home = TempFolder::new();
        let mut driver = ended(&home, Comfort { slow_motion, ..Comfort::default() });
        let MatchPhase::Over(since) = driver.world().referee().phase() else { unreachable!() };
        let last_tick = Tick(driver.world().next_tick().0 - u64::from(since.0));
        let winner = driver.world().referee().standings()[0].0;
        let (mut played, mut frames) = (Vec::new(), 0);
        while part(&mut driver) != "podium" {
            frame(&mut driver, |world, listener| {
                if let AudioListener::Playback { speed, .. } = listener {
                    let won = |event: &Event| matches!(event, Event::Death { killer, .. } if *killer == Some(winner));
                    played.push((world.next_tick(), speed, world.events().iter().any(won)));
                }
            });
            frames += usize::from(
                played.last().is_some_and(|(tick, ..)| (0..24).contains(&tick.0.wrapping_sub(last_tick.0))),
            );
        }
        let &(_, speed, has_won) = played.iter().find(|(tick, ..)| *tick == last_tick).unwrap();
        assert!(has_won && (speed - speed_at_impact).abs() < 1e-9 && played[0].1 == 1.0);
        assert!((frames as f64 - 12.0 / speed_at_impact).abs() <= 2.0, "0.2 s took {frames} frames");
    }
}

#[test]
fn the_podium_names_the_top_three_and_the_awards() {
    let home = TempFolder::new();
    let mut driver = ended(&home, Comfort::default());
    run_until(&mut driver, |driver| part(driver) == "podium").wait(5.0);
    let names = ["YOU", "CORONA", "UMBRA", "FACULA"];
    let standings = driver.world().referee().standings();
    assert!(driver.shows_now(&format!("{} WINS WITH 3 KILLS", names[standings[0].0.index()])));
    assert!(standings[..3].iter().all(|(id, _)| driver.find(names[id.index()]).is_some()));
    assert!(driver.shows_now("1ST · 3 kills") && driver.shows_now("HEAVY HITTER") && driver.shows_now("a hit at "));
}

#[test]
fn a_press_skips_one_part_and_the_menu_key_all_of_them() {
    let home = TempFolder::new();
    let mut driver = ended(&home, Comfort::default());
    assert_eq!(part(driver.tap(JUMP)), "outcome", "a press that was meant for the fight");
    run_until(&mut driver, |driver| part(driver) == "final kill");
    for (now, press, next) in [("final kill", JUMP, "podium"), ("podium", Control::CLICK, "best kill")] {
        assert_eq!(part(driver.tap(press)), now, "too soon after the cut");
        assert_eq!(part(driver.wait(0.5).tap(FORWARD)), now);
        assert_eq!(part(driver.tap(press)), next);
    }
    assert_eq!(driver.wait(0.5).button(gilrs::Button::South).page(), Some(Page::Results));

    for wait in [0.1, 2.0] {
        let mut driver = ended(&home, Comfort::default());
        assert_eq!(driver.wait(wait).tap(ESCAPE).page(), Some(Page::Results));
        assert!(driver.wait(5.0).shows_now("1ST · 3 kills") && driver.shows_now("HEAVY HITTER"));
        assert!(!is_over(driver.click("REMATCH").world()) && part(&mut driver) == "outcome");
    }
}

#[test]
fn every_mode_ends_on_the_podium_even_with_no_kill_to_show() {
    let has_clock = |mode: &Mode| mode.info().has_limits && !mode.info().has_waves && !mode.info().has_rounds;
    for mode in Mode::PLAYABLE.into_iter().filter(has_clock) {
        let home = TempFolder::new();
        let mut driver = start(&home, yard("time_limit = 0.1"), mode, 3, Comfort::default());
        let parts = parts(run_until(&mut driver, |driver| is_over(driver.world())));
        assert_eq!(parts.iter().map(|(part, _)| *part).collect::<Vec<_>>(), ["outcome", "podium"], "{mode:?}");
        assert!(driver.shows("DRAW") && driver.page() == Some(Page::Results));
    }
}

#[test]
fn the_podium_and_the_results_fit_every_screen() {
    for (mode, bots) in [(Mode::Deathmatch, 3), (Mode::Core, 15)] {
        for (width, height, scale) in SCREENS {
            let home = TempFolder::new().with("settings.toml", format!("format = 1\nvideo.interface_scale = {scale}"));
            let mut driver = start(&home, yard("time_limit = 3"), mode, bots, Comfort::default());
            driver.size = Size { width, height };
            assert_eq!(driver.game.settings().video.interface_scale, scale);
            run_until(&mut driver, |driver| is_over(driver.world())).scene();
            run_until(&mut driver, |driver| part(driver.wait(0.5).tap(JUMP)) == "podium").wait(4.5).scene();
            let is_on_screen = |[left, top, right, bottom]: [f32; 4]| {
                left >= 0.0 && top >= 0.0 && right <= width as f32 && bottom <= height as f32
            };
            assert!(driver.game.visible_text().all(|(_, rect)| is_on_screen(rect)), "{width}x{height} at {scale}");
            driver.tap(ESCAPE).wait(1.0).check_layout();
        }
    }
}
