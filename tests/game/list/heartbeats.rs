//! Getting on a master's list, and off it.

use std::net::Ipv6Addr;

use systemflare_transport::list::MasterState;
use systemflare_transport::{Admission, QuicListener, ServerIdentity};

use super::*;
use crate::hosting::namespace::on_a_lan;
use crate::transport::rig::{eventually, listen};

fn wait_for_states(listener: &QuicListener, states: &[MasterState]) {
    eventually(|| listener.listings().iter().map(|listing| &listing.state).eq(states).then_some(()));
}

#[test]
fn a_public_server_is_listed_beside_a_dead_master_and_leaves_the_list_at_once_when_withdrawn() {
    let (master, silent) = (Master::start(LOOPBACK), UdpPeer::start(LOOPBACK, |_, _| Vec::new()));
    let listener = listen("127.0.0.1:0");
    listener.set_masters(vec![silent.address.into(), master.address().into()]);
    listener.set_report(Some(report()));
    wait_for_states(&listener, &[MasterState::NoAnswer, MasterState::Listed]);
    assert_eq!((silent.received(), master.servers()), (3, vec![listener.address()]));
    let found = search(&[master.address()]).servers.remove(0);
    assert_eq!((found.address, found.info, found.bots), (listener.address(), report().info, 3));

    listener.set_masters(Vec::new());
    assert_eq!((listener.listings(), master.servers()), (vec![], vec![listener.address()]));
    assert_eq!(search(&[master.address()]).servers, []);
    listener.set_masters(vec![master.address().into()]);
    assert_eq!(names(&search(&[master.address()])), ["The Yard"]);
}

#[test]
fn filling_up_sends_a_heartbeat_and_a_listener_for_this_network_or_with_no_report_sends_none() {
    let (master, unused) = (Master::start(LOOPBACK), Master::start(LOOPBACK));
    let identity = ServerIdentity::generate().unwrap();
    let local = QuicListener::bind((LOOPBACK, 0).into(), &identity, Admission::LocalNetwork).unwrap();
    let (public, hidden) = (listen("127.0.0.1:0"), listen("127.0.0.1:0"));
    for (listener, master, report) in
        [(&local, &unused, Some(report())), (&hidden, &unused, None), (&public, &master, Some(report()))]
    {
        listener.set_report(report);
        listener.set_masters(vec![master.address().into()]);
    }
    wait_for_states(&public, &[MasterState::Listed]);
    let (before, mut full) = (master.heartbeats(), report());
    full.info.players = full.info.max_players;
    public.set_report(Some(full));
    eventually(|| (master.heartbeats() > before).then_some(()));
    assert_eq!(unused.peer.received(), 0);
}

#[test]
fn a_server_on_both_families_registers_with_each_and_is_found_once() {
    on_a_lan(&[|| {
        let masters = [LOOPBACK, Ipv6Addr::LOCALHOST.into()].map(Master::start);
        let [v4, v6] = masters.each_ref().map(Master::address);
        let listener = listen("[::]:4000");
        listener.set_report(Some(report()));
        listener.set_masters(vec![v4.into(), v6.into()]);
        eventually(|| masters.iter().all(|master| !master.servers().is_empty()).then_some(()));
        let found = |masters: &[SocketAddr]| -> Vec<String> {
            search(masters).servers.iter().map(|server| server.address.to_string()).collect()
        };
        assert_eq!(found(&[v6]), ["[::1]:4000"]);
        for masters in [[v4, v6], [v6, v4]] {
            assert_eq!(found(&masters), ["127.0.0.1:4000"]);
        }
    }]);
}
