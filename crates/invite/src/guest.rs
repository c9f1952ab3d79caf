//! The guest's side: looks the code up, checks that the record names the code's own host, and connects to it.

use std::sync::Arc;
use std::time::Duration;

use iroh::endpoint::{ConnectError, ConnectingError, Connection, ConnectionError, TransportErrorCode};
use iroh::{Endpoint, EndpointAddr};
use systemflare_net::{Link, PlayerKey};
use systemflare_transport::quic::QuicLink;
use systemflare_transport::{InstallationKey, ServiceUrl, Services};
use tokio::sync::oneshot::{self, error::TryRecvError};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use crate::connection::InviteConnection;
use crate::endpoint::{self, ALPN, Role, relay_url};
use crate::record::Record;
use crate::secrets::CodeSecrets;
use crate::service_client::ServiceClient;
use crate::{InviteCode, InviteError, admission, thread};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// Long enough for a close frame to pass through iroh's tasks to a socket.
const FLUSH_TIME: Duration = Duration::from_millis(5);
const CLOSE_TIMEOUT: Duration = Duration::from_secs(3);

type JoinResult = Result<Box<dyn Link>, InviteError>;

/// How far a [`Joining`] has got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum JoinStep {
    /// Asking the rendezvous for the code.
    LookingUp,
    /// Calling the host through its relay.
    Connecting,
}

/// An attempt to join by code, which runs on its own thread. Dropping it cancels the attempt.
pub struct Joining {
    result: oneshot::Receiver<JoinResult>,
    step: watch::Receiver<JoinStep>,
}

impl Joining {
    /// Contacts the rendezvous, and then the host's relay if that is one of `services`.
    pub fn start(code: InviteCode, services: &Services, key: &InstallationKey) -> Self {
        let (services, key) = (services.clone(), key.clone());
        let (mut result_sender, mut result) = oneshot::channel();
        let (step_sender, step) = watch::channel(JoinStep::LookingUp);
        let task = async move {
            let joined = tokio::select! {
                joined = join(code, &services, &key, &step_sender) => joined,
                () = result_sender.closed() => return,
            };
            match joined {
                Ok((endpoint, connection)) => run_link(endpoint, connection, result_sender).await,
                Err(error) => drop(result_sender.send(Err(error))),
            }
        };
        if let Err(error) = thread::spawn(task) {
            let (result_sender, failed) = oneshot::channel();
            drop(result_sender.send(Err(error)));
            result = failed;
        }
        Self { result, step }
    }

    pub fn step(&self) -> JoinStep {
        *self.step.borrow()
    }

    /// The result, or `None` while the attempt is in progress. It does not block, and returns the link only once.
    pub fn poll(&mut self) -> Option<JoinResult> {
        match self.result.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Closed) => Some(Err(InviteError::System("the call has ended".to_owned()))),
        }
    }
}

async fn join(
    code: InviteCode,
    services: &Services,
    key: &InstallationKey,
    step: &watch::Sender<JoinStep>,
) -> Result<(Endpoint, Connection), InviteError> {
    let (relays, rendezvous) = services.for_invite()?;
    let secrets = Arc::new(thread::compute(move || CodeSecrets::derive(code)).await?);
    let packet = ServiceClient::new(rendezvous)?.look_up(&secrets.signing.public()).await?;
    let verifying = secrets.clone();
    let record = thread::compute(move || Record::verify(&packet, &verifying)).await??;

    step.send_replace(JoinStep::Connecting);
    let is_the_hosts = |relay: &&ServiceUrl| relay.name() == record.relay.name();
    let relay = relays.iter().find(is_the_hosts).ok_or_else(|| InviteError::OtherRelay(record.relay.name()))?;
    let endpoint = endpoint::open(std::slice::from_ref(relay), Role::Guest).await?;
    // The handshake succeeds only with the holder of this key.
    let host = EndpointAddr::new(record.commitment.host).with_relay_url(relay_url(relay));
    let connected = timeout(CONNECT_TIMEOUT, endpoint.connect(host, ALPN)).await.map_err(|_| InviteError::NoAnswer)?;
    let connection =
        connected.map_err(|error| if is_refusal(&error) { InviteError::Expired } else { InviteError::NoAnswer })?;
    admission::send_proofs(&connection, &secrets.admission, key).await.ok_or(InviteError::NoAnswer)?;
    Ok((endpoint, connection))
}

/// A host refuses connections only for a code that it has replaced.
fn is_refusal(error: &ConnectError) -> bool {
    let (ConnectError::Connecting { source: ConnectingError::ConnectionError { source, .. }, .. }
    | ConnectError::Connection { source, .. }) = error
    else {
        return false;
    };
    matches!(source, ConnectionError::ConnectionClosed(it) if it.error_code == TransportErrorCode::CONNECTION_REFUSED)
}

/// Hands the link to the game, and drives its endpoint until the connection closes.
async fn run_link(endpoint: Endpoint, connection: Connection, result_sender: oneshot::Sender<JoinResult>) {
    let key = PlayerKey(*connection.remote_id().as_bytes());
    let connection = InviteConnection::new(connection, key);
    let mut link = QuicLink::new(connection.clone());
    let flush_guard = link.flush_on_drop();
    drop(result_sender.send(Ok(Box::new(link))));
    connection.closed().await;
    sleep(FLUSH_TIME).await;
    drop(flush_guard);
    let _ = timeout(CLOSE_TIMEOUT, endpoint.close()).await;
}
