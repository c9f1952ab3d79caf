//! Prediction over a real, direct invite link, with 100 ms and 2 % loss added to what that link does itself.

use std::time::{Duration, Instant};

use systemflare_core::{DT, Ticks};
use systemflare_net::{Hello, Link, LinkEvent};
use systemflare_server::ServerRules;
use systemflare_sim::Mode;
use testkit::network::LinkConditions;

use super::rig::{invite, local_services, pair};
use crate::online::harness::{NetHarness, arena, bot};
use crate::transport::rig::eventually;

fn forward(from: &mut dyn Link, to: &mut dyn Link) {
    while let Some(event) = from.receive() {
        match event {
            LinkEvent::Message(message) => to.send_message(message),
            LinkEvent::Datagram(datagram) => to.send_datagram(datagram),
            LinkEvent::Closed(reason) => panic!("{reason:?}"),
        }
    }
}

/// `INVITE_SECONDS=60` plays for longer, and `--nocapture` shows what was measured.
#[test]
fn a_player_alone_is_predicted_to_a_twentieth_of_a_unit_on_a_direct_link() {
    let seconds = std::env::var("INVITE_SECONDS").map_or(15.0, |seconds| seconds.parse().unwrap());
    let mocks = local_services();
    let (listener, _) = invite(&mocks.services());
    let (mut guest, mut host) = pair(&listener, &mocks.services());
    eventually(|| guest.remote_address().and(host.remote_address()));

    let mut harness = NetHarness::new(ServerRules { mode: Mode::Roam, ..arena() }, LinkConditions::default());
    let mut to_server = harness.connect(1);
    let [client_end, mut to_client] = harness.network.connect(&LinkConditions::typical(), 2, 0);
    harness.add_client(client_end, &Hello::new("Ann"), bot());
    let start = Instant::now();
    // The match's time passes only by ticks, so a busy machine, which slows those too, adds little delay.
    for _ in 0..Ticks::from_seconds(seconds).0 {
        harness.tick();
        forward(&mut to_client, guest.as_mut());
        forward(&mut to_server, host.as_mut());
        std::thread::sleep(Duration::from_secs_f64(DT));
        forward(guest.as_mut(), &mut to_client);
        forward(host.as_mut(), &mut to_server);
    }
    let (report, stats) = (harness.client(0).report(), guest.stats());
    // By the clock, since the link's acknowledgements and keep-alives follow that and not the ticks.
    let [up, down] = [stats.bytes_sent, stats.bytes_received].map(|bytes| bytes as f64 / start.elapsed().as_secs_f64());
    eprintln!("{report:?}; on the link, {up:.0} B/s up and {down:.0} down");
    assert!(report.distance > 10.0 * seconds && report.prediction_error.p99 < 0.05, "{report:?}");
    assert!(up < 8_000.0 && down < 40_000.0, "{up} {down}");
}
