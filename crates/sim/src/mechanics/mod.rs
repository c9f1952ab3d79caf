//! The first stage of a tick: players, hooks, enemies, and held or thrown props, moved by swept tests over plain data.
//!
//! Each file holds one mechanic, as methods of [`Actors`]. It finds what touched what, and asks the `combat` crate for
//! the outcome. Props are passed by their index in `Actors::props`, which is stable within this stage.

mod barriers;
mod catching;
mod damage;
mod enemies;
mod flail;
mod holding;
mod hook;
mod lag_compensation;
mod movement;
mod orbit;
mod pads;
mod portals;
mod projectile;
mod prop_grid;
mod prop_impacts;
mod rail;
mod stomp;
mod tether;
mod throwing;
mod tricks;
mod triggers;

use damage::HitSource;
use enemies::{EnemyTether, Trail};
pub(crate) use hook::{Hook, is_anchor_valid};
pub use hook::{HookTarget, Tether};
pub use lag_compensation::LagCompensation;
use prop_grid::PropGrid;
use systemflare_core::math::look_rotation;
use systemflare_core::{PlayerId, PlayerSet, PropId, Ticks, Tuning};
use systemflare_physics::{PropMotion, Terrain};

use crate::{Attack, Command, Enemy, EnemyId, Event, Level, Player, Prop, PropStart, PropState};

/// The state that the mechanics act on. It holds no rigid-body state, so it is cheap to clone. Loose props stay still
/// here until the tick's second stage moves them.
#[derive(Debug, Clone, PartialEq)]
pub struct Actors {
    /// Indexed by id.
    pub(crate) players: Vec<Player>,
    /// Sorted by id.
    pub(crate) props: Vec<Prop>,
    /// Sorted by id.
    pub(crate) enemies: Vec<Enemy>,
    pub(crate) next_enemy: EnemyId,
    /// Indexed by player id, while there are enemies. A predicted world has none.
    pub(crate) trails: Vec<Trail>,
    /// [`crate::Survival::fury`], on this tick.
    pub(crate) fury: f64,
    /// For each player, how much further their attacks on enemies reach.
    pub(crate) lag_margins: Vec<f64>,
    pub(crate) terrain: Terrain,
    /// For each barrier, the time until it re-forms.
    pub(crate) barrier_timers: Vec<Ticks>,
    /// For each trap, the time until it is armed again.
    pub(crate) trap_timers: Vec<Ticks>,
    pub(crate) next_prop: PropId,
    pub(crate) lag_compensation: Vec<LagCompensation>,
    /// In a predicted world, a hit changes how its victim moves, and nothing more.
    pub(crate) is_predicted: bool,
    /// The players stunned by such hits since the last snapshot.
    pub(crate) predicted_stuns: PlayerSet,
}

/// The read-only inputs and the event output of one tick.
pub(crate) struct TickContext<'a> {
    pub(crate) level: &'a Level,
    pub(crate) tuning: &'a Tuning,
    pub(crate) events: &'a mut Vec<Event>,
    /// The broad phase for props, built on first use.
    grid: Option<PropGrid>,
}

impl<'a> TickContext<'a> {
    pub(crate) fn new(level: &'a Level, events: &'a mut Vec<Event>) -> Self {
        Self { level, tuning: &level.tuning, events, grid: None }
    }
}

impl Actors {
    pub(crate) fn new(level: &Level) -> Self {
        Self {
            players: Vec::new(),
            props: Vec::new(),
            enemies: Vec::new(),
            next_enemy: EnemyId(0),
            trails: Vec::new(),
            fury: 1.0,
            lag_margins: Vec::new(),
            terrain: level.terrain.clone(),
            barrier_timers: vec![Ticks::ZERO; level.barriers.len()],
            trap_timers: vec![Ticks::ZERO; level.arena.traps.len()],
            next_prop: PropId(0),
            lag_compensation: Vec::new(),
            is_predicted: false,
            predicted_stuns: PlayerSet::default(),
        }
    }

    /// Runs this stage for one tick. `commands` is indexed by player id; a player without one releases every button.
    pub fn step(&mut self, commands: &[Command], level: &Level, events: &mut Vec<Event>) {
        let ctx = &mut TickContext::new(level, events);
        self.apply_commands(commands, ctx);
        self.move_players(ctx);
        self.move_enemies(ctx);
        self.move_props(ctx);
        self.resolve_tether_arrivals(ctx);
        self.resolve_stomps(ctx);
        self.resolve_enemy_contacts(ctx);
        self.remove_dead_enemies(ctx);
        self.release_unanchored_ropes(ctx);
        self.reform_barriers(ctx);
        self.rearm_traps();
    }

    fn apply_commands(&mut self, commands: &[Command], ctx: &mut TickContext) {
        for player in &mut self.players {
            let idle = || player.unturned(Command::idle(player.aim()));
            player.begin_tick(commands.get(player.id.index()).copied().unwrap_or_else(idle), ctx.tuning);
        }
        for id in self.player_ids() {
            self.update_life(id, ctx);
        }
        for id in self.player_ids() {
            if self.player(id).is_standing() {
                self.update_swing(id, ctx);
                self.update_rail(id, ctx);
                self.update_throw(id, ctx);
                self.update_hook(id, ctx);
                self.update_catch(id, ctx);
                self.grab_line(id, ctx);
            }
        }
    }

    fn move_props(&mut self, ctx: &mut TickContext) {
        for index in 0..self.props.len() {
            match self.props[index].state {
                PropState::Loose { .. } => {}
                PropState::Held { by, lag } => self.update_held_prop(index, by, lag, ctx.tuning),
                PropState::Flail { by } => self.update_flail(index, by, ctx),
                PropState::Flying { by, falling } => self.update_projectile(index, by, falling, ctx),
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

    /// Adds the prop that has this index in the arena's list.
    pub(crate) fn add_arena_prop(&mut self, index: usize, level: &Level) {
        self.add_prop((&level.arena.props[index]).into(), &level.tuning).arena_index = Some(index);
    }

    /// Every player, present or not, indexed by id.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    pub fn prop(&self, id: PropId) -> Option<&Prop> {
        self.prop_index(id).map(|index| &self.props[index])
    }

    pub(crate) fn prop_mut(&mut self, id: PropId) -> Option<&mut Prop> {
        self.prop_index(id).map(|index| &mut self.props[index])
    }

    fn prop_index(&self, id: PropId) -> Option<usize> {
        self.props.binary_search_by_key(&id, |prop| prop.id).ok()
    }

    pub(crate) fn player_ids(&self) -> impl Iterator<Item = PlayerId> + use<> {
        (0..self.players.len() as u16).map(PlayerId)
    }

    pub(crate) fn player(&self, id: PlayerId) -> &Player {
        &self.players[id.index()]
    }

    pub(crate) fn player_mut(&mut self, id: PlayerId) -> &mut Player {
        &mut self.players[id.index()]
    }
}
