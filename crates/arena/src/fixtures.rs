//! Speed lines (grind rails) and traps (trigger volumes): their `[[line]]` and `[[trap]]` entries, and expansion.

use serde::Deserialize;
use systemflare_core::{Aim, Spline, Vec3};
use systemflare_datafile::value::{Named, Number, Numbers};
use systemflare_datafile::{Document, FileError, Spanned};

use crate::Arena;
use crate::placement::{MirrorAxis, Repeat, placements};

const MAX_LINES: usize = 64;
const MAX_LINE_POINTS: usize = 64;
const MAX_TRAPS: usize = 128;

/// A `[[line]]` as written in an arena or a scenario.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LineEntry {
    points: Vec<Numbers<3>>,
    repeat: Option<Repeat>,
    #[serde(default)]
    mirror: Vec<Named<MirrorAxis>>,
}

/// A `[[trap]]` as written in an arena or a scenario.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrapEntry {
    center: Numbers<3>,
    size: Spanned<Numbers<3>>,
    #[serde(default)]
    yaw: Number,
    repeat: Option<Repeat>,
    #[serde(default)]
    mirror: Vec<Named<MirrorAxis>>,
}

/// An oriented trigger box that knocks down whoever enters it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Trap {
    pub center: Vec3,
    /// Width, height and depth in local space.
    pub size: Vec3,
    /// In degrees.
    pub yaw: f64,
}

impl Trap {
    /// Sweeps a box with centre `from` and half extents `half` against the trap, by a slab test in the trap's space.
    /// Returns the fraction of `displacement` at first contact.
    pub fn sweep_box(&self, from: Vec3, half: Vec3, travel: Vec3) -> Option<f64> {
        let reach = self.size / 2.0 + half;
        if (from - self.center).amax() > reach.sum() + travel.amax() {
            return None;
        }
        let into_own_space = Aim::new(self.yaw, 0.0).rotation().inverse();
        let (from, travel) = (into_own_space * (from - self.center), into_own_space * travel);
        let (enters, leaves) = (0..3).try_fold((0.0_f64, 1.0_f64), |(enters, leaves), axis| {
            if travel[axis].abs() < 1e-12 {
                return (from[axis].abs() < reach[axis]).then_some((enters, leaves));
            }
            let [low, high] = [-1.0, 1.0].map(|side| (side * reach[axis] - from[axis]) / travel[axis]);
            Some((enters.max(low.min(high)), leaves.min(low.max(high))))
        })?;
        (enters < leaves).then_some(enters)
    }
}

impl Arena {
    /// Expands `entries`, which were decoded from `file`, and appends the speed lines.
    pub fn add_lines(&mut self, entries: &[Spanned<LineEntry>], file: &Document<'_>) -> Result<(), FileError> {
        for spanned in entries {
            let LineEntry { points, repeat, mirror } = spanned.get_ref();
            let copies = placements(*repeat, mirror);
            if self.lines.len() + copies.len() > MAX_LINES {
                return Err(file.error(spanned.span(), format!("this passes the limit of {MAX_LINES} lines")));
            }
            for copy in copies {
                let placed = || points.iter().map(|point| copy.transform_point(point.0.into())).collect::<Vec<_>>();
                let cause = || format!("a line needs 2 to {MAX_LINE_POINTS} `points`, each apart from the one before");
                let cable = (points.len() <= MAX_LINE_POINTS).then(|| Spline::from_points(&placed())).flatten();
                self.lines.push(cable.ok_or_else(|| file.error(spanned.span(), cause()))?);
            }
        }
        Ok(())
    }

    /// Expands `entries`, which were decoded from `file`, and appends the traps.
    pub fn add_traps(&mut self, entries: &[Spanned<TrapEntry>], file: &Document<'_>) -> Result<(), FileError> {
        for spanned in entries {
            let TrapEntry { center, size, yaw, repeat, mirror } = spanned.get_ref();
            let (copies, sides) = (placements(*repeat, mirror), Vec3::from(size.get_ref().0));
            if sides.min() <= 0.0 {
                return Err(file.error(size.span(), "every side of `size` must be above 0"));
            }
            if self.traps.len() + copies.len() > MAX_TRAPS {
                return Err(file.error(spanned.span(), format!("this passes the limit of {MAX_TRAPS} traps")));
            }
            let placed = copies.iter().map(|copy| Trap {
                center: copy.transform_point(center.0.into()),
                size: sides,
                yaw: copy.transform_yaw(yaw.0),
            });
            self.traps.extend(placed);
        }
        Ok(())
    }
}
