//! Traps, the trigger volumes that knock players down: the `[[trap]]` entry, its expansion, and the swept test.

use serde::Deserialize;
use systemflare_core::{Aim, Vec3};
use systemflare_datafile::value::{Named, Number, Numbers};
use systemflare_datafile::{Document, FileError, Spanned};

use crate::Arena;
use crate::placement::{MirrorAxis, Repeat, placements};
use crate::trigger_box::slab_test;

const MAX_TRAPS: usize = 128;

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
    pub fn sweep_box(&self, from: Vec3, half: Vec3, displacement: Vec3) -> Option<f64> {
        let extents = self.size / 2.0 + half;
        if (from - self.center).amax() > extents.sum() + displacement.amax() {
            return None;
        }
        let to_local = Aim::new(self.yaw, 0.0).rotation().inverse();
        slab_test(to_local * (from - self.center), to_local * displacement, extents)
    }
}

impl Arena {
    /// Expands `entries`, which were decoded from `file`, and appends the traps.
    pub fn add_traps(&mut self, entries: &[Spanned<TrapEntry>], file: &Document<'_>) -> Result<(), FileError> {
        for spanned in entries {
            let TrapEntry { center, size, yaw, repeat, mirror } = spanned.get_ref();
            let (copies, sides) = (placements(*repeat, mirror), Vec3::from(size.get_ref().0));
            if sides.min() <= 0.0 {
                return Err(file.error(size.span(), "every side of `size` must be above 0"));
            }
            if self.traps.len() + copies.len() > MAX_TRAPS {
                return Err(file.limit_error(spanned.span(), MAX_TRAPS, "traps"));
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
