//! Announcing and finding servers, on a private LAN.

use systemflare_transport::Connecting;
use systemflare_transport::lan::{ForwardError, ForwardingState, LanAnnouncer, LanBrowser, PortForwarding, ServerInfo};

use super::rig::{close_reason, eventually, listen, pair, wait_for_link};
use crate::hosting::namespace::{TestLan, on_a_lan};

fn server_info(name: &str, players: u16) -> ServerInfo {
    ServerInfo {
        name: name.into(),
        arena: "Halo".into(),
        mode: "teams".into(),
        players,
        max_players: 16,
        has_password: true,
        protocol: 3,
    }
}

#[test]
fn a_server_is_found_joined_updated_and_missed() {
    let host = || {
        let listener = listen("[::]:0");
        let mut announcer =
            LanAnnouncer::start(listener.address(), &server_info("Den\u{1b}\n 🔥", 0)).unwrap().unwrap();
        let mut client = eventually(|| listener.accept());
        eventually(|| {
            announcer.update(&server_info("Den 🔥", 1));
            client.receive()
        });
        drop(announcer);
        close_reason(&mut client);
    };
    let player = || {
        let mut browser = LanBrowser::start().unwrap();
        let found = eventually(|| browser.servers().pop());
        assert_eq!(found.info, server_info("Den 🔥", 0));
        let mut link = wait_for_link(Connecting::start(&found.address, None)).unwrap();
        eventually(|| browser.servers().pop().filter(|found| found.info == server_info("Den 🔥", 1)));
        assert_eq!(
            browser.servers()[0].address.to_string(),
            format!("{}:{}", TestLan::address(0), link.remote_address().unwrap().port())
        );
        link.send_message(b"stop announcing".to_vec());
        eventually(|| browser.servers().is_empty().then_some(()));
    };
    on_a_lan(&[host, player]);
}

#[test]
fn the_list_holds_servers_of_one_name_on_this_machine_and_cuts_long_names() {
    on_a_lan(&[|| {
        let announce =
            |bound: &str| LanAnnouncer::start(bound.parse().unwrap(), &server_info(&"🔥".repeat(500), 0)).unwrap();
        let _both = [announce("0.0.0.0:1"), announce("192.168.77.10:2")];
        let mut browser = LanBrowser::start().unwrap();
        let found = eventually(|| Some(browser.servers()).filter(|found| found.len() == 2));
        let mut addresses: Vec<String> = found.iter().map(|found| found.address.to_string()).collect();
        addresses.sort();
        assert_eq!(addresses, ["192.168.77.10:1", "192.168.77.10:2"]);
        assert_eq!(found[0].info.name, "🔥".repeat(48));
    }]);
}

#[test]
fn a_server_on_loopback_and_its_client_open_nothing_else() {
    on_a_lan(&[|| {
        let listener = listen("127.0.0.1:0");
        let _links = pair(&listener, listener.address());
        let announcer = LanAnnouncer::start(listener.address(), &server_info("Den", 0)).unwrap();
        let forwarding = PortForwarding::start(listener.address(), None);
        eventually(|| (forwarding.state() == ForwardingState::Failed(ForwardError::NotForwardable)).then_some(()));

        let tables = ["udp", "udp6"].map(|table| std::fs::read_to_string(format!("/proc/net/{table}")).unwrap());
        let sockets = tables.iter().flat_map(|table| table.lines().skip(1));
        let bound: Vec<&str> =
            sockets.filter_map(|socket| socket.split_whitespace().nth(1)?.split(':').next()).collect();
        assert_eq!((bound, announcer.is_none()), (vec!["0100007F"; 2], true));
    }]);
}
