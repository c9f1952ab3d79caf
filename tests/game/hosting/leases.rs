//! Permanent UPnP leases, which a router keeps after the server has gone. The router is a mock on a private LAN.

use std::fs;
use std::sync::{Arc, Mutex};

use systemflare_store::UserDir;
use systemflare_transport::lan::{LeaseDir, StaleLease};

use super::namespace::on_a_lan;
use super::rig::{GameProcess, game, home};
use crate::support::TempFolder;
use crate::transport::forwarding::MockRouter;

pub(crate) const SAMPLE: &str = include_str!("../../samples/upnp-lease-1.toml");
const OPEN: &str = "AddPortMapping UDP 4000 192.168.77.10 4000 0";
const CLOSE: &str = "DeletePortMapping UDP 4000";

fn records(home: &TempFolder) -> Vec<String> {
    let paths = fs::read_dir(home.path("upnp")).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().unwrap() == "toml").map(|path| fs::read_to_string(path).unwrap()).collect()
}

fn clean_up(home: &TempFolder) -> Vec<StaleLease> {
    LeaseDir::of(&UserDir::at(home.path(""))).start_cleanup().iter().collect()
}

fn permanent_only_router() -> Arc<Mutex<MockRouter>> {
    let router = MockRouter::start("203.0.113.7");
    router.lock().unwrap().is_permanent_only = true;
    router
}

fn host_with_upnp(home: &TempFolder) -> GameProcess {
    let mut host = GameProcess::start(&mut game(home, &["host", "--arena", "yard", "--bind", "[::]:4000", "--upnp"]));
    host.logs("on the internet at 203.0.113.7:4000");
    host
}

#[test]
fn a_permanent_lease_is_removed_on_exit_and_not_before() {
    on_a_lan(&[|| {
        let (home, router) = (home(), permanent_only_router());
        let mut host = host_with_upnp(&home);
        assert_eq!((clean_up(&home), records(&home)), (vec![], vec![SAMPLE.to_owned()]));
        assert_eq!(router.lock().unwrap().requests, [OPEN]);

        host.types("quit");
        assert_eq!(host.outcome().code, Some(0));
        assert_eq!(router.lock().unwrap().requests, [OPEN, CLOSE]);
        assert!(records(&home).is_empty());
    }]);
}

#[test]
fn a_permanent_lease_that_a_crash_left_is_removed_at_the_next_start() {
    on_a_lan(&[|| {
        let (home, router) = (home(), permanent_only_router());
        drop(host_with_upnp(&home));
        // One that wants the same port opens it after the old lease has gone.
        drop(host_with_upnp(&home));
        assert_eq!(router.lock().unwrap().requests, [OPEN, CLOSE, OPEN]);

        let mut host = GameProcess::start(&mut game(&home, &["host", "--arena", "yard"]));
        host.logs("UDP port 4000 was left open in your router, and is now closed");
        assert_eq!(router.lock().unwrap().requests, [OPEN, CLOSE, OPEN, CLOSE]);
        assert!(records(&home).is_empty());
    }]);
}

#[test]
fn a_lease_that_the_router_will_not_remove_is_reported_until_it_does() {
    on_a_lan(&[|| {
        let (home, router) = (home(), permanent_only_router());
        let mut host = host_with_upnp(&home);
        router.lock().unwrap().refusals = vec![606, 606];
        host.types("quit").logs("the router did not close UDP port 4000; the next launch tries again");
        assert_eq!(host.outcome().code, Some(0));

        assert!(matches!(clean_up(&home)[..], [StaleLease::StillOpen { port: 4000, .. }]));
        assert_eq!(clean_up(&home), [StaleLease::Closed(4000)]);
        assert_eq!(clean_up(&home), []);
    }]);
}

#[test]
fn another_router_and_another_machines_port_are_left_alone() {
    on_a_lan(&[|| {
        let router = MockRouter::start("203.0.113.7");
        let elsewhere =
            TempFolder::new().with("upnp/lease.toml", SAMPLE.replace("\"192.168.77.10 /", "\"192.168.77.1 /"));
        assert!(matches!(clean_up(&elsewhere)[..], [StaleLease::StillOpen { port: 4000, .. }]));
        assert_eq!(records(&elsewhere).len(), 1);

        router.lock().unwrap().listed_target = Some("192.168.77.99");
        assert_eq!(clean_up(&TempFolder::new().with("upnp/lease.toml", SAMPLE)), [StaleLease::Closed(4000)]);
        assert!(router.lock().unwrap().requests.is_empty());

        router.lock().unwrap().listed_target = Some("192.168.77.10");
        assert_eq!(clean_up(&TempFolder::new().with("upnp/lease.toml", SAMPLE)), [StaleLease::Closed(4000)]);
        assert_eq!(router.lock().unwrap().requests, [CLOSE]);
    }]);
}

#[test]
fn a_damaged_record_is_named_and_kept() {
    let home = TempFolder::new().with("upnp/lease.toml", SAMPLE.replace("4000", "0"));
    let [StaleLease::Unreadable(error)] = &clean_up(&home)[..] else { panic!("it was not reported") };
    assert_eq!((error.line, records(&home).len()), (Some(3), 1));
}
