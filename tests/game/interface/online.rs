//! Hosting, joining and talking from the menus, between games on loopback.

use std::io::Read;
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::time::{Duration, Instant};

use systemflare_net::Hello;
use systemflare_server::{HostConfig, ServerHandle, ServerRules};
use systemflare_store::UserDir;
use systemflare_transport::{ConnectError, ServerIdentity};

use super::*;
use crate::hosting::leases;
use crate::hosting::namespace::{TestLan, leave_the_subnet, on_a_lan};
use crate::hosting::rig::QuicTestClient;
use crate::online::loading::large_arena;
use crate::transport::forwarding::MockRouter;
use crate::transport::relay::LossyRelay;
use crate::transport::rig::{connect, eventually};

type Peer = GameDriver<NullRenderer>;

/// Runs `games` in real time, which is what a server keeps, until they are as `wanted`.
#[track_caller]
pub(crate) fn until(games: &mut [&mut Peer], wanted: impl Fn(&mut [&mut Peer]) -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !wanted(games) {
        let words = |game: &Peer| game.game.visible_text().map(|(text, _)| text.to_owned()).collect::<Vec<_>>();
        assert!(Instant::now() < deadline, "{:?}", games.iter().map(|game| words(game)).collect::<Vec<_>>());
        for game in games.iter_mut() {
            game.wait(0.0);
        }
        std::thread::sleep(Duration::from_millis(16));
    }
}

pub(crate) trait OnlineSteps {
    /// As `shows`, but it lets no time pass.
    fn shows_now(&mut self, words: &str) -> bool;
    /// Replaces what is in the text input, and submits it.
    fn enter_text(&mut self, text: &str) -> &mut Self;
    fn is_playing(&self) -> bool;
    fn join_by_address(&mut self, address: &str) -> &mut Self;
}

impl OnlineSteps for Peer {
    fn shows_now(&mut self, words: &str) -> bool {
        self.scene();
        self.game.visible_text().any(|(text, _)| text.contains(words))
    }

    fn enter_text(&mut self, text: &str) -> &mut Self {
        self.game.handle_text(&"\u{8}".repeat(60));
        self.game.handle_text(text);
        self.tap(ENTER)
    }

    fn is_playing(&self) -> bool {
        self.online_session().is_some_and(|visit| visit.player().is_some_and(|me| visit.world().player(me).is_alive()))
    }

    fn join_by_address(&mut self, address: &str) -> &mut Self {
        self.click("ONLINE").click("JOIN BY ADDRESS").enter_text(address)
    }
}

/// Only for a machine of a test's own LAN, in a network namespace.
fn start_on_the_lan(home: &TempFolder) -> Peer {
    let launch = Launch { loopback_only: false, ..small_launch(home) };
    GameDriver::new(launch, SCREEN, NullRenderer::default())
}

/// Hosts from the main menu, with "Open to" moved on `steps` times from where it starts.
fn host(game: &mut Peer, steps: usize) {
    assert!(game.click("ONLINE").click("HOST A MATCH").down_to("Open to").shows_now("This network"));
    for _ in 0..steps {
        game.key(KeyCode::ArrowRight).check_layout();
    }
    game.click("START HOSTING");
    until(&mut [game], |games| games[0].is_playing());
}

/// As the first release wrote it, with "Open to the internet" on.
const RELEASED_SETTINGS: &str = "[online]\nname = \"Ada\"\nlimit = 5\nupnp = true\n[setup]\nbots = 0\nmode = \"roam\"";

fn named(name: &str) -> TempFolder {
    home_with(&format!("[online]\nname = \"{name}\"\n[setup]\nbots = 0\nmode = \"roam\""))
}

