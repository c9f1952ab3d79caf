//! The Internet servers page and Quick play, worked as a player would.

use driver::{GameDriver, launch};
use gilrs::Button;
use systemflare_arena::Arena;
use systemflare_core::Tuning;
use systemflare_datafile::SourceFile;
use systemflare_game::Launch;
use systemflare_scene::Size;
use systemflare_server::{HostConfig, ServerHandle, ServerRules};
use systemflare_sim::{Level, Mode};
use systemflare_transport::{NamedServices, Services};
use systemflare_ui::Page;

use super::*;
use crate::hosting::rig::yard;
use crate::interface::online::{OnlineSteps, until};
use crate::interface::{MenuSteps, NullRenderer, SCREENS, home_with};
use crate::support::TempFolder;
use crate::transport::rig::{eventually, listen};

type Player = GameDriver<NullRenderer>;

const SCREEN: Size = Size { width: 1280, height: 720 };

fn level() -> Level {
    Level::new(Arena::from_file(SourceFile::new("yard", &yard("Yard")).parse().unwrap()).unwrap(), Tuning::default())
}

fn services(masters: &[SocketAddr]) -> NamedServices {
    NamedServices { masters: masters.iter().map(|it| (*it).into()).collect(), ..Default::default() }
}

/// On the Online page.
fn start(home: &TempFolder, masters: &[SocketAddr], size: Size) -> Player {
    let launch = Launch { services: services(masters), ..launch(&home.path(""), level()) };
    let mut game = GameDriver::new(launch, size, NullRenderer::default());
    game.click("ONLINE");
    game
}

/// A real server with two bots, once it is on the list.
fn public_server(master: &Master) -> ServerHandle {
    let mut config = HostConfig::new(ServerRules::new(level()));
    (config.bind, config.services) = ((LOOPBACK, 0).into(), Services::only(services(&[master.address()])));
    (config.rules.name, config.rules.bots) = ("The Yard".to_owned(), 2);
    let mut server = ServerHandle::start(config, None).unwrap();
    server.set_public(true).unwrap();
    eventually(|| search(&[master.address()]).servers.iter().any(|server| server.bots == 2).then_some(()));
    server
}

#[track_caller]
fn wait_for(game: &mut Player, words: &str) {
    until(&mut [game], |games| games[0].shows_now(words));
}

#[track_caller]
fn wait_for_bots(game: &mut Player, reason: &str) {
    until(&mut [game], |games| games[0].local_session().is_some());
    assert!(game.shows(reason) && game.page().is_none());
}

#[test]
fn nobody_is_contacted_until_the_player_has_been_told_whom_and_then_a_listed_server_is_joined_by_pad() {
    let (home, master, spare) = (home_with(""), Master::start(LOOPBACK), Master::start(LOOPBACK));
    let _server = public_server(&master);
    let mut game = start(&home, &[spare.address(), master.address()], SCREEN);
    for row in ["Quick play", "Internet servers"] {
        game.down_to(row).button(Button::South).wait(2.0);
        assert!(game.shows(&spare.address().to_string()) && game.shows(&master.address().to_string()));
        game.button(Button::East).wait(0.5);
    }
    std::thread::sleep(Duration::from_millis(200));
    assert_eq!(spare.peer.received(), 0);

    game.button(Button::South).wait(0.5).down_to("Search").button(Button::South);
    wait_for(&mut game, "1 server  ·  0 people playing");
    assert!(game.shows("Deathmatch  ·  2 bots  ·  Yard") && game.shows("0 / 16  ·  ") && spare.peer.received() > 0);
    game.down_to("The Yard").button(Button::South);
    until(&mut [&mut game], |games| games[0].is_playing());
}

