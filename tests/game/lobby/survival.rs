//! Survival on a server: its four places, who waits for one, and coming back.

use systemflare_server::SetupChange;
use systemflare_sim::{WaveStage, World};

use super::votes::{ballot, next_match, rotating, to_the_vote};
use super::*;

const NAMES: [&str; 6] = ["Ada", "Bo", "Cy", "Di", "Eve", "Flo"];

fn with_six(rules: ServerRules) -> NetHarness {
    let mut harness = serve(rules);
    for (key, name) in (1..).zip(NAMES) {
        harness.arrive(name, key);
    }
    harness
}

fn survival(warm_up: WarmUp, bots: usize) -> ServerRules {
    let level = level("Yard", "[survival]\npause = 1\nfall_damage = 1000");
    ServerRules { warm_up, mode: Mode::Survival, bots, intermission: Ticks(120), ..ServerRules::new(level) }
}

fn playing(harness: &NetHarness) -> String {
    let clients = harness.server.clients().into_iter();
    clients.filter(|client| client.is_playing).map(|client| client.name).collect::<Vec<_>>().join(" ")
}

/// As the first client's lobby lists them.
fn waiting(harness: &NetHarness) -> String {
    let roster = harness.client(0).roster().iter();
    roster.filter(|entry| entry.is_waiting).map(|entry| entry.name.as_str()).collect::<Vec<_>>().join(" ")
}

fn until_the_wave(harness: &mut NetHarness) -> &mut NetHarness {
    harness.run_until(|it| it.server.world().referee().survival().is_some_and(|it| it.stage == WaveStage::Fight))
}

#[test]
fn four_play_and_the_rest_watch_until_a_place_is_free_in_the_order_that_they_came() {
    let mut harness = with_six(survival(WarmUp::Off, 16));
    assert_eq!((playing(&harness).as_str(), harness.server.status().bots), ("Ada Bo Cy Di", 0));
    assert!(harness.entry("Flo").is_waiting && harness.times_told("Flo", "Every place is taken") == 1);
    assert_eq!(playing(harness.depart("Bo").arrive("Bo", 2)), "Ada Cy Di Eve");
    assert_eq!(waiting(harness.watch("Flo", true).watch("Flo", false)), "Bo Flo");
    assert_eq!(playing(harness.watch("Flo", true).watch("Cy", true)), "Ada Di Eve Bo");
    assert_eq!(harness.depart("Di").server.status().bots, 1);
}

#[test]
fn those_who_had_to_watch_play_the_next_match_and_all_play_in_a_larger_mode() {
    let mut harness = with_six(survival(WarmUp::Off, 0));
    for name in NAMES {
        harness.drive(name, walk_off_the_edge());
    }
    harness.run_until(|it| it.phase() == ServerPhase::Vote).run_until(|it| it.phase() == ServerPhase::Match);
    assert_eq!(playing(&harness), "Cy Di Eve Flo");
    to_the_vote(harness.run(0.25)).ask("Ada", LobbyRequest::VoteMode(Mode::Teams));
    assert_eq!(harness.run_until(|it| it.phase() == ServerPhase::Match).team_sizes(), [3, 3]);
}

#[test]
fn it_is_on_the_ballot_only_if_all_can_play() {
    let mut harness = with_six(rotating());
    let is_offered = |it: &mut NetHarness| ballot(to_the_vote(it)).modes.iter().any(|it| it.choice == Mode::Survival);
    assert!(!is_offered(harness.watch("Flo", true)));
    assert_eq!(next_match(harness.ask("Ada", LobbyRequest::VoteMode(Mode::Survival))).1, Mode::Deathmatch);
    assert!(is_offered(harness.watch("Eve", true)));
    harness.ask("Ada", LobbyRequest::VoteMode(Mode::Survival)).arrive("Gus", 7);
    assert_eq!(next_match(&mut harness).1, Mode::Survival);
    assert_eq!((playing(harness.run(0.25)).split(' ').count(), waiting(&harness).split(' ').count()), (4, 1));
    assert_eq!(harness.server.status().max_players, 4, "so that a list of servers shows it as full");
}

