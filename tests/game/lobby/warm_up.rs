//! When a warm-up ends, and what an empty server does.

use super::*;

const READY: LobbyRequest = LobbyRequest::Ready(true);

fn clock(harness: &NetHarness) -> MatchPhase {
    harness.server.world().referee().phase()
}

#[test]
fn people_warm_up_with_no_clock_and_the_match_starts_afresh_when_all_are_ready() {
    let rules = ServerRules { warm_up: HOSTED, ..ServerRules::new(level("Yard", "time_limit = 2")) };
    let mut harness = NetHarness::new(rules, LinkConditions::typical());
    harness.arrive("Ada", HOST_KEY).invite("Bo", 2).run(1.0).fall("Bo").ask("Ada", READY).run(3.0);
    assert_eq!((clock(&harness), harness.score("Bo").deaths), (MatchPhase::Playing(None), 1));
    assert_eq!(harness.client(1).stage(), &Stage::WarmUp { starts_in: None });
    let seen_by_bo: Vec<_> = harness.client(1).roster().iter().map(|it| (it.is_host, it.is_ready)).collect();
    assert_eq!(seen_by_bo, [(true, true), (false, false)]);

    harness.ask("Bo", READY).run(1.0);
    assert!(matches!(clock(&harness), MatchPhase::Playing(Some(_))));
    assert_eq!((harness.client(1).stage(), harness.score("Bo")), (&Stage::Match, Score::default()));
    assert!(harness.body("Ada").is_alive() && harness.body("Bo").is_alive());
}

#[test]
fn a_host_alone_is_never_rushed_and_can_start_by_hand() {
    let mut harness = serve(rules(HOSTED, Mode::Deathmatch, 0));
    assert_eq!(harness.arrive("Ada", HOST_KEY).ask("Ada", READY).run(70.0).phase(), ServerPhase::WarmUp);
    assert!(harness.server.start_match());
    assert_eq!(harness.run(0.25).client(0).stage(), &Stage::Match);
    assert!(!harness.server.start_match(), "a second press does not restart it");
}

#[test]
fn ready_can_be_taken_back_and_spectators_neither_start_a_match_nor_hold_it_up() {
    let mut harness = serve(rules(HOSTED, Mode::Deathmatch, 0));
    harness.arrive("Ada", HOST_KEY).arrive("Bo", 2).arrive("Cy", 3).watch("Cy", true).ask("Cy", READY);
    harness.ask("Ada", READY).ask("Ada", LobbyRequest::Ready(false)).ask("Bo", READY);
    assert_eq!((harness.phase(), harness.entry("Cy").is_ready), (ServerPhase::WarmUp, false));
    assert_eq!(harness.ask("Ada", READY).phase(), ServerPhase::Match);
}

#[test]
fn a_dedicated_server_waits_while_empty_and_then_neither_idlers_nor_newcomers_hold_it_up() {
    let mut harness = serve(rules(DEDICATED, Mode::Deathmatch, 2));
    harness.run(20.0).arrive("Idle", 1);
    assert_eq!(harness.client(0).stage(), &Stage::WarmUp { starts_in: Some(5) });
    let _never_loads = harness.arrive_raw("Eve");
    for key in 2..10 {
        harness.arrive("Passer-by", key).depart("Passer-by");
    }
    assert_eq!(harness.client(0).stage(), &Stage::WarmUp { starts_in: Some(1) });
    assert_eq!(harness.run(0.6).phase(), ServerPhase::Match);
}

#[test]
fn one_ready_player_starts_a_dedicated_server() {
    let mut harness = serve(rules(DEDICATED, Mode::Deathmatch, 2));
    assert_eq!(harness.arrive("Ada", 1).ask("Ada", READY).phase(), ServerPhase::Match);
}

#[test]
fn an_empty_servers_clock_stands_still_and_after_a_minute_it_warms_up_again() {
    let mut harness = serve(rules(DEDICATED, Mode::Deathmatch, 2));
    harness.arrive("Ada", 1).ask("Ada", READY).run(1.0).depart("Ada");
    let before = clock(&harness);
    assert!(matches!(before, MatchPhase::Playing(Some(_))));
    assert_eq!(clock(harness.run(50.0)), before);
    assert_ne!(clock(harness.arrive("Ada", 1)), before);
    assert_eq!(harness.depart("Ada").run(59.0).phase(), ServerPhase::Match);
    assert_eq!(harness.run(2.0).arrive("Bo", 2).client(0).stage(), &Stage::WarmUp { starts_in: Some(5) });
}