fn server(home: &TempFolder, port: u16, password: Option<&str>) -> ServerHandle {
    let mut config = HostConfig::new(ServerRules::new(small_launch(home).level));
    (config.bind, config.rules.mode) = ((Ipv4Addr::LOCALHOST, port).into(), Mode::Roam);
    (config.rules.name, config.rules.password) = ("The Yard".to_owned(), password.map(Into::into));
    ServerHandle::start(config, Some(&UserDir::at(home.path("")))).unwrap()
}

/// Ada hosts from the menu and copies her address, and Bo joins by it.
fn ada_and_bo(homes: &[TempFolder; 2]) -> [Peer; 2] {
    let [mut ada, mut bo] = homes.each_ref().map(start);
    ada.click("ONLINE").click("HOST A MATCH").click("START HOSTING");
    until(&mut [&mut ada], |games| games[0].is_playing());
    ada.tap(ESCAPE).click("SERVER").click("On this machine");
    let address = ada.game.take_copied_text().unwrap();
    ada.tap(ESCAPE).tap(ESCAPE);
    bo.join_by_address(&address);
    until(&mut [&mut ada, &mut bo], |games| games[1].is_playing() && games[0].shows_now("Bo joined"));
    [ada, bo]
}

#[test]
fn one_hosts_and_one_joins_and_each_sees_the_other_move_and_their_ping() {
    let homes = [named("Ada"), named("Bo")];
    let [mut ada, mut bo] = ada_and_bo(&homes);
    let id = bo.online_session().unwrap().player().unwrap();
    bo.send(InputEvent::press(FORWARD));
    until(&mut [&mut ada, &mut bo], |games| games[0].online_session().unwrap().world().player(id).speed() > 9.0);
    ada.send(InputEvent::press(Control::Key(KeyCode::Tab)));
    assert!(ada.shows_now("PING") && ada.find("Bo").is_some());

    // The match goes on under a menu, with the controls let go.
    bo.tap(ESCAPE);
    until(&mut [&mut ada, &mut bo], |games| games[1].online_session().unwrap().world().player(id).speed() == 0.0);
    ada.tap(ESCAPE).click("CLOSE SERVER").wait(0.1);
    until(&mut [&mut bo], |games| games[0].shows_now("The host closed the server."));
    assert_eq!(bo.check_layout().click("BACK").page(), Some(Page::Title));
}

#[test]
fn chat_is_shown_until_its_sender_is_muted_and_typing_moves_nobody() {
    let homes = [named("Ada"), named("Bo")];
    let [mut ada, mut bo] = ada_and_bo(&homes);
    bo.key(KeyCode::KeyT).send(InputEvent::press(FORWARD)).wait(0.2);
    let visit = bo.online_session().unwrap();
    assert_eq!(visit.world().player(visit.player().unwrap()).speed(), 0.0);
    bo.enter_text("good luck");
    until(&mut [&mut ada, &mut bo], |games| games[0].shows_now("Bo: good luck"));

    assert!(ada.tap(ESCAPE).check_layout().shows_now("Bo: good luck"), "it is shown beside the menu too");
    ada.click("PLAYERS").check_layout().click("Bo").click("MUTE").tap(ESCAPE).tap(ESCAPE).tap(ESCAPE);
    bo.key(KeyCode::KeyT).enter_text("and again");
    until(&mut [&mut ada, &mut bo], |games| games[1].shows_now("Bo: and again"));
    ada.key(KeyCode::KeyT).enter_text("hush");
    until(&mut [&mut ada, &mut bo], |games| games[0].shows_now("Ada: hush"));
    assert!(!ada.shows_now("Bo: "));

    ada.tap(ESCAPE).click("PLAYERS").click("Bo").click("KICK");
    until(&mut [&mut ada, &mut bo], |games| games[1].shows_now("The host removed you."));
}

