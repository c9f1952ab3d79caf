//! The warm-up, teams, keys and the vote: the real server and clients over a simulated link, and then whole games.

mod duels;
mod host;
mod keys;
mod mutators;
mod split_screen;
mod survival;
mod team_properties;
mod teams;
mod votes;
mod warm_up;

use std::sync::Arc;

use systemflare_core::{Aim, BodyClass, Team, Ticks};
use systemflare_net::{ClientEvent, ClientMessage, Hello, Link, LobbyRequest, PlayerKey, RosterEntry, Stage};
use systemflare_server::{ServerPhase, ServerRules, WarmUp};
use systemflare_sim::{ActionSet, Command, Level, MatchPhase, Mode, Player, Score};
use testkit::network::{LinkConditions, SimulatedLink};

use crate::online::harness::{CommandSource, NetHarness, bot, idle};

const HOST_KEY: u8 = 200;
const HOSTED: WarmUp = WarmUp::Hosted { host: Some(PlayerKey([HOST_KEY; 32])) };
const DEDICATED: WarmUp = WarmUp::Timed(Ticks(5 * 120));

/// A small floor with a drop all round it. `limits` is more of the tuning's `match` table.
fn level(name: &str, limits: &str) -> Arc<Level> {
    let arena = format!(
        "format = 1\nname = {name:?}
        bounds = {{ min = [-90, -30, -90], max = [90, 90, 90] }}
        block = [{{ center = [0, -1, 0], size = [40, 2, 40] }}]
        spawn = [{{ position = [0, 0, 12], repeat = {{ count = 16, turn = 22.5 }} }}]"
    );
    Level::from_texts(&arena, &format!("format = 1\n[match]\ncountdown = 0.5\n{limits}")).unwrap().into()
}

fn rules(warm_up: WarmUp, mode: Mode, bots: usize) -> ServerRules {
    ServerRules { warm_up, mode, bots, ..ServerRules::new(level("Yard", "")) }
}

/// Over a link with no delay.
fn serve(rules: ServerRules) -> NetHarness {
    NetHarness::new(rules, LinkConditions::default())
}

fn walk_off_the_edge() -> CommandSource {
    Box::new(|_| Command::new(Aim::new(7.0, 0.0), [0.0, 1.0], ActionSet::NONE))
}

/// People are named here, and not numbered, since they come and go.
impl NetHarness {
    /// From a machine of their own, or of whoever else has `key`.
    fn arrive(&mut self, name: &str, key: u8) -> &mut Self {
        self.arrive_as(&Hello::new(name), key)
    }

    fn arrive_as(&mut self, hello: &Hello, key: u8) -> &mut Self {
        self.join_with_key(key, key, hello);
        self.run(0.25)
    }

    fn invite(&mut self, name: &str, key: u8) -> &mut Self {
        self.join_invited(key, &Hello::new(name));
        self.run(0.25)
    }

    /// A client that sends whatever a test likes.
    fn arrive_raw(&mut self, name: &str) -> SimulatedLink {
        let mut link = self.connect(99);
        link.send_message(Hello::new(name).encode());
        self.run(0.25);
        link
    }

    fn index(&self, name: &str) -> usize {
        let id = self.server.clients().into_iter().find(|client| client.name == name).expect(name).id;
        self.clients.iter().position(|simulated| simulated.client.id() == Some(id)).unwrap()
    }

    fn depart(&mut self, name: &str) -> &mut Self {
        self.clients.remove(self.index(name));
        self.run(0.25)
    }

    fn ask(&mut self, name: &str, request: LobbyRequest) -> &mut Self {
        let index = self.index(name);
        self.clients[index].client.request(request);
        self.run(0.25)
    }

    fn watch(&mut self, name: &str, is_watching: bool) -> &mut Self {
        let index = self.index(name);
        self.clients[index].client.spectate(is_watching);
        self.run(0.25)
    }

    fn drive(&mut self, name: &str, input: CommandSource) -> &mut Self {
        let index = self.index(name);
        self.clients[index].input = input;
        self
    }

    #[track_caller]
    fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = self.network.now() + 120.0;
        while !is_done(self) {
            assert!(self.network.now() < deadline, "it never happened");
            self.tick();
        }
        self
    }

    /// Has them fall out of the arena, and stops once they are dead.
    fn fall(&mut self, name: &str) -> &mut Self {
        let deaths = self.score(name).deaths;
        self.drive(name, walk_off_the_edge()).run_until(|it| it.score(name).deaths > deaths).drive(name, idle())
    }

    fn phase(&self) -> ServerPhase {
        self.server.status().phase
    }

    /// What the first client's roster says of them.
    fn entry(&self, name: &str) -> &RosterEntry {
        self.client(0).roster().iter().find(|entry| entry.name == name).expect(name)
    }

    /// Their player on the server.
    fn body(&self, name: &str) -> &Player {
        self.server.world().player(self.player(self.index(name)))
    }

    fn score(&self, name: &str) -> Score {
        self.server.world().referee().score(self.body(name).id())
    }

    fn team(&self, name: &str) -> Team {
        self.body(name).team().unwrap()
    }

    /// The people on each team, as "Ada Bo v Cy".
    fn sides(&self) -> String {
        let clients = self.server.clients();
        let names = |team| clients.iter().filter(move |it| it.is_playing && self.team(&it.name) == team);
        Team::BOTH.map(|team| names(team).map(|it| it.name.as_str()).collect::<Vec<_>>().join(" ")).join(" v ")
    }

    /// With the bots.
    fn team_sizes(&self) -> [usize; 2] {
        Team::BOTH.map(|team| self.server.world().referee().team_size(team))
    }

    fn times_told(&self, name: &str, words: &str) -> usize {
        let events = self.clients[self.index(name)].client_events.iter();
        events.filter(|event| matches!(event, ClientEvent::PrivateNotice(text) if text.contains(words))).count()
    }
}

fn send(link: &mut SimulatedLink, request: LobbyRequest) {
    link.send_message(ClientMessage::Lobby(request).encode());
}
