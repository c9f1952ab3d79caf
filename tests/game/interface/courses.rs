//! Time trials and the tutorial, as a player meets them.

use systemflare_core::Ticks;
use systemflare_course::{CourseKind, RouteBot, RouteKind, TrialSet, trial_names};
use systemflare_ui::UiFeedback;

use super::*;
use crate::courses::SPRINT;

pub(super) fn with_sprint(home: TempFolder) -> TempFolder {
    home.with("courses/sprint.toml", SPRINT)
}

pub(crate) trait CourseSteps {
    /// Starts the course of [`with_sprint`], which is the last in the list.
    fn start_sprint(&mut self) -> &mut Self;
    /// Starts the clock, stands about for `seconds`, and then runs to the results.
    fn finish_after(&mut self, seconds: f64) -> Ticks;
    fn course_name(&self) -> &str;
}

impl CourseSteps for GameDriver<NullRenderer> {
    fn start_sprint(&mut self) -> &mut Self {
        self.click("TIME TRIAL").key(KeyCode::ArrowUp).key(KeyCode::ArrowUp);
        // The card that opens the folder is the last of all.
        (0..4).fold(self, |driver, _| driver.key(KeyCode::ArrowRight)).key(KeyCode::ArrowLeft).tap(ENTER)
    }

    fn finish_after(&mut self, seconds: f64) -> Ticks {
        self.tap(FORWARD).wait(seconds).follow_route(&mut RouteBot::default(), 60.0).wait(2.0);
        self.course_run().record().expect("it finished").time()
    }

    fn course_name(&self) -> &str {
        self.course_run().course().name()
    }
}

#[test]
fn a_built_in_trial_is_finished_with_keys_and_mouse_and_leads_to_the_next() {
    let home = home_with("");
    let mut driver = start(&home);
    driver.click("TIME TRIAL").click("DAYBREAK").tap(FORWARD).wait(1.0);
    driver.follow_route(&mut RouteBot::new(RouteKind::Shortcut), 60.0).wait(2.0);
    assert!(driver.page() == Some(Page::TrialResults) && driver.shows("CHECKPOINT"));
    let second = trial_names().nth(1).unwrap().replace('-', " ");
    assert_eq!(driver.click("NEXT COURSE").course_name().to_lowercase(), second);
    assert_eq!(driver.tap(ESCAPE).click("ALL COURSES").click("LANTERN WAY").course_name(), "Lantern Way");
    assert_eq!(driver.tap(ESCAPE).click("MAIN MENU").page(), Some(Page::Title));
}

#[test]
fn restart_takes_effect_on_the_press_and_keeps_only_a_held_direction() {
    let home = with_sprint(home_with(""));
    let mut driver = start(&home);
    driver.start_sprint().send(InputEvent::press(FORWARD)).send(InputEvent::press(Control::Key(KeyCode::KeyC)));
    driver
        .send(InputEvent::mouse_motion([100.0, 0.0]))
        .wait(1.0)
        .game
        .handle_input(InputEvent::press(Control::Key(KeyCode::KeyR)));
    assert_eq!(
        (driver.course_run().clock(), driver.local_player().position().z, driver.local_player().aim().yaw()),
        (None, 0.0, 0.0)
    );
    assert!(driver.wait(1.0).local_player().position().z < -9.0 && driver.local_player().position().x == 0.0);
}

#[test]
fn checkpoints_the_finish_and_a_better_medal_each_have_their_sound() {
    let home = with_sprint(home_with(""));
    let mut driver = start(&home);
    driver.start_sprint().game.take_feedback();
    let mut heard = |seconds| {
        driver.key(KeyCode::KeyR).finish_after(seconds);
        let mut feedback = driver.game.take_feedback();
        feedback.dedup();
        feedback
    };
    assert_eq!(heard(30.0), [UiFeedback::Checkpoint, UiFeedback::Finish], "too slow for any medal");
    assert_eq!(heard(0.5), [UiFeedback::Checkpoint, UiFeedback::Finish, UiFeedback::Medal]);
    assert_eq!(heard(0.5), [UiFeedback::Checkpoint, UiFeedback::Finish], "that medal is already won");
}

#[test]
fn a_control_that_makes_a_move_never_restarts() {
    let home = with_sprint(home_with("[keys]\ncatch = [\"R\"]"));
    let mut driver = start(&home);
    assert!(driver.start_sprint().tap(FORWARD).wait(1.0).key(KeyCode::KeyR).course_run().clock() > Some(Ticks(120)));
}

