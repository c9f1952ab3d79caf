//! Under jitter, loss, reordering and an outage, no button press is lost or doubled, and all agree on the score.

use std::cell::RefCell;
use std::rc::Rc;

use systemflare_arena::Arena;
use systemflare_core::{RngStream, Seed, Ticks, Tuning};
use systemflare_server::ServerRules;
use systemflare_sim::{Action, ActionSet, Command, Level, MatchPhase};
use testkit::network::{LinkConditions, SimulatedNetwork};

use super::harness::{CommandSource, NetHarness, bot};

const OUTAGE: std::ops::Range<f64> = 14.0..16.0;
const END: f64 = 32.0;
const TAPPED: [Action; 4] = [Action::Jump, Action::Dash, Action::Catch, Action::Hook];

/// Taps four buttons at random, for as little as one tick, and counts its presses. It rests for the countdown
/// and round the outage.
fn tapper(network: SimulatedNetwork, counts: Rc<RefCell<[usize; 4]>>) -> CommandSource {
    let (mut rng, mut held) = (Seed(7).stream(RngStream::Bots), ActionSet::NONE);
    Box::new(move |_| {
        let is_tapping = [3.5..OUTAGE.start - 0.5, OUTAGE.end + 0.5..END].iter().any(|it| it.contains(&network.now()));
        for (action, count) in TAPPED.into_iter().zip(&mut *counts.borrow_mut()) {
            let is_down = is_tapping && rng.chance(if held.contains(action) { 0.7 } else { 0.04 });
            *count += usize::from(is_down && !held.contains(action));
            held = held.set(action, is_down);
        }
        Command::default().with_held(held)
    })
}

fn survives_a_bad_link_at(round_trip: f64) {
    let conditions =
        LinkConditions { round_trip, jitter: 0.02, loss: 0.05, disorder: 0.03, outage: OUTAGE, message_rate: None };
    // A respawn would count a button that is held as pressed afresh.
    let mut tuning = Tuning::default();
    tuning.match_.respawn = Ticks::from_seconds(60.0);
    let rules = ServerRules { bots: 10, ..ServerRules::new(Level::new(Arena::default(), tuning)) };
    let (mut harness, given) = (NetHarness::new(rules, conditions), Rc::default());
    harness.join("Tapper", tapper(harness.network.clone(), Rc::clone(&given)));
    harness.join("Ada", bot());
    harness.join("Bo", bot());
    harness.run(1.5);

    let (me, mut arrived, mut scores) = (harness.player(0), [0; 4], Vec::new());
    while harness.network.now() < END + 1.0 {
        harness.tick();
        let world = harness.server.world();
        for (action, count) in TAPPED.into_iter().zip(&mut arrived) {
            *count += usize::from(world.player(me).has_pressed(action));
        }
        scores.push(world.referee().standings());
    }
    assert!(arrived.iter().all(|count| *count > 80), "{arrived:?}");
    assert_eq!(arrived, *given.borrow(), "presses that the server ran, against those that were made");

    // Scores are compared once they have stood still for long enough to cross the network.
    while scores.iter().rev().take(60).any(|earlier| Some(earlier) != scores.last()) {
        harness.tick();
        scores.push(harness.server.world().referee().standings());
    }
    let truth = harness.server.world().referee();
    assert!(matches!(truth.phase(), MatchPhase::Playing(_)) && truth.standings()[0].1.kills > 0);
    for client in 0..3 {
        assert_eq!(harness.disconnect_message(client), None);
        assert_eq!(harness.client(client).world().unwrap().referee().standings(), truth.standings());
    }
}

#[test]
fn no_press_is_lost_or_doubled_and_all_agree_on_the_score_at_0_ms() {
    survives_a_bad_link_at(0.0);
}

#[test]
fn no_press_is_lost_or_doubled_and_all_agree_on_the_score_at_50_ms() {
    survives_a_bad_link_at(0.05);
}

#[test]
fn no_press_is_lost_or_doubled_and_all_agree_on_the_score_at_100_ms() {
    survives_a_bad_link_at(0.1);
}

#[test]
fn no_press_is_lost_or_doubled_and_all_agree_on_the_score_at_200_ms() {
    survives_a_bad_link_at(0.2);
}
