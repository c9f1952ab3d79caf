//! Who gets a seat, who keeps one, and who may work the menu.

use super::*;
use crate::interface::SCREENS;

#[test]
fn one_person_switches_between_keyboard_and_pad_and_a_stray_second_pad_changes_nothing() {
    let home = TempFolder::new();
    let mut driver = launched(&home, 1, MatchConfig::new(Mode::Roam, 0));
    assert!(driver.run_speed() > 5.0);
    assert_eq!(moved_by(driver.wait(1.0), 3), [true]);
    for button in [Button::Start, Button::South, Button::East] {
        driver.tap_on(1, Control::Pad(button));
    }
    assert_eq!((moved_by(&mut driver, 1), driver.page()), (vec![false], None));
    assert!(driver.shows_now("choose Split-screen"));
    assert_eq!(driver.send_from(1, InputKind::Disconnect).page(), None);
    assert_eq!(seat_count(driver.menu_key(3, MenuKey::Menu).menu_key(1, MenuKey::Confirm)), 1);
    assert_eq!(driver.page(), Some(Page::Pause));

    // From the keyboard, any pad can be taken up.
    assert!(driver.key(KeyCode::Escape).run_speed() > 5.0);
    assert_eq!(moved_by(driver.wait(1.0), 1), [true]);
}

#[test]
fn a_spare_pad_joins_from_the_main_menu_without_choosing_anything_and_a_fifth_is_told_why_not() {
    let home = home_with("");
    let mut driver = start(&home);
    driver.menu_key(0, MenuKey::Down).menu_key(1, MenuKey::Back);
    assert_eq!(seat_count(&driver), 1);
    for pad in 1..5 {
        driver.menu_key(pad, MenuKey::Confirm);
    }
    assert_eq!((seat_count(&driver), driver.page()), (4, Some(Page::Title)));
    assert!(driver.shows_now("Player 4") && driver.shows_now("Four can play"));
}

#[test]
fn keyboard_and_mouse_are_one_player_whichever_of_them_and_the_pad_came_first() {
    for pad_first in [false, true] {
        let home = home_with("[setup]\nmode = 'roam'\nbots = 0");
        let mut driver = start(&home);
        if pad_first {
            driver.seat_pads(1).send(InputEvent::mouse_motion([50.0, 0.0])).key(KeyCode::Enter);
        } else {
            driver.menu_key(0, MenuKey::Down).click("SPLIT-SCREEN").menu_key(0, MenuKey::Clear);
        }
        assert_eq!((seat_count(&driver), driver.page()), (2, LIST));
        driver.choose(0, "Done").choose(0, "Play").choose(0, "Start");
        assert_eq!(moved_by(&mut driver, 0), [pad_first, !pad_first]);
        let before = players(&driver);
        driver.send(InputEvent::mouse_motion([400.0, 0.0])).send(InputEvent::press(Control::Key(KeyCode::KeyW)));
        let after = players(driver.wait(0.5));
        let changes = [0, 1].map(|seat| (after[seat].aim() != before[seat].aim(), after[seat].speed() > 5.0));
        assert_eq!(changes, [(!pad_first, !pad_first), (pad_first, pad_first)]);
    }
}

#[test]
fn typing_a_name_does_not_make_a_second_player_of_ones_own_pad() {
    let home = home_with("");
    let mut driver = start(&home);
    driver.seat_pads(1).choose(0, "Your name").enter_text("Ann").choose(0, "Done");
    assert_eq!((seat_count(&driver), driver.game.settings().online.name.as_str()), (1, "Ann"));
}

