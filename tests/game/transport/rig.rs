//! Waiting on links, which never wait themselves.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use systemflare_transport::{Admission, Arrival, Closure, Dial, DialError, Identity, Link, Listener};

/// Asks until there is an answer. The limit is only there so that a failing test ends.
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

pub(crate) fn listen(address: &str) -> Listener {
    Listener::bind(address.parse().unwrap(), &Identity::generate().unwrap(), Admission::Anybody).unwrap()
}

pub(crate) fn answer(mut dial: Dial) -> Result<Box<dyn Link>, DialError> {
    eventually(|| dial.poll())
}

pub(crate) fn dial(address: SocketAddr) -> Result<Box<dyn Link>, DialError> {
    answer(Dial::start(&address.into(), None))
}

/// The client's end and the server's, by way of `address`.
pub(crate) fn pair(listener: &Listener, address: SocketAddr) -> (Box<dyn Link>, Box<dyn Link>) {
    (dial(address).unwrap(), eventually(|| listener.accept()))
}

#[track_caller]
pub(crate) fn next(link: &mut Box<dyn Link>) -> Arrival {
    eventually(|| link.receive())
}

/// How the link ends, whatever comes before.
#[track_caller]
pub(crate) fn end_of(link: &mut Box<dyn Link>) -> Closure {
    let closure = |arrival| if let Arrival::Closed(closure) = arrival { Some(closure) } else { None };
    eventually(|| std::iter::from_fn(|| link.receive()).find_map(closure))
}

#[track_caller]
pub(crate) fn assert_carries(from: &mut Box<dyn Link>, to: &mut Box<dyn Link>) {
    from.send(b"still here".to_vec());
    assert_eq!(next(to), Arrival::Message(b"still here".to_vec()));
}
