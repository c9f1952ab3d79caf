//! The benchmarks behind `cargo xtask bench`. Each prints its figure, and a missed budget fails the run.
//!
//! Naming some of its parts runs only those.

mod frames;
mod network;
#[cfg(target_os = "linux")]
mod openarena;
mod props;
mod replay_seek;
mod replays;
mod restart;
mod sound;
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

use systemflare_arena::Arena;
use systemflare_core::{Aim, Seed, TICK_RATE, Tuning};
use systemflare_sim::{Action, Command, Level, Mode, World};
use systemflare_tools::BotMatch;

const PLAYERS: usize = 16;
/// A whole tick may cost this many bare rapier steps.
const RAPIER_BUDGET: f64 = 1.5;

type BenchResult<T = ()> = Result<T, Box<dyn Error>>;
type Benchmark = fn(&mut Budgets) -> BenchResult;

const BENCHMARKS: &[(&str, Benchmark)] = &[
    ("simulation", simulation),
    ("replays", replays::run),
    ("restart", restart::run),
    ("sound", sound::run),
    ("network", network::run),
    ("frames", frames::wgpu),
    ("software", frames::software),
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
}

fn simulation(budgets: &mut Budgets) -> BenchResult {
    for count in [200, 2000] {
        let [tick, bare] = props::tick_and_bare_step(count);
        let (name, ratio) = (format!("whole tick: 16 players and {count} props awake"), tick.div_duration_f64(bare));
        println!("{name:<56} mean   {tick:>9.1?}   {ratio:.2} times a bare rapier step of {bare:.1?}");
        budgets.require(ratio <= RAPIER_BUDGET, &name);
    }
    println!("{:<56} mean   {:>9.1?}", "a second of a match between 16 bots", bot_match());
    Ok(())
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

fn world_with_players(arena: Arena, tuning: Tuning) -> World {
    let mut world = World::new(Level::new(arena, tuning), Mode::Roam, Seed(1));
    for _ in 0..PLAYERS {
        world.spawn_player();
    }
    world
}

/// Everybody runs, turns, dashes, slides, jumps and swings, out of phase with the others.
fn commands(world: &World) -> [Command; PLAYERS] {
    std::array::from_fn(|player| {
        let phase = world.next_tick().0 + 53 * player as u64;
        let every = |period: u64, held: u64| phase % period < held;
        let aim = Aim::new(phase as f64 * 0.4, 25.0 * (phase as f64 / 90.0).sin());
        let held = [
            (Action::Dash, every(150, 2)),
            (Action::Slide, every(170, 110)),
            (Action::Jump, every(230, 2)),
            (Action::Hook, every(190, 100)),
        ];
        Command::new(aim, [0.0, 1.0], held.into_iter().filter_map(|(action, down)| down.then_some(action)).collect())
    })
}

/// The bots' thinking included, over five minutes of play.
fn bot_match() -> Duration {
    const SECONDS: u32 = 300;
    let mut game = BotMatch::new(Level::new(Arena::default(), Tuning::default()), PLAYERS, &[], Seed(1));
    timed(|| (0..SECONDS * TICK_RATE).map(|_| game.step().events().len()).sum::<usize>()) / SECONDS
}
