//! `systemflare replay`.

use std::io::stdout;

use systemflare_replay::Replay;
use systemflare_tools::{MatchSummary, write_json_line};

use crate::CliError;
use crate::cli::ReplayArgs;

pub(crate) fn run(args: &ReplayArgs) -> Result<(), CliError> {
    if !args.summary {
        return crate::play::watch(&args.window, &args.file);
    }
    let mut replay = Replay::open(&args.file)?;
    let summary = MatchSummary::of_replay(&mut replay)?;
    if replay.info().is_truncated {
        let (file, seconds) = (args.file.display(), replay.info().length.seconds());
        eprintln!("warning: {file}: the replay is cut short, so this is a summary of its first {seconds:.0} s");
    }
    Ok(write_json_line(&summary, stdout().lock())?)
}
