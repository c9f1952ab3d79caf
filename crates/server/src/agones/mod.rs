//! Reporting a server's life to Agones, from a thread of its own. `docs/fleets.md` is the operator's manual.
//!
//! It reconciles: each round reads the state that Agones has, and asks for the one that it should have. So a call that
//! is lost, or a sidecar that starts late or restarts, needs no handling of its own.

mod sidecar;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use sidecar::{GameServerState, Sidecar, SidecarError};
use tracing::{info, warn};

use crate::{HostError, ServerMonitor};

const PORT_VARIABLE: &str = "AGONES_SDK_HTTP_PORT";
const DEFAULT_PORT: u16 = 9358;
/// Half of the shortest health period that a manifest can ask for.
const ROUND_INTERVAL: Duration = Duration::from_millis(500);
/// How long a stopping server keeps trying to say so.
const SHUTDOWN_PATIENCE: Duration = Duration::from_secs(2);

/// Reports until it is dropped, or until the server is allocated and has been empty for too long.
pub struct AgonesReporter {
    sidecar: Sidecar,
    /// Dropping it stops the thread.
    stop: mpsc::Sender<()>,
    thread: JoinHandle<()>,
}

impl AgonesReporter {
    /// The sidecar's port, which Agones puts in the environment.
    pub(crate) fn port_from_environment() -> Result<u16, HostError> {
        let Some(text) = std::env::var_os(PORT_VARIABLE) else { return Ok(DEFAULT_PORT) };
        let port = text.to_str().and_then(|text| text.trim().parse().ok()).filter(|port| *port != 0);
        port.ok_or(HostError::BadPortVariable(PORT_VARIABLE))
    }

    /// Reports on `server` to the sidecar at `port` on this machine.
    pub fn start(port: u16, server: ServerMonitor, max_idle: Duration) -> Result<Self, HostError> {
        let (sidecar, (stop, stopped)) = (Sidecar { port }, mpsc::channel());
        let reconciler =
            Reconciler { sidecar, server, last_ticks: 0, has_said_ready: false, is_allocated: false, idle_since: None };
        let run = move || reconciler.run(&stopped, max_idle);
        let thread = std::thread::Builder::new().name("agones".to_owned()).spawn(run).map_err(HostError::System)?;
        Ok(Self { sidecar, stop, thread })
    }

    /// Whether the server should now stop, so that the fleet can replace it.
    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    /// Tells Agones that the server has stopped on purpose. It gives up after a few seconds.
    pub fn shut_down(self) {
        drop(self.stop);
        let _ = self.thread.join();
        let start = Instant::now();
        loop {
            match self.sidecar.post("shutdown") {
                Ok(()) => return info!("told Agones to shut this server down"),
                Err(_) if start.elapsed() < SHUTDOWN_PATIENCE => std::thread::sleep(ROUND_INTERVAL),
                Err(cause) => return warn!("cannot tell Agones that this server has stopped: {cause}"),
            }
        }
    }
}

struct Reconciler {
    sidecar: Sidecar,
    server: ServerMonitor,
    /// The server's count at the last round.
    last_ticks: u64,
    has_said_ready: bool,
    /// As last heard from Agones.
    is_allocated: bool,
    /// When the server was first seen to be both allocated and empty.
    idle_since: Option<Instant>,
}

impl Reconciler {
    fn run(mut self, stopped: &Receiver<()>, max_idle: Duration) {
        let mut was_failing = false;
        loop {
            let result = self.report();
            match (&result, std::mem::replace(&mut was_failing, result.is_err())) {
                (Err(cause), false) => warn!("cannot reach Agones at port {}: {cause}; retrying", self.sidecar.port),
                (Ok(()), true) => info!("Agones answers now"),
                (Err(_), true) | (Ok(()), false) => {}
            }
            let is_idle = self.is_allocated && self.server.is_empty();
            self.idle_since = is_idle.then(|| self.idle_since.unwrap_or_else(Instant::now));
            if self.idle_since.is_some_and(|since| since.elapsed() >= max_idle) {
                return info!("allocated, and empty for {} s", max_idle.as_secs_f64());
            }
            if stopped.recv_timeout(ROUND_INTERVAL) != Err(RecvTimeoutError::Timeout) {
                return;
            }
        }
    }

    fn report(&mut self) -> Result<(), SidecarError> {
        // A server whose tick has hung is neither healthy nor ready.
        let ticks = self.server.ticks();
        let is_ticking = std::mem::replace(&mut self.last_ticks, ticks) != ticks;
        if is_ticking {
            self.sidecar.post("health")?;
        }
        let state = self.sidecar.state()?;
        if !std::mem::replace(&mut self.is_allocated, state == GameServerState::Allocated) && self.is_allocated {
            info!("Agones has allocated this server");
        }
        let is_taken = matches!(state, GameServerState::Allocated | GameServerState::Reserved);
        // Saying "ready" would undo an allocation or a reservation.
        self.has_said_ready |= is_taken;
        if is_ticking && (!self.has_said_ready || state == GameServerState::Scheduled) {
            self.sidecar.post("ready")?;
            if !std::mem::replace(&mut self.has_said_ready, true) {
                info!("told Agones that this server is ready");
            }
        } else if matches!(state, GameServerState::Ready | GameServerState::Reserved) && !self.server.is_empty() {
            self.sidecar.post("allocate")?;
        }
        Ok(())
    }
}
