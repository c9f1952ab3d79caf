//! Real QUIC links under latency, loss and outages.

use std::time::{Duration, Instant};

use systemflare_net::{CloseReason, LinkEvent};

use super::relay::LossyRelay;
use super::rig::{assert_delivers, close_reason, listen, pair};

const FRAME: Duration = Duration::from_micros(16_667);

/// Sixty commands and thirty full snapshots a second, at 200 ms and 5 % loss, with two seconds cut out.
///
/// `BAD_NETWORK_SECONDS=60` plays for longer after the outage, and `--nocapture` shows what was measured.
#[test]
fn a_match_flows_through_loss_and_an_outage_with_nothing_held_back() {
    let seconds = std::env::var("BAD_NETWORK_SECONDS").map_or(2, |seconds| seconds.parse().unwrap());
    let (outage, frames) = (60..180, 180 + 60 * seconds);
    let listener = listen("127.0.0.1:0");
    let relay = LossyRelay::to(listener.address(), Duration::from_millis(200), 5);
    let (mut client, mut server) = pair(&listener, relay.address);
    let before = client.stats().bytes_sent;
    // Ages are in frames, so that a busy machine, which slows the frames too, does not add to them.
    let (mut ages, mut messages, start) = (Vec::new(), Vec::new(), Instant::now());
    for frame in 0_u32..frames {
        relay.cut(outage.contains(&frame));
        client.send_datagram(vec![0; 48]);
        if frame % 2 == 0 {
            server.send_datagram(frame.to_le_bytes().repeat(256));
        }
        if frame % 30 == 0 && frame <= outage.end {
            server.send_message(vec![frame as u8]);
        }
        std::thread::sleep(FRAME);
        while let Some(event) = client.receive() {
            match event {
                LinkEvent::Datagram(snapshot) => {
                    ages.push(frame + 1 - u32::from_le_bytes(*snapshot.first_chunk().unwrap()))
                }
                LinkEvent::Message(message) => messages.extend(message),
                LinkEvent::Closed(reason) => panic!("{reason:?}"),
            }
        }
        assert!(std::iter::from_fn(|| server.receive()).all(|event| matches!(event, LinkEvent::Datagram(_))));
    }

    ages.sort_unstable();
    let share = ages.len() as f64 / f64::from((frames - 120 - 6) / 2);
    let [median, late] = [50, 95].map(|percent| ages[ages.len() * percent / 100]);
    let bytes_up = (client.stats().bytes_sent - before) as f64 / start.elapsed().as_secs_f64();
    eprintln!(
        "{share:.3} arrived, {median}, {late}, {:?} frames old (p50, p95, most); {bytes_up:.0} B/s up",
        ages.last()
    );
    assert!(share > 0.85, "{share}");
    assert!(late <= 10, "the way takes 6 frames, and snapshots took {ages:?}");
    assert!(bytes_up < 6000.0, "{bytes_up}");
    assert_eq!(messages, [0, 30, 60, 90, 120, 150, 180]);
    assert!(client.stats().round_trip > Duration::from_millis(150));
}

#[test]
fn silence_loses_a_link_but_a_stalled_game_does_not() {
    let listener = listen("127.0.0.1:0");
    let (mut stalled, mut its_server) = pair(&listener, listener.address());
    let relay = LossyRelay::to(listener.address(), Duration::ZERO, 0);
    let (mut client, mut server) = pair(&listener, relay.address);
    assert_delivers(&mut client, &mut server);

    let start = Instant::now();
    relay.cut(true);
    assert_eq!((close_reason(&mut client), close_reason(&mut server)), (CloseReason::TimedOut, CloseReason::TimedOut));
    assert!(start.elapsed() > Duration::from_secs(4));
    std::thread::sleep(Duration::from_millis(500));
    assert_delivers(&mut stalled, &mut its_server);
}
