//! A pad that goes away in the middle of a match.

use super::*;

#[test]
fn the_match_stops_and_asks_for_that_pad_and_each_pad_finds_its_own_seat_again() {
    let home = TempFolder::new();
    let mut driver = roaming(&home, 3);
    let tick = push_forward(&mut driver, 1, 1.0).wait(0.2).world().next_tick();
    driver.send_from(1, InputKind::Disconnect).send_from(2, InputKind::Disconnect);
    assert!(driver.shows("Player 2, plug your pad in"));
    driver.wait(1.0).menu_key(0, MenuKey::Menu).menu_key(0, MenuKey::Back);
    assert_eq!((driver.page(), driver.world().next_tick()), (UNPLUGGED, tick));

    assert!(driver.menu_key(2, MenuKey::Confirm).shows_now("Player 2, plug your pad in"));
    assert_eq!((driver.menu_key(1, MenuKey::Confirm).page(), driver.world().next_tick()), (Some(Page::Pause), tick));
    assert_eq!(players(driver.menu_key(1, MenuKey::Confirm).wait(1.0))[1].speed(), 0.0);
    assert_eq!([1, 2].map(|pad| moved_by(&mut driver, pad)), [[false, true, false], [false, false, true]]);
}

#[test]
fn another_pad_or_a_spare_keyboard_can_take_its_place() {
    let home = TempFolder::new();
    let mut driver = roaming(&home, 2);
    driver.send_from(1, InputKind::Disconnect).menu_key(5, MenuKey::Clear).menu_key(5, MenuKey::Menu);
    assert_eq!(moved_by(&mut driver, 5), [false, true]);
    driver.send_from(5, InputKind::Disconnect).key(KeyCode::Enter).key(KeyCode::Escape);
    let after = players(driver.send(InputEvent::press(Control::Key(KeyCode::KeyW))).wait(0.5));
    assert_eq!([0, 1].map(|seat| after[seat].speed() > 5.0), [false, true]);
}

#[test]
fn hammering_jump_drops_nobody_but_the_others_can_choose_to_play_on() {
    let home = TempFolder::new();
    let mut driver = roaming(&home, 3);
    driver.send_from(0, InputKind::Disconnect);
    for _ in 0..12 {
        driver.menu_key(1, MenuKey::Confirm).wait(0.1);
    }
    if driver.page() == LIST {
        driver.menu_key(1, MenuKey::Back);
    }
    assert_eq!((seat_count(&driver), driver.page()), (3, UNPLUGGED));
    assert_eq!(view_count(driver.wait(1.0).choose(2, "Play without them")), 2);
    assert_eq!((moved_by(&mut driver, 1), driver.world().referee().standings().len()), (vec![true, false], 2));
}

#[test]
fn a_pad_that_was_lost_under_the_menu_is_asked_for_before_play_goes_on() {
    let home = TempFolder::new();
    let mut driver = roaming(&home, 2);
    let tick = driver.menu_key(1, MenuKey::Menu).send_from(1, InputKind::Disconnect).world().next_tick();
    assert_eq!((driver.choose(0, "Resume").page(), driver.world().next_tick()), (UNPLUGGED, tick));
}

#[test]
fn with_every_pad_gone_the_mouse_still_has_a_way_on() {
    let home = TempFolder::new();
    let mut driver = roaming(&home, 2);
    driver.send_from(0, InputKind::Disconnect).send_from(1, InputKind::Disconnect).wait(1.0);
    assert_eq!(view_count(driver.click("PLAY WITHOUT THEM")), 1);
    assert!(driver.run_speed() > 5.0);
}
