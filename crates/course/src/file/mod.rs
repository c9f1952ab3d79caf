//! Parsing and validation of a course file, which is an arena file with a `[course]` table.

mod goal_entry;

use std::sync::{Arc, OnceLock};

use goal_entry::{GoalEntry, HintTable};
use serde::Deserialize;
use systemflare_arena::Arena;
use systemflare_core::{Ticks, Tuning, Vec3};
use systemflare_datafile::value::{Integer, Named, Number, Numbers};
use systemflare_datafile::{Document, FileError, SourceFile, Spanned};
use systemflare_sim::Level;

use crate::goal::MAX_GOALS;
use crate::prompt::ShortText;
use crate::route::{LegAction, RouteLeg};
use crate::{Course, CourseKind, Launcher, TrialSet};

/// Format 2 added a goal's `checkpoint`, `cue` and `hint`. Format 3 added `set`, `move`, `shortcut`, the `dummy` goal,
/// more legs, and the keys of arena format 2.
const FORMAT: u32 = 3;
const MAX_LEGS: usize = 1000;
const MAX_LAUNCHERS: usize = 8;
const MAX_DUMMIES: usize = 15;
/// What fits under a trial's picture in the menu.
const MAX_MOVE_CHARS: usize = 24;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CourseTable {
    #[serde(default)]
    kind: Named<CourseKind>,
    #[serde(default)]
    about: ShortText,
    set: Option<Integer<1, { TrialSet::ALL.len() as u64 }>>,
    #[serde(default, rename = "move")]
    featured_move: ShortText<MAX_MOVE_CHARS>,
    #[serde(default)]
    rival: bool,
    #[serde(default)]
    goal: Vec<Spanned<GoalEntry>>,
    #[serde(default)]
    route: Vec<Spanned<LegEntry>>,
    #[serde(default)]
    shortcut: Vec<Spanned<LegEntry>>,
    #[serde(default)]
    launcher: Vec<Spanned<LauncherEntry>>,
    /// For every goal that has none of its own for that mistake.
    #[serde(default)]
    hint: HintTable,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LegEntry {
    #[serde(default, rename = "do")]
    action: Named<LegAction>,
    to: Option<Numbers<3>>,
    at: Option<Numbers<3>>,
    shoot: Option<Numbers<3>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LauncherEntry {
    position: Numbers<3>,
    speed: Number,
    every: Number,
    reach: Number,
}

impl Course {
    /// Parses and validates a course file, to be played under `tuning`.
    pub fn read(source: &SourceFile, tuning: &Tuning) -> Result<Self, FileError> {
        let mut file = source.parse()?;
        let table_span = file.span_of(&["course"]).unwrap_or_default();
        let table = file.take_table("course")?.ok_or_else(|| file.error(0..0, "a course needs a `[course]` table"))?;
        file.take_format(FORMAT)?;
        let (mut arena, decoded) = (Arena::from_entries(&file)?, table.decode::<CourseTable>()?);
        table.check_count(&decoded.goal, MAX_GOALS, "goals")?;
        table.check_count(&decoded.route, MAX_LEGS, "legs")?;
        table.check_count(&decoded.shortcut, MAX_LEGS, "legs")?;
        table.check_count(&decoded.launcher, MAX_LAUNCHERS, "launchers")?;
        let Named(kind) = decoded.kind;

        let (start, others) = (arena.spawns[0], arena.spawns[1..].to_vec());
        let mut dummies = if decoded.rival { Vec::new() } else { others };
        if !dummies.is_empty() {
            // A dummy that dies comes back at a spawn, which must not be the player's.
            arena.spawns.remove(0);
        }
        let level = Arc::new(Level::new(arena, tuning.clone()));
        let goals = validate_each(&decoded.goal, &table, |entry, offset| {
            entry.validate(offset, kind, &decoded.hint, &level, &mut dummies)
        })?;
        let error = match (kind, goals.is_empty()) {
            (CourseKind::Practice, false) => Some("a practice range has no goals".to_owned()),
            (CourseKind::Trial | CourseKind::Lesson, true) => Some("a course needs at least one `goal`".to_owned()),
            _ if dummies.len() > MAX_DUMMIES => Some(format!("this passes the limit of {MAX_DUMMIES} dummies")),
            _ if decoded.rival && !dummies.is_empty() => Some("a course with a `rival` has no dummies".to_owned()),
            _ if decoded.route.is_empty() && !decoded.shortcut.is_empty() => {
                Some("a course with a `shortcut` needs a `route` too".to_owned())
            }
            _ => None,
        };
        if let Some(cause) = error {
            return Err(table.error(table_span, cause));
        }
        Ok(Self {
            route: validate_each(&decoded.route, &table, LegEntry::validate)?,
            shortcut: validate_each(&decoded.shortcut, &table, LegEntry::validate)?,
            launchers: validate_each(&decoded.launcher, &table, |entry, _| entry.validate(tuning))?,
            description: decoded.about.0,
            set: decoded.set.map(|Integer(number)| TrialSet::ALL[number as usize - 1]),
            featured_move: decoded.featured_move.0,
            has_rival: decoded.rival,
            text: source.text().to_owned(),
            reference_run: OnceLock::new(),
            par: OnceLock::new(),
            kind,
            goals,
            level,
            start,
            dummies,
        })
    }

    /// The same file, read again under `tuning`.
    pub fn with_tuning(&self, tuning: &Tuning) -> Result<Self, FileError> {
        Self::read(&SourceFile::new(self.name(), &self.text), tuning)
    }
}

/// Converts a list of entries, and reports any error at its entry's line.
fn validate_each<T, U>(
    entries: &[Spanned<T>],
    file: &Document<'_>,
    mut convert: impl FnMut(&T, usize) -> Result<U, &'static str>,
) -> Result<Vec<U>, FileError> {
    let validate = |entry: &Spanned<T>| {
        convert(entry.get_ref(), entry.span().start).map_err(|cause| file.error(entry.span(), cause))
    };
    entries.iter().map(validate).collect()
}

impl LegEntry {
    fn validate(&self, offset: usize) -> Result<RouteLeg, &'static str> {
        let (Named(action), [to, at, shot]) =
            (self.action, [self.to, self.at, self.shoot].map(|point| point.map(|Numbers(point)| Vec3::from(point))));
        match (to, at) {
            (None, _) if action.needs_to() => Err("this leg needs a point to go `to`"),
            (_, None) if action.needs_at() => Err("this leg needs a point to aim `at`"),
            _ => Ok(RouteLeg { action, waypoint: to, aim_point: at, shot, offset }),
        }
    }
}

impl LauncherEntry {
    fn validate(&self, tuning: &Tuning) -> Result<Launcher, &'static str> {
        let [Number(speed), Number(every), Number(reach)] = [self.speed, self.every, self.reach];
        if !(0.2..=2.0).contains(&speed) {
            return Err("`speed` is a multiple of Terminal, from 0.2 to 2");
        }
        if !(0.5..=60.0).contains(&every) {
            return Err("`every` must be from 0.5 to 60 seconds");
        }
        let (position, every) = (self.position.0.into(), Ticks::from_seconds(every));
        Ok(Launcher { position, speed: speed * tuning.terminal, interval: every, range: reach })
    }
}
