//! `cargo xtask balance`: prints each metric, and fails if one is past its limit.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use balance::{
    BARE_FLOOR, CarrierStrategy, Metric, REFERENCE_ARENAS, SearchGoal, career, challenge, core_run, duel, frames,
    hiding, level, moves, rounds, search, survival, teams, tournament, trials, waves,
};
use clap::{Parser, ValueEnum};
use rayon::prelude::*;
use systemflare_arena::{Arena, match_arenas};
use systemflare_bots::Tactic;
use systemflare_career::{Challenge, Rung};
use systemflare_core::{Seed, Tuning};
use systemflare_datafile::FileError;
use systemflare_sim::{Level, LevelSet};

/// How many input loops each search tries.
const TRIES: usize = 3000;
/// How many matches are played in each arena, and for how many seconds.
const SEEDS: u64 = 5;
const SECONDS: u32 = 300;
/// How many seeds the duel mode is played with. Each gives ten rounds.
const ROUND_SEEDS: u64 = 40;
/// How many hiding places of each kind are tried in each arena.
const HIDING_PLACES: usize = 5;
/// How many times a bot of each skill plays each challenge.
const CHALLENGE_SEEDS: u64 = 8;

/// Looks for cheap ways to win, prints each figure with its limit, and fails if one is missed.
#[derive(Parser)]
#[command(name = "balance", bin_name = "cargo xtask balance")]
struct Options {
    /// Changes to the tuning
    #[arg(long, value_name = "FILE")]
    tuning: Option<PathBuf>,
    /// Measure only this arena: a built-in one, or a file. May be repeated
    #[arg(long = "arena", value_name = "NAME|FILE")]
    arenas: Vec<String>,
    /// Measure only this challenge: a rung of the ladder, or a file
    #[arg(long, value_name = "NAME|FILE", conflicts_with_all = ["tuning", "arenas", "parts"])]
    challenge: Option<PathBuf>,
    /// What to measure. By default every part, or with --arena those that judge an arena
    #[arg(value_name = "PART")]
    parts: Vec<Part>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Part {
    /// Each move's share of the kills, and the pace, falls and stuck bots
    Moves,
    /// The time between kills when two easy bots meet
    Duel,
    /// The length of a round in the duel mode, and each seat's wins in 400
    Rounds,
    /// Places where a camper or a core carrier goes unpunished
    Hiding,
    /// Whether a core carrier wins by circling or by lying still
    Core,
    /// Loops of input that give cheap speed or damage
    Search,
    /// Each team's wins in 40 matches
    Teams,
    /// The length of a survival run in each arena, alone and for four, and whether a wave drags on
    Waves,
    /// The length of a survival run at each skill, and what one move, camping or circling scores
    Survival,
    /// All-round bots against bots with one attack
    Tournament,
    /// Each frame's share of the kills
    Frames,
    /// Whether a crude script wins a Flare
    Trials,
    /// Whether bots win every star of the ladder, and win less often along it
    Career,
}

impl Part {
    /// The others judge the rules, the trials or the ladder.
    fn judges_an_arena(self) -> bool {
        match self {
            Self::Moves | Self::Duel | Self::Hiding | Self::Core | Self::Search | Self::Teams | Self::Waves => true,
            Self::Rounds | Self::Survival | Self::Tournament | Self::Frames | Self::Trials | Self::Career => false,
        }
    }
}

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Whether every metric is within its limit.
fn run(options: &Options) -> Result<bool, String> {
    if let Some(path) = &options.challenge {
        return measure_challenge(path).map_err(|error| error.to_string());
    }
    let tuning = options.tuning.as_deref().map_or_else(|| Ok(Tuning::default()), Tuning::read);
    let tuning = tuning.map_err(|error| error.to_string())?;
    let load = |names: Vec<&str>| names.into_iter().map(|name| level(name, &tuning)).collect::<Result<Vec<_>, _>>();
    let (named, floor) = (load(options.arenas.iter().map(String::as_str).collect())?, level(BARE_FLOOR, &tuning)?);
    let is_wanted = |part: &&Part| match options.parts.as_slice() {
        [] => named.is_empty() || part.judges_an_arena(),
        parts => parts.contains(part),
    };
    let mut all_pass = true;
    for &part in Part::value_variants().iter().filter(is_wanted) {
        let levels = match named.as_slice() {
            [] if part == Part::Rounds => LevelSet::small_arenas(&tuning, Seed(0)).to_vec(),
            [] if part == Part::Survival => vec![Arc::new(Level::new(Arena::default(), tuning.clone()))],
            [] if part.judges_an_arena() => load(match_arenas().collect())?,
            [] => load(REFERENCE_ARENAS.into())?,
            named => named.into(),
        };
        measure(part, &tuning, &levels, named.is_empty().then_some(&floor), &mut |metric| {
            println!("{metric}");
            all_pass &= metric.is_within_limit();
        });
    }
    Ok(all_pass)
}

fn measure_challenge(path: &Path) -> Result<bool, FileError> {
    let read = match path.to_str().and_then(Rung::find) {
        Some(rung) => rung.challenge().clone(),
        None => Arc::new(Challenge::read(path)?),
    };
    read.levels(Seed::default())?;
    let metrics = challenge(&read, CHALLENGE_SEEDS);
    for metric in &metrics {
        println!("{metric}");
    }
    Ok(metrics.iter().all(Metric::is_within_limit))
}

/// Reports each metric as soon as it is known. The search also tries the bare `floor`, if there is one.
fn measure(
    part: Part,
    tuning: &Tuning,
    levels: &[Arc<Level>],
    floor: Option<&Arc<Level>>,
    report: &mut dyn FnMut(Metric),
) {
    let search_for = |goals: &[SearchGoal], level: &Arc<Level>| -> Vec<Metric> {
        goals.par_iter().map(|&goal| search(goal, level, TRIES)).collect()
    };
    let mut report_all = |metrics: Vec<Metric>| {
        for metric in metrics {
            report(metric);
        }
    };
    let (each, strategies) = (levels.iter(), [CarrierStrategy::Circles, CarrierStrategy::Hides]);
    let tactics = [Tactic::Stomp, Tactic::Throw, Tactic::Whip, Tactic::Rail, Tactic::Tether, Tactic::Camp];
    match part {
        Part::Moves => each.flat_map(|level| moves(level, SEEDS, SECONDS)).for_each(report),
        Part::Duel => each.map(|level| duel(level, SEEDS, SECONDS)).for_each(report),
        Part::Rounds => (levels.chunks(LevelSet::MAX_LEN).filter_map(|levels| LevelSet::new(levels.to_vec())))
            .flat_map(|levels| rounds(&levels, ROUND_SEEDS))
            .for_each(report),
        Part::Hiding => each.flat_map(|level| hiding(level, HIDING_PLACES)).for_each(report),
        Part::Core => strategies.into_iter().map(|carrier| core_run(carrier, levels, 2, SECONDS)).for_each(report),
        Part::Search => (floor.into_iter().flat_map(|floor| search_for(&SearchGoal::ALL, floor)))
            .chain(each.flat_map(|level| search_for(&SearchGoal::IN_ARENAS, level)))
            .for_each(report),
        Part::Teams => each.map(teams).for_each(report),
        Part::Waves => each.flat_map(|level| [1, 4].map(|bots| waves(level, bots, 1))).flatten().for_each(report),
        Part::Survival => each.flat_map(|level| survival(level, SEEDS)).for_each(report),
        Part::Tournament => tactics.into_iter().map(|it| tournament(it, levels, SEEDS, SECONDS)).for_each(report),
        Part::Frames => report_all(frames(levels, SEEDS, SECONDS)),
        Part::Trials => report_all(trials(tuning)),
        Part::Career => career(CHALLENGE_SEEDS, report),
    }
}
