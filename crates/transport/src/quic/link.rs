//! [`Link`] over a QUIC connection. Datagrams are QUIC datagrams. Messages go down one unidirectional stream in each
//! direction, each after its length as a little-endian `u32`.

use std::net::SocketAddr;
use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use systemflare_net::{
    CloseReason, DownloadProgress, Link, LinkEvent, LinkStats, MAX_DATAGRAM_BYTES, PeerId, PlayerKey,
};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::sync::mpsc::error::TryRecvError;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::QuicConnection;
use super::limits::ReceiveLimits;
use crate::text::printable_prefix;

/// Added to the cost of each queued message, so that a flood of empty ones still fills the queue.
const QUEUE_OVERHEAD_BYTES: usize = 64;
const MAX_REASON_CHARS: usize = 200;
/// A backstop: the wait is normally a millisecond or two.
const CLOSE_FLUSH_TIMEOUT: Duration = Duration::from_millis(100);

/// A message and its semaphore permit, one unit a byte. The permits are what bounds the unbounded channels.
type QueuedMessage = (Vec<u8>, OwnedSemaphorePermit);

/// A [`Link`] on any implementation of QUIC.
pub struct QuicLink<C: QuicConnection = quinn::Connection> {
    shared: Arc<LinkShared<C>>,
    /// As it was at the handshake, though the peer may move to another address.
    peer: PeerId,
    key: Option<PlayerKey>,
    incoming: UnboundedReceiver<QueuedMessage>,
    outgoing: UnboundedSender<QueuedMessage>,
    outgoing_capacity: Arc<Semaphore>,
    has_ended: bool,
    /// Disconnects once the close frame has been sent.
    close_flushed: Option<mpsc::Receiver<()>>,
}

/// State shared by the link, its reader task and its writer task.
struct LinkShared<C> {
    connection: C,
    saw_violation: AtomicBool,
    download: Mutex<Option<DownloadProgress>>,
}

impl<C: QuicConnection> QuicLink<C> {
    /// Starts the link's tasks on the current runtime.
    pub fn new(connection: C) -> Self {
        let (server, client) = (ReceiveLimits::SERVER.max_message, ReceiveLimits::CLIENT.max_message);
        let (max_in, max_out) = if connection.is_server() { (server, client) } else { (client, server) };
        let (peer, key) = (connection.peer(), connection.key());
        let shared =
            Arc::new(LinkShared { connection, saw_violation: AtomicBool::new(false), download: Mutex::default() });
        let (incoming_sender, incoming) = unbounded_channel();
        let (outgoing, outgoing_receiver) = unbounded_channel();
        tokio::spawn(read_messages(shared.clone(), max_in, incoming_sender));
        tokio::spawn(write_messages(shared.clone(), outgoing_receiver));
        Self {
            shared,
            peer,
            key,
            incoming,
            outgoing,
            outgoing_capacity: queue_capacity(max_out),
            has_ended: false,
            close_flushed: None,
        }
    }

    /// Makes dropping the link block until the returned guard is dropped, so that a program can exit right after.
    pub fn flush_on_drop(&mut self) -> mpsc::Sender<()> {
        let (guard, close_flushed) = mpsc::channel();
        self.close_flushed = Some(close_flushed);
        guard
    }

    /// Datagrams wait in the connection's own bounded queue.
    fn next_datagram(&self) -> Option<Vec<u8>> {
        match pin!(self.shared.connection.read_datagram()).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(Some(datagram)) if datagram.len() <= MAX_DATAGRAM_BYTES => return Some(datagram),
            Poll::Ready(Some(_)) => self.shared.close_for_violation("sent a datagram that is too large"),
            Poll::Ready(None) | Poll::Pending => {}
        }
        None
    }

    fn close_reason(&self) -> CloseReason {
        if self.shared.saw_violation() {
            return CloseReason::ProtocolViolation;
        }
        let mut closed = self.shared.connection.close_reason().unwrap_or(CloseReason::TimedOut);
        if let CloseReason::ClosedByPeer { reason, .. } = &mut closed {
            *reason = printable_prefix(reason, MAX_REASON_CHARS);
        }
        closed
    }
}

impl<C: QuicConnection> Link for QuicLink<C> {
    fn send_message(&mut self, message: Vec<u8>) {
        match self.outgoing_capacity.clone().try_acquire_many_owned(queue_cost(message.len())) {
            Ok(permit) => drop(self.outgoing.send((message, permit))),
            Err(_) => self.shared.close_for_violation("did not read what it was sent"),
        }
    }

    fn send_datagram(&mut self, datagram: Vec<u8>) {
        self.shared.connection.send_datagram(datagram);
    }

