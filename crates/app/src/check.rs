//! `systemflare check`.

use std::io::{Write, stdout};
use std::path::Path;

use crate::CliError;

pub(crate) fn run(file: &Path) -> Result<(), CliError> {
    let verdict = match systemflare_settings::check(file).transpose()? {
        Some(changes) if changes.is_empty() => "a valid settings file, with every default".to_owned(),
        Some(changes) => format!("a valid settings file, with {}", changes.join("; ")),
        None if let Some(verdict) = systemflare_server::check(file) => verdict?,
        None => systemflare_tools::check(file)?,
    };
    Ok(writeln!(stdout(), "{}: {verdict}", file.display())?)
}
