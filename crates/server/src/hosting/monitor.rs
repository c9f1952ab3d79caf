//! A copy of the server's status, which other threads read without waiting for a tick.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use systemflare_invite::InviteState;
use systemflare_transport::list::Listing;

use crate::{ClientInfo, ServerStatus};

pub(super) struct SharedStatus {
    pub(super) status: ServerStatus,
    pub(super) clients: Vec<ClientInfo>,
    pub(super) invite: Option<InviteState>,
    pub(super) listings: Vec<Listing>,
    /// How many times the loop has ticked.
    pub(super) ticks: u64,
}

/// Shows a running server as it was up to a tenth of a second ago. It stays as it is once the server stops or hangs.
#[derive(Clone)]
pub struct ServerMonitor(Arc<Mutex<SharedStatus>>);

impl ServerMonitor {
    pub(super) fn new(status: ServerStatus) -> Self {
        let shared = SharedStatus { status, clients: Vec::new(), invite: None, listings: Vec::new(), ticks: 0 };
        Self(Arc::new(Mutex::new(shared)))
    }

    pub(crate) fn ticks(&self) -> u64 {
        self.lock().ticks
    }

    /// Whether nobody is playing or watching.
    pub(crate) fn is_empty(&self) -> bool {
        self.lock().clients.is_empty()
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, SharedStatus> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
