//! Continue, the ladder, the cosmetics and the profile page.

use systemflare_career::{Cosmetic, CosmeticKind};
use systemflare_core::{PodiumPose, TrailStyle};
use systemflare_course::{BuiltInCourse, CourseKind, RouteBot};
use systemflare_input::MenuKey;
use systemflare_settings::Accent;
use systemflare_ui::{Page, UiFeedback, earned_accent};

use super::*;
use crate::interface::SCREENS;

/// Adds the route bot's record on the first course of a kind.
fn with_first_record(home: TempFolder, kind: CourseKind) -> TempFolder {
    let built_in = BuiltInCourse::all().find(|course| course.kind == kind).unwrap();
    let course = crate::courses::course(built_in.text);
    home.with(&format!("records/{}.toml", course.record_name()), RouteBot::run(&course).unwrap().to_text())
}

fn challenge_title(driver: &Driver) -> &str {
    &driver.local_session().unwrap().challenge_run().unwrap().challenge().title
}

#[test]
fn continue_starts_the_first_lesson_that_is_not_done() {
    let mut driver = start(&TempFolder::new());
    assert_eq!(driver.selection(), "Continue");
    assert_eq!(driver.menu_key(0, MenuKey::Confirm).course_run().course().name(), "Dash and slide");
    let home = with_first_record(TempFolder::new(), CourseKind::Lesson);
    assert_eq!(start(&home).menu_key(0, MenuKey::Confirm).course_run().course().name(), "Swing");
}

#[test]
fn continue_goes_on_to_the_next_challenge_then_a_missing_star_and_then_a_medal() {
    let mut driver = start(&home_with("").with(FILE, SAMPLE));
    assert!(driver.shows("CHALLENGE 5") && driver.shows("2 more stars for the Ladder trail"));
    assert_eq!(challenge_title(driver.menu_key(0, MenuKey::Confirm)), Rung::all().nth(4).unwrap().challenge().title);

    let mut driver = start(&home_with("").with(FILE, on_every_rung([true, true, false])));
    assert!(driver.shows("A MISSING STAR"));
    assert_eq!(challenge_title(driver.menu_key(0, MenuKey::Confirm)), "First light");

    let home = with_first_record(home_with(""), CourseKind::Trial).with(FILE, on_every_rung([true; 3]));
    let mut driver = start(&home);
    assert!(driver.wait_for_cards().shows("A MEDAL") && driver.shows("BRONZE"));
    let course = driver.menu_key(0, MenuKey::Confirm).course_run().course();
    assert!(course.kind == CourseKind::Trial && course.name() != "Daybreak");
}

#[test]
fn the_main_menu_has_ten_rows_on_a_first_launch_and_after() {
    for home in [TempFolder::new(), home_with("").with(FILE, SAMPLE)] {
        let mut driver = start(&home);
        assert_eq!((1..20).find(|_| driver.menu_key(0, MenuKey::Down).selection() == "Continue"), Some(10));
    }
}

#[test]
fn a_rung_starts_only_once_its_stars_are_won() {
    let mut driver = start(&home_with(""));
    assert_eq!(driver.choose(0, "Career").selection(), "FIRST LIGHT");
    for _ in 0..3 {
        driver.menu_key(0, MenuKey::Right);
    }
    driver.game.take_feedback();
    assert_eq!(driver.menu_key(0, MenuKey::Confirm).game.take_feedback(), [UiFeedback::Refused]);
    assert!(driver.page() == Some(Page::Career) && driver.shows("Opens with 2 more stars"));

    let mut driver = start(&home_with("").with(FILE, SAMPLE));
    driver.choose(0, "Career").menu_key(0, MenuKey::Left).menu_key(0, MenuKey::Confirm);
    assert_eq!(challenge_title(&driver), Rung::all().nth(3).unwrap().challenge().title);
    assert_eq!(driver.menu_key(0, MenuKey::Menu).choose(0, "Career").page(), Some(Page::Career));
    assert_eq!(driver.menu_key(0, MenuKey::Back).page(), Some(Page::Title));
}

#[test]
fn the_players_own_challenges_are_listed_and_a_broken_one_says_why() {
    let own = include_str!("../../samples/challenge-1.toml");
    let home = home_with("").with("challenges/a.toml", own).with("challenges/b.toml", "format = 1\nnmae = 1");
    let mut driver = start(&home);
    assert!(driver.choose(0, "Career").select(0, "MOONWALK").menu_key(0, MenuKey::Right).shows("b.toml:2"));
    driver.menu_key(0, MenuKey::Right).menu_key(0, MenuKey::Confirm);
    assert_eq!(driver.game.take_folder_to_open(), Some(home.path("challenges")));
    driver.menu_key(0, MenuKey::Left).menu_key(0, MenuKey::Left).menu_key(0, MenuKey::Confirm);
    assert_eq!(challenge_title(&driver), "Moonwalk");
}

