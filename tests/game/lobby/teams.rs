//! Choosing teams and frames, parties, and attempts to stack a team or dodge a death.

use super::*;

const DAWN: LobbyRequest = LobbyRequest::Team(Some(Team::Dawn));
const DUSK: LobbyRequest = LobbyRequest::Team(Some(Team::Dusk));

fn warm_up(bots: usize) -> NetHarness {
    serve(rules(HOSTED, Mode::Teams, bots))
}

fn four_strangers(mut harness: NetHarness) -> NetHarness {
    harness.arrive("Ada", 1).arrive("Bo", 2).arrive("Cy", 3).arrive("Di", 4);
    assert_eq!(harness.sides(), "Ada Cy v Bo Di");
    harness
}

/// A match with room on Dusk, where Bo is alone.
fn two_against_one() -> NetHarness {
    let mut harness = serve(rules(WarmUp::Off, Mode::Teams, 0));
    assert_eq!(harness.arrive("Ada", 1).arrive("Bo", 2).arrive("Cy", 3).run(1.0).sides(), "Ada Cy v Bo");
    harness
}

#[test]
fn a_choice_swaps_places_with_a_bot_and_holds_in_the_match() {
    let mut harness = warm_up(6);
    harness.arrive("Ada", 1).arrive("Bo", 2).ask("Bo", DAWN).ask("Bo", LobbyRequest::Frame(BodyClass::Light));
    assert_eq!((harness.sides().as_str(), harness.team_sizes()), ("Ada Bo v ", [3, 3]));
    assert_eq!(
        (harness.entry("Bo").team, harness.body("Bo").body().body_class()),
        (Some(Team::Dawn), BodyClass::Light)
    );
    harness.server.start_match();
    assert_eq!((harness.run(0.25).sides().as_str(), harness.team_sizes()), ("Ada Bo v ", [3, 3]));
    assert_eq!(harness.body("Bo").body().body_class(), BodyClass::Light);
    assert!(harness.body("Bo").position().z > 0.0, "at Dawn's own spawns");
}

#[test]
fn a_choice_of_a_full_team_swaps_with_somebody_who_does_not_mind_and_they_are_told() {
    let mut harness = four_strangers(warm_up(0));
    assert_eq!(harness.ask("Cy", DAWN).ask("Bo", DAWN).sides(), "Bo Cy v Ada Di");
    assert_eq!(["Ada", "Bo"].map(|name| harness.times_told(name, "You were moved")), [1, 0]);
    assert_eq!(harness.times_told("Ada", "You were moved to Dusk, to even the teams."), 1);
}

#[test]
fn somebody_who_is_moved_to_their_friends_is_told_so() {
    let mut harness = warm_up(6);
    assert_eq!(harness.arrive("Ada", HOST_KEY).invite("Bo", 2).ask("Bo", DUSK).run(2.5).sides(), "Ada v Bo");
    assert_eq!(harness.ask("Bo", LobbyRequest::Team(None)).sides(), "Ada Bo v ");
    assert_eq!(harness.times_told("Bo", "You were moved to Dawn, to be with your friends."), 1);
    assert_eq!(harness.times_told("Ada", "You were moved"), 0);
}

#[test]
fn everybody_cannot_stack_one_team_and_the_first_to_choose_it_keep_it() {
    let mut harness = four_strangers(warm_up(0));
    for name in ["Di", "Cy", "Ada", "Bo"] {
        harness.ask(name, DUSK);
    }
    assert_eq!(harness.sides(), "Ada Bo v Cy Di");
    assert_eq!((harness.entry("Bo").team, harness.entry("Bo").chosen_team), (Some(Team::Dawn), Some(Team::Dusk)));
    harness.server.start_match();
    assert_eq!(harness.run(0.25).sides(), "Ada Bo v Cy Di");
}

