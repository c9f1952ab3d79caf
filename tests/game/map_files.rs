//! `.map` files on the command line: `convert`, `check`, matches, scenarios and replays.

use std::fs;

use serde_json::Value;
use testkit::maps::*;

use crate::support::binary::ProcessOutput;
use crate::support::*;

const COURSE: &str = include_str!("../simulation/maps/course.map");
const SKIPPED: &str = "warning: Yard.MAP: skipped 1 brush (1 sky) and 1 entity (1 light)\n";

fn map() -> String {
    let brushes = prism(&[[0.0, 0.0], [128.0, 0.0], [0.0, 64.0]], [0.0, 64.0], &["wood1", "city4_2"])
        + &cuboid([-1024, -1024, 512], [1024, 1024, 544], "sky1");
    let entities = ["info_player_deathmatch", "item_health", "light"].map(|class| entity(class, "origin=0 320 24", ""));
    yard("message=Café; wad=C:/Users/ann/secret.wad", &brushes, &entities.concat())
}

fn folder() -> TempFolder {
    TempFolder::new().with("Yard.MAP", map())
}

fn summary(output: ProcessOutput) -> Value {
    let mut summary: Value = serde_json::from_str(&output.expect_success()).unwrap();
    summary.as_object_mut().unwrap().remove("tick_micros");
    summary
}

#[test]
fn a_converted_map_plays_the_same_match_and_its_replay_needs_neither_file() {
    let folder = folder();
    let converted = folder.run(&["convert", "Yard.MAP", "yard.toml"]);
    assert_eq!((converted.code, converted.stderr.as_str()), (Some(0), SKIPPED));
    let text = fs::read_to_string(folder.path("yard.toml")).unwrap();
    assert!(text.contains("shape = \"hull\"\npoints = [[0, 0, -2], ") && !text.contains("secret"), "{text}");

    let play = |arena| folder.run(&["match", "--arena", arena, "--bots", "3", "--seconds", "5", "--record", "r"]);
    let (from_toml, from_map) = (play("yard.toml"), play("Yard.MAP"));
    assert_eq!((from_toml.stderr.as_str(), from_map.stderr.as_str()), ("", SKIPPED));
    let played = summary(from_map);
    assert_eq!(played, summary(from_toml));
    let elsewhere = TempFolder::new().with("r", fs::read(folder.path("r")).unwrap());
    assert_eq!(summary(elsewhere.run(&["replay", "r", "--summary"])), played);
}

#[test]
fn a_replay_holds_an_arena_as_large_as_a_file_may_be() {
    let arena = "format = 2\nspawn = [{ position = [0, 0, 0] }]\n#";
    let folder = TempFolder::new().with("a.toml", arena.to_owned() + &"-".repeat((12 << 20) - arena.len()));
    folder.run(&["match", "--arena", "a.toml", "--bots", "1", "--seconds", "0.1", "--record", "r"]).expect_success();
    assert!(folder.run(&["check", "r"]).expect_success().contains("a valid replay"));
}

#[test]
fn convert_replaces_nothing_that_it_should_not() {
    let folder = TempFolder::new()
        .with("a.map", yard("", "", ""))
        .with("bad.map", yard("players=9 1", "", ""))
        .with("other.map", "precious")
        .with("old.toml", "precious");
    for (input, output, expected) in [
        ("a.map", "./a.map", "error: ./a.map: `OUT.toml` would replace the map"),
        ("a.map", "other.map", "error: other.map: `convert` writes TOML, not a `.map`"),
        ("old.toml", "a.map", "error: old.toml: `convert` reads a `.map` file"),
        ("bad.map", "old.toml", "error: bad.map:3: `players` is the fewest and then the most"),
        ("none.map", "old.toml", "error: none.map: cannot read the file"),
        ("a.map", "no/such.toml", "error: no/such.toml: cannot write the file"),
    ] {
        let error = folder.run(&["convert", input, output]).expect_error();
        assert!(error.starts_with(expected), "{error}");
    }
    let contents = ["a.map", "other.map", "old.toml"].map(|name| fs::read_to_string(folder.path(name)).unwrap());
    assert_eq!(contents, [yard("", "", "").as_str(), "precious", "precious"]);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 4, "no temporary file is left");
}