#[test]
fn filters_choose_by_mode_room_people_and_ping() {
    let (home, master) = (home_with(""), Master::start(LOOPBACK));
    let _servers = [
        info("Vacant", 0, ""),
        info("Packed", 8, ""),
        info("Secret", 2, "\\g_needpass\\1"),
        info("Squads", 3, "\\gametype\\teams"),
        info("Future", 3, "\\protocol\\99999"),
    ]
    .map(|info| listed(&master, info));
    let distant = UdpPeer::server(LOOPBACK, info("Remote", 1, ""), Duration::from_millis(210));
    master.add(distant.address);
    let mut game = start(&home, &[master.address()], SCREEN);
    wait_for(game.click("INTERNET SERVERS").click("SEARCH"), "5 servers  ·  14 people playing");
    let mut step = |row, button| {
        game.down_to(row).button(button);
        let all = ["Vacant", "Packed", "Secret", "Squads", "Remote", "Future"];
        all.into_iter().filter(|name| game.shows_now(name)).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(step("Mode", Button::DPadRight), "Vacant Packed Secret Remote");
    assert_eq!(step("Mode", Button::DPadRight), "Squads");
    step("Mode", Button::DPadLeft);
    assert_eq!(step("Mode", Button::DPadLeft), "Vacant Packed Secret Squads Remote");
    assert_eq!(step("Show", Button::DPadRight), "Vacant Squads Remote");
    assert_eq!(step("Show", Button::DPadRight), "Packed Secret Squads Remote");
    assert_eq!(step("Show", Button::DPadRight), "Squads Remote");
    assert!(!step("Ping", Button::DPadLeft).contains("Remote"));
    assert!(game.shows("Up to 200 ms") && game.shows(" of 5 servers"));
}

#[test]
fn the_pages_fit_every_screen_with_the_longest_names() {
    let masters = [LOOPBACK; 3].map(Master::start);
    let longest = format!("\\mapname\\{}\\g_needpass\\1\\g_bots\\64\\sv_maxclients\\64", "W".repeat(200));
    let _servers = [0; 12].map(|_| listed(&masters[0], info(&"W".repeat(200), 64, &longest)));
    for (width, height, scale) in SCREENS {
        let home = home_with(&format!("[video]\ninterface_scale = {scale}"));
        let mut game = start(&home, &masters.each_ref().map(Master::address), Size { width, height });
        game.check_layout().click("QUICK PLAY").check_layout().click("BACK").click("INTERNET SERVERS").check_layout();
        wait_for(game.click("SEARCH"), "people playing");
        game.check_layout().button(Button::DPadUp).check_layout();
    }
}

#[test]
fn a_dead_master_is_reported_on_the_list_and_does_not_hold_up_quick_play() {
    let (home, silent) = (home_with("[setup]\nbots = 1"), UdpPeer::start(LOOPBACK, |_, _| Vec::new()));
    let mut game = start(&home, &[silent.address], SCREEN);
    wait_for(game.click("INTERNET SERVERS").click("SEARCH"), "No master answered");
    // The player has agreed once, and is not asked again.
    game.button(Button::East).click("QUICK PLAY").wait(1.7);
    assert!(game.local_session().is_some() && game.shows("No server to join just now"));
}

#[test]
fn with_no_master_quick_play_starts_a_match_against_bots_at_once_and_the_list_says_why() {
    let home = home_with("[setup]\nbots = 0\nmode = \"roam\"");
    let mut game = start(&home, &[], SCREEN);
    assert!(game.click("INTERNET SERVERS").check_layout().shows("--master"));
    game.click("BACK").click("QUICK PLAY");
    assert_eq!((game.world().referee().mode(), game.world().players().len()), (Mode::Deathmatch, 8));
}

#[test]
fn quick_play_gives_bots_if_its_choice_cannot_be_joined_and_passes_over_that_server_next_time() {
    let (home, master) = (home_with("[setup]\nbots = 1"), Master::start(LOOPBACK));
    let (server, liar) = (public_server(&master), listen("127.0.0.1:0"));
    liar.set_report(Some(report()));
    master.add(liar.address());
    let mut game = start(&home, &[master.address()], SCREEN);
    game.click("QUICK PLAY").click("FIND A MATCH");
    // It closes the link that it is given.
    until(&mut [&mut game], |_| liar.accept().is_some());
    wait_for_bots(&mut game, "could not be joined");

    game.button(Button::Start).click("MAIN MENU").click("ONLINE").click("QUICK PLAY");
    assert_eq!(game.page(), Some(Page::QuickPlay));
    until(&mut [&mut game], |games| games[0].is_playing() && server.status().players == 1);
}
