//! Teams stay even as people come and go.

use proptest::collection::vec;
use proptest::prelude::*;
use systemflare_core::{Seed, Team};
use systemflare_net::{ClientEvent, Hello};
use systemflare_replay::{Replay, ReplayRecorder};
use systemflare_server::ServerRules;
use systemflare_sim::{Level, MatchPhase, Mode, Score, World};

use super::party::{NetHarness, idle, yard};
use crate::hosting::rig;
use crate::support::TempFolder;
use testkit::config;
use testkit::network::LinkConditions;

const MOVED: &str = "You were moved to even the teams. You keep your score.";
const PEOPLE: u8 = 7;

/// On a small floor, since bots take a while to map a large one.
fn party(mode: Mode, bots: usize) -> NetHarness {
    let arena = rig::yard("Yard").replace("[0, 0, 0]", "[0, 0, 12]\nrepeat = { count = 16, turn = 22.5 }");
    let tuning = "format = 1\nmatch = { countdown = 0.1, respawn = 0.4, score_limit = 1000 }";
    let mut rules = ServerRules::new(Level::from_texts(&arena, tuning).unwrap());
    (rules.mode, rules.bots) = (mode, bots);
    NetHarness::new(rules, LinkConditions::default())
}

fn name(person: u8) -> String {
    format!("Guest {person}")
}

fn join(party: &mut NetHarness, person: u8) {
    party.join_from(person, &Hello::new(&name(person)), idle());
    party.run(0.1);
}

/// Where `person` is among the party's guests.
fn find(party: &NetHarness, person: u8) -> Option<usize> {
    let id = party.server.clients().into_iter().find(|guest| guest.name == name(person))?.id;
    party.clients.iter().position(|guest| guest.client.id() == Some(id))
}

fn leave(party: &mut NetHarness, person: u8) {
    party.clients.remove(find(party, person).unwrap());
    party.run(0.1);
}

fn team_of(party: &NetHarness, person: u8) -> Option<Team> {
    party.server.world().player(party.client(find(party, person)?).player()?).team()
}

fn times_told(party: &NetHarness, person: u8) -> usize {
    let news = find(party, person).map_or(&[][..], |guest| &party.clients[guest].client_events);
    news.iter().filter(|news| **news == ClientEvent::Notice(MOVED.to_owned())).count()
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
    let mut party = party(Mode::Teams, 0);
    for person in 0..6 {
        join(&mut party, person);
    }
    let teams = |party: &NetHarness| [0, 2, 4].map(|person| team_of(party, person).unwrap());
    assert_eq!(teams(&party), [Team::Dawn; 3]);
    leave(&mut party, 1);
    leave(&mut party, 3);
    assert_eq!(teams(&party), [Team::Dawn, Team::Dawn, Team::Dusk]);
    assert_eq!([0, 2, 4].map(|person| times_told(&party, person)), [0, 0, 1]);
    assert!(
        party.clients[0].client_events.contains(&ClientEvent::Notice("Guest 4 was moved to even the teams".to_owned()))
    );
    party.run(0.5);
    let moved = party.player(find(&party, 4).unwrap());
    assert!(party.client(0).world().unwrap().player(moved).is_alive());
    assert_eq!(party.server.world().referee().score(moved).deaths, 0);

    leave(&mut party, 0);
    leave(&mut party, 2);
    assert_eq!([4, 5].map(|person| team_of(&party, person).unwrap()), [Team::Dusk, Team::Dawn]);
}

#[test]
fn a_player_comes_back_to_their_own_team_unless_it_is_the_larger() {
    let mut party = party(Mode::Teams, 0);
    for person in 0..4 {
        join(&mut party, person);
    }
    leave(&mut party, 2);
    leave(&mut party, 3);
    join(&mut party, 3);
    assert_eq!((team_of(&party, 3), times_told(&party, 3)), (Some(Team::Dusk), 0));

    leave(&mut party, 3);
    join(&mut party, 4);
    join(&mut party, 2);
    assert_eq!((team_of(&party, 2), times_told(&party, 2)), (Some(Team::Dusk), 1));
}

#[test]
fn nobody_is_moved_once_the_match_is_decided() {
    let mut rules = yard("match.countdown = 0.1\nmatch.time_limit = 1");
    rules.mode = Mode::Teams;
    let mut party = NetHarness::new(rules, LinkConditions::default());
    for person in 0..3 {
        join(&mut party, person);
    }
    assert!(matches!(party.run(1.5).server.world().referee().phase(), MatchPhase::Over(_)));
    leave(&mut party, 1);
    assert_eq!(sizes(party.server.world()), [2, 0]);
    assert_eq!(sizes(party.run(12.0).server.world()), [1, 1]);
}

#[test]
fn a_player_who_changes_team_keeps_their_score_and_each_team_its_points() {
    for mode in [Mode::Teams, Mode::Core] {
        let mut world = World::new(yard("").rotation[0].clone(), mode, Seed(1));
        let mut score = Score::default();
        (score.kills, score.deaths, score.carried.0) = (5, 2, 5 * 120);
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
                prop_oneof![4 => Just(RosterChange::JoinOrLeave), 2 => Just(RosterChange::WatchOrPlay), 1 => Just(RosterChange::Kick)],
                1..4,
            ),
            10..30,
        ),
    ) {
        let mut party = party(mode, bots);
        let mut last_teams = [None; PEOPLE as usize];
        for round in rounds {
            for (person, step) in round {
                match (step, find(&party, person)) {
                    (_, None) => party.join_from(person, &Hello::new(&name(person)), idle()),
                    (RosterChange::JoinOrLeave, Some(guest)) => drop(party.clients.remove(guest)),
                    (RosterChange::WatchOrPlay, Some(guest)) => {
                        let client = &mut party.clients[guest].client;
                        client.spectate(client.player().is_some());
                    }
                    (RosterChange::Kick, Some(guest)) => prop_assert!(party.server.kick(party.client(guest).id().unwrap())),
                }
            }
            for guest in &mut party.clients {
                guest.client_events.clear();
            }
            for _ in 0..60 {
                party.tick();
                let [dawn, dusk] = sizes(party.server.world());
                prop_assert!(dawn.abs_diff(dusk) <= 1, "{dawn} v {dusk}");
                prop_assert_eq!(dawn + dusk, party.server.status().players.max(bots));
            }
            for (person, last) in (0..).zip(&mut last_teams) {
                if let Some(team) = team_of(&party, person)
                    && last.replace(team) == Some(team.opponent())
                {
                    prop_assert!(times_told(&party, person) > 0, "{person} was not told");
                }
            }
        }
    }
}
