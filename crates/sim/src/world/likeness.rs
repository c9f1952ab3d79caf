//! A world as it looks and sounds, without what only its next tick needs.
//!
//! This is what a replay records, so a new field here needs a place in its rows.

use systemflare_core::{PlayerId, PlayerSet, PropId, Team, Tick, Ticks, Tuning, Vec3};
use systemflare_physics::{Mover, MoverLikeness};

use super::{Conditions, Unfit, World};
use crate::actors::Hook;
use crate::player::Life;
use crate::referee::{Core, Seat, Tally};
use crate::{Actions, CatchWindow, Command, Event, Flow, Phase, Player, Prop, Rail, Score, Swing, TeamOffset, Tether};

/// All that can be seen and heard of a [`World`] on one tick, but its level and its players' names.
#[derive(Debug, Clone, PartialEq)]
pub struct Likeness {
    /// The tick that runs next.
    pub next_tick: Tick,
    /// How far along the game is.
    pub phase: Phase,
    /// The prop that is the core.
    pub core: Option<PropId>,
    /// For each team, what those who came and went have left on its score.
    pub departed: [TeamOffset; 2],
    /// For each barrier, if it is down, the time until it re-forms.
    pub barriers: Vec<Option<Ticks>>,
    /// For each trap, the time until it is armed again.
    pub disarmed: Vec<Ticks>,
    /// In order of id, with none left out.
    pub players: Vec<PlayerLikeness>,
    /// In order of id.
    pub props: Vec<Prop>,
    /// What happened on the last tick.
    pub events: Vec<Event>,
}

/// All that can be seen and heard of a [`Player`].
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct PlayerLikeness {
    /// Their side.
    pub team: Option<Team>,
    /// Their tally.
    pub score: Score,
    /// Their body.
    pub body: MoverLikeness,
    /// What they did on the last tick.
    pub command: Command,
    /// The buttons that went down on it.
    pub pressed: Actions,
    /// 0 when dead.
    pub health: f64,
    /// Whether they are in play.
    pub vitality: Vitality,
    /// What the hook is on. The body holds the place of an anchor.
    pub tether: Option<Tether>,
    /// The prop in hand.
    pub holding: Option<PropId>,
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
    pub protection: Ticks,
    /// For how long they have been below the lowest floor.
    pub below_floor: Ticks,
}

/// Whether a player is in play.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Vitality {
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

impl Likeness {
    /// With nobody and nothing in it.
    pub fn empty(next_tick: Tick, phase: Phase) -> Self {
        Self {
            next_tick,
            phase,
            core: None,
            departed: Default::default(),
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
    pub fn likeness(&self) -> Likeness {
        let Conditions { barriers, disarmed, tally, .. } = self.conditions();
        Likeness {
            next_tick: self.next_tick,
            phase: tally.phase,
            core: self.referee.core(),
            departed: tally.departed,
            barriers,
            disarmed,
            players: self
                .players()
                .iter()
                .zip(&tally.seats)
                .map(|(player, seat)| player.likeness(seat.score, &self.level.tuning))
                .collect(),
            props: self.props().to_vec(),
            events: self.events.clone(),
        }
    }

    /// Makes a [forecast](Self::forecast) look and sound like `seen`, or else leaves it as it is. It is then for
    /// showing, and not for stepping.
    pub fn resemble(&mut self, seen: Likeness) -> Result<(), Unfit> {
        let Likeness { next_tick, phase, core, departed, barriers, disarmed, players, props, events } = seen;
        if !events.iter().all(|event| event.is_among(players.len())) {
            return Err(Unfit);
        }
        let seat =
            |it: &PlayerLikeness| Seat { score: it.score, team: it.team, is_taken: it.vitality != Vitality::Absent };
        let tally = Tally { phase, core: core.map(Core::seen), departed, seats: players.iter().map(seat).collect() };
        let players = (0..).map(PlayerId).zip(players).map(|(id, seen)| Player::seen(id, seen, &self.level.tuning));
        let players = players.take(PlayerSet::LIMIT).collect();
        self.correct(next_tick, Conditions { next_prop: PropId(0), barriers, disarmed, tally }, players, props)?;
        self.events = events;
        Ok(())
    }
}

impl Player {
    fn likeness(&self, score: Score, tuning: &Tuning) -> PlayerLikeness {
        PlayerLikeness {
            team: self.team,
            score,
            body: MoverLikeness::of(&self.body, tuning),
            command: self.command(),
            pressed: self.command().held().iter().filter(|action| self.has_pressed(*action)).collect(),
            health: self.health,
            vitality: match self.life {
                Life::Absent => Vitality::Absent,
                Life::Standing => Vitality::Standing,
                Life::Stunned { left, .. } => Vitality::Stunned(left),
                Life::Dead { for_ticks, .. } => Vitality::Dead(for_ticks),
            },
            tether: self.tether(),
            holding: self.hand,
            swing: self.swing,
            winding_up: self.winding_up,
            rail: self.rail,
            catch: self.catch,
            flow: self.flow,
            skid: self.skid,
            protection: self.protection,
            below_floor: self.below_floor,
        }
    }

    fn seen(id: PlayerId, seen: PlayerLikeness, tuning: &Tuning) -> Self {
        let held_before = seen.command.held().iter().filter(|action| !seen.pressed.contains(*action)).collect();
        Self {
            id,
            team: seen.team,
            body: Mover::seen(seen.body, tuning),
            commands: [seen.command, seen.command.holding(held_before)],
            health: seen.health,
            life: match seen.vitality {
                Vitality::Absent => Life::Absent,
                Vitality::Standing => Life::Standing,
                Vitality::Stunned(left) => Life::Stunned { left, sender: None, hurled: None },
                Vitality::Dead(for_ticks) => Life::Dead { for_ticks, spawn: None },
            },
            hook: Hook::seen(seen.tether, tuning),
            hand: seen.holding,
            swing: seen.swing,
            winding_up: seen.winding_up,
            rail: seen.rail,
            catch: seen.catch,
            flow: seen.flow,
            skid: seen.skid,
            immunity: Ticks::ZERO,
            protection: seen.protection,
            arrival: Default::default(),
            last_attacker: None,
            since_hit: Ticks::ZERO,
            pulled: None,
            follow_through: Ticks::ZERO,
            below_floor: seen.below_floor,
            touching: PlayerSet::default(),
            travel: Vec3::zeros(),
        }
    }
}
