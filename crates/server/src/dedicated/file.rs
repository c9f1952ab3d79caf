//! The config file. `assets/server.toml` explains each key, and is the home of its default.

use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use systemflare_arena::Arena;
use systemflare_bots::Skill;
use systemflare_core::{Seed, Tuning};
use systemflare_datafile::value::{Named, Whole};
use systemflare_datafile::{Document, Source, Spanned};
use systemflare_sim::{Level, Mode};
use systemflare_store::Home;
use systemflare_transport::Admission;

use super::library::Library;
use crate::{Config, HostError, MOST_PLAYERS, Rules, words};

pub(super) const DEFAULTS: &str = include_str!("../../../../assets/server.toml");
const FORMAT: u32 = 1;
const MOST_ARENAS: usize = 64;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ConfigFile {
    name: Spanned<String>,
    password: Spanned<String>,
    bind: Spanned<String>,
    announce: bool,
    upnp: bool,
    mode: Spanned<String>,
    arenas: Spanned<Vec<Spanned<String>>>,
    tuning: Spanned<String>,
    players: Whole<1, { MOST_PLAYERS as u64 }>,
    bots: Whole<0, { MOST_PLAYERS as u64 }>,
    skill: Spanned<Vec<Named<Skill>>>,
}

/// The file's values, checked, with the files that it names read.
pub(super) struct Settings {
    pub(super) name: String,
    /// Empty for none.
    pub(super) password: String,
    pub(super) bind: SocketAddr,
    pub(super) announce: bool,
    pub(super) upnp: bool,
    pub(super) mode: Mode,
    /// There is always at least one.
    pub(super) arenas: Vec<Arena>,
    pub(super) tuning: Tuning,
    pub(super) players: usize,
    pub(super) bots: usize,
    pub(super) skills: Vec<Skill>,
    /// Where its arenas were looked for.
    pub(super) library: Library,
}

impl Settings {
    /// The file at `path` laid over the defaults, or with no path, the defaults.
    pub(super) fn read(path: Option<&Path>, home: Option<&Home>) -> Result<Self, HostError> {
        let (defaults, own) = (Source::new("server.toml", DEFAULTS), path.map(Source::read).transpose()?);
        let [mut file, mut fallback] = [own.as_ref().unwrap_or(&defaults).parse()?, defaults.parse()?];
        file.take_format(FORMAT)?;
        fallback.take_format(FORMAT)?;
        let library = path.map_or_else(|| Library::here(home), |path| Library::beside(path, home));
        Self::check(&file.with_defaults(&fallback), library)
    }

    fn check(file: &Document<'_>, library: Library) -> Result<Self, HostError> {
        let keys: ConfigFile = file.decode()?;
        if !(1..=MOST_ARENAS).contains(&keys.arenas.get_ref().len()) {
            return Err(file.error(keys.arenas.span(), format!("expected from 1 to {MOST_ARENAS} arenas")).into());
        }
        if keys.skill.get_ref().is_empty() {
            return Err(file.error(keys.skill.span(), "expected at least one skill").into());
        }
        let arena = |name| found(file, name, |name| library.arena(name));
        Ok(Self {
            name: checked(file, &keys.name, words::name)?,
            password: checked(file, &keys.password, words::password)?,
            bind: checked(file, &keys.bind, words::bind)?,
            announce: keys.announce,
            upnp: keys.upnp,
            mode: checked(file, &keys.mode, words::mode)?,
            arenas: keys.arenas.get_ref().iter().map(arena).collect::<Result<_, _>>()?,
            tuning: found(file, &keys.tuning, |name| library.tuning(name))?,
            players: keys.players.0 as usize,
            bots: keys.bots.0 as usize,
            skills: keys.skill.get_ref().iter().map(|skill| skill.0).collect(),
            library,
        })
    }

    pub(super) fn config(&self, seed: Seed) -> Config {
        let level = |arena: &Arena| Arc::new(Level::new(arena.clone(), self.tuning.clone()));
        let rules = Rules {
            name: self.name.clone(),
            password: Some(self.password.clone()).filter(|password| !password.is_empty()),
            mode: self.mode,
            rotation: self.arenas.iter().map(level).collect(),
            limit: self.players,
            bots: self.bots,
            skills: self.skills.clone(),
            seed,
        };
        Config { rules, bind: self.bind, admission: Admission::Anybody, announce: self.announce, upnp: self.upnp }
    }
}

fn checked<T>(
    file: &Document<'_>,
    text: &Spanned<String>,
    read: fn(&str) -> Result<T, String>,
) -> Result<T, HostError> {
    Ok(read(text.get_ref()).map_err(|cause| file.error(text.span(), cause))?)
}

/// A name that leads nowhere is this file's mistake, and a mistake in what it leads to is that file's.
fn found<T>(
    file: &Document<'_>,
    name: &Spanned<String>,
    find: impl FnOnce(&str) -> Result<T, HostError>,
) -> Result<T, HostError> {
    find(name.get_ref()).map_err(|error| match error {
        HostError::NotFound(cause) => file.error(name.span(), cause).into(),
        error => error,
    })
}
