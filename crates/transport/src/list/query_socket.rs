//! Sharing the game's port between QUIC and the query: a socket that answers queries, and passes on the rest.

use std::fmt;
use std::io::{self, IoSliceMut};
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use quinn::udp::{RecvMeta, Transmit};
use quinn::{AsyncUdpSocket, UdpPoller};

use super::Publisher;
use super::packet::is_connectionless;

pub(crate) struct QuerySocket {
    pub(crate) inner: Arc<dyn AsyncUdpSocket>,
    pub(crate) publisher: Arc<Publisher>,
}

impl QuerySocket {
    /// Answers the queries in `buffer`, and closes up the gaps that they leave.
    ///
    /// The system may join several packets from one sender into one buffer, `stride` bytes apart.
    fn take_queries(&self, buffer: &mut [u8], meta: &mut RecvMeta) {
        let (stride, mut kept) = (meta.stride.max(1), 0);
        for start in (0..meta.len).step_by(stride) {
            let packet = start..meta.len.min(start + stride);
            if !is_connectionless(&buffer[packet.clone()]) {
                buffer.copy_within(packet.clone(), kept);
                kept += packet.len();
            } else if let Some(answer) = self.publisher.answer(&buffer[packet], meta.addr) {
                // From the address that was asked, on a machine with several. A send error counts as packet loss.
                let (destination, src_ip) = (meta.addr, meta.dst_ip);
                let transmit = Transmit { destination, ecn: None, contents: &answer, segment_size: None, src_ip };
                let _ = self.inner.try_send(&transmit);
            }
        }
        meta.len = kept;
    }
}

impl AsyncUdpSocket for QuerySocket {
    fn poll_recv(
        &self,
        context: &mut Context,
        buffers: &mut [IoSliceMut<'_>],
        metas: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let count = ready!(self.inner.poll_recv(context, buffers, metas))?;
        for (buffer, meta) in buffers.iter_mut().zip(metas).take(count) {
            self.take_queries(buffer, meta);
        }
        // Emptied buffers still count, so that quinn yields to its connections during a flood of queries.
        Poll::Ready(Ok(count))
    }

    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        self.inner.clone().create_io_poller()
    }

    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        self.inner.try_send(transmit)
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.inner.local_addr()
    }

    fn max_transmit_segments(&self) -> usize {
        self.inner.max_transmit_segments()
    }

    fn max_receive_segments(&self) -> usize {
        self.inner.max_receive_segments()
    }

    fn may_fragment(&self) -> bool {
        self.inner.may_fragment()
    }
}

impl fmt::Debug for QuerySocket {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.inner.fmt(formatter)
    }
}
