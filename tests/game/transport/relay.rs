//! A bad network on loopback: a UDP relay for one client that delays packets, loses some, and can be cut.

use std::net::{SocketAddr, UdpSocket};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

pub(crate) struct LossyRelay {
    pub(crate) address: SocketAddr,
    is_cut: Arc<AtomicBool>,
}

impl LossyRelay {
    /// Loses `loss_percent` of the packets in each direction.
    pub(crate) fn to(server: SocketAddr, round_trip: Duration, loss_percent: u32) -> Self {
        let socket = Arc::new(UdpSocket::bind("127.0.0.1:0").unwrap());
        socket.set_read_timeout(Some(Duration::from_millis(100))).unwrap();
        let relay = Self { address: socket.local_addr().unwrap(), is_cut: Arc::default() };
        let (is_cut, outgoing) = (Arc::downgrade(&relay.is_cut), socket.clone());
        let (delay, delayed) = mpsc::channel::<(Instant, Vec<u8>, SocketAddr)>();
        thread::spawn(move || {
            for (due, packet, to) in delayed {
                thread::sleep(due.saturating_duration_since(Instant::now()));
                let _ = outgoing.send_to(&packet, to);
            }
        });
        thread::spawn(move || {
            let (mut rng, mut client) = (TestRng::deterministic_rng(RngAlgorithm::ChaCha), server);
            let mut packet = [0; 1500];
            while let Some(is_cut) = is_cut.upgrade() {
                let Ok((length, from)) = socket.recv_from(&mut packet) else { continue };
                client = if from == server { client } else { from };
                if !is_cut.load(Ordering::Relaxed) && rng.next_u32() % 100 >= loss_percent {
                    let to = if from == server { client } else { server };
                    delay.send((Instant::now() + round_trip / 2, packet[..length].to_vec(), to)).unwrap();
                }
            }
        });
        relay
    }

    pub(crate) fn cut(&self, is_cut: bool) {
        self.is_cut.store(is_cut, Ordering::Relaxed);
    }
}
