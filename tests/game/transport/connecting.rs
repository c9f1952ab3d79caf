//! Connecting to a server: name lookup, failures, and certificate pinning.

use std::net::{SocketAddr, UdpSocket};

use systemflare_net::LinkEvent;
use systemflare_transport::{
    Admission, ConnectError, Connecting, KnownServers, QuicListener, ServerAddress, ServerIdentity, lan,
};

use super::rig::{assert_delivers, connect, eventually, listen, next_event, pair, wait_for_link};
use crate::hosting::namespace::{TestLan, on_a_lan};
use crate::support::TempFolder;

/// Connects to a made-up name that resolves to `targets`, with no real DNS lookup.
fn connect_by_name(targets: Vec<SocketAddr>, known: Option<&KnownServers>) -> Connecting {
    Connecting::with_resolver(&"arena.test".parse().unwrap(), known, move |name, port| {
        assert_eq!((name, port), ("arena.test", 27650));
        Ok(targets)
    })
}

#[test]
fn a_server_is_reached_by_name() {
    let listener = listen("127.0.0.1:0");
    let address = format!("localhost:{}", listener.address().port()).parse().unwrap();
    assert_eq!(wait_for_link(Connecting::start(&address, None)).unwrap().remote_address(), Some(listener.address()));
}

#[test]
fn a_name_with_a_dead_address_first_is_reached_at_its_second() {
    let (dead, listener) = (UdpSocket::bind("127.0.0.1:0").unwrap(), listen("127.0.0.1:0"));
    let link = wait_for_link(connect_by_name(vec![dead.local_addr().unwrap(), listener.address()], None)).unwrap();
    assert_eq!(link.remote_address(), Some(listener.address()));
}

#[test]
fn an_unknown_name_and_a_silent_machine_are_told_apart() {
    let unknown = wait_for_link(connect_by_name(Vec::new(), None)).err().unwrap().to_string();
    assert!(unknown.starts_with("cannot find a machine called `arena.test`"), "{unknown}");

    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap();
    assert!(connect(address).err().unwrap().to_string().starts_with(&format!("no answer from {address};")));
}

#[test]
fn a_changed_certificate_is_refused_before_any_message_until_it_is_trusted() {
    let folder = TempFolder::new();
    let known = KnownServers::at(folder.path("known.toml"));
    let address: ServerAddress = "arena.test".parse().unwrap();
    let (first, second) = (ServerIdentity::generate().unwrap(), ServerIdentity::generate().unwrap());
    let serve = |identity| QuicListener::bind("127.0.0.1:0".parse().unwrap(), identity, Admission::Anybody).unwrap();
    let connect_to = |listener: &QuicListener| wait_for_link(connect_by_name(vec![listener.address()], Some(&known)));
    let pins = || known.recent().iter().map(|server| server.fingerprint).collect::<Vec<_>>();

    assert!(connect_to(&serve(&first)).is_ok() && connect_to(&serve(&first)).is_ok());
    assert_eq!(pins(), [first.fingerprint()]);

    let changed = serve(&second);
    let (was, offered) = (first.fingerprint(), second.fingerprint());
    assert_eq!(
        connect_to(&changed).err(),
        Some(ConnectError::CertificateChanged { address: address.clone(), known: was, offered })
    );
    assert_eq!(pins(), [was]);

    known.trust(&address, offered);
    let mut trusting = connect_to(&changed).unwrap();
    trusting.send_message(b"trusted".to_vec());
    assert_eq!(pins(), [offered]);
    // The refused connection reaches the server only if its handshake ended in time, and is then closed.
    let first_message = eventually(|| match next_event(&mut changed.accept()?) {
        LinkEvent::Closed(_) => None,
        event @ (LinkEvent::Message(_) | LinkEvent::Datagram(_)) => Some(event),
    });
    assert_eq!(first_message, LinkEvent::Message(b"trusted".to_vec()));
}

#[test]
fn a_listener_on_every_address_takes_ipv4_and_ipv6() {
    on_a_lan(&[|| {
        let listener = listen("[::]:0");
        let port = listener.address().port();
        // An answer to 127.0.0.2 comes from 127.0.0.1, and is ignored, unless the server takes care.
        for (host, source) in [("[::1]", "::1"), ("127.0.0.2", "127.0.0.1"), ("192.168.77.10", "192.168.77.10")] {
            let (mut client, mut server) = pair(&listener, format!("{host}:{port}").parse().unwrap());
            assert_delivers(&mut client, &mut server);
            assert_eq!(server.peer().to_string(), source);
        }
        assert_eq!(lan::address(listener.address()), Some((TestLan::address(0), port).into()));

        let only_six = listen("[::1]:0");
        assert!(connect(only_six.address()).is_ok());
        assert_eq!(lan::address(only_six.address()), None);
    }]);
}
