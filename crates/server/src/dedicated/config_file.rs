//! Reading and validating the server's config file. `assets/server.toml` documents each key and holds its default.

use std::fmt::Display;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use systemflare_arena::{Arena, MAX_LEVEL_BYTES};
use systemflare_core::{Mutator, Mutators, Seed, Skill, TICK_RATE, Ticks, Tuning};
use systemflare_datafile::value::{Integer, Named};
use systemflare_datafile::{Document, SourceFile, Spanned};
use systemflare_sim::{Level, LevelSet, Mode};
use systemflare_store::UserDir;
use systemflare_transport::{Admission, NamedServices, Purpose, ServerAddress, Services};

use super::assets::AssetLocator;
use crate::{HostConfig, HostError, MAX_PLAYERS, ServerRules, WARM_UP, WarmUp, parse};

pub(super) const DEFAULTS: &str = include_str!("../../../../assets/server.toml");
const FORMAT: u32 = 4;
const MAX_ARENAS: usize = 64;
/// The most relays, and the most masters.
const MAX_SERVICES: usize = 8;
pub(super) const MAX_WARM_UP_SECONDS: u64 = 3600;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ServerToml {
    name: Spanned<String>,
    password: Spanned<String>,
    bind: Spanned<String>,
    announce: bool,
    upnp: bool,
    invite: bool,
    public: bool,
    relays: Vec<Spanned<String>>,
    rendezvous: Spanned<String>,
    masters: Vec<Spanned<String>>,
    mode: Spanned<String>,
    vote_modes: Vec<Spanned<String>>,
    mutators: Vec<Spanned<String>>,
    vote_mutators: bool,
    warm_up: Integer<0, MAX_WARM_UP_SECONDS>,
    arenas: Spanned<Vec<Spanned<String>>>,
    duel_arenas: Spanned<Vec<Spanned<String>>>,
    team_size: Integer<0, 2>,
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
    pub(super) invite: bool,
    pub(super) public: bool,
    pub(super) services: NamedServices,
    pub(super) mode: Mode,
    pub(super) vote_modes: Vec<Mode>,
    pub(super) mutators: Mutators,
    vote_mutators: bool,
    /// 0 for no warm-up.
    pub(super) warm_up_seconds: u32,
    /// Never empty.
    pub(super) arenas: Vec<Arena>,
    pub(super) duel_arenas: Vec<Arena>,
    /// In place of the tuning's.
    pub(super) team_size: Option<u32>,
    /// As its file has it. See [`Self::played_tuning`].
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
        file.check_count(&keys.relays, MAX_SERVICES, "relays")?;
        file.check_count(&keys.masters, MAX_SERVICES, "masters")?;
        let rendezvous = Some(&keys.rendezvous).filter(|url| !url.get_ref().trim().is_empty());
        let services = NamedServices {
            relays: parse_list(file, &keys.relays, str::parse)?,
            rendezvous: rendezvous.map(|url| parse_value(file, url, str::parse)).transpose()?,
            masters: parse_list(file, &keys.masters, ServerAddress::parse_master)?,
        };
        let arena = |name| load_named(file, name, |name| assets.arena(name));
        file.check_count(keys.duel_arenas.get_ref(), LevelSet::MAX_LEN, "arenas for a duel")?;
        let duel_arenas: Vec<Arena> = keys.duel_arenas.get_ref().iter().map(arena).collect::<Result<_, _>>()?;
        if duel_arenas.iter().map(|arena| arena.text().len()).sum::<usize>() > MAX_LEVEL_BYTES {
            let cause = format!("these are sent together, and so may have {} MiB in all", MAX_LEVEL_BYTES >> 20);
            return Err(file.error(keys.duel_arenas.span(), cause).into());
        }
        Ok(Self {
            name: parse_value(file, &keys.name, parse::server_name)?,
            password: parse_value(file, &keys.password, parse::password)?,
            bind: parse_value(file, &keys.bind, parse::bind_address)?,
            announce: keys.announce,
            upnp: keys.upnp,
            invite: keys.invite,
            public: keys.public,
            services,
            mode: parse_value(file, &keys.mode, parse::mode)?,
            vote_modes: parse_list(file, &keys.vote_modes, parse::vote_mode)?,
            mutators: parse_list(file, &keys.mutators, str::parse::<Mutator>)?.into_iter().collect(),
            vote_mutators: keys.vote_mutators,
            duel_arenas,
            team_size: Some(keys.team_size.0 as u32).filter(|&size| size > 0),
            warm_up_seconds: keys.warm_up.0 as u32,
            arenas: keys.arenas.get_ref().iter().map(arena).collect::<Result<_, _>>()?,
            tuning: load_named(file, &keys.tuning, |name| assets.tuning(name))?,
            players: keys.players.0 as usize,
            bots: keys.bots.0 as usize,
            skills: keys.skill.get_ref().iter().map(|skill| skill.0).collect(),
            assets,
        })
    }

    /// With the size of a duel's sides, and without the mutators, which a vote can change.
    pub(super) fn played_tuning(&self) -> Tuning {
        let mut tuning = self.tuning.clone();
        tuning.duel.team_size = self.team_size.unwrap_or(tuning.duel.team_size);
        tuning
    }

    pub(super) fn to_config(&self, seed: Seed) -> HostConfig {
        let tuning = self.played_tuning();
        let level = |arena: &Arena| Arc::new(Level::new(arena.clone(), tuning.clone()));
        let rules = ServerRules {
            name: self.name.clone(),
            password: Some(self.password.clone()).filter(|password| !password.is_empty()),
            mode: self.mode,
            rotation: self.arenas.iter().map(level).collect(),
            mutators: self.mutators,
            duel_arenas: self.duel_arenas.clone(),
            max_players: self.players,
            bots: self.bots,
            skills: self.skills.clone(),
            seed,
            intermission: crate::logic::INTERMISSION,
            warm_up: match self.warm_up_seconds {
                0 => WarmUp::Off,
                seconds => WarmUp::Timed(Ticks(seconds * TICK_RATE)),
            },
            vote_arenas: Vec::new(),
            vote_modes: self.vote_modes.clone(),
            vote_mutators: Mutator::all().filter(|_| self.vote_mutators).collect(),
        };
        let Self { bind, announce, upnp, .. } = *self;
        HostConfig { rules, bind, admission: Admission::Anybody, announce, upnp, services: self.allowed_services() }
    }

    /// A sentence for each kind of service that the server will contact. Fails if one is needed and there is none.
    pub(super) fn service_notices(&self) -> Result<Vec<String>, HostError> {
        let purposes = [(self.invite, Purpose::Invite), (self.public, Purpose::ServerList)];
        let services = self.allowed_services();
        purposes.into_iter().filter(|(is_on, _)| *is_on).map(|(_, purpose)| Ok(services.notice(purpose)?)).collect()
    }

    /// One line, without the password.
    pub(super) fn summary(&self) -> String {
        let has_own_arenas = self.mode.info().has_rounds && !self.duel_arenas.is_empty();
        let arenas = if has_own_arenas { &self.duel_arenas } else { &self.arenas };
        let arenas: Vec<&str> = arenas.iter().map(|arena| arena.name.as_str()).collect();
        let skills = self.skills.iter().map(|skill| skill.name()).collect::<Vec<_>>().join(", ");
        let places = self.players.min(self.mode.info().max_players);
        let mut parts = vec![
            format!("\"{}\" at {}: {} on {}", self.name, self.bind, self.mode.info().name, arenas.join(", ")),
            format!("up to {places} playing"),
        ];
        let others = self.vote_modes.iter().filter(|mode| **mode != self.mode);
        let votes = others.map(|mode| mode.info().name).collect::<Vec<_>>().join(", ");
        let is_on_ballot = |mode: &Mode| *mode == self.mode || self.vote_modes.contains(mode);
        let has_every_vote = Mode::PLAYABLE.iter().filter(|mode| mode.info().has_limits).all(is_on_ballot);
        let options = [
            (places < self.players, format!("up to {} waiting", self.players - places)),
            (self.played_tuning().duel.team_size > 1, "duels in pairs".to_owned()),
            (!self.mutators.is_empty(), format!("with {}", self.mutators.names().join(", "))),
            (self.bots > 0, format!("bots fill to {} ({skills})", self.bots.min(places))),
            (!has_every_vote, format!("votes for {}", if votes.is_empty() { "no other mode" } else { &votes })),
            (!self.vote_mutators, "no vote on mutators".to_owned()),
            (Ticks(self.warm_up_seconds * TICK_RATE) != WARM_UP, format!("{} s of warm-up", self.warm_up_seconds)),
            (!self.password.is_empty(), "a password".to_owned()),
            (!self.announce, "not announced".to_owned()),
            (self.upnp, "UPnP".to_owned()),
            (self.invite, "an invite".to_owned()),
            (self.public, "on the public list".to_owned()),
        ];
        parts.extend(options.into_iter().filter_map(|(applies, text)| applies.then_some(text)));
        parts.join("; ")
    }

    fn allowed_services(&self) -> Services {
        Services::new(self.services.clone()).for_server(self.bind.ip())
    }
}

/// Parses one string value, and reports an error at its line.
fn parse_value<T, E: Display>(
    file: &Document<'_>,
    text: &Spanned<String>,
    read: fn(&str) -> Result<T, E>,
) -> Result<T, HostError> {
    Ok(read(text.get_ref()).map_err(|cause| file.error(text.span(), cause.to_string()))?)
}

fn parse_list<T, E: Display>(
    file: &Document<'_>,
    texts: &[Spanned<String>],
    read: fn(&str) -> Result<T, E>,
) -> Result<Vec<T>, HostError> {
    texts.iter().map(|text| parse_value(file, text, read)).collect()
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
