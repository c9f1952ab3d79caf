//! A command's output file never overwrites one of its inputs, and a failed write leaves the old file intact.

use std::fs;
use std::process::Stdio;

use crate::support::binary::systemflare;
use crate::support::*;

const SCENARIO: &str = "format = 1\nticks = 3\narena = 'a.toml'\nplayer = [{ position = [0, 0, 0] }]";
const ARENA: &str =
    "format = 1\nblock = [{ center = [0, -1, 0], size = [9, 2, 9] }]\nspawn = [{ position = [0, 0, 0] }]";
const TUNING: &str = "format = 1\nterminal = 70";
const SIM: &str = "sim s.toml --renderer software --size 32x32";
const MATCH: &str = "match --arena a.toml --tuning t.toml --bots 1 --seconds 1";
/// Each command that writes a file, short of the file's name, and how that file starts.
const WRITERS: [(&str, &str, &[u8]); 3] =
    [(SIM, "--screenshot", b"\x89PNG"), (SIM, "--wav", b"RIFF"), (MATCH, "--record", b"\x89SFR")];

fn inputs() -> TempFolder {
    TempFolder::new().with("s.toml", SCENARIO).with("a.toml", ARENA).with("t.toml", TUNING).with("sub/x", "")
}

fn args<'a>(command: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    command.split(' ').chain(more.iter().copied()).collect()
}

/// Other names for `file`, which need not exist yet.
fn path_aliases(folder: &TempFolder, file: &str) -> Vec<String> {
    let mut names = vec![file.to_owned(), format!("./sub/../{file}"), folder.path(file).display().to_string()];
    if fs::hard_link(folder.path(file), folder.path("hard")).is_ok() {
        names.push("hard".to_owned());
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(format!("../{file}"), folder.path("sub/soft")).unwrap();
        std::os::unix::fs::symlink(".", folder.path("here")).unwrap();
        names.extend(["sub/soft".to_owned(), format!("here/{file}")]);
    }
    names
}

#[test]
fn an_output_that_is_an_input_is_refused_by_any_name() {
    for (command, option, input, what) in [
        (SIM, "--screenshot", "s.toml", "the scenario"),
        (SIM, "--wav", "s.toml", "the scenario"),
        (SIM, "--wav", "a.toml", "the scenario's arena"),
        (MATCH, "--record", "a.toml", "the arena"),
        (MATCH, "--record", "t.toml", "the tuning"),
    ] {
        let folder = inputs();
        let text = fs::read(folder.path(input)).unwrap();
        for name in path_aliases(&folder, input) {
            let error = folder.run(&args(command, &[option, &name])).expect_error();
            assert_eq!(error, format!("error: {name}: `{option}` would replace {what}"));
            assert_eq!(fs::read(folder.path(input)).unwrap(), text);
        }
    }
}

#[test]
fn two_outputs_cannot_share_a_file_whether_or_not_it_is_there() {
    for folder in [inputs(), inputs().with("out", "old")] {
        let before = fs::read(folder.path("out")).ok();
        for name in path_aliases(&folder, "out") {
            let error = folder.run(&args(SIM, &["--screenshot", "out", "--wav", &name])).expect_error();
            assert_eq!(error, format!("error: {name}: `--wav` would replace the file of `--screenshot`"));
        }
        assert_eq!(fs::read(folder.path("out")).ok(), before);
    }
}

#[test]
fn an_output_cannot_be_the_file_that_standard_output_goes_to() {
    let folder = inputs();
    let (mut command, trace) = (systemflare(), fs::File::create(folder.path("out")).unwrap());
    let output =
        command.args(args(SIM, &["--wav", "out"])).current_dir(folder.path("")).stdout(trace).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr).trim(), "error: out: `--wav` would replace standard output");
}

#[test]
fn an_old_output_is_replaced_unless_it_is_read_only() {
    for (command, option, start) in WRITERS {
        let folder = inputs().with("old", "old").with("locked", "old");
        folder.run(&args(command, &[option, "old"])).expect_success();
        assert!(fs::read(folder.path("old")).unwrap().starts_with(start));

        let mut permissions = fs::metadata(folder.path("locked")).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(folder.path("locked"), permissions).unwrap();
        assert!(folder.run(&args(command, &[option, "locked"])).expect_error().ends_with("it is read-only"));
        assert_eq!(fs::read(folder.path("locked")).unwrap(), b"old");
    }
}

#[test]
fn a_recording_that_is_killed_leaves_the_file_that_was_there() {
    let folder = inputs().with("sub/old", "old");
    let record = args("match --arena a.toml --seconds 14400 --record sub/old", &[]);
    let mut game = systemflare().args(record).current_dir(folder.path("")).stdout(Stdio::null()).spawn().unwrap();
    let written =
        || fs::read_dir(folder.path("sub")).unwrap().flatten().flat_map(|it| it.metadata()).map(|it| it.len());
    while written().sum::<u64>() < 1000 {
        assert!(game.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    game.kill().and_then(|()| game.wait()).unwrap();
    assert_eq!(fs::read(folder.path("sub/old")).unwrap(), b"old");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    use std::process::Command;

    use super::*;

    #[test]
    fn a_recording_that_fails_leaves_the_file_that_was_there_and_no_other() {
        let folder = inputs().with("sub/old", "old");
        // With the signal ignored, a write past the limit is an error, as on a full disk.
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {MATCH} --record sub/old");
        let mut shell = Command::new("sh");
        let output =
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_systemflare")]).current_dir(folder.path("")).output();
        let stderr = String::from_utf8(output.unwrap().stderr).unwrap();
        assert!(stderr.starts_with("error: sub/old: cannot write the file"), "{stderr}");
        assert_eq!(fs::read(folder.path("sub/old")).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path("sub")).unwrap().count(), 2);
    }

    #[test]
    fn a_link_is_written_through_and_its_file_keeps_its_mode() {
        for (command, option, start) in WRITERS {
            let folder = inputs().with("sub/old", "old");
            fs::set_permissions(folder.path("sub/old"), fs::Permissions::from_mode(0o640)).unwrap();
            for (link, target) in [("link", "sub/old"), ("dangling", "sub/new")] {
                symlink(target, folder.path(link)).unwrap();
                folder.run(&args(command, &[option, link])).expect_success();
                assert!(folder.path(link).is_symlink() && fs::read(folder.path(target)).unwrap().starts_with(start));
            }
            let mode = |file| fs::metadata(folder.path(file)).unwrap().permissions().mode() & 0o777;
            assert_eq!((mode("sub/old"), mode("sub/new")), (0o640, mode("s.toml")));
        }
    }

    #[test]
    fn a_pipe_is_written_through_and_stays_a_pipe() {
        for (command, option, start) in WRITERS {
            let folder = inputs();
            let pipe = folder.path("pipe");
            assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
            let reader = std::thread::spawn(|| fs::read(pipe).unwrap());
            folder.run(&args(command, &[option, "pipe"])).expect_success();
            assert!(fs::metadata(folder.path("pipe")).unwrap().file_type().is_fifo());
            folder.run(&args(command, &[option, "plain"])).expect_success();
            let (piped, plain) = (reader.join().unwrap(), fs::read(folder.path("plain")).unwrap());
            assert!(piped.starts_with(start) && piped.len().abs_diff(plain.len()) < 8);
        }
        inputs().run(&args(SIM, &["--screenshot", "/dev/null", "--wav", "/dev/null"])).expect_success();
    }
}
