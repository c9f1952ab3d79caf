//! The state of one enemy of survival, and what can be read from it. Its rules are in `mechanics/enemies/`.

use serde::{Deserialize, Serialize};
use strum::VariantArray;
use systemflare_core::math::{UP, angle_between, horizontal};
use systemflare_core::{Aim, PlayerId, Ticks, Tuning, Vec3};

use crate::EnemyKind;

/// Ids rise in order of arrival, and are never reused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EnemyId(pub u32);

/// A new enemy's initial state.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct EnemyStart {
    pub kind: EnemyKind,
    /// The centre.
    pub position: Vec3,
    /// In degrees, as in [`Aim`].
    pub yaw: f64,
    pub is_asleep: bool,
}

/// An enemy's state machine. It goes round from `Hunting` to `Recovering`, unless a player interrupts it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum EnemyState {
    /// Appearing, still and harmless.
    Arriving,
    /// Making for its target.
    Hunting,
    /// The telegraph: it stops, and tracks its target.
    WindingUp,
    /// Committed to its `mark`. A beam fires as this ends, and any other attack as it starts.
    Attacking,
    /// Still, and not turning.
    Recovering,
    /// Sidestepping a prop or a body. It answers with an attack.
    Dodging,
    /// On a player's hook: being reeled in, or held still as an anchor.
    Hooked,
    /// Tumbling under gravity.
    Stunned,
    /// Doing nothing until it is hooked or stunned. Only a scenario has these.
    Asleep,
}

impl EnemyState {
    pub const ALL: &[Self] = Self::VARIANTS;
}

/// A hovering sphere: plain data, cheap to copy. Snapshots send its serialised form, which can change with any version.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Enemy {
    pub id: EnemyId,
    pub kind: EnemyKind,
    /// The centre.
    pub position: Vec3,
    /// In AU per second.
    pub velocity: Vec3,
    /// In degrees, as in [`Aim`].
    pub yaw: f64,
    pub health: f64,
    pub state: EnemyState,
    /// The time spent in this state.
    pub since: Ticks,
    /// The time left after a hit in which no body or flail hits it, so that one contact is one hit.
    pub flinch: Ticks,
    /// Whom it hunts. While it is hooked or stunned, who did that, and is credited with whatever it flies into.
    pub target: Option<PlayerId>,
    /// The point that its last attack was aimed at.
    pub mark: Vec3,
    /// Where it makes for while it cannot see its target.
    pub(crate) waypoint: Option<Vec3>,
    /// How long it has failed to get at its target. Only the authority counts it.
    #[serde(skip)]
    pub(crate) lost: Ticks,
    /// The movement on this tick, for swept hit tests.
    #[serde(skip)]
    pub(crate) displacement: Vec3,
}

impl Enemy {
    /// A world has at most this many, which is also the most that a tuning can ask for.
    pub const MAX_COUNT: usize = 200;

    pub(crate) fn new(id: EnemyId, start: EnemyStart, tuning: &Tuning) -> Self {
        Self {
            id,
            kind: start.kind,
            position: start.position,
            velocity: Vec3::zeros(),
            yaw: Aim::new(start.yaw, 0.0).yaw(),
            health: start.kind.tuning(tuning).health,
            state: if start.is_asleep { EnemyState::Asleep } else { EnemyState::Arriving },
            since: Ticks::ZERO,
            flinch: Ticks::ZERO,
            target: None,
            mark: Vec3::zeros(),
            waypoint: None,
            lost: Ticks::ZERO,
            displacement: Vec3::zeros(),
        }
    }

    pub(crate) fn enter(&mut self, state: EnemyState) {
        (self.state, self.since) = (state, Ticks::ZERO);
    }

    /// A dead one is removed at the end of the tick.
    pub(crate) fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    /// Where the centre was when this tick began.
    pub(crate) fn moved_from(&self) -> Vec3 {
        self.position - self.displacement
    }

    pub fn radius(&self, tuning: &Tuning) -> f64 {
        self.kind.tuning(tuning).radius
    }

    /// The horizontal unit vector ahead.
    pub fn facing(&self) -> Vec3 {
        Aim::new(self.yaw, 0.0).forward()
    }

    /// How long its state lasts, if that is fixed.
    pub fn duration(&self, tuning: &Tuning) -> Option<Ticks> {
        let (rules, own) = (&tuning.survival, self.kind.tuning(tuning));
        match self.state {
            EnemyState::Arriving => Some(rules.arrival),
            EnemyState::WindingUp => Some(own.wind_up),
            EnemyState::Attacking => Some(own.attack),
            EnemyState::Recovering => Some(own.recovery),
            EnemyState::Dodging => Some(rules.dodge.time),
            EnemyState::Stunned => Some(rules.stun),
            EnemyState::Hunting | EnemyState::Hooked | EnemyState::Asleep => None,
        }
    }

    /// How much of its state is over, from 0 to 1. It is 0 in a state with no fixed length.
    pub fn progress(&self, tuning: &Tuning) -> f64 {
        self.duration(tuning).map_or(0.0, |duration| (self.since.seconds() / duration.seconds()).min(1.0))
    }

    /// Whether a player has it on a hook or has stunned it.
    pub fn is_helpless(&self) -> bool {
        matches!(self.state, EnemyState::Hooked | EnemyState::Stunned)
    }

    pub fn has_shield_up(&self) -> bool {
        self.kind.properties().has_shield && !self.is_helpless()
    }

    /// Whether its shield stops what comes from `point`.
    pub fn is_shielded_from(&self, point: Vec3, tuning: &Tuning) -> bool {
        let (offset, rules) = (point - self.position, &tuning.survival);
        self.has_shield_up()
            && 90.0 - angle_between(offset, UP).to_degrees() <= rules.shield_top
            && angle_between(horizontal(offset), self.facing()).to_degrees() <= rules.shield_arc
    }

    /// Whether it would sidestep a prop that came at it now.
    pub fn can_dodge(&self, tuning: &Tuning) -> bool {
        self.kind.properties().dodges_props
            && self.state == EnemyState::Hunting
            && self.since >= tuning.survival.dodge.rest
    }
}
