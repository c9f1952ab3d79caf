//! Hosting from inside a program, as the menu does.

use std::net::SocketAddr;

use systemflare_core::Tuning;
use systemflare_net::{Ending, PROTOCOL, Refusal};
use systemflare_server::{Config, Hosting, Rules};
use systemflare_sim::Level;
use systemflare_store::Home;
use systemflare_transport::lan::{Browser, ForwardingState, Notice};

use super::namespace::{Lan, on_a_lan};
use super::rig::{Guest, yard};
use crate::support::{Folder};
use crate::transport::forwarding::Router;
use crate::transport::rig::eventually;

pub(super) fn config(bind: &str) -> Config {
    let mut config = Config::new(Rules::new(Level::from_texts(&yard("Yard"), &Tuning::default().text()).unwrap()));
    config.bind = bind.parse().unwrap();
    config
}

fn start_and_ask_the_router(bind: &str) -> Hosting {
    let mut config = config(bind);
    config.upnp = true;
    let hosting = Hosting::start(config, None).unwrap();
    eventually(|| hosting.reach().forwarding.filter(|state| *state != ForwardingState::Asking));
    hosting
}

#[test]
fn a_host_sees_its_guests_and_tells_them_when_it_stops() {
    let hosting = Hosting::start(config("127.0.0.1:0"), None).unwrap();
    let mut ann = Guest::join(hosting.address(), "Ann");
    let guest = eventually(|| hosting.guests().pop());
    assert_eq!((guest.name.as_str(), hosting.status().players, hosting.is_running()), ("Ann", 1, true));
    assert_eq!(hosting.reach().to_string(), format!("only this machine can join, at {}", hosting.address()));

    assert!(hosting.kick(guest.id) && hosting.guests().is_empty() && !hosting.kick(guest.id));
    assert_eq!(ann.ending(), Ending::Refused(Refusal::Kicked));

    let mut bo = Guest::join(hosting.address(), "Bo");
    drop(hosting);
    assert_eq!(bo.ending(), Ending::Refused(Refusal::Stopped));
}

#[test]
fn a_server_is_the_same_one_each_time_that_it_starts_in_a_home() {
    let folder = Folder::new();
    let start = |home: &str| Hosting::start(config("127.0.0.1:0"), Some(&Home::at(folder.path(home)))).unwrap();
    assert_eq!(start("one").fingerprint(), start("one").fingerprint());
    assert_ne!(start("one").fingerprint(), start("two").fingerprint());
}

#[test]
fn a_server_is_listed_with_its_match_unless_it_asks_not_to_be() {
    on_a_lan(&[|| {
        let (mut listed, mut unlisted) = (config("[::]:4000"), config("[::]:4001"));
        (listed.rules.name, listed.rules.limit, unlisted.announce) = ("Den".to_owned(), 6, false);
        let _hosts = [unlisted, listed].map(|config| Hosting::start(config, None).unwrap());
        let (address, mut browser) = (SocketAddr::from((Lan::address(0), 4000)), Browser::start().unwrap());
        let _ann = Guest::join(address, "Ann");

        let found = eventually(|| browser.servers().into_iter().find(|found| found.notice.players == 1));
        let mut notice = Notice::default();
        (notice.name, notice.arena, notice.mode) = ("Den".into(), "Yard".into(), "deathmatch".into());
        (notice.players, notice.limit, notice.has_password, notice.protocol) = (1, 6, false, PROTOCOL.into());
        assert_eq!((found.address, found.notice, browser.servers().len()), (address.into(), notice, 1));
    }]);
}

#[test]
fn the_router_is_asked_only_on_request_and_a_failure_says_what_to_forward() {
    on_a_lan(&[|| {
        let reach = start_and_ask_the_router("[::]:4000").reach();
        assert_eq!(reach.to_share().to_string(), "192.168.77.10:4000");
        assert!(reach.to_string().contains("forward UDP port 4000 to 192.168.77.10 (no router answered"), "{reach}");

        let router = Router::start("203.0.113.7");
        let _unasked = Hosting::start(config("[::]:4001"), None).unwrap();
        assert_eq!(start_and_ask_the_router("[::]:4002").reach().to_share().to_string(), "203.0.113.7:4002");
        let requests = ["AddPortMapping UDP 4002 192.168.77.10 4002 1200", "DeletePortMapping UDP 4002"];
        assert_eq!(router.lock().unwrap().requests, requests);
    }]);
}
