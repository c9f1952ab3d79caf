//! `systemflare match`: plays bots against each other with no window, and prints a summary.

use std::io::stdout;

use indicatif::ProgressBar;
use systemflare_bots::BotProfile;
use systemflare_core::{Seed, TICK_RATE, Ticks};
use systemflare_replay::MAX_REPLAY_LENGTH;
use systemflare_sim::{Level, Mode};
use systemflare_tools::{BotMatch, write_json_line};

use crate::cli::MatchArgs;
use crate::error::CliError;
use crate::overwrite;

pub(crate) fn run(args: &MatchArgs) -> Result<(), CliError> {
    let length = Ticks::from_seconds(args.seconds);
    if args.record.is_some() && length > MAX_REPLAY_LENGTH {
        return Err(CliError::Usage(format!(
            "`--record` takes at most {} seconds of play",
            MAX_REPLAY_LENGTH.0 / TICK_RATE
        )));
    }
    let (arena, tuning) = args.game.load()?;
    let [arena_file, tuning_file] = args.game.files();
    overwrite::check(
        &[("arena", arena_file.as_deref()), ("tuning", tuning_file.as_deref())],
        &[("--record", args.record.as_deref())],
    )?;
    let mut bot_match = BotMatch::with_profiles(
        Level::new(arena, tuning),
        args.game.mode_or(Mode::Deathmatch),
        &BotProfile::round_robin(args.bots.into(), &args.game.skill, &args.frames),
        Seed(args.seed),
    );
    let mut recorder = args.record.as_deref().map(|path| bot_match.recorder(path)).transpose()?;
    // It counts seconds of play on standard error, and only if that is a terminal.
    let progress = ProgressBar::new(args.seconds.ceil() as u64);
    for tick in 1..=length.0 {
        let world = bot_match.step();
        if let Some(recorder) = &mut recorder {
            recorder.record(world)?;
        }
        if tick.is_multiple_of(TICK_RATE) {
            progress.inc(1);
        }
    }
    progress.finish_and_clear();
    if let Some(recorder) = recorder {
        recorder.finish()?;
    }
    Ok(write_json_line(&bot_match.summary(), stdout().lock())?)
}
