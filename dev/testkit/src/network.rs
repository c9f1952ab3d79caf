//! A link with no socket, whose delays and losses come from a seed.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use systemflare_core::{Chance, Seed, Stream};
use systemflare_transport::{Arrival, Closure, Download, Link, MOST_DATAGRAM_BYTES, Traffic};

/// What QUIC adds to a datagram: its short header, a frame's, the tag, and an acknowledgement.
const OVERHEAD: usize = 38;

/// What the network does to each packet, either way. Times are in seconds.
#[derive(Debug, Clone, Default)]
pub struct Weather {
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

impl Weather {
    /// A fair connection across a continent.
    pub fn fair() -> Self {
        Self { round_trip: 0.1, jitter: 0.004, loss: 0.02, ..Self::default() }
    }
}

/// The time that all links share.
#[derive(Clone, Default)]
pub struct Network(Arc<Mutex<Duration>>);

impl Network {
    pub fn pass(&self, time: Duration) {
        *self.0.lock().unwrap() += time;
    }

    pub fn now(&self) -> f64 {
        self.0.lock().unwrap().as_secs_f64()
    }

    /// The client's end and the server's. To the server, the client is at 10.0.0.`machine`.
    pub fn connect(&self, weather: &Weather, machine: u8, seed: u64) -> [End; 2] {
        let pipes: [Arc<Mutex<Pipe>>; 2] = Default::default();
        let mut chance = Seed(seed).stream(Stream::Bots);
        [0, 1].map(|side| End {
            network: self.clone(),
            weather: weather.clone(),
            chance: chance.fork(),
            outward: pipes[side].clone(),
            inward: pipes[1 - side].clone(),
            peer: (Ipv4Addr::new(10, 0, 0, machine), 4000).into(),
            stream_clears: 0.0,
            traffic: {
                let mut traffic = Traffic::default();
                traffic.round_trip = Duration::from_secs_f64(weather.round_trip);
                traffic
            },
        })
    }
}

/// By when each arrives, and then by when it was sent.
#[derive(Default)]
struct Pipe(BTreeMap<(Duration, u64), Arrival>, u64);

pub struct End {
    network: Network,
    weather: Weather,
    chance: Chance,
    outward: Arc<Mutex<Pipe>>,
    inward: Arc<Mutex<Pipe>>,
    peer: SocketAddr,
    /// When the last message arrives. None overtakes it.
    stream_clears: f64,
    traffic: Traffic,
}

impl End {
    /// When a packet that leaves at `time` arrives, if it does.
    fn cross(&mut self, time: f64) -> Option<f64> {
        let is_lost = self.chance.happens(self.weather.loss) || self.weather.outage.contains(&time);
        (!is_lost).then(|| time + self.weather.round_trip / 2.0 + self.weather.jitter * self.chance.between(0.0, 1.0))
    }

    fn deliver(&self, time: f64, arrival: Arrival) {
        let Pipe(queue, count) = &mut *self.outward.lock().unwrap();
        *count += 1;
        queue.insert((Duration::from_secs_f64(time), *count), arrival);
    }

    /// The next message, if it has begun to arrive.
    fn download(&self) -> Option<Download> {
        let rate = self.weather.message_rate?;
        self.inward.lock().unwrap().0.iter().find_map(|((due, _), arrival)| {
            let Arrival::Message(message) = arrival else { return None };
            let to_come = ((due.as_secs_f64() - self.network.now()) * rate) as usize;
            Some(message.len().checked_sub(to_come).map(|received| Download { received, total: message.len() }))
        })?
    }

    /// Sent again and again until it gets there.
    fn deliver_surely(&mut self, arrival: Arrival) {
        let (now, wait) = (self.network.now(), self.weather.round_trip * 1.2 + 0.025);
        let arrives = (0..).find_map(|tries| self.cross(now + wait * f64::from(tries))).unwrap();
        self.stream_clears = self.stream_clears.max(arrives);
        if let (Some(rate), Arrival::Message(message)) = (self.weather.message_rate, &arrival) {
            self.stream_clears += message.len() as f64 / rate;
        }
        self.deliver(self.stream_clears, arrival);
    }
}

impl Link for End {
    fn send(&mut self, message: Vec<u8>) {
        self.traffic.bytes_sent += (message.len() + OVERHEAD) as u64;
        self.deliver_surely(Arrival::Message(message));
    }

    fn post(&mut self, datagram: Vec<u8>) {
        assert!(datagram.len() <= MOST_DATAGRAM_BYTES, "a datagram of {} bytes", datagram.len());
        self.traffic.bytes_sent += (datagram.len() + OVERHEAD) as u64;
        let Some(time) = self.cross(self.network.now()) else { return };
        if self.chance.happens(self.weather.disorder) {
            self.deliver(time + 0.02, Arrival::Datagram(datagram.clone()));
        }
        let held_up = if self.chance.happens(self.weather.disorder) { 0.045 } else { 0.0 };
        self.deliver(time + held_up, Arrival::Datagram(datagram));
    }

    fn receive(&mut self) -> Option<Arrival> {
        let queue = &mut self.inward.lock().unwrap().0;
        let arrival = queue.first_entry().filter(|first| first.key().0.as_secs_f64() <= self.network.now())?.remove();
        if let Arrival::Message(bytes) | Arrival::Datagram(bytes) = &arrival {
            self.traffic.bytes_received += (bytes.len() + OVERHEAD) as u64;
        }
        Some(arrival)
    }

    fn close(&mut self, code: u32, reason: &str) {
        self.deliver_surely(Arrival::Closed(Closure::Farewell { code, reason: reason.to_owned() }));
    }

    fn traffic(&self) -> Traffic {
        let mut traffic = self.traffic;
        traffic.download = self.download();
        traffic
    }

    fn peer(&self) -> SocketAddr {
        self.peer
    }
}

impl Drop for End {
    fn drop(&mut self) {
        self.close(0, "");
    }
}
