//! One player against a bot: the menu, the HUD, the change of arena, the ending and its replay.

use std::collections::BTreeSet;

use systemflare_core::Skill;
use systemflare_input::{Control, InputEvent};
use systemflare_scene::Layer;
use systemflare_ui::Page;
use winit::keyboard::KeyCode;

use super::*;

/// Rounds of about a second.
const QUICK: &str = "duel.flare_after = 0.3\nduel.flare_burn = 2";

fn terrain_mesh(driver: &mut Driver) -> u32 {
    driver.scene().instances.iter().rfind(|instance| instance.layer == Layer::Terrain).unwrap().mesh.0
}

#[test]
fn the_menu_has_a_duels_own_rows_and_choosing_an_arena_keeps_it_there() {
    let home = home_with("[setup]\nmode = 'duel'\nteam_size = 2\nrounds = 3");
    let mut driver = at_menu(&home, "");
    driver.click("PLAY").wait(0.5).check_layout();
    for (words, is_shown) in [("Sides", true), ("Rounds to win", true), ("Time limit", false), ("Score to win", false)]
    {
        assert_eq!(driver.shows(words), is_shown, "{words}");
    }
    assert!(driver.shows("SMALL ARENAS"));
    driver.down_to("Arena").key(KeyCode::ArrowRight);
    assert!(!driver.shows("SMALL ARENAS"));
    let world = driver.click("START").wait(0.1).world();
    assert_eq!((world.levels().len(), world.level().arena().name.as_str()), (1, "Yard"));
    assert_eq!((world.players().len(), world.referee().queue().len()), (4, 0));
    assert_eq!(world.referee().mode().score_target(world.level().tuning()), 3);
}

#[test]
fn a_match_goes_through_the_small_arenas_to_its_results_and_its_replay_does_too() {
    let home = home_with("[setup]\nmode = 'duel'");
    let mut driver = at_menu(&home, QUICK);
    driver.click("PLAY").click("START");
    let mut seen = BTreeSet::new();
    run_until(&mut driver, |driver| {
        if !is_over(driver) && !driver.shows_now("ROUND LOST") {
            seen.insert((driver.world().level().arena().name.clone(), terrain_mesh(driver)));
        }
        driver.page() == Some(Page::Results)
    });
    assert_eq!((seen.len(), seen.iter().map(|(_, mesh)| mesh).collect::<BTreeSet<_>>().len()), (5, 5), "{seen:?}");
    assert_eq!(duel(&driver).wins.into_iter().max(), Some(5));

    driver.wait(1.0).check_layout().click("WATCH REPLAY");
    // Five seconds at a time, forward to the end and back to the start.
    for key in [[KeyCode::ArrowRight; 8], [KeyCode::ArrowLeft; 8]].concat() {
        driver.key(key).wait(0.1);
        let name = driver.replay_player().unwrap().world().level().arena().name.clone();
        assert!(seen.contains(&(name, terrain_mesh(&mut driver))));
    }
    assert_eq!(driver.replay_player().unwrap().world().level_index(), 0);
}

#[test]
fn the_hud_tells_of_a_lost_round_match_point_and_the_flare() {
    let home = TempFolder::new();
    let config = MatchConfig { skills: vec![Skill::Easy], ..MatchConfig::new(Mode::Duel, 0) };
    let mut driver = launched(&home, 1, config, "duel.rounds_to_win = 2\nduel.flare_after = 3\nbody.health = 1000");
    assert!(driver.wait(0.05).shows_now("FIRST TO 2"));
    let back = Control::Key(KeyCode::KeyS);
    until_shown(driver.send(InputEvent::press(back)), "ROUND LOST  0 – 1").send(InputEvent::release(back));
    assert!(driver.wait(0.5).shows_now("OUT OF BOUNDS") && driver.shows_now("ROUND LOST"), "the killcam shows both");
    until_shown(&mut driver, "MATCH POINT: CORONA");
    assert!(!driver.shows_now("SPEED COOLS YOU"));
    until_shown(&mut driver, "SPEED COOLS YOU");
    until_shown(&mut driver, "CORONA WINS 2 – 0");
    assert!(driver.shows_now("DEFEAT"));
}

#[test]
fn a_meter_counts_down_until_the_shields_drop() {
    let home = TempFolder::new();
    let mut driver = launched(&home, 1, MatchConfig::new(Mode::Duel, 0), "");
    assert!(!driver.wait(0.5).shows_now("SHIELDS DROP"), "the stakes have its place at first");
    for (clock, seconds_left) in [(1.6, 4), (2.6, 3), (3.6, 2), (5.4, 1)] {
        run_until(&mut driver, |driver| duel(driver).clock.seconds() >= clock);
        assert!(driver.shows_now(&format!("SHIELDS DROP IN {seconds_left}")), "at {clock} s");
    }
    run_until(&mut driver, |driver| duel(driver).clock.seconds() >= 5.5);
    assert!(!driver.shows_now("SHIELDS DROP"));
}
