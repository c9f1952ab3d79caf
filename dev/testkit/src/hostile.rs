//! Mutation fuzzing: replays recorded traffic, corrupted, to a real client or server. The fuzz target uses it too.

use std::collections::VecDeque;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use systemflare_core::{Aim, BodyClass, Seed, Team, Ticks};
use systemflare_net::{Client, Hello, Link, LinkEvent, LinkStats, LobbyRequest, PeerId, Stage};
use systemflare_server::{Server, ServerRules, SetupChange, WarmUp};
use systemflare_sim::{Action, ActionSet, Command, Level, Mode};

const ARENA: &str = r#"format = 1
    name = "Yard"
    bounds = { min = [-90, -30, -90], max = [90, 90, 90] }
    block = [{ center = [0, -2, 0], size = [160, 4, 160] }, { center = [0, 2, 0], size = [3, 4, 0.4], barrier = true }]
    spawn = [{ position = [0, 0, 8], repeat = { count = 4, turn = 90 } }]
    prop = [{ kind = "crate", position = [1, 0.4, 8], repeat = { count = 4, turn = 90 } }]"#;
const TUNING: &str = "format = 1\nmatch = { countdown = 0.1, time_limit = 0.6 }";
/// Two ticks each. An edit names a packet by one byte, so each direction must have at most 256.
const FRAMES: usize = 100;

type EventQueue = Arc<Mutex<VecDeque<LinkEvent>>>;

/// An in-memory link, whose queues the test fills and drains.
#[derive(Clone, Default)]
struct MemoryLink {
    incoming: EventQueue,
    outgoing: EventQueue,
}

impl Link for MemoryLink {
    fn send_message(&mut self, message: Vec<u8>) {
        self.outgoing.lock().unwrap().push_back(LinkEvent::Message(message));
    }

    fn send_datagram(&mut self, datagram: Vec<u8>) {
        self.outgoing.lock().unwrap().push_back(LinkEvent::Datagram(datagram));
    }

    fn receive(&mut self) -> Option<LinkEvent> {
        self.incoming.lock().unwrap().pop_front()
    }

    fn close(&mut self, _: u32, _: &str) {}

    fn stats(&self) -> LinkStats {
        LinkStats::default()
    }

    fn peer(&self) -> PeerId {
        IpAddr::from([127, 0, 0, 1]).into()
    }

    fn remote_address(&self) -> Option<SocketAddr> {
        None
    }
}

impl MemoryLink {
    fn forward_to(&self, other: &Self, log: &mut Vec<LinkEvent>) {
        let sent: Vec<LinkEvent> = self.outgoing.lock().unwrap().drain(..).collect();
        other.incoming.lock().unwrap().extend(sent.iter().cloned());
        log.extend(sent);
    }
}

fn server(link: &MemoryLink) -> Server {
    static LEVEL: LazyLock<Arc<Level>> = LazyLock::new(|| Level::from_texts(ARENA, TUNING).unwrap().into());
    let rules = ServerRules {
        mode: Mode::Core,
        bots: 3,
        seed: Seed(1),
        warm_up: WarmUp::Timed(Ticks(80)),
        intermission: Ticks(30),
        ..ServerRules::new(LEVEL.clone())
    };
    let mut server = Server::new(rules);
    server.accept(Box::new(link.clone()));
    server
}

fn run_server_frame(server: &mut Server) {
    server.tick();
    server.tick();
}

/// Runs one frame, with buttons and an aim that vary with its `number`.
fn run_client_frame(client: &mut Client, number: usize) {
    let held = ActionSet::from_iter([Action::ALL[number / 3 % 9], Action::ALL[number / 7 % 9]]);
    for _ in 0..client.advance(Duration::from_millis(17)).0 {
        client.step(Command::new(Aim::new(number as f64, 0.0), [0.0, 1.0], held));
    }
}

