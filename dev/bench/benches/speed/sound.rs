//! What sound costs in a match of sixteen hard bots, on the game's thread and on the device's.

use std::hint::black_box;
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use systemflare_arena::Arena;
use systemflare_audio::{AudioDevice, AudioOutput, DeviceRequest, SAMPLE_RATE};
use systemflare_core::{PlayerId, Seed, Skill, TICK_RATE, Tuning};
use systemflare_sim::Level;
use systemflare_tools::BotMatch;

use crate::BenchResult;

const TICKS: u32 = 60 * TICK_RATE;
/// The same match is played this often, and each tick counts at its quickest, which leaves out other programs' work.
const RUNS: usize = 3;

struct NullDevice;

impl AudioDevice for NullDevice {
    fn is_current(&self) -> bool {
        true
    }
}

fn keep_fastest(best: &mut Duration, work: impl FnOnce()) {
    let start = Instant::now();
    work();
    *best = start.elapsed().min(*best);
}

pub(crate) fn run(_: &mut crate::Budgets) -> BenchResult {
    let mut times = [(); 2].map(|()| vec![Duration::MAX; TICKS as usize]);
    for _ in 0..RUNS {
        let mut game = BotMatch::new(Level::new(Arena::default(), Tuning::default()), 16, &[Skill::Hard], Seed(1));
        let (opened, requests) = channel();
        let mut output =
            AudioOutput::with_device(Seed(1), move |request| opened.send(request).ok().map(|()| NullDevice));
        let DeviceRequest { mut mix, .. } = requests.recv()?;
        let [game_thread, audio_thread] = &mut times;
        for (game_thread, audio_thread) in game_thread.iter_mut().zip(audio_thread) {
            let world = game.step();
            keep_fastest(game_thread, || output.play_tick(world, PlayerId(0)));
            keep_fastest(audio_thread, || {
                _ = black_box(mix.by_ref().take((2 * SAMPLE_RATE / TICK_RATE) as usize).sum::<f32>())
            });
        }
    }
    let percent = |tick: Duration| tick.as_secs_f64() * f64::from(TICK_RATE) * 100.0;
    for (thread, mut times) in ["game", "audio"].iter().zip(times) {
        times.sort();
        let (mean, busy) = (times.iter().sum::<Duration>() / TICKS, times[times.len() * 99 / 100]);
        println!(
            "sound, on the {thread} thread: {:.2} % of a core, and under {:.2} % on 99 ticks in 100",
            percent(mean),
            percent(busy)
        );
    }
    Ok(())
}