#[test]
fn only_what_is_earned_can_be_worn_and_it_is_worn_in_a_match() {
    let home = home_with("[setup]\nbots = 0").with(FILE, SAMPLE);
    let mut driver = start(&home);
    assert_eq!(driver.choose(0, "Career").menu_key(0, MenuKey::Options).selection(), "Beads");
    assert!(driver.choose(0, "Ladder").shows("Earn it with 2 more stars"));
    driver
        .menu_key(0, MenuKey::NextTab)
        .choose(0, "Bow")
        .menu_key(0, MenuKey::NextTab)
        .choose(0, "Ion")
        .choose(0, "Jade");
    drop(driver);

    let mut driver = start(&home);
    let world = driver.choose(0, "Play").choose(0, "Start").world();
    let me = systemflare_core::PlayerId(0);
    assert_eq!((world.cosmetics(me).trail, world.cosmetics(me).pose), (TrailStyle::Beads, PodiumPose::Bow));
    assert_eq!(Accent::worn_by(world, me).title(), Some("Ion"));
}

#[test]
fn every_cosmetic_is_a_reward_once_and_the_last_takes_every_star() {
    let of = |kind: CosmeticKind| kind.rewards().map(|(_, cosmetic)| cosmetic).collect::<Vec<_>>();
    assert_eq!(of(CosmeticKind::Trail), TrailStyle::ALL.iter().copied().map(Cosmetic::Trail).collect::<Vec<_>>());
    assert_eq!(of(CosmeticKind::Pose), PodiumPose::ALL.iter().copied().map(Cosmetic::Pose).collect::<Vec<_>>());
    let accent = |cosmetic| if let Cosmetic::Accent(index) = cosmetic { earned_accent(index) } else { None };
    assert!(of(CosmeticKind::Accent).into_iter().filter_map(accent).eq(Accent::earned()));
    let stars: Vec<u32> = Cosmetic::rewards_above(0).map(|(stars, _)| stars).collect();
    assert!(stars.is_sorted_by(|a, b| a < b) && stars.first() == Some(&1) && stars.last() == Some(&72));
}

#[test]
fn the_main_menu_and_the_profile_count_the_medals_and_lessons_of_a_player_who_has_no_profile_yet() {
    let home = [CourseKind::Lesson, CourseKind::Trial].into_iter().fold(home_with(""), with_first_record);
    let lessons = BuiltInCourse::all().filter(|course| course.kind == CourseKind::Lesson).count();
    assert!(!start(&home_with("")).wait_for_cards().shows(" / "), "a first launch has nothing to count");
    let mut driver = start(&home);
    assert!(driver.wait_for_cards().shows("1 / 20") && driver.shows(&format!("1 / {lessons}")));
    assert!(driver.shows("Lesson 2 of 5") && !home.path(FILE).exists());
    driver.choose(0, "Career").choose(0, "Profile").wait_for_cards();
    for total in ["0 / 72".to_owned(), "1 / 20".to_owned(), format!("1 / {lessons}")] {
        assert!(driver.find(&total).is_some(), "{total}");
    }
}

#[test]
fn the_profile_and_the_match_setup_show_the_bests() {
    let home = home_with("[setup]\nmode = 'survival'").with(FILE, SAMPLE);
    let mut driver = start(&home);
    driver.choose(0, "Career").choose(0, "Profile");
    for text in ["9 / 72", "88 AU/s", "211", "Halo, in a team", "14  ·  120,300"] {
        assert!(driver.shows(text), "{text}");
    }
    driver.menu_key(0, MenuKey::Back).menu_key(0, MenuKey::Back).choose(0, "Play").choose(0, "Arena");
    driver.point_at("HALO");
    assert!(driver.shows("Best alone: wave 11, 52,750 points"));
}

#[test]
fn every_word_of_the_careers_pages_is_on_the_screen_and_clear_of_the_others() {
    for (width, height, scale) in SCREENS {
        let huge = SAMPLE.replace("211", "4294967295").replace("120300", "999999");
        let home = home_with(&format!("[video]\ninterface_scale = {scale}")).with(FILE, huge);
        let mut driver = start(&home);
        driver.size = Size { width, height };
        driver.check_layout().choose(0, "Extras").check_layout().menu_key(0, MenuKey::Back).choose(0, "Career");
        for _ in 0..Rung::COUNT {
            driver.menu_key(0, MenuKey::Right).check_layout();
        }
        driver.choose(0, "Cosmetics");
        for _ in CosmeticKind::ALL {
            driver.menu_key(0, MenuKey::Up).check_layout().menu_key(0, MenuKey::NextTab);
        }
        driver.menu_key(0, MenuKey::Back).menu_key(0, MenuKey::Right).menu_key(0, MenuKey::Confirm).check_layout();
        assert_eq!(driver.page(), Some(Page::Profile));
    }
}

#[test]
fn the_main_menu_of_a_player_with_stars_medals_and_lessons_fits_every_screen() {
    let home = [CourseKind::Lesson, CourseKind::Trial].into_iter().fold(TempFolder::new(), with_first_record);
    let mut home = home.with(FILE, SAMPLE);
    for (width, height, scale) in SCREENS {
        home = home.with("settings.toml", format!("format = 1\nvideo.interface_scale = {scale}"));
        let mut driver = start(&home);
        driver.size = Size { width, height };
        assert!(driver.wait_for_cards().check_layout().shows("TRIAL MEDALS") && driver.shows("LESSONS"));
    }
}
