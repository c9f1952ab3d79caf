//! The command-line options of `systemflare host` and `systemflare-server`.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use systemflare_core::{Mutator, Skill};
use systemflare_sim::Mode;

use super::assets::AssetLocator;
use super::config_file::{HostSettings, MAX_WARM_UP_SECONDS};
use crate::{HostError, MAX_PLAYERS, ServiceArgs, parse, read_password_file};

/// A server with no window. An option wins over the config file.
#[derive(Args)]
pub struct HostArgs {
    /// A config file; `--print-config` gives one to start from
    #[arg(long, value_name = "FILE")]
    pub(super) config: Option<PathBuf>,
    /// Where to listen; port 0 picks a free one [default: [::]:27650]
    #[arg(long, value_name = "ADDR:PORT", value_parser = parse::bind_address)]
    bind: Option<SocketAddr>,
    /// What server lists call it
    #[arg(long, value_parser = parse::server_name)]
    name: Option<String>,
    /// What players must type to get in; it shows in the process list, and --password-file does not
    #[arg(long, value_parser = parse::password)]
    password: Option<String>,
    /// A file that only you can read, with the password as its one line
    #[arg(long, value_name = "FILE", conflicts_with = "password")]
    password_file: Option<PathBuf>,
    #[arg(long, value_name = "M", value_parser = parse::mode, help = mode_help())]
    mode: Option<Mode>,
    /// A change to the rules, as `systemflare mutators` lists them; repeat it for more
    #[arg(long = "mutator", value_name = "NAME")]
    mutators: Vec<Mutator>,
    /// The players on each side of a duel [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=2))]
    team_size: Option<u32>,
    /// An arena's name or path; repeat it for a rotation [default: six built-in ones, or for a duel the small ones]
    #[arg(long, value_name = "A")]
    arena: Vec<String>,
    /// A tuning file, laid over the defaults
    #[arg(long, value_name = "FILE")]
    tuning: Option<String>,
    /// How many people may play, or wait for a place in a duel or in survival [default: 16]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MAX_PLAYERS as i64))]
    players: Option<u8>,
    /// Bots fill the match up to this many players [default: 0]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=MAX_PLAYERS as i64))]
    bots: Option<u8>,
    /// easy, normal or hard, or several with commas, dealt out to the bots in turn [default: normal]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    skill: Vec<Skill>,
    /// The modes that players may vote for besides --mode, with commas [default: all that have an end]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = parse::vote_mode)]
    vote_modes: Vec<Mode>,
    /// How long people warm up unless all are ready sooner; 0 for no warm-up [default: 30]
    #[arg(long, value_name = "S", value_parser = value_parser!(u32).range(0..=MAX_WARM_UP_SECONDS as i64))]
    warm_up: Option<u32>,
    /// Print an invite code, by which friends join with no address and no open port
    #[arg(long)]
    invite: bool,
    /// Put the server on the public list
    #[arg(long)]
    public: bool,
    #[command(flatten)]
    services: ServiceArgs,
    /// Ask the router to let players in from the internet
    #[arg(long)]
    upnp: bool,
    /// Stay out of the server lists on this network
    #[arg(long)]
    no_announce: bool,
    /// Report to the Agones sidecar at the port in AGONES_SDK_HTTP_PORT
    #[arg(long)]
    pub(super) agones: bool,
    /// Stop once Agones has allocated the server and it has been empty for this long
    #[arg(long, value_name = "S", value_parser = parse_seconds, default_value = "60", requires = "agones")]
    pub(super) idle_seconds: Duration,
    /// Stop after this long
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    pub(super) seconds: Option<Duration>,
    /// The seed of the first match [default: from the clock]
    #[arg(long, value_name = "K")]
    pub(super) seed: Option<u64>,
    /// Read the config and its arenas, say what would be hosted, and stop
    #[arg(long)]
    pub(super) check: bool,
    /// Print a config file with every key explained, and stop
    #[arg(long, exclusive = true)]
    pub(super) print_config: bool,
}

impl HostArgs {
    /// Overrides `settings` with the options that were given.
    pub(super) fn apply_to(&self, settings: &mut HostSettings, assets: &AssetLocator) -> Result<(), HostError> {
        if !self.arena.is_empty() {
            settings.arenas = self.arena.iter().map(|name| assets.arena(name)).collect::<Result<_, _>>()?;
            settings.duel_arenas.clear();
        }
        if !self.mutators.is_empty() {
            settings.mutators = self.mutators.iter().copied().collect();
        }
        if let Some(name) = &self.tuning {
            settings.tuning = assets.tuning(name)?;
        }
        if !self.skill.is_empty() {
            settings.skills.clone_from(&self.skill);
        }
        if !self.vote_modes.is_empty() {
            settings.vote_modes.clone_from(&self.vote_modes);
        }
        settings.name = self.name.as_ref().unwrap_or(&settings.name).clone();
        settings.password = self.password.as_ref().unwrap_or(&settings.password).clone();
        if let Some(path) = &self.password_file {
            settings.password = read_password_file(path)?;
        }
        settings.bind = self.bind.unwrap_or(settings.bind);
        settings.mode = self.mode.unwrap_or(settings.mode);
        settings.players = self.players.map_or(settings.players, Into::into);
        settings.bots = self.bots.map_or(settings.bots, Into::into);
        settings.warm_up_seconds = self.warm_up.unwrap_or(settings.warm_up_seconds);
        settings.services = self.services.named().or(settings.services.clone());
        settings.team_size = self.team_size.or(settings.team_size);
        settings.invite |= self.invite;
        settings.public |= self.public;
        settings.upnp |= self.upnp;
        settings.announce &= !self.no_announce;
        Ok(())
    }
}

fn mode_help() -> String {
    let [others @ .., last] = Mode::PLAYABLE.map(|mode| mode.info().name);
    format!("{} or {last} [default: deathmatch]", others.join(", "))
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}
