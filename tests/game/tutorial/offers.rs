//! Optional lessons, offered after a fight in which they would have helped.

use systemflare_course::{CourseKind, RouteBot, Trouble};
use systemflare_game::MatchConfig;
use systemflare_input::InputEvent;
use systemflare_sim::Mode;
use systemflare_ui::Page;

use super::player::lesson;
use super::*;

const QUESTION: &str = "Tripped?";

fn play(home: &TempFolder, mode: Mode) -> Driver {
    let launch = Launch { match_config: Some(MatchConfig::new(mode, 0)), ..yard_launch(home) };
    GameDriver::new(launch, SCREEN, NullRenderer::default())
}

fn trip_and_leave(home: &TempFolder) -> Driver {
    let mut driver = play(home, Mode::Roam);
    driver.send(InputEvent::press(FORWARD)).wait(1.0).tap(ESCAPE).click("MAIN MENU");
    driver
}

#[test]
fn the_results_offer_the_lesson_and_it_leads_back_to_play() {
    let home = TempFolder::new();
    let mut driver = play(&home, Mode::Deathmatch);
    driver.send(InputEvent::press(FORWARD));
    assert!((0..60).any(|_| driver.wait(0.5).page() == Some(Page::Results)));
    assert!(driver.wait(1.0).check_layout().shows(QUESTION));
    assert_eq!(driver.click("LESSON").course_run().course().name(), "Traps and flow");
    driver.follow_route(&mut RouteBot::default(), 30.0).wait(2.0).check_layout();
    assert!(driver.page() == Some(Page::TutorialComplete) && driver.shows("PLAY A MATCH"));
}

#[test]
fn a_lesson_is_offered_only_after_its_trouble_and_only_once_across_launches() {
    let home = TempFolder::new();
    assert!(!play(&home, Mode::Roam).wait(1.0).tap(ESCAPE).click("MAIN MENU").shows(QUESTION));
    let mut driver = trip_and_leave(&home);
    assert!(driver.check_layout().shows(QUESTION));
    assert_eq!(driver.click("TUTORIAL").selection(), "TRAPS AND FLOW");
    drop(driver);
    assert!(!trip_and_leave(&home).shows(QUESTION));
}

#[test]
fn a_lesson_that_is_done_is_not_offered() {
    let traps = lesson("Traps and flow");
    let record = RouteBot::run(&traps).unwrap().to_text();
    let home = TempFolder::new().with(&format!("records/{}.toml", traps.record_name()), record);
    assert!(!trip_and_leave(&home).shows(QUESTION));
}

#[test]
fn every_optional_lesson_has_a_trouble_that_offers_it() {
    let courses: Vec<_> = systemflare_course::built_in_courses().map(|it| crate::courses::course(it.text())).collect();
    let optional = courses.iter().skip_while(|it| !it.has_rival()).skip(1).filter(|it| it.kind == CourseKind::Lesson);
    let (mut optional, mut offered) =
        (optional.map(|it| it.name()).collect::<Vec<_>>(), Trouble::ALL.map(Trouble::lesson));
    optional.sort_unstable();
    offered.sort_unstable();
    assert_eq!(optional, offered);
}
