//! What the listener and its thread share: which code is wanted, and how that code stands.

use std::sync::mpsc;

use systemflare_net::Link;
use systemflare_transport::ServiceUrl;
use tokio::sync::watch;

use super::InviteState;

/// Counts the codes that a listener has asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Serial(u64);

/// What the listener wants of its thread.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Request {
    Code(Serial),
    NoCode,
    Stop,
}

/// These change under one lock, so an old code is never reported, nor admits a guest, after a new one is asked for.
struct Status {
    request: Request,
    last_serial: Serial,
    state: InviteState,
}

pub(super) struct Shared {
    pub(super) relays: Vec<ServiceUrl>,
    pub(super) rendezvous: ServiceUrl,
    accepted: mpsc::SyncSender<Box<dyn Link>>,
    status: watch::Sender<Status>,
}

impl Shared {
    pub(super) fn new(
        relays: Vec<ServiceUrl>,
        rendezvous: ServiceUrl,
        accepted: mpsc::SyncSender<Box<dyn Link>>,
    ) -> Self {
        let status = Status { request: Request::Code(Serial(0)), last_serial: Serial(0), state: InviteState::Pending };
        Self { relays, rendezvous, accepted, status: watch::Sender::new(status) }
    }

    pub(super) fn state(&self) -> InviteState {
        self.status.borrow().state.clone()
    }

    pub(super) fn request(&self, request: Request) {
        self.status.send_modify(|status| (status.request, status.state) = (request, InviteState::Pending));
    }

    pub(super) fn request_code(&self) {
        self.status.send_modify(|status| {
            let serial = Serial(status.last_serial.0 + 1);
            *status = Status { request: Request::Code(serial), last_serial: serial, state: InviteState::Pending };
        });
    }

    pub(super) fn current_request(&self) -> Request {
        self.status.borrow().request
    }

    /// Waits for a request other than `request`.
    pub(super) async fn request_after(&self, request: Request) -> Request {
        let mut status = self.status.subscribe();
        status.wait_for(|status| status.request != request).await.map_or(Request::Stop, |status| status.request)
    }

    /// Waits until the listener is dropped.
    pub(super) async fn stopped(&self) {
        let mut status = self.status.subscribe();
        drop(status.wait_for(|status| status.request == Request::Stop).await);
    }

    /// Does nothing if `serial` is an old code's.
    pub(super) fn report(&self, serial: Serial, state: InviteState) {
        self.status.send_modify(|status| {
            if status.request == Request::Code(serial) {
                status.state = state;
            }
        });
    }

    /// If `serial` is an old code's, or the queue is full, the link is dropped, which closes it.
    pub(super) fn admit(&self, serial: Serial, link: Box<dyn Link>) {
        let status = self.status.borrow();
        if status.request == Request::Code(serial) {
            drop(self.accepted.try_send(link));
        }
    }
}
