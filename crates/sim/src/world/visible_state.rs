//! The state that a replay stores: all that can be seen or heard, without what only the next tick needs.
//!
//! Every conversion here names every field, with no `..`, so a new field of [`Player`], [`Prop`] or [`Enemy`] does
//! not compile until it is either made visible or listed as hidden. The replay's rows do the same with these types.

use systemflare_core::{PlayerId, PlayerSet, PropId, PropKind, Team, Tick, Ticks, Tuning, Vec3};
use systemflare_physics::{Mover, MoverVisibleState, PropMotion};

use super::{GlobalState, InvalidState, PredictedWorld, World};
use crate::mechanics::Hook;
use crate::modes::CoreState;
use crate::player::Life;
use crate::referee::{MatchState, PlayerSlot};
use crate::transit::Transit;
use crate::{
    ActionSet, Attack, CatchWindow, Command, Duel, Enemy, EnemyId, EnemyKind, EnemyState, Event, Flow, MatchPhase,
    PieceId, Player, Prop, PropState, Rail, Score, Survival, Swing, TeamOffset, Tether,
};

/// One tick of a [`World`], without its level and its players' names.
#[derive(Debug, Clone, PartialEq)]
pub struct VisibleState {
    pub next_tick: Tick,
    pub phase: MatchPhase,
    /// The prop that is the core, in a mode that has one.
    pub core: Option<PropId>,
    /// In a mode that has waves.
    pub survival: Option<Survival>,
    pub duel: Option<Duel>,
    /// Indexed by [`Team`].
    pub team_offsets: [TeamOffset; 2],
    /// For each barrier, the time until it re-forms, if it is shattered.
    pub barriers: Vec<Option<Ticks>>,
    /// For each trap, the time until it is armed again.
    pub disarmed: Vec<Ticks>,
    /// Indexed by id.
    pub players: Vec<VisiblePlayer>,
    /// Sorted by id.
    pub props: Vec<VisibleProp>,
    /// Sorted by id.
    pub enemies: Vec<VisibleEnemy>,
    /// The last tick's events.
    pub events: Vec<Event>,
}

/// The visible fields of a [`Player`], which documents them, and their score.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct VisiblePlayer {
    pub team: Option<Team>,
    pub score: Score,
    /// Their order in a duel's queue, the lowest first.
    pub ticket: u32,
    pub body: MoverVisibleState,
    /// The last tick's command.
    pub command: Command,
    /// The buttons that went down on the last tick.
    pub pressed: ActionSet,
    pub health: f64,
    pub life: LifeState,
    /// The position of a [`Tether::World`] is loaded from `body`, and not from here.
    pub tether: Option<Tether>,
    pub held_prop: Option<PropId>,
    pub swing: Swing,
    pub winding_up: bool,
    pub rail: Rail,
    pub catch: CatchWindow,
    pub flow: Flow,
    pub skid: Ticks,
    pub spawn_protection: Ticks,
    pub below_floor: Ticks,
    pub follow_through: Ticks,
    pub teleports: u8,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum LifeState {
    /// The slot is free.
    #[default]
    Absent,
    /// Alive and in control.
    Standing,
    /// Knocked down, with this much time left.
    Stunned(Ticks),
    /// Dead for this long.
    Dead(Ticks),
}

/// The visible fields of a [`Prop`], which documents them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct VisibleProp {
    pub id: PropId,
    pub kind: PropKind,
    pub piece: Option<PieceId>,
    pub motion: PropMotion,
    pub state: PropState,
    pub attack: Attack,
    pub is_spent: bool,
    pub teleports: u8,
}

/// The visible fields of an [`Enemy`], which documents them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct VisibleEnemy {
    pub id: EnemyId,
    pub kind: EnemyKind,
    pub position: Vec3,
    pub velocity: Vec3,
    pub yaw: f64,
    pub health: f64,
    pub state: EnemyState,
    pub since: Ticks,
    pub flinch: Ticks,
    pub target: Option<PlayerId>,
    pub mark: Vec3,
}

impl World {
    pub fn visible_state(&self) -> VisibleState {
        let GlobalState { next_prop: _, barriers, disarmed, match_state } = self.global_state();
        let MatchState { phase, core, survival, duel, has_ended: _, team_offsets, slots } = match_state;
        let players = self.players().iter().zip(slots);
        VisibleState {
            next_tick: self.next_tick,
            phase,
            core: core.map(|core| core.prop),
            survival,
            duel,
            team_offsets,
            barriers,
            disarmed,
            players: players.map(|(player, slot)| player.to_visible(slot, &self.level.tuning)).collect(),
            props: self.props().iter().map(|prop| prop.to_visible()).collect(),
            enemies: self.enemies().iter().map(|enemy| enemy.to_visible()).collect(),
            events: self.events.clone(),
        }
    }
}

