//! Announcing and finding servers, on a private LAN.

use systemflare_transport::Dial;
use systemflare_transport::lan::{Announcer, Browser, ForwardError, Forwarding, ForwardingState, Notice};

use super::rig::{answer, end_of, eventually, listen, pair};
use crate::hosting::namespace::{Lan, on_a_lan};

fn notice(name: &str, players: u16) -> Notice {
    let mut notice = Notice::default();
    (notice.name, notice.arena, notice.mode) = (name.into(), "Halo".into(), "teams".into());
    (notice.players, notice.limit, notice.has_password, notice.protocol) = (players, 16, true, 3);
    notice
}

#[test]
fn a_server_is_found_joined_updated_and_missed() {
    let host = || {
        let listener = listen("[::]:0");
        let mut announcer = Announcer::start(listener.address(), &notice("Den\u{1b}\n 🔥", 0)).unwrap().unwrap();
        let mut guest = eventually(|| listener.accept());
        eventually(|| {
            announcer.update(&notice("Den 🔥", 1));
            guest.receive()
        });
        drop(announcer);
        end_of(&mut guest);
    };
    let player = || {
        let mut browser = Browser::start().unwrap();
        let found = eventually(|| browser.servers().pop());
        assert_eq!(found.notice, notice("Den 🔥", 0));
        let mut link = answer(Dial::start(&found.address, None)).unwrap();
        eventually(|| browser.servers().pop().filter(|found| found.notice == notice("Den 🔥", 1)));
        assert_eq!(browser.servers()[0].address.to_string(), format!("{}:{}", Lan::address(0), link.peer().port()));
        link.send(b"stop announcing".to_vec());
        eventually(|| browser.servers().is_empty().then_some(()));
    };
    on_a_lan(&[host, player]);
}

#[test]
fn the_list_holds_servers_of_one_name_on_this_machine_and_cuts_long_names() {
    on_a_lan(&[|| {
        let announce = |bound: &str| Announcer::start(bound.parse().unwrap(), &notice(&"🔥".repeat(500), 0)).unwrap();
        let _both = [announce("0.0.0.0:1"), announce("192.168.77.10:2")];
        let mut browser = Browser::start().unwrap();
        let found = eventually(|| Some(browser.servers()).filter(|found| found.len() == 2));
        let mut addresses: Vec<String> = found.iter().map(|found| found.address.to_string()).collect();
        addresses.sort();
        assert_eq!(addresses, ["192.168.77.10:1", "192.168.77.10:2"]);
        assert_eq!(found[0].notice.name, "🔥".repeat(48));
    }]);
}

#[test]
fn a_server_on_loopback_and_its_client_open_nothing_else() {
    on_a_lan(&[|| {
        let listener = listen("127.0.0.1:0");
        let _links = pair(&listener, listener.address());
        let announcer = Announcer::start(listener.address(), &notice("Den", 0)).unwrap();
        let forwarding = Forwarding::start(listener.address(), None);
        eventually(|| (forwarding.state() == ForwardingState::Failed(ForwardError::OutOfReach)).then_some(()));

        let tables = ["udp", "udp6"].map(|table| std::fs::read_to_string(format!("/proc/net/{table}")).unwrap());
        let sockets = tables.iter().flat_map(|table| table.lines().skip(1));
        let bound: Vec<&str> =
            sockets.filter_map(|socket| socket.split_whitespace().nth(1)?.split(':').next()).collect();
        assert_eq!((bound, announcer.is_none()), (vec!["0100007F"; 2], true));
    }]);
}
