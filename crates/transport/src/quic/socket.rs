//! Creating a quinn endpoint, with a minimal UDP socket wrapper for one that is bound to a single address.

use std::io::{self, IoSliceMut};
use std::net::{SocketAddr, UdpSocket};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use quinn::udp::{RecvMeta, Transmit};
use quinn::{AsyncUdpSocket, Endpoint, EndpointConfig, Runtime, ServerConfig, TokioRuntime, UdpPoller};
use tokio::io::ReadBuf;

use crate::list::{Publisher, QuerySocket};

/// Creates an endpoint on `socket`. Call it inside a tokio runtime.
///
/// A server's socket also answers queries and sends heartbeats, for as long as that runtime runs.
pub(crate) fn endpoint(socket: UdpSocket, server: Option<(ServerConfig, Arc<Publisher>)>) -> io::Result<Endpoint> {
    let (mut socket, (config, publisher)) = (wrap(socket)?, server.unzip());
    if let Some(publisher) = publisher {
        tokio::spawn(publisher.clone().send_heartbeats(socket.clone()));
        socket = Arc::new(QuerySocket { inner: socket, publisher });
    }
    Endpoint::new_with_abstract_socket(EndpointConfig::default(), config, socket, Arc::new(TokioRuntime))
}

/// A wildcard socket must reply from the address that the client contacted, which only quinn's own wrapper does. But
/// that wrapper probes the system by binding `[::]`, and a server that was given one address must open no other, so it
/// gets a [`PlainSocket`].
///
/// A read error would stop the endpoint, and on Windows an ICMP error causes one. So both wrappers skip failed reads;
/// quinn's does it in `poll_recv` of its `runtime/tokio.rs`.
fn wrap(socket: UdpSocket) -> io::Result<Arc<dyn AsyncUdpSocket>> {
    if socket.local_addr()?.ip().is_unspecified() {
        return TokioRuntime.wrap_udp_socket(socket);
    }
    socket.set_nonblocking(true)?;
    Ok(Arc::new(PlainSocket { incoming: tokio::net::UdpSocket::from_std(socket.try_clone()?)?, outgoing: socket }))
}

#[derive(Debug)]
struct PlainSocket {
    incoming: tokio::net::UdpSocket,
    outgoing: UdpSocket,
}

impl AsyncUdpSocket for PlainSocket {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(AlwaysWritable)
    }

    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        // A send error counts as packet loss.
        let _ = self.outgoing.send_to(transmit.contents, transmit.destination);
        Ok(())
    }

    fn poll_recv(
        &self,
        context: &mut Context,
        buffers: &mut [IoSliceMut<'_>],
        metas: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let mut buffer = ReadBuf::new(&mut buffers[0]);
        // Windows reports an oversized packet as an error, and quinn would stop the endpoint for it.
        let Ok(addr) = ready!(self.incoming.poll_recv_from(context, &mut buffer)) else { return Poll::Ready(Ok(0)) };
        let len = buffer.filled().len();
        metas[0] = RecvMeta { addr, len, stride: len, ..RecvMeta::default() };
        Poll::Ready(Ok(1))
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.outgoing.local_addr()
    }
}

#[derive(Debug)]
struct AlwaysWritable;

impl UdpPoller for AlwaysWritable {
    fn poll_writable(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