#[test]
fn check_reads_a_map_in_any_encoding_and_says_what_it_skipped() {
    let text = map().replace('\n', "\r\n");
    let latin_1: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
    let utf_16: Vec<u8> = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{FEFF}{text}").into_bytes(), latin_1, utf_16] {
        let output = TempFolder::new().with("Yard.MAP", bytes).run(&["check", "Yard.MAP"]);
        assert_eq!(output.stderr, SKIPPED);
        assert_eq!(output.stdout, "Yard.MAP: a valid arena, \"Café\", with 2 convex pieces, 2 spawns and 1 prop\n");
    }
    let error = TempFolder::new().with("a.map", " ".repeat((32 << 20) + 1)).run(&["check", "a.map"]).expect_error();
    assert_eq!(error, "error: a.map: the file is larger than the limit of 32 MiB");
}

#[test]
fn check_names_a_faulty_spawn_by_its_line_in_the_map() {
    for (brush, fault) in [("rock", "is inside a block"), ("*lava1", "is on a deadly block")] {
        let map = yard("", &cuboid([-256, -900, 0], [256, -400, 256], brush), "");
        let error = TempFolder::new().with("a.map", map).run(&["check", "a.map"]).expect_error();
        assert_eq!(error, format!("error: a.map:20: the spawn at [0.0, 0.0, 20.0] {fault}"));
    }
}

#[test]
fn a_map_with_goals_is_a_course_before_and_after_it_is_converted() {
    let folder = TempFolder::new().with("c.map", COURSE);
    folder.run(&["convert", "c.map", "c.toml"]).expect_success();
    let [before, after] =
        ["c.map", "c.toml"].map(|file| folder.run(&["check", file]).expect_success().replace(file, ""));
    assert!(before.starts_with(": a valid course, \"Café Run\", with 2 goals") && before == after, "{before}{after}");
    let error = folder.run(&["match", "--arena", "c.map"]).expect_error();
    assert_eq!(error, "error: c.map:2: this is a course, which has goals, and not an arena");
}

#[test]
fn a_scenario_plays_on_a_map_and_on_hulls_pads_and_portals_of_its_own() {
    let scenario = "format = 1\nticks = 120\narena = 'Yard.MAP'\nplayer = [{ position = [0.5, 4, -0.5] }]";
    let folder = folder().with("s.toml", scenario).with("2.toml", include_str!("../samples/scenario-2.toml"));
    let trace = folder.run(&["sim", "s.toml"]).expect_success();
    let last: Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
    testkit::assert_near(last["players"][0]["position"][1].as_f64().unwrap(), 2.0, 1e-3);
    let trace = folder.run(&["sim", "2.toml"]).expect_success();
    assert!(trace.contains("\"launch\"") && trace.contains("\"teleport\""));
}

#[test]
fn check_does_not_take_a_file_with_launch_pads_for_settings_with_a_gamepad() {
    let folder = TempFolder::new()
        .with("a.toml", include_str!("../samples/arena-2.toml"))
        .with("s.toml", include_str!("../samples/scenario-2.toml"));
    assert!(folder.run(&["check", "a.toml"]).expect_success().contains("a valid arena"));
    assert!(folder.run(&["check", "s.toml"]).expect_success().contains("a valid scenario"));
}

#[test]
fn trials_lists_names_that_check_accepts() {
    let folder = TempFolder::new();
    let names = folder.run(&["trials"]).expect_success();
    assert!(names.lines().any(|name| name == "daybreak") && !names.contains(' '), "{names}");
    assert!(folder.run(&["check", "daybreak"]).expect_success().starts_with("daybreak: a valid course, \"Daybreak\""));
}
