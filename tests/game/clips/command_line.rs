//! `systemflare replay --clip`.

use std::process::Command;

use serde_json::Value;
use systemflare_replay::Replay;
use systemflare_sim::Event;

use super::*;
use crate::support::binary::ProcessOutput;

fn with_fight() -> TempFolder {
    TempFolder::new().with("fight", FIGHT)
}

fn arguments(options: &str) -> Vec<&str> {
    let size = ["--size", "160x90"].into_iter().filter(|_| !options.contains("--size"));
    ["replay", "fight", "--renderer", "software"].into_iter().chain(size).chain(options.split(' ')).collect()
}

fn run(folder: &TempFolder, options: &str) -> ProcessOutput {
    folder.run(&arguments(options))
}

fn gif(folder: &TempFolder, options: &str) -> DecodedGif {
    assert_eq!(run(folder, &format!("--clip a.GIF {options}")).expect_success(), "");
    DecodedGif::read(&folder.path("a.GIF"))
}

#[test]
fn a_gif_has_the_length_size_moment_and_eyes_that_were_asked_for_and_needs_no_ffmpeg() {
    let folder = with_fight();
    folder.run_with(&arguments("--clip a.gif --from 4 --to 5.2 --player 2"), &[("PATH", "")]).expect_success();
    let clip = DecodedGif::read(&folder.path("a.gif"));
    assert_eq!((clip.frames.len(), clip.seconds(), clip.frames[0].size), (30, 1.2, Size { width: 160, height: 90 }));
    assert_eq!(names_in(folder.path("")), ["a.gif", "fight"]);

    let later = gif(&folder, "--from 5 --to 5.1 --player 2 --fps 50");
    assert_eq!(later.delays, [2; 5]);
    let nearest = (0..30).min_by_key(|&index| (difference(&clip.frames[index], &later.frames[0]) * 100.0) as u32);
    assert_eq!(nearest, Some(25), "the frame one second in");
    let unlike = |options| difference(&gif(&folder, options).frames[0], &later.frames[0]);
    assert!(unlike("--from 5 --to 5.04 --player 3") > 10.0);
    assert!(unlike("--from 5 --to 5.04 --player 2 --no-hud") > 1.0);
    assert_eq!(unlike("--from 5 --to 5.04 --player 2"), 0.0);
}

#[test]
fn a_clip_may_start_and_end_with_the_replay() {
    let folder = with_fight();
    assert_eq!(["--to 0.2", "--from 13.8", "--from 13.8 --to 14"].map(|part| gif(&folder, part).seconds()), [0.2; 3]);
}

#[test]
fn the_default_renderer_draws_a_clip_with_no_display() {
    let folder = with_fight();
    folder
        .run(&["replay", "fight", "--clip", "a.gif", "--from", "4", "--to", "4.2", "--size", "97x55"])
        .expect_success();
    let clip = DecodedGif::read(&folder.path("a.gif"));
    assert!(clip.frames.len() == 5 && difference(&clip.frames[0], &clip.frames[4]) > 1.0);
}

#[test]
fn the_highlight_is_five_seconds_in_which_its_player_kills() {
    let folder = with_fight();
    let output = run(&folder, "--clip a.gif --highlight --size 16x9 --fps 20");
    let chosen: Vec<f64> = output.stderr.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    let [from, to, player] = chosen[..] else { panic!("{output:?}") };
    assert_eq!((to - from, DecodedGif::read(&folder.path("a.gif")).seconds()), (5.0, 5.0));
    let mut replay = Replay::open(&folder.path("fight")).unwrap();
    let mut kills = 0;
    while replay.step().unwrap() {
        let is_theirs =
            |event: &&Event| matches!(event, Event::Death { killer: Some(id), .. } if f64::from(id.0) == player);
        if (from..to).contains(&replay.position().seconds()) {
            kills += replay.world().events().iter().filter(is_theirs).count();
        }
    }
    assert!(kills > 0);
}

#[test]
fn each_mistake_has_its_own_error_and_costs_no_file() {
    let folder = with_fight().with("a.gif", "older").with("a.mp4", "older");
    for (options, error) in [
        ("--clip a.webm", "a.webm: a clip's name must end in .gif or .mp4"),
        ("--clip a.gif --from 14", "fight: `--from` is past the end of the replay, at 14 s"),
        ("--clip a.gif --to 14.5", "fight: `--to` is past the end of the replay, at 14 s"),
        ("--clip a.gif --from 3 --to 3", "`--to` must be later than `--from`"),
        ("--clip a.gif --player 6", "fight: there is no player 6; the ids are from 0 to 5"),
        ("--clip a.gif --highlight --player 6", "fight: it does not have five seconds of player 6"),
        ("--clip a.gif --fps 60", "a.gif: a GIF has from 20 to 50 frames a second"),
        ("--clip a.mp4 --size 161x90", "a.mp4: an MP4's width and height must be even"),
        ("--clip nowhere/a.gif --to 1", "nowhere/a.gif: cannot write the file"),
    ] {
        let found = run(&folder, options).expect_error();
        assert!(found.starts_with(&format!("error: {error}")), "{found}");
    }
    for options in ["--from 1", "--clip a.gif --from=-1", "--clip a.gif --to nan", "--clip a.gif --summary"] {
        assert_eq!(run(&folder, options).code, Some(2), "{options}");
    }
    assert_eq!(names_in(folder.path("")), ["a.gif", "a.mp4", "fight"]);
    assert_eq!(fs::read(folder.path("a.gif")).unwrap(), b"older");

    let folder = folder.with("b.gif", FIGHT);
    assert_eq!(
        folder.run(&["replay", "b.gif", "--clip", "b.gif"]).expect_error(),
        "error: b.gif: `--clip` would replace the replay"
    );
}

