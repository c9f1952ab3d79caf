//! `systemflare sim`: runs a scenario with no window and prints its trace, with a screenshot and its sound if asked.

use std::io::{self, BufWriter, Write, stdout};
use std::path::Path;

use systemflare_audio::{AudioListener, AudioRecorder};
use systemflare_core::PlayerId;
use systemflare_game::Viewport;
use systemflare_scene::{Quality, Renderer, Size};
use systemflare_settings::Comfort;
use systemflare_sim::World;
use systemflare_tools::{Scenario, write_trace_line};

use crate::cli::SimArgs;
use crate::error::CliError;
use crate::media_files::{PngFile, WavFile};
use crate::{console, overwrite};

pub(crate) fn run(args: &SimArgs) -> Result<(), CliError> {
    let mut scenario = Scenario::read(&args.file)?;
    console::warn(scenario.world().level().arena().notes());
    let has_media = args.screenshot.is_some() || args.wav.is_some();
    if has_media && scenario.world().players().is_empty() {
        let file = args.file.display();
        return Err(CliError::Usage(format!("{file}: a screenshot or a recording needs a `[[player]]`")));
    }
    let viewers: Vec<_> = (0..u16::from(args.views)).map(PlayerId).collect();
    let players = scenario.world().players().len();
    if has_media && players < viewers.len() {
        let (file, views) = (args.file.display(), args.views);
        return Err(CliError::Usage(format!("{file}: `--views {views}` needs {views} players, and it has {players}")));
    }
    overwrite::check(
        &[("scenario", Some(&args.file)), ("scenario's arena", scenario.arena_file())],
        &[("--screenshot", args.screenshot.as_deref()), ("--wav", args.wav.as_deref())],
    )?;

    // Everything that can fail to open is opened first, so that its error comes before any output.
    let mut screenshot =
        args.screenshot.as_deref().map(|path| Screenshot::open(path, args, scenario.world(), &viewers)).transpose()?;
    let wav_file = args.wav.as_deref().map(WavFile::create).transpose()?;
    let mut audio = wav_file.map(|file| (file, AudioRecorder::new(scenario.world().seed())));
    let listeners: Vec<_> = viewers.iter().copied().map(AudioListener::Player).collect();

    let mut out = BufWriter::new(stdout().lock());
    let mut traced = Ok(());
    while let Some(world) = scenario.step() {
        traced = traced.and_then(|()| write_trace_line(world, &mut out));
        // A reader that stops early, such as `head`, should not cost the files that were asked for.
        if traced.as_ref().is_err_and(|error| !has_media || error.kind() != io::ErrorKind::BrokenPipe) {
            return Ok(traced?);
        }
        if let Some(screenshot) = &mut screenshot {
            screenshot.viewport.observe(world);
        }
        if let Some((file, recorder)) = &mut audio {
            file.append(recorder.record_split_tick(world, &listeners));
        }
    }

    if let Some(screenshot) = screenshot {
        screenshot.save(scenario.world(), args.size)?;
    }
    if let Some((file, _)) = audio {
        file.save()?;
    }
    Ok(traced.and_then(|()| out.flush())?)
}

/// A screenshot that is yet to be taken. Its viewport must see every tick, for the trails and the particles.
struct Screenshot {
    file: PngFile,
    viewport: Viewport,
    renderer: Box<dyn Renderer>,
}

impl Screenshot {
    fn open(path: &Path, args: &SimArgs, world: &World, viewers: &[PlayerId]) -> Result<Self, CliError> {
        let mut renderer = args.renderer.open_offscreen(args.size, Quality::High)?;
        let file = PngFile::create(path)?;
        Ok(Self { file, viewport: Viewport::split(world, viewers, Comfort::default(), &mut *renderer), renderer })
    }

    fn save(mut self, world: &World, size: Size) -> Result<(), CliError> {
        let scene = self.viewport.build_scene(world, size, &mut *self.renderer);
        self.renderer.draw(&scene)?;
        self.file.save(&self.renderer.read_back()?)
    }
}