#[test]
fn those_at_one_screen_stay_together_whatever_a_stranger_chooses() {
    let mut harness = warm_up(0);
    harness.arrive("Ada", 1).arrive("Bo", 1).arrive("Cy", 3).arrive("Di", 4);
    assert_eq!(harness.team("Ada"), harness.team("Bo"));
    let theirs = LobbyRequest::Team(Some(harness.team("Ada")));
    assert_eq!(harness.ask("Cy", theirs).team("Ada"), harness.team("Bo"));
    assert_eq!(
        ["Ada", "Bo", "Cy"].map(|name| harness.entry(name).party == harness.entry("Ada").client),
        [true, true, false]
    );
}

#[test]
fn a_full_server_of_four_screens_that_arrive_in_turn_is_two_screens_against_two() {
    let mut harness = warm_up(0);
    let name = |person: u8| format!("Guest {person}");
    for person in 0..16 {
        harness.join_with_key(1, person % 4, &Hello::new(&name(person)));
        harness.run(0.05);
    }
    assert_eq!(harness.run(0.25).team_sizes(), [8, 8]);
    assert!((4..16).all(|person| harness.team(&name(person)) == harness.team(&name(person % 4))));
}

#[test]
fn friends_may_choose_to_play_against_each_other() {
    let mut harness = warm_up(6);
    assert_eq!(harness.arrive("Ada", 1).arrive("Bo", 1).sides(), "Ada Bo v ");
    assert_eq!(harness.ask("Bo", DUSK).arrive("Cy", 3).depart("Cy").sides(), "Ada v Bo");
    assert_eq!(harness.ask("Bo", LobbyRequest::Team(None)).team("Ada"), harness.team("Bo"));
}

#[test]
fn a_friend_who_does_not_mind_never_pulls_two_who_chose_to_be_rivals_onto_one_team() {
    let mut harness = warm_up(12);
    harness.arrive("Ada", HOST_KEY).invite("Bo", 2).ask("Bo", DUSK).invite("Cy", 3).invite("Bo's mate", 2);
    assert_eq!(harness.sides(), "Ada Cy v Bo Bo's mate");
    assert_eq!(harness.ask("Ada", DAWN).ask("Cy", DUSK).invite("Di", 4).sides(), "Ada Di v Bo Cy Bo's mate");
    assert_eq!(harness.ask("Cy", LobbyRequest::Team(None)).team("Cy"), harness.team("Di"));
    assert_eq!([harness.team("Ada"), harness.team("Bo")], Team::BOTH);
}

#[test]
fn the_host_and_their_guests_play_together_and_a_party_that_is_too_large_parts_between_screens() {
    let mut harness = warm_up(6);
    harness.arrive("Ada", HOST_KEY).arrive("Stranger", 9).invite("Bo", 2).invite("Cy", 3);
    assert_eq!(harness.sides(), "Ada Bo Cy v Stranger");

    let mut harness = warm_up(0);
    harness.arrive("Ada", HOST_KEY).invite("Cy", 3).arrive("Bo", HOST_KEY).invite("Di", 3);
    assert_eq!([harness.team("Ada"), harness.team("Cy")], [harness.team("Bo"), harness.team("Di")]);
    assert_eq!(harness.team_sizes(), [2, 2]);
}

#[test]
fn in_a_match_a_party_joins_one_team_and_a_stranger_is_moved_before_it_is_parted() {
    let mut harness = serve(rules(WarmUp::Off, Mode::Teams, 0));
    for (name, key) in [("Cy", 3), ("Di", 4), ("Ada", 1), ("Ed", 5), ("Bo", 1), ("Flo", 6)] {
        harness.arrive(name, key);
    }
    assert_eq!(harness.sides(), "Cy Ada Bo v Di Ed Flo");
    assert_eq!(harness.depart("Di").depart("Ed").sides(), "Ada Bo v Cy Flo");
}

