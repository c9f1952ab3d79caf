//! Hosting, joining and talking from the menus, between games on loopback.

use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

use systemflare_server::{Config, Hosting, Rules};
use systemflare_store::Home;

use super::*;

type Game = Rig<Blind>;

/// Runs `games` in real time, which is what a server keeps, until they are as `wanted`.
#[track_caller]
fn until(games: &mut [&mut Game], wanted: impl Fn(&mut [&mut Game]) -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !wanted(games) {
        let words = |game: &Game| game.game.words().map(|(text, _)| text.to_owned()).collect::<Vec<_>>();
        assert!(Instant::now() < deadline, "{:?}", games.iter().map(|game| words(game)).collect::<Vec<_>>());
        games.iter_mut().for_each(|game| _ = game.wait(0.0));
        std::thread::sleep(Duration::from_millis(16));
    }
}

impl Game {
    fn says(&mut self, words: &str) -> bool {
        self.scene();
        self.game.words().any(|(text, _)| text.contains(words))
    }

    fn enter(&mut self, text: &str) -> &mut Self {
        self.game.write(&"\u{8}".repeat(60));
        self.game.write(text);
        self.tap(ENTER)
    }

    fn is_playing(&self) -> bool {
        self.game.visit().is_some_and(|visit| visit.player().is_some_and(|me| visit.world().player(me).is_alive()))
    }

    fn dial(&mut self, address: &str) -> &mut Self {
        self.click("ONLINE").click("JOIN BY ADDRESS").enter(address)
    }
}

fn named(name: &str) -> Folder {
    home_with(&format!("[online]\nname = \"{name}\"\n[setup]\nbots = 0\nmode = \"roam\""))
}

fn server(home: &Folder, port: u16, password: Option<&str>) -> Hosting {
    let mut config = Config::new(Rules::new(small_launch(home).level));
    (config.bind, config.rules.mode) = ((Ipv4Addr::LOCALHOST, port).into(), Mode::Roam);
    (config.rules.name, config.rules.password) = ("The Yard".to_owned(), password.map(Into::into));
    Hosting::start(config, Some(&Home::at(home.path("")))).unwrap()
}

/// Ada hosts from the menu and copies her address, and Bo joins by it.
fn ada_and_bo(homes: &[Folder; 2]) -> [Game; 2] {
    let [mut ada, mut bo] = homes.each_ref().map(start);
    ada.click("ONLINE").click("HOST A MATCH").click("START HOSTING");
    until(&mut [&mut ada], |games| games[0].is_playing());
    ada.tap(ESCAPE).click("SERVER").click("On this machine");
    let address = ada.game.take_copied().unwrap();
    ada.tap(ESCAPE).tap(ESCAPE);
    bo.dial(&address);
    until(&mut [&mut ada, &mut bo], |games| games[1].is_playing() && games[0].says("Bo joined"));
    [ada, bo]
}

#[test]
fn one_hosts_and_one_joins_and_each_sees_the_other_move_and_their_ping() {
    let homes = [named("Ada"), named("Bo")];
    let [mut ada, mut bo] = ada_and_bo(&homes);
    let id = bo.game.visit().unwrap().player().unwrap();
    bo.take(Input::Press(FORWARD));
    until(&mut [&mut ada, &mut bo], |games| games[0].game.visit().unwrap().world().player(id).speed() > 9.0);
    ada.take(Input::Press(Control::Key(KeyCode::Tab)));
    assert!(ada.says("PING") && ada.find("Bo").is_some());

    // The match goes on under a menu, with the controls let go.
    bo.tap(ESCAPE);
    until(&mut [&mut ada, &mut bo], |games| games[1].game.visit().unwrap().world().player(id).speed() == 0.0);
    ada.tap(ESCAPE).click("CLOSE SERVER").wait(0.1);
    until(&mut [&mut bo], |games| games[0].says("The host closed the server."));
    assert_eq!(bo.check_layout().click("BACK").page(), Some(Page::Title));
}

