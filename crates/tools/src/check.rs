//! Validates a file of any kind that people edit.

use std::path::Path;

use systemflare_arena::Arena;
use systemflare_core::Tuning;
use systemflare_datafile::{Error, Source};

use crate::Scenario;

/// Reads an arena, a tuning file or a scenario, telling them apart by their keys, and says what it holds.
pub fn check(path: &Path) -> Result<String, Error> {
    let source = Source::read(path)?;
    let file = source.parse()?;
    let has_any = |keys: &[&str]| keys.iter().any(|key| file.span_of(&[key]).is_some());

    if has_any(&["ticks", "player", "arena", "seed", "tuning"]) {
        let scenario = Scenario::from_file(file, path.parent().unwrap_or(path))?;
        Ok(format!("a valid scenario with {}", counted(scenario.world().players().len(), "player")))
    } else if has_any(&["name", "bounds", "sky", "material", "block", "spawn", "prop"]) {
        let arena = Arena::from_file(file)?;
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

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
