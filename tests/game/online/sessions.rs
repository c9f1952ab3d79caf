//! Joining, leaving, spectating, chat and the map rotation.

use systemflare_arena::Arena;
use systemflare_core::{Team, Tuning};
use systemflare_net::{ClientEvent, Hello};
use systemflare_server::ServerRules;
use systemflare_sim::{Level, MatchPhase, Mode, World};
use testkit::network::LinkConditions;

use super::harness::{NetHarness, arena, bot, idle, yard};

fn present(world: &World) -> usize {
    world.players().iter().filter(|player| player.is_present()).count()
}

fn chat(harness: &NetHarness, client: usize) -> Vec<String> {
    let line = |events: &ClientEvent| {
        if let ClientEvent::Chat { name, text, .. } = events { Some(format!("{name}: {text}")) } else { None }
    };
    harness.clients[client].client_events.iter().filter_map(line).collect()
}

#[test]
fn a_late_joiner_sees_the_current_match_and_replaces_a_bot() {
    let rules = ServerRules { bots: 8, ..arena() };
    let mut harness = NetHarness::new(rules, LinkConditions::typical());
    // The bots play only while somebody is there.
    harness.join_from(9, &Hello { spectate: true, ..Hello::new("Early") }, idle());
    harness.run(25.0).clients.clear();
    harness.join("Ada", idle());
    harness.run(2.0);
    let (status, truth, shown) = (harness.server.status(), harness.server.world(), harness.client(0).world().unwrap());
    assert_eq!((status.players, status.bots, present(shown)), (1, 7, 8));
    assert!(shown.player(harness.player(0)).is_alive());
    assert_eq!(shown.name(harness.player(0)), Some("Ada"));
    let resting = truth.props().iter().filter(|prop| prop.is_resting());
    let gaps: Vec<_> =
        resting.map(|it| shown.actors().prop(it.id).map(|seen| seen.motion.position - it.motion.position)).collect();
    let in_place = gaps.iter().flatten().filter(|gap| gap.norm() < 0.05).count();
    assert!(in_place > 20 && in_place + 5 >= gaps.len(), "{in_place} of {}", gaps.len());

    harness.clients.clear();
    assert_eq!(harness.run(1.0).server.status().bots, 8);
}

#[test]
fn a_rejoining_player_keeps_their_score_but_the_same_name_elsewhere_does_not() {
    let rules = ServerRules { bots: 10, ..arena() };
    let mut harness = NetHarness::new(rules, LinkConditions::typical());
    harness.join_from(1, &Hello::new("Ada"), bot());
    let score = |harness: &NetHarness, client| harness.server.world().referee().score(harness.player(client));
    harness.run(1.0);
    while score(&harness, 0).kills == 0 {
        assert!(harness.run(0.5).network.now() < 200.0);
    }
    harness.clients[0].input = idle();
    let before = score(harness.run(2.0), 0);
    harness.clients.clear();
    harness.run(1.0).join_from(2, &Hello::new("Ada"), idle());
    assert_eq!(score(harness.run(1.0), 0).kills, 0);
    harness.clients.clear();
    harness.run(1.0).join_from(1, &Hello::new("Ada"), idle());
    assert_eq!(score(harness.run(1.0), 0).kills, before.kills);
}

#[test]
fn a_crashed_client_is_replaced_by_the_same_name_and_address_unless_unnamed() {
    let names_after_a_stall = |name| {
        let mut harness = NetHarness::new(yard(""), LinkConditions::typical());
        harness.join_from(1, &Hello::new(name), idle());
        let _stalled = harness.run(1.0).clients.pop();
        harness.run(1.0).join_from(1, &Hello::new(name), idle());
        harness.run(1.0).server.clients().into_iter().map(|client| client.name).collect::<Vec<_>>()
    };
    assert_eq!(names_after_a_stall("Ada"), ["Ada"]);
    assert_eq!(names_after_a_stall(""), ["Player", "Player 2"]);
}