#[test]
fn no_wave_comes_in_the_warm_up() {
    let mut harness = serve(survival(HOSTED, 0));
    harness.arrive("Ada", HOST_KEY).run(3.0);
    assert!(harness.server.world().enemies().is_empty() && harness.client(0).stage().is_warm_up());
    assert_eq!((harness.client(0).mode(), harness.server.status().mode), (Some(Mode::Survival), Mode::Survival));
    harness.server.start_match();
    harness.run_until(|it| !it.client(0).world().unwrap().enemies().is_empty());
}

#[test]
fn leaving_while_down_gets_neither_the_player_nor_a_bot_in_their_place_up() {
    let mut harness = serve(survival(WarmUp::Off, 2));
    until_the_wave(harness.arrive("Ada", 1).arrive("Bo", 2)).fall("Bo").depart("Bo");
    let standing = |it: &NetHarness| it.server.world().players().iter().filter(|player| player.is_alive()).count();
    assert_eq!((harness.server.status().bots, standing(&harness)), (1, 1));
    assert_eq!(standing(harness.arrive("Bo", 2)), 1);
    assert!(harness.arrive("Cy", 3).body("Cy").is_alive(), "a newcomer enters at once");
}

#[test]
fn somebody_who_comes_back_down_takes_the_place_of_a_bot_that_is_down() {
    // The bot that stands for Bo has a lower id than the one that was there from the start.
    let mut harness = serve(survival(WarmUp::Off, 0));
    harness.arrive("Ada", 1).arrive("Bo", 2).server.change_setup(SetupChange { bots: Some(3), ..Default::default() });
    until_the_wave(&mut harness).fall("Bo").depart("Bo");
    let world = harness.server.world();
    let bots = world.players().iter().filter(|player| player.id() != harness.body("Ada").id());
    assert_eq!(bots.map(Player::is_alive).collect::<Vec<_>>(), [false, true]);
    let players = harness.arrive("Bo", 2).server.world().players();
    assert_eq!(players.iter().map(Player::is_alive).collect::<Vec<_>>(), [true, false, true]);
}

#[test]
fn a_late_player_sees_the_wave_and_its_enemies_and_the_match_ends_for_all_when_all_are_down() {
    let mut harness = serve(ServerRules { intermission: Ticks(600), ..survival(WarmUp::Off, 0) });
    until_the_wave(harness.arrive("Ada", 1)).run(0.5).arrive("Bo", 2).run(0.25);
    let seen = |world: &World| {
        (
            world.referee().survival().map(|it| (it.wave, it.stage)),
            Vec::from_iter(world.enemies().iter().map(|it| it.id)),
        )
    };
    assert!(!harness.server.world().enemies().is_empty());
    assert_eq!(seen(harness.client(1).world().unwrap()), seen(harness.server.world()));
    assert_eq!(harness.fall("Ada").phase(), ServerPhase::Match);
    assert_eq!(harness.fall("Bo").run(0.25).phase(), ServerPhase::Vote);
    assert!([0, 1].iter().all(|&index| harness.client(index).match_result().is_some()));
    assert_eq!(ballot(&harness).modes[0].choice, Mode::Survival);
}

#[test]
fn somebody_who_never_loads_is_protected_only_while_a_team_mate_stands() {
    let level = level("Yard", "[survival]\npause = 1\nfall_damage = 1000\nswarmer.damage = 50");
    let mut harness = serve(ServerRules { mode: Mode::Survival, ..ServerRules::new(level) });
    let _never_loads = harness.arrive_raw("Eve");
    let eve = |it: &NetHarness| it.server.world().players()[0];
    assert_eq!(eve(until_the_wave(&mut harness).run(10.0)).health(), 100.0, "alone, she holds nobody up");
    assert!(eve(harness.arrive("Ada", 1).run(1.0)).is_protected() && harness.body("Ada").is_alive());
    let down_at = harness.fall("Ada").network.now();
    harness.run_until(|it| it.phase() == ServerPhase::Vote);
    assert!(harness.network.now() < down_at + 20.0 && harness.server.clients().len() == 2);
}
