//! Presses that reach the server before their ticks, and what other clients make of them.

use systemflare_core::{Aim, PlayerId, Tick};
use systemflare_net::{CommandPacket, Hello};
use systemflare_sim::{Action, ActionSet, Command, Event};
use systemflare_transport::Link;

use super::party::{NetHarness, idle, yard};
use testkit::network::{LinkConditions, SimulatedLink};

/// A watcher at 100 ms, and bare links for the players from 1 on.
fn harness_with(others: u8) -> (NetHarness, Vec<SimulatedLink>) {
    let mut party = NetHarness::new(yard(""), LinkConditions { round_trip: 0.1, ..LinkConditions::default() });
    party.join("Ada", idle());
    party.run(0.5);
    let mut links: Vec<SimulatedLink> = (0..others).map(|index| party.connect(100 + index)).collect();
    links.iter_mut().for_each(|link| link.send_message(Hello::new("").encode()));
    party.run(3.0);
    (party, links)
}

/// The packet acknowledges a snapshot, as one from a game that has loaded does.
fn send_actions(link: &mut SimulatedLink, first: u64, actions: impl Iterator<Item = Option<Action>>) {
    let command = |action: Option<_>| Command::new(Aim::new(90.0, 0.0), [0.0; 2], ActionSet::from_iter(action));
    link.send_datagram(CommandPacket::new(Tick(1), Tick(first), actions.map(command).collect()).encode());
}

/// Player 1 dashes, `lead` ticks after sending that. Returns how many ticks late the watcher is shown it.
fn lateness_of_a_dash(party: &mut NetHarness, link: &mut SimulatedLink, lead: u64) -> u64 {
    let due = party.server.world().next_tick().0 + lead;
    send_actions(link, due, [Some(Action::Dash)].into_iter());
    for _ in 0..120 {
        party.tick();
        if party.clients[0].world_events.contains(&Event::Dash { player: PlayerId(1) }) {
            // A frame is two ticks, and the dash may have been in the first.
            return (party.client(0).world().unwrap().next_tick().0 - 1).strict_sub(due).saturating_sub(1);
        }
    }
    panic!("the dash was never shown");
}

#[test]
fn a_press_that_comes_early_enough_is_shown_to_others_on_its_own_tick() {
    let lateness = |lead| {
        let (mut party, mut links) = harness_with(1);
        lateness_of_a_dash(&mut party, &mut links[0], lead)
    };
    // One that is only just in time cannot be heard of in less than the round trip of 12 ticks.
    assert!(lateness(7) >= 12);
    assert_eq!(lateness(40), 0);
}

#[test]
fn a_client_that_hammers_a_button_crowds_out_nobody_elses_press() {
    let (mut party, mut links) = harness_with(3);
    let now = party.server.world().next_tick().0;
    for link in &mut links[1..] {
        send_actions(link, now + 7, (0..64).map(|tick| (tick % 2 == 0).then_some(Action::Slide)));
    }
    assert_eq!(lateness_of_a_dash(&mut party, &mut links[0], 60), 0);
}
