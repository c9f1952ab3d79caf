//! A finished run, its TOML file, and the name under which that is saved.

use std::fmt::Write;

use serde::Deserialize;
use systemflare_core::{Ticks, Tuning, Vec3};
use systemflare_datafile::value::{Integer, Number};
use systemflare_datafile::{FileError, SourceFile, Spanned};

use crate::file::MAX_GOALS;
use crate::ghost::MAX_GHOST_FRAMES;
use crate::{Course, CourseKind, Ghost, GhostFrame, GhostPosture, GoalKind};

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

impl Course {
    /// The file name of its best run. Incomparable times get different names: the name hashes the layout and any
    /// changed tuning, and has a trial's rules version. Colours, scenery and text do not affect it.
    pub fn record_name(&self) -> String {
        self.record_name_under(CourseRecord::RULES_VERSION)
    }

    /// The names that a trial's record had under each earlier version of the rules, the latest first.
    pub fn earlier_record_names(&self) -> impl Iterator<Item = String> {
        (1..CourseRecord::RULES_VERSION)
            .rev()
            .filter(|_| self.kind == CourseKind::Trial)
            .map(|rules| self.record_name_under(rules))
    }

    fn record_name_under(&self, rules: u32) -> String {
        let suffix =
            if rules > 1 && self.kind == CourseKind::Trial { format!("-rules-{rules}") } else { String::new() };
        let (arena, tuning) = (self.level.arena(), self.level.tuning());
        let corners = self.level.solids().flat_map(|(shape, _)| <[Vec3; 2]>::from(shape.bounds()));
        let goals = self.goals.iter().map(|goal| match goal.kind {
            GoalKind::Pass(gate) => gate.center + gate.axis * gate.radius,
            GoalKind::Smash(barrier) => self.level.barriers()[barrier.index()].center,
            GoalKind::Do(_, count) => Vec3::repeat(count.into()),
        });
        let points = corners.chain(goals).chain(arena.props.iter().map(|prop| prop.position));
        let lines = arena.lines.iter().flat_map(|line| line.points());
        let points = points.chain(lines).chain(arena.traps.iter().flat_map(|trap| [trap.center, trap.size]));
        let parts = points.chain([self.start.position]).flat_map(<[f64; 3]>::from);
        let layout = fnv1a(parts.flat_map(|part| ((part * 100.0).round() as i64).to_le_bytes()));

        let slug_char = |letter: char| if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { '-' };
        let name: String = arena.name.chars().map(slug_char).collect();
        // Only changed numbers are hashed, so that the name survives a later version's new keys.
        let changes =
            tuning.entries().into_iter().zip(Tuning::default().entries()).filter(|(tuned, standard)| tuned != standard);
        match changes.map(|((key, number), _)| format!("{key} = {number}\n")).collect::<String>().as_str() {
            "" => format!("{name}-{layout:08x}{suffix}"),
            changes => format!("{name}-{layout:08x}-tuned-{:08x}{suffix}", fnv1a(changes.bytes())),
        }
    }
}

/// The standard library's hash may change between versions, and this one names files.
fn fnv1a(bytes: impl Iterator<Item = u8>) -> u32 {
    bytes.fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
