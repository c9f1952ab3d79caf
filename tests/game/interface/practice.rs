//! Practice from a checkpoint, through the menus.

use systemflare_course::{GoalKind, RouteBot};
use systemflare_input::InputEvent;
use systemflare_ui::UiFeedback;

use super::courses::{CourseSteps, with_sprint};
use super::*;

/// From the trial itself, by its pause menu.
fn practise<'a>(driver: &'a mut GameDriver<NullRenderer>, checkpoint: &str) -> &'a mut GameDriver<NullRenderer> {
    driver.tap(ESCAPE).click("PRACTICE AND GHOSTS").click(&format!("PRACTICE FROM CHECKPOINT {checkpoint}"))
}

#[test]
fn practice_waits_at_speed_says_what_it_is_restarts_there_and_saves_nothing() {
    let home = with_sprint(home_with(""));
    let mut driver = start(&home);
    let first = practise(driver.start_sprint(), "2").local_player();
    assert!(first.position().z < -10.0 && first.speed() > 10.0, "{first:?}");
    assert!(driver.shows("PRACTICE") && driver.shows("NO RECORD") && driver.shows("CHECKPOINT 2"));
    assert_eq!(driver.check_layout().wait(2.0).local_player().position(), first.position());

    driver.send(InputEvent::press(FORWARD)).wait(0.5).send(InputEvent::release(FORWARD));
    assert!(driver.local_player().position().z < first.position().z - 5.0 && !driver.shows("CHECKPOINT 2"));
    assert_eq!(driver.key(KeyCode::KeyR).wait(1.0).local_player().position(), first.position());

    practise(&mut driver, "1").game.take_feedback();
    driver.follow_route(&mut RouteBot::default(), 60.0).wait(2.0);
    assert!(driver.page() == Some(Page::TrialResults) && driver.check_layout().shows("NO RECORD AND NO MEDAL"));
    assert!(!driver.game.take_feedback().contains(&UiFeedback::Medal));
    assert!(!home.path("records").exists() && !home.path("runs").exists());

    assert!(driver.click("RETRY").course_run().practice().is_some());
    driver.tap(ESCAPE).click("PRACTICE AND GHOSTS").click("START").finish_after(0.0);
    assert!(home.path("records").exists());
}

#[test]
fn a_pad_reaches_practice_from_the_list_and_leaving_the_trial_ends_it() {
    let home = home_with("");
    let mut driver = start(&home);
    driver.down_to("Time trial").button(Button::South).wait(0.3).button(Button::North);
    driver.shows("PRACTICE FROM");
    driver.down_to("PRACTICE FROM CHECKPOINT 3").button(Button::South).wait(0.1);
    let run = driver.course_run();
    assert_eq!((driver.course_name(), run.practice().map(|practice| practice.goal)), ("Daybreak", Some(2)));
    assert!(matches!(run.course().goals[0].kind, GoalKind::Pass(_)) && run.splits()[0].is_some());
    driver.tap(ESCAPE).click("MAIN MENU").click("TIME TRIAL").click("DAYBREAK");
    assert_eq!(driver.course_run().practice(), None);
}

#[test]
fn the_pages_that_lead_to_practice_fit_every_screen() {
    for (width, height, scale) in SCREENS {
        let home = with_sprint(home_with(&format!("[video]\ninterface_scale = {scale}")));
        let mut driver = GameDriver::new(small_launch(&home), Size { width, height }, NullRenderer::default());
        driver.start_sprint().finish_after(0.0);
        driver.check_layout().click("PRACTICE AND GHOSTS").check_layout().click("RACE A GHOST").check_layout();
        driver.tap(ESCAPE).click("PRACTICE FROM CHECKPOINT 1").check_layout().tap(ESCAPE).check_layout();
    }
}
