//! One `host` process and several `join --bot` processes, on loopback.

use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use serde_json::Value;
use systemflare_net::Hello;

use super::rig::{GameProcess, QuicTestClient, game, home};
use crate::online::loading::large_arena;
use crate::support::TempFolder;
use crate::transport::relay::LossyRelay;

/// Longer than any test waits.
const FOR_EVER: u64 = 600;

fn bot(home: &TempFolder, server: SocketAddr, seconds: u64, options: &[&str]) -> GameProcess {
    GameProcess::start(
        game(home, &["join", &server.to_string(), "--bot", "--seconds", &seconds.to_string()]).args(options),
    )
}

fn summary(bot: GameProcess) -> Value {
    serde_json::from_str(&bot.outcome().expect_success()).unwrap()
}

/// The last line of a client that must have failed.
#[track_caller]
fn last_error(bot: GameProcess) -> String {
    let outcome = bot.outcome();
    assert_eq!(outcome.code, Some(1), "{outcome:?}");
    outcome.stderr.lines().last().unwrap().to_owned()
}

/// `CROWD_CLIENTS` and `CROWD_SECONDS` make it larger and longer, and `--nocapture` shows each summary.
#[test]
fn a_crowd_plays_within_its_bandwidth() {
    let number = |name, usual| std::env::var(name).map_or(usual, |number| number.parse().unwrap());
    let (clients, seconds, home) = (number("CROWD_CLIENTS", 3), number("CROWD_SECONDS", 8), home());
    // The server's own bots make up the number, so that the snapshots are those of a full match.
    let (mut host, address) = GameProcess::host(&home, &["--bots", "16", "--seed", "1"]);
    let crowd: Vec<GameProcess> = (0..clients).map(|_| bot(&home, address, seconds, &[])).collect();
    std::thread::sleep(Duration::from_secs(seconds));
    for summary in crowd.into_iter().map(summary) {
        eprintln!("{summary}");
        let figure = |name: &str| summary[name].as_f64().unwrap();
        assert!((1000.0..40_000.0).contains(&figure("bytes_down_per_second")), "{summary}");
        assert!((100.0..8000.0).contains(&figure("bytes_up_per_second")), "{summary}");
        assert!(figure("seconds") >= seconds as f64 && figure("distance") > seconds as f64, "{summary}");
    }
    host.types("quit");
    let log = host.outcome().stderr;
    assert_eq!((log.matches("INFO joined").count() as u64, log.contains("turned away")), (clients, false), "{log}");
}

#[test]
fn killing_a_client_disturbs_nobody() {
    let home = home();
    let (mut host, address) = GameProcess::host(&home, &["--arena", "yard"]);
    let victim = bot(&home, address, FOR_EVER, &["--name", "Victim"]);
    host.logs("joined");
    let mut ann = QuicTestClient::join(address, "Ann");
    let tick = |player: &QuicTestClient| player.client.world().unwrap().next_tick().0;
    let before = tick(&ann);

    drop(victim);
    ann.wait_for_notice("Victim left");
    // Ann played through the timeout, with no snapshot missing.
    assert!(tick(&ann) > before + 4 * 120);
    assert!(ann.client.samples().len() > 30 && ann.client.samples().all(|pulse| pulse.round_trip.is_some()));
    assert_eq!(host.types("status").prints("people"), "deathmatch on Yard; people: 1 of 16; bots: 0; match");
}

#[test]
fn a_client_says_whether_its_host_stopped_or_died() {
    let home = home();
    let [(mut stopping, told), (dying, untold)] = [(); 2].map(|()| {
        let (mut host, address) = GameProcess::host(&home, &["--arena", "yard"]);
        let client = bot(&home, address, FOR_EVER, &[]);
        host.logs("joined");
        (host, client)
    });
    stopping.types("quit");
    drop(dying);
    assert!(last_error(told).ends_with("the host closed the server"));
    assert!(last_error(untold).ends_with("the connection to the server was lost"));
}

#[test]
fn each_failure_to_join_has_its_own_message() {
    let (home, silent) = (home(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let unanswered = bot(&home, silent.local_addr().unwrap(), FOR_EVER, &[]);
    let (mut host, address) = GameProcess::host(&home, &["--arena", "yard", "--players", "1", "--password", "sesame"]);
    let hello = Hello { password: "sesame".to_owned(), ..Hello::new("Ann") };
    let _ann = QuicTestClient::connect(address, &hello);
    host.logs("joined");

    for (options, message) in [
        (&[][..], "the server needs a password"),
        (&["--password", "Sesame"], "the password is wrong"),
        (&["--password", "sesame"], "the server is full"),
    ] {
        let error = last_error(bot(&home, address, FOR_EVER, options));
        assert!(error.contains(message), "{error}");
    }
    assert!(last_error(unanswered).contains("no answer from 127.0.0.1:"));
}

#[test]
fn an_arena_of_a_megabyte_arrives_at_300_ms_with_a_tenth_of_the_packets_lost() {
    let arena = large_arena();
    assert!(arena.len() > 1_100_000);
    let home = home().with("arenas/large.toml", arena);
    let (mut host, address) = GameProcess::host(&home, &["--arena", "large", "--mode", "roam"]);
    let relay = LossyRelay::to(address, Duration::from_millis(300), 10);
    let mut client = bot(&home, relay.address, 2, &[]);
    // It ends by itself, even if the link falls silent.
    client.child.wait().unwrap();
    let summary = summary(client);
    eprintln!("{summary}");
    // The bot's two seconds start when it has the match.
    assert!(summary["seconds"].as_f64().unwrap() > 4.0 && summary["rtt_ms"].as_f64().unwrap() > 250.0, "{summary}");
    host.types("quit");
    assert!(!host.outcome().stderr.contains("turned away"));
}

#[test]
fn the_same_name_and_address_does_not_evict_a_client_whose_game_has_stalled() {
    let home = home();
    let (_host, address) = GameProcess::host(&home, &["--arena", "yard"]);
    let mut stalled = QuicTestClient::join(address, "Ann");
    stalled.until(|client| (client.samples().len() > 30).then_some(()));
    std::thread::sleep(Duration::from_secs(1));
    let _namesake = QuicTestClient::join(address, "Ann");
    stalled.wait_for_notice("Ann 2 joined");
}