impl PredictedWorld {
    /// Replaces the whole state, or on an error none of it. The hidden fields get defaults, so the result is for
    /// display, and not for stepping.
    pub fn load_visible_state(&mut self, state: VisibleState) -> Result<(), InvalidState> {
        let VisibleState {
            next_tick,
            phase,
            core,
            survival,
            duel,
            team_offsets,
            barriers,
            disarmed,
            players,
            props,
            enemies,
            events,
        } = state;
        if !events.iter().all(|event| event.has_valid_ids(players.len())) {
            return Err(InvalidState);
        }
        let slot = |player: &VisiblePlayer| PlayerSlot {
            score: player.score,
            ticket: player.ticket,
            team: player.team,
            is_occupied: player.life != LifeState::Absent,
        };
        let slots = players.iter().map(slot).collect();
        let core = core.map(CoreState::from_visible);
        let match_state = MatchState { phase, core, survival, duel, has_ended: false, team_offsets, slots };
        let global = GlobalState { next_prop: PropId(0), barriers, disarmed, match_state };
        let players = (0..).map(PlayerId).zip(players).take(PlayerSet::CAPACITY);
        let players = players.map(|(id, player)| Player::from_visible(id, player, &self.level.tuning)).collect();
        let props = props.into_iter().map(Prop::from_visible).collect();
        self.load_state(next_tick, global, players, props, enemies.into_iter().map(Enemy::from_visible).collect())?;
        self.set_events(events);
        Ok(())
    }
}

impl Player {
    fn to_visible(self, PlayerSlot { score, ticket, .. }: PlayerSlot, tuning: &Tuning) -> VisiblePlayer {
        let Self {
            team,
            body,
            commands: [command, previous],
            health,
            life,
            hook,
            held_prop,
            swing,
            winding_up,
            rail,
            catch,
            flow,
            skid,
            spawn_protection,
            below_floor,
            follow_through,
            // The commands are stored already turned.
            transit: Transit { teleports, turn: _, pad: _, arrival: _, ride: _ },
            // Hidden: a replay shows these at their defaults.
            id: _,
            stun_immunity: _,
            anchor_grace: _,
            last_attacker: _,
            since_hit: _,
            pulled: _,
            touching: _,
            displacement: _,
        } = self;
        VisiblePlayer {
            team,
            score,
            ticket,
            body: MoverVisibleState::of(&body, tuning),
            command,
            pressed: command.held().without(previous.held()),
            health,
            life: match life {
                Life::Absent => LifeState::Absent,
                Life::Standing => LifeState::Standing,
                Life::Stunned { left, .. } => LifeState::Stunned(left),
                Life::Dead { for_ticks, .. } => LifeState::Dead(for_ticks),
            },
            tether: hook.tether(&body),
            held_prop,
            swing,
            winding_up,
            rail,
            catch,
            flow,
            skid,
            spawn_protection,
            below_floor,
            follow_through,
            teleports,
        }
    }

    fn from_visible(id: PlayerId, visible: VisiblePlayer, tuning: &Tuning) -> Self {
        let VisiblePlayer {
            team,
            score: _,
            ticket: _,
            body,
            command,
            pressed,
            health,
            life,
            tether,
            held_prop,
            swing,
            winding_up,
            rail,
            catch,
            flow,
            skid,
            spawn_protection,
            below_floor,
            follow_through,
            teleports,
        } = visible;
        Self {
            id,
            team,
            body: Mover::from_visible_state(body, tuning),
            commands: [command, command.with_held(command.held().without(pressed))],
            health,
            life: match life {
                LifeState::Absent => Life::Absent,
                LifeState::Standing => Life::Standing,
                LifeState::Stunned(left) => Life::Stunned { left, credit: None, thrown_by: None },
                LifeState::Dead(for_ticks) => Life::Dead { for_ticks, spawn: None },
            },
            hook: Hook::from_visible(tether, tuning),
            held_prop,
            swing,
            winding_up,
            rail,
            catch,
            flow,
            skid,
            spawn_protection,
            below_floor,
            follow_through,
            transit: Transit { teleports, ..Transit::default() },
            stun_immunity: Ticks::ZERO,
            anchor_grace: Default::default(),
            last_attacker: None,
            since_hit: Ticks::ZERO,
            pulled: None,
            touching: PlayerSet::default(),
            displacement: Vec3::zeros(),
        }
    }
}

impl Prop {
    fn to_visible(self) -> VisibleProp {
        let Self {
            id,
            kind,
            piece,
            motion,
            state,
            attack,
            is_spent,
            teleports,
            is_from_enemy: _,
            rides: _,
            is_disturbed: _,
            touching: _,
            arena_index: _,
        } = self;
        VisibleProp { id, kind, piece, motion, state, attack, is_spent, teleports }
    }

    fn from_visible(visible: VisibleProp) -> Self {
        let VisibleProp { id, kind, piece, motion, state, attack, is_spent, teleports } = visible;
        Self { piece, attack, is_spent, teleports, ..Self::new(id, kind, motion, state) }
    }
}

impl Enemy {
    fn to_visible(self) -> VisibleEnemy {
        let Self {
            id,
            kind,
            position,
            velocity,
            yaw,
            health,
            state,
            since,
            flinch,
            target,
            mark,
            waypoint: _,
            lost: _,
            displacement: _,
        } = self;
        VisibleEnemy { id, kind, position, velocity, yaw, health, state, since, flinch, target, mark }
    }

    fn from_visible(visible: VisibleEnemy) -> Self {
        let VisibleEnemy { id, kind, position, velocity, yaw, health, state, since, flinch, target, mark } = visible;
        let (waypoint, lost, displacement) = Default::default();
        Self {
            id,
            kind,
            position,
            velocity,
            yaw,
            health,
            state,
            since,
            flinch,
            target,
            mark,
            waypoint,
            lost,
            displacement,
        }
    }
}
