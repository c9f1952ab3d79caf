//! iroh's real relay server, with a self-signed certificate, and the address discovery that hole punching needs.

use std::net::{IpAddr, SocketAddr};
use std::sync::mpsc;
use std::thread::JoinHandle;

use iroh_relay::server::testing::self_signed_tls_certs_and_config;
use iroh_relay::server::{CertConfig, QuicConfig, RelayConfig, Server, ServerConfig, TlsConfig};
use ring::digest::{SHA256, digest};
use tokio::sync::oneshot;

/// Runs on its own thread, until it is killed or dropped.
pub struct Relay {
    https: SocketAddr,
    quic: SocketAddr,
    tls: rustls::ServerConfig,
    fingerprint: String,
    /// Dropping the sender stops the thread.
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Relay {
    /// Listens on free ports of `ip`.
    pub fn start(ip: IpAddr) -> Self {
        let (certificates, tls) = self_signed_tls_certs_and_config();
        let fingerprint = digest(&SHA256, &certificates[0]).as_ref().iter().map(|byte| format!("{byte:02x}")).collect();
        let mut relay = Self { https: (ip, 0).into(), quic: (ip, 0).into(), tls, fingerprint, running: None };
        relay.restart();
        relay
    }

    /// With its certificate's fingerprint and its UDP port.
    pub fn url(&self) -> String {
        format!("https://{}/#fingerprint={}&quic-port={}", self.https, self.fingerprint, self.quic.port())
    }

    /// Closes its sockets with no goodbye, as a crash would.
    pub fn kill(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            let _ = thread.join();
        }
    }

    /// Starts again, at the same URL.
    pub fn restart(&mut self) {
        self.kill();
        let config = self.config();
        let (stop, stopped) = oneshot::channel();
        let (report, addresses) = mpsc::channel();
        let serve = async move {
            let server = Server::spawn(config).await.expect("the relay can listen");
            let _ = report.send(server.https_addr().zip(server.quic_addr()));
            let _ = stopped.await;
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime");
        self.running = Some((stop, std::thread::spawn(move || runtime.block_on(serve))));
        (self.https, self.quic) = addresses.recv().ok().flatten().expect("the relay has started");
    }

    fn config(&self) -> ServerConfig {
        let mut relay = RelayConfig::new((self.https.ip(), 0));
        relay.tls = Some(TlsConfig::new(self.https, CertConfig::Manual { server_config: self.tls.clone() }));
        relay.key_cache_capacity = Some(64);
        let mut config = ServerConfig::default();
        config.relay = Some(relay);
        config.quic = Some(QuicConfig::new(self.quic));
        config
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.kill();
    }
}
