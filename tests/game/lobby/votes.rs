//! The vote between matches, and attempts to rig it.

use systemflare_net::LobbyRequest::{VoteArena, VoteMode};
use systemflare_net::{Ballot, Candidate, Client, Disconnect, LinkEvent, MutatorBallot, ServerMessage, Vote};

use super::*;

const ARENAS: [&str; 5] = ["One", "Two", "Three", "Four", "Five"];

pub(super) fn rotating() -> ServerRules {
    let rotation = ARENAS.map(|name| level(name, "time_limit = 1")).into();
    ServerRules { rotation, intermission: Ticks(6 * 120), ..rules(WarmUp::Off, Mode::Deathmatch, 0) }
}

pub(super) fn to_the_vote(harness: &mut NetHarness) -> &mut NetHarness {
    harness.run_until(|it| matches!(it.client(0).stage(), Stage::Vote(_)))
}

/// What the first client then plays.
pub(super) fn next_match(harness: &mut NetHarness) -> (String, Mode) {
    let world = harness.run_until(|it| *it.client(0).stage() == Stage::Match).client(0).world().unwrap();
    (world.level().arena().name.clone(), world.referee().mode())
}

pub(super) fn ballot(harness: &NetHarness) -> &Ballot {
    let Stage::Vote(ballot) = harness.client(0).stage() else { panic!("{:?}", harness.client(0).stage()) };
    ballot
}

fn arena_votes(harness: &NetHarness) -> Vec<u8> {
    ballot(harness).arenas.iter().map(|arena| arena.votes).collect()
}

fn invite_direct(harness: &mut NetHarness, machine: u8, key: u8, hello: &Hello) {
    let [client_end, server_end] = harness.new_link(machine);
    harness.server.accept_invited(Box::new(server_end.relayed_for([key; 32], 0.0)));
    harness.add_client(client_end, hello, idle());
}

#[test]
fn the_most_votes_win_and_without_any_the_rotation_goes_on_in_its_own_mode() {
    let mut harness = NetHarness::new(rotating(), LinkConditions::typical());
    harness.arrive("Ada", 1).arrive("Bo", 2).arrive_as(&Hello { spectate: true, ..Hello::new("Cy") }, 3);
    let offered = ballot(to_the_vote(&mut harness));
    assert!(offered.arenas.iter().map(|arena| &arena.choice).eq(&ARENAS[1..]));
    let modes = [Mode::Deathmatch, Mode::Teams, Mode::Core, Mode::Duel, Mode::Survival];
    assert!(offered.modes.iter().map(|mode| mode.choice).eq(modes));

    harness.run(0.5).ask("Ada", VoteArena(0)).ask("Bo", VoteArena(1)).ask("Bo", VoteArena(2)).ask("Cy", VoteArena(2));
    harness.ask("Bo", VoteMode(Mode::Core)).run(0.5);
    assert_eq!(arena_votes(&harness), [1, 0, 2, 0]);
    assert_eq!(harness.entry("Bo").vote, Vote { arena: Some(2), mode: Some(Mode::Core), mutators: None });
    assert_eq!(next_match(&mut harness), ("Four".to_owned(), Mode::Core));
    assert_eq!(harness.run(0.5).sides(), "Ada v Bo");

    assert_eq!(arena_votes(to_the_vote(&mut harness)), [0; 4]);
    assert_eq!(next_match(&mut harness), ("Five".to_owned(), Mode::Deathmatch));
    assert_eq!(next_match(to_the_vote(&mut harness)), ("One".to_owned(), Mode::Deathmatch));
}

#[test]
fn a_tie_goes_to_the_earlier_and_a_vote_leaves_with_its_voter() {
    let mut harness = serve(rotating());
    to_the_vote(harness.arrive("Ada", 1).arrive("Bo", 2)).ask("Ada", VoteArena(3)).ask("Bo", VoteArena(1));
    for _ in 0..3 {
        harness.arrive("Eve", 9).ask("Eve", VoteArena(3)).depart("Eve");
    }
    assert_eq!(arena_votes(&harness), [0, 1, 0, 1]);
    assert_eq!(next_match(&mut harness).0, "Three");
}