#[test]
fn a_bot_that_finds_a_dedicated_server_empty_plays_at_once_and_elsewhere_waits_for_people() {
    let bot_hello = Hello { always_ready: true, ..Hello::new("Bot") };
    let mut harness = serve(rules(DEDICATED, Mode::Deathmatch, 0));
    assert!(matches!(clock(harness.run(1.0).arrive_as(&bot_hello, 1)), MatchPhase::Playing(Some(_))));

    let mut harness = serve(rules(DEDICATED, Mode::Deathmatch, 0));
    assert_eq!(harness.arrive("Ada", 1).arrive_as(&bot_hello, 2).phase(), ServerPhase::WarmUp);
    assert_eq!(harness.ask("Ada", READY).phase(), ServerPhase::Match);
}

#[test]
fn free_roam_has_no_warm_up() {
    assert_eq!(serve(rules(HOSTED, Mode::Roam, 0)).arrive("Ada", HOST_KEY).client(0).stage(), &Stage::Match);
}

#[test]
fn somebody_who_stands_in_the_menus_is_safe_only_in_the_warm_up() {
    let mut harness = serve(rules(HOSTED, Mode::Deathmatch, 0));
    harness.arrive("Ada", HOST_KEY).arrive("Bo", 2).drive("Bo", bot()).run(10.0);
    assert!(harness.body("Ada").is_protected() && harness.body("Ada").health() == 100.0);
    assert!(!harness.body("Bo").is_protected());
    harness.drive("Bo", idle()).server.start_match();
    assert!(!harness.run(6.0).body("Ada").is_protected());
}

#[test]
fn the_start_of_the_match_sends_no_arena_and_is_no_prediction_error() {
    let mut harness = NetHarness::new(rules(HOSTED, Mode::Deathmatch, 0), LinkConditions::typical());
    let level = harness.arrive("Ada", HOST_KEY).run(2.0).client(0).world().unwrap().level().clone();
    harness.drive("Ada", walk_off_the_edge()).run(0.4).drive("Ada", idle()).run(1.0);
    let (before, position) = (harness.client(0).report().prediction_error.max, harness.body("Ada").position());
    harness.server.start_match();
    assert!(Arc::ptr_eq(harness.run(2.0).client(0).world().unwrap().level(), &level));
    assert!((harness.body("Ada").position() - position).norm() > 2.0);
    assert!(harness.client(0).report().prediction_error.max < before + 0.1);
}

#[test]
fn a_colour_is_kept_from_match_to_match_and_a_newcomer_cannot_take_it() {
    let mut harness = serve(rules(HOSTED, Mode::Deathmatch, 3));
    for (key, (name, accent)) in (1..).zip([("Ada", 5), ("Bo", 5), ("Cy", 9)]) {
        harness.arrive_as(&Hello { accent: Some(accent), ..Hello::new(name) }, key);
    }
    let seen = |it: &NetHarness| [0, 1, 2].map(|client| it.client(1).world().unwrap().accent(it.player(client)));
    assert_eq!(seen(&harness), [Some(5), None, Some(9)]);
    harness.server.start_match();
    assert_eq!(seen(harness.run(0.5)), [Some(5), None, Some(9)]);
}

#[test]
fn mashing_every_row_drops_nobody_and_the_last_press_of_each_counts() {
    let mut harness = NetHarness::new(rules(HOSTED, Mode::Teams, 4), LinkConditions::typical());
    harness.arrive("Ada", HOST_KEY).arrive("Bo", 2).run(0.5);
    for press in 0..=301 {
        let client = &mut harness.clients[1].client;
        client.request(LobbyRequest::Ready(press % 2 == 1));
        client.request(LobbyRequest::Team(Some(Team::BOTH[(press + 1) % 2])));
        client.request(LobbyRequest::Frame([BodyClass::Light, BodyClass::Heavy][press % 2]));
        assert_eq!(client.own_entry().unwrap().is_ready, press % 2 == 1, "it shows at once");
        harness.run(1.0 / 15.0);
    }
    harness.run(3.5);
    assert_eq!((harness.disconnect_message(1), harness.entry("Bo").is_ready), (None, true));
    assert_eq!((harness.team("Bo"), harness.body("Bo").body().body_class()), (Team::Dawn, BodyClass::Heavy));
}
