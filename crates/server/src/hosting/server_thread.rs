//! The server's thread: a fixed-timestep loop that accepts links, ticks the [`Server`], and publishes its status.

use std::sync::mpsc::{Receiver, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use systemflare_core::TICK_RATE;
use systemflare_net::PROTOCOL;
use systemflare_transport::QuicListener;
use systemflare_transport::lan::{LanAnnouncer, ServerInfo};
use tracing::{error, warn};

use super::{Ban, HostConfig};
use crate::{ClientInfo, Server, ServerStatus};

const TICK_DURATION: Duration = Duration::from_nanos(1_000_000_000 / TICK_RATE as u64);
/// A shorter stall is caught up, and a longer one is dropped.
const MAX_CATCH_UP: Duration = Duration::from_millis(600);
/// Ticks between updates of the shared status.
const PUBLISH_INTERVAL: u64 = 12;

/// Work that the host sends to run between two ticks.
pub(super) type ServerCommand = Box<dyn FnOnce(&mut ServerThread) + Send>;

/// A copy of the server's status, which the host can read without waiting for a tick.
pub(super) struct SharedStatus {
    pub(super) status: ServerStatus,
    pub(super) clients: Vec<ClientInfo>,
}

pub(super) struct ServerThread {
    server: Server,
    announcer: Option<LanAnnouncer>,
    listener: QuicListener,
    info: ServerInfo,
    shared: Arc<Mutex<SharedStatus>>,
}

impl ServerThread {
    pub(super) fn new(listener: QuicListener, HostConfig { rules, announce, .. }: HostConfig, bans: &[Ban]) -> Self {
        let (name, has_password) = (rules.name.clone(), rules.password.is_some());
        let mut server = Server::new(rules);
        for ban in bans {
            server.ban(ban.address.into());
        }
        let status = server.status();
        let info = server_info(name, has_password, &status);
        let started = if announce { LanAnnouncer::start(listener.address(), &info) } else { Ok(None) };
        let announcer = started.inspect_err(|cause| warn!("{cause}; players must join by address")).unwrap_or_default();
        Self {
            server,
            announcer,
            listener,
            info,
            shared: Arc::new(Mutex::new(SharedStatus { status, clients: Vec::new() })),
        }
    }

    pub(super) fn shared(&self) -> Arc<Mutex<SharedStatus>> {
        self.shared.clone()
    }

    /// Ticks in real time, and runs commands between ticks, until their sender is dropped or the listener fails.
    pub(super) fn run(mut self, commands: &Receiver<ServerCommand>) {
        let (mut due, mut ticks) = (Instant::now(), 0_u64);
        loop {
            // On Windows a sleep has a fine timer, and a wait on a channel is rounded up to 15.6 ms.
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            loop {
                match commands.try_recv() {
                    Ok(command) => command(&mut self),
                    Err(TryRecvError::Empty) => break,
                    Err(TryRecvError::Disconnected) => return self.server.stop(),
                }
            }
            if !self.listener.is_running() {
                return error!("the server can no longer hear the network");
            }
            let lateness = due.elapsed();
            if lateness > MAX_CATCH_UP {
                warn!("the server stalled, and skips {:.1} s", lateness.as_secs_f64());
                due += lateness;
            }
            while let Some(link) = self.listener.accept() {
                self.server.accept(link);
            }
            self.server.tick();
            if ticks.is_multiple_of(PUBLISH_INTERVAL) {
                self.publish_status();
            }
            (due, ticks) = (due + TICK_DURATION, ticks + 1);
        }
    }

    pub(super) fn execute<T>(&mut self, work: impl FnOnce(&mut Server) -> T) -> T {
        let result = work(&mut self.server);
        self.publish_status();
        result
    }

    /// Updates the shared status and the LAN advertisement.
    fn publish_status(&mut self) {
        let shared = SharedStatus { status: self.server.status(), clients: self.server.clients() };
        if let Some(announcer) = &mut self.announcer {
            self.info = server_info(self.info.name.clone(), self.info.has_password, &shared.status);
            announcer.update(&self.info);
        }
        *self.shared.lock().unwrap_or_else(PoisonError::into_inner) = shared;
    }
}

fn server_info(name: String, has_password: bool, status: &ServerStatus) -> ServerInfo {
    ServerInfo {
        name,
        arena: status.arena.clone(),
        mode: status.mode.info().name.to_owned(),
        players: status.players as u16,
        max_players: status.max_players as u16,
        has_password,
        protocol: PROTOCOL.into(),
    }
}
