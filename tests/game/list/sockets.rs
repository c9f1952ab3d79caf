//! The query on the game's own port, beside QUIC.

use systemflare_transport::{Admission, QuicListener, ServerIdentity};

use super::*;
use crate::hosting::namespace::{ip, leave_the_subnet, on_a_lan};
use crate::transport::rig::{assert_delivers, connect, eventually, listen, next_event, pair};

#[test]
fn a_flood_of_queries_draws_less_than_it_sends_and_leaves_links_working() {
    let listener = listen("127.0.0.1:0");
    listener.set_report(Some(report()));
    let (mut client, mut server) = pair(&listener, listener.address());
    let (socket, query) = (socket_to(listener.address()), packet("getstatus"));
    for _ in 0..20 {
        for _ in 0..100 {
            socket.send(&query).unwrap();
        }
        assert_delivers(&mut client, &mut server);
    }
    let received: usize = std::iter::from_fn(|| receive(&socket)).map(|answer| answer.len()).sum();
    assert!((1000..2000 * query.len()).contains(&received), "{received} bytes");
}

#[test]
fn a_listener_answers_from_the_address_that_was_asked_and_one_for_this_network_answers_nobody_beyond() {
    let host = || {
        ip("address add 192.168.77.50/24 dev eth0");
        let identity = ServerIdentity::generate().unwrap();
        let local = QuicListener::bind("[::]:4000".parse().unwrap(), &identity, Admission::LocalNetwork).unwrap();
        let open = listen("[::]:4001");
        for listener in [&local, &open] {
            listener.set_report(Some(report()));
        }
        next_event(&mut eventually(|| open.accept()));
    };
    let client = || {
        let at = |text: &str| text.parse().unwrap();
        for address in ["192.168.77.10:4000", "192.168.77.50:4000"] {
            assert!(eventually(|| ask(at(address), "getstatus")).contains("\"Ada\""));
        }
        leave_the_subnet();
        eventually(|| ask(at("192.168.77.10:4001"), "getinfo"));
        assert_eq!(["getinfo", "getstatus"].map(|query| ask(at("192.168.77.10:4000"), query)), [None, None]);
        let mut link = connect(at("192.168.77.10:4001")).unwrap();
        link.send_message(b"done".to_vec());
        next_event(&mut link);
    };
    on_a_lan(&[host, client]);
}
