//! A finished run, and its TOML file.

use std::fmt::Write;
use std::path::Path;

use serde::Deserialize;
use systemflare_core::{Ticks, Tuning, Vec3};
use systemflare_datafile::value::{Integer, Number};
use systemflare_datafile::{FileError, SourceFile, Spanned};

use crate::ghost::{Ghost, GhostFrame, GhostPosture, MAX_GHOST_FRAMES};
use crate::goal::MAX_GOALS;
use crate::record_name::tuning_changes;

const FORMAT: u32 = 3;
/// Room for the largest course, and the longest ghost.
const MAX_FILE_MEBIBYTES: u64 = 16;

/// A finished run.
#[derive(Debug, Clone, PartialEq)]
pub struct CourseRecord {
    /// The [`Self::RULES_VERSION`] under which it was set.
    pub rules: u32,
    /// Who ran it, if that is known. It may come from another person's file, so sanitise it before showing it.
    pub runner: Option<String>,
    /// The numbers of its tuning that differ from the standard ones, a line for each. Before format 3 it is not known.
    pub(crate) tuning: Option<String>,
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
    runner: Option<String>,
    tuning_changes: Option<String>,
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

    /// The same run, saying who ran it and under which tuning, to be sent to somebody else.
    #[must_use]
    pub fn signed(self, runner: &str, tuning: &Tuning) -> Self {
        Self { runner: Some(runner.to_owned()), tuning: Some(tuning_changes(tuning)), ..self }
    }

    /// The text of a record's file, which may be larger than other files.
    pub fn read_source(path: &Path) -> Result<SourceFile, FileError> {
        SourceFile::read_up_to(path, MAX_FILE_MEBIBYTES)
    }

    /// Reads what [`Self::to_text`] wrote.
    pub fn read(source: &SourceFile) -> Result<Self, FileError> {
        let mut file = source.parse()?;
        file.take_format(FORMAT)?;
        let RecordFile { rules, runner, tuning_changes: tuning, splits, course, ghost } = file.decode()?;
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
            runner,
            tuning,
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
        let mut text = format!("format = {FORMAT}\nrules = {}\nsplits = {splits:?}\n", self.rules);
        let texts = [
            ("runner", self.runner.as_ref()),
            ("tuning_changes", self.tuning.as_ref()),
            ("course", Some(&self.course)),
        ];
        for (key, value) in texts.into_iter().filter_map(|(key, value)| Some((key, value?))) {
            let _ = writeln!(text, "{key} = {}", toml::Value::from(value.as_str()));
        }
        text += "ghost = [\n";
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
