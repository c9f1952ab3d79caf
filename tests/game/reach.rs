//! `check`'s reachability tests of spawns and checkpoints.

use crate::courses::{SPRINT, check_error};
use crate::support::binary::ProcessOutput;
use crate::support::*;

/// The first spawn is on line 3 and the second on line 4.
fn check(spawns: [[i32; 3]; 2], blocks: &[&str], more: &str) -> ProcessOutput {
    let [first, second] = spawns;
    let blocks: String = blocks.iter().map(|block| format!("{{ {block} }},\n")).collect();
    let spawns = format!("{{ position = {first:?} }},\n{{ position = {second:?} }},");
    let text = format!("format = 1\nspawn = [\n{spawns}\n]\nblock = [\n{blocks}]\n{more}");
    TempFolder::new().with("a.toml", text).run(&["check", "a.toml"])
}

const ISLAND: &str = "center = [0, -1, 0], size = [20, 2, 20]";

#[test]
fn a_spawn_must_be_over_ground_that_is_inside_the_bounds() {
    check([[0, 30, 0], [10, 0, 10]], &[ISLAND], "").expect_success();
    let beside = check([[0, 0, 0], [11, 0, 0]], &[ISLAND], "");
    assert_eq!(beside.expect_error(), "error: a.toml:4: the spawn at [11.0, 0.0, 0.0] has no ground under it");
    let bounds = "bounds = { min = [-50, 5, -50], max = [50, 50, 50] }";
    assert!(
        check([[0, 9, 0], [5, 9, 0]], &[ISLAND], bounds)
            .expect_error()
            .contains(":3: the spawn at [0.0, 9.0, 0.0] has no")
    );
}

#[test]
fn a_spawn_in_a_trap_or_over_one_is_named_and_the_arena_still_plays() {
    let trap = "trap = [{ center = [0, 0.55, 5], size = [6, 1.1, 0.4] }]";
    for (second, place) in [([0, 0, 5], "0.0, 0.0, 5.0"), ([3, 9, 5], "3.0, 9.0, 5.0")] {
        let error = check([[0, 0, -5], second], &[ISLAND], trap).expect_error();
        assert_eq!(error, format!("error: a.toml:4: the spawn at [{place}] is on a trap"));
    }
    check([[0, 0, 6], [4, 0, 5]], &[ISLAND], trap).expect_success();
    check([[0, 0, -5], [0, 4, 5]], &[ISLAND, "center = [0, 3.5, 5], size = [4, 1, 4]"], trap).expect_success();

    let arena = format!("format = 1\nspawn = [{{ position = [0, 0, 5] }}]\nblock = [{{ {ISLAND} }}]\n{trap}");
    TempFolder::new().with("a.toml", arena).run(&["match", "--arena", "a.toml", "--seconds", "1"]).expect_success();
}

#[test]
fn an_island_beyond_any_leap_needs_stepping_stones_or_a_line() {
    let (spawns, far) = ([[0, 0, 0], [600, 0, 0]], "center = [600, -1, 0], size = [20, 2, 20]");
    assert!(check(spawns, &[ISLAND, far], "").expect_error().contains(":4: the spawn at [600.0, 0.0, 0.0] is too far"));
    check(
        spawns,
        &[ISLAND, far, "center = [60, 20, 0], size = [2, 2, 2], repeat = { count = 9, step = [60, 0, 0] }"],
        "",
    )
    .expect_success();
    check(spawns, &[ISLAND, far], "line = [{ points = [[5, 1, 0], [595, 1, 0]] }]").expect_success();
}

#[test]
fn a_large_hall_is_found_to_be_sealed_unless_everybody_is_in_it() {
    let hall = [
        "center = [0, -1, 0], size = [200, 2, 200]",
        "center = [0, 13, 0], size = [62, 2, 62]",
        "center = [0, 6, 30], size = [62, 12, 2], repeat = { count = 4, turn = 90 }",
    ];
    assert!(
        check([[80, 0, 0], [0, 0, 0]], &hall, "")
            .expect_error()
            .contains(":4: the spawn at [0.0, 0.0, 0.0] is walled off")
    );
    check([[20, 0, 5], [0, 0, 0]], &hall, "").expect_success();
}

#[test]
fn a_wall_from_bound_to_bound_parts_the_spawns_unless_it_can_be_jumped() {
    let (spawns, bounds) = ([[-5, 0, 0], [5, 0, 0]], "bounds = { min = [-9, -1, -9], max = [9, 20, 9] }");
    assert!(
        check(spawns, &[ISLAND, "center = [0, 15, 0], size = [1, 30, 20]"], bounds)
            .expect_error()
            .contains("walled off")
    );
    check(spawns, &[ISLAND, "center = [0, 1, 0], size = [1, 2, 20]"], bounds).expect_success();
}

#[test]
fn a_checkpoint_inside_a_block_or_out_of_reach_overhead_is_blamed() {
    let buried = SPRINT
        .replace("[0, 3, -96]", "[0, -14, -96]")
        .replace("block = [", "block = [{ center = [0, -11, -96], size = [30, 18, 30] },");
    for course in [buried, SPRINT.replace("[0, 3, -96]", "[0, 90, -96]")] {
        let error = TempFolder::new().with("c.toml", course).run(&["check", "c.toml"]).expect_error();
        assert!(error.contains(":15: the route never reaches this goal"), "{error}");
    }
}

#[test]
fn every_arena_that_ships_passes() {
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/arenas")).unwrap() {
        let path = file.unwrap().path().display().to_string();
        assert!(TempFolder::new().run(&["check", &path]).expect_success().contains("a valid arena"));
    }
}

#[test]
fn check_finds_a_copy_of_a_spawn_inside_a_block_of_a_plain_arena() {
    let arena = "format = 1\n[[block]]\ncenter = [-8, 0, 0]\nsize = [4, 4, 4]\n[[spawn]]\nposition = [0, 0, 9]\n\
        [[spawn]]\nposition = [8, 0, 0]\nmirror = [\"x\"]";
    assert!(check_error(arena).contains(":7: the spawn at [-8.0, 0.0, 0.0] is inside a block"));
}

#[test]
fn check_finds_a_spawn_that_is_walled_in_unless_a_wall_can_be_broken_or_has_a_door() {
    let cell = |last_wall: &str| {
        format!(
            "format = 1\nspawn = [\n{{ position = [30, 0, 0] }},\n{{ position = [0, 0, 0] }},\n]\nblock = [\n\
            {{ center = [0, -0.5, 0], size = [80, 1, 80], repeat = {{ count = 2, step = [0, 5, 0] }} }},\n\
            {{ center = [0, 2, -4], size = [9, 4, 1], repeat = {{ count = 3, turn = -90 }} }},\n{{ {last_wall} }},\n]"
        )
    };
    let wall = "center = [-4, 2, 0], size = [1, 4, 9]";
    assert!(check_error(&cell(wall)).contains(":4: the spawn at [0.0, 0.0, 0.0] is walled off"));
    for way_out in [&format!("{wall}, barrier = true"), "center = [-4, 2, 2], size = [1, 4, 7]"] {
        assert!(
            TempFolder::new()
                .with("a.toml", cell(way_out))
                .run(&["check", "a.toml"])
                .expect_success()
                .contains("2 spawns")
        );
    }
}
