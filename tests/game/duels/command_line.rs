//! `match --mode duel`, and the summary of its replay.

use serde_json::Value;

use super::*;

fn summary(folder: &TempFolder, args: &str) -> Value {
    serde_json::from_str(&folder.run(&args.split(' ').collect::<Vec<_>>()).expect_success()).unwrap()
}

#[test]
fn two_bots_play_round_after_round_and_the_replay_gives_the_same_summary() {
    let folder = TempFolder::new();
    let mut played = summary(&folder, "match --mode duel --seconds 120 --record duel.replay");
    let rounds = played["rounds"].as_u64().unwrap();
    let wins: Vec<u64> =
        played["players"].as_array().unwrap().iter().map(|it| it["rounds_won"].as_u64().unwrap()).collect();
    assert!(rounds >= 3 && wins.len() == 2 && wins[0] + wins[1] == rounds, "{played}");
    assert_eq!(played["ticks"], 120 * 120);
    played.as_object_mut().unwrap().remove("tick_micros");
    assert_eq!(summary(&folder, "replay duel.replay --summary"), played);
}

#[test]
fn four_bots_fight_in_pairs_unless_told_and_any_others_queue() {
    let folder = TempFolder::new();
    for (options, expected) in [("--bots 4", [4, 4]), ("--bots 4 --team-size 1", [4, 2]), ("--team-size 2", [4, 4])] {
        let played = summary(&folder, &format!("match --mode duel --arena crucible --seconds 0.1 {options}"));
        let players = played["players"].as_array().unwrap();
        assert_eq!([players.len(), players.iter().filter(|it| it.get("team").is_some()).count()], expected);
    }
}

#[test]
fn a_lone_bot_and_a_team_size_in_another_mode_are_refused() {
    let folder = TempFolder::new();
    for (args, cause) in [("--mode duel --bots 1", "at least two"), ("--team-size 2", "is for `--mode duel`")] {
        let output = folder.run(&["match"].into_iter().chain(args.split(' ')).collect::<Vec<_>>());
        assert!(output.code != Some(0) && output.stderr.contains(cause), "{output:?}");
    }
}
