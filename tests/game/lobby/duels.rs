//! Duels on a server: rounds across arenas, the queue, bots, and people who come and go.

use systemflare_arena::{Arena, small_arenas};
use systemflare_core::Tuning;
use systemflare_net::{LinkEvent, ServerMessage};
use systemflare_sim::{Duel, Event, RoundStage};

use super::*;

/// Through three small floors.
fn duels(warm_up: WarmUp, team_size: u32, bots: usize) -> ServerRules {
    let level = level("Yard", &format!("[duel]\nrounds_to_win = 2\nteam_size = {team_size}"));
    let duel_arenas = ["One", "Two", "Three"].map(|name| super::level(name, "").arena().clone()).into();
    ServerRules { warm_up, mode: Mode::Duel, bots, duel_arenas, intermission: Ticks(120), ..ServerRules::new(level) }
}

impl NetHarness {
    fn duel(&self) -> Duel {
        self.server.world().referee().duel().unwrap()
    }

    fn until_the_fight(&mut self) -> &mut Self {
        self.run_until(|it| {
            let referee = it.server.world().referee();
            referee.duel().is_some_and(|duel| duel.stage == RoundStage::Fight && duel.clock > Ticks::ZERO)
        })
    }

    fn lose_round(&mut self, name: &str) -> &mut Self {
        self.until_the_fight().fall(name)
    }

    /// As "Ada bot v Bo Cy; Di Eve", with the queue last.
    fn line_up(&self) -> String {
        let referee = self.server.world().referee();
        let name = |id| {
            let entry = self.client(0).roster().iter().find(|entry| entry.player == Some(id));
            entry.map_or("bot", |entry| entry.name.as_str())
        };
        let [dawn, dusk] = Team::BOTH.map(|team| referee.fighters(team).map(name).collect::<Vec<_>>().join(" "));
        format!("{dawn} v {dusk}; {}", referee.queue().into_iter().map(name).collect::<Vec<_>>().join(" "))
    }

    fn until_the_next_duel(&mut self) -> &mut Self {
        self.run_until(|it| it.phase() == ServerPhase::Vote).until_the_fight().run(0.25)
    }
}

#[test]
fn the_winner_stays_on_and_the_loser_goes_to_the_back_of_the_queue() {
    let mut harness = serve(duels(HOSTED, 1, 0));
    harness.arrive("Ada", HOST_KEY).arrive("Bo", 2).arrive("Cy", 3).arrive("Di", 4).run(1.0);
    assert!(["Ada", "Bo", "Cy", "Di"].iter().all(|name| harness.body(name).is_alive()), "all warm up");
    assert_eq!(harness.client(3).mode(), Some(Mode::Duel));
    harness.server.start_match();
    assert_eq!(harness.until_the_fight().line_up(), "Ada v Bo; Cy Di");
    assert!(!harness.body("Cy").is_alive());

    assert_eq!(harness.lose_round("Ada").lose_round("Ada").until_the_next_duel().line_up(), "Cy v Bo; Di Ada");
    assert_eq!(harness.duel().wins, [0, 0]);
    harness.lose_round("Cy").lose_round("Bo").lose_round("Cy");
    assert_eq!(harness.until_the_next_duel().line_up(), "Di v Bo; Ada Cy");
}

#[test]
fn pairs_take_the_sides_that_they_chose_and_the_next_two_come_on_together() {
    let mut harness = serve(duels(HOSTED, 2, 0));
    harness.arrive("Ada", HOST_KEY).arrive("Bo", 2).arrive("Cy", 3).arrive("Di", 4);
    harness.ask("Ada", LobbyRequest::Team(Some(Team::Dusk))).ask("Bo", LobbyRequest::Team(Some(Team::Dusk)));
    harness.server.start_match();
    assert_eq!(harness.until_the_fight().arrive("Eve", 5).arrive("Flo", 6).line_up(), "Cy Di v Ada Bo; Eve Flo");
    for wins in [0, 1] {
        assert_eq!(harness.lose_round("Ada").duel().wins, [wins, 0], "their partner fights on");
        harness.fall("Bo");
    }
    assert_eq!(harness.until_the_next_duel().line_up(), "Cy Di v Eve Flo; Ada Bo");
}

#[test]
fn leaving_while_behind_loses_the_match_and_coming_back_is_by_the_queue() {
    let mut harness = serve(duels(WarmUp::Off, 1, 0));
    harness.arrive("Ada", 1).arrive("Bo", 2).arrive("Cy", 3).lose_round("Bo").until_the_fight().depart("Bo");
    let world = harness.client(0).world().unwrap();
    assert!(matches!(world.referee().phase(), MatchPhase::Over(_)) && world.referee().is_leading(harness.player(0)));
    assert_eq!(harness.arrive("Bo", 2).until_the_next_duel().line_up(), "Ada v Cy; Bo");

    harness.lose_round("Ada").until_the_fight().watch("Cy", true).watch("Cy", false).run(3.0);
    assert_eq!((harness.line_up().as_str(), harness.duel().wins), ("Ada v Bo; Cy", [0, 0]), "nobody inherits a lead");
}

