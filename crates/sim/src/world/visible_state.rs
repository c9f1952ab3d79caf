//! A world as it looks and sounds, without what only its next tick needs.
//!
//! This is what a replay records, so a new field here needs a place in its rows.

use systemflare_core::{PlayerId, PlayerSet, PropId, Team, Tick, Ticks, Tuning, Vec3};
use systemflare_physics::{Mover, MoverVisibleState};

use super::{GlobalState, InvalidState, World};
use crate::mechanics::Hook;
use crate::player::Life;
use crate::referee::{CoreState, MatchState, PlayerSlot};
use crate::{
    ActionSet, CatchWindow, Command, Event, Flow, MatchPhase, Player, Prop, Rail, Score, Swing, TeamOffset, Tether,
};

/// All that can be seen and heard of a [`World`] on one tick, but its level and its players' names.
#[derive(Debug, Clone, PartialEq)]
pub struct VisibleState {
    /// The tick that runs next.
    pub next_tick: Tick,
    /// How far along the game is.
    pub phase: MatchPhase,
    /// The prop that is the core.
    pub core: Option<PropId>,
    /// For each team, what those who came and went have left on its score.
    pub team_offsets: [TeamOffset; 2],
    /// For each barrier, if it is down, the time until it re-forms.
    pub barriers: Vec<Option<Ticks>>,
    /// For each trap, the time until it is armed again.
    pub disarmed: Vec<Ticks>,
    /// In order of id, with none left out.
    pub players: Vec<VisiblePlayer>,
    /// In order of id.
    pub props: Vec<Prop>,
    /// What happened on the last tick.
    pub events: Vec<Event>,
}

/// All that can be seen and heard of a [`Player`].
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct VisiblePlayer {
    /// Their side.
    pub team: Option<Team>,
    /// Their tally.
    pub score: Score,
    /// Their body.
    pub body: MoverVisibleState,
    /// What they did on the last tick.
    pub command: Command,
    /// The buttons that went down on it.
    pub pressed: ActionSet,
    /// 0 when dead.
    pub health: f64,
    /// Whether they are in play.
    pub life: LifeState,
    /// What the hook is on. The body holds the place of an anchor.
    pub tether: Option<Tether>,
    /// The prop in hand.
    pub held_prop: Option<PropId>,
    /// What a throw would have behind it.
    pub swing: Swing,
    /// Whether primary is down for a throw.
    pub winding_up: bool,
    /// The rail's charge and reload.
    pub rail: Rail,
    /// Whether they can catch.
    pub catch: CatchWindow,
    /// What their tricks have earned.
    pub flow: Flow,
    /// How much longer a catch shoves them back.
    pub skid: Ticks,
    /// How much longer they cannot be hurt, after a respawn.
    pub spawn_protection: Ticks,
    /// For how long they have been below the lowest floor.
    pub below_floor: Ticks,
}

/// Whether a player is in play.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum LifeState {
    /// Nobody is playing them.
    #[default]
    Absent,
    /// In control.
    Standing,
    /// Knocked down, for this much longer.
    Stunned(Ticks),
    /// Dead, since this long ago.
    Dead(Ticks),
}

impl VisibleState {
    /// With nobody and nothing in it.
    pub fn empty(next_tick: Tick, phase: MatchPhase) -> Self {
        Self {
            next_tick,
            phase,
            core: None,
            team_offsets: Default::default(),
            barriers: Vec::new(),
            disarmed: Vec::new(),
            players: Vec::new(),
            props: Vec::new(),
            events: Vec::new(),
        }
    }
}

impl World {
    /// How it looks and sounds now.
    pub fn visible_state(&self) -> VisibleState {
        let GlobalState { barriers, disarmed, match_state: tally, .. } = self.global_state();
        VisibleState {
            next_tick: self.next_tick,
            phase: tally.phase,
            core: self.referee.core(),
            team_offsets: tally.team_offsets,
            barriers,
            disarmed,
            players: self
                .players()
                .iter()
                .zip(&tally.slots)
                .map(|(player, seat)| player.visible_state(seat.score, &self.level.tuning))
                .collect(),
            props: self.props().to_vec(),
            events: self.events.clone(),
        }
    }