#[test]
fn a_guest_spectates_and_comes_back_and_follows_the_host_to_another_arena() {
    let homes = [named("Ada"), named("Bo")];
    let [mut ada, mut bo] = ada_and_bo(&homes);
    bo.tap(ESCAPE).click("SPECTATE");
    until(&mut [&mut ada, &mut bo], |games| {
        games[1].online_session().unwrap().player().is_none() && games[1].shows_now("Ada")
    });
    bo.tap(ESCAPE).click("PLAY");
    until(&mut [&mut ada, &mut bo], |games| games[1].is_playing());

    ada.tap(ESCAPE).click("LOBBY").click("CHANGE MATCH").check_layout().click("Yard").click("HALO").click("APPLY");
    let is_in_halo = |game: &&mut Peer| game.online_session().unwrap().world().level().arena().name == "Halo";
    until(&mut [&mut ada, &mut bo], |games| games.iter().all(|game| is_in_halo(game) && game.is_playing()));
    assert_eq!(ada.page(), None);
}

#[test]
fn a_pad_alone_types_a_password_and_finds_the_server_again_among_the_recent() {
    let (home, far) = (named("Bo"), TempFolder::new());
    let hosting = server(&far, 0, Some("qW2"));
    let mut bo = start(&home);
    bo.join_by_address(&hosting.address().to_string());
    until(&mut [&mut bo], |games| games[0].shows_now("The server needs a password."));
    bo.button(Button::South).check_layout();
    use Button::{DPadRight, DPadUp, LeftTrigger, South, Start};
    for button in [South, DPadRight, LeftTrigger, South, LeftTrigger, DPadUp, South, Start] {
        bo.button(button);
    }
    until(&mut [&mut bo], |games| games[0].is_playing());
    drop(bo);

    let mut bo = start(&home);
    bo.down_to("Online").button(South).wait(0.1).check_layout().down_to("The Yard").button(South);
    until(&mut [&mut bo], |games| games[0].shows_now("The server needs a password."));
}

#[test]
fn a_changed_certificate_is_a_warning_that_the_player_must_overrule() {
    let home = named("Bo");
    let first = server(&TempFolder::new(), 0, None);
    let (address, mut bo) = (first.address(), start(&home));
    bo.join_by_address(&address.to_string());
    until(&mut [&mut bo], |games| games[0].is_playing());
    drop(first);
    until(&mut [&mut bo], |games| games[0].shows_now("DISCONNECTED"));

    let second = server(&TempFolder::new(), address.port(), None);
    bo.click("TRY AGAIN");
    until(&mut [&mut bo], |games| games[0].shows_now("has changed"));
    assert!(bo.check_layout().shows_now(&second.fingerprint().to_string()) && second.clients().is_empty());
    assert_eq!(bo.selection(), "Back");
    bo.click("TRUST IT");
    until(&mut [&mut bo], |games| games[0].is_playing());
}

#[test]
fn what_is_no_address_is_said_so_and_a_name_is_kept() {
    let home = TempFolder::new();
    let mut driver = start(&home);
    assert!(driver.join_by_address("127.0.0.1:99999").shows_now("is not a server's address"));
    driver
        .click("BACK")
        .click("Your name")
        .enter_text("  Zoë \u{202e}the  \"Quick\"  ")
        .click("HOST A MATCH")
        .check_layout();
    drop(driver);
    assert_eq!(start(&home).game.settings().online.name, "Zoë the \"Quick\"");
}

