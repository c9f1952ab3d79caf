//! `systemflare match`.

use std::io::stdout;

use indicatif::ProgressBar;
use systemflare_core::{Seed, TICK_RATE, Ticks};
use systemflare_sim::{Level, Mode};
use systemflare_tools::{BotMatch, write_json_line};

use crate::Failure;
use crate::cli::MatchArgs;

pub(crate) fn run(args: &MatchArgs) -> Result<(), Failure> {
    let (arena, tuning) = args.game.load()?;
    let mut game = BotMatch::in_mode(
        Level::new(arena, tuning),
        args.game.mode.map_or(Mode::Deathmatch, Into::into),
        args.bots.into(),
        &args.game.skill,
        Seed(args.seed),
    );
    // It counts seconds of play on standard error, and only if that is a terminal.
    let progress = ProgressBar::new(args.seconds.ceil() as u64);
    for tick in 1..=Ticks::from_seconds(args.seconds).0 {
        game.step();
        if tick.is_multiple_of(TICK_RATE) {
            progress.inc(1);
        }
    }
    progress.finish_and_clear();
    Ok(write_json_line(&game.summary(), stdout().lock())?)
}
