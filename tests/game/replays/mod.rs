//! Replays: playback, summaries, truncated and corrupt files, and the replay directory.

mod corruption;
mod dir;
#[cfg(unix)]
mod kills;
mod playback;
mod summary;
mod survival;

use std::path::Path;

use serde_json::Value;
use systemflare_arena::Arena;
use systemflare_core::{Seed, Tuning};
use systemflare_replay::{Replay, ReplayRecorder};
use systemflare_sim::{Level, Mode, World};
use testkit::forge::SAMPLE;
use testkit::*;

use crate::support::*;

fn level(arena: &str) -> Level {
    Level::new(Arena::find(arena, Path::new("")).unwrap().unwrap(), Tuning::default())
}

/// One player on a bare floor.
fn one_player_world(mode: Mode) -> World {
    let mut world = World::new(level("flat"), mode, Seed(1));
    world.spawn_player();
    world
}

fn record_for(ticks: u32, world: &mut World, recorder: &mut ReplayRecorder) {
    for _ in 0..ticks {
        world.step(&[]);
        recorder.record(world).unwrap();
    }
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// The summary of `systemflare match` with these options, less what a replay does not have.
fn play(folder: &TempFolder, options: &str) -> Value {
    let mut summary = json(&folder.run(&[vec!["match"], options.split(' ').collect()].concat()).expect_success());
    summary.as_object_mut().unwrap().remove("tick_micros").unwrap();
    summary
}

fn summary(folder: &TempFolder, file: &str) -> Value {
    json(&folder.run(&["replay", file, "--summary"]).expect_success())
}
