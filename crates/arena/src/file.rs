//! The top level of an arena file: its schema, and the order in which its entries are expanded.

use std::ops::RangeInclusive;
use std::path::Path;

use serde::Deserialize;
use systemflare_core::PlayerSet;
use systemflare_datafile::value::{Integer, Numbers};
use systemflare_datafile::{Document, FileError, Spanned};

use crate::appearance::{MaterialMap, standard_materials};
use crate::spawn::{PropEntry, SpawnEntry};
use crate::{
    Arena, ArenaBounds, ArenaCamera, BlockEntry, LineEntry, PadEntry, PortalEntry, Sky, SourceText, TrapEntry,
};

/// Format 2 added hulls, materials by face, invisible blocks, pads, portals, `players`, `core` and `camera`.
const FORMAT: u32 = 2;
const MAX_NAME_CHARS: usize = 40;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ArenaFile {
    name: Option<Spanned<String>>,
    bounds: Option<Spanned<BoundsEntry>>,
    players: Option<Spanned<Vec<PlayerCount>>>,
    core: Option<Spanned<Numbers<3>>>,
    camera: Option<Spanned<CameraEntry>>,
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
    #[serde(default)]
    pad: Vec<Spanned<PadEntry>>,
    #[serde(default)]
    portal: Vec<Spanned<PortalEntry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BoundsEntry {
    min: Numbers<3>,
    max: Numbers<3>,
}

type PlayerCount = Integer<1, { PlayerSet::CAPACITY as u64 }>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CameraEntry {
    position: Numbers<3>,
    target: Numbers<3>,
}

impl Arena {
    /// Reads, expands and validates an arena file, TOML or `.map`.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::from_file(crate::read_level_file(path)?.parse()?)
    }

    /// Like [`Self::read`], for a file that is already parsed.
    pub fn from_file(mut file: Document<'_>) -> Result<Self, FileError> {
        if let Some(span) = file.span_of(&["course"]) {
            return Err(file.error(span, "this is a course, which has goals, and not an arena"));
        }
        file.take_format(FORMAT)?;
        Self::expand(file.take_decoded()?, &file)
    }

    /// Like [`Self::from_file`], for a kind of file that has its own `format`, which the caller has taken.
    pub fn from_entries(file: &Document<'_>) -> Result<Self, FileError> {
        Self::expand(file.decode()?, file)
    }

    fn expand(entries: ArenaFile, file: &Document<'_>) -> Result<Self, FileError> {
        let mut arena = Self {
            name: entries.name.map_or_else(|| Ok("Untitled".to_owned()), |name| validate_name(name, file))?,
            bounds: entries.bounds.map(|bounds| validate_bounds(&bounds, file)).transpose()?,
            players: entries.players.map(|players| validate_players(&players, file)).transpose()?,
            core: entries.core.as_ref().map(|core| core.get_ref().0.into()),
            camera: entries.camera.map(|camera| validate_camera(&camera, file)).transpose()?,
            sky: entries.sky,
            blocks: Vec::new(),
            spawns: Vec::new(),
            props: Vec::new(),
            lines: Vec::new(),
            traps: Vec::new(),
            pads: Vec::new(),
            portals: Vec::new(),
            materials: standard_materials().into_iter().chain(entries.material).collect(),
            text: SourceText { text: file.text().into(), notes: file.notes().into() },
        };
        arena.add_blocks(&entries.block, file)?;
        arena.add_lines(&entries.line, file)?;
        arena.add_traps(&entries.trap, file)?;
        arena.add_pads(&entries.pad, file)?;
        arena.add_portals(&entries.portal, file)?;
        arena.add_spawns(&entries.spawn, file)?;
        arena.add_props(&entries.prop, file)?;
        if let Some(core) = &entries.core {
            arena.check_in_bounds("core", core.get_ref().0.into(), core.span(), file)?;
        }
        if arena.spawns.is_empty() {
            return Err(file.error(0..0, "an arena needs at least one `[[spawn]]`"));
        }
        Ok(arena)
    }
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

fn validate_players(
    entry: &Spanned<Vec<PlayerCount>>,
    file: &Document<'_>,
) -> Result<RangeInclusive<usize>, FileError> {
    if let [Integer(fewest), Integer(most)] = entry.get_ref()[..]
        && fewest <= most
    {
        return Ok(fewest as usize..=most as usize);
    }
    Err(file.error(entry.span(), "`players` is the fewest and then the most, such as `[2, 4]`"))
}

fn validate_camera(entry: &Spanned<CameraEntry>, file: &Document<'_>) -> Result<ArenaCamera, FileError> {
    let camera = ArenaCamera { position: entry.get_ref().position.0.into(), target: entry.get_ref().target.0.into() };
    if (camera.target - camera.position).norm() < 0.01 {
        return Err(file.error(entry.span(), "the camera's `target` must be apart from its `position`"));
    }
    Ok(camera)
}