/// What the server sent in a warm-up, a match, a vote and the start of the next match, and what its client sent.
static RECORDED_TRAFFIC: LazyLock<[Vec<LinkEvent>; 2]> = LazyLock::new(|| {
    let (client_end, server_end, mut traffic) =
        (MemoryLink::default(), MemoryLink::default(), [Vec::new(), Vec::new()]);
    let (mut client, mut server) = (Client::new(Box::new(client_end.clone()), &Hello::new("Ada")), server(&server_end));
    client.send_chat("hello");
    let mut has_voted = false;
    for number in 0..FRAMES {
        match number {
            4 => client.request(LobbyRequest::Team(Some(Team::Dusk))),
            5 => client.request(LobbyRequest::Frame(BodyClass::Heavy)),
            30 => client.request(LobbyRequest::Ready(true)),
            _ => {}
        }
        if matches!(client.stage(), Stage::Vote(_)) && !std::mem::replace(&mut has_voted, true) {
            client.request(LobbyRequest::VoteArena(0));
            client.request(LobbyRequest::VoteMode(Mode::Teams));
            client.request(LobbyRequest::VoteMutators(1.into()));
        }
        client_end.forward_to(&server_end, &mut traffic[1]);
        run_server_frame(&mut server);
        server_end.forward_to(&client_end, &mut traffic[0]);
        run_client_frame(&mut client, number);
    }
    assert_eq!(client.world().map(|world| world.referee().mode()), Some(Mode::Teams), "the vote was recorded");
    traffic
});

/// What a server sent of a duel through two arenas and then of a wave, with every kind of enemy.
static ROUNDS_AND_WAVES: LazyLock<Vec<LinkEvent>> = LazyLock::new(|| {
    let tuning = "format = 1\nmatch.countdown = 0.05\n\
        duel = { aftermath = 0.05, get_ready = 0.05, flare_after = 0.05, flare_burn = 10 }\n\
        survival = { first_wave = 9, pause = 0.05, pack_gap = 0.05, arrival = 0.05, max_enemies = 20 }";
    let level = Level::from_texts(ARENA, tuning).unwrap();
    let duel_arenas = vec![level.arena().clone(); 2];
    let mut server = Server::new(ServerRules { mode: Mode::Duel, bots: 2, duel_arenas, ..ServerRules::new(level) });
    let (client_end, server_end, mut traffic) = (MemoryLink::default(), MemoryLink::default(), Vec::new());
    server.accept(Box::new(server_end.clone()));
    let mut client = Client::new(Box::new(client_end.clone()), &Hello::new("Ada"));
    for number in 0..FRAMES {
        if number == FRAMES / 2 {
            assert!(server.world().referee().duel().is_some_and(|duel| duel.rounds > 1), "rounds were recorded");
            server.change_setup(SetupChange { mode: Some(Mode::Survival), ..SetupChange::default() });
        }
        client_end.forward_to(&server_end, &mut Vec::new());
        run_server_frame(&mut server);
        server_end.forward_to(&client_end, &mut traffic);
        run_client_frame(&mut client, number);
    }
    assert!(client.world().is_some_and(|world| !world.enemies().is_empty()), "enemies were recorded");
    traffic
});

/// Replays one direction of the recorded traffic, corrupted by `edits`, to a new client or server. Returns whether the
/// connection survived.
///
/// Each edit is four bytes: the packet's index, the offset in it (two bytes), and the bits to flip there. If those are
/// zero, the rest of `edits` replaces the packet from that offset on.
pub fn replay_corrupted(to_server: bool, edits: &[u8]) -> bool {
    replay(RECORDED_TRAFFIC[usize::from(to_server)].clone(), to_server, edits)
}

/// As [`replay_corrupted`], to a client, with the traffic of a duel and of survival.
pub fn replay_corrupted_rounds_and_waves(edits: &[u8]) -> bool {
    replay(ROUNDS_AND_WAVES.clone(), false, edits)
}

fn replay(mut traffic: Vec<LinkEvent>, to_server: bool, edits: &[u8]) -> bool {
    for (index, edit) in edits.chunks_exact(4).enumerate() {
        let which = usize::from(edit[0]) % traffic.len();
        let (LinkEvent::Message(bytes) | LinkEvent::Datagram(bytes)) = &mut traffic[which] else { continue };
        let offset = usize::from(u16::from_le_bytes([edit[1], edit[2]])) % bytes.len();
        if edit[3] == 0 {
            bytes.splice(offset.., edits[index * 4 + 4..].iter().copied());
            break;
        }
        bytes[offset] ^= edit[3];
    }
    let link = MemoryLink::default();
    let deliver = |event| link.incoming.lock().unwrap().push_back(event);
    if to_server {
        let mut server = server(&link);
        for event in traffic {
            deliver(event);
            run_server_frame(&mut server);
        }
        server.clients().len() == 1
    } else {
        let mut client = Client::new(Box::new(link.clone()), &Hello::new("Ada"));
        for (number, event) in traffic.into_iter().enumerate() {
            deliver(event);
            run_client_frame(&mut client, number);
        }
        client.disconnected().is_none() && client.world().is_some()
    }
}
