//! `systemflare match`: plays bots against each other with no window, and prints a summary.

use std::io::stdout;

use indicatif::ProgressBar;
use systemflare_bots::BotProfile;
use systemflare_core::{Seed, TICK_RATE, Ticks};
use systemflare_replay::MAX_REPLAY_LENGTH;
use systemflare_sim::{Level, Mode};
use systemflare_tools::{BotMatch, write_json_line};

use crate::cli::{MatchArgs, check_player_count};
use crate::error::CliError;
use crate::overwrite;

pub(crate) fn run(args: &MatchArgs) -> Result<(), CliError> {
    let mode = args.game.mode_or(Mode::Deathmatch);
    let (usual_bots, usual_seconds) = if mode.info().has_waves { (1, 3600.0) } else { (8, 300.0) };
    let (bots, seconds) = (args.bots.unwrap_or(usual_bots).into(), args.seconds.unwrap_or(usual_seconds));
    check_player_count(mode, bots)?;
    let length = Ticks::from_seconds(seconds);
    if args.record.is_some() && length > MAX_REPLAY_LENGTH {
        return Err(CliError::Usage(format!(
            "`--record` takes at most {} seconds of play",
            MAX_REPLAY_LENGTH.0 / TICK_RATE
        )));
    }
    let (arena, tuning) = args.game.load()?;
    let tuning = tuning.mutated(args.game.mutators()?);
    let [arena_file, tuning_file] = args.game.files();
    overwrite::check(
        &[("arena", arena_file.as_deref()), ("tuning", tuning_file.as_deref())],
        &[("--record", args.record.as_deref())],
    )?;
    let mut bot_match = BotMatch::with_profiles(
        Level::new(arena, tuning),
        mode,
        &BotProfile::round_robin(bots, &args.game.skill, &args.frames),
        Seed(args.seed),
    );
    let mut recorder = args.record.as_deref().map(|path| bot_match.recorder(path)).transpose()?;
    // It counts seconds of play on standard error, and only if that is a terminal.
    let progress = ProgressBar::new(seconds.ceil() as u64);
    for tick in 1..=length.0 {
        let world = bot_match.step();
        if let Some(recorder) = &mut recorder {
            recorder.record(world)?;
        }
        if tick.is_multiple_of(TICK_RATE) {
            progress.inc(1);
        }
        if bot_match.is_over() {
            break;
        }
    }
    progress.finish_and_clear();
    if let Some(recorder) = recorder {
        recorder.finish()?;
    }
    Ok(write_json_line(&bot_match.summary(), stdout().lock())?)
}
