//! A finished run, and its TOML file.

use std::fmt::Write;

use serde::Deserialize;
use systemflare_core::{Ticks, Vec3};
use systemflare_datafile::value::{Integer, Number};
use systemflare_datafile::{FileError, SourceFile, Spanned};

use crate::goal::MAX_GOALS;

use crate::ghost::{Ghost, GhostFrame, GhostPosture, MAX_GHOST_FRAMES};

const FORMAT: u32 = 2;

/// A finished run.
#[derive(Debug, Clone, PartialEq)]
pub struct CourseRecord {
    /// The [`Self::RULES_VERSION`] under which it was set.
    pub rules: u32,
    /// The time at which each goal was met.
    pub splits: Vec<Ticks>,
    pub ghost: Ghost,
    /// A copy of the course file.
    pub course: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RecordFile {
    /// Absent in format 1, which means version 1.
    rules: Option<Integer<1, { u32::MAX as u64 }>>,
    splits: Spanned<Vec<Integer<1, { u32::MAX as u64 }>>>,
    course: String,
    ghost: Vec<Spanned<GhostFrameEntry>>,
}

/// The feet, the yaw, the posture, and the rope's end and the prop, each an empty list if there is none.
type GhostFrameEntry = (Vec<Number>, Number, Integer<0, 2>, Vec<Number>, Vec<Number>);

impl CourseRecord {
    /// Raise this when a change to the game's rules makes old times incomparable.
    pub const RULES_VERSION: u32 = 2;

    /// From the first move to the last goal.
    pub fn time(&self) -> Ticks {
        self.splits.iter().copied().max().unwrap_or_default()
    }

    /// Reads what [`Self::to_text`] wrote.
    pub fn read(source: &SourceFile) -> Result<Self, FileError> {
        let mut file = source.parse()?;
        file.take_format(FORMAT)?;
        let RecordFile { rules, splits, course, ghost } = file.decode()?;
        if !(1..=MAX_GOALS).contains(&splits.get_ref().len()) {
            return Err(file.error(splits.span(), format!("a record has from 1 to {MAX_GOALS} splits")));
        }
        if let Some(extra) = ghost.get(MAX_GHOST_FRAMES) {
            return Err(file.error(extra.span(), format!("this passes the limit of {MAX_GHOST_FRAMES} states")));
        }
        let validate = |entry: &Spanned<GhostFrameEntry>| {
            ghost_frame(entry.get_ref()).ok_or_else(|| file.error(entry.span(), "a point must be a list of 3 numbers"))
        };
        let ghost = Ghost(ghost.iter().map(validate).collect::<Result<_, _>>()?);
        Ok(Self {
            rules: rules.map_or(1, |rules| rules.0 as u32),
            splits: splits.get_ref().iter().map(|split| Ticks(split.0 as u32)).collect(),
            ghost,
            course,
        })
    }

    /// Whether the file is from a later version of the game, and so must not be treated as damaged.
    pub fn is_newer(source: &SourceFile) -> bool {
        source.parse().and_then(|mut file| file.take_format(u32::MAX)).is_ok_and(|format| format > FORMAT)
    }

    /// The ghost comes last, so that a file truncated at any byte fails to parse.
    pub fn to_text(&self) -> String {
        let splits: Vec<u32> = self.splits.iter().map(|split| split.0).collect();
        let course = toml::Value::from(self.course.as_str());
        let mut text =
            format!("format = {FORMAT}\nrules = {}\nsplits = {splits:?}\ncourse = {course}\nghost = [\n", self.rules);
        let point = |at: Option<Vec3>| at.map_or(String::new(), |at| format!("{:.2},{:.2},{:.2}", at.x, at.y, at.z));
        for &GhostFrame { position, yaw, posture, rope, prop } in &self.ghost.0 {
            let [position, rope, prop] = [Some(position), rope, prop].map(point);
            let _ = writeln!(text, "[[{position}],{yaw:.0},{},[{rope}],[{prop}]],", posture as u8);
        }
        text + "]"
    }
}

fn ghost_frame((position, Number(yaw), Integer(posture), rope, prop): &GhostFrameEntry) -> Option<GhostFrame> {
    let point = |numbers: &[Number]| match *numbers {
        [] => Some(None),
        [Number(x), Number(y), Number(z)] => Some(Some(Vec3::new(x, y, z))),
        _ => None,
    };
    let posture = [GhostPosture::Upright, GhostPosture::Airborne, GhostPosture::Low][*posture as usize];
    Some(GhostFrame { position: point(position)??, yaw: *yaw, posture, rope: point(rope)?, prop: point(prop)? })
}
