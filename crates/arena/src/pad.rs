//! Launch pads (jump pads): the `[[pad]]` entry, its expansion, and the ballistic aim at a target.

use serde::Deserialize;
use systemflare_core::math::{UP, horizontal};
use systemflare_core::{DT, Tuning, Vec3};
use systemflare_datafile::value::{Named, Number, Numbers};
use systemflare_datafile::{Document, FileError, Spanned};

use crate::Arena;
use crate::placement::{MirrorAxis, Repeat, placements};
use crate::trigger_box::{Frame, TriggerBox, validate_size};

pub const MAX_PADS: usize = 256;
const DEFAULT_CLEARANCE: f64 = 4.0;
/// A `velocity` may be this much longer than Terminal, since its parts are written to a few decimals.
const ROUNDING: f64 = 0.01;

/// A `[[pad]]` as written in an arena or a scenario.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PadEntry {
    center: Numbers<3>,
    size: Spanned<Numbers<3>>,
    #[serde(default)]
    yaw: Number,
    target: Option<Numbers<3>>,
    clearance: Option<Spanned<Number>>,
    velocity: Option<Spanned<Numbers<3>>>,
    repeat: Option<Repeat>,
    #[serde(default)]
    mirror: Vec<Named<MirrorAxis>>,
}

/// A trigger box that throws whatever touches it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pad {
    pub volume: TriggerBox,
    pub push: Push,
}

/// How a pad throws.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Push {
    /// In multiples of Terminal.
    Velocity(Vec3),
    /// So that the feet come down on `point`, from a flight whose top is `clearance` above the higher end.
    Target { point: Vec3, clearance: f64 },
}

impl Pad {
    /// The velocity, in AU per second, that it gives a body whose feet are at `feet`. It is within Terminal, so a
    /// flight that would need more falls short.
    pub fn velocity_from(&self, feet: Vec3, tuning: &Tuning) -> Vec3 {
        let velocity = match self.push {
            Push::Velocity(velocity) => velocity * tuning.terminal,
            Push::Target { point, clearance } => {
                let gravity = tuning.scale(tuning.gravity).max(1e-6);
                let top = (point.y.max(self.volume.base().y) + clearance).max(feet.y);
                let [rise, fall] = [feet.y, point.y].map(|end| (2.0 * (top - end) / gravity).sqrt());
                horizontal(point - feet) / (rise + fall).max(DT) + UP * (gravity * rise)
            }
        };
        velocity.cap_magnitude(tuning.terminal)
    }
}

impl Arena {
    /// Expands `entries`, which were decoded from `file`, and appends the pads.
    pub fn add_pads(&mut self, entries: &[Spanned<PadEntry>], file: &Document<'_>) -> Result<(), FileError> {
        for spanned in entries {
            let entry = spanned.get_ref();
            let (size, push) = (validate_size(&entry.size, file)?, validate_push(spanned, file)?);
            let copies = placements(entry.repeat, &entry.mirror);
            if self.pads.len() + copies.len() > MAX_PADS {
                return Err(file.limit_error(spanned.span(), MAX_PADS, "pads"));
            }
            for copy in copies {
                let push = match push {
                    Push::Velocity(velocity) => Push::Velocity(copy.linear * velocity),
                    Push::Target { point, clearance } => {
                        let point = copy.transform_point(point);
                        self.check_destination("target", point, spanned, file)?;
                        Push::Target { point, clearance }
                    }
                };
                let center = copy.transform_point(entry.center.0.into());
                let frame = Frame::new(center, copy.transform_yaw(entry.yaw.0), 0.0);
                self.pads.push(Pad { volume: TriggerBox { frame, size }, push });
            }
        }
        Ok(())
    }
}

fn validate_push(spanned: &Spanned<PadEntry>, file: &Document<'_>) -> Result<Push, FileError> {
    let PadEntry { target, clearance, velocity, .. } = spanned.get_ref();
    match (target, clearance, velocity) {
        (Some(_), Some(clearance), None) if clearance.get_ref().0 < 0.0 => {
            Err(file.error(clearance.span(), "`clearance` cannot be below 0"))
        }
        (Some(target), clearance, None) => Ok(Push::Target {
            point: target.0.into(),
            clearance: clearance.as_ref().map_or(DEFAULT_CLEARANCE, |clearance| clearance.get_ref().0),
        }),
        (None, Some(clearance), Some(_)) => Err(file.error(clearance.span(), "`clearance` applies only to a `target`")),
        (None, None, Some(velocity)) => {
            let push = Vec3::from(velocity.get_ref().0);
            if push.norm() > 1e-6 && push.norm() <= 1.0 + ROUNDING {
                return Ok(Push::Velocity(push));
            }
            let cause = "`velocity` is in multiples of Terminal, so its length must be above 0 and at most 1";
            Err(file.error(velocity.span(), cause))
        }
        (None, _, None) | (Some(_), _, Some(_)) => {
            Err(file.error(spanned.span(), "a pad needs either a `target` or a `velocity`"))
        }
    }
}
