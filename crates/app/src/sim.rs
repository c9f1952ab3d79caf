//! `systemflare sim`.

use std::io::{self, BufWriter, Write, stdout};

use systemflare_audio::Recorder;
use systemflare_game::{Onlooker};
use systemflare_core::PlayerId;
use systemflare_settings::Comfort;
use systemflare_tools::{Scenario, write_trace_line};

use crate::cli::SimArgs;
use crate::media::{PngFile, WavFile};
use crate::{Failure, overwrite};

const WITNESS: PlayerId = PlayerId(0);

pub(crate) fn run(args: &SimArgs) -> Result<(), Failure> {
    let mut scenario = Scenario::read(&args.file)?;
    let has_media = args.screenshot.is_some() || args.wav.is_some();
    if has_media && scenario.world().players().is_empty() {
        return Err(Failure::Usage(format!(
            "{}: a screenshot or a recording needs a `[[player]]`",
            args.file.display()
        )));
    }

    overwrite::check(
        &[("scenario", Some(&args.file)), ("scenario's arena", scenario.arena_file())],
        &[("--screenshot", args.screenshot.as_deref()), ("--wav", args.wav.as_deref())],
    )?;

    // Everything that can be refused is opened first, so that a refusal comes before any output.
    let mut camera = None;
    if let Some(path) = &args.screenshot {
        let mut renderer = args.renderer.offscreen(args.size)?;
        camera = Some((
            PngFile::create(path)?,
            Onlooker::new(scenario.world(), WITNESS, Comfort::default(), &mut *renderer),
            renderer,
        ));
    }
    let mut tape = args
        .wav
        .as_deref()
        .map(WavFile::create)
        .transpose()?
        .map(|file| (file, Recorder::new(scenario.world().seed())));

    let mut out = BufWriter::new(stdout().lock());
    let mut traced = Ok(());
    while let Some(world) = scenario.step() {
        traced = traced.and_then(|()| write_trace_line(world, &mut out));
        // A reader that stops early, such as `head`, should not cost the files that were asked for.
        if traced.as_ref().is_err_and(|error| !has_media || error.kind() != io::ErrorKind::BrokenPipe) {
            return Ok(traced?);
        }
        if let Some((_, view, _)) = &mut camera {
            view.observe(world);
        }
        if let Some((file, recorder)) = &mut tape {
            file.append(recorder.hear(world, WITNESS));
        }
    }

    if let Some((file, mut view, mut renderer)) = camera {
        let scene = view.scene(scenario.world(), args.size, &mut *renderer);
        renderer.draw(&scene)?;
        file.save(&renderer.read_back()?)?;
    }
    if let Some((file, _)) = tape {
        file.save()?;
    }
    Ok(traced.and_then(|()| out.flush())?)
}
