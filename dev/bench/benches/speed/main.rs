//! The benchmarks behind `cargo xtask bench`. Each prints its figure, and a missed budget fails the run.
//!
//! Naming some of its parts runs only those.

mod frames;
mod maps;
mod menus;
mod network;
#[cfg(target_os = "linux")]
mod openarena;
mod props;
mod reference;
mod replay_seek;
mod replays;
mod restart;
mod simulation;
mod sound;
mod split_screen;
#[cfg(target_os = "linux")]
mod start;
mod stress_match;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod xvfb;

use std::error::Error;
use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

const PLAYERS: usize = 16;
/// In degrees. Steps of it spread points evenly round a circle.
const GOLDEN_ANGLE: f64 = 137.508;

type BenchResult<T = ()> = Result<T, Box<dyn Error>>;
type Benchmark = fn(&mut Budgets) -> BenchResult;

const BENCHMARKS: &[(&str, Benchmark)] = &[
    ("simulation", simulation::run),
    ("replays", replays::run),
    ("restart", restart::run),
    ("maps", maps::run),
    ("menus", menus::run),
    ("sound", sound::run),
    ("network", network::run),
    ("frames", frames::wgpu),
    ("software", frames::software),
    ("views", split_screen::run),
    #[cfg(target_os = "linux")]
    ("start", start::run),
    #[cfg(target_os = "linux")]
    ("memory", openarena::memory),
    #[cfg(target_os = "linux")]
    ("peer", openarena::frame_rates),
    #[cfg(target_os = "linux")]
    ("window", window::run),
];

fn main() -> ExitCode {
    // Cargo adds `--bench`.
    let named: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    // `window` needs a display. `peer` runs it on one of its own.
    let all: Vec<String> =
        BENCHMARKS.iter().map(|(name, _)| name.to_string()).filter(|name| name != "window").collect();
    let mut budgets = Budgets::default();
    for name in if named.is_empty() { &all } else { &named } {
        let result = match BENCHMARKS.iter().find(|(known, _)| known == name) {
            Some((_, run)) => run(&mut budgets),
            None => Err(format!("there is no such benchmark; try {}", all.join(", ")).into()),
        };
        if let Err(error) = result {
            budgets.missed.push(format!("{name}: {error}"));
        }
    }
    for what in &budgets.missed {
        eprintln!("failed: {what}");
    }
    if budgets.missed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

#[derive(Default)]
struct Budgets {
    missed: Vec<String>,
}

impl Budgets {
    fn require(&mut self, is_met: bool, what: &str) {
        if !is_met {
            self.missed.push(what.to_owned());
        }
    }

    /// Requires `time` to be at most `max_steps` times `step`, a [`ReferenceStep`](reference::ReferenceStep).
    fn require_steps(&mut self, what: &str, time: Duration, step: Duration, max_steps: f64) {
        let steps = time.div_duration_f64(step);
        println!("{:<56} {steps:.1} reference steps of {step:.0?}; the budget is {max_steps}", format!("    {what}"));
        self.require(steps <= max_steps, what);
    }
}

/// Sorted, from the shortest.
struct Timings(Vec<Duration>);

impl FromIterator<Duration> for Timings {
    fn from_iter<I: IntoIterator<Item = Duration>>(times: I) -> Self {
        let mut times = Vec::from_iter(times);
        times.sort();
        Self(times)
    }
}

impl Timings {
    fn percentile(&self, rank: usize) -> Duration {
        self.0[self.0.len() * rank / 100]
    }

    fn worst(&self) -> Duration {
        self.0[self.0.len() - 1]
    }

    fn print_worst(&self, name: &str) {
        println!("{name:<56} median {:>9.1?}   worst {:>7.1?}", self.percentile(50), self.worst());
    }

    fn print(&self, name: &str) {
        println!("{name:<56} median {:>9.1?}   p99 {:>9.1?}", self.percentile(50), self.percentile(99));
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

/// The calling thread's CPU time, which leaves out the time that other programs have the core.
fn cpu_timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = ThreadTime::now();
    (black_box(work()), start.elapsed())
}
