//! What a link carries, its limits, and how it ends.

use systemflare_net::{CloseReason, Link, LinkEvent};
use systemflare_transport::{Admission, ConnectError, Connecting, QuicListener, ServerIdentity};

use super::rig::{assert_delivers, close_reason, connect, eventually, listen, next_event, pair, wait_for_link};

const KIB: usize = 1024;
const MIB: usize = KIB * KIB;

fn bytes(length: usize) -> Vec<u8> {
    (0..length).map(|index| (index % 251) as u8).collect()
}

fn closed_by_peer(code: u32, reason: &str) -> CloseReason {
    CloseReason::ClosedByPeer { code, reason: reason.to_owned() }
}

#[test]
fn messages_up_to_the_limits_arrive_whole_and_in_order() {
    let listener = listen("127.0.0.1:0");
    let (mut client, mut server) = pair(&listener, listener.address());
    let exchange = |from: &mut Box<dyn Link>, to: &mut Box<dyn Link>, lengths: [usize; 4]| {
        for length in lengths {
            from.send_message(bytes(length));
        }
        assert!(lengths.iter().all(|&length| next_event(to) == LinkEvent::Message(bytes(length))));
        from.send_datagram(bytes(KIB));
        assert_eq!(next_event(to), LinkEvent::Datagram(bytes(KIB)));
    };
    exchange(&mut client, &mut server, [0, 2 * KIB, 1, 700]);
    exchange(&mut server, &mut client, [5, 10 * MIB, 0, 3 * KIB]);

    assert_eq!(
        (client.remote_address(), server.peer().ip()),
        (Some(listener.address()), Some(listener.address().ip()))
    );
    assert!(client.stats().bytes_received > 10 * MIB as u64 && server.stats().bytes_sent > 10 * MIB as u64);
}

#[test]
fn a_client_that_sends_too_much_at_once_is_dropped_and_nobody_else() {
    let listener = listen("127.0.0.1:0");
    let (mut bystander, mut its_server) = pair(&listener, listener.address());
    let violations: [fn(&mut dyn Link); 2] =
        [|link| link.send_message(bytes(2 * KIB + 1)), |link| link.send_datagram(bytes(KIB + 1))];
    for violate in violations {
        let (mut client, mut server) = pair(&listener, listener.address());
        violate(client.as_mut());
        assert_eq!(next_event(&mut server), LinkEvent::Closed(CloseReason::ProtocolViolation));
        assert_eq!(server.receive(), None);
        let closed = close_reason(&mut client);
        assert!(matches!(closed, CloseReason::ClosedByPeer { reason, .. } if reason.contains("too large")));
        assert_delivers(&mut bystander, &mut its_server);
    }
}

#[test]
fn a_client_refuses_a_message_past_its_limit() {
    let listener = listen("127.0.0.1:0");
    let (mut client, mut server) = pair(&listener, listener.address());
    server.send_message(vec![0; 10 * MIB + 1]);
    assert_eq!(next_event(&mut client), LinkEvent::Closed(CloseReason::ProtocolViolation));
}

#[test]
fn messages_that_are_never_read_cannot_pile_up() {
    let listener = listen("127.0.0.1:0");
    let (mut client, _not_reading) = pair(&listener, listener.address());
    let mut sent = 0;
    let end = eventually(|| {
        client.send_message(bytes(2 * KIB));
        sent += 2 * KIB;
        client.receive()
    });
    assert_eq!(end, LinkEvent::Closed(CloseReason::ProtocolViolation));
    assert!(sent < 200 * KIB, "{sent}");
}

#[test]
fn unread_datagrams_make_way_for_the_newest() {
    let listener = listen("127.0.0.1:0");
    let (mut client, mut server) = pair(&listener, listener.address());
    for number in 0..100 {
        let before = server.stats().bytes_received;
        client.send_datagram(vec![number; KIB]);
        eventually(|| (server.stats().bytes_received > before + KIB as u64).then_some(()));
    }
    let kept: Vec<LinkEvent> = std::iter::from_fn(|| server.receive()).collect();
    assert!(kept.len() <= 32, "{}", kept.len());
    assert_eq!(kept.last(), Some(&LinkEvent::Datagram(vec![99; KIB])));
}

#[test]
fn each_end_learns_why_the_other_left() {
    let listener = listen("127.0.0.1:0");
    let (mut client, mut server) = pair(&listener, listener.address());
    assert_delivers(&mut server, &mut client);
    client.close(7, "bored\n\u{1b}[2J");
    assert_eq!(close_reason(&mut server), closed_by_peer(7, "bored[2J"));

    let (mut client, server) = pair(&listener, listener.address());
    drop(server);
    assert_eq!(close_reason(&mut client), closed_by_peer(0, ""));
}

#[test]
fn a_listener_that_stops_sends_its_close_frames_and_frees_its_port() {
    let listener = listen("127.0.0.1:0");
    let address = listener.address();
    let (mut told, mut its_server) = pair(&listener, address);
    let (mut untold, mut left_open) = pair(&listener, address);
    // Even from behind a download.
    its_server.send_message(vec![0; 5 * MIB]);
    eventually(|| (told.stats().bytes_received > 10 * KIB as u64).then_some(()));
    its_server.close(3, "closing time");
    drop((its_server, listener));

    assert_eq!(close_reason(&mut told), closed_by_peer(3, "closing time"));
    assert_eq!(close_reason(&mut untold), closed_by_peer(0, "the server has stopped"));
    assert_eq!(close_reason(&mut left_open), CloseReason::TimedOut);
    drop(left_open);
    // A process that another test is starting holds a copy of the socket for a moment.
    eventually(|| QuicListener::bind(address, &ServerIdentity::generate().unwrap(), Admission::Anybody).ok());
}

#[test]
fn one_address_gets_forty_eight_connections_and_can_reuse_a_freed_one() {
    let listener = listen("127.0.0.1:0");
    let attempts: Vec<Connecting> = (0..48).map(|_| Connecting::start(&listener.address().into(), None)).collect();
    let mut clients: Vec<_> = attempts.into_iter().map(|attempt| wait_for_link(attempt).unwrap()).collect();
    assert_eq!(connect(listener.address()).err(), Some(ConnectError::Busy(listener.address().into())));
    clients.pop();
    eventually(|| connect(listener.address()).ok());
}
