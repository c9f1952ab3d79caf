//! `systemflare check` for a server's config file and its ban list.

use std::path::Path;

use systemflare_core::Seed;
use systemflare_datafile::SourceFile;
use systemflare_store::UserDir;

use super::config_file::{HostSettings, describe};
use crate::HostError;
use crate::hosting::bans;

/// Validates and summarizes the file at `path`. Returns `None` if it is neither a server config nor a ban list.
pub fn check(path: &Path) -> Option<Result<String, HostError>> {
    // A tuning has a table `bots`, and a scenario a table `tuning`.
    const CONFIG_KEYS: [&str; 10] =
        ["password", "bind", "announce", "upnp", "mode", "arenas", "players", "skill", "bots", "tuning"];
    let source = SourceFile::read(path).ok()?;
    let file = source.parse().ok()?;
    let has_any = |keys: &[&str]| keys.iter().any(|key| file.has_value(key));
    // A file that sets nothing, or only `name`, can be recognized only by its file name.
    let is_bare = file.has_only(&["format", "name"]);
    let is_named = |name: &str| is_bare && path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
    if has_any(&["ticks", "spawn", "block"]) {
        None
    } else if has_any(&["ban"]) || is_named("bans.toml") {
        Some(check_bans(path))
    } else {
        (has_any(&CONFIG_KEYS) || is_named("server.toml")).then(|| check_config(path))
    }
}

fn check_config(path: &Path) -> Result<String, HostError> {
    let settings = HostSettings::read(Some(path), UserDir::find().as_ref())?;
    Ok(format!("a valid server config: {}", describe(&settings.to_config(Seed(0)))))
}

fn check_bans(path: &Path) -> Result<String, HostError> {
    let count = bans::read(path)?.len();
    Ok(format!("a valid list of bans, with {count} address{}", if count == 1 { "" } else { "es" }))
}
