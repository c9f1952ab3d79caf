//! `systemflare replay --clip`: writes a part of a replay as a GIF or an MP4, with no display.

use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use clap::{Args, value_parser};
use indicatif::ProgressBar;
use systemflare_clip::{ClipFormat, ClipSpec};
use systemflare_core::{PlayerId, TICK_RATE, Ticks};
use systemflare_game::{CaptureError, ClipRequest, SpectatorCamera, write_clip};
use systemflare_replay::{MAX_REPLAY_LENGTH, Replay};
use systemflare_scene::Quality;
use systemflare_settings::Settings;
use systemflare_store::OutputFile;

use crate::cli::ReplayArgs;
use crate::error::CliError;
use crate::{highlight, overwrite};

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Args)]
#[command(next_help_heading = "Clips")]
pub(crate) struct ClipArgs {
    /// Write a GIF, or with ffmpeg an MP4 with sound, and open no window; --size, --quality and --renderer are then the
    /// clip's [default: 640x360 for a GIF, 1280x720 for an MP4; high]
    #[arg(id = "clip", long, value_name = "OUT.gif|OUT.mp4", conflicts_with_all = ["summary", "fullscreen", "trace"])]
    pub(crate) out: Option<PathBuf>,
    /// Where the clip starts, in seconds into the replay [default: 0]
    #[arg(long, value_name = "S", value_parser = parse_position, requires = "clip")]
    from: Option<Ticks>,
    /// Where it ends [default: with the replay]
    #[arg(long, value_name = "S", value_parser = parse_position, requires = "clip")]
    to: Option<Ticks>,
    /// In place of --from and --to, the five seconds with the most speed and kills, through the best player's eyes
    #[arg(long, requires = "clip", conflicts_with_all = ["from", "to"])]
    highlight: bool,
    /// Whose eyes it is seen through, by their id in the summary [default: whoever recorded it, or 0]
    #[arg(long, value_name = "N", requires = "clip")]
    player: Option<u16>,
    /// Frames a second: 20 to 50 for a GIF, and to 60 for an MP4 [default: 25; 60]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(20..=60), requires = "clip")]
    fps: Option<u32>,
    /// Leave out the HUD
    #[arg(long, requires = "clip")]
    no_hud: bool,
}

pub(crate) fn run(args: &ReplayArgs, out: &Path) -> Result<(), CliError> {
    let refuse = |cause: String| CliError::Usage(format!("{}: {cause}", out.display()));
    let format = ClipFormat::of_path(out).ok_or_else(|| refuse("a clip's name must end in .gif or .mp4".into()))?;
    let standard = ClipSpec::standard(format);
    let (size, frame_rate) = (args.window.size.unwrap_or(standard.size), args.clip.fps.unwrap_or(standard.frame_rate));
    let spec = ClipSpec { format, size, frame_rate };
    spec.check().map_err(|error| refuse(error.to_string()))?;

    let mut replay = Replay::open(&args.file)?;
    let (player, range) =
        if args.clip.highlight { find_highlight(args, &mut replay)? } else { given_part(args, &mut replay)? };
    let camera = SpectatorCamera::Player(player);
    let request = ClipRequest { range, camera, shows_hud: !args.clip.no_hud, spec, settings: Settings::default() };
    overwrite::check(&[("replay", Some(&args.file))], &[("--clip", Some(out))])?;

    let mut renderer =
        args.window.renderer.open_offscreen(size, args.window.quality.map_or(Quality::High, Into::into))?;
    // Without the handler, Ctrl+C would leave the unfinished files behind.
    let _ = ctrlc::try_set_handler(|| IS_INTERRUPTED.store(true, Ordering::Relaxed));
    let file = OutputFile::open(out).map_err(|cause| CliError::Save { path: out.to_owned(), cause: cause.into() })?;
    // It counts percent on standard error, and only if that is a terminal.
    let progress = ProgressBar::new(100);
    let written = write_clip(replay, &request, file, &mut *renderer, &mut |fraction| {
        progress.set_position((fraction * 100.0) as u64);
        if IS_INTERRUPTED.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    progress.finish_and_clear();
    // Ctrl+C stops ffmpeg too, whose error would mislead.
    let cause = |error| if IS_INTERRUPTED.load(Ordering::Relaxed) { CaptureError::Cancelled } else { error };
    written.map_err(|error| refuse(cause(error).to_string()))
}

fn given_part(args: &ReplayArgs, replay: &mut Replay) -> Result<(PlayerId, Range<Ticks>), CliError> {
    let range = range(args, replay)?;
    replay.seek(range.start)?;
    Ok((player(args, replay)?, range))
}

/// It says what it chose, as options that can be adjusted.
fn find_highlight(args: &ReplayArgs, replay: &mut Replay) -> Result<(PlayerId, Range<Ticks>), CliError> {
    let Some((player, range)) = highlight::find(replay, args.clip.player.map(PlayerId))? else {
        let who = args.clip.player.map_or("any player".to_owned(), |id| format!("player {id}"));
        return Err(CliError::Usage(format!("{}: it does not have five seconds of {who}", args.file.display())));
    };
    eprintln!(
        "The highlight is --from {:.2} --to {:.2} --player {}",
        range.start.seconds(),
        range.end.seconds(),
        player.0
    );
    Ok((player, range))
}

fn range(args: &ReplayArgs, replay: &Replay) -> Result<Range<Ticks>, CliError> {
    let length = replay.info().length;
    let (start, end) = (args.clip.from.unwrap_or_default(), args.clip.to.unwrap_or(length));
    // Rounded down, so that it can be given as `--to`.
    let seconds = f64::from(length.0 * 100 / TICK_RATE) / 100.0;
    let past_end =
        |option| format!("{}: `{option}` is past the end of the replay, at {seconds} s", args.file.display());
    Err(CliError::Usage(if start >= length {
        past_end("--from")
    } else if end > length {
        past_end("--to")
    } else if end <= start {
        "`--to` must be later than `--from`".to_owned()
    } else if end.0 - start.0 > ClipRequest::MAX_LENGTH.0 {
        format!("{}; choose a part with `--from` and `--to`", CaptureError::TooLong)
    } else {
        return Ok(start..end);
    }))
}

/// `replay` is at the start of the clip.
fn player(args: &ReplayArgs, replay: &Replay) -> Result<PlayerId, CliError> {
    let Some(id) = args.clip.player else { return Ok(replay.info().owner.unwrap_or(PlayerId(0))) };
    let cause = match replay.world().players().get(usize::from(id)) {
        Some(player) if player.is_present() => return Ok(PlayerId(id)),
        Some(_) => format!("player {id} is not in the match when the clip starts"),
        None => format!("there is no player {id}; the ids are from 0 to {}", replay.info().players - 1),
    };
    Err(CliError::Usage(format!("{}: {cause}", args.file.display())))
}

fn parse_position(text: &str) -> Result<Ticks, String> {
    let most = MAX_REPLAY_LENGTH.0 / TICK_RATE;
    let seconds = text.parse().ok().filter(|seconds| (0.0..=f64::from(most)).contains(seconds));
    seconds.map(Ticks::from_seconds).ok_or_else(|| format!("expected a number of seconds from 0 to {most}"))
}
