//! What a link carries, its limits, and how it ends.

use systemflare_transport::{Admission, Arrival, Closure, Dial, DialError, Identity, Link, Listener};

use super::rig::{answer, assert_carries, dial, end_of, eventually, listen, next, pair};

const KIB: usize = 1024;
const MIB: usize = KIB * KIB;

fn bytes(length: usize) -> Vec<u8> {
    (0..length).map(|index| (index % 251) as u8).collect()
}

fn farewell(code: u32, reason: &str) -> Closure {
    Closure::Farewell { code, reason: reason.to_owned() }
}

#[test]
fn messages_up_to_the_limits_arrive_whole_and_in_order() {
    let listener = listen("127.0.0.1:0");
    let (mut client, mut server) = pair(&listener, listener.address());
    let exchange = |from: &mut Box<dyn Link>, to: &mut Box<dyn Link>, lengths: [usize; 4]| {
        lengths.iter().for_each(|&length| from.send(bytes(length)));
        assert!(lengths.iter().all(|&length| next(to) == Arrival::Message(bytes(length))));
        from.post(bytes(KIB));
        assert_eq!(next(to), Arrival::Datagram(bytes(KIB)));
    };
    exchange(&mut client, &mut server, [0, 2 * KIB, 1, 700]);
    exchange(&mut server, &mut client, [5, 10 * MIB, 0, 3 * KIB]);

    assert_eq!((client.peer(), server.peer().ip()), (listener.address(), listener.address().ip()));
    assert!(client.traffic().bytes_received > 10 * MIB as u64 && server.traffic().bytes_sent > 10 * MIB as u64);
}

#[test]
fn a_client_that_sends_too_much_at_once_is_dropped_and_nobody_else() {
    let listener = listen("127.0.0.1:0");
    let (mut bystander, mut its_server) = pair(&listener, listener.address());
    let offences: [fn(&mut dyn Link); 2] = [|link| link.send(bytes(2 * KIB + 1)), |link| link.post(bytes(KIB + 1))];
    for offend in offences {
        let (mut client, mut server) = pair(&listener, listener.address());
        offend(client.as_mut());
        assert_eq!(next(&mut server), Arrival::Closed(Closure::Abused));
        assert_eq!(server.receive(), None);
        assert!(matches!(end_of(&mut client), Closure::Farewell { reason, .. } if reason.contains("too large")));
        assert_carries(&mut bystander, &mut its_server);
    }
}

#[test]
fn a_client_refuses_a_message_past_its_limit() {
    let listener = listen("127.0.0.1:0");
    let (mut client, mut server) = pair(&listener, listener.address());
    server.send(vec![0; 10 * MIB + 1]);
    assert_eq!(next(&mut client), Arrival::Closed(Closure::Abused));
}

#[test]
fn messages_that_are_never_read_cannot_pile_up() {
    let listener = listen("127.0.0.1:0");
    let (mut client, _deaf) = pair(&listener, listener.address());
    let mut sent = 0;
    let end = eventually(|| {
        client.send(bytes(2 * KIB));
        sent += 2 * KIB;
        client.receive()
    });
    assert_eq!(end, Arrival::Closed(Closure::Abused));
    assert!(sent < 200 * KIB, "{sent}");
}

#[test]
fn unread_datagrams_make_way_for_the_newest() {
    let listener = listen("127.0.0.1:0");
    let (mut client, mut server) = pair(&listener, listener.address());
    for number in 0..100 {
        let before = server.traffic().bytes_received;
        client.post(vec![number; KIB]);
        eventually(|| (server.traffic().bytes_received > before + KIB as u64).then_some(()));
    }
    let kept: Vec<Arrival> = std::iter::from_fn(|| server.receive()).collect();
    assert!(kept.len() <= 32, "{}", kept.len());
    assert_eq!(kept.last(), Some(&Arrival::Datagram(vec![99; KIB])));
}

#[test]
fn each_end_learns_why_the_other_left() {
    let listener = listen("127.0.0.1:0");
    let (mut client, mut server) = pair(&listener, listener.address());
    assert_carries(&mut server, &mut client);
    client.close(7, "bored\n\u{1b}[2J");
    assert_eq!(end_of(&mut server), farewell(7, "bored[2J"));

    let (mut client, server) = pair(&listener, listener.address());
    drop(server);
    assert_eq!(end_of(&mut client), farewell(0, ""));
}

#[test]
fn a_listener_that_stops_gets_its_farewells_out_and_frees_its_port() {
    let listener = listen("127.0.0.1:0");
    let address = listener.address();
    let (mut told, mut its_server) = pair(&listener, address);
    let (mut untold, mut left_open) = pair(&listener, address);
    // Even from behind a download.
    its_server.send(vec![0; 5 * MIB]);
    eventually(|| (told.traffic().bytes_received > 10 * KIB as u64).then_some(()));
    its_server.close(3, "closing time");
    drop((its_server, listener));

    assert_eq!(end_of(&mut told), farewell(3, "closing time"));
    assert_eq!(end_of(&mut untold), farewell(0, "the server has stopped"));
    assert_eq!(end_of(&mut left_open), Closure::Lost);
    drop(left_open);
    // A process that another test is starting holds a copy of the socket for a moment.
    eventually(|| Listener::bind(address, &Identity::generate().unwrap(), Admission::Anybody).ok());
}

#[test]
fn one_address_gets_forty_eight_places_and_can_use_a_freed_one() {
    let listener = listen("127.0.0.1:0");
    let dials: Vec<Dial> = (0..48).map(|_| Dial::start(&listener.address().into(), None)).collect();
    let mut clients: Vec<_> = dials.into_iter().map(|dial| answer(dial).unwrap()).collect();
    assert_eq!(dial(listener.address()).err(), Some(DialError::Busy(listener.address().into())));
    clients.pop();
    eventually(|| dial(listener.address()).ok());
}
