//! A listen server: hosting in-process through `ServerHandle`, as the menu does.

use std::net::SocketAddr;

use systemflare_core::Tuning;
use systemflare_net::{Disconnect, DisconnectReason, PROTOCOL};
use systemflare_server::{HostConfig, ServerHandle, ServerRules};
use systemflare_sim::Level;
use systemflare_store::UserDir;
use systemflare_transport::lan::{ForwardingState, LanBrowser, ServerInfo};

use super::namespace::{TestLan, on_a_lan};
use super::rig::{QuicTestClient, yard};
use crate::support::TempFolder;
use crate::transport::forwarding::MockRouter;
use crate::transport::rig::eventually;

pub(super) fn config(bind: &str) -> HostConfig {
    HostConfig {
        bind: bind.parse().unwrap(),
        ..HostConfig::new(ServerRules::new(Level::from_texts(&yard("Yard"), &Tuning::default().text()).unwrap()))
    }
}

fn start_and_ask_the_router(bind: &str) -> ServerHandle {
    let config = HostConfig { upnp: true, ..config(bind) };
    let hosting = ServerHandle::start(config, None).unwrap();
    eventually(|| hosting.reachability().forwarding.filter(|state| *state != ForwardingState::Pending));
    hosting
}

#[test]
fn a_host_sees_its_clients_and_tells_them_when_it_stops() {
    let hosting = ServerHandle::start(config("127.0.0.1:0"), None).unwrap();
    let mut ann = QuicTestClient::join(hosting.address(), "Ann");
    let client = eventually(|| hosting.clients().pop());
    assert_eq!((client.name.as_str(), hosting.status().players, hosting.is_running()), ("Ann", 1, true));
    assert_eq!(hosting.reachability().to_string(), format!("only this machine can join, at {}", hosting.address()));

    assert!(hosting.kick(client.id) && hosting.clients().is_empty() && !hosting.kick(client.id));
    assert_eq!(ann.wait_for_disconnect(), Disconnect::ByServer(DisconnectReason::Kicked));

    let mut bo = QuicTestClient::join(hosting.address(), "Bo");
    drop(hosting);
    assert_eq!(bo.wait_for_disconnect(), Disconnect::ByServer(DisconnectReason::Stopped));
}

#[test]
fn a_server_is_the_same_one_each_time_that_it_starts_in_a_home() {
    let folder = TempFolder::new();
    let start = |home: &str| ServerHandle::start(config("127.0.0.1:0"), Some(&UserDir::at(folder.path(home)))).unwrap();
    assert_eq!(start("one").fingerprint(), start("one").fingerprint());
    assert_ne!(start("one").fingerprint(), start("two").fingerprint());
}

#[test]
fn a_server_is_listed_with_its_match_unless_it_asks_not_to_be() {
    on_a_lan(&[|| {
        let (mut listed, mut unlisted) = (config("[::]:4000"), config("[::]:4001"));
        (listed.rules.name, listed.rules.max_players, unlisted.announce) = ("Den".to_owned(), 6, false);
        let _hosts = [unlisted, listed].map(|config| ServerHandle::start(config, None).unwrap());
        let (address, mut browser) = (SocketAddr::from((TestLan::address(0), 4000)), LanBrowser::start().unwrap());
        let _ann = QuicTestClient::join(address, "Ann");

        let found = eventually(|| browser.servers().into_iter().find(|found| found.info.players == 1));
        let info = ServerInfo {
            name: "Den".into(),
            arena: "Yard".into(),
            mode: "deathmatch".into(),
            players: 1,
            max_players: 6,
            has_password: false,
            protocol: PROTOCOL.into(),
        };
        assert_eq!((found.address, found.info, browser.servers().len()), (address.into(), info, 1));
    }]);
}

#[test]
fn the_router_is_asked_only_on_request_and_a_failure_says_what_to_forward() {
    on_a_lan(&[|| {
        let reachability = start_and_ask_the_router("[::]:4000").reachability();
        assert_eq!(reachability.share_address().to_string(), "192.168.77.10:4000");
        assert!(
            reachability.to_string().contains("forward UDP port 4000 to 192.168.77.10 (no router answered"),
            "{reachability}"
        );

        let router = MockRouter::start("203.0.113.7");
        let _unasked = ServerHandle::start(config("[::]:4001"), None).unwrap();
        assert_eq!(
            start_and_ask_the_router("[::]:4002").reachability().share_address().to_string(),
            "203.0.113.7:4002"
        );
        let requests = ["AddPortMapping UDP 4002 192.168.77.10 4002 1200", "DeletePortMapping UDP 4002"];
        assert_eq!(router.lock().unwrap().requests, requests);
    }]);
}
