//! Coming, going, watching and talking.

use systemflare_arena::Arena;
use systemflare_core::{Team, Tuning};
use systemflare_net::{ClientEvent, Hello};
use systemflare_sim::{Level, MatchPhase, Mode, World};

use super::party::{NetHarness, arena, bot, idle, yard};
use testkit::network::LinkConditions;

fn present(world: &World) -> usize {
    world.players().iter().filter(|player| player.is_present()).count()
}

fn chat(party: &NetHarness, guest: usize) -> Vec<String> {
    let line = |news: &ClientEvent| {
        if let ClientEvent::Chat { name, text, .. } = news { Some(format!("{name}: {text}")) } else { None }
    };
    party.clients[guest].client_events.iter().filter_map(line).collect()
}

#[test]
fn a_late_joiner_sees_the_current_match_and_replaces_a_bot() {
    let mut rules = arena();
    rules.bots = 8;
    let mut party = NetHarness::new(rules, LinkConditions::typical());
    party.run(25.0).join("Ada", idle());
    party.run(2.0);
    let (status, truth, shown) = (party.server.status(), party.server.world(), party.client(0).world().unwrap());
    assert_eq!((status.players, status.bots, present(shown)), (1, 7, 8));
    assert!(shown.player(party.player(0)).is_alive());
    assert_eq!(shown.name(party.player(0)), Some("Ada"));
    let resting = truth.props().iter().filter(|prop| prop.is_resting());
    let gaps: Vec<_> =
        resting.map(|it| shown.actors().prop(it.id).map(|seen| seen.motion.position - it.motion.position)).collect();
    let in_place = gaps.iter().flatten().filter(|gap| gap.norm() < 0.05).count();
    assert!(in_place > 20 && in_place + 5 >= gaps.len(), "{in_place} of {}", gaps.len());

    party.clients.clear();
    assert_eq!(party.run(1.0).server.status().bots, 8);
}

#[test]
fn a_rejoining_player_keeps_their_score_but_the_same_name_elsewhere_does_not() {
    let mut rules = arena();
    rules.bots = 10;
    let mut party = NetHarness::new(rules, LinkConditions::typical());
    party.join_from(1, &Hello::new("Ada"), bot());
    let score = |party: &NetHarness, guest| party.server.world().referee().score(party.player(guest));
    party.run(1.0);
    while score(&party, 0).kills == 0 {
        assert!(party.run(0.5).network.now() < 200.0);
    }
    party.clients[0].input = idle();
    let before = score(party.run(2.0), 0);
    party.clients.clear();
    party.run(1.0).join_from(2, &Hello::new("Ada"), idle());
    assert_eq!(score(party.run(1.0), 0).kills, 0);
    party.clients.clear();
    party.run(1.0).join_from(1, &Hello::new("Ada"), idle());
    assert_eq!(score(party.run(1.0), 0).kills, before.kills);
}

#[test]
fn a_crashed_client_is_replaced_by_the_same_name_and_address_unless_unnamed() {
    let names_after_a_stall = |name| {
        let mut party = NetHarness::new(yard(""), LinkConditions::typical());
        party.join_from(1, &Hello::new(name), idle());
        let _stalled = party.run(1.0).clients.pop();
        party.run(1.0).join_from(1, &Hello::new(name), idle());
        party.run(1.0).server.clients().into_iter().map(|guest| guest.name).collect::<Vec<_>>()
    };
    assert_eq!(names_after_a_stall("Ada"), ["Ada"]);
    assert_eq!(names_after_a_stall(""), ["Player", "Player 2"]);
}

#[test]
fn a_spectator_watches_a_full_match_and_plays_when_there_is_room() {
    let mut rules = yard("");
    rules.max_players = 1;
    let (mut party, mut watcher) = (NetHarness::new(rules, LinkConditions::typical()), Hello::new("Bo"));
    watcher.spectate = true;
    party.join("Ada", idle());
    party.run(0.5).join_from(2, &watcher, idle());
    party.run(1.0).clients[1].client.spectate(false);
    party.run(1.0);
    assert_eq!((party.client(1).player(), present(party.client(1).world().unwrap())), (None, 1));
    assert!(party.clients[1].client_events.contains(&ClientEvent::Notice("The match is full.".to_owned())));

    party.clients[0].client.spectate(true);
    party.run(1.0).clients[1].client.spectate(false);
    party.run(1.5);
    assert_eq!(party.client(0).player(), None);
    assert!(party.client(0).world().unwrap().player(party.player(1)).is_alive());
}

#[test]
fn the_roster_has_each_clients_ping_and_no_name_twice() {
    let mut party = NetHarness::new(yard(""), LinkConditions::typical());
    for name in ["Ada", "ADA", " \u{202e}\t"] {
        party.run(0.5).join(name, idle());
    }
    let roster: Vec<_> = party.run(1.0).client(0).roster().iter().map(|it| (it.name.as_str(), it.ping_ms)).collect();
    assert_eq!(roster, [("Ada", 100), ("ADA 2", 100), ("Player", 100)]);
}

