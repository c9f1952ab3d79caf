//! A course's goals, and the tests that decide when each is met.

use std::collections::BTreeMap;

use serde::Deserialize;
use systemflare_arena::SpawnPoint;
use systemflare_core::{BarrierId, PlayerId, Tuning, Vec3};
use systemflare_sim::{CatchKind, DeathCause, Event, HitKind, Tether, ThrowKind, Trick, World};

use crate::cue::Cue;
use crate::{Mistake, PromptPart};

pub(crate) const MAX_GOALS: usize = 64;

#[derive(Debug, Clone, PartialEq)]
pub struct Goal {
    pub kind: GoalKind,
    /// Shown while this goal is next. It may be empty.
    pub prompt: Vec<PromptPart>,
    /// Its byte offset in the course file, for error messages.
    pub offset: usize,
    /// Where a failed attempt starts again, from this goal on.
    pub checkpoint: Option<SpawnPoint>,
    /// The advice for each way of failing it.
    pub hints: BTreeMap<Mistake, Vec<PromptPart>>,
    pub(crate) cues: Vec<Cue>,
}

impl Goal {
    /// The least speed at which a throw is of use.
    pub(crate) fn throw_speed(&self, tuning: &Tuning) -> f64 {
        let speeds = tuning.speeds();
        if matches!(self.kind, GoalKind::Do(GoalAction::Kill, _)) { speeds.high } else { speeds.chained }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum GoalKind {
    /// Going through a ring.
    Pass(Gate),
    /// Breaking a barrier, by any means and at any time.
    Smash(BarrierId),
    /// Performing an action this many times.
    Do(GoalAction, u32),
    /// Taking out a dummy, by any means and at any time.
    Dummy(TargetDummy),
}

impl GoalKind {
    /// Whether it may be met at any time, rather than in its turn.
    pub fn is_target(self) -> bool {
        match self {
            Self::Smash(_) | Self::Dummy(_) => true,
            Self::Pass(_) | Self::Do(..) => false,
        }
    }

    /// Whether it is a target that is down in `world`.
    pub(crate) fn is_down(self, world: &World) -> bool {
        match self {
            Self::Smash(barrier) => world.terrain().is_barrier_open(barrier),
            Self::Dummy(dummy) => !world.player(dummy.player).is_alive(),
            Self::Pass(_) | Self::Do(..) => false,
        }
    }
}

/// A dummy that is a goal. It stays down.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TargetDummy {
    pub player: PlayerId,
    pub post: SpawnPoint,
    /// Whether it has a player's full health.
    pub is_armored: bool,
}

impl TargetDummy {
    /// Just under what a hit at Chained, or a full rail-shard from a standstill, takes from a player.
    const UNARMORED_HEALTH: f64 = 0.3;

    pub(crate) fn health(&self, tuning: &Tuning) -> f64 {
        tuning.body.health * if self.is_armored { 1.0 } else { Self::UNARMORED_HEALTH }
    }

    /// Where its chest is now. `None` once it is down.
    pub fn chest(&self, world: &World) -> Option<Vec3> {
        let dummy = world.players().get(self.player.index()).filter(|dummy| dummy.is_alive())?;
        Some(dummy.chest(world.level().tuning()))
    }
}

/// A ring to go through: an upright disc.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Gate {
    pub center: Vec3,
    /// The disc's unit normal.
    pub axis: Vec3,
    pub radius: f64,
    /// In AU per second.
    pub min_speed: f64,
}

impl Gate {
    /// Added to the radius, so that clipping the ring counts.
    const TOLERANCE: f64 = 1.0;

    /// A swept test of the segment against the disc, in either direction, so that no speed can tunnel through.
    pub(crate) fn is_crossed(&self, from: Vec3, to: Vec3) -> bool {
        let [before, after] = [from, to].map(|point| (point - self.center).dot(&self.axis));
        (before < 0.0) != (after < 0.0)
            && (from.lerp(&to, before / (before - after)) - self.center).norm() <= self.radius + Self::TOLERANCE
    }
}

/// A move that a goal can ask for, as `do` in a course file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GoalAction {
    Dash,
    Slide,
    Boost,
    Turbo,
    /// Getting onto a speed line.
    Ride,
    /// Disarming a trap.
    Disarm,
    /// Taking a resting prop in hand.
    Fetch,
    /// A throw at Chained or faster.
    Throw,
    /// Launching a flail at Chained or faster.
    Whip,
    /// A rail-shard that hits somebody.
    Rail,
    /// A hook on another player.
    Tether,
    /// A catch of any kind.
    Catch,
    /// A catch that is sent straight back.
    Reroute,
    /// A kill with the body.
    Stomp,
    /// A kill of any kind.
    Kill,
}

impl GoalAction {
    /// Whether `me` did it on the last tick.
    pub(crate) fn was_done(self, world: &World, me: PlayerId) -> bool {
        world.events().iter().any(|&event| self.matches_event(event, world, me))
    }

    pub(crate) fn matches_event(self, event: Event, world: &World, me: PlayerId) -> bool {
        let is_mine = event.player() == Some(me);
        let is_fast = |velocity| Vec3::from(velocity).norm() >= world.level().tuning().speeds().chained;
        match self {
            Self::Dash => is_mine && matches!(event, Event::Dash { .. }),
            Self::Slide => is_mine && matches!(event, Event::Slide { .. }),
            Self::Boost => is_mine && matches!(event, Event::Trick { kind: Trick::BoostJump, .. }),
            Self::Turbo => is_mine && matches!(event, Event::Turbo { .. }),
            Self::Ride => is_mine && matches!(event, Event::Trick { kind: Trick::Line, .. }),
            Self::Disarm => is_mine && matches!(event, Event::Trick { kind: Trick::Disarm, .. }),
            Self::Fetch => is_mine && matches!(event, Event::Pickup { .. }),
            Self::Catch => is_mine && matches!(event, Event::Catch { .. }),
            Self::Reroute => is_mine && matches!(event, Event::Catch { kind: CatchKind::Reroute, .. }),
            Self::Throw => {
                is_mine && matches!(event, Event::Throw { kind: ThrowKind::Aimed, velocity, .. } if is_fast(velocity))
            }
            // A whip is a throw that lets go of the rope on the same tick.
            Self::Whip => {
                is_mine
                    && matches!(event, Event::Throw { kind: ThrowKind::Aimed | ThrowKind::Tangential, velocity, .. }
                        if is_fast(velocity))
                    && world.events().contains(&Event::Unhook { player: me })
            }
            Self::Tether => {
                is_mine
                    && matches!(event, Event::Hook { .. })
                    && matches!(world.player(me).tether(), Some(Tether::Player(_)))
            }
            // These events are the victim's.
            Self::Rail => matches!(event, Event::Hit { attacker, kind: HitKind::Rail, .. } if attacker == Some(me)),
            Self::Stomp => matches!(event, Event::Death { killer, cause: DeathCause::Hit(HitKind::Stomp), .. }
                if killer == Some(me)),
            Self::Kill => matches!(event, Event::Death { killer, .. } if killer == Some(me)),
        }
    }
}
