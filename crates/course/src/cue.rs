//! Timing cues: which control a lesson wants next, and how soon.

use serde::Deserialize;
use systemflare_core::math::{horizontal, inverse_lerp};
use systemflare_core::{Ticks, Vec3};
use systemflare_sim::{Action, Player, Tether, World};

use crate::{CourseRun, Goal};

/// A cue appears this many seconds before its moment.
const NOTICE_SECONDS: f64 = 1.4;
/// It is due this many seconds early, which is about a catch window, to allow for the player's reaction.
const LEAD_SECONDS: f64 = 0.15;
const ANSWER_TIME: Ticks = Ticks(60);
/// A point counts only for a player who will pass within this many AU of it.
const MAX_MISS_DISTANCE: f64 = 20.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CueVerb {
    Press,
    Hold,
    Release,
}

/// The controls that a cue can name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CueControl {
    Jump,
    /// Catch and jump together.
    Boost,
    Slide,
    Dash,
    Hook,
    Throw,
    Rail,
    Catch,
    Turbo,
}

impl CueControl {
    /// Its names among the [`PROMPT_CONTROLS`](crate::PROMPT_CONTROLS).
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Jump => &["jump"],
            Self::Boost => &["catch", "jump"],
            Self::Slide => &["slide"],
            Self::Dash => &["dash"],
            Self::Hook => &["hook"],
            Self::Throw => &["throw"],
            Self::Rail => &["rail"],
            Self::Catch => &["catch"],
            Self::Turbo => &["turbo"],
        }
    }

    pub(crate) fn action(self) -> Action {
        match self {
            Self::Jump | Self::Boost => Action::Jump,
            Self::Slide => Action::Slide,
            Self::Dash => Action::Dash,
            Self::Hook => Action::Hook,
            Self::Throw => Action::Primary,
            Self::Rail => Action::Secondary,
            Self::Catch => Action::Catch,
            Self::Turbo => Action::Turbo,
        }
    }
}

/// What sets a cue's moment.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum CueTrigger {
    /// Passing a point, seen from above.
    Point(Vec3),
    /// A prop or a trap coming within reach of a catch.
    Incoming,
    RailCharged,
    TurboCharged,
    /// The swing reaching the speed that the goal needs.
    WoundUp,
}

/// An entry of a goal's `cue` list.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Cue {
    pub(crate) verb: CueVerb,
    pub(crate) control: CueControl,
    pub(crate) trigger: CueTrigger,
}

/// A cue as it stands on one tick.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ActiveCue {
    pub verb: CueVerb,
    pub control: CueControl,
    /// From 0 as it appears to 1 when it is due.
    pub progress: f64,
}

impl ActiveCue {
    pub fn is_due(&self) -> bool {
        self.progress >= 1.0
    }
}

/// Remembers the player's last presses, so that a cue goes once it has been answered.
#[derive(Debug, Clone, Default)]
pub(crate) struct CueTracker {
    /// For each action, the time left in which its press counts as an answer.
    answered: [Ticks; Action::ALL.len()],
}

impl CueTracker {
    /// Call after every tick.
    pub(crate) fn observe(&mut self, me: &Player) {
        for (&action, left) in Action::ALL.iter().zip(&mut self.answered) {
            left.count_down();
            if me.has_pressed(action) {
                *left = ANSWER_TIME;
            }
        }
    }

    /// The first of the goal's cues that applies now.
    pub(crate) fn active_cue(&self, goal: &Goal, world: &World) -> Option<ActiveCue> {
        let me = Some(world.player(CourseRun::PLAYER)).filter(|me| me.is_standing())?;
        let is_answered =
            |cue: &Cue| cue.verb == CueVerb::Press && self.answered[cue.control.action() as usize].is_running();
        goal.cues.iter().filter(|cue| cue.is_pending(me) && !is_answered(cue)).find_map(|cue| {
            Some(ActiveCue { verb: cue.verb, control: cue.control, progress: cue.progress(goal, me, world)? })
        })
    }
}

impl Cue {
    /// Whether the player has yet to do what it asks.
    fn is_pending(&self, me: &Player) -> bool {
        let is_held = me.command().held().contains(self.control.action());
        match (self.verb, self.trigger) {
            (CueVerb::Release, CueTrigger::WoundUp) => is_held && (me.held_prop().is_some() || me.tether().is_some()),
            (CueVerb::Press, CueTrigger::WoundUp) => matches!(me.tether(), Some(Tether::Prop(_))),
            (CueVerb::Release, CueTrigger::Point(_)) if self.control == CueControl::Hook => me.tether().is_some(),
            (CueVerb::Release, _) => is_held,
            (CueVerb::Press | CueVerb::Hold, _) => !is_held,
        }
    }

    fn progress(&self, goal: &Goal, me: &Player, world: &World) -> Option<f64> {
        let tuning = world.level().tuning();
        let grace = if self.verb == CueVerb::Press { LEAD_SECONDS } else { 4.0 * LEAD_SECONDS };
        let approach = |seconds: f64| {
            (-grace..NOTICE_SECONDS).contains(&seconds).then(|| inverse_lerp(seconds, NOTICE_SECONDS, LEAD_SECONDS))
        };
        match self.trigger {
            CueTrigger::Point(point) => approach(seconds_to_pass(point, me)?),
            CueTrigger::Incoming => approach(seconds_to_catch(me, world)?),
            CueTrigger::RailCharged => {
                let reload = 1.0 - me.rail().reload().seconds() / tuning.rail.reload.seconds();
                Some(me.rail().charge(tuning)?.min(reload))
            }
            CueTrigger::TurboCharged => me
                .body()
                .is_braking()
                .then(|| inverse_lerp(me.body().turbo_charge(), 0.0, tuning.turbo.threshold.seconds())),
            CueTrigger::WoundUp => Some(inverse_lerp(me.swing().speed(tuning), 0.0, goal.throw_speed(tuning))),
        }
    }
}

/// The time to the closest approach, which is negative once it is past.
fn seconds_to_pass(point: Vec3, me: &Player) -> Option<f64> {
    let (offset, velocity) = (horizontal(point - me.position()), horizontal(me.velocity()));
    let seconds = offset.dot(&velocity) / Some(velocity.norm_squared()).filter(|squared| *squared > 1.0)?;
    ((offset - velocity * seconds).norm() <= MAX_MISS_DISTANCE).then_some(seconds)
}

/// The time until the next flying prop is in reach, or the next armed trap is touched.
fn seconds_to_catch(me: &Player, world: &World) -> Option<f64> {
    let tuning = world.level().tuning();
    let props = world.props().iter().filter(|prop| prop.is_flying() && prop.can_be_caught()).filter_map(|prop| {
        let (offset, velocity) = (me.chest(tuning) - prop.motion.position, prop.motion.velocity - me.velocity());
        let closing = velocity.dot(&offset) / offset.norm();
        (closing >= tuning.speeds().base).then(|| (offset.norm() - tuning.catch.reach) / closing)
    });
    let (half, travel) = (Vec3::repeat(tuning.body.radius), me.velocity() * NOTICE_SECONDS);
    let traps = world.level().arena().traps.iter().enumerate();
    let armed = traps.filter(|(index, _)| !world.actors().trap_disarmed_for(*index).is_running());
    let traps = armed.filter_map(|(_, trap)| Some(trap.sweep_box(me.chest(tuning), half, travel)? * NOTICE_SECONDS));
    props.chain(traps).min_by(f64::total_cmp)
}
