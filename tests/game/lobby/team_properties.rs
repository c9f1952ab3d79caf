//! Property tests of team balance, as people come in parties, choose and leave.

use proptest::collection::vec;
use proptest::prelude::*;
use testkit::config;

use super::*;

const PEOPLE: usize = 9;

#[derive(Debug, Clone, Copy)]
enum Step {
    ArriveOrDepart,
    Choose(Option<Team>),
}

fn step() -> impl Strategy<Value = Step> {
    let choice = proptest::sample::select(vec![None, Some(Team::Dawn), Some(Team::Dusk)]);
    prop_oneof![Just(Step::ArriveOrDepart), choice.prop_map(Step::Choose)]
}

fn name(person: usize) -> String {
    format!("Guest {person}")
}

/// Whether parties of these sizes can all be whole, with at most `capacity` on either team.
fn can_all_be_whole(sizes: &[usize], capacity: usize) -> bool {
    let total: usize = sizes.iter().sum();
    let sums = sizes.iter().fold(vec![0], |sums, size| sums.iter().flat_map(|sum| [*sum, sum + size]).collect());
    sums.into_iter().any(|sum: usize| sum.max(total - sum) <= capacity)
}

/// Runs a moment, and checks on every tick that the teams are even and the match is as full as it should be.
fn settle(harness: &mut NetHarness, bots: usize) -> Result<(), TestCaseError> {
    for _ in 0..16 {
        harness.tick();
        let [dawn, dusk] = harness.team_sizes();
        prop_assert!(dawn.abs_diff(dusk) <= 1, "{dawn} v {dusk}");
        prop_assert_eq!(dawn + dusk, harness.server.status().players.max(bots));
    }
    for client in harness.server.clients() {
        prop_assert_eq!(harness.entry(&client.name).team, Some(harness.team(&client.name)));
    }
    Ok(())
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn every_party_is_whole_whenever_that_is_possible(
        keys in vec(1..6_u8, PEOPLE),
        bots in prop_oneof![Just(0), 1..9_usize],
        comings_and_goings in vec(0..PEOPLE, 8..24),
    ) {
        let mut harness = serve(rules(HOSTED, Mode::Teams, bots));
        let mut is_here = [false; PEOPLE];
        for person in comings_and_goings {
            if is_here[person] {
                harness.clients.remove(harness.index(&name(person)));
            } else {
                harness.join_with_key(keys[person], keys[person], &Hello::new(&name(person)));
            }
            is_here[person] ^= true;
            settle(&mut harness, bots)?;

            let members = |key| (0..PEOPLE).filter(|&it| is_here[it] && keys[it] == key).collect::<Vec<_>>();
            let party = |key| members(key).into_iter().map(|it| harness.team(&name(it))).collect();
            let parties: Vec<Vec<Team>> = (1..6).map(party).collect();
            let sizes: Vec<usize> = parties.iter().map(Vec::len).collect();
            let capacity = sizes.iter().sum::<usize>().max(bots).div_ceil(2);
            let are_whole = parties.iter().all(|teams| teams.iter().all(|team| *team == teams[0]));
            prop_assert_eq!(are_whole, can_all_be_whole(&sizes, capacity), "{}", harness.sides());
        }
    }

    #[test]
    fn teams_stay_even_through_any_choices_and_the_match_has_the_teams_that_the_warm_up_showed(
        keys in vec(1..9_u8, PEOPLE),
        bots in prop_oneof![Just(0), 1..9_usize],
        steps in vec((0..PEOPLE, step()), 16..32),
        start in 8..16_usize,
    ) {
        let mut harness = serve(rules(HOSTED, Mode::Core, bots));
        for (number, (person, step)) in steps.into_iter().enumerate() {
            let before = harness.server.clients();
            let is_here = before.iter().any(|client| client.name == name(person));
            match step {
                Step::ArriveOrDepart if is_here => drop(harness.clients.remove(harness.index(&name(person)))),
                Step::Choose(team) if is_here => {
                    let index = harness.index(&name(person));
                    harness.clients[index].client.request(LobbyRequest::Team(team));
                }
                Step::ArriveOrDepart | Step::Choose(_) if keys[person] < 4 => {
                    harness.join_invited(keys[person], &Hello::new(&name(person)));
                }
                Step::ArriveOrDepart | Step::Choose(_) => {
                    harness.join_with_key(keys[person], keys[person], &Hello::new(&name(person)));
                }
            }
            settle(&mut harness, bots)?;
            if harness.phase() == ServerPhase::Match && !is_here {
                for client in &before {
                    let team = Some(harness.team(&client.name));
                    let has_asked = harness.entry(&client.name).chosen_team == team;
                    prop_assert!(has_asked || client.team == team, "a newcomer moved somebody");
                }
            }
            if number == start {
                let shown = harness.sides();
                harness.server.start_match();
                settle(&mut harness, bots)?;
                prop_assert_eq!(harness.sides(), shown);
            }
        }
    }
}
