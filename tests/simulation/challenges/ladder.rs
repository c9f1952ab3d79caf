//! What the ladder covers, and how its stars open it.

use std::collections::BTreeSet;

use proptest::prelude::*;
use systemflare_arena::match_arenas;
use systemflare_career::{Rung, StarTable, Stars, Stunt};
use systemflare_sim::{Attack, Mode};

const WIN: Stars = Stars([true, false, false]);

fn rung(number: usize) -> Rung {
    Rung::all().nth(number - 1).unwrap()
}

#[test]
fn it_runs_from_a_duel_through_every_mode_arena_and_move() {
    let challenges = || Rung::all().map(Rung::challenge);
    assert_eq!((challenges().count(), rung(1).challenge().mode), (24, Mode::Duel));
    for mode in [Mode::Deathmatch, Mode::Teams, Mode::Core, Mode::Duel, Mode::Survival] {
        assert!(challenges().any(|it| it.mode == mode), "{mode:?}");
    }
    let arenas: BTreeSet<_> = challenges().filter_map(|it| it.arena_name()).collect();
    assert_eq!(arenas, match_arenas().collect());
    let feats = || challenges().flat_map(|it| it.feats);
    for attack in Attack::ALL.into_iter().filter(|&attack| attack != Attack::Other) {
        assert!(feats().any(|feat| feat.kill_filter().is_some_and(|it| it.attack == Some(attack))), "{attack:?}");
    }
    use Stunt::*;
    for stunt in [Dash, Slide, Swing, BoostJump, Turbo, SpeedLine, Disarm, Catch, Pad, Portal, Revive] {
        assert!(feats().any(|feat| feat.stunt() == Some(stunt)), "{stunt:?}");
    }
}

#[test]
fn each_rung_is_found_by_its_title_is_in_the_manual_and_has_only_members_of_the_cast() {
    let manual = include_str!("../../../docs/career.md");
    for rung in Rung::all() {
        let challenge = rung.challenge();
        assert_eq!(Rung::find(&challenge.title), Some(rung));
        let row = format!("| {} | {} | {} |", rung.number(), challenge.title, rung.stars_to_open());
        assert!(manual.contains(&row), "{row}");
        // A misspelt name would make a stranger, who has no colour.
        assert!(challenge.rivals.iter().chain(&challenge.allies).all(|it| it.accent.is_some()), "{row}");
    }
}

#[test]
fn stars_add_up_over_attempts_and_ones_own_challenges_open_nothing() {
    let mut table = StarTable::default();
    assert_eq!((table.next_goal(), table.is_open(rung(4))), (Some(rung(1)), false));
    table.add("own/easy", Stars::ALL);
    assert_eq!(table.add("first-light", Stars([false, true, false])).count(), 1);
    assert_eq!((table.total(), table.next_goal()), (1, Some(rung(1))));
    assert_eq!(table.add("first-light", Stars([true, true, false])), WIN);
    assert_eq!((table.total(), table.next_goal(), table.is_open(rung(4))), (2, Some(rung(2)), true));
    let all = |stars| Rung::all().map(|rung| (rung.name().to_owned(), stars)).collect::<StarTable>();
    assert_eq!(all(WIN).next_goal(), Some(rung(1)));
    assert_eq!((all(Stars::ALL).total(), all(Stars::ALL).next_goal()), (72, None));
}

proptest! {
    #![proptest_config(testkit::config(64))]

    #[test]
    fn two_stars_a_rung_reach_the_final_whichever_two_rungs_give_none(skipped in [1..=23_usize, 1..=23_usize]) {
        let mut table = StarTable::default();
        for rung in Rung::all() {
            prop_assert!(table.is_open(rung), "{}", rung.name());
            if !skipped.contains(&rung.number()) {
                table.add(rung.name(), Stars([true, true, false]));
            }
        }
    }
}
