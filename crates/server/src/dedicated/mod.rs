//! A server that is run from a terminal or as a service: `systemflare host` and `systemflare-server`.

mod args;
mod check;
mod console;
mod file;
mod library;
mod log;
mod terminal;

use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant, UNIX_EPOCH};

pub use args::HostArgs;
pub use check::check;
use console::{Console, Next};
use file::Settings;
use library::Library;
use log::Log;
use systemflare_core::Seed;
use systemflare_store::Home;
use systemflare_transport::lan::{Leases, StaleLease};
use terminal::{Terminal, print};
use tracing::{info, warn};

use crate::password::is_world_readable;
use crate::words::mode_name;
use crate::{Config, HostError, Hosting};

/// How often the time, the signals and the router are looked at.
const GLANCE: Duration = Duration::from_millis(50);

impl HostArgs {
    /// Serves until the time is up, the operator says `quit`, or a signal comes. It takes over the process's log,
    /// signals and standard input, so call it once.
    pub fn run(&self) -> Result<(), HostError> {
        if self.print_config {
            file::DEFAULTS.lines().for_each(print);
            return Ok(());
        }
        let home = Home::find();
        let mut settings = Settings::read(self.config.as_deref(), home.as_ref())?;
        let exposed_config =
            self.config.as_ref().filter(|path| !settings.password.is_empty() && is_world_readable(path));
        self.lay_over(&mut settings, &Library::here(home.as_ref()))?;
        let seed = self.seed.unwrap_or_else(|| UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64);
        let config = settings.config(Seed(seed));
        let plan = describe(&config);
        if self.check {
            print(&plan);
            return Ok(());
        }

        let terminal = Terminal::open().map_err(HostError::System)?;
        let _log = Log::start().map_err(HostError::System)?;
        let hosting = Hosting::start(config, home.as_ref())?;
        print(&hosting.address().to_string());
        info!("{plan}");
        info!("listening at {} with the fingerprint {}", hosting.address(), hosting.fingerprint());
        if home.is_none() {
            warn!("there is no home folder, so the server's key and bans will not be kept; set SYSTEMFLARE_HOME");
        }
        if let Some(path) = exposed_config {
            warn!("every user of this machine can read the password in {}; use --password-file", path.display());
        }
        let is_on_loopback = hosting.address().ip().to_canonical().is_loopback();
        let stale_leases = home.filter(|_| !is_on_loopback).map(|home| Leases::of(&home).start_cleanup());
        let console = Console { hosting, library: settings.library, tuning: settings.tuning };
        serve(console, &terminal, stale_leases.as_ref(), self.seconds)?;
        info!("stopped");
        Ok(())
    }
}

fn serve(
    mut console: Console,
    terminal: &Terminal,
    stale_leases: Option<&Receiver<StaleLease>>,
    time: Option<Duration>,
) -> Result<(), HostError> {
    let (start, mut told) = (Instant::now(), None);
    while !terminal.is_interrupted() && time.is_none_or(|time| start.elapsed() < time) {
        if !console.hosting.is_running() {
            return Err(HostError::Crashed);
        }
        let reach = console.hosting.reach();
        if told.replace(reach.clone()).as_ref() != Some(&reach) {
            info!("{reach}");
        }
        if let Some(lease) = stale_leases.and_then(|outcomes| outcomes.try_recv().ok()) {
            warn!("{lease}");
        }
        match terminal.line(GLANCE).map(|line| console.obey(&line?)) {
            Some(Ok(Next::Print(lines))) => lines.iter().for_each(|line| print(line)),
            Some(Ok(Next::Quit)) => break,
            Some(Err(complaint)) => warn!("{complaint}"),
            None => {}
        }
    }
    Ok(())
}

/// One line, with no secret in it.
fn describe(Config { rules, bind, announce, upnp, .. }: &Config) -> String {
    let arenas: Vec<&str> = rules.rotation.iter().map(|level| level.arena().name.as_str()).collect();
    let skills = format!("{:?}", rules.skills).trim_matches(['[', ']']).to_lowercase();
    let mut parts = vec![
        format!("\"{}\" at {bind}: {} on {}", rules.name, mode_name(rules.mode), arenas.join(", ")),
        format!("up to {} playing", rules.limit),
    ];
    let options = [
        (rules.bots > 0, format!("bots fill to {} ({skills})", rules.bots.min(rules.limit))),
        (rules.password.is_some(), "a password".to_owned()),
        (!announce, "not announced".to_owned()),
        (*upnp, "UPnP".to_owned()),
    ];
    parts.extend(options.into_iter().filter_map(|(applies, words)| applies.then_some(words)));
    parts.join("; ")
}
