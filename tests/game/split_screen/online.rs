//! The menu, the chat and the pads of several players on a server, which does not stop for them.

use std::net::Ipv4Addr;

use systemflare_core::Ticks;
use systemflare_net::Stage;
use systemflare_server::{HostConfig, ServerHandle, ServerRules, WarmUp};

use super::*;
use crate::interface::online::until;

/// Nothing but the host or being ready ends a warm-up in the time of a test.
fn serve(mode: Mode) -> ServerHandle {
    let rules = ServerRules { warm_up: WarmUp::Timed(Ticks(600 * 120)), mode, bots: 0, ..ServerRules::new(yard()) };
    ServerHandle::start(HostConfig { bind: (Ipv4Addr::LOCALHOST, 0).into(), ..HostConfig::new(rules) }, None).unwrap()
}

fn join_with_pads(home: &TempFolder, server: &ServerHandle, pads: usize) -> Driver {
    let mut driver = start(home);
    driver.seat_pads(pads).click("DONE").join_by_address(&server.address().to_string());
    until(&mut [&mut driver], |games| players(games[0]).iter().filter(|player| player.is_alive()).count() == pads);
    driver
}

#[test]
fn one_players_menu_or_lost_pad_does_not_stop_the_other() {
    let (home, server) = (home_with(""), serve(Mode::Roam));
    let mut driver = start(&home);
    driver.click("SPLIT-SCREEN").menu_key(0, MenuKey::Confirm).click("DONE");
    driver.join_by_address(&server.address().to_string());
    until(&mut [&mut driver], |games| players(games[0]).iter().filter(|player| player.is_alive()).count() == 2);
    let first_runs = |driver: &mut Driver| {
        let forward = Control::Key(KeyCode::KeyW);
        until(&mut [driver.send(InputEvent::press(forward))], |games| players(games[0])[0].speed() > 5.0);
        until(&mut [driver.send(InputEvent::release(forward))], |games| players(games[0])[0].speed() == 0.0);
    };

    let [_, y] = driver.menu_key(0, MenuKey::Menu).wait(0.3).find("RESUME").unwrap();
    assert!(y > 360.0 && !driver.game.wants_pointer(), "the menu is in the second player's half");
    first_runs(&mut driver);
    assert!(driver.key(KeyCode::Escape).shows_now("Player 2 is using the menu"));
    assert_eq!(driver.selection(), "Resume");

    driver.choose(0, "Chat").game.handle_text("wwww");
    first_runs(&mut driver);
    assert!(!driver.shows_now("wwww"));

    assert_eq!(driver.send_from(0, InputKind::Disconnect).page(), None);
    first_runs(&mut driver);
    assert!(driver.menu_key(4, MenuKey::Confirm).shows_now("Player 2 is back"));
    driver.menu_key(4, MenuKey::Menu).choose(4, "Split-screen").choose(4, "Leave");
    until(&mut [&mut driver], |games| view_count(games[0]) == 1 && server.clients().len() == 1);
    assert_eq!(driver.page(), None);
}

#[test]
fn a_seat_that_leaves_or_is_kicked_takes_its_menu_and_chat_along_and_stops_nobody() {
    let (home, server) = (home_with(""), serve(Mode::Roam));
    let mut driver = join_with_pads(&home, &server, 3);
    let first_turns = |driver: &mut Driver| {
        let aim = players(driver.wait(0.1))[0].aim();
        until(&mut [driver], |games| players(games[0])[0].aim() != aim);
    };
    driver.send_from(0, InputKind::Axis(Axis::RightStickX, 1.0));
    driver.menu_key(2, MenuKey::Menu).choose(2, "Split-screen").choose(2, "Leave");
    assert_eq!((seat_count(&driver), driver.page()), (2, None));
    first_turns(&mut driver);

    assert!(driver.menu_key(1, MenuKey::Menu).choose(1, "Chat").game.text_input().is_some());
    assert!(server.kick(server.clients().iter().find(|client| client.name == "Player 2").unwrap().id));
    until(&mut [&mut driver], |games| seat_count(games[0]) == 1);
    assert!(driver.page().is_none() && driver.game.text_input().is_none());
    first_turns(&mut driver);
}

#[test]
fn the_first_seat_is_not_lost_to_a_row_that_was_shown_for_another() {
    let (home, server) = (home_with(""), serve(Mode::Deathmatch));
    let mut driver = join_with_pads(&home, &server, 2);
    driver.menu_key(1, MenuKey::Menu).choose(1, "More").choose(1, "Split-screen");
    for (chooser, row, presser) in [(1, "Leave", 0), (0, "Play alone", 1)] {
        driver.menu_key(chooser, MenuKey::Down).select(chooser, row).menu_key(presser, MenuKey::Confirm);
        assert_eq!((seat_count(&driver), view_count(&mut driver)), (2, 2));
        assert!(driver.shows_now("Player 1 cannot leave the server without the others"));
    }
}

#[test]
fn a_chat_that_outlasts_the_lobby_does_not_cost_the_others_their_killcam() {
    let (home, server) = (home_with(""), serve(Mode::Deathmatch));
    let mut driver = join_with_pads(&home, &server, 2);
    driver.menu_key(0, MenuKey::Menu).choose(0, "Chat");
    server.start_match();
    until(&mut [&mut driver], |games| {
        let is_playing = |client: &systemflare_net::Client| *client.stage() == Stage::Match;
        games[0].page().is_none() && games[0].online_session().unwrap().clients().all(is_playing)
    });
    assert!(driver.game.text_input().is_some());
    // Off the edge, again after each respawn.
    until(&mut [&mut driver], |games| push_forward(games[0], 1, -1.0).shows_now("KILLCAM"));
}
