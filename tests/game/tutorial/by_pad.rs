//! A first evening with nothing but a pad: the tutorial, the first challenge, a star and a cosmetic.

use systemflare_core::{Skill, TrailStyle};
use systemflare_course::RouteBot;
use systemflare_input::MenuKey;
use systemflare_ui::Page;

use super::attempts::SOLUTIONS;
use super::player::ScriptedPlayer;
use super::*;

const REACTION: f64 = 0.25;

fn start_with_pad(home: &TempFolder) -> Driver {
    Driver { playing_pad: Some(0), ..start(home) }
}

fn take_lesson(driver: &mut Driver) {
    let name = driver.course_run().course().name().to_owned();
    for &(_, _, solve) in SOLUTIONS.iter().filter(|solution| solution.0 == name) {
        solve(&mut ScriptedPlayer::new(driver, REACTION));
    }
    assert!(driver.course_run().is_finished(), "{name}: {:?}", driver.course_run().hint());
    ScriptedPlayer::new(driver, REACTION).wait_for(3.0, |it| it.run().course().name() != name);
}

#[test]
fn from_a_fresh_folder_a_pad_alone_earns_a_star_and_a_cosmetic_that_outlast_a_restart() {
    let home = TempFolder::new();
    let mut driver = start_with_pad(&home);
    driver.menu_key(0, MenuKey::Confirm);
    for _ in 0..5 {
        take_lesson(&mut driver);
    }
    driver.follow_route(&mut RouteBot::default(), 120.0).wait(2.0);
    assert_eq!((driver.page(), driver.selection().as_str()), (Some(Page::TutorialComplete), "First challenge"));

    // As a player would, it tries again until it has a star. The first row is then Retry.
    let has_earned = (0..4).any(|_| {
        driver.menu_key(0, MenuKey::Confirm).play_as_bot(Skill::Hard, 400.0);
        assert!((0..60).any(|_| driver.wait(1.0).page() == Some(Page::Results)));
        driver.wait(2.0).shows("YOU HAVE EARNED")
    });
    assert!(has_earned && driver.shows("BEADS TRAIL") && driver.shows("FIRST LIGHT"));
    let stars = driver.local_session().unwrap().challenge_run().unwrap().judge().stars().count();
    driver.choose(0, "Try it on").wait(0.1);
    // Three stars earn a pose too, and it is the later.
    if stars == 3 {
        driver.menu_key(0, MenuKey::PreviousTab);
    }
    assert!(driver.selection() == "Beads" && driver.find("NEW").is_some());
    driver.menu_key(0, MenuKey::Confirm);
    // As if it were killed: nothing is left to be saved on the way out.
    std::mem::forget(driver);

    let mut driver = start_with_pad(&home);
    assert!(driver.wait_for_cards().shows(&format!("{stars} / 72")));
    assert!(driver.shows("6 / "), "the five lessons and the first fight");
    assert_eq!(driver.choose(0, "Career").choose(0, "Cosmetics").selection(), "Beads");
    driver.menu_key(0, MenuKey::Back).menu_key(0, MenuKey::Back).choose(0, "Continue");
    assert!(driver.local_session().unwrap().challenge_run().is_some());
    assert_eq!(driver.world().cosmetics(driver.local_player().id()).trail, TrailStyle::Beads);
}
