//! A server and its guests, run together in simulated time.

use std::time::Duration;

use systemflare_arena::Arena;
use systemflare_bots::Skill;
use systemflare_core::{DT, PlayerId, Ticks, Tuning};
use systemflare_net::{Client, ClientEvent, Hello};
use systemflare_server::{Server, ServerRules};
use systemflare_sim::{Command, Event, Level, Mode};
use systemflare_tools::BotClient;

use testkit::network::{LinkConditions, SimulatedLink, SimulatedNetwork};

/// Gives a client's command for each tick.
pub(crate) type CommandSource = Box<dyn FnMut(&Client) -> Command>;

pub(crate) fn bot() -> CommandSource {
    let mut bot = BotClient::new(Skill::Normal);
    Box::new(move |client| bot.command(client))
}

pub(crate) fn idle() -> CommandSource {
    Box::new(|_| Command::default())
}

/// A deathmatch in the default arena.
pub(crate) fn arena() -> ServerRules {
    ServerRules::new(Level::new(Arena::default(), Tuning::default()))
}

/// No countdown and no end, on a wide floor with two spawns 24 AU apart and a crate beside each.
pub(crate) fn yard(tuning: &str) -> ServerRules {
    let arena = r#"format = 1
        name = "Yard"
        bounds = { min = [-900, -30, -900], max = [900, 100, 900] }
        block = [{ center = [0, -2, 0], size = [1600, 4, 1600] }]
        spawn = [{ position = [0, 0, 12], repeat = { count = 2, turn = 180 } }]
        prop = [{ kind = "crate", position = [2, 0.4, 12], repeat = { count = 2, turn = 180 } }]"#;
    let mut rules = ServerRules::new(Level::from_texts(arena, &format!("format = 1\n{tuning}")).unwrap());
    rules.mode = Mode::Roam;
    rules
}

pub(crate) struct SimulatedClient {
    pub(crate) client: Client,
    pub(crate) input: CommandSource,
    /// All that the player has been shown.
    pub(crate) world_events: Vec<Event>,
    pub(crate) client_events: Vec<ClientEvent>,
}

pub(crate) struct NetHarness {
    pub(crate) server: Server,
    pub(crate) clients: Vec<SimulatedClient>,
    /// All that has happened on the server.
    pub(crate) events: Vec<Event>,
    pub(crate) network: SimulatedNetwork,
    conditions: LinkConditions,
    seed: u64,
    ticks: usize,
}

impl NetHarness {
    pub(crate) fn new(rules: ServerRules, weather: LinkConditions) -> Self {
        let (seed, (guests, events, network, ticks)) = (rules.seed.0 * 1000, Default::default());
        Self { server: Server::new(rules), clients: guests, events, network, conditions: weather, seed, ticks }
    }

    /// With `count` bots for guests.
    pub(crate) fn of_bots(count: usize, rules: ServerRules, weather: LinkConditions) -> Self {
        let mut party = Self::new(rules, weather);
        (0..count).for_each(|index| party.join(&format!("Guest {index}"), bot()));
        party
    }

    /// A bare connection from 10.0.0.`machine`.
    pub(crate) fn connect(&mut self, machine: u8) -> SimulatedLink {
        self.seed += 1;
        let [near, far] = self.network.connect(&self.conditions, machine, self.seed);
        self.server.accept(Box::new(far));
        near
    }

    pub(crate) fn join(&mut self, name: &str, hands: CommandSource) {
        self.join_from(self.clients.len() as u8 + 1, &Hello::new(name), hands);
    }

    pub(crate) fn join_from(&mut self, machine: u8, hello: &Hello, hands: CommandSource) {
        let client = Client::new(Box::new(self.connect(machine)), hello);
        self.clients.push(SimulatedClient {
            client,
            input: hands,
            world_events: Vec::new(),
            client_events: Vec::new(),
        });
    }

    /// One tick of the server. Each guest draws 60 frames a second, by a clock that is a little fast or slow.
    pub(crate) fn tick(&mut self) {
        self.network.advance(Duration::from_secs_f64(DT));
        self.ticks += 1;
        self.server.tick();
        self.events.extend(self.server.world().events());
        for (index, guest) in self.clients.iter_mut().enumerate().skip(self.ticks % 2).step_by(2) {
            let frame = 2.0 * DT * (1.0 + 0.0002 * ((index % 3) as f64 - 1.0));
            for _ in 0..guest.client.advance(Duration::from_secs_f64(frame)).0 {
                guest.client.step((guest.input)(&guest.client));
                guest.world_events.extend(guest.client.world().unwrap().events());
            }
            guest.client_events.extend(guest.client.take_events());
        }
    }

    pub(crate) fn run(&mut self, seconds: f64) -> &mut Self {
        (0..Ticks::from_seconds(seconds).0).for_each(|_| self.tick());
        self
    }

    pub(crate) fn client(&self, guest: usize) -> &Client {
        &self.clients[guest].client
    }

    pub(crate) fn player(&self, guest: usize) -> PlayerId {
        self.client(guest).player().unwrap()
    }

    /// Why a guest is out, in the words that they are shown.
    pub(crate) fn disconnect_message(&self, guest: usize) -> Option<String> {
        self.client(guest).disconnected().map(ToString::to_string)
    }
}
