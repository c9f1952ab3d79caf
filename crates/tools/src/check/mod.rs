//! `systemflare check`: detects a stored file's kind, validates it and describes it.

mod course;
mod reachability;
mod spawns;

use std::path::Path;

use course::check_course;
use systemflare_arena::{Arena, read_level_file};
use systemflare_core::{TICK_RATE, Ticks, Tuning};
use systemflare_course::{BuiltInCourse, Course, CourseRecord};
use systemflare_datafile::{Document, FileError, SourceFile};
use systemflare_replay::{Replay, check_recording_index, is_replay};
use systemflare_sim::Level;
use systemflare_transport::lan::LeaseDir;
use systemflare_transport::{InstallationKey, KnownServers, ServerIdentity};

use crate::scenario::Scenario;

/// Validates any stored file but the settings and a server's config and bans, and returns one line about it. A TOML
/// file's kind is detected from its keys. `warn` is given what was left out of a `.map`, valid or not.
///
/// A path at which there is no file may be a built-in course's name.
pub fn check(path: &Path, mut warn: impl FnMut(&[FileError])) -> Result<String, FileError> {
    if is_replay(path) {
        return check_replay(path);
    }
    let built_in = path.to_str().filter(|_| !path.is_file()).and_then(BuiltInCourse::find);
    let source = built_in.map_or_else(|| read_level_file(path), |course| Ok(course.source()))?;
    warn(source.notes());
    let file = source.parse()?;
    let has_any = |keys: &[&str]| keys.iter().any(|key| file.span_of(&[key]).is_some());
    // An empty list has no keys to detect it by, so the file's name decides.
    let is_bare = file.has_only(&["format"]);
    let is_named = |name: &str| is_bare && path.file_name().is_some_and(|actual| actual.eq_ignore_ascii_case(name));

    if has_any(&["ticks", "player", "arena", "seed", "tuning"]) {
        let scenario = Scenario::read(path)?;
        warn(scenario.world().level().arena().notes());
        Ok(format!("a valid scenario with {}", pluralize(scenario.world().players().len(), "player")))
    } else if has_any(&["splits", "ghost"]) {
        check_record(&source)
    } else if has_any(&["course"]) {
        check_course(&source, &file)
    } else if has_any(&["name", "bounds", "sky", "material", "block", "spawn", "prop"]) {
        check_arena(&file)
    } else if has_any(&["server"]) || is_named("servers.toml") {
        Ok(format!("a valid list of known servers, with {}", pluralize(KnownServers::count(&source)?, "server")))
    } else if has_any(&["recording"]) || is_named("replays.toml") {
        Ok(format!("a valid index of recordings, with {}", pluralize(check_recording_index(file)?, "replay")))
    } else if has_any(&["router"]) {
        Ok(format!("a valid UPnP lease, of port {}", LeaseDir::port_of(path)?))
    } else if has_any(&["player_key"]) || is_named("player-key.toml") {
        Ok(format!("a valid player key, which servers know as {}", InstallationKey::open(path)?.public()))
    } else if has_any(&["key"]) || is_named("server-key.toml") {
        // The file is there, so opening it makes no new key.
        Ok(format!("a valid server key, with the fingerprint {}", ServerIdentity::open(path)?.fingerprint()))
    } else {
        Ok(format!("a valid tuning file, with Terminal at {}", Tuning::read(path)?.terminal))
    }
}

fn check_arena(file: &Document<'_>) -> Result<String, FileError> {
    let level = Level::new(Arena::from_file(file.clone())?, Tuning::default());
    let arena = level.arena();
    spawns::check_clear(&arena.spawns, &level, file)?;
    spawns::check_reachable(&level, file)?;
    let (pieces, spawns) = (pluralize(arena.blocks.len(), "convex piece"), pluralize(arena.spawns.len(), "spawn"));
    Ok(format!(
        "a valid arena, \"{}\", with {pieces}, {spawns} and {}",
        arena.name,
        pluralize(arena.props.len(), "prop")
    ))
}

fn check_replay(path: &Path) -> Result<String, FileError> {
    let mut replay = Replay::open(path)?;
    while replay.step()? {}
    let info = replay.info();
    let (length, players) = (seconds(info.length), pluralize(info.players, "player"));
    let state = if info.is_truncated { "a replay, cut short," } else { "a valid replay" };
    Ok(format!("{state} of {length} in \"{}\", with {players}", info.arena))
}

fn check_record(source: &SourceFile) -> Result<String, FileError> {
    let record = CourseRecord::read(source)?;
    let course = Course::read(&SourceFile::new("the course in the record", &record.course), &Tuning::default())?;
    let rules = if record.rules < CourseRecord::RULES_VERSION { ", under earlier rules" } else { "" };
    Ok(format!("a valid record of {} on \"{}\"{rules}", seconds(record.time()), course.name()))
}

/// Rounded down, as the game's clock is.
fn seconds(Ticks(ticks): Ticks) -> String {
    let hundredths = u64::from(ticks) * 100 / u64::from(TICK_RATE);
    format!("{}.{:02} s", hundredths / 100, hundredths % 100)
}

fn pluralize(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
