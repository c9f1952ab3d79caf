//! The player's replay directory: listing, pruning and keeping.

use std::fs;
use std::time::{Duration, UNIX_EPOCH};

use systemflare_core::{PlayerId, Ticks};
use systemflare_replay::ReplayDir;
use systemflare_store::UserDir;

use super::*;

/// Records one match for each of `lengths`.
fn dir_with_recordings(home: &TempFolder, lengths: impl IntoIterator<Item = u32>) -> ReplayDir {
    let (dir, mut world) = (ReplayDir::of(&UserDir::at(home.path(""))), one_player_world(Mode::Teams));
    for ticks in lengths {
        let mut recorder = dir.record(&world, Some(PlayerId(0))).unwrap();
        record_for(ticks, &mut world, &mut recorder);
        recorder.finish().unwrap();
    }
    dir
}

fn lengths(dir: &ReplayDir) -> Vec<u32> {
    dir.list().iter().flat_map(|entry| &entry.info).map(|info| info.length.0).collect()
}

#[test]
fn the_list_has_the_newest_first_and_says_what_each_is() {
    let home = TempFolder::new()
        .with("replays/Old.REPLAY", SAMPLE)
        .with("replays/bad.replay", "x")
        .with("replays/notes.txt", "");
    let list = dir_with_recordings(&home, [5, 130]).list();
    let names: Vec<_> = list.iter().map(|entry| entry.path.file_name().unwrap().to_str().unwrap()).collect();
    assert!(
        names.iter().position(|&name| name == "auto-0002-flat-teams.replay")
            < names.iter().position(|name| name.contains("0001"))
    );
    assert_eq!((names.len(), names[3]), (4, "bad.replay"));
    assert_eq!(list[3].info.as_ref().unwrap_err().cause, "this is not a SystemFlare replay");

    let newest = list.iter().find(|entry| entry.is_automatic).unwrap().info.as_ref().unwrap();
    assert_eq!((newest.arena.as_str(), newest.mode, newest.length), ("Flat", Mode::Teams, Ticks(130)));
    assert!(newest.recorded.elapsed().unwrap() < Duration::from_secs(600) && newest.owner == Some(PlayerId(0)));
}

#[test]
fn only_the_last_ten_automatic_replays_are_kept_and_nothing_else_is_deleted() {
    let own = ["mine.replay", "auto-0001-flat-teams (2).replay", "auto-cross.replay", "auto-0001-notes.txt"];
    let home = own.iter().fold(TempFolder::new(), |home, name| home.with(&format!("replays/{name}"), ""));
    let dir = dir_with_recordings(&home, 1..=13);
    let kept = dir.keep(&dir.list()[11].path).unwrap();
    dir.prune(ReplayDir::DEFAULT_KEPT).unwrap();
    assert_eq!(lengths(&dir), [13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 2]);
    dir.prune(0).unwrap();
    assert!(lengths(&dir) == [2] && Replay::open(&kept).is_ok());
    assert!(own.iter().all(|name| home.path("replays").join(name).exists()));
}

#[test]
fn a_replay_that_the_player_has_renamed_copied_in_or_changed_is_never_deleted() {
    let (home, friend) = (TempFolder::new(), TempFolder::new());
    let (dir, _) = (dir_with_recordings(&home, 1..=6), dir_with_recordings(&friend, 11..=19));
    let [own, theirs] = [&home, &friend]
        .map(|home| move |number: u32| home.path(&format!("replays/auto-{number:04}-flat-teams.replay")));
    let best = home.path("replays/auto-0001-my-best-game.replay");
    fs::rename(own(1), &best).unwrap();
    fs::copy(theirs(9), own(9)).unwrap();
    fs::copy(theirs(2), own(2)).unwrap();
    fs::File::options().write(true).open(own(3)).unwrap().set_modified(UNIX_EPOCH).unwrap();
    let mut permissions = fs::metadata(own(4)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(own(4), permissions).unwrap();

    assert_eq!(dir.list().iter().filter(|entry| entry.is_automatic).count(), 2);
    dir.prune(0).unwrap();
    let mut left = lengths(&dir);
    left.sort();
    assert_eq!(left, [1, 3, 4, 12, 19]);
}

#[test]
fn with_a_missing_damaged_or_newer_index_nothing_is_deleted() {
    let newer = "format = 2\nrecording = 'anything'";
    for index in ["", "[[recording", newer] {
        let home = TempFolder::new();
        dir_with_recordings(&home, 1..=3);
        let home = home.with("replays.toml", index);
        let dir = dir_with_recordings(&home, [4]);
        dir.prune(0).unwrap();
        assert_eq!(lengths(&dir), if index == newer { vec![4, 3, 2, 1] } else { vec![3, 2, 1] });
        assert_eq!(fs::read_to_string(home.path("replays.toml")).unwrap() == newer, index == newer);
    }
}

#[test]
fn the_first_format_of_the_index_is_read() {
    let name = "replays/auto-0007-halo-deathmatch.replay";
    let home =
        TempFolder::new().with("replays.toml", include_str!("../../samples/replay-index-1.toml")).with(name, "abc");
    let file = fs::File::options().write(true).open(home.path(name)).unwrap();
    file.set_modified(UNIX_EPOCH + Duration::from_secs(1_798_761_600)).unwrap();
    assert!(dir_with_recordings(&home, []).list()[0].is_automatic);
}

#[test]
fn a_replay_is_kept_even_if_its_plain_name_is_taken() {
    let home = TempFolder::new();
    let dir = dir_with_recordings(&home, [5]);
    let (path, home) = (dir.list()[0].path.clone(), home.with("replays/0001-flat-teams.replay", "a friend's"));
    assert_eq!(dir.keep(&path).unwrap(), path);
    dir.prune(0).unwrap();
    assert!(path.exists() && fs::read(home.path("replays/0001-flat-teams.replay")).unwrap() == b"a friend's");
}

#[test]
fn two_games_at_once_get_a_file_each() {
    let (home, mut world) = (TempFolder::new(), one_player_world(Mode::Roam));
    let dir = dir_with_recordings(&home, []);
    assert!(dir.list().is_empty() && dir.prune(1).is_ok());
    let mut recorders = [(); 2].map(|()| dir.record(&world, None).unwrap());
    for (recorder, ticks) in recorders.iter_mut().zip([3, 4]) {
        record_for(ticks, &mut world, recorder);
    }
    drop(recorders);
    assert_eq!(lengths(&dir), [4, 3]);
}

#[test]
fn a_match_that_ends_before_its_first_tick_leaves_no_file() {
    let home = TempFolder::new();
    assert_eq!(fs::read_dir(dir_with_recordings(&home, [0]).folder()).unwrap().count(), 0);
}

#[test]
fn a_folder_that_cannot_be_made_is_an_error() {
    let home = TempFolder::new().with("replays", "a file");
    let error = dir_with_recordings(&home, []).record(&one_player_world(Mode::Roam), None).err().unwrap();
    assert!(error.file.ends_with("replays") && error.cause.starts_with("cannot write"));
}
