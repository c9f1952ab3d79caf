//! A lesson's checkpoints, hints and timing cues on the screen, and its file's errors.

use systemflare_course::RouteBot;
use systemflare_input::InputEvent;
use systemflare_sim::Action;
use systemflare_ui::UiFeedback;

use super::player::{ScriptedPlayer, lesson};
use super::*;
use crate::courses::{check_error, course};
use crate::interface::SCREENS;

const HOP: &str = include_str!("../../samples/course-2.toml");

/// At the start of the sample lesson, which is the last before the practice range.
fn start_hop(mut driver: Driver) -> Driver {
    driver.click("TUTORIAL").key(KeyCode::ArrowUp).key(KeyCode::ArrowUp).key(KeyCode::Enter);
    assert_eq!(driver.course_run().course().name(), "Hop");
    driver
}

fn home_with_hop() -> TempFolder {
    TempFolder::new().with("courses/hop.toml", HOP)
}

#[test]
fn a_fall_or_the_retry_key_returns_to_the_checkpoint_and_the_menu_to_the_start() {
    let home = home_with_hop();
    let mut driver = start_hop(start(&home));
    let state = |driver: &Driver| (driver.course_run().active_goal(), driver.local_player().position().z.round());
    ScriptedPlayer::new(&mut driver, 0.0).walk().until_z(-9.0).stop().wait(0.1);
    assert!(driver.shows("CHECKPOINT"));
    ScriptedPlayer::new(&mut driver, 0.0).walk().until_z(-25.0).stop().wait(3.0);
    assert_eq!(state(&driver), (Some(1), -12.0));
    assert!(driver.shows("NO JUMP") && driver.shows("at the edge"));
    driver.send(InputEvent::press(FORWARD)).wait(0.5).send(InputEvent::release(FORWARD));
    assert_eq!(state(driver.key(KeyCode::KeyR)), (Some(1), -12.0));
    assert_eq!(state(driver.tap(ESCAPE).click("RETRY")), (Some(0), 0.0));
    assert!(!driver.shows("NO JUMP"));
}

#[test]
fn a_cue_closes_in_and_sounds_once_and_so_does_a_hint() {
    let home = home_with_hop();
    let mut driver = start_hop(start(&home));
    driver.game.take_feedback();
    ScriptedPlayer::new(&mut driver, 0.0).walk().until_z(-14.0);
    assert!(driver.find("GET READY").is_some() && driver.find("SPACE").is_some() && driver.find("PRESS NOW").is_none());
    ScriptedPlayer::new(&mut driver, 0.0).walk().until_z(-22.5);
    assert!(driver.find("PRESS NOW").is_some());
    ScriptedPlayer::new(&mut driver, 0.0).walk().until_z(-25.0).stop().wait(3.0);
    assert_eq!(driver.game.take_feedback(), [UiFeedback::Checkpoint, UiFeedback::TimingCue, UiFeedback::AttemptFailed]);

    ScriptedPlayer::new(&mut driver, 0.1).walk().on_cue().tap(Action::Jump).until_z(-33.0);
    assert!(driver.course_run().is_finished() && driver.course_run().hint().is_none());
}

#[test]
fn a_prompt_a_hint_and_a_cue_fit_on_every_screen_together() {
    for (width, height, scale) in SCREENS {
        let home = TempFolder::new();
        let mut launch = yard_launch(&home);
        launch.settings.override_for_run(|settings| settings.video.interface_scale = scale);
        let mut driver = GameDriver::new(launch, Size { width, height }, NullRenderer::default());
        driver.click("TUTORIAL").check_layout().click("STOMP");
        ScriptedPlayer::new(&mut driver, 0.0).look_at([0.0, 99.0, -99.0]).tap(Action::Hook).walk().wait(0.2);
        assert!(driver.check_layout().find("HOOK MISSED").is_some() && driver.find("HOLD NOW").is_some());
    }
}

#[test]
fn a_lesson_that_was_finished_in_an_earlier_layout_stays_done() {
    let earlier = lesson("Swing").level.arena().text().replace("position = [0, 12, 66]", "position = [0, 12, 60]");
    let (name, record) = (course(&earlier).record_name(), RouteBot::run(&course(&earlier)).unwrap().to_text());
    assert_ne!(name, lesson("Swing").record_name());
    let home = TempFolder::new();
    assert!(!start(&home).click("TUTORIAL").shows("DONE"));
    let home = home.with(&format!("records/{name}.toml"), record);
    let mut driver = start(&home);
    driver.click("TUTORIAL").wait(0.5);
    assert!((driver.find("DONE").unwrap()[1] - driver.find("SWING").unwrap()[1]).abs() < 4.0);
}

#[test]
fn the_sample_lesson_is_the_one_in_the_docs_and_check_names_the_line_of_each_fault() {
    assert!(include_str!("../../../docs/courses.md").contains(&HOP[HOP.find("[course]").unwrap()..]));
    assert!(home_with_hop().run(&["check", "courses/hop.toml"]).expect_success().contains("a valid course, \"Hop\""));
    let faults = [
        ("[0, 0, -12]", "[0, 0, -26]", ":21: the checkpoint must be on a floor"),
        ("[0, 0, -12]", "[0, 0, 900]", ":21: the checkpoint is outside the bounds"),
        ("press = \"jump\"", "press = \"jump\", hold = \"jump\"", ":21: a cue needs exactly one of"),
        (", at = [0, 0, -23]", "", ":21: this cue needs a point"),
        ("hint.no_jump", "hint.no_jmup", ":27: unknown"),
        ("\"lesson\"", "\"trial\"", ":17: `checkpoint`, `cue` and `hint` apply only to a lesson"),
        ("format = 2", "format = 4", ":1: format 4 needs a newer SystemFlare"),
    ];
    for (right, wrong, expected) in faults {
        let error = check_error(&HOP.replace(right, wrong));
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn no_two_lessons_share_a_sky() {
    let courses = systemflare_course::built_in_courses().map(|source| course(source.text()));
    let lessons: Vec<_> = courses.filter(|course| course.kind == systemflare_course::CourseKind::Lesson).collect();
    let colors = |course: &systemflare_course::Course| {
        let sky = course.level.arena().sky;
        [sky.zenith, sky.upper, sky.lower, sky.horizon].into_iter().flat_map(|color| color.0).collect::<Vec<_>>()
    };
    for (index, first) in lessons.iter().enumerate() {
        for second in &lessons[..index] {
            let distance: u32 = colors(first).iter().zip(colors(second)).map(|(a, b)| u32::from(a.abs_diff(b))).sum();
            assert!(distance > 120, "{} and {} differ by {distance}", first.name(), second.name());
        }
    }
}
