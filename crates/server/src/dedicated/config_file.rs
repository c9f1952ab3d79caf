//! Reading and validating the server's config file. `assets/server.toml` documents each key and holds its default.

use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use systemflare_arena::Arena;
use systemflare_core::{Seed, Skill, Tuning};
use systemflare_datafile::value::{Integer, Named};
use systemflare_datafile::{Document, SourceFile, Spanned};
use systemflare_sim::{Level, Mode};
use systemflare_store::UserDir;
use systemflare_transport::Admission;

use super::assets::AssetLocator;
use crate::{HostConfig, HostError, MAX_PLAYERS, ServerRules, parse};

pub(super) const DEFAULTS: &str = include_str!("../../../../assets/server.toml");
const FORMAT: u32 = 1;
const MAX_ARENAS: usize = 64;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ServerToml {
    name: Spanned<String>,
    password: Spanned<String>,
    bind: Spanned<String>,
    announce: bool,
    upnp: bool,
    mode: Spanned<String>,
    arenas: Spanned<Vec<Spanned<String>>>,
    tuning: Spanned<String>,
    players: Integer<1, { MAX_PLAYERS as u64 }>,
    bots: Integer<0, { MAX_PLAYERS as u64 }>,
    skill: Spanned<Vec<Named<Skill>>>,
}

/// The validated config, with its arenas and tuning loaded.
pub(super) struct HostSettings {
    pub(super) name: String,
    /// Empty for none.
    pub(super) password: String,
    pub(super) bind: SocketAddr,
    pub(super) announce: bool,
    pub(super) upnp: bool,
    pub(super) mode: Mode,
    /// Never empty.
    pub(super) arenas: Vec<Arena>,
    pub(super) tuning: Tuning,
    pub(super) players: usize,
    pub(super) bots: usize,
    pub(super) skills: Vec<Skill>,
    /// Finds files relative to the config, for the console's `arena` command.
    pub(super) assets: AssetLocator,
}

impl HostSettings {
    /// Reads the file at `path` over the defaults. With no path, it returns the defaults.
    pub(super) fn read(path: Option<&Path>, user_dir: Option<&UserDir>) -> Result<Self, HostError> {
        let defaults = SourceFile::new("server.toml", DEFAULTS);
        let custom = path.map(SourceFile::read).transpose()?;
        let mut file = custom.as_ref().unwrap_or(&defaults).parse()?;
        let mut fallback = defaults.parse()?;
        file.take_format(FORMAT)?;
        fallback.take_format(FORMAT)?;
        let assets =
            path.map_or_else(|| AssetLocator::in_working_dir(user_dir), |path| AssetLocator::beside(path, user_dir));
        Self::validate(&file.with_defaults(&fallback), assets)
    }

    fn validate(file: &Document<'_>, assets: AssetLocator) -> Result<Self, HostError> {
        let keys: ServerToml = file.decode()?;
        if !(1..=MAX_ARENAS).contains(&keys.arenas.get_ref().len()) {
            return Err(file.error(keys.arenas.span(), format!("expected from 1 to {MAX_ARENAS} arenas")).into());
        }
        if keys.skill.get_ref().is_empty() {
            return Err(file.error(keys.skill.span(), "expected at least one skill").into());
        }
        let arena = |name| load_named(file, name, |name| assets.arena(name));
        Ok(Self {
            name: parse_value(file, &keys.name, parse::server_name)?,
            password: parse_value(file, &keys.password, parse::password)?,
            bind: parse_value(file, &keys.bind, parse::bind_address)?,
            announce: keys.announce,
            upnp: keys.upnp,
            mode: parse_value(file, &keys.mode, parse::mode)?,
            arenas: keys.arenas.get_ref().iter().map(arena).collect::<Result<_, _>>()?,
            tuning: load_named(file, &keys.tuning, |name| assets.tuning(name))?,
            players: keys.players.0 as usize,
            bots: keys.bots.0 as usize,
            skills: keys.skill.get_ref().iter().map(|skill| skill.0).collect(),
            assets,
        })
    }

    pub(super) fn to_config(&self, seed: Seed) -> HostConfig {
        let level = |arena: &Arena| Arc::new(Level::new(arena.clone(), self.tuning.clone()));
        let rules = ServerRules {
            name: self.name.clone(),
            password: Some(self.password.clone()).filter(|password| !password.is_empty()),
            mode: self.mode,
            rotation: self.arenas.iter().map(level).collect(),
            max_players: self.players,
            bots: self.bots,
            skills: self.skills.clone(),
            seed,
            intermission: crate::logic::INTERMISSION,
        };
        HostConfig { rules, bind: self.bind, admission: Admission::Anybody, announce: self.announce, upnp: self.upnp }
    }
}

/// Parses one string value, and reports an error at its line.
fn parse_value<T>(
    file: &Document<'_>,
    text: &Spanned<String>,
    read: fn(&str) -> Result<T, String>,
) -> Result<T, HostError> {
    Ok(read(text.get_ref()).map_err(|cause| file.error(text.span(), cause))?)
}

/// Loads the file that `name` refers to. A missing file is reported at `name`; an invalid one, in that file.
fn load_named<T>(
    file: &Document<'_>,
    name: &Spanned<String>,
    find: impl FnOnce(&str) -> Result<T, HostError>,
) -> Result<T, HostError> {
    match find(name.get_ref()) {
        Err(HostError::NotFound(cause)) => Err(file.error(name.span(), cause).into()),
        result => result,
    }
}

/// A one-line summary of the config, without its password.
pub(super) fn describe(HostConfig { rules, bind, announce, upnp, .. }: &HostConfig) -> String {
    let arenas: Vec<&str> = rules.rotation.iter().map(|level| level.arena().name.as_str()).collect();
    let skills = rules.skills.iter().map(|skill| skill.name()).collect::<Vec<_>>().join(", ");
    let mut parts = vec![
        format!("\"{}\" at {bind}: {} on {}", rules.name, rules.mode.info().name, arenas.join(", ")),
        format!("up to {} playing", rules.max_players),
    ];
    let options = [
        (rules.bots > 0, format!("bots fill to {} ({skills})", rules.bots.min(rules.max_players))),
        (rules.password.is_some(), "a password".to_owned()),
        (!announce, "not announced".to_owned()),
        (*upnp, "UPnP".to_owned()),
    ];
    parts.extend(options.into_iter().filter_map(|(applies, text)| applies.then_some(text)));
    parts.join("; ")
}
