//! Puts outside bytes through everything that reads the network. The fuzz target includes this file too.

use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use systemflare_core::{Aim, Seed};
use systemflare_net::{Client, Hello};
use systemflare_server::{Rules, Server};
use systemflare_sim::{Action, Actions, Command, Level, Mode};
use systemflare_transport::{Arrival, Link, Traffic};

const ARENA: &str = r#"format = 1
    name = "Yard"
    bounds = { min = [-90, -30, -90], max = [90, 90, 90] }
    block = [{ center = [0, -2, 0], size = [160, 4, 160] }, { center = [0, 2, 0], size = [3, 4, 0.4], barrier = true }]
    spawn = [{ position = [0, 0, 8], repeat = { count = 4, turn = 90 } }]
    prop = [{ kind = "crate", position = [1, 0.4, 8], repeat = { count = 4, turn = 90 } }]"#;

type Queue = Arc<Mutex<VecDeque<Arrival>>>;

/// A link whose two queues are in plain sight.
#[derive(Clone, Default)]
struct Tap {
    inward: Queue,
    outward: Queue,
}

impl Link for Tap {
    fn send(&mut self, message: Vec<u8>) {
        self.outward.lock().unwrap().push_back(Arrival::Message(message));
    }

    fn post(&mut self, datagram: Vec<u8>) {
        self.outward.lock().unwrap().push_back(Arrival::Datagram(datagram));
    }

    fn receive(&mut self) -> Option<Arrival> {
        self.inward.lock().unwrap().pop_front()
    }

    fn close(&mut self, _: u32, _: &str) {}

    fn traffic(&self) -> Traffic {
        Traffic::default()
    }

    fn peer(&self) -> SocketAddr {
        (Ipv4Addr::LOCALHOST, 1).into()
    }
}

impl Tap {
    fn pass_to(&self, other: &Self, heard: &mut Vec<Arrival>) {
        let sent: Vec<Arrival> = self.outward.lock().unwrap().drain(..).collect();
        other.inward.lock().unwrap().extend(sent.iter().cloned());
        heard.extend(sent);
    }
}

fn server(link: &Tap) -> Server {
    static LEVEL: LazyLock<Arc<Level>> =
        LazyLock::new(|| Level::from_texts(ARENA, "format = 1\nmatch.countdown = 0.1").unwrap().into());
    let mut rules = Rules::new(LEVEL.clone());
    (rules.mode, rules.bots, rules.seed) = (Mode::Core, 3, Seed(1));
    let mut server = Server::new(rules);
    server.admit(Box::new(link.clone()));
    server
}

fn frame(client: &mut Client, number: usize) {
    let held = Actions::from_iter([Action::ALL[number / 3 % 9], Action::ALL[number / 7 % 9]]);
    for _ in 0..client.advance(Duration::from_millis(17)).0 {
        client.step(Command::new(Aim::new(number as f64, 0.0), [0.0, 1.0], held));
    }
}

/// What a server said in a second of play, and what its client said.
static TALK: LazyLock<[Vec<Arrival>; 2]> = LazyLock::new(|| {
    let (near, far, mut talk) = (Tap::default(), Tap::default(), [Vec::new(), Vec::new()]);
    let (mut client, mut server) = (Client::new(Box::new(near.clone()), &Hello::new("Ada")), server(&far));
    client.say("hello");
    for number in 0..60 {
        near.pass_to(&far, &mut talk[1]);
        (0..2).for_each(|_| server.tick());
        far.pass_to(&near, &mut talk[0]);
        frame(&mut client, number);
    }
    talk
});

/// Plays one side of that talk again, spoiled by `edits`, to a new client or server. Returns whether it was still
/// being listened to at the end.
///
/// Each edit is four bytes: which arrival, where in it (two), and the bits to flip there. With none to flip, the rest
/// of `edits` replaces the arrival from that place on.
pub fn spoil(to_server: bool, edits: &[u8]) -> bool {
    let mut talk = TALK[usize::from(to_server)].clone();
    for (index, edit) in edits.chunks_exact(4).enumerate() {
        let which = usize::from(edit[0]) % talk.len();
        let (Arrival::Message(bytes) | Arrival::Datagram(bytes)) = &mut talk[which] else { continue };
        let place = usize::from(u16::from_le_bytes([edit[1], edit[2]])) % bytes.len();
        if edit[3] == 0 {
            bytes.splice(place.., edits[index * 4 + 4..].iter().copied());
            break;
        }
        bytes[place] ^= edit[3];
    }
    let link = Tap::default();
    let arrivals = talk.into_iter().map(|arrival| link.inward.lock().unwrap().push_back(arrival));
    if to_server {
        let mut server = server(&link);
        arrivals.for_each(|()| (0..2).for_each(|_| server.tick()));
        server.guests().len() == 1
    } else {
        let mut client = Client::new(Box::new(link.clone()), &Hello::new("Ada"));
        arrivals.enumerate().for_each(|(number, ())| frame(&mut client, number));
        client.ending().is_none() && client.world().is_some()
    }
}
