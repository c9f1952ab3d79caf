//! `systemflare replay`.

use std::io::stdout;

use systemflare_replay::Replay;
use systemflare_tools::{Summary, write_json_line};

use crate::Failure;
use crate::cli::ReplayArgs;

pub(crate) fn run(args: &ReplayArgs) -> Result<(), Failure> {
    if !args.summary {
        return crate::play::watch(&args.window, &args.file);
    }
    let mut replay = Replay::open(&args.file)?;
    let summary = Summary::of_replay(&mut replay)?;
    if replay.about().is_cut {
        let (file, seconds) = (args.file.display(), replay.about().length.seconds());
        eprintln!("warning: {file}: the replay is cut short, so this is a summary of its first {seconds:.0} s");
    }
    Ok(write_json_line(&summary, stdout().lock())?)
}