#[test]
fn chat_is_shown_until_its_sender_is_muted_and_typing_moves_nobody() {
    let homes = [named("Ada"), named("Bo")];
    let [mut ada, mut bo] = ada_and_bo(&homes);
    bo.key(KeyCode::KeyT).take(Input::Press(FORWARD)).wait(0.2);
    let visit = bo.game.visit().unwrap();
    assert_eq!(visit.world().player(visit.player().unwrap()).speed(), 0.0);
    bo.enter("good luck");
    until(&mut [&mut ada, &mut bo], |games| games[0].says("Bo: good luck"));

    assert!(ada.tap(ESCAPE).check_layout().says("Bo: good luck"), "it is shown beside the menu too");
    ada.click("PLAYERS").check_layout().click("Bo").click("MUTE").tap(ESCAPE).tap(ESCAPE).tap(ESCAPE);
    bo.key(KeyCode::KeyT).enter("and again");
    until(&mut [&mut ada, &mut bo], |games| games[1].says("Bo: and again"));
    ada.key(KeyCode::KeyT).enter("hush");
    until(&mut [&mut ada, &mut bo], |games| games[0].says("Ada: hush"));
    assert!(!ada.says("Bo: "));

    ada.tap(ESCAPE).click("PLAYERS").click("Bo").click("KICK");
    until(&mut [&mut ada, &mut bo], |games| games[1].says("The host removed you."));
}

#[test]
fn a_guest_spectates_and_comes_back_and_follows_the_host_to_another_arena() {
    let homes = [named("Ada"), named("Bo")];
    let [mut ada, mut bo] = ada_and_bo(&homes);
    bo.tap(ESCAPE).click("SPECTATE");
    until(&mut [&mut ada, &mut bo], |games| games[1].game.visit().unwrap().player().is_none() && games[1].says("Ada"));
    bo.tap(ESCAPE).click("PLAY");
    until(&mut [&mut ada, &mut bo], |games| games[1].is_playing());

    ada.tap(ESCAPE).click("SERVER").check_layout().click("Yard").click("PLAY IT NOW");
    let is_in_halo = |game: &&mut Game| game.game.visit().unwrap().world().level().arena().name == "Halo";
    until(&mut [&mut ada, &mut bo], |games| games.iter().all(|game| is_in_halo(game) && game.is_playing()));
    assert_eq!(ada.page(), None);
}

#[test]
fn a_pad_alone_types_a_password_and_finds_the_server_again_among_the_recent() {
    let (home, far) = (named("Bo"), Folder::new());
    let hosting = server(&far, 0, Some("qW2"));
    let mut bo = start(&home);
    bo.dial(&hosting.address().to_string());
    until(&mut [&mut bo], |games| games[0].says("The server needs a password."));
    bo.button(Button::South).check_layout();
    use Button::{DPadRight, DPadUp, LeftTrigger, South, Start};
    [South, DPadRight, LeftTrigger, South, LeftTrigger, DPadUp, South, Start]
        .into_iter()
        .for_each(|it| _ = bo.button(it));
    until(&mut [&mut bo], |games| games[0].is_playing());
    drop(bo);

    let mut bo = start(&home);
    bo.down_to("Online").button(South).wait(0.1).check_layout().down_to("The Yard").button(South);
    until(&mut [&mut bo], |games| games[0].says("The server needs a password."));
}

#[test]
fn a_changed_certificate_is_a_warning_that_the_player_must_overrule() {
    let home = named("Bo");
    let first = server(&Folder::new(), 0, None);
    let (address, mut bo) = (first.address(), start(&home));
    bo.dial(&address.to_string());
    until(&mut [&mut bo], |games| games[0].is_playing());
    drop(first);
    until(&mut [&mut bo], |games| games[0].says("DISCONNECTED"));

    let second = server(&Folder::new(), address.port(), None);
    bo.click("TRY AGAIN");
    until(&mut [&mut bo], |games| games[0].says("has changed"));
    assert!(bo.check_layout().says(&second.fingerprint().to_string()) && second.guests().is_empty());
    assert_eq!(bo.selection(), "Back");
    bo.click("TRUST IT");
    until(&mut [&mut bo], |games| games[0].is_playing());
}

#[test]
fn what_is_no_address_is_said_so_and_a_name_is_kept() {
    let home = Folder::new();
    let mut rig = start(&home);
    assert!(rig.dial("127.0.0.1:99999").says("is not a server's address"));
    rig.click("BACK").click("Your name").enter("  Zoë \u{202e}the  \"Quick\"  ").click("HOST A MATCH").check_layout();
    drop(rig);
    assert_eq!(start(&home).game.settings().online.name, "Zoë the \"Quick\"");
}
