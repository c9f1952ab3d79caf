//! The host's side, as the server sees it: a code, and a queue of guests' links.

mod invitation;
mod shared;

use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;

use shared::{Request, Shared};
use systemflare_net::Link;
use systemflare_transport::Services;
use systemflare_transport::quic::limits::{MAX_CONNECTIONS, SHUTDOWN_TIMEOUT};
use tokio::task::JoinSet;
use tokio::time::timeout;

use crate::{InviteCode, InviteError, thread};

/// Whether guests can join.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum InviteState {
    Pending,
    Open(InviteCode),
    /// New guests may not get in. The listener mends this if it can.
    Interrupted(InviteCode, InviteError),
    /// There is no code. The listener tries again by itself.
    Failed(InviteError),
}

impl InviteState {
    pub fn code(&self) -> Option<InviteCode> {
        match self {
            Self::Open(code) | Self::Interrupted(code, _) => Some(*code),
            Self::Pending | Self::Failed(_) => None,
        }
    }
}

/// Keeps an invite code open and accepts its guests, on its own thread. No call blocks.
///
/// Dropping it withdraws the code and closes the open links, and blocks for up to a second while that is sent.
pub struct InviteListener {
    shared: Arc<Shared>,
    links: mpsc::Receiver<Box<dyn Link>>,
    thread: Option<JoinHandle<()>>,
}

impl InviteListener {
    /// Starts to get a code. It fails at once only if there is nobody to contact, or no thread.
    pub fn start(services: &Services) -> Result<Self, InviteError> {
        let (relays, rendezvous) = services.for_invite()?;
        let (accepted, links) = mpsc::sync_channel(MAX_CONNECTIONS);
        let shared = Arc::new(Shared::new(relays.to_vec(), rendezvous.clone(), accepted));
        let thread = thread::spawn(serve_requests(shared.clone()))?;
        Ok(Self { shared, links, thread: Some(thread) })
    }

    pub fn state(&self) -> InviteState {
        self.shared.state()
    }

    /// Starts to get a new code. The old one admits nobody from now on, and those who came by it stay.
    pub fn replace_code(&self) {
        self.shared.request_code();
    }

    /// As [`Self::replace_code`], but gets no new code until that is called. Meanwhile the state is `Pending`.
    pub fn withdraw_code(&self) {
        self.shared.request(Request::NoCode);
    }

    /// The next guest that has proven the code and its key.
    pub fn accept(&self) -> Option<Box<dyn Link>> {
        self.links.try_recv().ok()
    }
}

impl Drop for InviteListener {
    fn drop(&mut self) {
        self.shared.request(Request::Stop);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

/// Starts an invitation for each code that is asked for. An old one runs on for as long as its guests stay.
async fn serve_requests(shared: Arc<Shared>) {
    let mut invitations = JoinSet::new();
    let mut request = shared.current_request();
    loop {
        match request {
            Request::Code(serial) => drop(invitations.spawn(invitation::run(shared.clone(), serial))),
            Request::NoCode => {}
            Request::Stop => break,
        }
        request = shared.request_after(request).await;
        while invitations.try_join_next().is_some() {}
    }
    let _ = timeout(SHUTDOWN_TIMEOUT, async { while invitations.join_next().await.is_some() {} }).await;
}
