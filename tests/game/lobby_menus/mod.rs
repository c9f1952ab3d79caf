//! The pages for invites, the lobby and the vote, between games on loopback with a relay of their own.

mod codes;
mod consent;
mod layout;
mod lobby;
mod modes;
mod split_screen;
mod vote;

use driver::{GameDriver, launch};
use gilrs::Button;
use mocks::InviteServices;
use systemflare_core::{BodyClass, Team};
use systemflare_game::Launch;
use systemflare_input::{Control, DeviceId, InputEvent, PadId};
use systemflare_invite::InviteCode;
use systemflare_net::{Client, RosterEntry, Stage};
use systemflare_scene::Size;
use systemflare_sim::{Level, Mode};
use systemflare_transport::NamedServices;
use systemflare_ui::Page;
use winit::keyboard::KeyCode;

use crate::interface::online::{OnlineSteps, until};
use crate::interface::{MenuSteps, NullRenderer, home_with};
use crate::invites::rig::local_services;
use crate::support::{TempFolder, pad};

type Peer = GameDriver<NullRenderer>;

const ESCAPE: Control = Control::Key(KeyCode::Escape);
const ENTER: Control = Control::Key(KeyCode::Enter);
/// Settings for a match that hard bots end within seconds.
const ONE_KILL: &str = "bots = 5\ndifficulty = 'hard'\nscore_limit = 1";

fn named(services: &InviteServices) -> NamedServices {
    let (relay, rendezvous) = (services.relay.url().parse().unwrap(), services.rendezvous.url().parse().unwrap());
    NamedServices { relays: vec![relay], rendezvous: Some(rendezvous), masters: Vec::new() }
}

/// `setup` is lines of the settings' `[setup]`.
fn home(name: &str, setup: &str) -> TempFolder {
    home_with(&format!("[online]\nname = {name:?}\n[setup]\n{setup}"))
}

/// On a small floor, on which any hit kills.
fn yard_launch(home: &TempFolder) -> Launch {
    let arena = r#"format = 1
        name = "Yard"
        block = [{ center = [0, -1, 0], size = [90, 2, 90] }]
        spawn = [{ position = [0, 0, 20], repeat = { count = 16, turn = 22.5 } }]"#;
    launch(&home.path(""), Level::from_texts(arena, "format = 1\nbody.health = 1\nmatch.countdown = 0.1").unwrap())
}

fn start_with(launch: Launch) -> Peer {
    GameDriver::new(launch, Size { width: 1280, height: 720 }, NullRenderer::default())
}

/// At the main menu.
fn start(home: &TempFolder, services: &InviteServices) -> Peer {
    start_with(Launch { services: named(services), ..yard_launch(home) })
}

/// The invite code that is on the screen.
fn shown_code(game: &mut Peer) -> Option<String> {
    game.scene();
    let is_code = |text: &&str| text.parse::<InviteCode>().is_ok_and(|code| code.to_string() == *text);
    game.game.visible_text().map(|(text, _)| text).find(is_code).map(str::to_owned)
}

fn await_code(host: &mut Peer) -> String {
    until(&mut [host], |games| shown_code(games[0]).is_some());
    shown_code(host).unwrap()
}

/// From the main menu to the page with the code.
fn invite(host: &mut Peer) -> String {
    await_code(host.click("ONLINE").click("INVITE FRIENDS").click("GET A CODE"))
}

/// From the main menu.
fn enter_code<'a>(guest: &'a mut Peer, code: &str) -> &'a mut Peer {
    guest.click("ONLINE").click("ENTER A CODE").enter_text(code)
}

/// Ada has invited Bo, and both are warming up with no menu open.
fn ada_and_bo(homes: &[TempFolder; 2], services: &InviteServices) -> [Peer; 2] {
    let [mut ada, mut bo] = homes.each_ref().map(|home| start(home, services));
    enter_code(&mut bo, &invite(&mut ada));
    ada.tap(ESCAPE);
    until(&mut [&mut ada, &mut bo], |games| games.iter().all(|game| is_with(game, 2)));
    [ada, bo]
}

/// Whether the game is on a server with this many people.
fn is_with(game: &Peer, people: usize) -> bool {
    game.online_session().is_some() && client(game).roster().len() == people
}

/// The first local player's.
fn client(game: &Peer) -> &Client {
    game.online_session().expect("the game is on a server").clients().next().unwrap()
}

/// As the server has told `game`.
fn entry<'a>(game: &'a Peer, name: &str) -> &'a RosterEntry {
    client(game).roster().iter().find(|entry| entry.name == name).expect(name)
}

/// The mode and the arena of the world that `game` shows.
fn playing(game: &Peer) -> (Mode, &str) {
    let world = client(game).world().unwrap();
    (world.referee().mode(), &world.level().arena().name)
}

fn is_voting(game: &Peer) -> bool {
    matches!(client(game).stage(), Stage::Vote(_))
}
