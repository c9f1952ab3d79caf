//! Which source addresses a listener accepts, and that it survives ICMP errors.

use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use systemflare_transport::{Admission, ConnectError, QuicListener, ServerIdentity};

use super::relay::LossyRelay;
use super::rig::{assert_delivers, connect, eventually, listen, next_event, pair};
use crate::hosting::namespace::{ip, leave_the_subnet, on_a_lan};

const HOSTS: [&str; 2] = ["192.168.77.10", "[2001:db8:1::10]"];

fn at(host: &str, port: u16) -> SocketAddr {
    format!("{host}:{port}").parse().unwrap()
}

#[test]
fn a_listener_for_this_network_answers_its_subnets_and_nobody_beyond() {
    let host = || {
        ip("address add 2001:db8:1::10/64 dev eth0 nodad");
        ip("-6 route add default dev eth0");
        let local = QuicListener::bind(at("[::]", 4000), &ServerIdentity::generate().unwrap(), Admission::LocalNetwork)
            .unwrap();
        let open = listen("[::]:4001");
        let mut clients: Vec<_> = (0..2).map(|_| eventually(|| open.accept())).collect();
        next_event(&mut clients[1]);
        let admitted: Vec<_> = std::iter::from_fn(|| local.accept()).map(|link| link.peer().to_string()).collect();
        assert_eq!(admitted, ["192.168.77.11", "2001:db8:1::11"]);
    };
    let client = || {
        ip("address add 2001:db8:1::11/64 dev eth0 nodad");
        let mut neighbours = HOSTS.map(|host| eventually(|| connect(at(host, 4000)).ok()));
        // A round trip, so that the server has finished both handshakes.
        let before = neighbours[1].stats().bytes_received;
        neighbours[1].send_message(Vec::new());
        eventually(|| (neighbours[1].stats().bytes_received > before).then_some(()));

        leave_the_subnet();
        ip("address add 2001:db8:2::11/64 dev eth0 nodad");
        ip("-6 route add default dev eth0");
        let mut outsiders = HOSTS.map(|host| {
            assert_eq!(connect(at(host, 4000)).err(), Some(ConnectError::NoAnswer(at(host, 4000).into())));
            // The route is good: the listener that is for anybody answers.
            connect(at(host, 4001)).unwrap()
        });
        outsiders[1].send_message(b"done".to_vec());
        next_event(&mut outsiders[1]);
    };
    on_a_lan(&[host, client]);
}

/// Windows reports ICMP errors on any UDP socket. Linux does so only on a connected one, so this connects it.
#[test]
fn an_icmp_error_does_not_stop_a_listener() {
    on_a_lan(&[|| {
        for address in ["0.0.0.0:4000", "127.0.0.1:4001"] {
            let socket = UdpSocket::bind(address).unwrap();
            let (copy, identity) = (socket.try_clone().unwrap(), ServerIdentity::generate().unwrap());
            let listener = QuicListener::on_socket(socket, &identity, Admission::Anybody).unwrap();
            let relay = LossyRelay::to(at("127.0.0.1", listener.address().port()), Duration::ZERO, 0);
            let (mut client, mut server) = pair(&listener, relay.address);
            let provoke_error = || {
                copy.connect("127.0.0.1:4002").unwrap();
                let _ = copy.send(b"nobody is at this port");
                copy.connect(relay.address).unwrap();
            };
            eventually(|| {
                provoke_error();
                copy.take_error().unwrap()
            });
            for _ in 0..20 {
                provoke_error();
                assert_delivers(&mut client, &mut server);
            }
            assert!(listener.is_running());
        }
    }]);
}

/// A LAN browser may hear of a server's link-local address before any other.
#[test]
fn a_client_at_a_link_local_ipv6_address_connects() {
    on_a_lan(&[|| {
        ip("address add fe80::1/64 dev lo nodad");
        let listener = listen("[::]:4000");
        let (mut client, mut server) = pair(&listener, at("[fe80::1%1]", 4000));
        assert_delivers(&mut client, &mut server);
    }]);
}
