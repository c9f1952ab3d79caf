//! A deterministic network simulator: a [`Link`] with seeded latency, jitter, loss, reordering and duplication.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use systemflare_core::{Rng, RngStream, Seed};
use systemflare_net::{
    CloseReason, DownloadProgress, Link, LinkEvent, LinkStats, MAX_DATAGRAM_BYTES, PeerId, PlayerKey,
};
use systemflare_server::ServerRules;
use systemflare_sim::{Level, Mode};

/// What QUIC adds to a datagram: its short header, a frame's, the tag, and an acknowledgement.
const QUIC_OVERHEAD_BYTES: usize = 38;
/// In seconds: how much later a duplicate arrives, and a reordered datagram.
const DUPLICATE_DELAY: f64 = 0.02;
const REORDER_DELAY: f64 = 0.045;

/// The same in both directions. Times are in seconds.
#[derive(Debug, Clone, Default)]
pub struct LinkConditions {
    pub round_trip: f64,
    /// The most that is added to each one-way delay.
    pub jitter: f64,
    pub loss: f64,
    /// The probability that a datagram is reordered, and also the probability that it is duplicated.
    pub disorder: f64,
    /// Every packet that is sent in this period is lost.
    pub outage: Range<f64>,
    /// The bandwidth for reliable messages, in bytes a second, if it is limited.
    pub message_rate: Option<f64>,
}

impl LinkConditions {
    /// A typical connection across a continent.
    pub fn typical() -> Self {
        Self { round_trip: 0.1, jitter: 0.004, loss: 0.02, ..Self::default() }
    }
}

/// The simulated clock that all links share.
#[derive(Clone, Default)]
pub struct SimulatedNetwork(Arc<Mutex<Duration>>);

impl SimulatedNetwork {
    pub fn advance(&self, time: Duration) {
        *self.0.lock().unwrap() += time;
    }

    pub fn now(&self) -> f64 {
        self.0.lock().unwrap().as_secs_f64()
    }

    /// The client's end and the server's. To the server, the client is at 10.0.0.`machine`.
    pub fn connect(&self, conditions: &LinkConditions, machine: u8, seed: u64) -> [SimulatedLink; 2] {
        let queues: [Arc<Mutex<DeliveryQueue>>; 2] = Default::default();
        let address = SocketAddr::from(([10, 0, 0, machine], 4000));
        let mut rng = Seed(seed).stream(RngStream::Bots);
        [0, 1].map(|side| SimulatedLink {
            network: self.clone(),
            conditions: conditions.clone(),
            rng: rng.fork(),
            outgoing: queues[side].clone(),
            incoming: queues[1 - side].clone(),
            peer: address.ip().into(),
            key: None,
            address,
            direct_from: 0.0,
            last_message_arrival: 0.0,
            stats: LinkStats { round_trip: Duration::from_secs_f64(conditions.round_trip), ..LinkStats::default() },
        })
    }
}

/// The events in flight in one direction.
#[derive(Default)]
struct DeliveryQueue {
    /// Keyed by arrival time, and then by the order of sending.
    events: BTreeMap<(Duration, u64), LinkEvent>,
    sent: u64,
}

pub struct SimulatedLink {
    network: SimulatedNetwork,
    conditions: LinkConditions,
    rng: Rng,
    outgoing: Arc<Mutex<DeliveryQueue>>,
    incoming: Arc<Mutex<DeliveryQueue>>,
    peer: PeerId,
    key: Option<PlayerKey>,
    address: SocketAddr,
    /// `address` is hidden until this time.
    direct_from: f64,
    /// Messages arrive in order, so none arrives before this.
    last_message_arrival: f64,
    stats: LinkStats,
}

impl SimulatedLink {
    /// Hides the peer's address, as a relay does, so that it is known only by `key`.
    #[must_use]
    pub fn relayed(self, key: [u8; 32]) -> Self {
        self.relayed_for(key, f64::INFINITY)
    }

    /// As [`Self::relayed`], but after `seconds` a hole is punched, and the address shows.
    #[must_use]
    pub fn relayed_for(mut self, key: [u8; 32], seconds: f64) -> Self {
        (self.peer, self.direct_from) = (PlayerKey(key).into(), self.network.now() + seconds);
        self.with_key(key)
    }

    /// The peer has proved that `key` is theirs.
    #[must_use]
    pub fn with_key(mut self, key: [u8; 32]) -> Self {
        self.key = Some(PlayerKey(key));
        self
    }

