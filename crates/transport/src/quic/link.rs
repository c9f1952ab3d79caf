//! A [`Link`] over a QUIC connection. Each end sends its messages down one stream, each after a four-byte length.

use std::net::SocketAddr;
use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use quinn::{Connection, ConnectionError, RecvStream, Side};
use tokio::sync::mpsc::error::TryRecvError;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{MOST_BYTES_TO_CLIENT, MOST_BYTES_TO_SERVER};
use crate::text::clean;
use crate::{Arrival, Closure, Download, Link, MOST_DATAGRAM_BYTES, Traffic};

/// What a waiting message is charged on top of its length, so that empty ones are not free.
const OVERHEAD: usize = 64;
const LONGEST_REASON: usize = 200;
/// A backstop: the wait is normally a millisecond or two.
const LONGEST_WAIT_FOR_FAREWELL: Duration = Duration::from_millis(100);

/// A message that waits, and its share of its queue's room. The room is what bounds the channels.
type Parcel = (Vec<u8>, OwnedSemaphorePermit);

pub(crate) struct QuicLink {
    shared: Arc<Shared>,
    peer: SocketAddr,
    inbox: UnboundedReceiver<Parcel>,
    outbox: UnboundedSender<Parcel>,
    outbox_room: Arc<Semaphore>,
    has_ended: bool,
    /// Disconnects once the farewell has left.
    farewell: Option<mpsc::Receiver<()>>,
}

/// What the link and its two tasks all hold.
struct Shared {
    connection: Connection,
    was_abused: AtomicBool,
    download: Mutex<Option<Download>>,
}

impl QuicLink {
    /// Starts the link's tasks on the current runtime.
    pub(crate) fn new(connection: Connection) -> Self {
        let (largest_in, largest_out) = match connection.side() {
            Side::Server => (MOST_BYTES_TO_SERVER, MOST_BYTES_TO_CLIENT),
            Side::Client => (MOST_BYTES_TO_CLIENT, MOST_BYTES_TO_SERVER),
        };
        let mut peer = connection.remote_address();
        peer.set_ip(peer.ip().to_canonical());
        let shared = Arc::new(Shared { connection, was_abused: AtomicBool::new(false), download: Mutex::default() });
        let ((arrivals, inbox), (outbox, departures)) = (unbounded_channel(), unbounded_channel());
        tokio::spawn(read_messages(shared.clone(), largest_in, arrivals));
        tokio::spawn(write_messages(shared.clone(), departures));
        Self { shared, peer, inbox, outbox, outbox_room: room_for(largest_out), has_ended: false, farewell: None }
    }

    /// Makes dropping the link wait until the result is dropped, so that a program can exit right after.
    pub(crate) fn hold_for_farewell(&mut self) -> mpsc::Sender<()> {
        let (hold, farewell) = mpsc::channel();
        self.farewell = Some(farewell);
        hold
    }

    /// Datagrams wait in quinn's own bounded queue.
    fn next_datagram(&self) -> Option<Vec<u8>> {
        match pin!(self.shared.connection.read_datagram()).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(Ok(datagram)) if datagram.len() <= MOST_DATAGRAM_BYTES => return Some(datagram.to_vec()),
            Poll::Ready(Ok(_)) => self.shared.close_as_abused("sent a datagram that is too large"),
            _ => {}
        }
        None
    }

    fn closure(&self) -> Closure {
        match self.shared.connection.close_reason() {
            _ if self.shared.was_abused() => Closure::Abused,
            Some(ConnectionError::TransportError(_)) => Closure::Abused,
            Some(ConnectionError::ApplicationClosed(close)) => Closure::Farewell {
                code: close.error_code.into_inner().try_into().unwrap_or_default(),
                reason: clean(&String::from_utf8_lossy(&close.reason), LONGEST_REASON),
            },
            Some(ConnectionError::ConnectionClosed(_)) => Closure::Farewell { code: 0, reason: String::new() },
            _ => Closure::Lost,
        }
    }
}

impl Link for QuicLink {
    fn send(&mut self, message: Vec<u8>) {
        match self.outbox_room.clone().try_acquire_many_owned(charge(message.len())) {
            Ok(room) => drop(self.outbox.send((message, room))),
            Err(_) => self.shared.close_as_abused("did not read what it was sent"),
        }
    }