#[test]
fn newcomers_never_move_anybody_in_a_match_and_are_together_in_the_next() {
    let rules =
        ServerRules { mode: Mode::Teams, intermission: Ticks(60), ..ServerRules::new(level("Yard", "time_limit = 2")) };
    let mut harness = serve(rules);
    assert_eq!(harness.arrive("Cy", 3).arrive("Di", 4).arrive("Ada", 1).arrive("Bo", 1).sides(), "Cy Ada v Di Bo");
    harness.run_until(|it| it.client(3).match_number() == Some(1)).run(0.25);
    assert_eq!(harness.team("Ada"), harness.team("Bo"));
}

#[test]
fn changing_team_or_frame_in_a_match_dodges_no_death_and_shortens_no_wait() {
    let mut harness = two_against_one();
    harness.drive("Cy", walk_off_the_edge()).run_until(|it| it.body("Cy").position().y < -3.0).drive("Cy", idle());
    harness.ask("Cy", DUSK).ask("Cy", LobbyRequest::Frame(BodyClass::Heavy));
    assert_eq!((harness.team("Cy"), harness.body("Cy").body().body_class()), (Team::Dawn, BodyClass::Standard));
    assert_eq!(harness.times_told("Cy", "respawn"), 2);

    let died = harness.run_until(|it| !it.body("Cy").is_alive()).network.now();
    let waited = harness.run_until(|it| it.body("Cy").is_alive()).network.now() - died;
    assert!((2.24..2.28).contains(&waited), "{waited}");
    assert_eq!((harness.team("Cy"), harness.body("Cy").body().body_class()), (Team::Dusk, BodyClass::Heavy));
    assert_eq!(harness.score("Cy").deaths, 1);
}

#[test]
fn leaving_while_falling_out_of_the_arena_is_a_death() {
    let mut harness = serve(rules(WarmUp::Off, Mode::Deathmatch, 0));
    harness.arrive("Ada", 1).drive("Ada", walk_off_the_edge()).run_until(|it| it.body("Ada").position().y < -3.0);
    assert_eq!(harness.body("Ada").health(), 100.0);
    assert_eq!(harness.depart("Ada").arrive("Ada", 1).score("Ada").deaths, 1);
}

#[test]
fn nobody_gets_onto_the_winning_team_by_choosing_it_or_by_coming_back() {
    let mut harness = two_against_one();
    harness.drive("Bo", bot()).run_until(|it| it.score("Bo").kills > 0).drive("Bo", idle()).run(3.0);
    assert_eq!(harness.ask("Cy", DUSK).fall("Cy").run(3.0).sides(), "Ada Cy v Bo");
    assert_eq!(harness.watch("Cy", true).watch("Cy", false).run(2.5).sides(), "Ada Cy v Bo");
    let on_dusk = |name| Hello { team: Some(Team::Dusk), ..Hello::new(name) };
    assert_eq!(harness.depart("Cy").arrive_as(&on_dusk("Eve"), 3).sides(), "Ada Eve v Bo");
    assert_eq!(harness.depart("Eve").arrive_as(&on_dusk("New key"), 9).sides(), "Ada New key v Bo");
}

#[test]
fn a_choice_between_matches_changes_no_result_and_holds_in_the_next() {
    let level = level("Yard", "time_limit = 1");
    let mut harness =
        serve(ServerRules { mode: Mode::Teams, bots: 4, intermission: Ticks(120), ..ServerRules::new(level) });
    harness.arrive("Ada", 1).arrive("Bo", 2).run_until(|it| it.phase() == ServerPhase::Vote);
    assert_eq!(harness.ask("Bo", DAWN).sides(), "Ada v Bo");
    assert_eq!(harness.run(1.0).sides(), "Ada Bo v ");
}

#[test]
fn flipping_teams_as_fast_as_the_server_listens_moves_others_only_every_two_seconds() {
    let mut harness = warm_up(0);
    let mut eve = harness.arrive("Ada", 1).arrive_raw("Eve");
    for flip in 0..80 {
        send(&mut eve, [DAWN, DUSK][flip % 2]);
        harness.run(0.125);
    }
    assert_eq!(harness.server.clients().len(), 2);
    assert!((6..=11).contains(&harness.times_told("Ada", "You were moved")));
}