    /// Makes a [forecast](Self::forecast) look and sound like `seen`, or else leaves it as it is. It is then for
    /// showing, and not for stepping.
    pub fn load_visible_state(&mut self, seen: VisibleState) -> Result<(), InvalidState> {
        let VisibleState { next_tick, phase, core, team_offsets: departed, barriers, disarmed, players, props, events } =
            seen;
        if !events.iter().all(|event| event.has_valid_ids(players.len())) {
            return Err(InvalidState);
        }
        let seat = |it: &VisiblePlayer| PlayerSlot {
            score: it.score,
            team: it.team,
            is_occupied: it.life != LifeState::Absent,
        };
        let tally = MatchState {
            phase,
            core: core.map(CoreState::from_visible),
            team_offsets: departed,
            slots: players.iter().map(seat).collect(),
        };
        let players =
            (0..).map(PlayerId).zip(players).map(|(id, seen)| Player::from_visible(id, seen, &self.level.tuning));
        let players = players.take(PlayerSet::CAPACITY).collect();
        self.load_state(
            next_tick,
            GlobalState { next_prop: PropId(0), barriers, disarmed, match_state: tally },
            players,
            props,
        )?;
        self.events = events;
        Ok(())
    }
}

impl Player {
    fn visible_state(&self, score: Score, tuning: &Tuning) -> VisiblePlayer {
        VisiblePlayer {
            team: self.team,
            score,
            body: MoverVisibleState::of(&self.body, tuning),
            command: self.command(),
            pressed: self.command().held().iter().filter(|action| self.has_pressed(*action)).collect(),
            health: self.health,
            life: match self.life {
                Life::Absent => LifeState::Absent,
                Life::Standing => LifeState::Standing,
                Life::Stunned { left, .. } => LifeState::Stunned(left),
                Life::Dead { for_ticks, .. } => LifeState::Dead(for_ticks),
            },
            tether: self.tether(),
            held_prop: self.held_prop,
            swing: self.swing,
            winding_up: self.winding_up,
            rail: self.rail,
            catch: self.catch,
            flow: self.flow,
            skid: self.skid,
            spawn_protection: self.spawn_protection,
            below_floor: self.below_floor,
        }
    }

    fn from_visible(id: PlayerId, seen: VisiblePlayer, tuning: &Tuning) -> Self {
        let held_before = seen.command.held().iter().filter(|action| !seen.pressed.contains(*action)).collect();
        Self {
            id,
            team: seen.team,
            body: Mover::from_visible_state(seen.body, tuning),
            commands: [seen.command, seen.command.with_held(held_before)],
            health: seen.health,
            life: match seen.life {
                LifeState::Absent => Life::Absent,
                LifeState::Standing => Life::Standing,
                LifeState::Stunned(left) => Life::Stunned { left, credit: None, thrown_by: None },
                LifeState::Dead(for_ticks) => Life::Dead { for_ticks, spawn: None },
            },
            hook: Hook::from_visible(seen.tether, tuning),
            held_prop: seen.held_prop,
            swing: seen.swing,
            winding_up: seen.winding_up,
            rail: seen.rail,
            catch: seen.catch,
            flow: seen.flow,
            skid: seen.skid,
            stun_immunity: Ticks::ZERO,
            spawn_protection: seen.spawn_protection,
            anchor_grace: Default::default(),
            last_attacker: None,
            since_hit: Ticks::ZERO,
            pulled: None,
            follow_through: Ticks::ZERO,
            below_floor: seen.below_floor,
            touching: PlayerSet::default(),
            displacement: Vec3::zeros(),
        }
    }
}
