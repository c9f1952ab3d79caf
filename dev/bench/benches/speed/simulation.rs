//! The cost of a tick, and of a second of a bot match.

use std::time::Duration;

use systemflare_arena::Arena;
use systemflare_core::{Seed, TICK_RATE, Tuning};
use systemflare_sim::Level;
use systemflare_tools::BotMatch;

use crate::{BenchResult, Budgets, PLAYERS, props, timed};

/// A whole tick may cost this many bare rapier steps.
const RAPIER_BUDGET: f64 = 1.5;

pub(crate) fn run(budgets: &mut Budgets) -> BenchResult {
    for count in [200, 2000] {
        let [tick, bare] = props::tick_and_bare_step(count);
        let (name, ratio) = (format!("whole tick: 16 players and {count} props awake"), tick.div_duration_f64(bare));
        println!("{name:<56} mean   {tick:>9.1?}   {ratio:.2} times a bare rapier step of {bare:.1?}");
        budgets.require(ratio <= RAPIER_BUDGET, &name);
    }
    println!("{:<56} mean   {:>9.1?}", "a second of a match between 16 bots", bot_match());
    Ok(())
}

/// The bots' thinking included, over five minutes of play.
fn bot_match() -> Duration {
    const SECONDS: u32 = 300;
    let mut game = BotMatch::new(Level::new(Arena::default(), Tuning::default()), PLAYERS, &[], Seed(1));
    timed(|| (0..SECONDS * TICK_RATE).map(|_| game.step().events().len()).sum::<usize>()) / SECONDS
}
