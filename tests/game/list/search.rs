//! Searching the list, with masters and servers that are slow, dead or lying.

use mocks::dpmaster::list_packets;
use systemflare_transport::list::MasterError;

use super::*;
use crate::hosting::namespace::{ip, on_a_lan};

/// A master that lists `servers`, in as many packets as that takes, and sends the last one first.
fn master_of(ip: IpAddr, servers: Vec<SocketAddr>) -> UdpPeer {
    UdpPeer::start(ip, move |_, _| list_packets("getserversResponse", &servers).into_iter().rev().collect())
}

#[test]
fn the_lists_of_several_masters_are_merged_and_a_dead_one_is_reported() {
    let masters = [LOOPBACK; 2].map(Master::start);
    let silent = UdpPeer::start(LOOPBACK, |_, _| vec![packet("print\nno such game")]);
    let (shared, _busy) = (listed(&masters[0], info("Shared", 1, "")), listed(&masters[1], info("Busy", 5, "")));
    let slow = UdpPeer::server(LOOPBACK, info("Slow", 3, ""), Duration::from_millis(120));
    for server in [shared.address, slow.address, silent.address] {
        masters[1].add(server);
    }
    let results = search(&[silent.address, masters[0].address(), masters[1].address()]);
    assert_eq!(names(&results), ["Busy", "Slow", "Shared"]);
    assert!(results.servers[1].ping >= Duration::from_millis(120));
    assert_eq!((results.has_list, results.errors), (true, vec![MasterError::NoAnswer(silent.address.into())]));
}

#[test]
fn a_lost_packet_is_asked_for_again() {
    let mut queries = 0..;
    let server = UdpPeer::start(LOOPBACK, move |query, _| {
        let answer = format!("infoResponse\n{}\\challenge\\{}", info("Lossy", 0, ""), &query["getinfo ".len()..]);
        if queries.next() == Some(0) { Vec::new() } else { vec![packet(answer)] }
    });
    let (mut requests, list) = (0.., list_packets("getserversResponse", &[server.address]));
    let master =
        UdpPeer::start(LOOPBACK, move |_, _| if requests.next() == Some(0) { Vec::new() } else { list.clone() });
    assert_eq!(names(&search(&[master.address])), ["Lossy"]);
}

#[test]
fn an_answer_with_the_wrong_challenge_or_from_another_address_is_ignored() {
    let from_elsewhere = |packet: Vec<u8>, to| {
        UdpSocket::bind((LOOPBACK, 0)).unwrap().send_to(&packet, to).unwrap();
        Vec::new()
    };
    let master = Master::start(LOOPBACK);
    let _servers = [listed(&master, info("Honest", 0, "")), listed(&master, info("Guess", 0, "\\challenge\\xxx"))];
    let forger = UdpPeer::start(LOOPBACK, move |query, from| {
        let answer = format!("infoResponse\n{}\\challenge\\{}", info("Forged", 0, ""), &query["getinfo ".len()..]);
        from_elsewhere(packet(answer), from)
    });
    master.add(forger.address);
    let unlisted = UdpPeer::server(LOOPBACK, info("Unlisted", 0, ""), Duration::ZERO);
    let list = list_packets("getserversResponse", &[unlisted.address]).remove(0);
    let impostor = UdpPeer::start(LOOPBACK, move |_, from| from_elsewhere(list.clone(), from));
    assert_eq!(names(&search(&[master.address(), impostor.address])), ["Honest"]);
    assert_eq!((forger.received(), unlisted.received()), (2, 0));
}

#[test]
fn one_machine_is_asked_about_at_most_32_servers() {
    let servers: Vec<_> = (0..40).map(|_| UdpPeer::server(LOOPBACK, info("Many", 0, ""), Duration::ZERO)).collect();
    let master = master_of(LOOPBACK, servers.iter().map(|server| server.address).collect::<Vec<_>>().repeat(20));
    assert_eq!(search(&[master.address]).servers.len(), 32);
    assert_eq!(servers.iter().filter(|server| server.received() > 0).count(), 32);
}

#[test]
fn a_master_gives_at_most_256_servers() {
    on_a_lan(&[|| {
        // Every address of this range is now this machine's.
        ip("address add 203.0.113.1/24 dev lo");
        let start =
            |index: u16| UdpPeer::server([203, 0, 113, 1 + (index % 20) as u8].into(), info("", 0, ""), Duration::ZERO);
        // They end with this process, which is quicker than stopping each.
        let servers = Vec::from_iter((0..300).map(start)).leak();
        let master = master_of([203, 0, 113, 1].into(), servers.iter().map(|server| server.address).collect());
        assert_eq!(search(&[master.address]).servers.len(), 256);
        assert_eq!(servers.iter().filter(|server| server.received() > 0).count(), 256);
    }]);
}
