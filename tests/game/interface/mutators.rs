//! Mutators in the menu, the HUD, replays and the command line.

use std::fs;

use systemflare_core::Mutator;
use systemflare_game::LaunchCourse;
use systemflare_input::MenuKey;

use super::courses::{CourseSteps, with_sprint};
use super::reloading::ReloadSteps;
use super::*;
use crate::courses::{SPRINT, course};

fn names(driver: &GameDriver<NullRenderer>) -> Vec<&'static str> {
    driver.tuning().mutators.names()
}

#[test]
fn a_pad_picks_them_the_hud_and_the_replay_name_them_and_they_are_remembered() {
    let home = home_with("[setup]\nbots = 0");
    let mut driver = start(&home);
    driver.choose(0, "Play").choose(0, "Mutators").choose(0, "Low gravity").choose(0, "Debris only");
    assert!(driver.select(0, "Rail only").shows("With Debris only: each keeps its own attack"));
    driver.menu_key(0, MenuKey::Back).menu_key(0, MenuKey::Right);
    assert!(driver.shows("Low gravity, Debris only."), "a step does not lose several");
    driver.choose(0, "Start");
    assert_eq!((names(&driver), driver.tuning().jump.height), (vec!["low-gravity", "debris-only"], 3.2));
    assert!(["LOW GRAVITY", "DEBRIS ONLY", "NO RAIL", "NO STOMPS"].iter().all(|tag| driver.shows(tag)));
    assert!(!driver.shows("NO DEBRIS") && !driver.shows("TUNED"));
    driver.wait(6.0).tap(ESCAPE).click("MAIN MENU");

    let mut driver = start(&home);
    assert!(driver.click("EXTRAS").click("REPLAYS").shows("Low gravity, Debris only"));
    assert!(driver.tap(ENTER).shows("LOW GRAVITY") && driver.replay_player().is_some());
    driver.tap(ESCAPE).click("MAIN MENU").choose(0, "Play").choose(0, "Start");
    assert_eq!(names(&driver), ["low-gravity", "debris-only"]);

    driver.tap(ESCAPE).click("MAIN MENU").choose(0, "Play").choose(0, "Mutators").choose(0, "All off");
    driver.menu_key(0, MenuKey::Back).menu_key(0, MenuKey::Left).choose(0, "Start");
    assert_eq!(names(&driver), ["stomps-only"]);
}

#[test]
fn the_page_and_a_hud_with_all_of_them_fit_every_screen() {
    let all = Vec::from_iter(Mutator::all().map(Mutator::name).filter(|name| *name != "stomps-only"));
    for (width, height, scale) in SCREENS {
        let settings = format!("[setup]\nbots = 0\nmutators = {all:?}\n[video]\ninterface_scale = {scale}");
        let home = home_with(&settings);
        let mut driver = GameDriver::new(small_launch(&home), Size { width, height }, NullRenderer::default());
        driver.choose(0, "Play").select(0, "Mutators").check_layout().menu_key(0, MenuKey::Confirm).check_layout();
        driver.menu_key(0, MenuKey::Back).choose(0, "Start").check_layout();
    }
}

#[test]
fn they_lie_over_the_players_tuning_through_a_reload_and_a_rematch() {
    let home = home_with("[setup]\nbots = 0\ntuning = 'mine'\nmutators = 'Low Gravity'")
        .with("tunings/mine.toml", "format = 1\njump.height = 2");
    let mut driver = start(&home);
    assert_eq!(driver.choose(0, "Play").choose(0, "Start").tuning().jump.height, 4.0);
    assert_eq!(driver.save(&home, "tunings/mine.toml", "format = 1\njump.height = 2.5").tuning().jump.height, 5.0);
    assert_eq!(driver.tap(ESCAPE).click("RESTART").tuning().jump.height, 5.0);
    assert!(driver.shows("LOW GRAVITY") && driver.shows("TUNED: MINE"));
}

#[test]
fn those_of_the_command_line_last_through_a_rematch_and_are_not_remembered() {
    let home = home_with("[setup]\nbots = 0");
    let mutators = "terminal-90".parse::<Mutator>().into_iter().collect();
    let launch = Launch { mutators, match_config: Some(MatchConfig::new(Mode::Roam, 0)), ..small_launch(&home) };
    let mut driver = GameDriver::new(launch, SCREEN, NullRenderer::default());
    assert_eq!(driver.tuning().terminal, 90.0);
    assert_eq!(driver.tap(ESCAPE).click("RESTART").tuning().terminal, 90.0);
    assert_eq!(driver.tap(ESCAPE).click("MAIN MENU").choose(0, "Play").choose(0, "Start").tuning().terminal, 60.0);
}

