//! Writes a scenario file, runs it, and keeps every tick.

use std::ops::{Index, Range};
use std::path::Path;

use systemflare_datafile::Source;
use systemflare_sim::{Event, Player, PlayerState, Prop, World};
use systemflare_tools::Scenario;

use super::largest;

pub const ALWAYS: Range<u32> = 0..1_000_000;

/// A scenario with one player at the origin of the flat arena. Each setting goes to the player added last.
#[derive(Debug, Clone)]
pub struct Setup {
    top: String,
    tuning: String,
    things: String,
    players: Vec<PlayerSetup>,
}

#[derive(Debug, Clone, Default)]
struct PlayerSetup {
    position: [f64; 3],
    keys: String,
    inputs: String,
}

pub fn scenario() -> Setup {
    Setup { top: String::new(), tuning: String::new(), things: String::new(), players: vec![PlayerSetup::default()] }
}

impl Setup {
    pub fn arena(mut self, name: &str) -> Self {
        self.top += &format!("arena = {name:?}\n");
        self
    }

    pub fn tuning(mut self, line: &str) -> Self {
        self.tuning += &format!("{line}\n");
        self
    }

    pub fn block(self, center: [f64; 3], size: [f64; 3]) -> Self {
        self.block_with(center, size, "")
    }

    /// A ramp that rises toward -Z before its yaw.
    pub fn ramp(self, center: [f64; 3], size: [f64; 3], yaw: f64) -> Self {
        self.block_with(center, size, &format!("shape = \"ramp\"\nyaw = {yaw}"))
    }

    pub fn block_with(mut self, center: [f64; 3], size: [f64; 3], more: &str) -> Self {
        self.things += &format!("[[block]]\ncenter = {center:?}\nsize = {size:?}\n{more}\n");
        self
    }

    pub fn line(mut self, points: &[[f64; 3]]) -> Self {
        self.things += &format!("[[line]]\npoints = {points:?}\n");
        self
    }

    pub fn trap(mut self, center: [f64; 3], size: [f64; 3], yaw: f64) -> Self {
        self.things += &format!("[[trap]]\ncenter = {center:?}\nsize = {size:?}\nyaw = {yaw}\n");
        self
    }

    pub fn prop(mut self, kind: &str, position: [f64; 3], more: &str) -> Self {
        self.things += &format!("[[prop]]\nkind = {kind:?}\nposition = {position:?}\n{more}\n");
        self
    }

    /// Adds another player.
    pub fn other(mut self, position: [f64; 3]) -> Self {
        self.players.push(PlayerSetup { position, ..PlayerSetup::default() });
        self
    }

    pub fn at(mut self, position: [f64; 3]) -> Self {
        self.player().position = position;
        self
    }

    pub fn velocity(self, velocity: [f64; 3]) -> Self {
        self.with(&format!("velocity = {velocity:?}"))
    }

    /// Moving toward -Z, which is where a player faces unless told otherwise.
    pub fn speed(self, speed: f64) -> Self {
        self.velocity([0.0, 0.0, -speed])
    }

    pub fn facing(self, yaw: f64, pitch: f64) -> Self {
        self.with(&format!("yaw = {yaw}\npitch = {pitch}"))
    }

    pub fn with(mut self, keys: &str) -> Self {
        self.player().keys += &format!("{keys}\n");
        self
    }

    pub fn hold(self, action: &str, ticks: Range<u32>) -> Self {
        self.input(ticks, &format!("hold = [{action:?}]"))
    }

    pub fn tap(self, action: &str, tick: u32) -> Self {
        self.hold(action, tick..tick + 1)
    }

    pub fn moving(self, right_and_forward: [f64; 2], ticks: Range<u32>) -> Self {
        self.input(ticks, &format!("move = {right_and_forward:?}"))
    }

    pub fn forward(self) -> Self {
        self.moving([0.0, 1.0], ALWAYS)
    }

    pub fn turning(self, left_and_up: [f64; 2], ticks: Range<u32>) -> Self {
        self.input(ticks, &format!("turn = {left_and_up:?}"))
    }

    fn input(mut self, ticks: Range<u32>, key: &str) -> Self {
        self.player().inputs += &format!("[[player.input]]\nfrom = {}\nto = {}\n{key}\n", ticks.start, ticks.end);
        self
    }

    fn player(&mut self) -> &mut PlayerSetup {
        self.players.last_mut().unwrap()
    }

    pub fn text(&self, ticks: u32) -> String {
        let player = |player: &PlayerSetup| {
            format!("[[player]]\nposition = {:?}\n{}{}", player.position, player.keys, player.inputs)
        };
        let players: String = self.players.iter().map(player).collect();
        format!("format = 1\nticks = {ticks}\n{}[tuning]\n{}{}{players}", self.top, self.tuning, self.things)
    }

    pub fn load(&self, ticks: u32) -> Scenario {
        let source = Source::new("scenario.toml", &self.text(ticks));
        Scenario::from_file(source.parse().unwrap(), Path::new("")).unwrap()
    }

    pub fn run(&self, ticks: u32) -> Run {
        let mut scenario = self.load(ticks);
        let mut ticks = Vec::new();
        while let Some(world) = scenario.step() {
            ticks.push(Snapshot {
                players: world.players().to_vec(),
                props: world.props().to_vec(),
                events: world.events().to_vec(),
            });
        }
        Run { ticks, world: scenario.world().clone() }
    }
}

pub struct Snapshot {
    pub players: Vec<Player>,
    pub props: Vec<Prop>,
    pub events: Vec<Event>,
}

/// `run[t]` is player 0 after tick `t`, and so is everything else here that speaks of one player.
pub struct Run {
    pub ticks: Vec<Snapshot>,
    pub world: World,
}

impl Index<usize> for Run {
    type Output = Player;

    fn index(&self, tick: usize) -> &Player {
        &self.ticks[tick].players[0]
    }
}

impl Run {
    pub fn last(&self) -> &Player {
        &self[self.ticks.len() - 1]
    }

    pub fn each<T>(&self, measure: impl Fn(&Player) -> T) -> Vec<T> {
        self.ticks.iter().map(|tick| measure(&tick.players[0])).collect()
    }

    pub fn speeds(&self) -> Vec<f64> {
        self.each(Player::speed)
    }

    pub fn level_speeds(&self) -> Vec<f64> {
        self.each(|player| player.velocity().xz().norm())
    }

    pub fn top_speed(&self) -> f64 {
        largest(self.speeds())
    }

    pub fn top_height(&self) -> f64 {
        largest(self.each(|player| player.position().y))
    }

    /// The first tick on which the player is back from the air.
    pub fn landing(&self) -> usize {
        self.ticks_with(|event| matches!(event, Event::Land { .. }))[0]
    }

    pub fn ticks_with(&self, wanted: impl Fn(&Event) -> bool) -> Vec<usize> {
        (0..self.ticks.len()).filter(|&tick| self.ticks[tick].events.iter().any(&wanted)).collect()
    }

    /// Every event that `pick` keeps, with its tick.
    pub fn found<T>(&self, pick: impl Fn(Event) -> Option<T>) -> Vec<(usize, T)> {
        let events = self
            .ticks
            .iter()
            .enumerate()
            .flat_map(|(tick, snapshot)| snapshot.events.iter().map(move |event| (tick, *event)));
        events.filter_map(|(tick, event)| Some((tick, pick(event)?))).collect()
    }

    pub fn is_always(&self, state: PlayerState) -> bool {
        self.each(Player::state).iter().all(|&each| each == state)
    }
}
