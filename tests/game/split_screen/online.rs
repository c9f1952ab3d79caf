//! The menu, the chat and the pads of several players on a server, which does not stop for them.

use std::net::Ipv4Addr;

use systemflare_server::{HostConfig, ServerHandle, ServerRules};
use systemflare_store::UserDir;

use super::*;
use crate::interface::online::until;

#[test]
fn one_players_menu_or_lost_pad_does_not_stop_the_other() {
    let home = home_with("");
    let mut config = HostConfig::new(ServerRules::new(yard()));
    (config.bind, config.rules.mode, config.rules.bots) = ((Ipv4Addr::LOCALHOST, 0).into(), Mode::Roam, 0);
    let server = ServerHandle::start(config, Some(&UserDir::at(home.path("server")))).unwrap();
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
