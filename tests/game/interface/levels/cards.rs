//! The grids of cards, by keys, pad and pointer.

use std::collections::BTreeSet;

use proptest::prelude::*;
use systemflare_arena::match_arenas;
use systemflare_course::{BuiltInCourse, CourseKind, RouteBot};

use super::*;
use crate::courses::course;

fn title_of(name: &str) -> String {
    name.replace('-', " ").to_uppercase()
}

fn trials() -> impl Iterator<Item = BuiltInCourse> {
    BuiltInCourse::all().filter(|course| course.kind == CourseKind::Trial)
}

/// The title of each card from the selected one on, as the pad goes right.
fn titles_rightward(driver: &mut GameDriver<NullRenderer>) -> Vec<String> {
    let mut titles = vec![driver.selection()];
    while Some(&driver.button(Button::DPadRight).selection()) != titles.last() {
        titles.push(driver.selection());
    }
    titles
}

#[test]
fn a_pad_reaches_every_arena_and_every_trial_in_order_and_then_the_players_own() {
    let home = with_sprint(with_slabs(quiet_home(), 2));
    let mut driver = start(&home);
    let own = ["SLAB 000", "SLAB 001", "OPEN FOLDER"].map(String::from);
    assert_eq!(titles_rightward(driver.open_arenas()), match_arenas().map(title_of).chain(own).collect::<Vec<_>>());

    driver.tap(ESCAPE).tap(ESCAPE).down_to("Time trial").button(Button::South);
    assert!(["FIRST LIGHT", "HIGH NOON", "NIGHTFALL", "SUNSTORM", "Easy", "Expert"].iter().all(|it| driver.shows(it)));
    let own = ["SPRINT", "OPEN FOLDER"].map(String::from);
    assert_eq!(titles_rightward(&mut driver), trials().map(|it| title_of(it.name)).chain(own).collect::<Vec<_>>());
}

#[test]
fn an_arenas_card_says_who_it_suits_and_choosing_it_goes_back_to_the_match() {
    let home =
        quiet_home().with("arenas/a.toml", slab("Duel", "players = [2, 4]")).with("arenas/b.toml", slab("Bare", ""));
    let mut driver = start(&home);
    driver.click("PLAY").click("Yard").point_at("BARE");
    assert!(driver.shows("1 spawn") && driver.shows("One small slab.") && driver.shows("b.toml"));
    assert_eq!(driver.click("DUEL").page(), Some(Page::MatchSetup));
    assert!(driver.shows("2 to 4 players") && driver.shows("One small slab."));
    let with_bots = |driver: &mut GameDriver<NullRenderer>, more| {
        (0..more).fold(driver.down_to("Bots"), |driver, _| driver.key(KeyCode::ArrowRight)).shows("Crowded with 5")
    };
    assert!(!with_bots(&mut driver, 3) && with_bots(&mut driver, 1));
    assert_eq!(driver.down_to("Arena").tap(ENTER).selection(), "DUEL", "the grid opens at the arena that is chosen");
    assert_eq!(driver.tap(ESCAPE).click("START").arena_name(), "Duel");
}

#[test]
fn the_hosts_page_shows_the_arena_and_opens_the_grid() {
    let home = with_slabs(quiet_home(), 1);
    let mut driver = start(&home);
    driver.click("ONLINE").click("HOST A MATCH").down_to("Arena").button(Button::South).click("SLAB 000");
    assert!(driver.page() == Some(Page::Host) && driver.shows("One small slab."));
}

#[test]
fn a_trials_card_has_its_move_and_the_players_time_and_its_details_have_the_medals() {
    let text = SPRINT.replace("format = 1", "format = 3").replace("[course]", "[course]\nset = 3\nmove = 'Long shot'");
    let mut record = RouteBot::run(&course(&text)).unwrap();
    *record.splits.last_mut().unwrap() = systemflare_core::Ticks(7260);
    let record_file = format!("records/{}.toml", course(&text).record_name());
    let home = quiet_home().with("courses/sprint.toml", &text).with(&record_file, record.to_text());
    let mut driver = start(&home);
    driver.click("TIME TRIAL").key(KeyCode::ArrowUp).key(KeyCode::ArrowUp).wait_for_cards();
    assert!(["Hard  ·  Long shot", "1:00.50", "FLARE", "BRONZE"].iter().all(|words| driver.shows(words)));

    // A better time shows as soon as it is set.
    driver.tap(ENTER).finish_after(0.0);
    assert_eq!(driver.click("ALL COURSES").selection(), "SPRINT");
    assert!(!driver.wait_for_cards().shows("1:00.50") && driver.shows("0:0"));
}

