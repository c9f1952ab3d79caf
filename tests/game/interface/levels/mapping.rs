//! A mapper's round: saving a `.map` while it is being played.

use systemflare_game::LaunchCourse;
use testkit::assert_near;

use super::*;

const GATE: &str = "{\n\"classname\" \"goal_gate\"\n\"origin\" \"0 640 64\"\n\"angle\" \"90\"\n\"order\" \"1\"\n}\n";
const MONSTER: &str = "{\n\"classname\" \"monster_ogre\"\n\"origin\" \"64 64 24\"\n}\n";

/// A floor whose top is `top` map units up, as TrenchBroom writes it, and a start above it.
fn map(top: i32, entities: &str) -> String {
    let (low, high) = ([-1024, -1024, top - 32], [1024, 1024, top]);
    let planes = [(low, 1, 2), (low, 2, 0), (low, 0, 1), (high, 1, 0), (high, 0, 2), (high, 2, 1)];
    let face = |(corner, first, second): ([i32; 3], usize, usize)| {
        let point = |axis: usize| {
            let [x, y, z]: [i32; 3] = std::array::from_fn(|own| corner[own] + i32::from(own == axis));
            format!("( {x} {y} {z} )")
        };
        format!("{} {} {} stone 0 0 0 1 1\n", point(3), point(first), point(second))
    };
    format!(
        "// Game: SystemFlare\n// Format: Standard\n{{\n\"classname\" \"worldspawn\"\n\"message\" \"Sketch\"\n{{\n{}}}\n}}\n\
         {{\n\"classname\" \"info_player_start\"\n\"origin\" \"0 0 {}\"\n\"angle\" \"90\"\n}}\n{entities}",
        planes.map(face).concat(),
        top + 24,
    )
}

fn height(driver: &mut GameDriver<NullRenderer>) -> f64 {
    driver.wait(1.0).local_player().position().y
}

#[test]
fn a_map_in_the_arenas_folder_is_played_and_follows_each_save() {
    let home = quiet_home().with("arenas/sketch.map", map(0, MONSTER));
    let mut driver = start(&home);
    driver.open_arenas().point_at("SKETCH");
    assert!(driver.shows("monster"), "its details say what was skipped");
    assert!(driver.tap(ENTER).click("START").shows("monster"), "and so does the match");
    assert!(!driver.save(&home, "arenas/sketch.map", map(-64, "")).shows("monster"));
    assert_near(height(&mut driver), -2.0, 0.01);
}

#[test]
fn a_saved_course_starts_again_within_half_a_second_even_under_the_pause_menu() {
    let home = quiet_home().with("courses/sketch.map", map(0, GATE));
    let mut driver = start(&home);
    driver.click("TIME TRIAL").click("SKETCH").tap(FORWARD).wait(0.5).game.pause();
    driver.save(&home, "courses/sketch.map", map(-320, &format!("{GATE}{MONSTER}")));
    assert_eq!(driver.course_run().clock(), None);
    assert!(driver.shows("Reloaded sketch.map") && driver.shows("monster"));
    assert_near(height(driver.tap(ESCAPE)), -10.0, 0.01);
}

#[test]
fn a_save_that_is_cut_short_keeps_the_run_going_and_shows_why() {
    let (whole, lower) = (map(0, GATE), map(-64, GATE));
    let home = quiet_home().with("sketch.map", &whole);
    let launch = Launch { course: Some(LaunchCourse::File(home.path("sketch.map"))), ..small_launch(&home) };
    let mut driver = GameDriver::new(launch, SCREEN, NullRenderer::default());
    assert_eq!((driver.page(), driver.tap(FORWARD).course_name()), (None, "Sketch"));
    for length in (1..lower.len() - 3).step_by(61) {
        let clock = driver.course_run().clock();
        driver.save(&home, "sketch.map", &lower[..length]);
        assert!(driver.shows("sketch.map") && driver.shows("last good version"), "{length}");
        assert!(driver.course_run().clock() > clock && driver.local_player().position().y > -0.01);
    }
    assert!(!driver.save(&home, "sketch.map", &whole).shows("last good") && driver.course_run().clock().is_some());
    assert_near(height(driver.save(&home, "sketch.map", &lower)), -2.0, 0.01);
}

#[test]
fn a_finished_run_keeps_its_results_and_the_retry_is_on_what_was_saved() {
    let home = with_sprint(quiet_home());
    let mut driver = start(&home);
    driver.start_sprint().finish_after(0.0);
    driver.save(&home, "courses/sprint.toml", SPRINT.replace("Sprint", "Second draft"));
    assert!(driver.page() == Some(Page::TrialResults) && driver.course_run().is_finished());
    assert_eq!(driver.click("RETRY").course_name(), "Second draft");
}

#[test]
fn play_refuses_a_course_that_is_missing_or_broken_before_it_opens_a_window() {
    let folder = TempFolder::new().with("plain.map", map(0, ""));
    let error = |course: &str| folder.run(&["play", "--course", course]).expect_error();
    assert!(error("daybrake").contains("daybreak"));
    assert!(error("gone.map").contains("gone.map"));
    assert!(error("plain.map").contains("plain.map"));
}