#[test]
fn a_bot_holds_an_empty_place_and_gives_it_up_at_once_with_its_score() {
    let mut harness = serve(duels(WarmUp::Off, 1, 8));
    assert_eq!(harness.arrive("Ada", 1).lose_round("Ada").until_the_fight().server.status().bots, 1);
    assert_eq!(harness.duel().wins.iter().sum::<u32>(), 1);
    harness.arrive("Bo", 2).until_the_fight();
    assert_eq!((harness.server.status().bots, harness.duel().wins, harness.team_sizes()), (0, [0, 0], [1, 1]));
    assert_eq!(harness.phase(), ServerPhase::Match);
    assert_eq!(harness.depart("Bo").until_the_fight().server.status().bots, 1);
}

#[test]
fn a_bot_with_a_partner_finishes_its_round_before_a_newcomer_takes_its_place() {
    let mut harness = serve(duels(WarmUp::Off, 2, 4));
    harness.arrive("Ada", 1).until_the_fight().arrive("Bo", 2);
    assert_eq!((harness.server.status().bots, harness.body("Bo").team()), (3, None));
    harness.run_until(|it| it.duel().rounds == 1).until_the_fight();
    assert_eq!((harness.server.status().bots, harness.team_sizes()), (2, [2, 2]));
    assert_eq!((harness.team("Bo"), harness.duel().round()), (harness.team("Ada").opponent(), 2));
}

#[test]
fn a_first_round_starts_again_for_a_fighter_who_was_still_loading() {
    let mut harness = serve(duels(WarmUp::Off, 1, 0));
    let mut slow = harness.arrive("Ada", 1).arrive_raw("Bo");
    assert!(harness.run(3.0).duel().clock > Ticks(120));
    let acked_snapshot = harness.server.world().next_tick();
    slow.send_datagram(systemflare_net::CommandPacket { acked_snapshot, ..Default::default() }.encode());
    assert!(matches!(harness.run(0.1).server.world().referee().phase(), MatchPhase::Countdown(_)));
}

#[test]
fn the_arenas_are_sent_once_for_the_warm_up_and_every_match_after_it() {
    let mut harness = serve(duels(HOSTED, 1, 0));
    let mut listener = harness.arrive("Ada", HOST_KEY).arrive("Bo", 2).arrive_raw("Cy");
    harness.server.start_match();
    harness.lose_round("Ada").lose_round("Ada").until_the_next_duel();
    let is_match_info = |bytes: &Vec<u8>| matches!(ServerMessage::decode(bytes), Ok(ServerMessage::MatchInfo(_)));
    let messages = std::iter::from_fn(|| listener.receive()).filter_map(|event| match event {
        LinkEvent::Message(bytes) => Some(bytes),
        LinkEvent::Datagram(_) | LinkEvent::Closed(_) => None,
    });
    let has_levels: Vec<bool> = messages.filter(is_match_info).map(|bytes| bytes.len() > 100).collect();
    assert_eq!(has_levels, [true, false, false]);
}

/// Bots play the clients, in the real arenas, on a link that would take seconds to send one.
#[test]
fn on_a_slow_link_each_round_is_in_a_new_arena_within_two_seconds_and_is_predicted_from_its_start() {
    let arena = |name| Arena::find(name, "".as_ref()).unwrap().unwrap();
    let mut tuning = Tuning::default();
    (tuning.duel.flare_after, tuning.duel.flare_burn, tuning.duel.rounds_to_win) = (Ticks(240), 1.0, 9);
    let rules = ServerRules {
        mode: Mode::Duel,
        duel_arenas: small_arenas().map(arena).collect(),
        ..ServerRules::new(Level::new(arena("crucible"), tuning))
    };
    let link =
        LinkConditions { round_trip: 0.2, loss: 0.05, message_rate: Some(20_000.0), ..LinkConditions::typical() };
    let mut harness = NetHarness::of_bots(2, rules, link);
    harness.join("Cy", idle());
    harness.run_until(|it| it.clients.iter().all(|it| it.client.world().is_some())).run(1.0);

    let shown = |it: &NetHarness| it.client(0).world().unwrap().referee().duel().unwrap();
    let mut arenas = Vec::new();
    for _ in 0..5 {
        let decided_at = harness.run_until(|it| shown(it).winner().is_some()).network.now();
        harness.clients[0].world_events.clear();
        harness.run_until(|it| shown(it).stage == RoundStage::Fight && shown(it).clock > Ticks::ZERO);
        assert!(harness.network.now() - decided_at < 2.0);
        let (world, me) = (harness.client(0).world().unwrap(), harness.player(0));
        assert!((world.player(me).position() - harness.server.world().player(me).position()).norm() < 0.5);
        arenas.push(world.level().arena().name.clone());

        harness.run(1.0);
        let respawns = harness.clients[0].world_events.iter().filter(|event| **event == Event::Respawn { player: me });
        assert_eq!(respawns.count(), 1);
        let watched = harness.client(2).world().unwrap();
        assert!(watched.level_index() == harness.server.world().level_index() && !watched.props().is_empty());
    }
    arenas.sort();
    assert_eq!(arenas, ["Belfry", "Crucible", "Glassworks", "Moongate", "Spillway"]);
    let errors = harness.client(0).report().prediction_error;
    assert!(errors.p50 < 0.01 && errors.max < 16.0, "{errors:?}");
    assert!((0..3).all(|client| harness.disconnect_message(client).is_none()));
}
