//! `systemflare sim`.

use std::io::{self, BufWriter, Write, stdout};

use systemflare_audio::AudioRecorder;
use systemflare_core::PlayerId;
use systemflare_game::Viewport;
use systemflare_settings::Comfort;
use systemflare_tools::{Scenario, write_trace_line};

use crate::cli::SimArgs;
use crate::media_files::{PngFile, WavFile};
use crate::{CliError, overwrite};

const VIEWER: PlayerId = PlayerId(0);

pub(crate) fn run(args: &SimArgs) -> Result<(), CliError> {
    let mut scenario = Scenario::read(&args.file)?;
    let has_media = args.screenshot.is_some() || args.wav.is_some();
    if has_media && scenario.world().players().is_empty() {
        return Err(CliError::Usage(format!(
            "{}: a screenshot or a recording needs a `[[player]]`",
            args.file.display()
        )));
    }

    overwrite::check(
        &[("scenario", Some(&args.file)), ("scenario's arena", scenario.arena_file())],
        &[("--screenshot", args.screenshot.as_deref()), ("--wav", args.wav.as_deref())],
    )?;

    // Everything that can be refused is opened first, so that a refusal comes before any output.
    let mut screenshot = None;
    if let Some(path) = &args.screenshot {
        let mut renderer = args.renderer.open_offscreen(args.size)?;
        screenshot = Some((
            PngFile::create(path)?,
            Viewport::new(scenario.world(), VIEWER, Comfort::default(), &mut *renderer),
            renderer,
        ));
    }
    let mut audio = args
        .wav
        .as_deref()
        .map(WavFile::create)
        .transpose()?
        .map(|file| (file, AudioRecorder::new(scenario.world().seed())));

    let mut out = BufWriter::new(stdout().lock());
    let mut traced = Ok(());
    while let Some(world) = scenario.step() {
        traced = traced.and_then(|()| write_trace_line(world, &mut out));
        // A reader that stops early, such as `head`, should not cost the files that were asked for.
        if traced.as_ref().is_err_and(|error| !has_media || error.kind() != io::ErrorKind::BrokenPipe) {
            return Ok(traced?);
        }
        if let Some((_, view, _)) = &mut screenshot {
            view.observe(world);
        }
        if let Some((file, recorder)) = &mut audio {
            file.append(recorder.record_tick(world, VIEWER));
        }
    }

    if let Some((file, mut view, mut renderer)) = screenshot {
        let scene = view.build_scene(scenario.world(), args.size, &mut *renderer);
        renderer.draw(&scene)?;
        file.save(&renderer.read_back()?)?;
    }
    if let Some((file, _)) = audio {
        file.save()?;
    }
    Ok(traced.and_then(|()| out.flush())?)
}
