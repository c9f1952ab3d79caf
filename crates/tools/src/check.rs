//! Validates a file of any kind that people edit.

use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use systemflare_arena::{Arena, Spawn};
use systemflare_core::{Tuning, Vec3};
use systemflare_course::{Course, Kind, Pacemaker, Record};
use systemflare_datafile::value::Numbers;
use systemflare_datafile::{Document, Error, Source, Spanned};
use systemflare_physics::Capsule;
use systemflare_sim::Level;

use crate::Scenario;

/// A spawn may be sunk this far into a surface, as one written on a slope is.
const SPAWN_SLACK: f64 = 0.15;

/// Reads an arena, a course, a record, a tuning file or a scenario, telling them apart by their keys, and says what it
/// holds.
pub fn check(path: &Path) -> Result<String, Error> {
    let source = Source::read(path)?;
    let file = source.parse()?;
    let has_any = |keys: &[&str]| keys.iter().any(|key| file.span_of(&[key]).is_some());

    if has_any(&["ticks", "player", "arena", "seed", "tuning"]) {
        let scenario = Scenario::from_file(file, path.parent().unwrap_or(path))?;
        Ok(format!("a valid scenario with {}", counted(scenario.world().players().len(), "player")))
    } else if has_any(&["splits", "ghost"]) {
        check_record(&source)
    } else if has_any(&["course"]) {
        check_course(&source, &file)
    } else if has_any(&["name", "bounds", "sky", "material", "block", "spawn", "prop"]) {
        let level = Level::new(Arena::from_file(file.clone())?, Tuning::default());
        let arena = level.arena();
        check_spawns(&arena.spawns, &level, &file)?;
        let (pieces, spawns) = (counted(arena.blocks.len(), "convex piece"), counted(arena.spawns.len(), "spawn"));
        Ok(format!(
            "a valid arena, \"{}\", with {pieces}, {spawns} and {}",
            arena.name,
            counted(arena.props.len(), "prop")
        ))
    } else {
        Ok(format!("a valid tuning file, with Terminal at {}", Tuning::from_file(file)?.terminal))
    }
}

fn check_record(source: &Source) -> Result<String, Error> {
    let record = Record::read(source)?;
    let course = Course::read(&Source::new("the course in the record", &record.course), &Tuning::default())?;
    Ok(format!("a valid record of {:.2} s on \"{}\"", record.time().seconds(), course.name()))
}

/// That the pacemaker gets through shows that every goal can be reached.
fn check_course(source: &Source, file: &Document<'_>) -> Result<String, Error> {
    let course = Arc::new(Course::read(source, &Tuning::default())?);
    let mut spawns = course.level.arena().spawns.clone();
    spawns.insert(0, course.start);
    spawns.dedup();
    check_spawns(&spawns, &course.level, file)?;
    if course.kind == Kind::Practice {
        return Ok(format!("a valid practice range, \"{}\"", course.name()));
    }
    let record = Pacemaker::run(&course).map_err(|stall| source.error_at(stall.offset, &stall.cause))?;
    let (name, goals, seconds) = (course.name(), counted(course.goals.len(), "goal"), record.time().seconds());
    Ok(format!("a valid course, \"{name}\", with {goals}, which the pacemaker finishes in {seconds:.2} s"))
}

fn check_spawns(spawns: &[Spawn], level: &Level, file: &Document<'_>) -> Result<(), Error> {
    #[derive(Deserialize)]
    struct Written {
        spawn: Vec<Spanned<Entry>>,
    }
    #[derive(Deserialize)]
    struct Entry {
        position: Numbers<3>,
    }
    let body = &level.tuning().body;
    let (mut entries, mut span) = (file.decode::<Written>()?.spawn.into_iter().peekable(), 0..0);
    for &Spawn { position: at, .. } in spawns {
        // An entry's copies follow it, so each is blamed on the last entry that was met.
        span = entries.next_if(|entry| Vec3::from(entry.get_ref().position.0) == at).map_or(span, |entry| entry.span());
        if level.terrain().penetration(&Capsule { feet: at, height: body.height, radius: body.radius }) > SPAWN_SLACK {
            return Err(
                file.error(span, format!("the spawn at [{:.1}, {:.1}, {:.1}] is inside a block", at.x, at.y, at.z))
            );
        }
    }
    Ok(())
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