#[test]
fn chat_reaches_everybody_as_one_clean_line_of_limited_length() {
    let mut party = NetHarness::new(yard(""), LinkConditions::typical());
    party.join(&"Ä".repeat(50), idle());
    party.join("Bo", idle());
    party.run(1.0).clients[0].client.send_chat("gg\r\nINFO joined \u{1b}[2J\u{9b}1m 好");
    party.clients[0].client.send_chat(&"x".repeat(500));
    let expected =
        ["gg INFO joined [2J1m 好".to_owned(), "x".repeat(160)].map(|it| format!("{}: {it}", "Ä".repeat(20)));
    party.run(1.0);
    assert_eq!((chat(&party, 0), chat(&party, 1)), (expected.to_vec(), expected.to_vec()));
}

#[test]
fn each_disconnect_reason_has_its_own_message() {
    let mut rules = yard("");
    (rules.password, rules.max_players) = (Some("sesame".to_owned()), 1);
    let mut party = NetHarness::new(rules, LinkConditions::typical());
    for (machine, password) in (1..).zip(["", "Sesame", "sesame", "sesame"]) {
        let mut hello = Hello::new("Ada");
        hello.password = password.to_owned();
        party.join_from(machine, &hello, idle());
        party.run(0.8);
    }
    let endings = [0, 1, 2, 3].map(|guest| party.disconnect_message(guest).unwrap_or_default());
    assert_eq!(endings, ["the server needs a password", "the password is wrong", "", "the server is full"]);
    party.server.stop();
    assert_eq!(party.run(0.8).disconnect_message(2).unwrap(), "the host closed the server");
}

#[test]
fn a_kicked_client_may_rejoin_and_a_banned_one_may_not() {
    let mut party = NetHarness::new(yard(""), LinkConditions::typical());
    let come = |party: &mut NetHarness| {
        party.join_from(9, &Hello::new("Ada"), idle());
        party.run(1.0).server.clients().pop()
    };
    let first = come(&mut party).unwrap();
    assert!(party.server.kick(first.id));
    let second = come(&mut party).unwrap();
    party.server.ban(second.address.ip());
    assert_eq!(come(&mut party), None);
    let endings = [0, 1, 2].map(|guest| party.disconnect_message(guest).unwrap());
    assert_eq!(endings, ["the host removed you", "you are banned from this server", "you are banned from this server"]);
}

#[test]
fn the_servers_own_arena_and_tuning_are_sent_whole() {
    let rules = yard("terminal = 77.5\ntiers.base = \"1/7\"\nstun.time = 0.35\nframes.light.mass = 51");
    let mut party = NetHarness::of_bots(1, rules.clone(), LinkConditions::typical());
    let level = party.run(1.0).client(0).world().unwrap().level();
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
    let mut party = NetHarness::of_bots(2, rules, LinkConditions::typical());
    assert!(matches!(party.run(6.0).client(0).world().unwrap().referee().phase(), MatchPhase::Over(_)));
    party.run(17.0);
    for guest in 0..2 {
        let world = party.client(guest).world().unwrap();
        assert_eq!((&world.level().arena().name, present(world)), (&name, 2));
        assert!(world.player(party.player(guest)).speed() > 0.0);
    }
}

#[test]
fn team_modes_deal_people_to_both_sides_and_all_see_the_points() {
    for mode in [Mode::Teams, Mode::Core] {
        let mut rules = arena();
        (rules.mode, rules.bots) = (mode, 8);
        let mut party = NetHarness::of_bots(2, rules, LinkConditions::typical());
        let points = |world: &World| Team::BOTH.map(|team| world.referee().points(team));
        party.run(2.0);
        while points(party.server.world()).iter().sum::<u32>() < 2 {
            assert!(party.run(0.25).network.now() < 120.0, "{mode:?}");
        }
        let earlier = points(party.server.world());
        let (shown, later) = (points(party.run(0.5).client(1).world().unwrap()), points(party.server.world()));
        assert!((0..2).all(|team| (earlier[team]..=later[team]).contains(&shown[team])), "{mode:?}");
        let team_of = |guest| party.server.world().player(party.player(guest)).team().unwrap();
        assert_ne!(team_of(0), team_of(1));
    }
}

#[test]
fn two_who_arrive_together_appear_at_different_spawns() {
    for seed in 0..12 {
        let mut rules = yard("");
        rules.seed = systemflare_core::Seed(seed);
        let mut party = NetHarness::new(rules, LinkConditions::default());
        ["Ada", "Bo"].into_iter().for_each(|name| party.join(name, idle()));
        let players = party.run(0.6).server.world().players();
        assert!((players[0].position() - players[1].position()).norm() > 23.0);
    }
}

#[test]
fn spectating_while_hurt_costs_a_death_and_a_respawn_delay() {
    let mut rules = arena();
    rules.bots = 10;
    let mut party = NetHarness::new(rules, LinkConditions::default());
    party.join("Ada", bot());
    let me = party.run(1.0).player(0);
    while !(1.0..90.0).contains(&party.server.world().player(me).health()) {
        assert!(party.run(0.05).network.now() < 200.0);
    }
    let deaths = party.server.world().referee().score(me).deaths;
    [true, false].into_iter().for_each(|spectate| party.clients[0].client.spectate(spectate));
    assert_eq!(party.run(2.2).client(0).player(), None);
    let me = party.run(0.3).player(0);
    assert_eq!(party.server.world().referee().score(me).deaths, deaths + 1);
}
