//! Four pads at one screen, on a real server on loopback.

use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

use driver::{GameDriver, launch};
use gilrs::{Axis, Button};
use systemflare_input::{Control, InputKind, MenuKey};
use systemflare_net::Client;
use systemflare_scene::Size;
use systemflare_server::{HostConfig, ServerHandle};
use systemflare_ui::Page;

use super::*;
use crate::interface::online::{OnlineSteps, until};
use crate::interface::{MenuSteps, NullRenderer, home_with};
use crate::support::TempFolder;

type SplitGame = GameDriver<NullRenderer>;

/// Nothing but being ready ends its warm-up in the time of a test.
fn start_server(level: Arc<Level>, mode: Mode) -> ServerHandle {
    let rules = ServerRules { warm_up: WarmUp::Timed(Ticks(600 * 120)), mode, ..ServerRules::new(level) };
    ServerHandle::start(HostConfig { bind: (Ipv4Addr::LOCALHOST, 0).into(), ..HostConfig::new(rules) }, None).unwrap()
}

fn four_join(home: &TempFolder, server: &ServerHandle) -> SplitGame {
    let level = Arc::into_inner(level("Offline", "")).unwrap();
    let size = Size { width: 1280, height: 720 };
    let mut driver = GameDriver::new(launch(&home.path(""), level), size, NullRenderer::default());
    driver.seat_pads(4).click("DONE").join_by_address(&server.address().to_string());
    until(&mut [&mut driver], |games| bodies(games[0]).iter().filter(|body| body.is_alive()).count() == 4);
    driver
}

fn clients(driver: &SplitGame) -> Vec<&Client> {
    driver.online_session().map(|session| session.clients().collect()).unwrap_or_default()
}

/// Each seat's player, as the first seat's connection has them.
fn bodies(driver: &SplitGame) -> Vec<Player> {
    let Some(session) = driver.online_session() else { return Vec::new() };
    session.clients().filter_map(|client| session.world().players().get(client.player()?.index()).copied()).collect()
}

fn views(driver: &mut SplitGame) -> usize {
    driver.scene().views().count()
}

fn times_shown(driver: &mut SplitGame, words: &str) -> usize {
    driver.scene();
    driver.game.visible_text().filter(|(text, _)| text.contains(words)).count()
}

fn replays(home: &TempFolder) -> usize {
    std::fs::read_dir(home.path("replays")).map_or(0, Iterator::count)
}

#[test]
fn four_warm_up_unrecorded_move_apart_play_a_match_and_share_its_ending() {
    let (home, server) = (home_with(""), start_server(level("Yard", "time_limit = 1"), Mode::Teams));
    let mut driver = four_join(&home, &server);
    let joined = server.clients();
    assert!(joined.iter().all(|client| client.key.is_some() && client.key == joined[0].key));
    assert_eq!((joined.len(), views(&mut driver), times_shown(&mut driver, "Player 4 joined")), (4, 4, 1));

    for pad in 0..4 {
        driver.send_from(pad, InputKind::Axis(Axis::LeftStickY, 1.0));
        until(&mut [&mut driver], |games| bodies(games[0])[pad].speed() > 9.0);
        let moving: Vec<bool> = bodies(&driver).iter().map(|body| body.velocity().xz().norm() > 1.0).collect();
        assert_eq!(moving, [0, 1, 2, 3].map(|seat| seat == pad));
        driver.send_from(pad, InputKind::Axis(Axis::LeftStickY, 0.0));
        until(&mut [&mut driver], |games| bodies(games[0])[pad].speed() == 0.0);
    }
    for pad in 0..3 {
        driver.tap_on(pad, Control::Pad(Button::North));
    }
    until(&mut [&mut driver], |games| clients(games[0])[3].roster().iter().filter(|entry| entry.is_ready).count() == 3);
    assert_eq!((server.status().phase, replays(&home)), (ServerPhase::WarmUp, 0));

    driver.tap_on(3, Control::Pad(Button::North));
    until(&mut [&mut driver], |games| replays(&home) == 1 && views(games[0]) == 4);
    until(&mut [&mut driver], |games| games[0].shows_now("NEXT MATCH IN"));
    assert_eq!(views(&mut driver), 1);
    until(&mut [&mut driver], |games| games[0].menu_key(2, MenuKey::Confirm).page() == Some(Page::Results));
    server.start_match();
    until(&mut [&mut driver], |games| games[0].page().is_none() && views(games[0]) == 4);
}

#[test]
fn every_view_follows_the_server_to_each_new_arena() {
    let (home, server) = (home_with(""), start_server(level("Yard", ""), Mode::Deathmatch));
    let mut driver = four_join(&home, &server);
    let barriers = r#"format = 1
        name = "Barriers"
        block = [{ center = [0, -1, 0], size = [40, 2, 40] },
            { center = [0, 2, 0], size = [3, 4, 0.4], barrier = true }]
        spawn = [{ position = [0, 0, 12], repeat = { count = 8, turn = 45 } }]"#;
    let levels = [Arc::new(Level::from_texts(barriers, "format = 1").unwrap()), level("Yard", "")];
    for level in levels.iter().cycle().take(4) {
        server.change_level(level.clone());
        // Frames that take no time, so that some fall between one connection's news and the next one's.
        let deadline = Instant::now() + Duration::from_secs(60);
        while !clients(&driver).iter().all(|client| client.world().unwrap().level().arena() == level.arena()) {
            assert!(Instant::now() < deadline);
            driver.game.update(Duration::ZERO, &mut driver.renderer, &mut |_, _| ());
            assert_eq!(views(&mut driver), 4);
        }
        let scene = driver.wait(0.0).scene();
        for (view, body) in scene.views().zip(bodies(&driver)) {
            let offset = view.camera.position.cast::<f64>() - body.position();
            assert!(offset.xz().norm() < 1.0, "each view is its own player's");
        }
    }
}

#[test]
fn a_notice_names_its_seat_a_kick_takes_one_seat_and_a_closed_server_none() {
    let (home, server) = (home_with(""), start_server(level("Yard", ""), Mode::Teams));
    let mut driver = four_join(&home, &server);
    server.start_match();
    until(&mut [&mut driver], |games| clients(games[0]).iter().all(|client| *client.stage() == Stage::Match));
    let team_of = |name: &str| server.clients().into_iter().find(|client| client.name == name).and_then(|it| it.team);
    let rivals = server.clients().into_iter().filter(|client| client.team != team_of("Player 1"));
    for rival in rivals.collect::<Vec<_>>() {
        assert!(server.kick(rival.id));
    }
    until(&mut [&mut driver], |games| views(games[0]) == 2 && games[0].shows_now("You were moved"));
    let moved = server.clients().pop().unwrap().name;
    assert_eq!(times_shown(&mut driver, &format!("To {moved}: You were moved")), 1);
    assert!(driver.shows_now("The host removed Player"));

    drop(server);
    until(&mut [&mut driver], |games| games[0].shows_now("The host closed the server."));
    assert_eq!(driver.game.local_players().len(), 2);
}
