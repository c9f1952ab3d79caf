//! The player's folders of arenas and courses, as files come, go and break.

use super::*;

#[test]
fn a_file_is_listed_when_it_is_added_and_until_it_is_removed() {
    let home = with_slabs(quiet_home(), 1);
    let mut driver = start(&home);
    assert_eq!(driver.open_arenas().key(KeyCode::ArrowUp).selection(), "SLAB 000");
    assert!(driver.save(&home, "arenas/0.toml", slab("Newcomer", "")).shows("NEWCOMER") && driver.shows("2 files"));
    assert_eq!(driver.selection(), "SLAB 000", "the selection stays with its card");
    fs::remove_file(home.path("arenas/0.toml")).unwrap();
    assert!(!driver.wait(0.4).shows("NEWCOMER"));

    driver.tap(ESCAPE).tap(ESCAPE).click("TIME TRIAL").click("OPEN FOLDER");
    assert_eq!(driver.game.take_folder_to_open(), Some(home.path("courses")));
    assert_eq!(driver.save(&home, "courses/a.toml", SPRINT).click("SPRINT").course_name(), "Sprint");
}

#[test]
fn a_broken_file_has_its_error_on_its_card_until_it_is_fixed() {
    let home = quiet_home().with("arenas/pit.toml", slab("Pit", "").replace("size", "sise"));
    let mut driver = start(&home);
    assert!(driver.open_arenas().shows("pit.toml:7: unknown key `sise`"));
    assert!(driver.click("PIT").shows("cannot be played") && driver.page() == Some(Page::Arenas));
    assert!(!driver.save(&home, "arenas/pit.toml", slab("Pit", "players = [2, 2]")).wait(12.0).shows("sise"));
    assert_eq!(driver.tap(ENTER).click("START").arena_name(), "Pit");
}

#[test]
fn what_editors_leave_in_the_folder_is_not_listed() {
    let junk = ["autosave/a.1.map", "a.map.bak", "a.toml~", ".#a.toml", "._a.map", "folder.map/b.toml", "a.bsp"];
    let home = junk.into_iter().fold(quiet_home(), |home, name| home.with(&format!("arenas/{name}"), "junk"));
    let home = home.with("arenas/A.TOML", slab("Mine", ""));
    let mut driver = start(&home);
    assert!(driver.open_arenas().find("1 file").is_some() && driver.shows("MINE"));
}

#[test]
fn five_hundred_files_are_listed_and_the_rest_are_counted() {
    let home = with_slabs(quiet_home(), 503);
    let mut driver = start(&home);
    assert!(driver.open_arenas().key(KeyCode::ArrowUp).shows("3 more not listed") && driver.shows("500 files"));
    assert_eq!(driver.key(KeyCode::ArrowLeft).tap(ENTER).click("START").arena_name(), "Slab 499");
}

#[test]
fn the_next_launch_reads_only_the_chosen_arena_on_the_way_to_playing_it() {
    let home = with_slabs(quiet_home(), 3);
    start(&home).open_arenas().click("SLAB 001");
    let mut renderer = NullRenderer::default();
    let mut game = systemflare_game::Game::new(usual_launch(&home), SCREEN, &mut renderer);
    for key in [Control::Key(KeyCode::ArrowDown), ENTER, ENTER] {
        game.tap(key);
        game.update(std::time::Duration::ZERO, &mut renderer, &mut |_, _| ());
        assert!(!game.is_filling_in_levels());
    }
    assert_eq!(GameDriver { game, renderer, size: SCREEN, playing_pad: None }.arena_name(), "Slab 001");
}

#[test]
fn settings_may_name_an_arena_by_the_name_inside_its_file() {
    let home = with_slabs(home_with("[setup]\nbots = 0\narena = 'slab 002'"), 3);
    let mut driver = GameDriver::new(usual_launch(&home), SCREEN, NullRenderer::default());
    assert_eq!(driver.key(KeyCode::ArrowDown).tap(ENTER).tap(ENTER).arena_name(), "Slab 002");
}

#[test]
fn a_course_is_still_the_one_that_restarts_after_others_have_been_added_before_it() {
    let home = with_sprint(quiet_home());
    let mut driver = start(&home);
    driver.start_sprint().tap(ESCAPE).click("ALL COURSES");
    assert!(driver.save(&home, "courses/amble.toml", SPRINT.replace("Sprint", "Amble")).shows("AMBLE"));
    fs::remove_file(home.path("courses/sprint.toml")).unwrap();
    assert_eq!(driver.wait(1.0).tap(ESCAPE).click("RETRY").course_name(), "Sprint");
}
