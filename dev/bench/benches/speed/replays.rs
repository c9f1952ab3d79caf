//! What a five-minute replay of eight players costs to record, to keep and to seek in.

use std::time::Duration;

use systemflare_arena::Arena;
use systemflare_core::{RngStream, Seed, TICK_RATE, Ticks, Tuning};
use systemflare_replay::Replay;
use systemflare_sim::{Level, Mode};
use systemflare_tools::BotMatch;

use crate::reference::ReferenceStep;
use crate::{BenchResult, Budgets, Timings, timed};

const TICKS: u32 = 300 * TICK_RATE;
const MEGABYTES_BUDGET: f64 = 10.0;
/// In reference steps.
const SEEK_BUDGET: f64 = 350.0;

pub(crate) fn run(budgets: &mut Budgets) -> BenchResult {
    let folder = tempfile::tempdir()?;
    let (path, level) = (folder.path().join("match.replay"), Level::new(Arena::default(), Tuning::default()));
    let mut game = BotMatch::in_mode(level, Mode::Deathmatch, 8, &[], Seed(1));
    let mut recorder = game.recorder(&path)?;
    let recording = (0..TICKS).map(|_| {
        let world = game.step();
        timed_result(|| recorder.record(world))
    });
    recording.collect::<Result<Timings, _>>()?.print("replay: recording a tick, on the game's thread");
    recorder.finish()?;

    let megabytes = path.metadata()?.len() as f64 / 1e6;
    println!("{:<56} size   {megabytes:>6.2} MB", "replay: five minutes of eight players");
    budgets.require(megabytes < MEGABYTES_BUDGET, "replay: size");
    println!("{:<56} once   {:>9.1?}", "replay: opening it", timed_result(|| Replay::open(&path))?);

    // The last tick of a second is the furthest from a keyframe.
    let (mut replay, mut rng) = (Replay::open(&path)?, Seed(1).stream(RngStream::World));
    let furthest = (0..TICKS / TICK_RATE).rev().map(|second| (second + 1) * TICK_RATE - 1);
    let ticks = furthest.chain((0..300).map(|_| rng.range(0.0, TICKS.into()) as u32));
    let seeks = ticks.map(|tick| timed_result(|| replay.seek(Ticks(tick))));
    let (seeks, step) = ReferenceStep::around(|| seeks.collect::<Result<Timings, _>>());
    let seeks = seeks?;
    seeks.print_worst("replay: a seek");
    budgets.require_steps("worst seek", seeks.worst(), step.clock, SEEK_BUDGET);
    let (clicks, step) = ReferenceStep::around(|| crate::replay_seek::seeks(&path));
    let clicks = clicks?;
    clicks.print_worst("replay: a click on the timeline, until its scene is built");
    budgets.require_steps("worst seek in the viewer", clicks.worst(), step.clock, SEEK_BUDGET);
    Ok(())
}

fn timed_result<T, E>(work: impl FnOnce() -> Result<T, E>) -> Result<Duration, E> {
    let mut outcome = Ok(());
    let time = timed(|| outcome = work().map(drop));
    outcome.map(|()| time)
}
