//! An iroh endpoint that is tuned as the transport's QUIC is, and contacts only the relays that it is given.

use std::any::Any;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use iroh::dns::DnsResolver;
use iroh::endpoint::{
    AckFrequencyConfig, Builder, Controller, ControllerFactory, PortmapperConfig, QuicTransportConfig, VarInt, presets,
};
use iroh::{Endpoint, NetReportConfig, RelayConfig, RelayMode, RelayUrl, Watcher};
use systemflare_transport::ServiceUrl;
use systemflare_transport::quic::limits::{
    ACK_DELAY, ACK_THRESHOLD, CONGESTION_WINDOW, DATAGRAM_SEND_BUFFER, IDLE_TIMEOUT_MS, INITIAL_RTT,
    KEEP_ALIVE_INTERVAL, MESSAGE_WINDOW, ReceiveLimits,
};
use tokio::time::timeout;

use crate::service_client::ServiceClient;
use crate::{InviteError, tls};

/// It has no version: the hello checks that, so that a mismatch can be explained.
pub(crate) const ALPN: &[u8] = b"systemflare-invite";
const RELAY_TIMEOUT: Duration = Duration::from_secs(10);
/// Keeps the relay's path alive beside a direct one, and with it the connection if the direct one fails.
const PATH_KEEP_ALIVE_INTERVAL: Duration = Duration::from_secs(1);
/// A direct path that is silent for this long is given up for the relay.
const PATH_IDLE_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Host,
    Guest,
}

/// A new endpoint with a key of its own, once it is connected to the nearest of `relays`.
pub(crate) async fn open(relays: &[ServiceUrl], role: Role) -> Result<Endpoint, InviteError> {
    let endpoint = builder(relays, role)?.bind().await.map_err(InviteError::system)?;
    wait_for_relay(&endpoint, relays).await?;
    Ok(endpoint)
}

/// The one of `relays` at which the endpoint can be reached.
pub(crate) async fn wait_for_relay(endpoint: &Endpoint, relays: &[ServiceUrl]) -> Result<ServiceUrl, InviteError> {
    let online = async {
        tokio::select! {
            biased;
            () = endpoint.online() => Ok(()),
            Err(error) = ping_any(relays) => Err(error),
        }
    };
    timeout(RELAY_TIMEOUT, online).await.unwrap_or(Ok(()))?;
    let homes = endpoint.home_relay_status().get();
    let is_home = |relay: &&ServiceUrl| homes.iter().any(|home| home.is_connected() && *home.url() == relay_url(relay));
    relays.iter().find(is_home).cloned().ok_or_else(|| {
        let is_denied = homes.iter().any(|home| home.auth_denied_reason().is_some());
        InviteError::RelayDown {
            relay: relays.first().map(ServiceUrl::name).unwrap_or_default(),
            cause: if is_denied { "it does not admit this game" } else { "it does not answer" }.to_owned(),
        }
    })
}

pub(crate) fn relay_url(relay: &ServiceUrl) -> RelayUrl {
    relay.url().clone().into()
}

/// Fails, as the first relay did, if they all do.
async fn ping_any(relays: &[ServiceUrl]) -> Result<(), InviteError> {
    let mut first_error = None;
    for relay in relays {
        match ServiceClient::new(relay)?.ping().await {
            Ok(()) => return Ok(()),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    first_error.map_or(Ok(()), Err)
}

/// Left to itself, iroh would publish the endpoint in n0's DNS, fall back to public resolvers, ask the router for a
/// port, and look for a captive portal on port 80.
fn builder(relays: &[ServiceUrl], role: Role) -> Result<Builder, InviteError> {
    let mut probes = NetReportConfig::default();
    probes.captive_portal_check = false;
    let builder = Endpoint::builder(presets::Minimal)
        .relay_mode(RelayMode::Custom(relays.iter().map(relay_config).collect()))
        .dns_resolver(DnsResolver::builder().with_system_defaults().disable_fallback().build())
        .portmapper_config(PortmapperConfig::Disabled)
        .net_report_config(probes)
        .ca_tls_config(tls::trusting(relays.iter().filter_map(ServiceUrl::fingerprint).collect()))
        .alpns(if role == Role::Host { vec![ALPN.to_vec()] } else { Vec::new() })
        .transport_config(transport_config(role));
    // Only this machine can reach a relay on loopback, so no port is opened to the outside.
    match relays.iter().map(loopback_address).collect::<Option<Vec<_>>>().as_deref() {
        Some([ip, ..]) => builder.clear_ip_transports().bind_addr(SocketAddr::new(*ip, 0)).map_err(InviteError::system),
        Some([]) | None => Ok(builder),
    }
}

fn loopback_address(relay: &ServiceUrl) -> Option<IpAddr> {
    let localhost = (relay.url().domain() == Some("localhost")).then_some(Ipv4Addr::LOCALHOST.into());
    relay.ip().filter(IpAddr::is_loopback).or(localhost)
}

fn relay_config(relay: &ServiceUrl) -> RelayConfig {
    let mut config = RelayConfig::from(relay_url(relay));
    if let (Some(quic), Some(port)) = (&mut config.quic, relay.quic_port()) {
        quic.port = port;
    }
    config
}

fn transport_config(role: Role) -> QuicTransportConfig {
    // The host takes one bidirectional stream, for the guest's proofs.
    let (limits, bidirectional_streams) = match role {
        Role::Host => (ReceiveLimits::SERVER, 1_u32),
        Role::Guest => (ReceiveLimits::CLIENT, 0),
    };
    let mut acknowledgements = AckFrequencyConfig::default();
    acknowledgements.ack_eliciting_threshold(ACK_THRESHOLD.into()).max_ack_delay(Some(ACK_DELAY));
    QuicTransportConfig::builder()
        .max_concurrent_bidi_streams(bidirectional_streams.into())
        .max_concurrent_uni_streams(1_u32.into())
        .receive_window(limits.window.into())
        .stream_receive_window(limits.window.into())
        .send_window(MESSAGE_WINDOW.into())
        .datagram_receive_buffer_size(Some(limits.datagram_buffer))
        .datagram_send_buffer_size(DATAGRAM_SEND_BUFFER)
        .max_idle_timeout(Some(VarInt::from_u32(IDLE_TIMEOUT_MS).into()))
        .keep_alive_interval(KEEP_ALIVE_INTERVAL)
        .default_path_max_idle_timeout(PATH_IDLE_TIMEOUT)
        .default_path_keep_alive_interval(PATH_KEEP_ALIVE_INTERVAL)
        .initial_rtt(INITIAL_RTT)
        // The largest datagram fits the smallest packet that QUIC allows.
        .mtu_discovery_config(None)
        .ack_frequency_config(Some(acknowledgements))
        .congestion_controller_factory(Arc::new(FixedWindow))
        .build()
}

/// A congestion controller whose window is always [`CONGESTION_WINDOW`].
#[derive(Debug, Clone, Copy)]
struct FixedWindow;

impl Controller for FixedWindow {
    fn on_congestion_event(&mut self, _: Instant, _: Instant, _: bool, _: bool, _: u64, _: u64) {}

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
