//! A goal as a course file writes it, with a lesson's checkpoint, cues and hints, and its validation.

use std::collections::BTreeMap;

use serde::Deserialize;
use systemflare_arena::SpawnPoint;
use systemflare_core::math::UP;
use systemflare_core::{Aim, BarrierId, PlayerId, Vec3};
use systemflare_datafile::value::{Integer, Named, Number, Numbers};
use systemflare_sim::Level;

use crate::cue::{Cue, CueTrigger};
use crate::prompt::Prompt;
use crate::{CourseKind, CueControl, CueVerb, Gate, Goal, GoalAction, GoalKind, Mistake, TargetDummy};

const MAX_CUES: usize = 8;
const DEFAULT_GATE_RADIUS: f64 = 10.0;
/// How far, in AU, a `smash` point may be from its barrier's centre.
const SMASH_TOLERANCE: f64 = 2.0;

pub(super) type HintTable = BTreeMap<Mistake, Prompt>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GoalEntry {
    gate: Option<Numbers<3>>,
    yaw: Option<Number>,
    radius: Option<Number>,
    speed: Option<Named<MinSpeed>>,
    smash: Option<Numbers<3>>,
    dummy: Option<Numbers<3>>,
    armored: Option<bool>,
    #[serde(rename = "do")]
    action: Option<Named<GoalAction>>,
    count: Option<Integer<1, 100>>,
    #[serde(default)]
    prompt: Prompt,
    checkpoint: Option<CheckpointEntry>,
    #[serde(default)]
    cue: Vec<CueEntry>,
    #[serde(default)]
    hint: HintTable,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CheckpointEntry {
    position: Numbers<3>,
    #[serde(default)]
    yaw: Number,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CueEntry {
    press: Option<Named<CueControl>>,
    hold: Option<Named<CueControl>>,
    release: Option<Named<CueControl>>,
    at: Option<Numbers<3>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum MinSpeed {
    Chained,
    High,
}

impl GoalEntry {
    /// A `dummy` goal adds its post to `dummies`.
    pub(super) fn validate(
        &self,
        offset: usize,
        course: CourseKind,
        shared_hints: &HintTable,
        level: &Level,
        dummies: &mut Vec<SpawnPoint>,
    ) -> Result<Goal, &'static str> {
        let hints: BTreeMap<_, _> =
            shared_hints.iter().chain(&self.hint).map(|(mistake, advice)| (*mistake, advice.0.clone())).collect();
        if course != CourseKind::Lesson && (self.checkpoint.is_some() || !self.cue.is_empty() || !hints.is_empty()) {
            return Err("`checkpoint`, `cue` and `hint` apply only to a lesson");
        }
        if self.cue.len() > MAX_CUES {
            return Err("a goal has at most 8 cues");
        }
        let kind = match (self.gate, self.smash, self.dummy, self.action) {
            (None, ..) if self.radius.is_some() || self.speed.is_some() => {
                return Err("`radius` and `speed` apply only to a `gate`");
            }
            (None, _, None, _) if self.yaw.is_some() => return Err("`yaw` applies only to a `gate` or a `dummy`"),
            (_, _, None, _) if self.armored.is_some() => return Err("`armored` applies only to a `dummy`"),
            (.., None) if self.count.is_some() => return Err("`count` applies only to a `do`"),
            (Some(Numbers(center)), None, None, None) => GoalKind::Pass(self.gate_at(center.into(), level)?),
            (None, Some(Numbers(point)), None, None) => GoalKind::Smash(barrier_at(point.into(), level)?),
            (None, None, Some(Numbers(feet)), None) => GoalKind::Dummy(self.dummy_at(feet.into(), level, dummies)?),
            (None, None, None, Some(Named(action))) => {
                GoalKind::Do(action, self.count.map_or(1, |Integer(count)| count as u32))
            }
            _ => return Err("a goal needs exactly one of `gate`, `smash`, `dummy` and `do`"),
        };
        Ok(Goal {
            kind,
            prompt: self.prompt.0.clone(),
            offset,
            checkpoint: self.checkpoint.as_ref().map(|checkpoint| checkpoint.validate(level)).transpose()?,
            hints,
            cues: self.cue.iter().map(CueEntry::validate).collect::<Result<_, _>>()?,
        })
    }

    /// A dummy over nothing, or out of bounds, would take itself out.
    fn dummy_at(
        &self,
        position: Vec3,
        level: &Level,
        dummies: &mut Vec<SpawnPoint>,
    ) -> Result<TargetDummy, &'static str> {
        if level.arena().bounds.is_some_and(|bounds| !bounds.contains(position)) {
            return Err("the dummy is outside the bounds");
        }
        if !is_on_floor(position, level) {
            return Err("the dummy must be on a floor");
        }
        let post = SpawnPoint { position, yaw: self.yaw.unwrap_or_default().0 };
        dummies.push(post);
        Ok(TargetDummy { player: PlayerId(dummies.len() as u16), post, is_armored: self.armored.unwrap_or_default() })
    }

    fn gate_at(&self, center: Vec3, level: &Level) -> Result<Gate, &'static str> {
        let (radius, speeds) =
            (self.radius.map_or(DEFAULT_GATE_RADIUS, |Number(radius)| radius), level.tuning().speeds());
        if !(1.0..=100.0).contains(&radius) {
            return Err("`radius` must be from 1 to 100");
        }
        if level.arena().bounds.is_some_and(|bounds| !bounds.contains(center)) {
            return Err("the gate is outside the bounds");
        }
        let min_speed = match self.speed {
            None => 0.0,
            Some(Named(MinSpeed::Chained)) => speeds.chained,
            Some(Named(MinSpeed::High)) => speeds.high,
        };
        Ok(Gate { center, axis: Aim::new(self.yaw.unwrap_or_default().0, 0.0).forward(), radius, min_speed })
    }
}

