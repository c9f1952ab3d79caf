//! Time trials and the tutorial, as a player meets them.

use systemflare_core::Ticks;
use systemflare_course::{CourseKind, RouteBot, built_in_courses};
use systemflare_ui::UiFeedback;

use super::*;
use crate::courses::SPRINT;

pub(super) fn with_sprint(home: TempFolder) -> TempFolder {
    home.with("courses/sprint.toml", SPRINT)
}

pub(crate) trait CourseSteps {
    fn start_sprint(&mut self) -> &mut Self;
    fn finish_after(&mut self, seconds: f64) -> Ticks;
    fn course_name(&self) -> &str;
}

impl CourseSteps for GameDriver<NullRenderer> {
    /// The last of the list, which goes round.
    fn start_sprint(&mut self) -> &mut Self {
        self.click("TIME TRIAL").key(KeyCode::ArrowUp).tap(ENTER)
    }

    /// Starts the clock, stands about for `seconds`, and then runs to the results.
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
    let mut rig = start(&home);
    rig.click("TIME TRIAL").click("DAYBREAK").finish_after(1.0);
    assert!(rig.page() == Some(Page::TrialResults) && rig.shows("CHECKPOINT"));
    assert_eq!(rig.click("NEXT COURSE").course_name(), "Glasshouse");
    assert_eq!(rig.tap(ESCAPE).click("ALL COURSES").click("LANTERN WAY").course_name(), "Lantern Way");
    assert_eq!(rig.tap(ESCAPE).click("MAIN MENU").page(), Some(Page::Title));
}

#[test]
fn restart_takes_effect_on_the_press_and_keeps_only_a_held_direction() {
    let home = with_sprint(home_with(""));
    let mut rig = start(&home);
    rig.start_sprint().send(InputEvent::Press(FORWARD)).send(InputEvent::Press(Control::Key(KeyCode::KeyC)));
    rig.send(InputEvent::MouseMotion([100.0, 0.0]))
        .wait(1.0)
        .game
        .handle_input(InputEvent::Press(Control::Key(KeyCode::KeyR)));
    assert_eq!(
        (rig.course_run().clock(), rig.local_player().position().z, rig.local_player().aim().yaw()),
        (None, 0.0, 0.0)
    );
    assert!(rig.wait(1.0).local_player().position().z < -9.0 && rig.local_player().position().x == 0.0);
}

