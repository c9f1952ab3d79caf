//! `systemflare check`: validates a file of any kind that the game reads, and says what it holds.

use std::io::{Write, stdout};
use std::path::Path;

use crate::console;
use crate::error::CliError;

pub(crate) fn run(file: &Path) -> Result<(), CliError> {
    if let Some(description) = systemflare_career::check_profile(file) {
        return Ok(writeln!(stdout(), "{}: {}", file.display(), description?)?);
    }
    let description = match systemflare_settings::check(file).transpose()? {
        Some(changes) if changes.is_empty() => "a valid settings file, with every default".to_owned(),
        Some(changes) => format!("a valid settings file, with {}", changes.join("; ")),
        None if let Some(description) = systemflare_career::check_challenge(file) => description?,
        None if let Some(description) = systemflare_server::check(file) => description?,
        None => systemflare_tools::check(file, console::warn)?,
    };
    Ok(writeln!(stdout(), "{}: {description}", file.display())?)
}
