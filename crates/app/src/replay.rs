//! `systemflare replay`: opens the window in a replay, exports a clip of it, or prints its summary.

use std::io::stdout;

use systemflare_game::{Launch, ReplayPlayer};
use systemflare_replay::Replay;
use systemflare_tools::{MatchSummary, write_json_line};

use crate::cli::ReplayArgs;
use crate::error::CliError;
use crate::{clip, window};

pub(crate) fn run(args: &ReplayArgs) -> Result<(), CliError> {
    if let Some(out) = &args.clip.out {
        return clip::run(args, out);
    }
    if !args.summary {
        let player = ReplayPlayer::open(&args.file)?;
        return window::open(&args.window, Launch { replay: Some(player), ..Launch::usual() });
    }
    let mut replay = Replay::open(&args.file)?;
    let summary = MatchSummary::of_replay(&mut replay)?;
    if replay.info().is_truncated {
        let (file, seconds) = (args.file.display(), replay.info().length.seconds());
        eprintln!("warning: {file}: the replay is cut short, so this is a summary of its first {seconds:.0} s");
    }
    Ok(write_json_line(&summary, stdout().lock())?)
}
