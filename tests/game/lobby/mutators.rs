//! Mutators on a server: its own, the host's changes, and the vote on them.

use systemflare_core::{Mutator, Mutators};
use systemflare_net::LobbyRequest::{VoteArena, VoteMutators};
use systemflare_server::SetupChange;

use super::votes::{ballot, next_match, rotating, to_the_vote};
use super::*;

fn set(names: &[&str]) -> Mutators {
    names.iter().map(|name| name.parse::<Mutator>().unwrap()).collect()
}

/// As the first client has them, in a tuning that is the server's to the last number.
fn played(harness: &NetHarness) -> Vec<&'static str> {
    let tuning = harness.client(0).world().unwrap().level().tuning();
    assert_eq!(tuning, harness.server.world().level().tuning());
    tuning.mutators.names()
}

#[test]
fn the_host_turns_mutators_on_and_off_again_and_the_same_ones_end_nothing() {
    let mut harness = serve(ServerRules { mutators: set(&["rail-only"]), ..rules(HOSTED, Mode::Deathmatch, 0) });
    assert_eq!(played(harness.arrive("Ada", HOST_KEY)), ["rail-only"]);
    let change = |harness: &mut NetHarness, names: &[&str]| {
        harness.server.change_setup(SetupChange { mutators: Some(set(names)), ..SetupChange::default() });
        harness.run(0.25).client(0).match_number()
    };
    let number = change(&mut harness, &["low-gravity", "one-hit-kills"]);
    assert_eq!(played(&harness), ["low-gravity", "one-hit-kills"]);
    assert_eq!(change(&mut harness, &["one-hit-kills", "low-gravity"]), number);
    change(&mut harness, &[]);
    assert_eq!(harness.client(0).world().unwrap().level().tuning(), level("Yard", "").tuning());
}

#[test]
fn each_mutator_is_as_most_voters_want_it_for_one_match_and_a_tie_changes_nothing() {
    let mut harness = serve(ServerRules { mutators: set(&["terminal-90", "slick-floors"]), ..rotating() });
    harness.arrive("Ada", 1).arrive("Bo", 2).arrive("Cy", 3).arrive("Di", 4);
    to_the_vote(&mut harness).ask("Ada", VoteMutators(set(&["low-gravity", "terminal-90", "rail-only"])));
    assert_eq!(ballot(&harness).mutators.leading(), set(&["low-gravity", "terminal-90", "rail-only"]));
    harness.ask("Bo", VoteArena(1));
    assert_eq!(ballot(&harness).mutators.leading(), set(&["terminal-90", "slick-floors"]));
    next_match(harness.ask("Cy", VoteMutators(set(&["low-gravity"]))));
    assert_eq!(played(&harness), ["low-gravity", "terminal-90"]);

    next_match(to_the_vote(&mut harness));
    assert_eq!(played(&harness), ["terminal-90", "slick-floors"]);
}

#[test]
fn a_vote_on_mutators_that_the_server_does_not_offer_or_know_counts_for_nothing() {
    let rules = ServerRules { mutators: set(&["rail-only"]), vote_mutators: set(&["low-gravity"]), ..rotating() };
    let mut harness = serve(rules);
    let mut eve = harness.arrive("Ada", 1).arrive_raw("Eve");
    to_the_vote(&mut harness);
    for bits in [[0].as_slice(), &[0xff, 0xff, 0x03]] {
        let kind = &ClientMessage::Lobby(VoteMutators(Mutators::NONE)).encode()[..2];
        eve.send_message([kind, bits].concat());
        assert_eq!(harness.run(0.25).entry("Eve").vote.mutators, None, "{bits:?}");
    }
    next_match(&mut harness);
    assert_eq!(played(&harness), ["rail-only"]);
}