fn barrier_at(point: Vec3, level: &Level) -> Result<BarrierId, &'static str> {
    let distances = level.barriers().iter().map(|barrier| (barrier.center - point).norm());
    let nearest =
        distances.zip(0..).min_by(|a, b| a.0.total_cmp(&b.0)).filter(|(distance, _)| *distance <= SMASH_TOLERANCE);
    nearest.map(|(_, index)| BarrierId(index)).ok_or("`smash` must be the `center` of a barrier")
}

fn is_on_floor(feet: Vec3, level: &Level) -> bool {
    let height = level.tuning().body.height;
    level.terrain().raycast(feet + UP * height / 2.0, -UP, height).is_some()
}

impl CheckpointEntry {
    /// A checkpoint over nothing, or out of bounds, would fail the player for ever.
    fn validate(&self, level: &Level) -> Result<SpawnPoint, &'static str> {
        let position = Vec3::from(self.position.0);
        if level.arena().bounds.is_some_and(|bounds| !bounds.contains(position)) {
            return Err("the checkpoint is outside the bounds");
        }
        if !is_on_floor(position, level) {
            return Err("the checkpoint must be on a floor");
        }
        Ok(SpawnPoint { position, yaw: self.yaw.0 })
    }
}

impl CueEntry {
    fn validate(&self) -> Result<Cue, &'static str> {
        let (verb, control) = match (self.press, self.hold, self.release) {
            (Some(Named(control)), None, None) => (CueVerb::Press, control),
            (None, Some(Named(control)), None) => (CueVerb::Hold, control),
            (None, None, Some(Named(control))) => (CueVerb::Release, control),
            _ => return Err("a cue needs exactly one of `press`, `hold` and `release`"),
        };
        let trigger = match (self.at, verb, control) {
            (Some(Numbers(point)), ..) => CueTrigger::Point(point.into()),
            (None, CueVerb::Press, CueControl::Catch) => CueTrigger::Incoming,
            (None, CueVerb::Release, CueControl::Rail) => CueTrigger::RailCharged,
            (None, CueVerb::Release, CueControl::Turbo) => CueTrigger::TurboCharged,
            (None, CueVerb::Press | CueVerb::Release, CueControl::Throw) => CueTrigger::WoundUp,
            _ => return Err("this cue needs a point to be due `at`"),
        };
        Ok(Cue { verb, control, trigger })
    }
}