    fn receive(&mut self) -> Option<LinkEvent> {
        if self.has_ended {
            return None;
        }
        if !self.shared.saw_violation() {
            let is_open = match self.incoming.try_recv() {
                Ok((message, _permit)) => return Some(LinkEvent::Message(message)),
                Err(error) => error == TryRecvError::Empty,
            };
            match self.next_datagram() {
                Some(datagram) => return Some(LinkEvent::Datagram(datagram)),
                None if is_open && !self.shared.saw_violation() => return None,
                None => {}
            }
        }
        self.has_ended = true;
        Some(LinkEvent::Closed(self.close_reason()))
    }

    fn close(&mut self, code: u32, reason: &str) {
        self.shared.close(code, reason);
    }

    fn stats(&self) -> LinkStats {
        LinkStats { download: *self.shared.download(), ..self.shared.connection.stats() }
    }

    fn peer(&self) -> PeerId {
        self.peer
    }

    fn key(&self) -> Option<PlayerKey> {
        self.key
    }

    fn remote_address(&self) -> Option<SocketAddr> {
        self.shared.connection.remote_address().map(|mut address| {
            address.set_ip(address.ip().to_canonical());
            address
        })
    }
}

impl<C: QuicConnection> Drop for QuicLink<C> {
    fn drop(&mut self) {
        self.close(0, "");
        if let Some(close_flushed) = &self.close_flushed {
            let _ = close_flushed.recv_timeout(CLOSE_FLUSH_TIMEOUT);
        }
    }
}

impl<C: QuicConnection> LinkShared<C> {
    fn is_open(&self) -> bool {
        self.connection.close_reason().is_none()
    }

    /// Closes only once, since a second close would overwrite the close reason.
    fn close(&self, code: u32, reason: &str) {
        if self.is_open() {
            self.connection.close(code, reason);
        }
    }

    fn close_for_violation(&self, violation: &str) {
        if self.is_open() {
            self.saw_violation.store(true, Ordering::SeqCst);
            self.close(0, &format!("dropped because it {violation}"));
        }
    }

    fn saw_violation(&self) -> bool {
        self.saw_violation.load(Ordering::SeqCst)
    }

    fn download(&self) -> MutexGuard<'_, Option<DownloadProgress>> {
        self.download.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A queue holds two of the largest messages, and 64 KiB more.
fn queue_capacity(max_message: usize) -> Arc<Semaphore> {
    Arc::new(Semaphore::new(2 * max_message + (64 << 10)))
}

fn queue_cost(length: usize) -> u32 {
    (length + QUEUE_OVERHEAD_BYTES).try_into().unwrap_or(u32::MAX)
}

/// Returns only once the connection is closed, which the link learns from `incoming` being dropped.
async fn read_messages(
    shared: Arc<LinkShared<impl QuicConnection>>,
    max_message: usize,
    incoming: UnboundedSender<QueuedMessage>,
) {
    let Some(mut stream) = shared.connection.accept_stream().await else { return };
    let capacity = queue_capacity(max_message);
    while let Some(message) = read_message(&shared, &mut stream, max_message, &capacity).await {
        if incoming.send(message).is_err() {
            break;
        }
    }
    shared.close_for_violation("sent a message that is too large or cut short");
}

async fn read_message(
    shared: &LinkShared<impl QuicConnection>,
    stream: &mut (impl AsyncRead + Unpin),
    max_message: usize,
    capacity: &Arc<Semaphore>,
) -> Option<QueuedMessage> {
    let mut length = [0; 4];
    stream.read_exact(&mut length).await.ok()?;
    let length = usize::try_from(u32::from_le_bytes(length)).ok().filter(|&length| length <= max_message)?;
    // Backpressure: while the queue is full this waits, and QUIC's flow control stalls the sender.
    let permit = capacity.clone().acquire_many_owned(queue_cost(length)).await.ok()?;
    // The length is untrusted, so nothing is preallocated.
    let mut message = Vec::new();
    while message.len() < length {
        let mut rest = (&mut *stream).take((length - message.len()) as u64);
        rest.read_buf(&mut message).await.ok().filter(|&count| count > 0)?;
        *shared.download() =
            (message.len() < length).then_some(DownloadProgress { received: message.len(), total: length });
    }
    Some((message, permit))
}

async fn write_messages(shared: Arc<LinkShared<impl QuicConnection>>, mut outgoing: UnboundedReceiver<QueuedMessage>) {
    let Some(mut stream) = shared.connection.open_stream().await else { return };
    while let Some((message, _permit)) = outgoing.recv().await {
        let length = (message.len() as u32).to_le_bytes();
        if stream.write_all(&length).await.is_err() || stream.write_all(&message).await.is_err() {
            return shared.close_for_violation("refused to read");
        }
    }
}