#[test]
fn a_fall_restarts_and_a_pause_stops_the_clock() {
    let home = with_sprint(home_with(""));
    let mut driver = start(&home);
    let clock = driver.start_sprint().tap(FORWARD).tap(ESCAPE).course_run().clock();
    assert!(clock.is_some() && driver.wait(2.0).course_run().clock() == clock);
    let left = Control::Key(KeyCode::KeyA);
    assert!(
        driver
            .tap(ESCAPE)
            .send(InputEvent::press(left))
            .wait(1.5)
            .send(InputEvent::release(left))
            .local_player()
            .position()
            .y
            < 0.0
    );
    assert_eq!((driver.wait(1.5).course_run().clock(), driver.local_player().position().x), (None, 0.0));
}

#[test]
fn splits_are_shown_against_the_best_run_whose_ghost_races_the_player() {
    let home = with_sprint(home_with(""));
    let mut driver = start(&home);
    let first = driver.start_sprint().finish_after(2.0);
    // The first run stood still for two seconds, so its ghost has yet to leave when the reference run's is far ahead.
    let strokes_down_the_road = |driver: &mut GameDriver<NullRenderer>| {
        let strokes = driver.tap(FORWARD).wait(1.5).scene().strokes;
        strokes
            .iter()
            .filter(|it| {
                it.ends[0].x.abs() < 1.0
                    && it.ends[0].y < 2.0
                    && it.ends[0].y > 0.0
                    && (-60.0..-25.0).contains(&it.ends[0].z)
            })
            .count()
    };
    assert_eq!(strokes_down_the_road(driver.key(KeyCode::KeyR)), 0);
    let newcomer = with_sprint(home_with(""));
    assert!(strokes_down_the_road(start(&newcomer).start_sprint()) > 20);

    let mut route_bot = RouteBot::default();
    assert!(driver.key(KeyCode::KeyR).tap(FORWARD).wait(1.0).follow_route(&mut route_bot, 0.9).shows("–1.0"));
    assert!(
        driver.follow_route(&mut route_bot, 9.0).wait(2.0).shows("NEW BEST")
            && driver.course_run().clock() < Some(first)
    );
    driver.click("RETRY").finish_after(4.0);
    assert!(driver.shows("TO YOUR BEST") && driver.shows("+3.0"));
}

#[test]
fn a_first_launch_offers_the_tutorial_whose_rooms_follow_one_another() {
    let home = TempFolder::new();
    let mut driver = start(&home);
    assert!(driver.shows("New here?"));
    assert_eq!(driver.click("TUTORIAL").click("DASH AND SLIDE").course_name(), "Dash and slide");
    assert!(driver.follow_route(&mut RouteBot::default(), 20.0).shows("WELL DONE"));
    assert_eq!(driver.wait(1.0).course_name(), "Swing");
    assert!(start(&home).click("TUTORIAL").shows("DONE"));
}

#[test]
fn a_player_who_passes_a_ring_too_slowly_is_told_so_until_they_turn_back() {
    let gate = "{ gate = [0, 2, -10], speed = \"chained\" }";
    let course = format!(
        "format = 1\nspawn = [{{ position = [0, 0, 0] }}]\nblock = [{{ center = [0, -1, 0], size = [99, 2, 99] }}]\n\
         course = {{ goal = [{gate}] }}"
    );
    let home = TempFolder::new().with("courses/slow.toml", course);
    let mut driver = start(&home);
    assert!(!driver.start_sprint().shows("TOO SLOW"));
    driver.send(InputEvent::press(FORWARD)).wait(2.0).send(InputEvent::release(FORWARD));
    assert!(driver.wait(10.0).shows("TOO SLOW: THIS RING TAKES 25 AU/s"));
    assert!(!driver.send(InputEvent::mouse_motion([3600.0, 0.0])).wait(0.5).shows("TOO SLOW"));
}