#[test]
fn a_clip_of_more_than_ten_minutes_is_refused() {
    let folder = TempFolder::new();
    folder.run(&["match", "--arena", "flat", "--bots", "1", "--seconds", "601", "--record", "fight"]).expect_success();
    assert!(run(&folder, "--clip a.gif").expect_error().starts_with("error: a clip is at most 10 minutes long"));
}

/// Only Linux's list of packages for the tests has ffmpeg.
#[cfg(target_os = "linux")]
#[test]
fn an_mp4_has_the_same_picture_as_a_gif_and_sound_for_as_long() {
    let folder = with_fight();
    run(&folder, "--clip a.mp4 --from 4 --to 5").expect_success();
    let tool = |name, arguments: &str| {
        let output = Command::new(name).args(arguments.split(' ')).current_dir(folder.path("")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    };
    let probe: Value = serde_json::from_slice(&tool("ffprobe", "-show_streams -of json a.mp4")).unwrap();
    let [video, audio] = [0, 1].map(|index| &probe["streams"][index]);
    assert_eq!([&video["nb_frames"], &video["pix_fmt"], &audio["codec_name"]], ["60", "yuv420p", "aac"]);
    let seconds = |stream: &Value| stream["duration"].as_str().unwrap().parse::<f64>().unwrap();
    assert!(seconds(video) == 1.0 && (seconds(audio) - 1.0).abs() < 0.03 && audio["channels"] == 2);

    let sound = tool("ffmpeg", "-i a.mp4 -f s16le -");
    let loudest = |part: &[u8]| part.as_chunks().0.iter().map(|bytes| i16::from_le_bytes(*bytes).unsigned_abs()).max();
    assert!(sound.chunks_exact(19_200).all(|tenth| loudest(tenth) > Some(200)), "no tenth of a second is silent");

    // Reduced, since an MP4 keeps colour at half the resolution.
    let reduced = |file| {
        let bytes = tool(
            "ffmpeg",
            &format!(
                "-i {file} -frames:v 1 -vf format=rgba,scale=16:9:flags=area+full_chroma_int+full_chroma_inp -f rawvideo -pix_fmt rgba -"
            ),
        );
        Image { size: Size { width: 16, height: 9 }, pixels: bytes.as_chunks().0.to_vec() }
    };
    let error_from = |part| {
        gif(&folder, part);
        difference(&reduced("a.mp4"), &reduced("a.GIF"))
    };
    let (same, later) = (error_from("--from 4 --to 4.04"), error_from("--from 4.5 --to 4.54"));
    assert!(same < 5.0 && later > 2.0 * same, "{same}, then {later}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_or_failing_ffmpeg_is_named_and_leaves_nothing_behind() {
    use std::os::unix::fs::PermissionsExt;
    let folder = with_fight().with("a.mp4", "older").with("temp/.keep", "");
    let (bin, temp) = (folder.path("bin"), folder.path("temp"));
    let env = [("PATH", bin.to_str().unwrap()), ("TMPDIR", temp.to_str().unwrap())];
    let error = |folder: &TempFolder| folder.run_with(&arguments("--clip a.mp4 --to 1"), &env).expect_error();
    assert_eq!(error(&folder), "error: a.mp4: an MP4 needs ffmpeg, which was not found; install it, or export a GIF");

    let folder = folder.with("bin/ffmpeg", "#!/bin/sh\necho 'Unknown encoder' >&2\nexit 1");
    fs::set_permissions(bin.join("ffmpeg"), PermissionsExt::from_mode(0o755)).unwrap();
    assert_eq!(error(&folder), "error: a.mp4: ffmpeg failed: Unknown encoder");
    assert_eq!(names_in(folder.path("")), ["a.mp4", "bin", "fight", "temp"]);
    assert!(names_in(&temp) == [".keep"] && fs::read(folder.path("a.mp4")).unwrap() == b"older");
}

#[cfg(unix)]
#[test]
fn an_interrupted_export_leaves_the_older_file_and_no_other() {
    let folder = with_fight().with("a.gif", "older");
    let mut command = crate::support::binary::systemflare();
    command.args(arguments("--clip a.gif --size 1280x720 --fps 50")).current_dir(folder.path(""));
    let mut export = command.stderr(std::process::Stdio::null()).spawn().unwrap();
    while names_in(folder.path("")).len() == 2 && export.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(Command::new("kill").args(["-TERM", &export.id().to_string()]).status().unwrap().success());
    assert_eq!(export.wait().unwrap().code(), Some(1));
    assert!(names_in(folder.path("")) == ["a.gif", "fight"] && fs::read(folder.path("a.gif")).unwrap() == b"older");
}