#[test]
fn the_menu_hosts_for_this_network_alone_unless_the_player_opens_it_wider_this_time() {
    let host_machine = || {
        let (home, router) = (home_with(RELEASED_SETTINGS), MockRouter::start("203.0.113.7"));
        let mut ada = start_on_the_lan(&home);
        assert!(!ada.shows_now("damaged") && ada.game.settings().online.max_players == 5);
        host(&mut ada, 0);
        assert!(ada.shows_now("only players on this network can join"));
        assert!(ada.tap(ESCAPE).click("SERVER").check_layout().shows_now("Closed"));
        // The other machine tries for as long as it holds this connection.
        let mut signal = TcpListener::bind((TestLan::address(0), 5000)).unwrap().accept().unwrap().0;
        let trying = std::thread::spawn(move || signal.read_to_end(&mut Vec::new()));
        until(&mut [&mut ada], |_| trying.is_finished());

        ada.tap(ESCAPE).click("CLOSE SERVER").wait(0.1);
        host(&mut ada, 1);
        until(&mut [&mut ada], |games| games[0].shows_now("Far left"));
        assert!(router.lock().unwrap().requests.is_empty());

        ada.tap(ESCAPE).click("CLOSE SERVER").wait(0.1);
        host(&mut ada, 2);
        ada.tap(ESCAPE).click("SERVER");
        until(&mut [&mut ada], |games| games[0].shows_now("203.0.113.7:"));
        drop(ada);
        host(&mut start_on_the_lan(&home), 0);
        let requests = ["AddPortMapping UDP 27650 192.168.77.10 27650 1200", "DeletePortMapping UDP 27650"];
        assert_eq!(router.lock().unwrap().requests, requests);
    };
    let other_machine = || {
        let server = SocketAddr::from((TestLan::address(0), 27650));
        let mut near = QuicTestClient::new(eventually(|| connect(server).ok()), &Hello::new("Near"));
        near.until(|client| client.player());
        drop(near);

        leave_the_subnet();
        let signal = eventually(|| TcpStream::connect((TestLan::address(0), 5000)).ok());
        assert_eq!(connect(server).err(), Some(ConnectError::NoAnswer(server.into())));
        drop(signal);
        let mut far = QuicTestClient::new(eventually(|| connect(server).ok()), &Hello::new("Far"));
        // It stays until the host is in, who then sees it leave.
        far.until(|client| (client.roster().len() == 2).then_some(()));
    };
    on_a_lan(&[host_machine, other_machine]);
}

#[test]
fn a_launch_closes_a_port_that_a_crash_left_open_and_says_so() {
    on_a_lan(&[|| {
        let (home, router) =
            (TempFolder::new().with("upnp/lease.toml", leases::SAMPLE), MockRouter::start("203.0.113.7"));
        let mut game = start_on_the_lan(&home);
        until(&mut [&mut game], |games| {
            games[0].shows_now("UDP port 4000 was left open in your router, and is now closed.")
        });
        assert_eq!(router.lock().unwrap().requests, ["DeletePortMapping UDP 4000"]);
    }]);
}

#[test]
fn the_server_page_shows_the_fingerprint_that_guests_are_told_to_ask_for() {
    let home = named("Ada");
    let mut ada = start(&home);
    host(&mut ada, 0);
    let fingerprint = ServerIdentity::open(&home.path("server-key.toml")).unwrap().fingerprint().to_string();
    assert!(ada.tap(ESCAPE).click("SERVER").check_layout().shows_now(&fingerprint));
    assert_eq!(ada.click("Fingerprint").game.take_copied_text(), Some(fingerprint));
}

#[test]
fn a_guest_sees_how_much_of_the_arena_has_come_on_joining_and_at_a_change() {
    let (home, hosting) = (named("Bo"), server(&TempFolder::new(), 0, None));
    // A level that is the same as the last is not sent again.
    let large = |tuning: &str| Level::from_texts(&large_arena(), tuning).unwrap().into();
    hosting.change_level(large("format = 1"));
    let (relay, mut bo) = (LossyRelay::to(hosting.address(), Duration::from_millis(200), 0), start(&home));
    bo.join_by_address(&relay.address.to_string());
    until(&mut [&mut bo], |games| games[0].shows_now("Receiving the arena: "));
    until(&mut [&mut bo], |games| games[0].is_playing() && !games[0].shows_now("Receiving"));
    hosting.change_level(large("format = 1\nbody.health = 99"));
    until(&mut [&mut bo], |games| games[0].shows_now("Receiving the arena: "));
}
