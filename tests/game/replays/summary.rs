//! `match --record` and `replay --summary`.

use std::fs;

use super::*;

#[test]
fn a_replays_summary_is_its_matchs_in_every_mode() {
    for mode in ["deathmatch", "roam", "teams", "core"] {
        let folder = TempFolder::new();
        let options = format!("--arena crucible --mode {mode} --bots 6 --skill hard,easy --seconds 12.3 --record r");
        let played = play(&folder, &options);
        assert_eq!(summary(&folder, "r"), played, "{mode}");
        assert!(played["ticks"] == 1476 && played["knockdowns"] != 0 && played["players"][1]["skill"] == "easy");
        assert_eq!(played.get("team_points").is_some(), mode == "teams" || mode == "core");
    }
}

#[test]
fn recording_changes_nothing_in_the_match() {
    let (folder, options) = (TempFolder::new(), "--arena crucible --bots 3 --seconds 3");
    assert_eq!(play(&folder, options), play(&folder, &format!("{options} --record r")));
}

#[test]
fn a_replay_opens_after_its_arena_and_tuning_have_gone() {
    let folder = TempFolder::new()
        .with("a.toml", include_str!("../../samples/arena-1.toml"))
        .with("t.toml", "format = 1\nterminal = 90");
    let played = play(&folder, "--arena a.toml --tuning t.toml --bots 2 --seconds 4 --record r");
    for file in ["a.toml", "t.toml"] {
        fs::remove_file(folder.path(file)).unwrap();
    }
    assert_eq!(summary(&folder, "r"), played);
    let replay = Replay::open(&folder.path("r")).unwrap();
    assert_eq!((replay.info().arena.as_str(), replay.world().level().tuning().terminal), ("Café 5°", 90.0));
}

#[test]
fn eight_players_take_under_2_mb_a_minute() {
    let folder = TempFolder::new();
    play(&folder, "--bots 8 --seconds 45 --seed 1 --record r");
    assert_within(fs::metadata(folder.path("r")).unwrap().len() as f64, 1e5..1.5e6);
}

#[test]
fn the_sample_still_has_the_summary_that_its_match_had() {
    let folder = TempFolder::new().with("r", SAMPLE);
    let mut counted = summary(&folder, "r");
    assert_eq!(counted.as_object_mut().unwrap().remove("kills_by_move"), Some(Value::Null));
    let players = counted["players"].as_array_mut().unwrap().iter_mut();
    let frames: Vec<Value> = players.filter_map(|player| player.as_object_mut()?.remove("frame")).collect();
    assert_eq!(frames, ["standard", "standard", "light", "light", "heavy", "heavy"]);
    assert_eq!(counted, json(include_str!("../../samples/replay-1.json")));
    assert_eq!(
        folder.run(&["check", "r"]).expect_success(),
        "r: a valid replay of 12.00 s in \"Crucible\", with 6 players\n"
    );
}

#[test]
fn a_recording_that_cannot_be_made_is_refused() {
    let folder = TempFolder::new();
    let error =
        |seconds, out| folder.run(&["match", "--arena", "flat", "--seconds", seconds, "--record", out]).expect_error();
    assert!(error("1", "nowhere/r").starts_with("error: nowhere/r: cannot write the file"));
    assert_eq!(error("14401", "r"), "error: `--record` takes at most 14400 seconds of play");
    assert!(!folder.path("r").exists());
    #[cfg(target_os = "linux")]
    assert!(error("3", "/dev/full").contains("No space left"));
}

/// Recorded by an early version, with `match --arena crucible --bots 6 --skill hard --seconds 14 --seed 2`.
#[test]
fn the_sample_of_format_2_still_has_its_summary_with_the_moves() {
    let folder = TempFolder::new().with("r", include_bytes!("../../samples/replay-2.replay"));
    assert_eq!(summary(&folder, "r"), json(include_str!("../../samples/replay-2.json")));
}