#[test]
fn no_run_under_one_is_a_trials_record() {
    let home = with_sprint(home_with("[setup]\nmutators = ['terminal-90']"));
    let mut driver = start(&home);
    assert_eq!(driver.start_sprint().tuning(), &Tuning::default(), "the menu's are for matches");
    let usual = driver.finish_after(0.0);
    let record = home.path(&format!("records/{}.toml", course(SPRINT).record_name()));
    let kept = fs::read(&record).unwrap();

    let mutators = driver.game.settings().setup.mutators;
    let course = Some(LaunchCourse::File(home.path("courses/sprint.toml")));
    let launch = Launch { mutators, course, ..small_launch(&home) };
    let mut driver = GameDriver::new(launch, SCREEN, NullRenderer::default());
    assert!(driver.shows("TERMINAL 90") && driver.finish_after(0.0) < usual);
    assert_eq!(fs::read(&record).unwrap(), kept);
    assert_eq!(driver.click("MAIN MENU").start_sprint().tuning(), &Tuning::default());
}

#[test]
fn the_command_line_lists_them_and_applies_them_in_any_order() {
    let folder = TempFolder::new();
    let listed = folder.run(&["mutators"]).expect_success();
    let listed: Vec<_> = listed.lines().map(|line| line.split(' ').next().unwrap()).collect();
    let wanted = ["low-gravity", "terminal-90", "rail-only", "debris-only", "one-hit-kills", "endless-dashes"];
    assert!(wanted.iter().all(|name| listed.contains(name)), "{listed:?}");

    let summary = |command: &str| -> serde_json::Value {
        serde_json::from_str(&folder.run(&Vec::from_iter(command.split(' '))).expect_success()).unwrap()
    };
    let play = |options: &str| summary(&format!("match --arena flat --bots 2 --seconds 3 {options}"));
    let first = play("--mutator low-gravity --mutator terminal-90 --record m.replay");
    assert_eq!(first["state_hash"], play("--mutator Terminal_90 --mutator low-gravity,low-gravity")["state_hash"]);
    assert_ne!(first["state_hash"], play("--mutator low-gravity")["state_hash"]);
    let named = serde_json::json!(["low-gravity", "terminal-90"]);
    assert_eq!([&first["mutators"], &summary("replay m.replay --summary")["mutators"]], [&named; 2]);
}

#[test]
fn a_wrong_name_gets_one_error_wherever_it_is() {
    let folder = TempFolder::new()
        .with("s.toml", "format = 2\nticks = 1\nmutators = ['rail-onyl']")
        .with("settings.toml", "format = 3\n[setup]\nmutators = ['rail-onyl']")
        .with("t.toml", "format = 2\nmutators = ['rail-only']");
    let cause = "unknown mutator `rail-onyl`; did you mean `rail-only`?";
    for command in ["match --mutator rail-onyl", "play --mutator rail-onyl", "sim s.toml", "check settings.toml"] {
        let error = folder.run(&Vec::from_iter(command.split(' '))).expect_error();
        assert!(error.contains(cause), "{command}: {error}");
    }
    assert!(folder.run(&["check", "t.toml"]).expect_error().contains("t.toml:2: a tuning file has no `mutators`"));
}

#[test]
fn every_view_of_split_screen_names_them_clear_of_the_rest_of_its_hud_and_only_at_the_start() {
    let all = Vec::from_iter(Mutator::all().map(Mutator::name).filter(|name| *name != "stomps-only"));
    // A name plate follows its player, and so can be anywhere.
    let no_plates = ["", "profile2.", "profile3.", "profile4."].map(|it| format!("[{it}hud]\nname_plates = false\n"));
    for (players, scale) in [(2, 1.0), (4, 1.0), (4, 1.3)] {
        let settings = format!("[setup]\nbots = 0\nmutators = {all:?}\n[video]\ninterface_scale = {scale}\n");
        let home = home_with(&(settings + &no_plates.concat()));
        let mut driver = start(&home);
        driver.seat_pads(players).choose(0, "Done").choose(0, "Play").choose(0, "Start").wait(4.2).check_layout();
        for tag in ["LOW GRAVITY", "NO STOMPS"] {
            assert_eq!(driver.game.visible_text().filter(|(text, _)| *text == tag).count(), players, "{tag}");
        }
        assert!(!driver.wait(0.5).shows("LOW GRAVITY"));
    }
}

#[test]
fn the_speed_graph_labels_the_tiers_as_they_are_under_them_in_play_and_in_the_panel() {
    for (mutator, labels) in [
        ("terminal-90", ["TERMINAL 90", "LETHAL 68", "KNOCKS DOWN 38"]),
        ("one-hit-kills", ["TERMINAL 60", "HIGH 45", "LETHAL 25"]),
        ("rail-only", ["TERMINAL 60", "HIGH 45", "CHAINED 25"]),
    ] {
        let home = home_with(&format!("[video]\nspeed_graph = true\n[setup]\nbots = 0\nmutators = ['{mutator}']"));
        let mut driver = start(&home);
        driver.choose(0, "Play").choose(0, "Start");
        for page in [None, Some(Page::Tuning)] {
            assert_eq!(driver.page(), page);
            assert!(labels.iter().all(|label| driver.shows(label)), "{mutator} on {page:?}");
            driver.key(KeyCode::F2);
        }
    }
}