    fn post(&mut self, datagram: Vec<u8>) {
        // If it cannot go, it is lost, as any datagram may be.
        let _ = self.shared.connection.send_datagram(datagram.into());
    }

    fn receive(&mut self) -> Option<Arrival> {
        if self.has_ended {
            return None;
        }
        if !self.shared.was_abused() {
            let is_open = match self.inbox.try_recv() {
                Ok((message, _room)) => return Some(Arrival::Message(message)),
                Err(empty) => empty == TryRecvError::Empty,
            };
            match self.next_datagram() {
                Some(datagram) => return Some(Arrival::Datagram(datagram)),
                None if is_open && !self.shared.was_abused() => return None,
                None => {}
            }
        }
        self.has_ended = true;
        Some(Arrival::Closed(self.closure()))
    }

    fn close(&mut self, code: u32, reason: &str) {
        self.shared.close(code, reason);
    }

    fn traffic(&self) -> Traffic {
        let stats = self.shared.connection.stats();
        Traffic {
            round_trip: stats.path.rtt,
            bytes_sent: stats.udp_tx.bytes,
            bytes_received: stats.udp_rx.bytes,
            download: *self.shared.download(),
        }
    }

    fn peer(&self) -> SocketAddr {
        self.peer
    }
}

impl Drop for QuicLink {
    fn drop(&mut self) {
        self.close(0, "");
        if let Some(farewell) = &self.farewell {
            let _ = farewell.recv_timeout(LONGEST_WAIT_FOR_FAREWELL);
        }
    }
}

impl Shared {
    fn is_open(&self) -> bool {
        self.connection.close_reason().is_none()
    }

    /// quinn would forget why the connection ended if it were closed again.
    fn close(&self, code: u32, reason: &str) {
        if self.is_open() {
            self.connection.close(code.into(), reason.as_bytes());
        }
    }

    fn close_as_abused(&self, offence: &str) {
        if self.is_open() {
            self.was_abused.store(true, Ordering::SeqCst);
            self.close(0, &format!("dropped because it {offence}"));
        }
    }

    fn was_abused(&self) -> bool {
        self.was_abused.load(Ordering::SeqCst)
    }

    fn download(&self) -> MutexGuard<'_, Option<Download>> {
        self.download.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A queue holds two of the largest messages, and a great many ordinary ones.
fn room_for(largest: usize) -> Arc<Semaphore> {
    Arc::new(Semaphore::new(2 * largest + (64 << 10)))
}

fn charge(length: usize) -> u32 {
    (length + OVERHEAD).try_into().unwrap_or(u32::MAX)
}

/// Returns only once the connection is closed, which the link learns from `inbox` being dropped.
async fn read_messages(shared: Arc<Shared>, largest: usize, inbox: UnboundedSender<Parcel>) {
    let Ok(mut stream) = shared.connection.accept_uni().await else { return };
    let room = room_for(largest);
    while let Some(parcel) = read_message(&shared, &mut stream, largest, &room).await {
        if inbox.send(parcel).is_err() {
            break;
        }
    }
    shared.close_as_abused("sent a message that is too large or cut short");
}

async fn read_message(
    shared: &Shared,
    stream: &mut RecvStream,
    largest: usize,
    room: &Arc<Semaphore>,
) -> Option<Parcel> {
    let mut length = [0; 4];
    stream.read_exact(&mut length).await.ok()?;
    let length = usize::try_from(u32::from_le_bytes(length)).ok().filter(|&length| length <= largest)?;
    // While the game is not reading, neither is this, and flow control holds the sender back.
    let room = room.clone().acquire_many_owned(charge(length)).await.ok()?;
    // The length is only a claim, so nothing is set aside for it.
    let mut message = Vec::new();
    while message.len() < length {
        message.extend_from_slice(&stream.read_chunk(length - message.len(), true).await.ok()??.bytes);
        *shared.download() = (message.len() < length).then_some(Download { received: message.len(), total: length });
    }
    Some((message, room))
}

async fn write_messages(shared: Arc<Shared>, mut outbox: UnboundedReceiver<Parcel>) {
    let Ok(mut stream) = shared.connection.open_uni().await else { return };
    while let Some((message, _room)) = outbox.recv().await {
        let length = (message.len() as u32).to_le_bytes();
        if stream.write_all(&length).await.is_err() || stream.write_all(&message).await.is_err() {
            return shared.close_as_abused("refused to read");
        }
    }
}
