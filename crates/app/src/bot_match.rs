//! `systemflare match`: plays bots against each other with no window, and prints a summary.

use std::io::stdout;

use indicatif::ProgressBar;
use systemflare_bots::BotProfile;
use systemflare_core::{Seed, TICK_RATE, Ticks};
use systemflare_replay::MAX_REPLAY_LENGTH;
use systemflare_sim::{Level, LevelSet, Mode};
use systemflare_tools::{BotMatch, write_json_line};

use crate::cli::{MatchArgs, check_player_count};
use crate::error::CliError;
use crate::overwrite;

pub(crate) fn run(args: &MatchArgs) -> Result<(), CliError> {
    let mode = args.game.mode_or(Mode::Deathmatch);
    let (usual_bots, usual_seconds) = if mode.info().has_waves { (1, 3600.0) } else { (8, 300.0) };
    let seconds = args.seconds.unwrap_or(usual_seconds);
    check_player_count(mode, args.bots.map_or(0, Into::into))?;
    let team_size = args.game.team_size(mode, args.bots.map_or(0, Into::into))?;
    if mode.info().has_rounds && args.bots == Some(1) {
        return Err(CliError::Usage("a duel needs at least two bots".to_owned()));
    }
    let length = Ticks::from_seconds(seconds);
    if args.record.is_some() && length > MAX_REPLAY_LENGTH {
        return Err(CliError::Usage(format!(
            "`--record` takes at most {} seconds of play",
            MAX_REPLAY_LENGTH.0 / TICK_RATE
        )));
    }
    let (arena, tuning) = args.game.load()?;
    let mut tuning = tuning.mutated(args.game.mutators()?);
    tuning.duel.team_size = team_size.unwrap_or(tuning.duel.team_size);
    let usual_bots = if mode.info().has_rounds { 2 * tuning.duel.team_size as usize } else { usual_bots };
    let bots = args.bots.map_or(usual_bots, Into::into);
    let [arena_file, tuning_file] = args.game.files();
    overwrite::check(
        &[("arena", arena_file.as_deref()), ("tuning", tuning_file.as_deref())],
        &[("--record", args.record.as_deref())],
    )?;
    let levels = if args.game.rotates_arenas(mode) {
        LevelSet::small_arenas(&tuning, Seed(args.seed))
    } else {
        Level::new(arena, tuning).into()
    };
    let mut bot_match = BotMatch::with_profiles(
        levels,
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