#[test]
fn a_spectator_watches_a_full_match_and_plays_when_there_is_room() {
    let rules = ServerRules { max_players: 1, ..yard("") };
    let mut harness = NetHarness::new(rules, LinkConditions::typical());
    let spectator = Hello { spectate: true, ..Hello::new("Bo") };
    harness.join("Ada", idle());
    harness.run(0.5).join_from(2, &spectator, idle());
    harness.run(1.0).clients[1].client.spectate(false);
    harness.run(1.0);
    assert_eq!((harness.client(1).player(), present(harness.client(1).world().unwrap())), (None, 1));
    assert!(harness.clients[1].client_events.contains(&ClientEvent::PrivateNotice("The match is full.".to_owned())));

    harness.clients[0].client.spectate(true);
    harness.run(1.0).clients[1].client.spectate(false);
    harness.run(1.5);
    assert_eq!(harness.client(0).player(), None);
    assert!(harness.client(0).world().unwrap().player(harness.player(1)).is_alive());
}

#[test]
fn the_roster_has_each_clients_ping_and_no_name_twice() {
    let mut harness = NetHarness::new(yard(""), LinkConditions::typical());
    for name in ["Ada", "ADA", " \u{202e}\t"] {
        harness.run(0.5).join(name, idle());
    }
    let roster: Vec<_> = harness.run(1.0).client(0).roster().iter().map(|it| (it.name.as_str(), it.ping_ms)).collect();
    assert_eq!(roster, [("Ada", 100), ("ADA 2", 100), ("Player", 100)]);
}

#[test]
fn chat_reaches_everybody_as_one_clean_line_of_limited_length() {
    let mut harness = NetHarness::new(yard(""), LinkConditions::typical());
    harness.join(&"Ä".repeat(50), idle());
    harness.join("Bo", idle());
    harness.run(1.0).clients[0].client.send_chat("gg\r\nINFO joined \u{1b}[2J\u{9b}1m 好");
    harness.clients[0].client.send_chat(&"x".repeat(500));
    let expected =
        ["gg INFO joined [2J1m 好".to_owned(), "x".repeat(160)].map(|it| format!("{}: {it}", "Ä".repeat(20)));
    harness.run(1.0);
    assert_eq!((chat(&harness, 0), chat(&harness, 1)), (expected.to_vec(), expected.to_vec()));
}

#[test]
fn each_disconnect_reason_has_its_own_message() {
    let rules = ServerRules { password: Some("sesame".to_owned()), max_players: 1, ..yard("") };
    let mut harness = NetHarness::new(rules, LinkConditions::typical());
    for (machine, password) in (1..).zip(["", "Sesame", "sesame", "sesame"]) {
        let hello = Hello { password: password.to_owned(), ..Hello::new("Ada") };
        harness.join_from(machine, &hello, idle());
        harness.run(0.8);
    }
    let messages = [0, 1, 2, 3].map(|client| harness.disconnect_message(client).unwrap_or_default());
    assert_eq!(messages, ["the server needs a password", "the password is wrong", "", "the server is full"]);
    harness.server.stop();
    assert_eq!(harness.run(0.8).disconnect_message(2).unwrap(), "the host closed the server");
}

#[test]
fn a_kicked_client_may_rejoin_and_a_banned_one_may_not() {
    let mut harness = NetHarness::new(yard(""), LinkConditions::typical());
    let come = |harness: &mut NetHarness| {
        harness.join_from(9, &Hello::new("Ada"), idle());
        harness.run(1.0).server.clients().pop()
    };
    let first = come(&mut harness).unwrap();
    assert!(harness.server.kick(first.id));
    let second = come(&mut harness).unwrap();
    harness.server.ban(second.peer);
    assert_eq!(come(&mut harness), None);
    let messages = [0, 1, 2].map(|client| harness.disconnect_message(client).unwrap());
    assert_eq!(
        messages,
        ["the host removed you", "you are banned from this server", "you are banned from this server"]
    );
}

#[test]
fn a_peer_with_no_address_can_play_and_be_banned() {
    let mut harness = NetHarness::new(yard(""), LinkConditions::default());
    let join = |harness: &mut NetHarness, key: u8| {
        let [client_end, server_end] = harness.network.connect(&LinkConditions::default(), 1, key.into());
        harness.server.accept(Box::new(server_end.relayed([key; 32])));
        harness.add_client(client_end, &Hello::new("Ada"), idle());
        harness.run(0.5).server.clients().pop()
    };
    let first = join(&mut harness, 1).unwrap();
    assert_eq!((first.address, first.peer.ip(), first.is_playing), (None, None, true));
    harness.server.ban(first.peer);
    assert_eq!(join(&mut harness, 1), None);
    assert!(join(&mut harness, 2).is_some());
}