#[test]
fn checkpoints_the_finish_and_a_better_medal_each_have_their_sound() {
    let home = with_sprint(home_with(""));
    let mut rig = start(&home);
    rig.start_sprint().game.take_feedback();
    let mut heard = |seconds| {
        rig.key(KeyCode::KeyR).finish_after(seconds);
        let mut feedback = rig.game.take_feedback();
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
    let mut rig = start(&home);
    assert!(rig.start_sprint().tap(FORWARD).wait(1.0).key(KeyCode::KeyR).course_run().clock() > Some(Ticks(120)));
}

#[test]
fn a_fall_restarts_and_a_pause_stops_the_clock() {
    let home = with_sprint(home_with(""));
    let mut rig = start(&home);
    let clock = rig.start_sprint().tap(FORWARD).tap(ESCAPE).course_run().clock();
    assert!(clock.is_some() && rig.wait(2.0).course_run().clock() == clock);
    let left = Control::Key(KeyCode::KeyA);
    assert!(
        rig.tap(ESCAPE)
            .send(InputEvent::Press(left))
            .wait(1.5)
            .send(InputEvent::Release(left))
            .local_player()
            .position()
            .y
            < 0.0
    );
    assert_eq!((rig.wait(1.5).course_run().clock(), rig.local_player().position().x), (None, 0.0));
}

#[test]
fn splits_are_shown_against_the_best_run_whose_ghost_races_the_player() {
    let home = with_sprint(home_with(""));
    let mut rig = start(&home);
    let first = rig.start_sprint().finish_after(2.0);
    // The first run stood still for two seconds, so its ghost has yet to leave when the pacemaker's is far ahead.
    let strokes_down_the_road = |rig: &mut GameDriver<NullRenderer>| {
        let strokes = rig.tap(FORWARD).wait(1.5).scene().strokes;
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
    assert_eq!(strokes_down_the_road(rig.key(KeyCode::KeyR)), 0);
    let newcomer = with_sprint(home_with(""));
    assert!(strokes_down_the_road(start(&newcomer).start_sprint()) > 20);

    let mut pacemaker = RouteBot::default();
    assert!(rig.key(KeyCode::KeyR).tap(FORWARD).wait(1.0).follow_route(&mut pacemaker, 0.9).shows("–1.0"));
    assert!(
        rig.follow_route(&mut pacemaker, 9.0).wait(2.0).shows("NEW BEST") && rig.course_run().clock() < Some(first)
    );
    rig.click("RETRY").finish_after(4.0);
    assert!(rig.shows("TO YOUR BEST") && rig.shows("+3.0"));
}

#[test]
fn a_first_launch_offers_the_tutorial_whose_rooms_follow_one_another() {
    let home = TempFolder::new();
    let mut rig = start(&home);
    assert!(rig.shows("New here?"));
    assert_eq!(rig.click("TUTORIAL").click("DASH AND SLIDE").course_name(), "Dash and slide");
    assert!(rig.follow_route(&mut RouteBot::default(), 20.0).shows("WELL DONE"));
    assert_eq!(rig.wait(1.0).course_name(), "Slide-jump");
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
    let mut rig = start(&home);
    assert!(!rig.start_sprint().shows("TOO SLOW"));
    rig.send(InputEvent::Press(FORWARD)).wait(2.0).send(InputEvent::Release(FORWARD));
    assert!(rig.wait(10.0).shows("TOO SLOW: THIS RING TAKES 25 AU/s"));
    assert!(!rig.send(InputEvent::MouseMotion([3600.0, 0.0])).wait(0.5).shows("TOO SLOW"));
}

#[test]
fn a_player_who_reaches_the_end_of_a_lesson_with_a_step_undone_is_told_the_two_ways_on() {
    let home = TempFolder::new();
    let mut rig = start(&home);
    assert!(
        !rig.click("TUTORIAL").click("TRAPS AND FLOW").send(InputEvent::Press(FORWARD)).wait(12.0).shows("YOU MISSED")
    );
    rig.wait(8.0).send(InputEvent::Release(FORWARD));
    assert!(rig.check_layout().shows("YOU MISSED A STEP: GO BACK, OR PRESS R TO START AGAIN"));

    // Back through the traps, with the catch pressed just short of each.
    rig.send(InputEvent::MouseMotion([3600.0, 0.0])).send(InputEvent::Press(FORWARD));
    for trap in [-24.0, 8.0] {
        assert!((0..900).any(|_| rig.wait(0.0).local_player().position().z > trap - 1.6));
        assert!(!rig.key(KeyCode::KeyE).shows("YOU MISSED"));
    }
    rig.send(InputEvent::Release(FORWARD));
    assert_eq!(rig.course_run().active_goal(), Some(2));
}

#[test]
fn the_list_of_lessons_opens_where_the_player_left_off() {
    let home = TempFolder::new();
    let mut rig = start(&home);
    assert_eq!(rig.click("TUTORIAL").selection(), "DASH AND SLIDE");
    rig.click("SWING").follow_route(&mut RouteBot::default(), 30.0).wait(0.1);
    drop(rig);
    assert_eq!(start(&home).click("TUTORIAL").selection(), "BOOST JUMP");
    assert_eq!(start(&home).click("TIME TRIAL").tap(ESCAPE).click("TUTORIAL").selection(), "BOOST JUMP");
    let mut rig = start(&home);
    assert_eq!(rig.click("TUTORIAL").click("FIRST FIGHT").tap(ESCAPE).click("ALL LESSONS").selection(), "FIRST FIGHT");
}

#[test]
fn prompts_name_the_players_own_controls_on_the_device_in_use() {
    let home = home_with("[keys]\nhook = [\"J\"]");
    let mut rig = start(&home);
    assert!(rig.click("TUTORIAL").click("SWING").find("J").is_some() && rig.find("Q").is_none());
    assert!(rig.button(Button::Select).find("LB").is_some() && rig.find("J").is_none());
}

#[test]
fn by_pad_alone_every_lesson_is_reached_and_the_last_leads_on_to_the_rest_of_the_game() {
    let home = TempFolder::new();
    let mut rig = start(&home);
    rig.down_to("Tutorial").button(Button::South).button(Button::South);
    let mut rooms = 1;
    while !rig.course_run().course().has_rival() {
        rig.button(Button::Start).down_to("Skip lesson").button(Button::South);
        rooms += 1;
    }
    assert_eq!(rooms, built_in_courses().filter(|file| file.text().contains("kind = \"lesson\"")).count());
    assert!(
        rig.button(Button::South).course_run().clock().is_some()
            && rig.button(Button::North).course_run().clock().is_none()
    );

    rig.follow_route(&mut RouteBot::default(), 120.0).wait(2.0).check_layout();
    assert_eq!(rig.page(), Some(Page::TutorialComplete));
    assert_eq!(rig.down_to("Practice range").button(Button::South).course_run().course().kind, CourseKind::Practice);
    rig.button(Button::Start).down_to("Main menu").button(Button::South).down_to("Time trial").button(Button::South);
    assert_eq!(rig.button(Button::DPadDown).button(Button::South).course_name(), "Glasshouse");
}

#[test]
fn every_word_about_courses_is_on_the_screen_and_clear_of_the_others() {
    for (width, height, scale) in SCREENS {
        let home = with_sprint(TempFolder::new());
        let mut launch = small_launch(&home);
        launch.settings.override_for_run(|settings| settings.video.interface_scale = scale);
        let mut rig = GameDriver::new(launch, Size { width, height }, NullRenderer::default());
        rig.check_layout().start_sprint().check_layout().finish_after(2.0);
        rig.check_layout().key(KeyCode::KeyR).finish_after(1.0);
        rig.check_layout().click("ALL COURSES").key(KeyCode::ArrowUp).check_layout().tap(ESCAPE);
        rig.wait(0.5).click("MAIN MENU").click("TUTORIAL").click("SWING").check_layout().tap(ESCAPE).check_layout();
    }
}
