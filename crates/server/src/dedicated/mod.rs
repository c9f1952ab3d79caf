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
use config_file::HostSettings;
use console::{Console, ConsoleAction};
use stdio::{ConsoleInput, print};
use systemflare_core::Seed;
use systemflare_invite::InviteState;
use systemflare_store::UserDir;
use systemflare_transport::lan::{LeaseDir, StaleLease};
use tracing::{info, warn};

use crate::password::is_world_readable;
use crate::{AgonesReporter, HostError, ServerHandle};

/// How often the time limit, signals, UPnP and the invite are checked.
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
        let (summary, notices) = (settings.summary(), settings.service_notices()?);
        let agones_port = self.agones.then(AgonesReporter::port_from_environment).transpose()?;
        if self.check {
            for line in std::iter::once(&summary).chain(&notices) {
                print(line);
            }
            return Ok(());
        }

        let input = ConsoleInput::open().map_err(HostError::System)?;
        let _log = log::init();
        let mut server = ServerHandle::start(settings.to_config(Seed(seed)), user_dir.as_ref())?;
        print(&server.address().to_string());
        info!("{summary}");
        info!("listening at {} with the fingerprint {}", server.address(), server.fingerprint());
        for arena in &settings.arenas {
            assets::log_notes(arena);
        }
        if user_dir.is_none() {
            warn!("there is no home folder, so the server's key and bans will not be kept; set SYSTEMFLARE_HOME");
        }
        if let Some(path) = exposed_config {
            warn!("every user of this machine can read the password in {}; use --password-file", path.display());
        }
        for notice in notices {
            info!("{notice}");
        }
        if settings.invite {
            server.start_invite()?;
        }
        server.set_public(settings.public)?;
        let agones = agones_port.map(|port| AgonesReporter::start(port, server.monitor(), self.idle_seconds));
        let agones = agones.transpose()?;
        let is_on_loopback = server.address().ip().to_canonical().is_loopback();
        let stale_leases = user_dir.filter(|_| !is_on_loopback).map(|user_dir| LeaseDir::of(&user_dir).start_cleanup());
        let console = Console { server, tuning: settings.played_tuning(), assets: settings.assets };
        let start = Instant::now();
        let should_stop = || {
            self.seconds.is_some_and(|limit| start.elapsed() >= limit)
                || agones.as_ref().is_some_and(AgonesReporter::is_finished)
        };
        serve(console, &input, stale_leases.as_ref(), should_stop)?;
        if let Some(agones) = agones {
            agones.shut_down();
        }
        info!("stopped");
        Ok(())
    }
}

fn serve(
    mut console: Console,
    input: &ConsoleInput,
    stale_leases: Option<&Receiver<StaleLease>>,
    should_stop: impl Fn() -> bool,
) -> Result<(), HostError> {
    let (mut last_reachability, mut last_invite) = (None, None);
    while !input.is_interrupted() && !should_stop() {
        if !console.server.is_running() {
            return Err(HostError::Crashed);
        }
        let reachability = console.server.reachability();
        if last_reachability.replace(reachability.clone()).as_ref() != Some(&reachability) {
            info!("{reachability}");
        }
        let invite = console.server.invite();
        report_invite(std::mem::replace(&mut last_invite, invite.clone()), invite);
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

/// Prints each new code on standard output. Whoever has one can join, so it is kept out of the log.
fn report_invite(before: Option<InviteState>, now: Option<InviteState>) {
    let Some(now) = now.filter(|now| before.as_ref() != Some(now)) else { return };
    match &now {
        InviteState::Pending => {}
        InviteState::Open(_) => info!("the invite is open"),
        InviteState::Interrupted(_, cause) => warn!("new guests may not get in just now: {cause}"),
        InviteState::Failed(cause) => warn!("there is no invite code yet: {cause}; retrying"),
    }
    if let Some(code) = now.code().filter(|code| before.and_then(|state| state.code()) != Some(*code)) {
        print(&code.to_string());
    }
}
