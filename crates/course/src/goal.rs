//! What a course asks of the player.

use serde::Deserialize;
use systemflare_core::{BarrierId, PlayerId, Vec3};
use systemflare_sim::{CatchKind, DeathCause, Event, HitKind, Tether, ThrowKind, Trick, World};

use crate::PromptPart;

/// One thing to do.
#[derive(Debug, Clone, PartialEq)]
pub struct Goal {
    /// What counts.
    pub kind: GoalKind,
    /// What the player is told while it is next. It may be empty.
    pub prompt: Vec<PromptPart>,
    /// Where it starts in its file, in bytes.
    pub offset: usize,
}

/// What meets a goal.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum GoalKind {
    /// Going through a checkpoint.
    Pass(Gate),
    /// Breaking a barrier, by any means and at any time.
    Smash(BarrierId),
    /// Making a move, so many times.
    Do(GoalAction, u32),
}

/// A checkpoint: an upright disc.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Gate {
    /// Its middle.
    pub center: Vec3,
    /// The unit vector through it.
    pub axis: Vec3,
    /// From the middle to the ring.
    pub radius: f64,
    /// The least speed that counts, in AU per second.
    pub min_speed: f64,
}

impl Gate {
    /// Clipping the ring counts.
    const TOLERANCE: f64 = 1.0;

    /// Whether the straight path between two points goes through it, either way. No speed can skip it.
    pub(crate) fn is_crossed(&self, from: Vec3, to: Vec3) -> bool {
        let [before, after] = [from, to].map(|point| (point - self.center).dot(&self.axis));
        (before < 0.0) != (after < 0.0)
            && (from.lerp(&to, before / (before - after)) - self.center).norm() <= self.radius + Self::TOLERANCE
    }
}

/// A move that a lesson can ask for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GoalAction {
    /// A dash.
    Dash,
    /// A slide.
    Slide,
    /// A boost jump.
    Boost,
    /// A turbo.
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
        let is_hard = |velocity| Vec3::from(velocity).norm() >= world.level().tuning().speeds().chained;
        world.events().iter().any(|event| match (self, *event) {
            (Self::Rail, Event::Hit { attacker, kind: HitKind::Rail, .. }) => attacker == Some(me),
            (Self::Stomp, Event::Death { killer, cause: DeathCause::Hit(HitKind::Stomp), .. })
            | (Self::Kill, Event::Death { killer, .. }) => killer == Some(me),
            _ if event.player() != Some(me) => false,
            (Self::Throw, Event::Throw { kind: ThrowKind::Aimed, velocity, .. }) => is_hard(velocity),
            (Self::Whip, Event::Throw { kind: ThrowKind::Aimed | ThrowKind::Tangential, velocity, .. }) => {
                is_hard(velocity) && world.events().contains(&Event::Unhook { player: me })
            }
            (Self::Tether, Event::Hook { .. }) => matches!(world.player(me).tether(), Some(Tether::Player(_))),
            (Self::Dash, Event::Dash { .. })
            | (Self::Slide, Event::Slide { .. })
            | (Self::Boost, Event::Trick { kind: Trick::BoostJump, .. })
            | (Self::Turbo, Event::Turbo { .. })
            | (Self::Ride, Event::Trick { kind: Trick::Line, .. })
            | (Self::Disarm, Event::Trick { kind: Trick::Disarm, .. })
            | (Self::Fetch, Event::Pickup { .. })
            | (Self::Catch, Event::Catch { .. })
            | (Self::Reroute, Event::Catch { kind: CatchKind::Reroute, .. }) => true,
            _ => false,
        })
    }
}
