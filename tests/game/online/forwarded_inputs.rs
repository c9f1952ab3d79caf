//! Input forwarding: presses that reach the server early are relayed, so that other clients show them on time.

use systemflare_core::{Aim, PlayerId, Tick};
use systemflare_net::{CommandPacket, Hello, Link};
use systemflare_sim::{Action, ActionSet, Command, Event};
use testkit::network::{LinkConditions, SimulatedLink};

use super::harness::{NetHarness, idle, yard};

/// One observing client at 100 ms, and raw links for the players from 1 on.
fn harness_with(others: u8) -> (NetHarness, Vec<SimulatedLink>) {
    let mut harness = NetHarness::new(yard(""), LinkConditions { round_trip: 0.1, ..LinkConditions::default() });
    harness.join("Ada", idle());
    harness.run(0.5);
    let mut links: Vec<SimulatedLink> = (0..others).map(|index| harness.connect(100 + index)).collect();
    for link in &mut links {
        link.send_message(Hello::new("").encode());
    }
    harness.run(3.0);
    (harness, links)
}

/// The packet acknowledges a snapshot, so that the server does not treat the client as loading.
fn send_actions(link: &mut SimulatedLink, first: u64, actions: impl Iterator<Item = Option<Action>>) {
    let command = |action: Option<_>| Command::new(Aim::new(90.0, 0.0), [0.0; 2], ActionSet::from_iter(action));
    let commands = actions.map(command).collect();
    link.send_datagram(CommandPacket { acked_snapshot: Tick(1), first_tick: Tick(first), commands }.encode());
}

/// Player 1 sends a dash `lead` ticks early. Returns how many ticks late the observer sees it.
fn lateness_of_a_dash(harness: &mut NetHarness, link: &mut SimulatedLink, lead: u64) -> u64 {
    let due = harness.server.world().next_tick().0 + lead;
    send_actions(link, due, [Some(Action::Dash)].into_iter());
    for _ in 0..120 {
        harness.tick();
        if harness.clients[0].world_events.contains(&Event::Dash { player: PlayerId(1) }) {
            // A frame is two ticks, and the dash may have been in the first.
            return (harness.client(0).world().unwrap().next_tick().0 - 1).strict_sub(due).saturating_sub(1);
        }
    }
    panic!("the dash was never shown");
}

#[test]
fn a_press_that_comes_early_enough_is_shown_to_others_on_its_own_tick() {
    let lateness = |lead| {
        let (mut harness, mut links) = harness_with(1);
        lateness_of_a_dash(&mut harness, &mut links[0], lead)
    };
    // One that is only just in time cannot be heard of in less than the round trip of 12 ticks.
    assert!(lateness(7) >= 12);
    assert_eq!(lateness(40), 0);
}

#[test]
fn a_client_that_hammers_a_button_crowds_out_nobody_elses_press() {
    let (mut harness, mut links) = harness_with(3);
    let now = harness.server.world().next_tick().0;
    for link in &mut links[1..] {
        send_actions(link, now + 7, (0..64).map(|tick| (tick % 2 == 0).then_some(Action::Slide)));
    }
    assert_eq!(lateness_of_a_dash(&mut harness, &mut links[0], 60), 0);
}