#[test]
fn a_player_who_reaches_the_end_of_a_lesson_with_a_step_undone_is_told_the_two_ways_on() {
    let course = "format = 1\nspawn = [{ position = [0, 0, 0] }]\nblock = [{ center = [0, -1, 0], size = [99, 2, 99] }]\n\
        trap = [{ center = [0, 1.5, -10], size = [16, 3, 1] }]\n\
        course = { kind = \"lesson\", goal = [{ do = \"disarm\" }, { gate = [0, 2, -30] }] }";
    let home = TempFolder::new().with("courses/trap.toml", course);
    let mut driver = start(&home);
    driver.click("TUTORIAL").key(KeyCode::ArrowUp).key(KeyCode::ArrowUp).tap(ENTER);
    assert!(!driver.send(InputEvent::press(FORWARD)).wait(2.5).shows("YOU MISSED"));
    driver.wait(2.5).send(InputEvent::release(FORWARD));
    assert!(driver.check_layout().shows("YOU MISSED A STEP: GO BACK, OR PRESS R TO START AGAIN"));

    // Back to the trap, with the catch pressed just short of it.
    driver.send(InputEvent::mouse_motion([3600.0, 0.0])).send(InputEvent::press(FORWARD));
    assert!((0..900).any(|_| driver.wait(0.0).local_player().position().z > -11.6));
    assert!(!driver.key(KeyCode::KeyE).shows("YOU MISSED"));
    assert_eq!(driver.course_run().active_goal(), Some(1));
}

#[test]
fn the_list_of_lessons_opens_where_the_player_left_off() {
    let home = TempFolder::new();
    let mut driver = start(&home);
    assert_eq!(driver.click("TUTORIAL").selection(), "DASH AND SLIDE");
    driver.click("DASH AND SLIDE").follow_route(&mut RouteBot::default(), 30.0).wait(0.1);
    drop(driver);
    assert_eq!(start(&home).click("TUTORIAL").selection(), "SWING");
    assert_eq!(start(&home).click("TIME TRIAL").tap(ESCAPE).click("TUTORIAL").selection(), "SWING");
    let mut driver = start(&home);
    assert_eq!(
        driver.click("TUTORIAL").click("FIRST FIGHT").tap(ESCAPE).click("ALL LESSONS").selection(),
        "FIRST FIGHT"
    );
}

#[test]
fn prompts_name_the_players_own_controls_on_the_device_in_use() {
    let home = home_with("[keys]\nhook = [\"J\"]");
    let mut driver = start(&home);
    assert!(driver.click("TUTORIAL").click("SWING").find("J").is_some() && driver.find("Q").is_none());
    assert!(driver.button(Button::Select).find("LB").is_some() && driver.find("J").is_none());
}

#[test]
fn by_pad_alone_five_lessons_come_before_the_fight_which_leads_on_to_the_rest_of_the_game() {
    let home = TempFolder::new();
    let mut driver = start(&home);
    driver.down_to("Tutorial").button(Button::South).button(Button::South);
    let mut rooms = 1;
    while !driver.course_run().course().has_rival() {
        driver.button(Button::Start).down_to("Skip lesson").button(Button::South);
        rooms += 1;
    }
    assert_eq!(rooms, 6);
    assert!(
        driver.button(Button::South).course_run().clock().is_some()
            && driver.button(Button::North).course_run().clock().is_none()
    );

    driver.follow_route(&mut RouteBot::default(), 120.0).wait(2.0).check_layout();
    assert_eq!(driver.page(), Some(Page::TutorialComplete));
    assert_eq!(driver.down_to("Practice range").button(Button::South).course_run().course().kind, CourseKind::Practice);
    driver.button(Button::Start).down_to("Main menu").button(Button::South).down_to("Time trial").button(Button::South);
    assert_eq!(
        driver.button(Button::DPadDown).button(Button::South).course_run().course().set,
        Some(TrialSet::HighNoon)
    );
}

#[test]
fn every_word_about_courses_is_on_the_screen_and_clear_of_the_others() {
    for (width, height, scale) in SCREENS {
        let home = with_sprint(TempFolder::new());
        let mut launch = small_launch(&home);
        launch.settings.override_for_run(|settings| settings.video.interface_scale = scale);
        let mut driver = GameDriver::new(launch, Size { width, height }, NullRenderer::default());
        driver.check_layout().start_sprint().check_layout().finish_after(2.0);
        driver.check_layout().key(KeyCode::KeyR).finish_after(1.0);
        driver.check_layout().click("ALL COURSES").key(KeyCode::ArrowUp).check_layout().tap(ESCAPE);
        driver.wait(0.5).click("MAIN MENU").click("TUTORIAL").click("SWING").check_layout().tap(ESCAPE).check_layout();
    }
}
