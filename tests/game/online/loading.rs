//! Downloading the arena over a slow link.

use std::io::Write;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use systemflare_net::{Client, Disconnect, Hello, Link};
use systemflare_server::ServerRules;
use systemflare_sim::{Event, Level, Mode};
use testkit::network::LinkConditions;

use super::harness::{NetHarness, idle, yard};
use crate::hosting::rig;

/// An arena of 1.1 MB. It is padded with random digits, which compress worse than any real arena does.
pub(crate) fn large_arena() -> String {
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let padding: String = (0..31_500).map(|_| format!("# {:016x}{:016x}\n", rng.next_u64(), rng.next_u64())).collect();
    rig::yard("Large") + &padding
}

fn rules_with(arena: &str) -> ServerRules {
    ServerRules {
        mode: Mode::Roam,
        ..ServerRules::new(Level::from_texts(arena, "format = 1\nmatch.time_limit = 2").unwrap())
    }
}

/// The large arena takes over 90 s at this rate.
fn slow() -> LinkConditions {
    LinkConditions { round_trip: 0.3, loss: 0.1, message_rate: Some(6000.0), ..LinkConditions::default() }
}

fn names(harness: &NetHarness) -> Vec<String> {
    harness.server.clients().into_iter().map(|client| client.name).collect()
}

#[test]
fn an_arena_is_sent_compressed() {
    let arena = rig::yard("Wordy") + &"# center = [0, -1, 0]\n".repeat(50_000);
    let mut harness = NetHarness::new(rules_with(&arena), LinkConditions::typical());
    harness.join("Ada", idle());
    assert_eq!(harness.run(1.0).client(0).world().unwrap().level().arena().text(), arena);
    let report = serde_json::to_value(harness.client(0).report()).unwrap();
    assert!(report["bytes_down_per_second"].as_f64().unwrap() < 50_000.0, "{report}");
}

#[test]
fn neither_end_gives_up_while_an_arena_is_arriving_and_its_progress_shows() {
    let mut harness = NetHarness::new(rules_with(&large_arena()), slow());
    harness.join("Ada", idle());
    let mut percents = Vec::new();
    while harness.run(1.0).client(0).world().is_none() {
        assert_eq!(harness.disconnect_message(0), None, "after {} s", harness.network.now());
        percents.extend(harness.client(0).download().map(|download| download.percent()));
    }
    assert!(
        percents.len() > 80 && percents.is_sorted() && percents[0] < 5 && percents.last() > Some(&95),
        "{percents:?}"
    );
    assert_eq!((harness.run(2.0).client(0).download(), names(&harness)), (None, vec!["Ada".to_owned()]));
}

#[test]
fn nobody_can_hurt_a_client_that_is_loading() {
    // With bounds, a bot that falls off comes back.
    let bounded = large_arena().replacen("\n", "\nbounds = { min = [-99, -20, -99], max = [99, 99, 99] }\n", 1);
    let rules = ServerRules { bots: 4, skills: vec![systemflare_core::Skill::Hard], ..rules_with(&bounded) };
    let mut harness = NetHarness::new(rules, slow());
    harness.join("Ada", idle());
    harness.run(60.0);
    let victims = |harness: &NetHarness| -> Vec<_> {
        let hits = harness.events.iter().filter_map(|event| match event {
            Event::Hit { victim, .. } => Some(*victim),
            _ => None,
        });
        hits.collect()
    };
    let (while_loading, has_loaded) = (victims(&harness), harness.client(0).world().is_some());
    let ada = harness.run(120.0).player(0);
    assert!(!has_loaded && while_loading.len() > 10 && !while_loading.contains(&ada), "{while_loading:?}");
    assert!(victims(&harness).contains(&ada));
}

#[test]
fn neither_end_gives_up_during_the_next_arena_of_a_rotation() {
    let mut rules = ServerRules { mode: Mode::Deathmatch, ..yard("match.time_limit = 2") };
    rules.rotation.push(Level::from_texts(&large_arena(), "format = 1").unwrap().into());
    let mut harness = NetHarness::new(rules, slow());
    harness.join("Ada", idle());
    while harness.run(1.0).client(0).match_number() != Some(1) {
        assert_eq!(harness.disconnect_message(0), None, "after {} s", harness.network.now());
    }
    assert!(harness.network.now() > 100.0);
    assert_eq!(harness.client(0).world().unwrap().level().arena().name, "Large");
}

#[test]
fn each_end_gives_up_on_silence() {
    let mut harness = NetHarness::new(yard(""), LinkConditions::default());
    let [client_end, _silent_server] = harness.network.connect(&LinkConditions::default(), 1, 1);
    let mut client = Client::new(Box::new(client_end), &Hello::new("Ada"));
    client.advance(std::time::Duration::from_secs(19));
    assert_eq!(client.disconnected(), None);
    client.advance(std::time::Duration::from_secs(2));
    assert_eq!(client.disconnected(), Some(&Disconnect::TimedOut));

    let mut silent_client = harness.connect(2);
    silent_client.send_message(Hello::new("Bo").encode());
    assert_eq!(names(harness.run(59.0)), ["Bo"]);
    assert!(names(harness.run(2.0)).is_empty());
}

#[test]
fn the_same_name_and_address_does_not_evict_a_client_that_is_loading() {
    // In one case the arena is still downloading; in the other the game is busy building it, and sends nothing.
    for is_busy in [false, true] {
        let mut harness = NetHarness::new(rules_with(&large_arena()), slow());
        harness.join_from(1, &Hello::new("Ada"), idle());
        let _busy = harness.run(2.0).clients.pop_if(|_| is_busy);
        harness.run(10.0).join_from(1, &Hello::new("Ada"), idle());
        assert_eq!(names(harness.run(3.0)), ["Ada", "Ada 2"]);
    }
}

#[test]
fn an_arena_that_unpacks_to_more_than_a_file_can_hold_is_refused_in_little_memory() {
    let deflated = |mebibytes: usize| {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(rig::yard("Yard").as_bytes()).unwrap();
        for _ in 0..mebibytes {
            encoder.write_all(&[b' '; 1 << 20]).unwrap();
        }
        encoder.finish().unwrap()
    };
    let disconnect = |arena: Vec<u8>| {
        let mut tuning = DeflateEncoder::new(Vec::new(), Compression::fast());
        tuning.write_all(b"format = 1").unwrap();
        // `MatchInfo` in postcard's layout: variant, number, start tick, two modes, seed, stage, and levels that are
        // one arena with an empty name, and the tuning.
        let start = [1_u8, 0, 0, 1, 1, 0, 1, 1, 1, 0];
        let match_info = postcard::to_stdvec(&(start, arena, tuning.finish().unwrap())).unwrap();
        let harness = NetHarness::new(yard(""), LinkConditions::default());
        let [client_end, mut server] = harness.network.connect(&LinkConditions::default(), 1, 1);
        let mut client = Client::new(Box::new(client_end), &Hello::new("Ada"));
        server.send_message(match_info);
        let memory = allocation_counter::measure(|| _ = client.advance(Default::default())).bytes_max;
        assert!(memory < 64 << 20, "{memory}");
        client.disconnected().cloned()
    };
    assert_eq!(disconnect(deflated(3)), None);
    assert_eq!(disconnect(deflated(12)), Some(Disconnect::Malformed));
    assert_eq!(disconnect(deflated(200)), Some(Disconnect::Malformed));
}
