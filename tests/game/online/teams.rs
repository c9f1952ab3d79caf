//! Team auto-balance, as players join and leave.

use proptest::collection::vec;
use proptest::prelude::*;
use systemflare_core::{Seed, Team, Ticks};
use systemflare_net::{ClientEvent, Hello};
use systemflare_replay::{Replay, ReplayRecorder};
use systemflare_server::ServerRules;
use systemflare_sim::{Level, MatchPhase, Mode, Score, World};
use testkit::config;
use testkit::network::LinkConditions;

use super::harness::{NetHarness, idle, yard};
use crate::hosting::rig;
use crate::support::TempFolder;

const MOVED: &str = "You were moved to even the teams. You keep your score.";
const PEOPLE: u8 = 7;

/// On a small floor, since bots take a while to map a large one.
fn team_match(mode: Mode, bots: usize) -> NetHarness {
    let arena = rig::yard("Yard").replace("[0, 0, 0]", "[0, 0, 12]\nrepeat = { count = 16, turn = 22.5 }");
    let tuning = "format = 1\nmatch = { countdown = 0.1, respawn = 0.4, score_limit = 1000 }";
    let rules = ServerRules { mode, bots, ..ServerRules::new(Level::from_texts(&arena, tuning).unwrap()) };
    NetHarness::new(rules, LinkConditions::default())
}

fn name(person: u8) -> String {
    format!("Guest {person}")
}

fn join(harness: &mut NetHarness, person: u8) {
    harness.join_from(person, &Hello::new(&name(person)), idle());
    harness.run(0.1);
}

/// The index of `person` among the harness's clients.
fn find(harness: &NetHarness, person: u8) -> Option<usize> {
    let id = harness.server.clients().into_iter().find(|client| client.name == name(person))?.id;
    harness.clients.iter().position(|simulated| simulated.client.id() == Some(id))
}

fn leave(harness: &mut NetHarness, person: u8) {
    harness.clients.remove(find(harness, person).unwrap());
    harness.run(0.1);
}

fn team_of(harness: &NetHarness, person: u8) -> Option<Team> {
    harness.server.world().player(harness.client(find(harness, person)?).player()?).team()
}

fn times_told(harness: &NetHarness, person: u8) -> usize {
    let events = find(harness, person).map_or(&[][..], |client| &harness.clients[client].client_events);
    events.iter().filter(|events| **events == ClientEvent::PrivateNotice(MOVED.to_owned())).count()
}

fn sizes(world: &World) -> [usize; 2] {
    Team::BOTH.map(|team| world.players().iter().filter(|it| it.is_present() && it.team() == Some(team)).count())
}

/// What `look` sees of `world` in a replay.
fn replayed<T>(world: &World, look: impl Fn(&World) -> T) -> T {
    let folder = TempFolder::new();
    let mut recorder = ReplayRecorder::create(&folder.path("a.replay"), world, None).unwrap();
    recorder.record(world).unwrap();
    recorder.finish().unwrap();
    let mut replay = Replay::open(&folder.path("a.replay")).unwrap();
    while replay.step().unwrap() {}
    look(replay.world())
}

#[test]
fn the_latest_to_join_is_moved_and_told_and_is_not_the_next_to_be_moved() {
    let mut harness = team_match(Mode::Teams, 0);
    for person in 0..6 {
        join(&mut harness, person);
    }
    let teams = |harness: &NetHarness| [0, 2, 4].map(|person| team_of(harness, person).unwrap());
    assert_eq!(teams(&harness), [Team::Dawn; 3]);
    leave(&mut harness, 1);
    leave(&mut harness, 3);
    assert_eq!(teams(&harness), [Team::Dawn, Team::Dawn, Team::Dusk]);
    assert_eq!([0, 2, 4].map(|person| times_told(&harness, person)), [0, 0, 1]);
    assert!(
        harness.clients[0]
            .client_events
            .contains(&ClientEvent::Notice("Guest 4 was moved to even the teams".to_owned()))
    );
    harness.run(0.5);
    let moved = harness.player(find(&harness, 4).unwrap());
    assert!(harness.client(0).world().unwrap().player(moved).is_alive());
    assert_eq!(harness.server.world().referee().score(moved).deaths, 0);

    leave(&mut harness, 0);
    leave(&mut harness, 2);
    assert_eq!([4, 5].map(|person| team_of(&harness, person).unwrap()), [Team::Dusk, Team::Dawn]);
}

