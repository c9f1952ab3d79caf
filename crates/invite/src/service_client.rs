//! HTTP requests to the rendezvous, which is a pkarr relay, and to a relay's status page.
//!
//! iroh has a pkarr client, but it follows redirects to any host and reads a reply of any size.

use std::time::Duration;

use iroh::PublicKey;
use iroh_dns::pkarr::SignedPacket;
use reqwest::{Client, StatusCode, redirect};
use systemflare_transport::ServiceUrl;
use tokio::time::sleep;

use crate::error::root_cause;
use crate::{InviteError, tls};

const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
/// iroh-dns-server takes two records from an address at once, and then one in this time.
const RATE_LIMIT_DELAY: Duration = Duration::from_secs(4);
const RATE_LIMIT_RETRIES: usize = 3;

/// Talks to one service, and to no other host.
#[derive(Clone)]
pub(crate) struct ServiceClient {
    client: Client,
    service: ServiceUrl,
}

impl ServiceClient {
    pub(crate) fn new(service: &ServiceUrl) -> Result<Self, InviteError> {
        let trusted = tls::trusting(service.fingerprint().into_iter().collect());
        let tls = trusted.client_config(iroh::tls::default_provider()).map_err(InviteError::system)?;
        let builder = Client::builder().tls_backend_preconfigured(tls).timeout(REQUEST_TIMEOUT);
        // Requests are far apart, and an idle connection would only tie up the service.
        let builder = builder.pool_max_idle_per_host(0);
        let client = builder.no_proxy().redirect(redirect::Policy::none()).build().map_err(InviteError::system)?;
        Ok(Self { client, service: service.clone() })
    }

    /// Asks a relay whether it is there. iroh only keeps trying, and this says why it cannot get through.
    pub(crate) async fn ping(&self) -> Result<(), InviteError> {
        let down = |cause| InviteError::RelayDown { relay: self.service.name(), cause };
        let mut url = self.service.url().clone();
        url.set_path("/ping");
        let status = self.client.get(url).send().await.map_err(|error| down(describe(&error)))?.status();
        if status.is_success() { Ok(()) } else { Err(down(format!("it answered {status}, so it may be no relay"))) }
    }

    pub(crate) async fn publish(&self, packet: &SignedPacket) -> Result<(), InviteError> {
        let mut retries = 0..RATE_LIMIT_RETRIES;
        loop {
            let request = self.client.put(self.url_of(&packet.public_key())).body(packet.to_relay_payload());
            let status = request.send().await.map_err(|error| self.down(describe(&error)))?.status();
            if status.is_success() {
                return Ok(());
            } else if status == StatusCode::CONFLICT {
                // It holds a later record.
                return Err(InviteError::Overwritten);
            } else if status != StatusCode::TOO_MANY_REQUESTS || retries.next().is_none() {
                return Err(self.down(format!("it answered {status}")));
            }
            sleep(RATE_LIMIT_DELAY).await;
        }
    }

    /// The latest packet that `name` has signed.
    pub(crate) async fn look_up(&self, name: &PublicKey) -> Result<SignedPacket, InviteError> {
        let failed = |error: reqwest::Error| self.down(describe(&error));
        let mut response = self.client.get(self.url_of(name)).send().await.map_err(failed)?;
        if response.status() == StatusCode::NOT_FOUND {
            return Err(InviteError::UnknownCode);
        } else if !response.status().is_success() {
            return Err(self.down(format!("it answered {}", response.status())));
        }
        let mut payload = Vec::new();
        while payload.len() <= SignedPacket::MAX_BYTES
            && let Some(chunk) = response.chunk().await.map_err(failed)?
        {
            payload.extend_from_slice(&chunk);
        }
        SignedPacket::from_relay_payload(name, &payload).map_err(|_| self.down("its answer is not a record".to_owned()))
    }

    fn url_of(&self, name: &PublicKey) -> String {
        format!("{}/{}", self.service.url().as_str().trim_end_matches('/'), name.to_z32())
    }

    fn down(&self, cause: String) -> InviteError {
        InviteError::RendezvousDown { rendezvous: self.service.name(), cause }
    }
}

fn describe(error: &reqwest::Error) -> String {
    if error.is_timeout() { "it does not answer".to_owned() } else { root_cause(error) }
}
