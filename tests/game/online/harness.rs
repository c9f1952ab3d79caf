//! The test harness: a server and its clients, run together in simulated time.

use std::time::Duration;

use systemflare_arena::Arena;
use systemflare_core::{DT, PlayerId, Skill, Ticks, Tuning};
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
    ServerRules {
        mode: Mode::Roam,
        ..ServerRules::new(Level::from_texts(arena, &format!("format = 1\n{tuning}")).unwrap())
    }
}

pub(crate) struct SimulatedClient {
    pub(crate) client: Client,
    pub(crate) input: CommandSource,
    /// Every event that the player has been shown.
    pub(crate) world_events: Vec<Event>,
    pub(crate) client_events: Vec<ClientEvent>,
}

pub(crate) struct NetHarness {
    pub(crate) server: Server,
    pub(crate) clients: Vec<SimulatedClient>,
    /// Every event on the server.
    pub(crate) events: Vec<Event>,
    pub(crate) network: SimulatedNetwork,
    conditions: LinkConditions,
    seed: u64,
    ticks: usize,
}

impl NetHarness {
    pub(crate) fn new(rules: ServerRules, conditions: LinkConditions) -> Self {
        Self {
            seed: rules.seed.0 * 1000,
            server: Server::new(rules),
            clients: Vec::new(),
            events: Vec::new(),
            network: SimulatedNetwork::default(),
            conditions,
            ticks: 0,
        }
    }

    /// With `count` clients that bots control.
    pub(crate) fn of_bots(count: usize, rules: ServerRules, conditions: LinkConditions) -> Self {
        let mut harness = Self::new(rules, conditions);
        for index in 0..count {
            harness.join(&format!("Guest {index}"), bot());
        }
        harness
    }

    /// The client's end and the server's, which the server has not been given.
    pub(crate) fn new_link(&mut self, machine: u8) -> [SimulatedLink; 2] {
        self.seed += 1;
        self.network.connect(&self.conditions, machine, self.seed)
    }

    /// A raw link from 10.0.0.`machine`.
    pub(crate) fn connect(&mut self, machine: u8) -> SimulatedLink {
        let [client_end, server_end] = self.new_link(machine);
        self.server.accept(Box::new(server_end));
        client_end
    }

    pub(crate) fn join(&mut self, name: &str, input: CommandSource) {
        self.join_from(self.clients.len() as u8 + 1, &Hello::new(name), input);
    }

    pub(crate) fn join_from(&mut self, machine: u8, hello: &Hello, input: CommandSource) {
        let link = self.connect(machine);
        self.add_client(link, hello, input);
    }

    /// By address from 10.0.0.`machine`, with an installation's key.
    pub(crate) fn join_with_key(&mut self, machine: u8, key: u8, hello: &Hello) {
        let [client_end, server_end] = self.new_link(machine);
        self.server.accept(Box::new(server_end.with_key([key; 32])));
        self.add_client(client_end, hello, idle());
    }

    /// By an invite, through a relay.
    pub(crate) fn join_invited(&mut self, key: u8, hello: &Hello) {
        let [client_end, server_end] = self.new_link(0);
        self.server.accept_invited(Box::new(server_end.relayed([key; 32])));
        self.add_client(client_end, hello, idle());
    }

    pub(crate) fn add_client(&mut self, link: SimulatedLink, hello: &Hello, input: CommandSource) {
        let client = Client::new(Box::new(link), hello);
        self.clients.push(SimulatedClient { client, input, world_events: Vec::new(), client_events: Vec::new() });
    }

    /// Runs one server tick. Each client runs at 60 frames a second, by a clock that is slightly fast or slow.
    pub(crate) fn tick(&mut self) {
        self.network.advance(Duration::from_secs_f64(DT));
        self.ticks += 1;
        self.server.tick();
        self.events.extend(self.server.world().events());
        for (index, simulated) in self.clients.iter_mut().enumerate().skip(self.ticks % 2).step_by(2) {
            let frame = 2.0 * DT * (1.0 + 0.0002 * ((index % 3) as f64 - 1.0));
            for _ in 0..simulated.client.advance(Duration::from_secs_f64(frame)).0 {
                simulated.client.step((simulated.input)(&simulated.client));
                simulated.world_events.extend(simulated.client.world().unwrap().events());
            }
            simulated.client_events.extend(simulated.client.take_events());
        }
    }

    pub(crate) fn run(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..Ticks::from_seconds(seconds).0 {
            self.tick();
        }
        self
    }

    pub(crate) fn client(&self, index: usize) -> &Client {
        &self.clients[index].client
    }

    pub(crate) fn player(&self, index: usize) -> PlayerId {
        self.client(index).player().unwrap()
    }

    /// The message that a disconnected client shows.
    pub(crate) fn disconnect_message(&self, index: usize) -> Option<String> {
        self.client(index).disconnected().map(ToString::to_string)
    }
}