#[test]
fn a_trial_has_a_page_of_its_own_by_key_pad_and_right_click() {
    let mut driver = start(&quiet_home());
    driver.click("TIME TRIAL").point_at("DAYBREAK");
    let right_click = Control::Mouse(winit::event::MouseButton::Right);
    for control in [Control::Key(KeyCode::KeyF), right_click] {
        assert!(matches!(driver.tap(control).page(), Some(Page::Trial(_))));
        driver.tap(ESCAPE);
    }
    assert_eq!(driver.button(Button::North).check_layout().button(Button::South).course_name(), "Daybreak");
}

#[test]
fn a_held_direction_stops_at_the_end_and_the_page_keys_move_a_screenful() {
    let home = with_slabs(quiet_home(), 58);
    let mut driver = start(&home);
    let down = Control::Key(KeyCode::ArrowDown);
    assert_eq!(driver.open_arenas().send(InputEvent::press(down)).wait(3.0).selection(), "SLAB 055");
    // Four lines of five fit.
    assert_eq!(driver.send(InputEvent::release(down)).key(KeyCode::PageUp).selection(), "SLAB 035");
    assert_eq!(driver.button(Button::RightTrigger).tap(down).selection(), "HALO");
}

#[test]
fn every_word_of_the_grids_is_on_the_screen_and_clear_of_the_others() {
    let (name, sentence) = ("W".repeat(40), "Wide words without end. ".repeat(30));
    let long_arena = slab(&name, "players = [16, 16]").replace("one small slab.", &sentence);
    let long_course = SPRINT.replace("Sprint", &name);
    for (width, height, scale) in SCREENS {
        let home = home_with(&format!("[video]\ninterface_scale = {scale}"))
            .with("arenas/long.toml", &long_arena)
            .with(&format!("arenas/{name}.toml"), format!("format = 2\n{name} = 1"))
            .with("courses/long.toml", &long_course)
            .with("tunings/fast.toml", "format = 1\nterminal = 90");
        let mut driver = GameDriver::new(small_launch(&home), Size { width, height }, NullRenderer::default());
        driver.open_arenas().check_layout().key(KeyCode::ArrowUp).check_layout();
        driver.key(KeyCode::ArrowRight).check_layout().key(KeyCode::ArrowRight).check_layout();
        driver.key(KeyCode::ArrowLeft).key(KeyCode::ArrowLeft).tap(ENTER).check_layout().tap(ESCAPE);
        driver.click("TIME TRIAL").key(KeyCode::ArrowUp).key(KeyCode::ArrowUp).check_layout().key(KeyCode::ArrowUp);
        driver.wait_for_cards().check_layout().key(KeyCode::KeyF).check_layout();
    }
}

proptest! {
    #![proptest_config(testkit::config(6))]

    #[test]
    fn the_selected_card_is_always_on_the_screen(
        (width, height, scale) in prop::sample::select(SCREENS.to_vec()),
        files in 0..40_usize,
        presses in prop::collection::vec(0..8_usize, 40),
    ) {
        let keys = [KeyCode::ArrowUp, KeyCode::ArrowDown, KeyCode::ArrowLeft, KeyCode::ArrowRight, KeyCode::PageUp, KeyCode::PageDown];
        let controls: Vec<_> = keys.map(Control::Key).into_iter().chain([Control::WheelUp, Control::WheelDown]).collect();
        let home = with_slabs(home_with(&format!("[video]\ninterface_scale = {scale}")), files);
        let mut driver = GameDriver::new(small_launch(&home), Size { width, height }, NullRenderer::default());
        driver.open_arenas().wait(0.5);
        let mut seen = BTreeSet::new();
        for press in presses {
            let selected = driver.tap(controls[press]).selection();
            driver.scene();
            let count = driver.game.visible_text().filter(|(text, _)| *text == selected).count();
            prop_assert_eq!(count, 2, "{} is on its card and over its details", &selected);
            seen.insert(selected);
        }
        prop_assert!(seen.len() > 1);
    }
}
