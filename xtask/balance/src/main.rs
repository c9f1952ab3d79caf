//! `cargo xtask balance [--tuning FILE] [PART]...`: prints each metric, and fails if one is past its limit.

use std::process::ExitCode;

use balance::{
    ARENAS, BARE_FLOOR, CarrierStrategy, Metric, SearchGoal, core_run, duel, frames, level, moves, search, tournament,
};
use rayon::prelude::*;
use systemflare_bots::Tactic;
use systemflare_core::Tuning;

const PARTS: [&str; 6] = ["tournament", "moves", "search", "frames", "core", "duel"];
/// How many input loops each search tries.
const TRIES: usize = 3000;
/// How many matches are played in each arena, and for how many seconds.
const SEEDS: u64 = 5;
const SECONDS: u32 = 300;

fn main() -> ExitCode {
    let mut parts: Vec<String> = std::env::args().skip(1).collect();
    let tuning = match parts.first().map(String::as_str) {
        Some("--tuning") if parts.len() > 1 => Tuning::read(parts.drain(..2).as_slice()[1].as_ref()),
        _ => Ok(Tuning::default()),
    };
    let Ok(tuning) = tuning.inspect_err(|error| eprintln!("error: {error}")) else { return ExitCode::FAILURE };
    if let Some(unknown) = parts.iter().find(|part| !PARTS.contains(&part.as_str())) {
        eprintln!("error: there is no part `{unknown}`; there are {}", PARTS.join(", "));
        return ExitCode::from(2);
    }
    let mut all_pass = true;
    for part in PARTS.into_iter().filter(|part| parts.is_empty() || parts.iter().any(|wanted| wanted == part)) {
        for metric in measure(part, &tuning) {
            println!("{metric}");
            all_pass &= metric.is_within_limit();
        }
    }
    if all_pass { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn measure(part: &str, tuning: &Tuning) -> Vec<Metric> {
    let levels = ARENAS.map(|arena| level(arena, tuning));
    match part {
        "search" => {
            let floor = level(BARE_FLOOR, tuning);
            let on_floor = SearchGoal::ALL.map(|goal| (goal, &floor));
            let in_arenas =
                SearchGoal::IN_ARENAS.into_iter().flat_map(|it| levels.iter().map(move |level| (it, level)));
            let searches: Vec<_> = on_floor.into_iter().chain(in_arenas).collect();
            searches.into_par_iter().map(|(goal, level)| search(goal, level, TRIES)).collect()
        }
        "moves" => levels.iter().flat_map(|level| moves(level, SEEDS, SECONDS)).collect(),
        "tournament" => {
            let tactics = [Tactic::Stomp, Tactic::Throw, Tactic::Whip, Tactic::Rail, Tactic::Tether, Tactic::Camp];
            tactics.map(|tactic| tournament(tactic, &levels, SEEDS, SECONDS)).into()
        }
        "frames" => frames(&levels, SEEDS, SECONDS),
        "core" => [CarrierStrategy::Circles, CarrierStrategy::Hides]
            .map(|carrier| core_run(carrier, &levels, 2, SECONDS))
            .into(),
        _ => levels.par_iter().map(|level| duel(level, SEEDS, SECONDS)).collect(),
    }
}
