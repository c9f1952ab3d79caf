//! The first stage of a tick: the part that prediction can copy and run again.

mod allowance;
mod barriers;
mod catching;
mod flail;
mod flight;
mod hands;
mod harm;
mod hook;
mod impacts;
mod movement;
mod prop_grid;
mod stomp;
mod tether;
mod tricks;

pub use allowance::Allowance;
use harm::Dealer;
pub(crate) use hook::{Hook, holds_rope};
pub use hook::{HookTarget, Tether};
use prop_grid::PropGrid;
use systemflare_core::math::pointing;
use systemflare_core::{PlayerId, PlayerSet, PropId, Ticks, Tuning};
use systemflare_physics::{PropMotion, Terrain};

use crate::{Attack, Command, Event, Level, Player, Prop, PropStart, PropState};

/// Everything that moves by the game's own swept code. It holds no rapier state: loose props stand still in it, until
/// the second stage moves them.
#[derive(Debug, Clone, PartialEq)]
pub struct Actors {
    pub(crate) players: Vec<Player>,
    /// In order of id.
    pub(crate) props: Vec<Prop>,
    pub(crate) terrain: Terrain,
    /// For each barrier, the time until it re-forms.
    pub(crate) reforming: Vec<Ticks>,
    /// For each trap, the time until it is armed again.
    pub(crate) disarmed: Vec<Ticks>,
    pub(crate) next_prop: PropId,
    pub(crate) allowances: Vec<Allowance>,
    /// In a forecast a hit changes how its victim moves, and nothing more.
    pub(crate) is_forecast: bool,
    /// Who has been floored by such a hit.
    pub(crate) floored: PlayerSet,
}

/// What one tick works with.
pub(crate) struct Stage<'a> {
    level: &'a Level,
    tuning: &'a Tuning,
    events: &'a mut Vec<Event>,
    /// Made when something first needs it.
    grid: Option<PropGrid>,
}

impl<'a> Stage<'a> {
    pub(crate) fn new(level: &'a Level, events: &'a mut Vec<Event>) -> Self {
        Self { level, tuning: &level.tuning, events, grid: None }
    }
}

impl Actors {
    pub(crate) fn new(level: &Level) -> Self {
        let reforming = vec![Ticks::ZERO; level.barriers.len()];
        let disarmed = vec![Ticks::ZERO; level.arena.traps.len()];
        Self {
            players: Vec::new(),
            props: Vec::new(),
            terrain: level.terrain.clone(),
            reforming,
            disarmed,
            next_prop: PropId(0),
            allowances: Vec::new(),
            is_forecast: false,
            floored: PlayerSet::default(),
        }
    }

    /// Runs the stage for one tick. `commands` is in order of player id; a player without one lets go of everything.
    pub fn step(&mut self, commands: &[Command], level: &Level, events: &mut Vec<Event>) {
        let stage = &mut Stage::new(level, events);
        self.obey(commands, stage);
        self.move_players(stage);
        self.move_props(stage);
        self.resolve_arrivals(stage);
        self.resolve_stomps(stage);
        self.release_loose_ropes(stage);
        self.reform_barriers(stage);
        self.disarmed.iter_mut().for_each(Ticks::count_down);
    }

    fn obey(&mut self, commands: &[Command], stage: &mut Stage) {
        for player in &mut self.players {
            let idle = || Command::idle(player.aim());
            player.begin_tick(commands.get(player.id.index()).copied().unwrap_or_else(idle), stage.tuning);
        }
        for id in self.ids() {
            self.recover(id, stage);
        }
        for id in self.ids() {
            if self.player(id).is_standing() {
                self.wind_up(id, stage);
                self.work_rail(id, stage);
                self.work_primary(id, stage);
                self.work_hook(id, stage);
                self.work_catch(id, stage);
                self.grab_line(id, stage);
            }
        }
    }

    fn move_props(&mut self, stage: &mut Stage) {
        for index in 0..self.props.len() {
            match self.props[index].state {
                PropState::Loose { .. } => {}
                PropState::Held { by, lag } => self.carry(index, by, lag, stage.tuning),
                PropState::Flail { by } => self.whirl(index, by, stage),
                PropState::Flying { by, falling } => self.fly(index, by, falling, stage),
            }
        }
    }

    pub(crate) fn add_prop(&mut self, start: PropStart, tuning: &Tuning) -> &mut Prop {
        let (id, index) = (self.next_prop, self.props.len());
        self.next_prop.0 = self.next_prop.0.saturating_add(1);
        let motion = PropMotion { position: start.position, rotation: pointing(start.tip), velocity: start.velocity };
        self.props.push(Prop::new(id, start.kind, motion, PropState::LOOSE));
        match start.held_by {
            Some(holder) => {
                self.props[index].motion.position = self.player(holder).hand_position(tuning);
                self.take_in_hand(holder, index, tuning);
            }
            None => {
                let attack = start.thrown_by.map_or(Attack::Other, |_| Attack::Throw);
                self.props[index].launch(start.thrown_by, attack, start.velocity, tuning);
            }
        }
        &mut self.props[index]
    }

    /// Every player, in order of id.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// One prop, if it still exists.
    pub fn prop(&self, id: PropId) -> Option<&Prop> {
        self.index_of(id).map(|index| &self.props[index])
    }

    pub(crate) fn index_of(&self, id: PropId) -> Option<usize> {
        self.props.binary_search_by_key(&id, |prop| prop.id).ok()
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = PlayerId> + use<> {
        (0..self.players.len() as u16).map(PlayerId)
    }

    fn player(&self, id: PlayerId) -> &Player {
        &self.players[id.index()]
    }

    fn player_mut(&mut self, id: PlayerId) -> &mut Player {
        &mut self.players[id.index()]
    }
}
