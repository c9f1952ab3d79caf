//! Spawn points for players and props: the `[[spawn]]` and `[[prop]]` entries, their expansion and validation.

use std::ops::Range;

use serde::Deserialize;
use systemflare_core::{PropKind, Vec3};
use systemflare_datafile::value::{Named, Number, Numbers};
use systemflare_datafile::{Document, FileError, Spanned};

use crate::Arena;
use crate::placement::{MirrorAxis, Repeat, placements};

const MAX_SPAWNS: usize = 256;
const MAX_PROPS: usize = 4000;
/// The most props within [`PILE_RADIUS`] of one prop. More is a mistake, such as a `repeat` with no `step`.
const MAX_PILE: usize = 250;
const PILE_RADIUS: f64 = 0.1;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SpawnPoint {
    /// The position of the feet.
    pub position: Vec3,
    /// In degrees.
    pub yaw: f64,
}

/// The initial placement of one of the arena's props.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PropSpawn {
    pub kind: PropKind,
    /// The centre.
    pub position: Vec3,
    /// The direction of its tip, in degrees.
    pub yaw: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SpawnEntry {
    position: Numbers<3>,
    #[serde(default)]
    yaw: Number,
    repeat: Option<Repeat>,
    #[serde(default)]
    mirror: Vec<Named<MirrorAxis>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PropEntry {
    kind: Named<PropKind>,
    position: Numbers<3>,
    #[serde(default)]
    yaw: Number,
    repeat: Option<Repeat>,
    #[serde(default)]
    mirror: Vec<Named<MirrorAxis>>,
}

impl Arena {
    pub(crate) fn add_spawns(&mut self, entries: &[Spanned<SpawnEntry>], file: &Document<'_>) -> Result<(), FileError> {
        for spanned in entries {
            let SpawnEntry { position, yaw, repeat, mirror } = spanned.get_ref();
            let copies = placements(*repeat, mirror);
            if self.spawns.len() + copies.len() > MAX_SPAWNS {
                return Err(file.limit_error(spanned.span(), MAX_SPAWNS, "spawns"));
            }
            for copy in copies {
                let position = copy.transform_point(position.0.into());
                self.check_in_bounds("spawn", position, spanned.span(), file)?;
                self.spawns.push(SpawnPoint { position, yaw: copy.transform_yaw(yaw.0) });
            }
        }
        Ok(())
    }

    pub(crate) fn add_props(&mut self, entries: &[Spanned<PropEntry>], file: &Document<'_>) -> Result<(), FileError> {
        for spanned in entries {
            let PropEntry { kind, position, yaw, repeat, mirror } = spanned.get_ref();
            let (first, copies) = (self.props.len(), placements(*repeat, mirror));
            if first + copies.len() > MAX_PROPS {
                return Err(file.limit_error(spanned.span(), MAX_PROPS, "props"));
            }
            for copy in copies {
                let position = copy.transform_point(position.0.into());
                self.check_in_bounds("prop", position, spanned.span(), file)?;
                self.props.push(PropSpawn { kind: kind.0, position, yaw: copy.transform_yaw(yaw.0) });
            }
            if let Some(position) = first_pile(&self.props, first) {
                let what = format!(
                    "props in one place, at {}; a `repeat` needs a `step` or a `turn` that moves its copies apart",
                    format_point(position)
                );
                return Err(file.limit_error(spanned.span(), MAX_PILE, &what));
            }
        }
        Ok(())
    }

    pub(crate) fn check_in_bounds(
        &self,
        what: &str,
        position: Vec3,
        span: Range<usize>,
        file: &Document<'_>,
    ) -> Result<(), FileError> {
        if self.bounds.is_some_and(|bounds| !bounds.contains(position)) {
            return Err(file.error(span, format!("the {what} at {} is outside the bounds", format_point(position))));
        }
        Ok(())
    }
}

/// The position of the first prop, from index `first` on, that has [`MAX_PILE`] earlier props at the same spot.
fn first_pile(props: &[PropSpawn], first: usize) -> Option<Vec3> {
    (first..props.len()).find_map(|index| {
        let position = props[index].position;
        let is_near = |other: &&PropSpawn| (other.position - position).norm_squared() <= PILE_RADIUS * PILE_RADIUS;
        (props[..index].iter().filter(is_near).count() >= MAX_PILE).then_some(position)
    })
}

fn format_point(point: Vec3) -> String {
    format!("[{:.1}, {:.1}, {:.1}]", point.x, point.y, point.z)
}
