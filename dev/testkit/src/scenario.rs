//! A builder for scenario tests: it writes a scenario's TOML, runs it, and records every tick.

use std::ops::{Index, Range};
use std::path::Path;

use systemflare_datafile::SourceFile;
use systemflare_sim::{Enemy, Event, Player, PlayerState, Prop, World};
use systemflare_tools::Scenario;

use super::max_of;

pub const ALWAYS: Range<u32> = 0..1_000_000;

/// A scenario with one player at the origin of the flat arena. Each setting goes to the player added last.
#[derive(Debug, Clone)]
pub struct ScenarioBuilder {
    header: String,
    tuning: String,
    objects: String,
    players: Vec<PlayerBuilder>,
}

#[derive(Debug, Clone, Default)]
struct PlayerBuilder {
    position: [f64; 3],
    keys: String,
    inputs: String,
}

pub fn scenario() -> ScenarioBuilder {
    ScenarioBuilder {
        header: String::new(),
        tuning: String::new(),
        objects: String::new(),
        players: vec![PlayerBuilder::default()],
    }
}

impl ScenarioBuilder {
    pub fn arena(mut self, name: &str) -> Self {
        self.header += &format!("arena = {name:?}\n");
        self
    }

    /// Plays it under the rules of a mode, with no countdown.
    pub fn mode(mut self, name: &str) -> Self {
        self.header += &format!("mode = {name:?}\n");
        self
    }

    pub fn mutators(mut self, names: &[&str]) -> Self {
        self.header += &format!("mutators = {names:?}\n");
        self
    }

    /// Adds a line to the `[tuning]` table.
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

    /// `more` is further TOML keys for the block.
    pub fn block_with(mut self, center: [f64; 3], size: [f64; 3], more: &str) -> Self {
        self.objects += &format!("[[block]]\ncenter = {center:?}\nsize = {size:?}\n{more}\n");
        self
    }

    /// Adds a speed line.
    pub fn line(mut self, points: &[[f64; 3]]) -> Self {
        self.objects += &format!("[[line]]\npoints = {points:?}\n");
        self
    }

    pub fn trap(mut self, center: [f64; 3], size: [f64; 3], yaw: f64) -> Self {
        self.objects += &format!("[[trap]]\ncenter = {center:?}\nsize = {size:?}\nyaw = {yaw}\n");
        self
    }

    /// `more` is further TOML keys, with its `target` or its `velocity`.
    pub fn pad(mut self, center: [f64; 3], size: [f64; 3], more: &str) -> Self {
        self.objects += &format!("[[pad]]\ncenter = {center:?}\nsize = {size:?}\n{more}\n");
        self
    }

    /// `more` is further TOML keys, with its `exit`.
    pub fn portal(mut self, center: [f64; 3], size: [f64; 3], more: &str) -> Self {
        self.objects += &format!("[[portal]]\ncenter = {center:?}\nsize = {size:?}\n{more}\n");
        self
    }

    pub fn prop(mut self, kind: &str, position: [f64; 3], more: &str) -> Self {
        self.objects += &format!("[[prop]]\nkind = {kind:?}\nposition = {position:?}\n{more}\n");
        self
    }

    /// `position` is its centre, and `more` further TOML keys.
    pub fn enemy(mut self, kind: &str, position: [f64; 3], more: &str) -> Self {
        self.objects += &format!("[[enemy]]\nkind = {kind:?}\nposition = {position:?}\n{more}\n");
        self
    }

    /// Adds another player.
    pub fn other_player(mut self, position: [f64; 3]) -> Self {
        self.players.push(PlayerBuilder { position, ..PlayerBuilder::default() });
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

    /// Adds TOML keys to the player's table.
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

    /// Turns the view, in degrees per second.
    pub fn turning(self, left_and_up: [f64; 2], ticks: Range<u32>) -> Self {
        self.input(ticks, &format!("turn = {left_and_up:?}"))
    }

    fn input(mut self, ticks: Range<u32>, key: &str) -> Self {
        self.player().inputs += &format!("[[player.input]]\nfrom = {}\nto = {}\n{key}\n", ticks.start, ticks.end);
        self
    }

    fn player(&mut self) -> &mut PlayerBuilder {
        self.players.last_mut().unwrap()
    }

    /// The scenario's TOML.
    pub fn text(&self, ticks: u32) -> String {
        let player = |player: &PlayerBuilder| {
            format!("[[player]]\nposition = {:?}\n{}{}", player.position, player.keys, player.inputs)
        };
        let players: String = self.players.iter().map(player).collect();
        format!("format = 1\nticks = {ticks}\n{}[tuning]\n{}{}{players}", self.header, self.tuning, self.objects)
    }

    pub fn load(&self, ticks: u32) -> Scenario {
        let source = SourceFile::new("scenario.toml", &self.text(ticks));
        Scenario::from_file(source.parse().unwrap(), Path::new("")).unwrap()
    }

    pub fn run(&self, ticks: u32) -> ScenarioRun {
        let mut scenario = self.load(ticks);
        let mut ticks = Vec::new();
        while let Some(world) = scenario.step() {
            ticks.push(TickRecord {
                players: world.players().to_vec(),
                props: world.props().to_vec(),
                enemies: world.enemies().to_vec(),
                events: world.events().to_vec(),
            });
        }
        ScenarioRun { ticks, world: scenario.world().clone() }
    }
}

pub struct TickRecord {
    pub players: Vec<Player>,
    pub props: Vec<Prop>,
    pub enemies: Vec<Enemy>,
    pub events: Vec<Event>,
}

/// `run[t]` is player 0 after tick `t`. Every method about a single player means player 0.
pub struct ScenarioRun {
    pub ticks: Vec<TickRecord>,
    pub world: World,
}

impl Index<usize> for ScenarioRun {
    type Output = Player;

    fn index(&self, tick: usize) -> &Player {
        &self.ticks[tick].players[0]
    }
}

impl ScenarioRun {
    pub fn last(&self) -> &Player {
        &self[self.ticks.len() - 1]
    }

    /// `measure` of the player on every tick.
    pub fn each<T>(&self, measure: impl Fn(&Player) -> T) -> Vec<T> {
        self.ticks.iter().map(|tick| measure(&tick.players[0])).collect()
    }

    pub fn speeds(&self) -> Vec<f64> {
        self.each(Player::speed)
    }

    pub fn horizontal_speeds(&self) -> Vec<f64> {
        self.each(|player| player.velocity().xz().norm())
    }

    pub fn max_speed(&self) -> f64 {
        max_of(self.speeds())
    }

    pub fn max_height(&self) -> f64 {
        max_of(self.each(|player| player.position().y))
    }

    /// The tick of the first landing.
    pub fn landing(&self) -> usize {
        self.ticks_with(|event| matches!(event, Event::Land { .. }))[0]
    }

    pub fn ticks_with(&self, wanted: impl Fn(&Event) -> bool) -> Vec<usize> {
        (0..self.ticks.len()).filter(|&tick| self.ticks[tick].events.iter().any(&wanted)).collect()
    }

    /// Every event that `pick` keeps, with its tick.
    pub fn find_events<T>(&self, pick: impl Fn(Event) -> Option<T>) -> Vec<(usize, T)> {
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