    /// When a packet that leaves at `time` arrives, if it does.
    fn arrival_time(&mut self, time: f64) -> Option<f64> {
        let is_lost = self.rng.chance(self.conditions.loss) || self.conditions.outage.contains(&time);
        (!is_lost).then(|| time + self.conditions.round_trip / 2.0 + self.conditions.jitter * self.rng.range(0.0, 1.0))
    }

    fn deliver(&self, time: f64, event: LinkEvent) {
        let DeliveryQueue { events, sent } = &mut *self.outgoing.lock().unwrap();
        *sent += 1;
        events.insert((Duration::from_secs_f64(time), *sent), event);
    }

    /// The next message, if it has begun to arrive.
    fn download(&self) -> Option<DownloadProgress> {
        let rate = self.conditions.message_rate?;
        self.incoming.lock().unwrap().events.iter().find_map(|((due, _), event)| {
            let LinkEvent::Message(message) = event else { return None };
            let to_come = ((due.as_secs_f64() - self.network.now()) * rate) as usize;
            Some(message.len().checked_sub(to_come).map(|received| DownloadProgress { received, total: message.len() }))
        })?
    }

    /// Models retransmission: the event is resent until it gets through.
    fn deliver_reliably(&mut self, event: LinkEvent) {
        let (now, retransmit_timeout) = (self.network.now(), self.conditions.round_trip * 1.2 + 0.025);
        let arrives = (0..).find_map(|tries| self.arrival_time(now + retransmit_timeout * f64::from(tries))).unwrap();
        self.last_message_arrival = self.last_message_arrival.max(arrives);
        if let (Some(rate), LinkEvent::Message(message)) = (self.conditions.message_rate, &event) {
            self.last_message_arrival += message.len() as f64 / rate;
        }
        self.deliver(self.last_message_arrival, event);
    }
}

impl Link for SimulatedLink {
    fn send_message(&mut self, message: Vec<u8>) {
        self.stats.bytes_sent += (message.len() + QUIC_OVERHEAD_BYTES) as u64;
        self.deliver_reliably(LinkEvent::Message(message));
    }

    fn send_datagram(&mut self, datagram: Vec<u8>) {
        assert!(datagram.len() <= MAX_DATAGRAM_BYTES, "a datagram of {} bytes", datagram.len());
        self.stats.bytes_sent += (datagram.len() + QUIC_OVERHEAD_BYTES) as u64;
        let Some(time) = self.arrival_time(self.network.now()) else { return };
        if self.rng.chance(self.conditions.disorder) {
            self.deliver(time + DUPLICATE_DELAY, LinkEvent::Datagram(datagram.clone()));
        }
        let extra_delay = if self.rng.chance(self.conditions.disorder) { REORDER_DELAY } else { 0.0 };
        self.deliver(time + extra_delay, LinkEvent::Datagram(datagram));
    }

    fn receive(&mut self) -> Option<LinkEvent> {
        let queue = &mut self.incoming.lock().unwrap().events;
        let event = queue.first_entry().filter(|first| first.key().0.as_secs_f64() <= self.network.now())?.remove();
        if let LinkEvent::Message(bytes) | LinkEvent::Datagram(bytes) = &event {
            self.stats.bytes_received += (bytes.len() + QUIC_OVERHEAD_BYTES) as u64;
        }
        Some(event)
    }

    fn close(&mut self, code: u32, reason: &str) {
        self.deliver_reliably(LinkEvent::Closed(CloseReason::ClosedByPeer { code, reason: reason.to_owned() }));
    }

    fn stats(&self) -> LinkStats {
        LinkStats { download: self.download(), ..self.stats }
    }

    fn peer(&self) -> PeerId {
        self.peer
    }

    fn key(&self) -> Option<PlayerKey> {
        self.key
    }

    fn remote_address(&self) -> Option<SocketAddr> {
        (self.network.now() >= self.direct_from).then_some(self.address)
    }
}

impl Drop for SimulatedLink {
    fn drop(&mut self) {
        self.close(0, "");
    }
}

/// A server on which survival has its 60 enemies, of every kind, for as long as a test looks. Nobody goes down.
pub fn full_horde(arena: &str) -> ServerRules {
    let tuning = "format = 1\nbody.health = 1000\nmatch.countdown = 0.1\n\
                  survival = { first_wave = 39, pause = 0.1, pack_gap = 0.05, mercy = 60 }";
    let level = Level::from_texts(arena, tuning).expect("the level is valid");
    ServerRules { mode: Mode::Survival, ..ServerRules::new(level) }
}
