//! Explains a fall, from how the player last left the ground and what they did in the air.

use systemflare_core::math::{UP, direction, horizontal};
use systemflare_core::{Ticks, Vec3};
use systemflare_sim::{Action, DeathCause, Event, PlayerState, Tether, Trick};

use super::{Mistake, Observation};

/// A jump is early if there was this much floor left, in seconds of travel and at least in AU.
const EARLY_SECONDS: f64 = 0.2;
const EARLY_DISTANCE: f64 = 3.0;
/// A hook that ended on the ground still explains a fall that begins this soon after.
const HOOK_MEMORY: Ticks = Ticks(120);

#[derive(Debug, Clone, Copy)]
struct Jump {
    is_slow: bool,
    is_early: bool,
    is_boosted: bool,
}

#[derive(Debug, Clone, Default)]
pub(super) struct FallDetector {
    jump: Option<Jump>,
    /// Whether jump was pressed in the air, where it does nothing.
    jumped_late: bool,
    /// The horizontal direction in which the rope was fired.
    rope_heading: Vec3,
    /// What was wrong with the last hook if a fall follows, and the time on the ground since.
    hook: Option<(Mistake, Ticks)>,
}

impl FallDetector {
    pub(super) fn observe(&mut self, tick: &Observation, found: &mut Vec<Mistake>) {
        self.track_jump(tick, found);
        self.track_hook(tick, found);
        if tick.has(|event| matches!(event, Event::Death { cause: DeathCause::OutOfBounds, .. })) {
            self.explain_fall(found);
            *self = Self::default();
        } else if tick.has(|event| matches!(event, Event::Death { .. })) {
            found.push(Mistake::Killed);
        }
    }

    fn track_jump(&mut self, tick: &Observation, found: &mut Vec<Mistake>) {
        if tick.has(|event| matches!(event, Event::Jump { .. })) {
            let is_slow = horizontal(tick.me.velocity()).norm() < tick.tuning.speeds().chained;
            let is_early = tick.before.state() == PlayerState::Line || has_floor_ahead(tick);
            self.jump = Some(Jump { is_slow, is_early, is_boosted: false });
        } else if matches!(tick.me.state(), PlayerState::Ground | PlayerState::Slide | PlayerState::Line) {
            found.extend(self.jump.take().filter(|jump| !jump.is_boosted).map(|_| Mistake::NoBoost));
            self.jumped_late = false;
        } else {
            self.jumped_late |= tick.me.has_pressed(Action::Jump);
        }
        if let Some(jump) = &mut self.jump {
            jump.is_boosted |= tick.has(|event| matches!(event, Event::Trick { kind: Trick::BoostJump, .. }));
        }
    }

    fn track_hook(&mut self, tick: &Observation, found: &mut Vec<Mistake>) {
        let position = tick.me.position();
        let verdict = match (tick.before.tether(), tick.me.tether()) {
            (None, Some(Tether::World(anchor))) => {
                self.rope_heading = horizontal(anchor - position);
                // A rope to the floor holds nobody up.
                let is_low = anchor.y < position.y + tick.tuning.body.height;
                Some(if is_low { Mistake::HookMissed } else { Mistake::LetGoLate })
            }
            (Some(Tether::World(anchor)), None) => {
                let is_early = !tick.me.command().held().contains(Action::Hook)
                    && (anchor - position).dot(&self.rope_heading) > 0.0
                    && self.hook.is_none_or(|(verdict, _)| verdict != Mistake::HookMissed);
                is_early.then_some(Mistake::LetGoEarly)
            }
            _ => tick.has(|event| matches!(event, Event::HookMiss { .. })).then_some(Mistake::HookMissed),
        };
        if let Some(verdict) = verdict {
            self.hook = Some((verdict, Ticks::ZERO));
        }
        if let Some((_, age)) = &mut self.hook
            && tick.me.tether().is_none()
            && matches!(tick.me.state(), PlayerState::Ground | PlayerState::Slide)
        {
            age.count_up();
        }
        self.hook.take_if(|(_, age)| *age > HOOK_MEMORY);
        // Whoever hangs from a spent rope never falls.
        found.extend(tick.has(|event| matches!(event, Event::RopeSpent { .. })).then_some(Mistake::LetGoLate));
    }

    fn explain_fall(&self, found: &mut Vec<Mistake>) {
        found.push(self.hook.map_or(Mistake::NoHook, |(verdict, _)| verdict));
        match self.jump {
            Some(Jump { is_slow, is_early, is_boosted }) => {
                let faults =
                    [(!is_boosted, Mistake::NoBoost), (is_slow, Mistake::TooSlow), (is_early, Mistake::TooEarly)];
                found.extend(faults.into_iter().filter(|(applies, _)| *applies).map(|(_, mistake)| mistake));
            }
            None => found.push(if self.jumped_late { Mistake::TooLate } else { Mistake::NoJump }),
        }
        found.push(Mistake::Fell);
    }
}

fn has_floor_ahead(tick: &Observation) -> bool {
    let velocity = horizontal(tick.me.velocity());
    let ahead = direction(velocity).unwrap_or_default() * (velocity.norm() * EARLY_SECONDS).max(EARLY_DISTANCE);
    let height = tick.tuning.body.height;
    tick.world.terrain().raycast(tick.me.position() + ahead + UP * height, -UP, 2.0 * height).is_some()
}
