//! Misbehaving clients: malformed packets, floods and speed hacks affect only their sender.

use systemflare_core::{Aim, Tick};
use systemflare_net::{ClientMessage, CloseReason, CommandPacket, DisconnectReason, Hello, Link, LinkEvent};
use systemflare_server::ServerRules;
use systemflare_sim::{Action, ActionSet, Command, Event};
use testkit::network::{LinkConditions, SimulatedLink};

use super::harness::{NetHarness, idle, yard};

/// A server with one ordinary client, and a raw link that has joined as player 1.
fn harness_and_link() -> (NetHarness, SimulatedLink) {
    let mut harness = NetHarness::new(yard(""), LinkConditions::default());
    harness.join("Ada", idle());
    let mut link = harness.run(0.2).connect(99);
    link.send_message(Hello::new("Eve").encode());
    harness.run(1.0);
    (harness, link)
}

fn close_code(link: &mut SimulatedLink) -> Option<u32> {
    std::iter::from_fn(|| link.receive()).find_map(|event| match event {
        LinkEvent::Closed(CloseReason::ClosedByPeer { code, .. }) => Some(code),
        _ => None,
    })
}

#[track_caller]
fn assert_dropped_alone(why: DisconnectReason, misuse: impl Fn(&mut SimulatedLink)) {
    let (mut harness, mut link) = harness_and_link();
    for _ in 0..40 {
        misuse(&mut link);
        harness.run(0.1);
    }
    assert_eq!(close_code(&mut link), Some(why as u32));
    assert_eq!((harness.disconnect_message(0), harness.client(0).roster().len()), (None, 1));
}

/// It acknowledges a snapshot, so that the server does not treat the client as loading.
fn packet(first: u64, commands: Vec<Command>) -> Vec<u8> {
    CommandPacket { acked_snapshot: Tick(1), first_tick: Tick(first), commands }.encode()
}

#[test]
fn nonsense_drops_its_sender_and_nobody_else() {
    assert_dropped_alone(DisconnectReason::Malformed, |link| link.send_datagram(vec![0xff; 700]));
    assert_dropped_alone(DisconnectReason::Malformed, |link| link.send_message(vec![0xff; 700]));
    assert_dropped_alone(DisconnectReason::Malformed, |link| {
        link.send_datagram(packet(0, vec![Command::default(); 65]))
    });
}

#[test]
fn a_flood_drops_its_sender_and_nobody_else() {
    assert_dropped_alone(DisconnectReason::Flooding, |link| {
        for _ in 0..100 {
            link.send_datagram(packet(0, Vec::new()));
        }
    });
    assert_dropped_alone(DisconnectReason::Flooding, |link| {
        for _ in 0..5 {
            link.send_message(ClientMessage::Chat("a".into()).encode());
        }
    });
}

#[test]
fn another_version_is_told_so() {
    let mut harness = NetHarness::new(yard(""), LinkConditions::default());
    let mut link = harness.connect(1);
    link.send_message([b"SystemFlare", &[0xff, 0xff][..], b"whatever that version says"].concat());
    harness.run(0.1);
    assert_eq!(close_code(&mut link), Some(DisconnectReason::Version as u32));
}

#[test]
fn guessing_passwords_is_stopped_after_five_tries() {
    let rules = ServerRules { password: Some("6".to_owned()), ..yard("") };
    let mut harness = NetHarness::new(rules, LinkConditions::default());
    for guess in 1..=6 {
        let hello = Hello { password: guess.to_string(), ..Hello::new("Eve") };
        harness.join_from(1, &hello, idle());
        harness.run(0.1);
    }
    assert_eq!(harness.disconnect_message(5).unwrap(), "too many wrong passwords; wait a minute");
}

#[test]
fn sending_commands_three_times_as_fast_gains_no_speed() {
    let distance = |per_tick: u64| {
        let (mut harness, mut link) = harness_and_link();
        let (start, from) = (harness.server.world().next_tick().0, harness.server.world().players()[1].position());
        let run = Command::new(Aim::new(90.0, 0.0), [0.0, 1.0], ActionSet::NONE);
        for tick in 0..50 {
            link.send_datagram(packet(start + tick * per_tick, vec![run; per_tick as usize]));
            harness.tick();
        }
        (harness.server.world().players()[1].position() - from).norm()
    };
    assert!(distance(1) > 2.0);
    assert_eq!(distance(3), distance(1));
}

#[test]
fn a_client_that_pretends_to_be_loading_is_protected_and_cannot_act() {
    let (mut harness, mut link) = harness_and_link();
    let from = harness.server.world().players()[1].position();
    let run = Command::new(Aim::new(90.0, 0.0), [0.0, 1.0], ActionSet::NONE);
    let first_tick = harness.server.world().next_tick();
    link.send_datagram(CommandPacket { acked_snapshot: Tick(0), first_tick, commands: vec![run; 50] }.encode());
    let player = harness.run(0.4).server.world().players()[1];
    assert!(player.is_protected() && player.position() == from);
}

#[test]
fn a_command_that_comes_twice_or_long_after_its_time_is_ignored() {
    let (mut harness, mut link) = harness_and_link();
    let now = harness.server.world().next_tick().0;
    let tap = |action| vec![Command::default().with_held(ActionSet::NONE.set(action, true)), Command::default()];
    link.send_datagram(packet(now - 100, tap(Action::Jump)));
    for _ in 0..20 {
        link.send_datagram(packet(now + 2, tap(Action::Dash)));
        harness.run(0.1);
    }
    let count = |chosen: fn(&Event) -> bool| harness.events.iter().filter(|event| chosen(event)).count();
    assert_eq!((count(|it| matches!(it, Event::Dash { .. })), count(|it| matches!(it, Event::Jump { .. }))), (1, 0));
}
