//! `--agones`, against a mock of the sidecar, and the files that deploy a fleet.

use std::net::{SocketAddr, TcpListener};
use std::time::Duration;

use mocks::agones::{AgonesSidecar, SidecarFault};
use systemflare_server::{AgonesReporter, ServerHandle};

use super::listen_server::config;
use super::rig::{GameProcess, QuicTestClient, game, home};
use crate::support::TempFolder;
use crate::transport::rig::eventually;

const PORT: &str = "AGONES_SDK_HTTP_PORT";

fn host(home: &TempFolder, port: u16, options: &[&str]) -> (GameProcess, SocketAddr) {
    let mut command = game(home, &["host", "--bind", "127.0.0.1:0", "--arena", "yard", "--agones"]);
    let mut host = GameProcess::start(command.args(options).env(PORT, port.to_string()));
    let address = host.prints("").parse().unwrap();
    (host, address)
}

#[track_caller]
fn wait_for_state(sidecar: &AgonesSidecar, state: &str) {
    eventually(|| (sidecar.record().state == state).then_some(()));
}

/// A round is at most three requests.
fn wait_for_a_round(sidecar: &AgonesSidecar) {
    let before = sidecar.record().requests;
    eventually(|| (sidecar.record().requests > before + 3).then_some(()));
}

#[test]
fn a_server_is_ready_then_allocated_by_its_first_player_and_shuts_down_after_its_last() {
    let (home, sidecar) = (home(), AgonesSidecar::start(0));
    let (host, address) = host(&home, sidecar.port(), &["--idle-seconds", "0.1", "--bots", "2"]);
    wait_for_state(&sidecar, "Ready");
    wait_for_a_round(&sidecar);
    assert_eq!(sidecar.record().calls, ["/ready"], "bots do not allocate it, and it may idle while it is ready");

    let ann = QuicTestClient::join(address, "Ann");
    wait_for_state(&sidecar, "Allocated");
    wait_for_a_round(&sidecar);
    assert_eq!(sidecar.record().calls, ["/ready", "/allocate"]);

    drop(ann);
    assert_eq!(host.outcome().expect_success().lines().count(), 1);
    let record = sidecar.record();
    assert!(record.calls == ["/ready", "/allocate", "/shutdown"] && record.health_pings > 2, "{record:?}");
}

#[test]
fn an_allocation_from_outside_is_not_undone_and_ends_if_nobody_comes() {
    let (home, sidecar) = (home(), AgonesSidecar::start(0));
    sidecar.record().state = "Allocated".to_owned();
    host(&home, sidecar.port(), &["--idle-seconds", "1"]).0.outcome().expect_success();
    assert_eq!(sidecar.record().calls, ["/shutdown"]);
}

#[test]
fn a_sidecar_that_starts_late_or_fails_is_told_all_and_holds_up_no_player() {
    let (home, port) = (home(), TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port());
    let (mut host, address) = host(&home, port, &[]);
    host.logs("cannot reach Agones");
    let mut ann = QuicTestClient::join(address, "Ann");
    let sidecar = AgonesSidecar::start(port);
    wait_for_state(&sidecar, "Allocated");

    for fault in [SidecarFault::Unavailable, SidecarFault::Garbled, SidecarFault::Silent] {
        sidecar.record().fault = Some(fault);
        host.logs("cannot reach Agones");
        host.types(format!("say {fault:?}"));
        ann.wait_for_notice(&format!("{fault:?}"));
        sidecar.record().fault = None;
        host.logs("Agones answers now");
    }

    host.types("quit");
    let outcome = host.outcome();
    assert!(outcome.code == Some(0) && !outcome.stderr.contains('\u{1b}'), "{outcome:?}");
    assert_eq!(sidecar.record().calls, ["/ready", "/allocate", "/shutdown"]);
}

#[test]
fn a_server_stops_even_if_it_cannot_say_so() {
    let (home, sidecar) = (home(), AgonesSidecar::start(0));
    sidecar.record().fault = Some(SidecarFault::Unavailable);
    let outcome = host(&home, sidecar.port(), &["--seconds", "0.1"]).0.outcome();
    assert!(outcome.code == Some(0) && outcome.stderr.contains("cannot tell Agones"), "{outcome:?}");
}

#[test]
fn health_ends_with_the_tick() {
    let (sidecar, server) = (AgonesSidecar::start(0), ServerHandle::start(config("127.0.0.1:0"), None).unwrap());
    let _reporter = AgonesReporter::start(sidecar.port(), server.monitor(), Duration::MAX).unwrap();
    eventually(|| (sidecar.record().health_pings > 1).then_some(()));
    drop(server);
    wait_for_a_round(&sidecar);
    let pings = sidecar.record().health_pings;
    wait_for_a_round(&sidecar);
    assert_eq!(sidecar.record().health_pings, pings);
}

#[test]
fn the_sidecar_is_left_alone_without_the_option_and_a_bad_port_is_refused() {
    let (home, sidecar) = (home(), AgonesSidecar::start(0));
    let options = ["host", "--bind", "127.0.0.1:0", "--arena", "yard", "--seconds", "0.7"];
    GameProcess::start(game(&home, &options).env(PORT, sidecar.port().to_string())).outcome().expect_success();
    assert_eq!(sidecar.record().requests, 0);

    let refusal = GameProcess::start(game(&home, &options).arg("--agones").env(PORT, "93x58")).outcome().expect_error();
    assert_eq!(refusal, "error: AGONES_SDK_HTTP_PORT must be a port, from 1 to 65535");
}

#[test]
fn the_fleet_and_the_image_agree_with_the_server() {
    let (fleet, image) = (include_str!("../../../deploy/fleet.yaml"), include_str!("../../../deploy/Containerfile"));
    let value = |key| fleet.lines().find_map(|line| line.trim().strip_prefix(key)).unwrap();
    let arguments: Vec<String> = serde_json::from_str(value("args: ")).unwrap();
    let summary = GameProcess::start(game(&home(), &["host", "--check"]).args(&arguments)).outcome().expect_success();
    let port = value("containerPort: ");
    assert!(summary.contains(&format!(" at [::]:{port}: ")) && image.contains(&format!("EXPOSE {port}/udp")));
    assert!(arguments.contains(&"--agones".to_owned()));

    let toolchain = include_str!("../../../rust-toolchain.toml").split('"').nth(1).unwrap();
    assert!(image.contains(&format!("/rust:{toolchain}-")));
}
