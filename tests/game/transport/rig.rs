//! Test helpers that block on the non-blocking transport.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use systemflare_net::{CloseReason, Link, LinkEvent};
use systemflare_transport::{Admission, ConnectError, Connecting, QuicListener, ServerIdentity};

/// Polls until `answer` returns something. The timeout is only there so that a failing test ends.
#[track_caller]
pub(crate) fn eventually<T>(mut answer: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(answer) = answer() {
            return answer;
        }
        assert!(start.elapsed() < Duration::from_secs(30), "it never happened");
        std::thread::sleep(Duration::from_millis(2));
    }
}

pub(crate) fn listen(address: &str) -> QuicListener {
    QuicListener::bind(address.parse().unwrap(), &ServerIdentity::generate().unwrap(), Admission::Anybody).unwrap()
}

pub(crate) fn wait_for_link(mut connecting: Connecting) -> Result<Box<dyn Link>, ConnectError> {
    eventually(|| connecting.poll())
}

pub(crate) fn connect(address: SocketAddr) -> Result<Box<dyn Link>, ConnectError> {
    wait_for_link(Connecting::start(&address.into(), None))
}

/// The client's end and the server's, by way of `address`.
pub(crate) fn pair(listener: &QuicListener, address: SocketAddr) -> (Box<dyn Link>, Box<dyn Link>) {
    (connect(address).unwrap(), eventually(|| listener.accept()))
}

#[track_caller]
pub(crate) fn next_event(link: &mut Box<dyn Link>) -> LinkEvent {
    eventually(|| link.receive())
}

/// Waits for the link to close, and discards whatever comes before.
#[track_caller]
pub(crate) fn close_reason(link: &mut Box<dyn Link>) -> CloseReason {
    let reason = |event| if let LinkEvent::Closed(reason) = event { Some(reason) } else { None };
    eventually(|| std::iter::from_fn(|| link.receive()).find_map(reason))
}

#[track_caller]
pub(crate) fn assert_delivers(from: &mut Box<dyn Link>, to: &mut Box<dyn Link>) {
    from.send_message(b"still here".to_vec());
    assert_eq!(next_event(to), LinkEvent::Message(b"still here".to_vec()));
}
