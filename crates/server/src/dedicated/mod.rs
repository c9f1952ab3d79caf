//! The dedicated server, run from a terminal or as a service: `systemflare host` and `systemflare-server`.

mod args;
mod assets;
mod check;
mod config_file;
mod console;
mod log;
mod stdio;

use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant, UNIX_EPOCH};

pub use args::HostArgs;
use assets::AssetLocator;
pub use check::check;
use config_file::{HostSettings, describe};
use console::{Console, ConsoleAction};
use stdio::{ConsoleInput, print};
use systemflare_core::Seed;
use systemflare_store::UserDir;
use systemflare_transport::lan::{LeaseDir, StaleLease};
use tracing::{info, warn};

use crate::password::is_world_readable;
use crate::{HostError, ServerHandle};

/// How often the time limit, signals and UPnP state are checked.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

impl HostArgs {
    /// Serves until the time limit, `quit`, or a signal. It takes over the process's log, signals and standard input,
    /// so call it only once.
    pub fn run(&self) -> Result<(), HostError> {
        if self.print_config {
            for line in config_file::DEFAULTS.lines() {
                print(line);
            }
            return Ok(());
        }
        let user_dir = UserDir::find();
        let mut settings = HostSettings::read(self.config.as_deref(), user_dir.as_ref())?;
        let exposed_config =
            self.config.as_ref().filter(|path| !settings.password.is_empty() && is_world_readable(path));
        self.apply_to(&mut settings, &AssetLocator::in_working_dir(user_dir.as_ref()))?;
        let seed = self.seed.unwrap_or_else(|| UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64);
        let config = settings.to_config(Seed(seed));
        let summary = describe(&config);
        if self.check {
            print(&summary);
            return Ok(());
        }

        let input = ConsoleInput::open().map_err(HostError::System)?;
        let _log = log::init();
        let server = ServerHandle::start(config, user_dir.as_ref())?;
        print(&server.address().to_string());
        info!("{summary}");
        info!("listening at {} with the fingerprint {}", server.address(), server.fingerprint());
        if user_dir.is_none() {
            warn!("there is no home folder, so the server's key and bans will not be kept; set SYSTEMFLARE_HOME");
        }
        if let Some(path) = exposed_config {
            warn!("every user of this machine can read the password in {}; use --password-file", path.display());
        }
        let is_on_loopback = server.address().ip().to_canonical().is_loopback();
        let stale_leases = user_dir.filter(|_| !is_on_loopback).map(|user_dir| LeaseDir::of(&user_dir).start_cleanup());
        let console = Console { server, assets: settings.assets, tuning: settings.tuning };
        serve(console, &input, stale_leases.as_ref(), self.seconds)?;
        info!("stopped");
        Ok(())
    }
}

fn serve(
    mut console: Console,
    input: &ConsoleInput,
    stale_leases: Option<&Receiver<StaleLease>>,
    time_limit: Option<Duration>,
) -> Result<(), HostError> {
    let (start, mut last_reachability) = (Instant::now(), None);
    while !input.is_interrupted() && time_limit.is_none_or(|time| start.elapsed() < time) {
        if !console.server.is_running() {
            return Err(HostError::Crashed);
        }
        let reachability = console.server.reachability();
        if last_reachability.replace(reachability.clone()).as_ref() != Some(&reachability) {
            info!("{reachability}");
        }
        if let Some(lease) = stale_leases.and_then(|outcomes| outcomes.try_recv().ok()) {
            warn!("{lease}");
        }
        match input.next_line(POLL_INTERVAL).map(|line| console.execute(&line?)) {
            Some(Ok(ConsoleAction::Print(lines))) => {
                for line in lines {
                    print(&line);
                }
            }
            Some(Ok(ConsoleAction::Quit)) => break,
            Some(Err(error)) => warn!("{error}"),
            None => {}
        }
    }
    Ok(())
}
