//! Clients that do what the game never does. Each costs only itself.

use systemflare_core::{Aim, Tick};
use systemflare_net::{ClientMessage, CommandPacket, DisconnectReason, Hello};
use systemflare_sim::{Action, ActionSet, Command, Event};
use systemflare_transport::{CloseReason, Link, LinkEvent};

use super::party::{NetHarness, idle, yard};
use testkit::network::{LinkConditions, SimulatedLink};

/// A server with one honest guest, and a bare link that has said hello as player 1.
fn harness_and_link() -> (NetHarness, SimulatedLink) {
    let mut party = NetHarness::new(yard(""), LinkConditions::default());
    party.join("Ada", idle());
    let mut link = party.run(0.2).connect(99);
    link.send_message(Hello::new("Eve").encode());
    party.run(1.0);
    (party, link)
}

fn close_code(link: &mut SimulatedLink) -> Option<u32> {
    std::iter::from_fn(|| link.receive()).find_map(|arrival| match arrival {
        LinkEvent::Closed(CloseReason::ClosedByPeer { code, .. }) => Some(code),
        _ => None,
    })
}

#[track_caller]
fn assert_dropped_alone(why: DisconnectReason, misuse: impl Fn(&mut SimulatedLink)) {
    let (mut party, mut link) = harness_and_link();
    for _ in 0..40 {
        misuse(&mut link);
        party.run(0.1);
    }
    assert_eq!(close_code(&mut link), Some(why as u32));
    assert_eq!((party.disconnect_message(0), party.client(0).roster().len()), (None, 1));
}

/// It acknowledges a snapshot, as one from a game that has loaded does.
fn packet(first: u64, commands: Vec<Command>) -> Vec<u8> {
    CommandPacket::new(Tick(1), Tick(first), commands).encode()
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
        (0..100).for_each(|_| link.send_datagram(packet(0, Vec::new())))
    });
    assert_dropped_alone(DisconnectReason::Flooding, |link| {
        (0..5).for_each(|_| link.send_message(ClientMessage::Chat("a".into()).encode()))
    });
}

#[test]
fn another_version_is_told_so() {
    let mut party = NetHarness::new(yard(""), LinkConditions::default());
    let mut link = party.connect(1);
    link.send_message([b"SystemFlare", &[0xff, 0xff][..], b"whatever that version says"].concat());
    party.run(0.1);
    assert_eq!(close_code(&mut link), Some(DisconnectReason::Version as u32));
}

#[test]
fn guessing_passwords_is_stopped_after_five_tries() {
    let mut rules = yard("");
    rules.password = Some("6".to_owned());
    let mut party = NetHarness::new(rules, LinkConditions::default());
    for guess in 1..=6 {
        let mut hello = Hello::new("Eve");
        hello.password = guess.to_string();
        party.join_from(1, &hello, idle());
        party.run(0.1);
    }
    assert_eq!(party.disconnect_message(5).unwrap(), "too many wrong passwords; wait a minute");
}

#[test]
fn sending_commands_three_times_as_fast_gains_no_speed() {
    let distance = |per_tick: u64| {
        let (mut party, mut link) = harness_and_link();
        let (start, from) = (party.server.world().next_tick().0, party.server.world().players()[1].position());
        let run = Command::new(Aim::new(90.0, 0.0), [0.0, 1.0], ActionSet::NONE);
        for tick in 0..50 {
            link.send_datagram(packet(start + tick * per_tick, vec![run; per_tick as usize]));
            party.tick();
        }
        (party.server.world().players()[1].position() - from).norm()
    };
    assert!(distance(1) > 2.0);
    assert_eq!(distance(3), distance(1));
}

#[test]
fn a_client_that_pretends_to_be_loading_is_protected_and_cannot_act() {
    let (mut party, mut link) = harness_and_link();
    let from = party.server.world().players()[1].position();
    let run = Command::new(Aim::new(90.0, 0.0), [0.0, 1.0], ActionSet::NONE);
    link.send_datagram(CommandPacket::new(Tick(0), party.server.world().next_tick(), vec![run; 50]).encode());
    let guest = party.run(0.4).server.world().players()[1];
    assert!(guest.is_protected() && guest.position() == from);
}

#[test]
fn a_command_that_comes_twice_or_long_after_its_time_is_ignored() {
    let (mut party, mut link) = harness_and_link();
    let now = party.server.world().next_tick().0;
    let tap = |action| vec![Command::default().with_held(ActionSet::NONE.set(action, true)), Command::default()];
    link.send_datagram(packet(now - 100, tap(Action::Jump)));
    for _ in 0..20 {
        link.send_datagram(packet(now + 2, tap(Action::Dash)));
        party.run(0.1);
    }
    let count = |chosen: fn(&Event) -> bool| party.events.iter().filter(|event| chosen(event)).count();
    assert_eq!((count(|it| matches!(it, Event::Dash { .. })), count(|it| matches!(it, Event::Jump { .. }))), (1, 0));
}
