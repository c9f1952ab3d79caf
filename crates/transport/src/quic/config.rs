//! QUIC and TLS configuration, tuned for low-rate, latency-sensitive game traffic.

use std::any::Any;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use quinn::congestion::{Controller, ControllerFactory};
use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use quinn::{AckFrequencyConfig, ClientConfig, ServerConfig, TransportConfig, VarInt};
use rustls::crypto::CryptoProvider;
use rustls::version::TLS13;

use super::verifier::SelfSignedVerifier;
use crate::ServerIdentity;

/// It has no version: the hello checks that, so that a mismatch can be explained.
const ALPN: &str = "systemflare";
const IDLE_TIMEOUT_MS: u32 = 5000;
const KEEP_ALIVE_INTERVAL: Duration = Duration::from_millis(500);
/// The flow-control window for reliable messages, in bytes. Nothing else limits their rate.
const MESSAGE_WINDOW: u32 = 64 << 10;
/// Covers the message window, plus 30 full datagrams a second going unacknowledged until the idle timeout.
const CONGESTION_WINDOW: u64 = 256 << 10;
/// The bytes of unread messages, and of unread datagrams, that each side buffers for one connection.
const SERVER_RECEIVE_WINDOW: u32 = 16 << 10;
const SERVER_DATAGRAM_BUFFER: usize = 32 << 10;
const CLIENT_RECEIVE_WINDOW: u32 = 2 * MESSAGE_WINDOW;
const CLIENT_DATAGRAM_BUFFER: usize = 128 << 10;

pub(crate) fn server_config(identity: &ServerIdentity) -> io::Result<ServerConfig> {
    let (certificate, key) = identity.credentials();
    let mut tls = rustls::ServerConfig::builder_with_provider(provider().into())
        .with_protocol_versions(&[&TLS13])
        .and_then(|tls| tls.with_no_client_auth().with_single_cert(vec![certificate], key))
        .map_err(io::Error::other)?;
    tls.alpn_protocols = vec![ALPN.into()];
    tls.send_tls13_tickets = 0;
    let mut config = ServerConfig::with_crypto(Arc::new(QuicServerConfig::try_from(tls).map_err(io::Error::other)?));
    config.transport_config(transport_config(SERVER_RECEIVE_WINDOW, SERVER_DATAGRAM_BUFFER));
    // Bounds the memory of handshakes that have not been accepted yet.
    config.max_incoming(256).incoming_buffer_size(8 << 10).incoming_buffer_size_total(1 << 20);
    Ok(config)
}

pub(crate) fn client_config() -> io::Result<ClientConfig> {
    let provider = provider();
    let verifier = Arc::new(SelfSignedVerifier(provider.signature_verification_algorithms));
    let mut tls = rustls::ClientConfig::builder_with_provider(provider.into())
        .with_protocol_versions(&[&TLS13])
        .map_err(io::Error::other)?
        .dangerous()
        .with_custom_certificate_verifier(verifier)
        .with_no_client_auth();
    tls.alpn_protocols = vec![ALPN.into()];
    let mut config = ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls).map_err(io::Error::other)?));
    config.transport_config(transport_config(CLIENT_RECEIVE_WINDOW, CLIENT_DATAGRAM_BUFFER));
    Ok(config)
}

#[expect(deprecated, reason = "ring has no post-quantum key exchange, but it cross-compiles with just a C compiler")]
fn provider() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}

/// Past `unread_datagram_bytes`, the oldest unread datagram is dropped.
fn transport_config(receive_window: u32, unread_datagram_bytes: usize) -> Arc<TransportConfig> {
    // By default, QUIC acknowledges nearly every datagram with a packet of its own.
    let mut acknowledgements = AckFrequencyConfig::default();
    acknowledgements.ack_eliciting_threshold(10_u32.into()).max_ack_delay(Some(Duration::from_millis(100)));
    let mut config = TransportConfig::default();
    config
        .max_concurrent_bidi_streams(0_u32.into())
        .max_concurrent_uni_streams(1_u32.into())
        .receive_window(receive_window.into())
        .stream_receive_window(receive_window.into())
        .send_window(MESSAGE_WINDOW.into())
        .datagram_receive_buffer_size(Some(unread_datagram_bytes))
        .datagram_send_buffer_size(8 << 10)
        .max_idle_timeout(Some(VarInt::from_u32(IDLE_TIMEOUT_MS).into()))
        .keep_alive_interval(Some(KEEP_ALIVE_INTERVAL))
        .initial_rtt(Duration::from_millis(100))
        // The largest datagram fits the smallest packet that QUIC allows.
        .mtu_discovery_config(None)
        .ack_frequency_config(Some(acknowledgements))
        .congestion_controller_factory(Arc::new(FixedWindow));
    Arc::new(config)
}

/// A congestion controller that ignores loss. The standard ones shrink their window until datagrams queue, which adds
/// latency; and the game's rate is low and fixed, so throttling it would relieve no congestion.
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
