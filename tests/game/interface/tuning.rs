//! Tuning files in the menus, and the tuning panel.

use std::fs;

use systemflare_input::{DeviceKind, InputAction};
use systemflare_store::UserDir;

use super::courses::CourseSteps;
use super::courses::with_sprint;
use super::*;
use crate::support::*;
use testkit::*;

const PANEL: Control = Control::Key(KeyCode::F2);
const FAST: &str = "format = 1 # mine\nterminal = 90\n[catch]\nreach = 4";

fn tunings(home: &TempFolder) -> Vec<String> {
    UserDir::at(home.path("")).tuning_files().iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn a_tuning_file_is_picked_for_a_match_and_is_remembered() {
    let home = home_with("[setup]\nbots = 0").with("tunings/Fast.toml", FAST);
    let mut driver = start(&home);
    assert!(driver.click("PLAY").down_to("Tuning").button(Button::DPadRight).shows("Fast"));
    assert_near(driver.click("START").run_speed(), 15.0, 1e-6);
    assert!(driver.shows("TUNED: FAST"));

    let mut driver = start(&home);
    assert_near(driver.click("PLAY").click("START").run_speed(), 15.0, 1e-6);
    driver.tap(ESCAPE).click("MAIN MENU").click("PLAY").click("Fast").click("START");
    assert_near(driver.run_speed(), BASE, 1e-6);
    assert!(!driver.shows("TUNED"));
}

#[test]
fn trials_and_the_range_take_the_tuning_and_keep_its_records_apart_and_lessons_stay_standard() {
    let home = with_sprint(home_with("")).with("tunings/Fast.toml", FAST);
    let mut driver = start(&home);
    let standard = driver.click("TIME TRIAL").click("SPRINT").finish_after(0.0);
    driver.click("ALL COURSES").down_to("Tuning").button(Button::DPadRight).click("SPRINT");
    assert!(driver.tuning().terminal == 90.0 && driver.find("BEST").is_none());
    assert!(driver.finish_after(0.0) < standard);
    assert_eq!(fs::read_dir(home.path("records")).unwrap().count(), 2);

    assert_eq!(driver.click("MAIN MENU").click("TUTORIAL").click("PRACTICE RANGE").tuning().terminal, 90.0);
    assert_eq!(driver.tap(ESCAPE).click("ALL LESSONS").click("SWING").tuning().terminal, TERMINAL);
    assert!(driver.tap(PANEL).page().is_none() && !driver.shows("TUNED"));

    let slower =
        driver.tap(ESCAPE).click("MAIN MENU").click("TIME TRIAL").click("Fast").click("SPRINT").finish_after(1.0);
    assert!(
        driver.shows(&format!("+{:.2}", f64::from(slower.0 - standard.0) * TICK)),
        "the standard record is the one to beat again"
    );
}

#[test]
fn terminal_is_at_the_top_and_changes_the_game_without_moving_the_player() {
    let mut driver = roam(&TempFolder::new());
    let before = driver.send(InputEvent::press(FORWARD)).wait(1.0).local_player();
    assert_eq!(driver.tap(PANEL).selection(), "Terminal");
    for _ in 0..6 {
        driver.key(KeyCode::ArrowRight);
    }
    assert!(driver.shows("terminal = 66") && driver.shows("BASE 11") && driver.shows("PEAK 10.0"));
    assert_eq!((driver.tuning().terminal, driver.local_player().body()), (66.0, before.body()));
    assert_near(driver.tap(PANEL).run_speed(), 11.0, 1e-6);
    assert_near(driver.tap(PANEL).key(KeyCode::Delete).tap(ESCAPE).wait(1.0).run_speed(), BASE, 1e-6);
}

#[test]
fn by_pad_alone_every_slider_changes_one_number_and_can_be_put_back() {
    let mut driver = roam(&TempFolder::new());
    driver.button(Button::Start).down_to("Tuning").button(Button::South);
    let (standard, mut keys) = (Tuning::default().entries(), Vec::new());
    while driver.selection() != "Tuning" {
        let numbers = driver.button(Button::DPadRight).tuning().entries();
        let changed: Vec<_> = numbers.into_iter().zip(&standard).filter(|(now, before)| now != *before).collect();
        assert!(matches!(&changed[..], [(now, before)] if now.1 > before.1), "{changed:?}");
        keys.push(changed[0].0.0.clone());
        assert_eq!(driver.button(Button::DPadLeft).tuning(), &Tuning::default(), "{keys:?}");
        driver.button(Button::DPadDown);
    }
    keys.dedup();
    assert_eq!(keys.len(), 13);
    assert!(driver.down_to("Gravity").button(Button::DPadLeft).shows("Standard, changed"));
    assert_eq!(driver.down_to("Undo changes").button(Button::South).tuning(), &Tuning::default());
    assert_eq!(driver.button(Button::East).button(Button::East).page(), None);
}

#[test]
fn a_match_against_bots_plays_on_with_every_slider_dragged_to_either_end() {
    let mut driver = start(&home_with(""));
    driver.click("PLAY").click("START").wait(4.0);
    for (end, terminal) in [(2000.0, 150.0), (0.0, 20.0)] {
        let [_, top] = driver.tap(PANEL).point_at("Terminal");
        for y in (0..13).map(|row| top + 28.0 * row as f32) {
            driver.game.handle_pointer([450.0, y]);
            driver.send(InputEvent::press(Control::CLICK)).game.handle_pointer([end, y]);
            driver.send(InputEvent::release(Control::CLICK));
        }
        let before = driver.world().players().to_vec();
        let players = driver.click("RESUME").wait(3.0).world().players();
        assert!(players.iter().all(|player| player.speed() <= terminal + 1e-6));
        assert!(players.iter().zip(before).filter(|(now, before)| now.position() != before.position()).count() >= 5);
        assert_eq!(driver.tuning().terminal, terminal);
    }
}

#[test]
fn a_slider_stops_where_it_would_contradict_the_file() {
    let home =
        home_with("[setup]\nbots = 0\ntuning = 'low'").with("tunings/low.toml", "format = 1\ntiers.chained = 0.17");
    let mut driver = start(&home);
    driver.click("PLAY").click("START").tap(PANEL).down_to("Run speed").key(KeyCode::ArrowRight);
    assert!(driver.shows("the tiers must rise") && driver.tuning().speeds().base == BASE);
}

#[test]
fn saving_writes_only_what_differs_to_a_new_file_and_leaves_every_other_alone() {
    let home = home_with("[setup]\nbots = 0\ntuning = 'Custom 1'").with("tunings/Custom 1.toml", FAST);
    let mut driver = start(&home);
    driver.click("PLAY").click("START").tap(PANEL).click("SAVE AS A NEW FILE");
    assert!(driver.shows("nothing has been changed") && tunings(&home) == [FAST]);

    driver.down_to("Hook range").key(KeyCode::ArrowRight).click("SAVE AS A NEW FILE");
    assert!(driver.shows("Saved as Custom 2.toml") && !driver.shows(", changed"));
    let files = tunings(&home);
    let lines: Vec<&str> = files[1].lines().filter(|line| !line.starts_with('#')).collect();
    assert_eq!((&*files[0], lines), (FAST, vec!["format = 2", "terminal = 90", "hook.range = 75", "catch.reach = 4"]));
    assert_eq!(start(&home).click("PLAY").click("START").tuning(), driver.tuning());
}

#[test]
fn a_save_that_fails_says_why_and_keeps_the_changes() {
    let home = home_with("").with("tunings", "a file, where the folder should be");
    let mut driver = roam(&home);
    assert!(driver.tap(PANEL).key(KeyCode::ArrowRight).click("SAVE AS A NEW FILE").shows("The tuning was not saved"));
    assert_eq!(driver.tuning().terminal, 61.0);
}

#[test]
fn a_change_restarts_a_trial_and_leaves_the_player_in_place_on_the_range() {
    let home = with_sprint(home_with(""));
    let mut driver = start(&home);
    driver.start_sprint().run_speed();
    assert_eq!(driver.tap(PANEL).key(KeyCode::ArrowRight).wait(1.0).course_run().clock(), None);
    assert_eq!((driver.world().next_tick().0, driver.tuning().terminal), (0, 61.0));

    driver.tap(ESCAPE).tap(ESCAPE).click("MAIN MENU").click("TUTORIAL").click("PRACTICE RANGE").run_speed();
    let before = driver.tap(PANEL).local_player();
    assert_eq!(
        (driver.key(KeyCode::ArrowRight).local_player().body(), driver.tuning().terminal),
        (before.body(), 62.0)
    );
}

#[test]
fn the_graph_can_stay_on_the_screen_and_follows_the_last_ten_seconds() {
    let home = home_with("[keys]\ntuning = ['G']");
    let mut driver = roam(&home);
    assert!(!driver.shows("PEAK") && driver.tap(PANEL).page().is_none());
    driver.key(KeyCode::KeyG).key(KeyCode::ArrowRight).key(KeyCode::ArrowLeft).click("Off").click("RESUME").run_speed();
    assert!(
        driver.wait(8.0).shows("PEAK 10.0") && driver.shows("KNOCKS DOWN 25") && driver.wait(2.5).shows("PEAK 0.0")
    );
    let bindings = &driver.game.settings().input.bindings;
    assert!(bindings.first(InputAction::Tuning, DeviceKind::Pad).is_none() && roam(&home).shows("PEAK"));
}

#[test]
fn every_word_of_the_panel_is_on_the_screen_and_clear_of_the_others() {
    let name = "W".repeat(120);
    for (width, height, scale) in SCREENS {
        let settings =
            format!("[video]\ninterface_scale = {scale}\nspeed_graph = true\n[setup]\nbots = 0\ntuning = '{name}'");
        let home = home_with(&settings).with(&format!("tunings/{name}.toml"), FAST);
        let mut driver = start(&home);
        driver.size = Size { width, height };
        driver.check_layout().click("TIME TRIAL").check_layout().tap(ESCAPE).click("PLAY").check_layout();
        driver.click("START").check_layout().tap(PANEL).check_layout().key(KeyCode::ArrowUp).check_layout();
    }
}
