//! The first stage of a tick: the part that prediction can copy and run again.

mod barriers;
mod catching;
mod damage;
mod flail;
mod hook;
mod lag_compensation;
mod movement;
mod projectile;
mod prop_grid;
mod prop_impacts;
mod stomp;
mod tether;
mod throwing;
mod tricks;

use damage::HitSource;
pub(crate) use hook::{Hook, is_anchor_valid};
pub use hook::{HookTarget, Tether};
pub use lag_compensation::LagCompensation;
use prop_grid::PropGrid;
use systemflare_core::math::look_rotation;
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
    pub(crate) barrier_timers: Vec<Ticks>,
    /// For each trap, the time until it is armed again.
    pub(crate) trap_timers: Vec<Ticks>,
    pub(crate) next_prop: PropId,
    pub(crate) lag_compensation: Vec<LagCompensation>,
    /// In a forecast a hit changes how its victim moves, and nothing more.
    pub(crate) is_predicted: bool,
    /// Who has been floored by such a hit.
    pub(crate) predicted_stuns: PlayerSet,
}

/// What one tick works with.
pub(crate) struct TickContext<'a> {
    level: &'a Level,
    tuning: &'a Tuning,
    events: &'a mut Vec<Event>,
    /// Made when something first needs it.
    grid: Option<PropGrid>,
}

impl<'a> TickContext<'a> {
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
            barrier_timers: reforming,
            trap_timers: disarmed,
            next_prop: PropId(0),
            lag_compensation: Vec::new(),
            is_predicted: false,
            predicted_stuns: PlayerSet::default(),
        }
    }

    /// Runs the stage for one tick. `commands` is in order of player id; a player without one lets go of everything.
    pub fn step(&mut self, commands: &[Command], level: &Level, events: &mut Vec<Event>) {
        let stage = &mut TickContext::new(level, events);
        self.apply_commands(commands, stage);
        self.move_players(stage);
        self.move_props(stage);
        self.resolve_tether_arrivals(stage);
        self.resolve_stomps(stage);
        self.release_unanchored_ropes(stage);
        self.reform_barriers(stage);
        self.trap_timers.iter_mut().for_each(Ticks::count_down);
    }

    fn apply_commands(&mut self, commands: &[Command], stage: &mut TickContext) {
        for player in &mut self.players {
            let idle = || Command::idle(player.aim());
            player.begin_tick(commands.get(player.id.index()).copied().unwrap_or_else(idle), stage.tuning);
        }
        for id in self.player_ids() {
            self.update_life(id, stage);
        }
        for id in self.player_ids() {
            if self.player(id).is_standing() {
                self.update_swing(id, stage);
                self.update_rail(id, stage);
                self.update_throw(id, stage);
                self.update_hook(id, stage);
                self.update_catch(id, stage);
                self.grab_line(id, stage);
            }
        }
    }

    fn move_props(&mut self, stage: &mut TickContext) {
        for index in 0..self.props.len() {
            match self.props[index].state {
                PropState::Loose { .. } => {}
                PropState::Held { by, lag } => self.update_held_prop(index, by, lag, stage.tuning),
                PropState::Flail { by } => self.update_flail(index, by, stage),
                PropState::Flying { by, falling } => self.update_projectile(index, by, falling, stage),
            }
        }
    }

    pub(crate) fn add_prop(&mut self, start: PropStart, tuning: &Tuning) -> &mut Prop {
        let (id, index) = (self.next_prop, self.props.len());
        self.next_prop.0 = self.next_prop.0.saturating_add(1);
        let motion =
            PropMotion { position: start.position, rotation: look_rotation(start.tip), velocity: start.velocity };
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
        self.prop_index(id).map(|index| &self.props[index])
    }

    pub(crate) fn prop_index(&self, id: PropId) -> Option<usize> {
        self.props.binary_search_by_key(&id, |prop| prop.id).ok()
    }

    pub(crate) fn player_ids(&self) -> impl Iterator<Item = PlayerId> + use<> {
        (0..self.players.len() as u16).map(PlayerId)
    }

    fn player(&self, id: PlayerId) -> &Player {
        &self.players[id.index()]
    }

    fn player_mut(&mut self, id: PlayerId) -> &mut Player {
        &mut self.players[id.index()]
    }
}
