//! The top level of an arena file: its schema, its spawns and props, and their validation.

use std::ops::Range;
use std::path::Path;

use serde::Deserialize;
use systemflare_core::{PropKind, Vec3};
use systemflare_datafile::value::{Named, Number, Numbers};
use systemflare_datafile::{Document, FileError, SourceFile, Spanned};

use crate::appearance::{MaterialMap, standard_materials};
use crate::placement::{MirrorAxis, Placement, Repeat, placements};
use crate::{Arena, ArenaBounds, BlockEntry, LineEntry, PropSpawn, Sky, SpawnPoint, TrapEntry};

const FORMAT: u32 = 1;
const MAX_SPAWNS: usize = 256;
const MAX_PROPS: usize = 4000;
/// The most props within [`PILE_RADIUS`] of one prop. More is a mistake, such as a `repeat` with no `step`.
const MAX_PILE: usize = 250;
const PILE_RADIUS: f64 = 0.1;
const MAX_NAME_CHARS: usize = 40;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ArenaFile {
    name: Option<Spanned<String>>,
    bounds: Option<Spanned<BoundsEntry>>,
    #[serde(default)]
    sky: Sky,
    #[serde(default)]
    material: MaterialMap,
    #[serde(default)]
    block: Vec<Spanned<BlockEntry>>,
    #[serde(default)]
    spawn: Vec<Spanned<SpawnEntry>>,
    #[serde(default)]
    prop: Vec<Spanned<PropEntry>>,
    #[serde(default)]
    line: Vec<Spanned<LineEntry>>,
    #[serde(default)]
    trap: Vec<Spanned<TrapEntry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BoundsEntry {
    min: Numbers<3>,
    max: Numbers<3>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SpawnEntry {
    position: Numbers<3>,
    #[serde(default)]
    yaw: Number,
    repeat: Option<Repeat>,
    #[serde(default)]
    mirror: Vec<Named<MirrorAxis>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PropEntry {
    kind: Named<PropKind>,
    position: Numbers<3>,
    #[serde(default)]
    yaw: Number,
    repeat: Option<Repeat>,
    #[serde(default)]
    mirror: Vec<Named<MirrorAxis>>,
}

impl Arena {
    /// Reads, expands and validates an arena file.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::from_file(SourceFile::read(path)?.parse()?)
    }

    /// Like [`Self::read`], for a file that is already parsed.
    pub fn from_file(mut file: Document<'_>) -> Result<Self, FileError> {
        file.take_format(FORMAT)?;
        let written: ArenaFile = file.decode()?;
        let mut arena = Self {
            name: written.name.map_or_else(|| Ok("Untitled".to_owned()), |name| validate_name(name, &file))?,
            bounds: written.bounds.map(|bounds| validate_bounds(&bounds, &file)).transpose()?,
            sky: written.sky,
            blocks: Vec::new(),
            spawns: Vec::new(),
            props: Vec::new(),
            lines: Vec::new(),
            traps: Vec::new(),
            materials: standard_materials().into_iter().chain(written.material).collect(),
            text: crate::SourceText(file.text().into()),
        };
        arena.add_blocks(&written.block, &file)?;
        arena.add_lines(&written.line, &file)?;
        arena.add_traps(&written.trap, &file)?;

        let mut spawns =
            PlacedList { list: Vec::new(), what: "spawn", limit: MAX_SPAWNS, bounds: arena.bounds, file: &file };
        for spanned in &written.spawn {
            let SpawnEntry { position, yaw, repeat, mirror } = spanned.get_ref();
            spawns.add(spanned.span(), *position, &placements(*repeat, mirror), |position, copy| SpawnPoint {
                position,
                yaw: copy.transform_yaw(yaw.0),
            })?;
        }
        let mut props =
            PlacedList { list: Vec::new(), what: "prop", limit: MAX_PROPS, bounds: arena.bounds, file: &file };
        for spanned in &written.prop {
            let PropEntry { kind, position, yaw, repeat, mirror } = spanned.get_ref();
            let first = props.list.len();
            props.add(spanned.span(), *position, &placements(*repeat, mirror), |position, copy| PropSpawn {
                kind: kind.0,
                position,
                yaw: copy.transform_yaw(yaw.0),
            })?;
            if let Some(at) = first_pile(&props.list, first) {
                let cause = format!(
                    "this passes the limit of {MAX_PILE} props in one place, at [{:.1}, {:.1}, {:.1}]; \
                     a `repeat` needs a `step` or a `turn` that moves its copies apart",
                    at.x, at.y, at.z
                );
                return Err(file.error(spanned.span(), cause));
            }
        }
        if spawns.list.is_empty() {
            return Err(file.error(0..0, "an arena needs at least one `[[spawn]]`"));
        }
        Ok(Self { spawns: spawns.list, props: props.list, ..arena })
    }
}

/// Collects the copies of spawns or props, checking their count and that each is inside the bounds.
struct PlacedList<'a, T> {
    list: Vec<T>,
    what: &'static str,
    limit: usize,
    bounds: Option<ArenaBounds>,
    file: &'a Document<'a>,
}

impl<T> PlacedList<'_, T> {
    fn add(
        &mut self,
        span: Range<usize>,
        Numbers(position): Numbers<3>,
        copies: &[Placement],
        make: impl Fn(Vec3, &Placement) -> T,
    ) -> Result<(), FileError> {
        let Self { what, limit: most, .. } = *self;
        if self.list.len() + copies.len() > most {
            return Err(self.file.error(span, format!("this passes the limit of {most} {what}s")));
        }
        for copy in copies {
            let at = copy.transform_point(position.into());
            if self.bounds.is_some_and(|bounds| !bounds.contains(at)) {
                let cause = format!("the {what} at [{:.1}, {:.1}, {:.1}] is outside the bounds", at.x, at.y, at.z);
                return Err(self.file.error(span, cause));
            }
            self.list.push(make(at, copy));
        }
        Ok(())
    }
}

/// The position of the first prop, from index `first` on, that has [`MAX_PILE`] earlier props at the same spot.
fn first_pile(props: &[PropSpawn], first: usize) -> Option<Vec3> {
    (first..props.len()).find_map(|index| {
        let at = props[index].position;
        let is_near = |other: &&PropSpawn| (other.position - at).norm_squared() <= PILE_RADIUS * PILE_RADIUS;
        (props[..index].iter().filter(is_near).count() >= MAX_PILE).then_some(at)
    })
}

fn validate_name(name: Spanned<String>, file: &Document<'_>) -> Result<String, FileError> {
    let text = name.get_ref().trim();
    if text.is_empty() || text.chars().count() > MAX_NAME_CHARS || text.contains(char::is_control) {
        return Err(file.error(name.span(), format!("`name` must be one line of 1 to {MAX_NAME_CHARS} characters")));
    }
    Ok(text.to_owned())
}

fn validate_bounds(entry: &Spanned<BoundsEntry>, file: &Document<'_>) -> Result<ArenaBounds, FileError> {
    let bounds = ArenaBounds { min: entry.get_ref().min.0.into(), max: entry.get_ref().max.0.into() };
    if bounds.min < bounds.max {
        Ok(bounds)
    } else {
        Err(file.error(entry.span(), "`min` must be below `max` on every axis"))
    }
}
