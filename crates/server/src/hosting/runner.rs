//! The server's thread: it gives the match its clock and its guests.

use std::sync::mpsc::{Receiver, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use systemflare_core::TICK_RATE;
use systemflare_net::PROTOCOL;
use systemflare_transport::Listener;
use systemflare_transport::lan::{Announcer, Notice};
use tracing::{error, warn};

use super::{Ban, Config};
use crate::words::mode_name;
use crate::{GuestInfo, Server, Status};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICK_RATE as u64);
/// A shorter stall is caught up, and a longer one is dropped.
const LONGEST_STALL: Duration = Duration::from_millis(600);
const TICKS_BETWEEN_POSTINGS: u64 = 12;

pub(super) type Order = Box<dyn FnOnce(&mut Runner) + Send>;

/// What the host may read without waiting for a tick.
pub(super) struct Board {
    pub(super) status: Status,
    pub(super) guests: Vec<GuestInfo>,
}

pub(super) struct Runner {
    server: Server,
    announcer: Option<Announcer>,
    listener: Listener,
    notice: Notice,
    board: Arc<Mutex<Board>>,
}

impl Runner {
    pub(super) fn new(listener: Listener, Config { rules, announce, .. }: Config, bans: &[Ban]) -> Self {
        let mut notice = Notice::default();
        (notice.name, notice.has_password) = (rules.name.clone(), rules.password.is_some());
        notice.protocol = PROTOCOL.into();
        let mut server = Server::new(rules);
        bans.iter().for_each(|ban| server.ban(ban.address));
        let status = server.status();
        describe(&status, &mut notice);
        let started = if announce { Announcer::start(listener.address(), &notice) } else { Ok(None) };
        let announcer = started.inspect_err(|cause| warn!("{cause}; players must join by address")).unwrap_or_default();
        Self { server, announcer, listener, notice, board: Arc::new(Mutex::new(Board { status, guests: Vec::new() })) }
    }

    pub(super) fn board(&self) -> Arc<Mutex<Board>> {
        self.board.clone()
    }

    /// Ticks in real time, and takes orders in between, until there can be no more or the listener fails.
    pub(super) fn run(mut self, orders: &Receiver<Order>) {
        let (mut due, mut ticks) = (Instant::now(), 0_u64);
        loop {
            // On Windows a sleep has a fine timer, and a wait on a channel is rounded up to 15.6 ms.
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            loop {
                match orders.try_recv() {
                    Ok(order) => order(&mut self),
                    Err(TryRecvError::Empty) => break,
                    Err(TryRecvError::Disconnected) => return self.server.stop(),
                }
            }
            if !self.listener.is_running() {
                return error!("the server can no longer hear the network");
            }
            let lateness = due.elapsed();
            if lateness > LONGEST_STALL {
                warn!("the server stalled, and skips {:.1} s", lateness.as_secs_f64());
                due += lateness;
            }
            while let Some(link) = self.listener.accept() {
                self.server.admit(link);
            }
            self.server.tick();
            if ticks.is_multiple_of(TICKS_BETWEEN_POSTINGS) {
                self.post();
            }
            (due, ticks) = (due + TICK, ticks + 1);
        }
    }

    pub(super) fn carry_out<T>(&mut self, work: impl FnOnce(&mut Server) -> T) -> T {
        let result = work(&mut self.server);
        self.post();
        result
    }

    /// Brings the board and the LAN up to date.
    fn post(&mut self) {
        let board = Board { status: self.server.status(), guests: self.server.guests() };
        if let Some(announcer) = &mut self.announcer {
            describe(&board.status, &mut self.notice);
            announcer.update(&self.notice);
        }
        *self.board.lock().unwrap_or_else(PoisonError::into_inner) = board;
    }
}

fn describe(status: &Status, notice: &mut Notice) {
    (notice.arena, notice.mode) = (status.arena.clone(), mode_name(status.mode).to_owned());
    (notice.players, notice.limit) = (status.players as u16, status.limit as u16);
}
