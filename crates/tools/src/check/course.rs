//! Checking a course, by having the route bot run each of its routes.

use std::sync::Arc;

use systemflare_core::Tuning;
use systemflare_course::{Course, CourseKind, RouteBot, RouteKind};
use systemflare_datafile::{Document, FileError, SourceFile};

use super::{pluralize, seconds, spawns};

/// The route bot's finishing proves that every goal can be reached.
pub(super) fn check_course(source: &SourceFile, file: &Document<'_>) -> Result<String, FileError> {
    let course = Arc::new(Course::read(source, &Tuning::default())?);
    let mut spawns = course.level.arena().spawns.clone();
    spawns.insert(0, course.start);
    spawns.dedup();
    spawns::check_clear(&spawns, &course.level, file)?;
    if course.kind == CourseKind::Practice {
        return Ok(format!("a valid practice range, \"{}\"", course.name()));
    }
    let time_by = |route| match RouteBot::run_route(&course, route) {
        Ok(record) => Ok(record.time()),
        Err(failure) => Err(source.error_at(failure.offset, &failure.cause)),
    };
    let (name, goals, obvious) = (course.name(), pluralize(course.goals.len(), "goal"), time_by(RouteKind::Obvious)?);
    let summary =
        format!("a valid course, \"{name}\", with {goals}, which the pacemaker finishes in {}", seconds(obvious));
    if !course.has_shortcut() {
        return Ok(summary);
    }
    let shortcut = time_by(RouteKind::Shortcut)?;
    if shortcut >= obvious {
        let cause = format!("the shortcut takes {}, and the route only {}", seconds(shortcut), seconds(obvious));
        return Err(file.error(file.span_of(&["course", "shortcut"]).unwrap_or_default(), cause));
    }
    Ok(format!("{summary}, or by its shortcut in {}", seconds(shortcut)))
}
