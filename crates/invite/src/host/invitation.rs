//! The life of one code. Each has an endpoint of its own, so whoever knew the last one cannot even call the next.

use std::sync::Arc;
use std::time::Duration;

use iroh::endpoint::{Incoming, IncomingAddr};
use iroh::{Endpoint, Watcher};
use systemflare_transport::quic::QuicLink;
use systemflare_transport::quic::limits::{HANDSHAKE_TIMEOUT, MAX_CONNECTIONS_PER_SUBNET};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{sleep, timeout};

use super::InviteState;
use super::shared::{Request, Serial, Shared};
use crate::connection::InviteConnection;
use crate::endpoint::{self, Role};
use crate::record::Record;
use crate::secrets::{CodeSecrets, Commitment};
use crate::service_client::ServiceClient;
use crate::{InviteError, admission, thread};

/// After a failure the wait starts at the first of these, and doubles up to the second.
const FIRST_RETRY: Duration = Duration::from_secs(5);
const CHECK_INTERVAL: Duration = Duration::from_secs(60);

struct Invitation {
    shared: Arc<Shared>,
    serial: Serial,
    endpoint: Endpoint,
    rendezvous: ServiceClient,
    commitment: Commitment,
    secrets: CodeSecrets,
    /// One for each guest, from the start of its handshake.
    slots: Arc<Semaphore>,
}

/// Gets a code and keeps it open for as long as it is wanted, and then serves its guests until they have left.
pub(super) async fn run(shared: Arc<Shared>, serial: Serial) {
    let invitation = tokio::select! {
        invitation = open_patiently(&shared, serial) => Arc::new(invitation),
        _ = shared.request_after(Request::Code(serial)) => return,
    };
    shared.report(serial, InviteState::Open(invitation.secrets.code));
    tokio::select! {
        () = invitation.accept_guests() => {}
        () = invitation.keep_published() => {}
        _ = shared.request_after(Request::Code(serial)) => {}
    }
    // Without the tombstone, a late guest only gets a vaguer message.
    let tombstone = Record::tombstone(&invitation.secrets);
    let (_, ()) = tokio::join!(invitation.rendezvous.publish(&tombstone), invitation.close_when_empty());
}

async fn open_patiently(shared: &Arc<Shared>, serial: Serial) -> Invitation {
    let mut delay = FIRST_RETRY;
    loop {
        match Invitation::open(shared, serial).await {
            Ok(invitation) => return invitation,
            Err(error) => shared.report(serial, InviteState::Failed(error)),
        }
        sleep(delay).await;
        delay = (2 * delay).min(CHECK_INTERVAL);
    }
}

impl Invitation {
    async fn open(shared: &Arc<Shared>, serial: Serial) -> Result<Self, InviteError> {
        let endpoint = endpoint::open(&shared.relays, Role::Host).await?;
        let commitment = Commitment::new(endpoint.id());
        let invitation = Self {
            shared: shared.clone(),
            serial,
            endpoint,
            rendezvous: ServiceClient::new(&shared.rendezvous)?,
            commitment,
            secrets: thread::compute(move || CodeSecrets::derive(commitment.code())).await?,
            slots: Arc::new(Semaphore::new(MAX_CONNECTIONS_PER_SUBNET)),
        };
        invitation.rendezvous.publish(&invitation.record().await?.seal(&invitation.secrets)).await?;
        Ok(invitation)
    }

    async fn record(&self) -> Result<Record, InviteError> {
        let relay = endpoint::wait_for_relay(&self.endpoint, &self.shared.relays).await?;
        Ok(Record { commitment: self.commitment, relay })
    }

    /// The relay can change or fail, the rendezvous can lose the record, and a guest can overwrite it.
    async fn keep_published(&self) {
        let mut relay_status = self.endpoint.home_relay_status();
        let (code, mut delay, mut retry) = (self.secrets.code, CHECK_INTERVAL, FIRST_RETRY);
        loop {
            let _ = timeout(delay, relay_status.updated()).await;
            let state;
            (state, delay, retry) = match self.refresh().await {
                Ok(()) => (InviteState::Open(code), CHECK_INTERVAL, FIRST_RETRY),
                Err(error) => (InviteState::Interrupted(code, error), retry, (2 * retry).min(CHECK_INTERVAL)),
            };
            self.shared.report(self.serial, state);
        }
    }

    async fn refresh(&self) -> Result<(), InviteError> {
        let record = self.record().await?;
        if self.confirm(&record).await.is_ok() {
            return Ok(());
        }
        self.rendezvous.publish(&record.seal(&self.secrets)).await?;
        // A rendezvous keeps the record with the latest date, and a forged one may be dated far ahead.
        self.confirm(&record).await
    }

    /// Whether the rendezvous hands out `record`.
    async fn confirm(&self, record: &Record) -> Result<(), InviteError> {
        let packet = self.rendezvous.look_up(&self.secrets.signing.public()).await?;
        let is_same = |found: Record| found.commitment == record.commitment && found.relay.url() == record.relay.url();
        if Record::unseal(&packet, &self.secrets).is_ok_and(is_same) { Ok(()) } else { Err(InviteError::Overwritten) }
    }

    async fn accept_guests(self: &Arc<Self>) {
        while let Some(incoming) = self.endpoint.accept().await {
            // A guest always calls through the relay. So the UDP port answers no stranger, and no forged address.
            let is_relayed = matches!(incoming.remote_addr(), IncomingAddr::Relay { .. });
            match self.slots.clone().try_acquire_owned().ok().filter(|_| is_relayed) {
                Some(slot) => drop(tokio::spawn(self.clone().serve_guest(incoming, slot))),
                None => incoming.ignore(),
            }
        }
    }

    async fn serve_guest(self: Arc<Self>, incoming: Incoming, _slot: OwnedSemaphorePermit) {
        let handshake = async {
            let connection = incoming.await.ok()?;
            let key = admission::receive_proofs(&connection, &self.secrets.admission).await?;
            Some(InviteConnection::new(connection, key))
        };
        let Ok(Some(connection)) = timeout(HANDSHAKE_TIMEOUT, handshake).await else { return };
        self.shared.admit(self.serial, Box::new(QuicLink::new(connection.clone())));
        connection.closed().await;
    }

    async fn close_when_empty(&self) {
        let refuse_guests = async {
            while let Some(incoming) = self.endpoint.accept().await {
                if matches!(incoming.remote_addr(), IncomingAddr::Relay { .. }) {
                    incoming.refuse();
                } else {
                    incoming.ignore();
                }
            }
        };
        tokio::select! {
            () = refuse_guests => {}
            _ = self.slots.acquire_many(MAX_CONNECTIONS_PER_SUBNET as u32) => {}
            () = self.shared.stopped() => {}
        }
        self.endpoint.close().await;
    }
}