#[test]
fn a_player_comes_back_to_their_own_team_unless_it_is_the_larger() {
    let mut harness = team_match(Mode::Teams, 0);
    for person in 0..4 {
        join(&mut harness, person);
    }
    leave(&mut harness, 2);
    leave(&mut harness, 3);
    join(&mut harness, 3);
    assert_eq!((team_of(&harness, 3), times_told(&harness, 3)), (Some(Team::Dusk), 0));

    leave(&mut harness, 3);
    join(&mut harness, 4);
    join(&mut harness, 2);
    assert_eq!((team_of(&harness, 2), times_told(&harness, 2)), (Some(Team::Dusk), 1));
}

#[test]
fn nobody_is_moved_once_the_match_is_decided() {
    let rules = ServerRules { mode: Mode::Teams, ..yard("match.countdown = 0.1\nmatch.time_limit = 1") };
    let mut harness = NetHarness::new(rules, LinkConditions::default());
    for person in 0..3 {
        join(&mut harness, person);
    }
    assert!(matches!(harness.run(1.5).server.world().referee().phase(), MatchPhase::Over(_)));
    leave(&mut harness, 1);
    assert_eq!(sizes(harness.server.world()), [2, 0]);
    assert_eq!(sizes(harness.run(25.0).server.world()), [1, 1]);
}

#[test]
fn a_player_who_changes_team_keeps_their_score_and_each_team_its_points() {
    for mode in [Mode::Teams, Mode::Core] {
        let mut world = World::new(yard("").rotation[0].clone(), mode, Seed(1));
        let score = Score { kills: 5, deaths: 2, carried: Ticks(5 * 120), ..Score::default() };
        let ada = world.join(Default::default(), Some(Team::Dawn), score);
        let points = |world: &World| Team::BOTH.map(|team| world.referee().points(team));
        assert_eq!(points(&world), [5, 0]);

        world.change_team(ada, Team::Dusk);
        assert_eq!((world.player(ada).team(), world.referee().score(ada)), (Some(Team::Dusk), score));
        assert_eq!((points(&world), replayed(&world, points)), ([5, 0], [5, 0]));
        world.leave(ada);
        assert_eq!(points(&world), [5, 0]);
        let back = world.join(Default::default(), Some(Team::Dawn), score);
        assert_eq!((points(&world), world.referee().score(back)), ([5, 0], score));
    }
}

#[derive(Debug, Clone, Copy)]
enum RosterChange {
    JoinOrLeave,
    WatchOrPlay,
    Kick,
}

proptest! {
    #![proptest_config(config(40))]

    /// Each round is some people acting on the same tick.
    #[test]
    fn teams_stay_within_one_on_every_tick_and_whoever_is_moved_is_told(
        mode in prop_oneof![Just(Mode::Teams), Just(Mode::Core)],
        bots in prop_oneof![2 => Just(0), 1 => 1..6_usize],
        rounds in vec(
            proptest::collection::btree_map(
                0..PEOPLE,
                prop_oneof![
                    4 => Just(RosterChange::JoinOrLeave),
                    2 => Just(RosterChange::WatchOrPlay),
                    1 => Just(RosterChange::Kick),
                ],
                1..4,
            ),
            10..30,
        ),
    ) {
        let mut harness = team_match(mode, bots);
        let mut last_teams = [None; PEOPLE as usize];
        for round in rounds {
            for (person, step) in round {
                match (step, find(&harness, person)) {
                    (_, None) => harness.join_from(person, &Hello::new(&name(person)), idle()),
                    (RosterChange::JoinOrLeave, Some(client)) => drop(harness.clients.remove(client)),
                    (RosterChange::WatchOrPlay, Some(client)) => {
                        let client = &mut harness.clients[client].client;
                        client.spectate(client.player().is_some());
                    }
                    (RosterChange::Kick, Some(client)) => {
                        prop_assert!(harness.server.kick(harness.client(client).id().unwrap()));
                    }
                }
            }
            for client in &mut harness.clients {
                client.client_events.clear();
            }
            for _ in 0..60 {
                harness.tick();
                let [dawn, dusk] = sizes(harness.server.world());
                prop_assert!(dawn.abs_diff(dusk) <= 1, "{dawn} v {dusk}");
                prop_assert_eq!(dawn + dusk, harness.server.status().players.max(bots));
            }
            for (person, last) in (0..).zip(&mut last_teams) {
                if let Some(team) = team_of(&harness, person)
                    && last.replace(team) == Some(team.opponent())
                {
                    prop_assert!(times_told(&harness, person) > 0, "{person} was not told");
                }
            }
        }
    }
}
