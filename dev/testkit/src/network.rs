//! A link with no socket, whose delays and losses come from a seed.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use systemflare_core::{Rng, RngStream, Seed};
use systemflare_transport::{CloseReason, DownloadProgress, Link, LinkEvent, LinkStats, MAX_DATAGRAM_BYTES};

/// What QUIC adds to a datagram: its short header, a frame's, the tag, and an acknowledgement.
const QUIC_OVERHEAD_BYTES: usize = 38;

/// What the network does to each packet, either way. Times are in seconds.
#[derive(Debug, Clone, Default)]
pub struct LinkConditions {
    pub round_trip: f64,
    /// Up to this much is added to each crossing.
    pub jitter: f64,
    pub loss: f64,
    /// The share of datagrams that are held up until the next few have passed, and the share that come twice.
    pub disorder: f64,
    /// Nothing gets through for this long.
    pub outage: Range<f64>,
    /// Bytes of messages a second, if there is a limit.
    pub message_rate: Option<f64>,
}

impl LinkConditions {
    /// A fair connection across a continent.
    pub fn typical() -> Self {
        Self { round_trip: 0.1, jitter: 0.004, loss: 0.02, ..Self::default() }
    }
}

/// The time that all links share.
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
        let pipes: [Arc<Mutex<DeliveryQueue>>; 2] = Default::default();
        let mut rng = Seed(seed).stream(RngStream::Bots);
        [0, 1].map(|side| SimulatedLink {
            network: self.clone(),
            conditions: conditions.clone(),
            rng: rng.fork(),
            outgoing: pipes[side].clone(),
            incoming: pipes[1 - side].clone(),
            peer: (Ipv4Addr::new(10, 0, 0, machine), 4000).into(),
            last_message_arrival: 0.0,
            stats: {
                let mut traffic = LinkStats::default();
                traffic.round_trip = Duration::from_secs_f64(conditions.round_trip);
                traffic
            },
        })
    }
}

/// By when each arrives, and then by when it was sent.
#[derive(Default)]
struct DeliveryQueue(BTreeMap<(Duration, u64), LinkEvent>, u64);

pub struct SimulatedLink {
    network: SimulatedNetwork,
    conditions: LinkConditions,
    rng: Rng,
    outgoing: Arc<Mutex<DeliveryQueue>>,
    incoming: Arc<Mutex<DeliveryQueue>>,
    peer: SocketAddr,
    /// When the last message arrives. None overtakes it.
    last_message_arrival: f64,
    stats: LinkStats,
}

impl SimulatedLink {
    /// When a packet that leaves at `time` arrives, if it does.
    fn arrival_time(&mut self, time: f64) -> Option<f64> {
        let is_lost = self.rng.chance(self.conditions.loss) || self.conditions.outage.contains(&time);
        (!is_lost).then(|| time + self.conditions.round_trip / 2.0 + self.conditions.jitter * self.rng.range(0.0, 1.0))
    }

    fn deliver(&self, time: f64, event: LinkEvent) {
        let DeliveryQueue(queue, count) = &mut *self.outgoing.lock().unwrap();
        *count += 1;
        queue.insert((Duration::from_secs_f64(time), *count), event);
    }

    /// The next message, if it has begun to arrive.
    fn download(&self) -> Option<DownloadProgress> {
        let rate = self.conditions.message_rate?;
        self.incoming.lock().unwrap().0.iter().find_map(|((due, _), arrival)| {
            let LinkEvent::Message(message) = arrival else { return None };
            let to_come = ((due.as_secs_f64() - self.network.now()) * rate) as usize;
            Some(message.len().checked_sub(to_come).map(|received| DownloadProgress { received, total: message.len() }))
        })?
    }

    /// Sent again and again until it gets there.
    fn deliver_reliably(&mut self, event: LinkEvent) {
        let (now, wait) = (self.network.now(), self.conditions.round_trip * 1.2 + 0.025);
        let arrives = (0..).find_map(|tries| self.arrival_time(now + wait * f64::from(tries))).unwrap();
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
            self.deliver(time + 0.02, LinkEvent::Datagram(datagram.clone()));
        }
        let held_up = if self.rng.chance(self.conditions.disorder) { 0.045 } else { 0.0 };
        self.deliver(time + held_up, LinkEvent::Datagram(datagram));
    }

    fn receive(&mut self) -> Option<LinkEvent> {
        let queue = &mut self.incoming.lock().unwrap().0;
        let arrival = queue.first_entry().filter(|first| first.key().0.as_secs_f64() <= self.network.now())?.remove();
        if let LinkEvent::Message(bytes) | LinkEvent::Datagram(bytes) = &arrival {
            self.stats.bytes_received += (bytes.len() + QUIC_OVERHEAD_BYTES) as u64;
        }
        Some(arrival)
    }

    fn close(&mut self, code: u32, reason: &str) {
        self.deliver_reliably(LinkEvent::Closed(CloseReason::ClosedByPeer { code, reason: reason.to_owned() }));
    }

    fn stats(&self) -> LinkStats {
        let mut traffic = self.stats;
        traffic.download = self.download();
        traffic
    }

    fn peer(&self) -> SocketAddr {
        self.peer
    }
}

impl Drop for SimulatedLink {
    fn drop(&mut self) {
        self.close(0, "");
    }
}
