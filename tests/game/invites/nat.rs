//! A real host and a real guest, each behind its own NAT.

use std::collections::BTreeSet;
use std::net::Ipv4Addr;
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;

use super::two_homes::{SERVICES_IP, TwoHomes};
use crate::hosting::namespace::on_a_lan;
use crate::hosting::rig::GameProcess;
use crate::transport::rig::eventually;

/// Longer than a link takes to time out, and a direct path to be given up.
const PAST_THE_TIMEOUTS: Duration = Duration::from_secs(7);
const HOST: [&str; 7] = ["host", "--bind", "127.0.0.1:0", "--arena", "yard", "--mode", "roam"];

/// A server, and the code that it prints after its address.
fn host(homes: &TwoHomes) -> (GameProcess, String) {
    let mut host = homes.host.start(&[&HOST[..], &["--invite"]].concat());
    let code = host.prints("-");
    (host, code)
}

fn bot(homes: &TwoHomes, code: &str, seconds: &str) -> GameProcess {
    homes.guest.start(&["join", code, "--bot", "--seconds", seconds])
}

#[track_caller]
fn last_error(game: GameProcess) -> String {
    let outcome = game.outcome();
    assert_eq!(outcome.code, Some(1), "{outcome:?}");
    outcome.stderr.lines().last().unwrap().to_owned()
}

/// A second of a match is more packets than any probing for a path.
fn wait_until_direct(homes: &TwoHomes) {
    eventually(|| {
        sleep(Duration::from_millis(250));
        (homes.host.direct_packets() > 60 && homes.guest.direct_packets() > 30).then_some(())
    });
}

#[test]
fn they_go_direct_and_play_on_when_the_relay_dies() {
    on_a_lan(&[|| {
        let mut homes = TwoHomes::build();
        let (mut host, code) = host(&homes);
        let mut guest = bot(&homes, &code.to_lowercase().replace('-', " "), "600");
        host.logs("joined");
        wait_until_direct(&homes);
        assert!(host.types("status").prints("Bot").contains("203.0.113.12"));

        homes.services.relay.kill();
        homes.lose_direct_packets(2);
        assert!(host.logs("new guests may not get in").contains("cannot reach the relay 203.0.113.1:"));
        let late = last_error(bot(&homes, &code, "1"));
        assert!(late.contains("cannot reach the relay 203.0.113.1:") && late.contains("refused"), "{late}");
        sleep(PAST_THE_TIMEOUTS);
        assert!(host.types("status").prints("people").contains("people: 1 of"));
        assert!(guest.child.try_wait().unwrap().is_none());
    }]);
}

#[test]
fn with_udp_between_them_blocked_they_play_through_the_relay_until_it_dies() {
    on_a_lan(&[|| {
        let mut homes = TwoHomes::build();
        homes.lose_direct_packets(100);
        let (mut host, code) = host(&homes);
        let summary: Value = serde_json::from_str(&bot(&homes, &code, "4").outcome().expect_success()).unwrap();
        eprintln!("{summary}");
        assert!(summary["distance"].as_f64().unwrap() > 4.0, "{summary}");
        assert!(summary["prediction_error"]["p50"].as_f64().unwrap() < 0.01, "{summary}");
        host.logs("left");

        let guest = bot(&homes, &code, "600");
        host.logs("joined");
        assert_eq!((homes.host.direct_packets(), homes.guest.direct_packets()), (0, 0));
        homes.services.relay.kill();
        assert!(last_error(guest).ends_with("the connection to the server was lost"));
    }]);
}

#[test]
fn a_direct_match_moves_to_the_relay_when_its_path_is_cut() {
    on_a_lan(&[|| {
        let homes = TwoHomes::build();
        let (mut host, code) = host(&homes);
        let guest = bot(&homes, &code, "600");
        host.logs("joined");
        wait_until_direct(&homes);
        homes.lose_direct_packets(100);
        sleep(PAST_THE_TIMEOUTS);
        assert!(host.types("status").prints("Bot").contains("relayed"));
        host.types("quit");
        assert!(last_error(guest).ends_with("the host closed the server"));
    }]);
}

#[test]
fn a_wrong_code_an_old_code_and_a_relay_that_is_down_are_each_explained() {
    on_a_lan(&[|| {
        let mut homes = TwoHomes::build();
        let (mut host, old) = host(&homes);
        let wrong = format!("{}{}", &old[..13], if old.ends_with('A') { 'C' } else { 'A' });
        assert!(last_error(bot(&homes, &wrong, "1")).ends_with("no match has that code; check it with the host"));
        let new = host.types("invite new").prints("-");
        assert!(last_error(bot(&homes, &old, "1")).contains("that code has been replaced, or its match has ended"));
        bot(&homes, &new, "0.1").outcome().expect_success();

        homes.services.relay.kill();
        assert!(host.types("invite new").logs("no invite code yet").contains("cannot reach the relay 203.0.113.1:"));
    }]);
}

/// One of the relays has a name that cannot be looked up, which is when iroh would turn to public resolvers.
#[test]
fn nobody_is_contacted_until_an_invite_and_then_only_the_named_services_and_the_other_player() {
    on_a_lan(&[|| {
        let homes = TwoHomes::build();
        let mut host = homes.host.start(&[&HOST[..], &["--relay", "https://relay.invalid"]].concat());
        host.types("status").prints("people");
        assert_eq!(homes.host.contacts(), BTreeSet::new());

        let code = host.types("invite").prints("-");
        host.logs("An invite contacts the rendezvous 203.0.113.1:");
        let mut guest = bot(&homes, &code, "600");
        guest.logs("An invite contacts the rendezvous 203.0.113.1:");
        wait_until_direct(&homes);
        sleep(Duration::from_secs(3));
        host.types("quit");
        assert_eq!((host.outcome().code, guest.outcome().code), (Some(0), Some(1)));

        let services = homes.services.services();
        let (relay, rendezvous) = services.for_invite().map(|(relays, it)| (&relays[0], it)).unwrap();
        let ports = [relay.url().port(), relay.quic_port(), rendezvous.url().port()];
        let named = ports.map(|port| (Ipv4Addr::from(SERVICES_IP).to_string(), u64::from(port.unwrap())));
        let resolv_conf = std::fs::read_to_string("/etc/resolv.conf").unwrap_or_default() + " 127.0.0.1";
        let is_system_resolver = |ip: &str, port| port == 53 && resolv_conf.split_whitespace().any(|word| word == ip);
        let sides = [(&homes.host, ["203.0.113.12", "192.168.2.2"]), (&homes.guest, ["203.0.113.11", "192.168.1.2"])];
        for (home, other_player) in sides {
            let mut contacts = home.contacts();
            assert!(named.iter().all(|service| contacts.remove(service)), "{contacts:?}");
            contacts.retain(|(ip, port)| !other_player.contains(&ip.as_str()) && !is_system_resolver(ip, *port));
            assert_eq!(contacts, BTreeSet::new());
        }
    }]);
}
