//! QUIC and TLS configuration, tuned for low-rate, latency-sensitive game traffic.

use std::any::Any;
use std::io;
use std::sync::Arc;
use std::time::Instant;

use quinn::congestion::{Controller, ControllerFactory};
use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use quinn::{AckFrequencyConfig, ClientConfig, ServerConfig, TransportConfig, VarInt};
use rustls::crypto::CryptoProvider;
use rustls::version::TLS13;

use super::limits::{
    ACK_DELAY, ACK_THRESHOLD, CONGESTION_WINDOW, DATAGRAM_SEND_BUFFER, IDLE_TIMEOUT_MS, INITIAL_RTT,
    KEEP_ALIVE_INTERVAL, MESSAGE_WINDOW, ReceiveLimits,
};
use super::verifier::SelfSignedVerifier;
use crate::{InstallationKey, ServerIdentity};

/// It has no version: the hello checks that, so that a mismatch can be explained.
const ALPN: &str = "systemflare";

pub(crate) fn server_config(identity: &ServerIdentity) -> io::Result<ServerConfig> {
    let (certificate, key) = identity.0.credentials();
    let provider = provider();
    let verifier = Arc::new(SelfSignedVerifier(provider.signature_verification_algorithms));
    let mut tls = rustls::ServerConfig::builder_with_provider(provider.into())
        .with_protocol_versions(&[&TLS13])
        .and_then(|tls| tls.with_client_cert_verifier(verifier).with_single_cert(vec![certificate], key))
        .map_err(io::Error::other)?;
    tls.alpn_protocols = vec![ALPN.into()];
    tls.send_tls13_tickets = 0;
    let mut config = ServerConfig::with_crypto(Arc::new(QuicServerConfig::try_from(tls).map_err(io::Error::other)?));
    config.transport_config(transport_config(ReceiveLimits::SERVER));
    // Bounds the memory of handshakes that have not been accepted yet.
    config.max_incoming(256).incoming_buffer_size(8 << 10).incoming_buffer_size_total(1 << 20);
    Ok(config)
}

pub(crate) fn client_config(key: &InstallationKey) -> io::Result<ClientConfig> {
    let (certificate, key) = key.0.credentials();
    let provider = provider();
    let verifier = Arc::new(SelfSignedVerifier(provider.signature_verification_algorithms));
    let mut tls = rustls::ClientConfig::builder_with_provider(provider.into())
        .with_protocol_versions(&[&TLS13])
        .map_err(io::Error::other)?
        .dangerous()
        .with_custom_certificate_verifier(verifier)
        .with_client_auth_cert(vec![certificate], key)
        .map_err(io::Error::other)?;
    tls.alpn_protocols = vec![ALPN.into()];
    let mut config = ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls).map_err(io::Error::other)?));
    config.transport_config(transport_config(ReceiveLimits::CLIENT));
    Ok(config)
}

#[expect(deprecated, reason = "ring has no post-quantum key exchange, but it cross-compiles with just a C compiler")]
fn provider() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}

fn transport_config(limits: ReceiveLimits) -> Arc<TransportConfig> {
    let mut acknowledgements = AckFrequencyConfig::default();
    acknowledgements.ack_eliciting_threshold(ACK_THRESHOLD.into()).max_ack_delay(Some(ACK_DELAY));
    let mut config = TransportConfig::default();
    config
        .max_concurrent_bidi_streams(0_u32.into())
        .max_concurrent_uni_streams(1_u32.into())
        .receive_window(limits.window.into())
        .stream_receive_window(limits.window.into())
        .send_window(MESSAGE_WINDOW.into())
        .datagram_receive_buffer_size(Some(limits.datagram_buffer))
        .datagram_send_buffer_size(DATAGRAM_SEND_BUFFER)
        .max_idle_timeout(Some(VarInt::from_u32(IDLE_TIMEOUT_MS).into()))
        .keep_alive_interval(Some(KEEP_ALIVE_INTERVAL))
        .initial_rtt(INITIAL_RTT)
        // The largest datagram fits the smallest packet that QUIC allows.
        .mtu_discovery_config(None)
        .ack_frequency_config(Some(acknowledgements))
        .congestion_controller_factory(Arc::new(FixedWindow));
    Arc::new(config)
}

/// A congestion controller whose window is always [`CONGESTION_WINDOW`].
#[derive(Clone, Copy)]
struct FixedWindow;

impl Controller for FixedWindow {
    fn on_congestion_event(&mut self, _now: Instant, _sent: Instant, _is_persistent: bool, _lost_bytes: u64) {}

    fn on_mtu_update(&mut self, _mtu: u16) {}

    fn window(&self) -> u64 {
        CONGESTION_WINDOW
    }

    fn initial_window(&self) -> u64 {
        CONGESTION_WINDOW
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(*self)
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}

impl ControllerFactory for FixedWindow {
    fn build(self: Arc<Self>, _now: Instant, _mtu: u16) -> Box<dyn Controller> {
        self.clone_box()
    }
}