#[test]
fn the_ballot_has_the_hosts_other_arenas_and_only_the_modes_allowed() {
    let vote_arenas = ["One", "Extra"].map(|name| level(name, "").arena().clone()).into();
    let rotation = vec![level("One", "time_limit = 1")];
    let mut harness = serve(ServerRules { rotation, vote_arenas, vote_modes: vec![Mode::Roam], ..rotating() });
    to_the_vote(harness.arrive("Ada", 1)).ask("Ada", VoteArena(1)).ask("Ada", VoteMode(Mode::Teams));
    assert_eq!((arena_votes(&harness), ballot(&harness).modes.len()), (vec![0, 1], 1));
    assert!(harness.server.start_match(), "the host need not wait");
    assert_eq!(next_match(&mut harness), ("Extra".to_owned(), Mode::Deathmatch));
    assert_eq!(harness.server.world().level().tuning().match_.time_limit, Ticks(120));
}

#[test]
fn the_hosts_other_arenas_take_turns_on_the_ballot_unless_they_are_too_small() {
    let arena = |(name, most): (&str, usize)| {
        let mut arena = level(name, "").arena().clone();
        arena.players = Some(1..=most);
        arena
    };
    let others = [("A", 2), ("B", 8), ("C", 8), ("Tiny", 1), ("D", 8), ("E", 8), ("F", 8), ("G", 8)];
    let (rotation, vote_arenas) = (vec![level("One", "time_limit = 1")], others.map(arena).into());
    let mut harness = serve(ServerRules { rotation, vote_arenas, ..rotating() });
    harness.arrive("Ada", 1).arrive("Bo", 2);
    let mut offered = std::collections::BTreeSet::new();
    for _ in 0..3 {
        offered.extend(ballot(to_the_vote(&mut harness)).arenas.iter().map(|arena| arena.choice.clone()));
        assert_eq!(next_match(&mut harness).0, "One");
    }
    assert_eq!(Vec::from_iter(offered), ["A", "B", "C", "D", "E", "F", "G", "One"]);
}

#[test]
fn one_key_or_one_address_has_four_votes_however_often_it_connects() {
    let votes_counted = |join: fn(&mut NetHarness, u8, &Hello)| {
        let mut harness = serve(rotating());
        harness.arrive("Ada", 1);
        for copy in 10..17 {
            join(&mut harness, copy, &Hello::new(&format!("Eve {copy}")));
        }
        to_the_vote(&mut harness);
        for copy in 10..17 {
            harness.ask(&format!("Eve {copy}"), VoteArena(2));
        }
        (arena_votes(&harness)[2], harness.times_told("Eve 16", "voted already"))
    };
    assert_eq!(votes_counted(|harness, machine, hello| harness.join_with_key(machine, 9, hello)), (4, 1));
    assert_eq!(votes_counted(|harness, key, hello| harness.join_with_key(9, key, hello)), (4, 1));
    assert_eq!(votes_counted(|harness, _, hello| harness.join_invited(9, hello)), (4, 1));
    assert_eq!(votes_counted(|harness, key, hello| invite_direct(harness, 9, key, hello)), (4, 1));
    assert_eq!(votes_counted(|harness, own, hello| invite_direct(harness, own, own, hello)), (7, 0));
    assert_eq!(votes_counted(|harness, own, hello| harness.join_with_key(own, own, hello)), (7, 0));
}