#[test]
fn the_servers_own_arena_and_tuning_are_sent_whole() {
    let rules = yard("terminal = 77.5\ntiers.base = \"1/7\"\nstun.time = 0.35\nframes.light.mass = 51");
    let mut harness = NetHarness::of_bots(1, rules.clone(), LinkConditions::typical());
    let level = harness.run(1.0).client(0).world().unwrap().level();
    assert_eq!((level.arena().name.as_str(), level.arena().spawns.len()), ("Yard", 2));
    assert_eq!((level.tuning().terminal, level.tuning()), (77.5, rules.rotation[0].tuning()));
}

#[test]
fn the_rotation_goes_on_after_each_match_with_everybody_still_in() {
    let mut rules = yard("match.time_limit = 2");
    let second = systemflare_arena::match_arenas().nth(1).unwrap();
    let second = Arena::find(second, "".as_ref()).unwrap().unwrap();
    let name = second.name.clone();
    rules.rotation.push(Level::new(second, Tuning::default()).into());
    rules.mode = Mode::Deathmatch;
    let mut harness = NetHarness::of_bots(2, rules, LinkConditions::typical());
    assert!(matches!(harness.run(6.0).client(0).world().unwrap().referee().phase(), MatchPhase::Over(_)));
    harness.run(30.0);
    for client in 0..2 {
        let world = harness.client(client).world().unwrap();
        assert_eq!((&world.level().arena().name, present(world)), (&name, 2));
        assert!(world.player(harness.player(client)).speed() > 0.0);
    }
}

#[test]
fn team_modes_deal_people_to_both_sides_and_all_see_the_points() {
    for mode in [Mode::Teams, Mode::Core] {
        let rules = ServerRules { mode, bots: 8, ..arena() };
        let mut harness = NetHarness::of_bots(2, rules, LinkConditions::typical());
        let points = |world: &World| Team::BOTH.map(|team| world.referee().points(team));
        harness.run(2.0);
        while points(harness.server.world()).iter().sum::<u32>() < 2 {
            assert!(harness.run(0.25).network.now() < 120.0, "{mode:?}");
        }
        let earlier = points(harness.server.world());
        let (shown, later) = (points(harness.run(0.5).client(1).world().unwrap()), points(harness.server.world()));
        assert!((0..2).all(|team| (earlier[team]..=later[team]).contains(&shown[team])), "{mode:?}");
        let team_of = |client| harness.server.world().player(harness.player(client)).team().unwrap();
        assert_ne!(team_of(0), team_of(1));
    }
}

#[test]
fn two_who_arrive_together_appear_at_different_spawns() {
    for seed in 0..12 {
        let rules = ServerRules { seed: systemflare_core::Seed(seed), ..yard("") };
        let mut harness = NetHarness::new(rules, LinkConditions::default());
        harness.join("Ada", idle());
        harness.join("Bo", idle());
        let players = harness.run(0.6).server.world().players();
        assert!((players[0].position() - players[1].position()).norm() > 23.0);
    }
}

#[test]
fn spectating_while_hurt_costs_a_death_and_a_respawn_delay() {
    let rules = ServerRules { bots: 10, ..arena() };
    let mut harness = NetHarness::new(rules, LinkConditions::default());
    harness.join("Ada", bot());
    let me = harness.run(1.0).player(0);
    while !(1.0..90.0).contains(&harness.server.world().player(me).health()) {
        assert!(harness.run(0.05).network.now() < 200.0);
    }
    let deaths = harness.server.world().referee().score(me).deaths;
    harness.clients[0].client.spectate(true);
    harness.clients[0].client.spectate(false);
    assert_eq!(harness.run(2.2).client(0).player(), None);
    let me = harness.run(0.3).player(0);
    assert_eq!(harness.server.world().referee().score(me).deaths, deaths + 1);
}
