//! The server's thread: a fixed-timestep loop that accepts links, ticks the [`Server`], and publishes its status.

use std::collections::BTreeSet;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::{Duration, Instant};

use systemflare_core::TICK_RATE;
use systemflare_invite::InviteListener;
use systemflare_net::{PROTOCOL, PeerId};
use systemflare_transport::QuicListener;
use systemflare_transport::lan::{LanAnnouncer, ServerInfo};
use systemflare_transport::list::{ReportedPlayer, ServerReport};
use tracing::{error, warn};

use super::HostConfig;
use super::bans::Ban;
use super::monitor::{ServerMonitor, SharedStatus};
use crate::{ClientInfo, Server, ServerStatus};

const TICK_DURATION: Duration = Duration::from_nanos(1_000_000_000 / TICK_RATE as u64);
/// A shorter stall is caught up, and a longer one is dropped.
const MAX_CATCH_UP: Duration = Duration::from_millis(600);
/// Ticks between updates of the shared status.
const PUBLISH_INTERVAL: u64 = 12;

/// Work that the host sends to run between two ticks.
pub(super) type ServerCommand = Box<dyn FnOnce(&mut ServerThread) + Send>;

pub(super) struct ServerThread {
    pub(super) server: Server,
    announcer: Option<LanAnnouncer>,
    pub(super) listener: QuicListener,
    /// Once started, it lasts as long as the server, since it carries its guests' links.
    pub(super) invites: Option<InviteListener>,
    /// False while the code is withdrawn.
    pub(super) is_inviting: bool,
    banned: BTreeSet<PeerId>,
    info: ServerInfo,
    ticks: u64,
    monitor: ServerMonitor,
}

impl ServerThread {
    pub(super) fn new(listener: QuicListener, HostConfig { rules, announce, .. }: HostConfig, bans: &[Ban]) -> Self {
        let (name, has_password) = (rules.name.clone(), rules.password.is_some());
        let server = Server::new(rules);
        let status = server.status();
        let info = server_info(name, has_password, &status);
        let started = if announce { LanAnnouncer::start(listener.address(), &info) } else { Ok(None) };
        let announcer = started.inspect_err(|cause| warn!("{cause}; players must join by address")).unwrap_or_default();
        let mut thread = Self {
            server,
            announcer,
            listener,
            invites: None,
            is_inviting: false,
            banned: BTreeSet::new(),
            info,
            ticks: 0,
            monitor: ServerMonitor::new(status),
        };
        // The bans come first, since publishing is what lets queries be answered.
        thread.set_bans(bans);
        thread.publish_status();
        thread
    }

    pub(super) fn monitor(&self) -> ServerMonitor {
        self.monitor.clone()
    }

    /// Ticks in real time, and runs commands between ticks, until their sender is dropped or the listener fails.
    pub(super) fn run(mut self, commands: &Receiver<ServerCommand>) {
        let mut due = Instant::now();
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
            self.accept_links();
            self.server.tick();
            self.ticks += 1;
            if self.ticks.is_multiple_of(PUBLISH_INTERVAL) {
                self.publish_status();
            }
            due += TICK_DURATION;
        }
    }

    pub(super) fn execute<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let result = work(self);
        self.publish_status();
        result
    }

    /// Replaces the bans in force, for joining and for queries alike.
    pub(super) fn set_bans(&mut self, bans: &[Ban]) {
        let banned: BTreeSet<PeerId> = bans.iter().flat_map(Ban::peers).collect();
        for &peer in self.banned.difference(&banned) {
            self.server.unban(peer);
        }
        for &peer in banned.difference(&self.banned) {
            self.server.ban(peer);
        }
        self.listener.set_banned(banned.iter().filter_map(|peer| peer.ip()));
        self.banned = banned;
    }

    fn accept_links(&mut self) {
        while let Some(link) = self.listener.accept() {
            self.server.accept(link);
        }
        while let Some(link) = self.invites.as_ref().and_then(InviteListener::accept) {
            self.server.accept_invited(link);
        }
    }

    /// Updates the shared status, the LAN advertisement and the answer to queries.
    fn publish_status(&mut self) {
        let (status, clients) = (self.server.status(), self.server.clients());
        self.info = server_info(self.info.name.clone(), self.info.has_password, &status);
        if let Some(announcer) = &mut self.announcer {
            announcer.update(&self.info);
        }
        let players = clients.iter().filter(|client| client.is_playing).map(reported_player).collect();
        self.listener.set_report(Some(ServerReport { info: self.info.clone(), bots: status.bots as u16, players }));
        let invite = self.invites.as_ref().filter(|_| self.is_inviting).map(InviteListener::state);
        let listings = self.listener.listings();
        *self.monitor.lock() = SharedStatus { status, clients, invite, listings, ticks: self.ticks };
    }
}

fn reported_player(client: &ClientInfo) -> ReportedPlayer {
    ReportedPlayer { name: client.name.clone(), score: client.kills as i32, ping: client.ping }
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
