//! The benchmarks behind `cargo xtask bench`. Each prints its figure, and a missed budget fails the run.
//!
//! Naming some of its parts runs only those.

mod battle;
mod desktop;
mod frames;
mod network;
mod peer;
mod props;
mod replays;
mod restart;
mod sound;
#[cfg(target_os = "linux")]
mod start;
mod viewer;
mod window;

use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use systemflare_arena::Arena;
use systemflare_core::{Aim, Seed, TICK_RATE, Tuning};
use systemflare_sim::{Action, Command, Level, Mode, World};
use systemflare_tools::BotMatch;

const PLAYERS: usize = 16;
const PREDICTION_BUDGET: Duration = Duration::from_millis(2);
/// A whole tick may cost this many bare rapier steps.
const RAPIER_BUDGET: f64 = 1.5;

fn main() -> ExitCode {
    // Cargo adds `--bench`.
    let named: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let mut verdict = Verdict::default();
    let all = ["simulation", "replays", "restart", "sound", "network", "frames", "software", "start", "memory", "peer"]
        .map(String::from);
    for name in if named.is_empty() { &all[..] } else { &named } {
        match name.as_str() {
            "simulation" => simulation(&mut verdict),
            "replays" => replays::run(&mut verdict).unwrap_or_else(|error| verdict.require(false, &error.to_string())),
            "restart" => restart::run(&mut verdict).unwrap_or_else(|error| verdict.require(false, &error.to_string())),
            "sound" => sound::run().unwrap_or_else(|error| verdict.require(false, &error.to_string())),
            "network" => network::run(&mut verdict),
            "frames" => frames::run(&mut verdict),
            "software" => frames::software().unwrap_or_else(|error| verdict.require(false, &error.to_string())),
            #[cfg(target_os = "linux")]
            "start" => start::run(&mut verdict).unwrap_or_else(|error| verdict.require(false, &error.to_string())),
            "memory" if cfg!(target_os = "linux") => {
                peer::memory(&mut verdict).unwrap_or_else(|error| verdict.require(false, &error.to_string()))
            }
            _ if ["start", "memory"].contains(&name.as_str()) => println!("{name}: skipped, because it needs Xvfb"),
            "peer" => peer::run(&mut verdict),
            window::ARGUMENT => window::run().unwrap_or_else(|error| verdict.require(false, &error.to_string())),
            _ => verdict.require(false, &format!("there is no benchmark `{name}`; try {}", all.join(", "))),
        }
    }
    verdict.missed.iter().for_each(|what| eprintln!("failed: {what}"));
    if verdict.missed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

#[derive(Default)]
struct Verdict {
    missed: Vec<String>,
}

impl Verdict {
    fn require(&mut self, holds: bool, what: &str) {
        self.missed.extend((!holds).then(|| what.to_owned()));
    }
}

fn simulation(verdict: &mut Verdict) {
    let prediction = prediction();
    prediction.print("prediction: copy, then 12 ticks of 16 players");
    verdict.require(prediction.percentile(99) < PREDICTION_BUDGET, "prediction");

    for count in [200, 2000] {
        let [tick, bare] = props::tick_and_bare_step(count);
        let (name, ratio) = (format!("whole tick: 16 players and {count} props awake"), tick.div_duration_f64(bare));
        println!("{name:<56} mean   {tick:>9.1?}   {ratio:.2} times a bare rapier step of {bare:.1?}");
        verdict.require(ratio <= RAPIER_BUDGET, &name);
    }
    println!("{:<56} mean   {:>9.1?}", "a second of a match between 16 bots", bot_match());
}

/// From the shortest.
struct Times(Vec<Duration>);

impl FromIterator<Duration> for Times {
    fn from_iter<I: IntoIterator<Item = Duration>>(times: I) -> Self {
        let mut times = Vec::from_iter(times);
        times.sort();
        Self(times)
    }
}

impl Times {
    /// Keeps what `measure` returns on each of `rounds` calls.
    fn of(rounds: usize, measure: impl FnMut() -> Duration) -> Self {
        std::iter::repeat_with(measure).take(rounds).collect()
    }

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

fn busy_world() -> World {
    let mut world = world_with_players(Arena::default(), Tuning::default());
    world.add_arena_props();
    world
}

/// Everybody runs, turns, dashes, slides, jumps and swings, each to a different beat.
fn commands(world: &World) -> [Command; PLAYERS] {
    std::array::from_fn(|player| {
        let beat = world.next_tick().0 + 53 * player as u64;
        let every = |period: u64, held: u64| beat % period < held;
        let aim = Aim::new(beat as f64 * 0.4, 25.0 * (beat as f64 / 90.0).sin());
        let held = [
            (Action::Dash, every(150, 2)),
            (Action::Slide, every(170, 110)),
            (Action::Jump, every(230, 2)),
            (Action::Hook, every(190, 100)),
        ];
        Command::new(aim, [0.0, 1.0], held.into_iter().filter_map(|(action, down)| down.then_some(action)).collect())
    })
}

/// From each state of a minute's play, as a client would after every snapshot.
fn prediction() -> Times {
    let mut world = busy_world();
    Times::of(7200, || {
        let commands = commands(&world);
        world.step(&commands);
        timed(|| {
            let (mut actors, mut events) = (world.actors().clone(), Vec::new());
            (0..12).for_each(|_| actors.step(&commands, world.level(), &mut events));
            actors
        })
    })
}

/// The bots' thinking included, over five minutes of play.
fn bot_match() -> Duration {
    const SECONDS: u32 = 300;
    let mut game = BotMatch::new(Level::new(Arena::default(), Tuning::default()), PLAYERS, &[], Seed(1));
    timed(|| (0..SECONDS * TICK_RATE).map(|_| game.step().events().len()).sum::<usize>()) / SECONDS
}
