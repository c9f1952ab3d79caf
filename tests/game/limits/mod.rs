//! Resource limits: a file past a limit is rejected, and one within them has a cost proportional to its size. These
//! tests count memory and draws; the benchmark `limits` measures time.

mod cost;
mod tunings;

use std::time::Duration;

use systemflare_arena::Arena;
use systemflare_core::Tuning;
use systemflare_course::Course;
use systemflare_datafile::{FileError, SourceFile};
use systemflare_sim::Level;
use systemflare_tools::{Scenario, TickTimes};
use testkit::limits::{CASES, LimitFile};
use testkit::*;

use crate::support::*;

fn read(file: &LimitFile) -> Result<(), FileError> {
    let source = SourceFile::new("file.toml", file.text());
    match file {
        LimitFile::Arena(_) => Arena::from_file(source.parse()?).map(drop),
        LimitFile::Course(_) => Course::read(&source, &Tuning::default()).map(drop),
        LimitFile::Scenario(_) => Scenario::from_file(source.parse()?, "".as_ref()).map(drop),
        LimitFile::Tuning(tuning, arena) => Level::from_texts(arena, tuning).map(drop),
    }
}

#[test]
fn a_file_at_each_limit_is_read_and_one_more_is_refused_with_its_line() {
    for case in CASES {
        assert_eq!(read(&(case.file)(case.limit)), Ok(()), "{}", case.name);
        let past = (case.file)(case.limit + 1);
        let error = TempFolder::new().with("file.toml", past.text()).run(&["check", "file.toml"]).expect_error();
        let is_whole_file = error.starts_with("error: file.toml: the file ");
        let has_line = error.starts_with(&format!("error: file.toml:{}: ", past.text().lines().count()));
        assert!(error.contains(case.error) && (has_line || is_whole_file), "{}: {error}", case.name);
    }
}

#[test]
fn a_repeat_of_props_with_no_step_is_named_by_check_and_match() {
    let arena = "format = 1\n[[spawn]]\nposition = [0, 0, 20]\n[[prop]]\nkind = 'crate'\nposition = [0, 0.4, 0]\n";
    // Turning about its own spot moves no copy.
    for repeat in ["repeat = { count = 1000 }", "repeat = { count = 1000, turn = 7 }"] {
        let folder = TempFolder::new().with("a.toml", format!("{arena}{repeat}"));
        for command in [&["check", "a.toml"][..], &["match", "--arena", "a.toml"]] {
            let error = folder.run(command).expect_error();
            assert!(error.starts_with("error: a.toml:4: this passes the limit of 250 props in one"), "{error}");
        }
    }
}

#[test]
fn the_limit_on_faces_counts_scenery_barriers_and_a_scenarios_own_blocks() {
    let more = "[[block]]\ncenter = [0, 0, 0]\nsize = [1, 1, 1]\n";
    let with = |faces: usize, keys: &str| {
        let scenario = format!("format = 1\nticks = 1\narena = 'a.toml'\n{more}{keys}");
        TempFolder::new()
            .with("a.toml", testkit::limits::cylinders(faces))
            .with("s.toml", scenario)
            .run(&["check", "s.toml"])
    };
    with(200_000 - 606, "barrier = true").expect_success();
    for (faces, keys) in [(200_000 - 605, "barrier = true"), (200_000 - 5, "solid = false")] {
        assert!(with(faces, keys).expect_error().starts_with("error: s.toml:4: this passes the limit of 200000 faces"));
    }
}

#[test]
fn the_arena_that_a_server_sends_or_a_replay_holds_has_the_same_limits() {
    let error = Level::from_texts(&testkit::limits::cylinders(200_001), "format = 1").unwrap_err();
    assert!(error.cause.contains("200000 faces"), "{error}");
}

#[test]
fn meshes_uploaded_after_a_very_large_one_are_drawn_unchanged() {
    let picture = |setup: ScenarioBuilder| {
        let folder = TempFolder::new().with("s.toml", setup.prop("crate", [0.0, 0.4, -4.0], "").text(1));
        folder.run(&["sim", "s.toml", "--screenshot", "out.png", "--size", "320x180"]).expect_success();
        std::fs::read(folder.path("out.png")).unwrap()
    };
    // Scenery casts no shadow, and this is behind the eye.
    let keys = "shape = 'cylinder'\nsides = 128\nsolid = false\nrepeat = { count = 400, step = [0, 0, 2] }";
    assert!(picture(scenario()) == picture(scenario().block_with([0.0, 9.0, 50.0], [1.0; 3], keys)));
}

#[test]
fn the_99th_percentile_of_tick_times_has_no_ceiling() {
    let mut times = TickTimes::default();
    for micros in [100; 98].into_iter().chain([3_000_000, 45_001]) {
        times.add(Duration::from_micros(micros));
    }
    assert_eq!((times.micros().p99, times.micros().mean), (45_001, 30_548));
}
