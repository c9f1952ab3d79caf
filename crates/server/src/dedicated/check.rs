//! `systemflare check` for a server's config file and its ban list.

use std::path::Path;

use systemflare_datafile::SourceFile;
use systemflare_store::UserDir;

use super::config_file::HostSettings;
use crate::HostError;
use crate::hosting::bans;

/// Validates and summarizes the file at `path`. Returns `None` if it is neither a server config nor a ban list.
pub fn check(path: &Path) -> Option<Result<String, HostError>> {
    // A tuning has a table `bots`, and a scenario a table `tuning`.
    const CONFIG_KEYS: &str = "password bind announce upnp invite public relays rendezvous masters mode vote_modes \
        vote_mutators warm_up arenas duel_arenas team_size players skill bots tuning";
    let source = SourceFile::read(path).ok()?;
    let file = source.parse().ok()?;
    let has_any = |keys: &str| keys.split(' ').any(|key| file.has_value(key));
    // A file that sets nothing, or only `name`, can be recognized only by its file name.
    let is_bare = file.has_only(&["format", "name"]);
    let is_named = |name: &str| is_bare && path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
    if has_any("ticks spawn block") {
        None
    } else if has_any("ban") || is_named("bans.toml") {
        Some(check_bans(path))
    } else {
        (has_any(CONFIG_KEYS) || is_named("server.toml")).then(|| check_config(path))
    }
}

fn check_config(path: &Path) -> Result<String, HostError> {
    let settings = HostSettings::read(Some(path), UserDir::find().as_ref())?;
    Ok(format!("a valid server config: {}", settings.summary()))
}

fn check_bans(path: &Path) -> Result<String, HostError> {
    let bans = bans::read(path)?;
    let addresses = match bans.iter().filter(|ban| ban.address.is_some()).count() {
        1 => "1 address".to_owned(),
        count => format!("{count} addresses"),
    };
    let keys = match bans.iter().filter(|ban| ban.key.is_some()).count() {
        0 => String::new(),
        1 => " and 1 key".to_owned(),
        count => format!(" and {count} keys"),
    };
    Ok(format!("a valid list of bans, with {addresses}{keys}"))
}
