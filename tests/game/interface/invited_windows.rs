//! Two real windows go from Invite through the lobby and a vote to a second match, and nobody types an address.

use std::time::{Duration, Instant};

use mocks::InviteServices;
use serde_json::Value;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, CreateWindowAux, WindowClass};
use x11rb::{COPY_DEPTH_FROM_PARENT, COPY_FROM_PARENT, CURRENT_TIME, NONE};

use super::desktop::{Desktop, GameWindow, TIMEOUT};
use crate::hosting::namespace::on_a_lan;
use crate::invites::rig::local_services;

/// The host's first match is on a small floor, where any hit kills and the first kill wins.
const FILES: [(&str, &str); 3] = [
    (
        "settings.toml",
        "video.frame_cap = 30
        setup = { bots = 3, difficulty = 'hard', score_limit = 1, arena = 'yard.toml', tuning = 'fragile' }",
    ),
    (
        "arenas/yard.toml",
        "name = 'Yard'
        block = [{ center = [0, -1, 0], size = [90, 2, 90] }]
        spawn = [{ position = [0, 0, 20], repeat = { count = 8, turn = 45 } }]",
    ),
    ("tunings/fragile.toml", "body.health = 1"),
];

/// A game on a desktop of its own, so that neither takes the other's focus.
struct Friend {
    game: GameWindow,
    desktop: Desktop,
}

impl Friend {
    fn at_the_online_page(services: &InviteServices) -> Self {
        let desktop = Desktop::new();
        for (name, text) in FILES {
            let path = desktop.folder.path("systemflare").join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, format!("format = 1\n{text}")).unwrap();
        }
        let arguments = services.arguments();
        // The seed decides which arenas are on the ballot. With 0, they are the first.
        let own = ["--renderer", "software", "--seed", "0"];
        let arguments: Vec<&str> = arguments.iter().map(String::as_str).chain(own).collect();
        let game = GameWindow::open(&desktop, &arguments);
        desktop.xdotool("key Down Down Down Return");
        Self { game, desktop }
    }

    fn press(&self, keys: &str) {
        self.desktop.xdotool(&format!("key {keys}"));
    }

    /// Returns the first tick from now on that is as `wanted`.
    fn await_tick(&self, what: &str, mut wanted: impl FnMut(&Value) -> bool) -> Value {
        let deadline = Instant::now() + TIMEOUT;
        let next = || self.game.ticks.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok();
        std::iter::from_fn(next).find(|tick| wanted(tick)).unwrap_or_else(|| panic!("{what} never came"))
    }

    /// Clicks where the vote has a row. Until then, a click throws or skips a part of the ending.
    fn click_ballot(&self, y: u32) {
        let window = &self.game.window;
        self.desktop.xdotool(&format!("mousemove --window {window} 70 {y} mousemove --window {window} 72 {y} click 1"));
    }

    /// The names of the matches that it has recorded, oldest first.
    fn recordings(&self) -> Vec<String> {
        let files = std::fs::read_dir(self.desktop.folder.path("systemflare/replays")).into_iter().flatten();
        let mut names: Vec<String> = files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The text on its desktop's clipboard.
    fn clipboard(&self) -> Option<String> {
        let (server, screen) = x11rb::connect(Some(&self.desktop.display)).unwrap();
        let (window, root) = (server.generate_id().unwrap(), server.setup().roots[screen].root);
        let (class, attributes) = (WindowClass::INPUT_ONLY, CreateWindowAux::new());
        server
            .create_window(COPY_DEPTH_FROM_PARENT, window, root, 0, 0, 1, 1, 0, class, COPY_FROM_PARENT, &attributes)
            .unwrap();
        let atom = |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let (clipboard, text) = (atom("CLIPBOARD"), atom("UTF8_STRING"));
        server.convert_selection(window, clipboard, text, clipboard, CURRENT_TIME).unwrap().check().unwrap();
        let Event::SelectionNotify(answer) = server.wait_for_event().unwrap() else { return None };
        let property = Some(answer.property).filter(|property| *property != NONE)?;
        let reply = server.get_property(true, window, property, AtomEnum::ANY, 0, 64).unwrap().reply().unwrap();
        String::from_utf8(reply.value).ok()
    }
}

/// Does `step` a few times a second, until it gives something.
fn repeat<T>(what: &str, step: impl Fn() -> Option<T>) -> T {
    let deadline = Instant::now() + 2 * TIMEOUT;
    loop {
        if let Some(result) = step() {
            return result;
        }
        assert!(Instant::now() < deadline, "{what} never came");
        std::thread::sleep(Duration::from_millis(300));
    }
}

fn play() {
    let services = local_services();
    let [host, guest] = [(); 2].map(|()| Friend::at_the_online_page(&services));

    // Invite friends, Get a code, and then Copy code.
    host.press("Return Return");
    host.await_tick("the host's warm-up", |_| true);
    let code = repeat("the code", || {
        host.press("Return");
        host.clipboard()
    });

    // Enter a code.
    guest.press("Down Return");
    guest.desktop.xdotool(&format!("type {}", code.to_lowercase()));
    guest.press("Return");
    guest.await_tick("the guest's warm-up", |_| true);
    assert_eq!((host.recordings(), guest.recordings()), (vec![], vec![]), "a warm-up is not a match");

    // Each opens the lobby, and chooses Ready.
    guest.press("Escape Down Return");
    host.press("Down Return Down Return");
    repeat("the first match", || [&host, &guest].iter().all(|friend| !friend.recordings().is_empty()).then_some(()));

    // The host votes for the third arena, and the guest for the second mode.
    let second_match = |friend: &Friend| friend.recordings().get(1).cloned();
    let names = repeat("the second match", || {
        host.click_ballot(103);
        guest.click_ballot(133);
        second_match(&host).zip(second_match(&guest))
    });
    assert!([&names.0, &names.1].iter().all(|name| name.contains("-crucible-teams.")), "{names:?}");
    for friend in [&host, &guest] {
        assert!(friend.recordings()[0].contains("-yard-deathmatch."));
        let tick = friend.await_tick("a tick with teams", |tick| tick["players"][0]["team"].is_string());
        assert_eq!(tick["players"].as_array().unwrap().len(), 4);
    }
}

#[test]
fn two_windows_go_from_an_invite_through_the_lobby_and_a_vote_to_a_second_match() {
    // A hosting window listens on every interface, so it gets a network of its own.
    on_a_lan(&[play]);
}