#[test]
fn players_join_a_full_match_from_its_pause_menu_and_leave_it_again() {
    let home = TempFolder::new();
    let mut driver = launched(&home, 1, MatchConfig::new(Mode::Teams, 15));
    driver.wait(0.5).menu_key(0, MenuKey::Menu).seat_pads(3).select(0, "Your team").menu_key(2, MenuKey::Left);
    assert_eq!(view_count(driver.choose(0, "Done").choose(0, "Resume")), 3);
    let present = |driver: &Driver| driver.world().players().iter().filter(|player| player.is_present()).count();
    assert_eq!((present(&driver), players(&driver)[2].team()), (16, Some(systemflare_core::Team::Dusk)));
    assert_eq!(moved_by(driver.wait(1.5), 1), [false, true, false]);

    driver.menu_key(0, MenuKey::Menu).choose(0, "Split-screen").choose(0, "Leave").scene();
    assert_eq!(view_count(driver.choose(1, "Done").choose(1, "Resume")), 2);
    assert_eq!((moved_by(&mut driver, 0), present(&driver)), (vec![false, false], 15));
    driver.menu_key(2, MenuKey::Menu).choose(2, "Split-screen").choose(2, "Play alone");
    assert_eq!(view_count(driver.choose(2, "Done").choose(2, "Resume")), 1);
    assert_eq!(moved_by(&mut driver, 2), [true]);
}

#[test]
fn a_pause_stops_everybody_and_is_worked_only_by_whoever_opened_it() {
    let home = TempFolder::new();
    let mut driver = roaming(&home, 2);
    let tick = push_forward(&mut driver, 0, 1.0).menu_key(1, MenuKey::Menu).world().next_tick();
    driver.menu_key(0, MenuKey::Confirm).menu_key(0, MenuKey::Down).menu_key(0, MenuKey::Back);
    assert_eq!((driver.world().next_tick(), driver.selection().as_str()), (tick, "Resume"));
    assert!(driver.shows_now("Player 2"));
    assert_eq!(driver.menu_key(0, MenuKey::Menu).page(), None, "anybody's Start resumes");
    assert_eq!(players(driver.wait(1.0))[0].speed(), 0.0);
}

#[test]
fn play_with_several_players_waits_for_a_press_from_each_and_then_starts() {
    let home = TempFolder::new();
    let mut driver = launched(&home, 3, MatchConfig::new(Mode::Roam, 0));
    assert_eq!((driver.wait(1.0).page(), driver.world().next_tick().0, view_count(&mut driver)), (UNPLUGGED, 0, 3));
    assert!(driver.menu_key(7, MenuKey::Confirm).key(KeyCode::Enter).shows_now("Player 3, press a button"));
    assert!(!driver.shows_now("press Enter"), "the keyboard is taken");
    assert_eq!(driver.menu_key(2, MenuKey::Confirm).page(), None);
    assert_eq!([7, 2].map(|pad| moved_by(&mut driver, pad)), [[true, false, false], [false, false, true]]);
}

#[test]
fn every_word_of_every_page_is_on_the_screen_and_clear_of_the_others() {
    for (width, height, scale) in SCREENS {
        let long = "[profile2.online]\nname = 'WWWWWWWWWWWWWWWWWWWWWWWW'";
        let home = home_with(&format!("[video]\ninterface_scale = {scale}\n[setup]\nmode = 'teams'\nbots = 0\n{long}"));
        let mut driver = start(&home);
        driver.size = Size { width, height };
        driver.seat_pads(3).check_layout().choose(1, "Your settings").check_layout().menu_key(1, MenuKey::Back);
        driver.choose(0, "Done").check_layout().choose(0, "Time trial").check_layout().menu_key(0, MenuKey::Back);
        driver.choose(0, "Play").check_layout().choose(0, "Start").menu_key(1, MenuKey::Menu).check_layout();
        driver.menu_key(1, MenuKey::Menu).send_from(1, InputKind::Disconnect).check_layout();
    }
}

#[test]
fn with_four_seated_a_touch_of_the_keyboard_does_not_cost_the_first_player_their_pad() {
    let home = home_with("");
    let mut driver = start(&home);
    driver.seat_pads(4).key(KeyCode::ArrowDown);
    assert_eq!((driver.choose(0, "Done").page(), seat_count(&driver)), (Some(Page::Title), 4));
}