#[test]
fn a_flood_of_votes_counts_once_and_costs_the_others_little_until_its_sender_is_dropped() {
    let mut harness = serve(rotating());
    let mut eve = harness.arrive("Ada", 1).arrive_raw("Eve");
    let mut listener = harness.arrive_raw("Bo");
    to_the_vote(&mut harness);
    while listener.receive().is_some() {}
    for vote in 0..56 {
        send(&mut eve, VoteArena(vote % 4));
        harness.tick();
    }
    assert_eq!(arena_votes(harness.run(0.2)), [0, 0, 0, 1]);
    let events = std::iter::from_fn(|| listener.receive());
    assert!(events.filter(|event| matches!(event, LinkEvent::Message(_))).count() < 16);

    for _ in 0..60 {
        send(&mut eve, VoteArena(3));
    }
    assert_eq!((arena_votes(harness.run(0.25)), harness.server.clients().len()), (vec![0; 4], 2));
}

#[test]
fn requests_at_the_wrong_stage_or_off_the_ballot_change_nothing_and_drop_nobody() {
    let mut harness = serve(ServerRules { warm_up: HOSTED, ..rotating() });
    let mut eve = harness.arrive("Ada", HOST_KEY).arrive_raw("Eve");
    let mut try_all = |harness: &mut NetHarness, requests: &[LobbyRequest]| {
        for &request in requests {
            send(&mut eve, request);
        }
        let entry = harness.run(0.25).entry("Eve");
        assert_eq!((entry.vote, entry.is_ready), (Vote::default(), false), "{requests:?}");
    };
    try_all(&mut harness, &[VoteArena(1), VoteMode(Mode::Core), LobbyRequest::Team(Some(Team::Dusk))]);
    harness.server.start_match();
    try_all(&mut harness, &[VoteArena(1), VoteMode(Mode::Core), LobbyRequest::Ready(true)]);
    to_the_vote(&mut harness);
    try_all(&mut harness, &[VoteArena(4), VoteArena(255), VoteMode(Mode::Roam), VoteMode(Mode::Scenario)]);
    try_all(&mut harness, &[LobbyRequest::Ready(true)]);
    assert_eq!(next_match(&mut harness), ("Two".to_owned(), Mode::Deathmatch));
}

#[test]
fn a_dedicated_server_that_empties_between_matches_warms_up_in_its_next_arena() {
    let mut harness = serve(ServerRules { warm_up: DEDICATED, ..rotating() });
    to_the_vote(harness.arrive("Ada", 1).ask("Ada", LobbyRequest::Ready(true))).ask("Ada", VoteArena(2)).depart("Ada");
    assert_eq!((harness.phase(), harness.server.status().arena.as_str()), (ServerPhase::WarmUp, "Two"));
}

#[test]
fn a_servers_ballot_is_cleaned_and_an_empty_or_endless_one_is_refused() {
    let receive = |arenas: usize, mutator_tallies: usize| {
        let mut harness = serve(rotating());
        let [client_end, mut server_end] = harness.new_link(1);
        let mut client = Client::new(Box::new(client_end), &Hello::new("Ada"));
        let mut real = harness.arrive_raw("Ada");
        for event in std::iter::from_fn(|| real.receive()) {
            match event {
                LinkEvent::Message(bytes) => server_end.send_message(bytes),
                LinkEvent::Datagram(bytes) => server_end.send_datagram(bytes),
                LinkEvent::Closed(reason) => panic!("{reason:?}"),
            }
        }
        let arenas = vec![Candidate { choice: "A\n\u{1b}[2JB".to_owned(), votes: 0 }; arenas];
        let modes = vec![Candidate { choice: Mode::Teams, votes: 0 }];
        let mutators = MutatorBallot { votes: vec![0; mutator_tallies], ..MutatorBallot::default() };
        let ballot = Ballot { arenas, modes, mutators, has_duel_arenas: false };
        server_end.send_message(ServerMessage::Stage(Stage::Vote(ballot)).encode());
        harness.tick();
        client.advance(Default::default());
        client
    };
    let client = receive(1, 0);
    assert!(matches!(client.stage(), Stage::Vote(ballot) if ballot.arenas[0].choice == "A [2JB"));
    for (arenas, mutator_tallies) in [(0, 0), (5, 0), (1, 1)] {
        assert_eq!(receive(arenas, mutator_tallies).disconnected(), Some(&Disconnect::Malformed));
    }
}
