//! A short pass of the `career` part of `cargo xtask balance`. Its limits leave room for luck.

use std::path::Path;
use std::sync::Arc;

use balance::{attempt, challenge};
use rayon::prelude::*;
use systemflare_bots::Tactic;
use systemflare_career::{Challenge, League, Rung};
use systemflare_core::{Seed, Skill};
use systemflare_datafile::SourceFile;

fn wins(league: League, skill: Skill) -> usize {
    let is_won = |rung: &Rung| attempt(rung.challenge(), Some((skill, Tactic::AllRound)), Seed(1)).stars.has_win();
    league.rungs().collect::<Vec<_>>().into_par_iter().filter(is_won).count()
}

#[test]
fn a_normal_bot_wins_most_of_the_first_league_and_little_of_the_last() {
    let [first, last] = [League::Spark, League::Nova].map(|league| wins(league, Skill::Normal));
    assert!(first >= 4 && last <= 2, "{first} and {last} of 6");
}

#[test]
fn every_rung_has_what_its_feats_need() {
    for rung in Rung::all().filter(|rung| rung.challenge().feats.iter().any(|feat| feat.stunt().is_some())) {
        assert_eq!(rung.challenge().levels(Seed(1)).err(), None);
    }
}

#[test]
fn a_feat_that_no_bot_can_do_is_found_out() {
    let text = "format = 1\nname = 'Bare'\nmode = 'deathmatch'\narena = 'flat'\nseconds = 10\n\
        rival = [{ name = 'Bastion', skill = 0 }]\nfeat = [{ do = 'dash' }, { do = 'catch', times = 100 }]";
    let bare = Challenge::from_source(SourceFile::new("bare", text), Path::new("")).expect("it is valid");
    let metrics = challenge(&Arc::new(bare), 1);
    assert!(metrics[1].is_within_limit() && !metrics[2].is_within_limit(), "{metrics:?}");
}
