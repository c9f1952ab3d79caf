//! Whose calls a listener answers, and that it goes on answering.

use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use systemflare_transport::{Admission, DialError, Identity, Listener};

use super::relay::Relay;
use super::rig::{assert_carries, dial, eventually, listen, next, pair};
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
        let local = Listener::bind(at("[::]", 4000), &Identity::generate().unwrap(), Admission::ThisNetwork).unwrap();
        let open = listen("[::]:4001");
        let mut callers: Vec<_> = (0..2).map(|_| eventually(|| open.accept())).collect();
        next(&mut callers[1]);
        let admitted: Vec<_> = std::iter::from_fn(|| local.accept()).map(|link| link.peer().ip().to_string()).collect();
        assert_eq!(admitted, ["192.168.77.11", "2001:db8:1::11"]);
    };
    let caller = || {
        ip("address add 2001:db8:1::11/64 dev eth0 nodad");
        let mut neighbours = HOSTS.map(|host| eventually(|| dial(at(host, 4000)).ok()));
        // A round trip, so that the server has finished both handshakes.
        let before = neighbours[1].traffic().bytes_received;
        neighbours[1].send(Vec::new());
        eventually(|| (neighbours[1].traffic().bytes_received > before).then_some(()));

        leave_the_subnet();
        ip("address add 2001:db8:2::11/64 dev eth0 nodad");
        ip("-6 route add default dev eth0");
        let mut outsiders = HOSTS.map(|host| {
            assert_eq!(dial(at(host, 4000)).err(), Some(DialError::NoAnswer(at(host, 4000).into())));
            // The route is good: the listener that is for anybody answers.
            dial(at(host, 4001)).unwrap()
        });
        outsiders[1].send(b"done".to_vec());
        next(&mut outsiders[1]);
    };
    on_a_lan(&[host, caller]);
}

/// Windows reports ICMP errors on any UDP socket. Linux does so only on a connected one, so this connects it.
#[test]
fn an_icmp_error_does_not_deafen_a_listener() {
    on_a_lan(&[|| {
        for address in ["0.0.0.0:4000", "127.0.0.1:4001"] {
            let socket = UdpSocket::bind(address).unwrap();
            let (copy, identity) = (socket.try_clone().unwrap(), Identity::generate().unwrap());
            let listener = Listener::on_socket(socket, &identity, Admission::Anybody).unwrap();
            let relay = Relay::to(at("127.0.0.1", listener.address().port()), Duration::ZERO, 0);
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
                assert_carries(&mut client, &mut server);
            }
            assert!(listener.is_running());
        }
    }]);
}
