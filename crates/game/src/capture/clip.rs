//! Draws and records a part of a replay, frame by frame, into a clip.

use std::io;
use std::ops::{ControlFlow, Range};

use systemflare_audio::{AudioRecorder, SAMPLE_RATE};
use systemflare_clip::{ClipEncoder, ClipSpec, EncodeError};
use systemflare_core::{TICK_RATE, Ticks};
use systemflare_datafile::FileError;
use systemflare_replay::Replay;
use systemflare_scene::{RenderError, Renderer};
use systemflare_settings::Settings;
use systemflare_store::OutputFile;
use systemflare_ui::{Canvas, Hud, Overlay, SpectatorHud, TimelineKill};

use crate::spectator::{KillScan, Playback, PlaybackViews, SpectatorCamera};

/// Playing starts this long before the clip, so that it opens with trails, ragdolls and sounds under way.
const PRE_ROLL: Ticks = Ticks(3 * TICK_RATE);
/// Up to this height, the HUD is enlarged so that it can still be read.
const SMALL_HEIGHT: u32 = 540;
const SMALL_INTERFACE_SCALE: f64 = 1.1;

/// What to make a clip of.
#[derive(Debug, Clone)]
pub struct ClipRequest {
    /// Positions in the replay.
    pub range: Range<Ticks>,
    pub camera: SpectatorCamera,
    pub shows_hud: bool,
    pub spec: ClipSpec,
    /// For the comfort effects, the colours and the HUD. The sound is always at its standard volume.
    pub settings: Settings,
}

impl ClipRequest {
    pub const MAX_LENGTH: Ticks = Ticks(600 * TICK_RATE);
}

/// Why a clip or a screenshot was not saved.
#[derive(Debug, thiserror::Error)]
pub enum CaptureError {
    #[error("it was cancelled")]
    Cancelled,
    #[error("a clip is at most {} minutes long", ClipRequest::MAX_LENGTH.0 / TICK_RATE / 60)]
    TooLong,
    #[error(transparent)]
    Replay(#[from] FileError),
    #[error(transparent)]
    Render(#[from] RenderError),
    #[error(transparent)]
    Encode(#[from] EncodeError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Writes the clip to `file`, whole or not at all. `renderer` must be offscreen, and of the clip's size.
///
/// `report` often gets the fraction that is done, and may cancel.
pub fn write_clip(
    mut replay: Replay,
    request: &ClipRequest,
    file: OutputFile,
    renderer: &mut dyn Renderer,
    report: &mut dyn FnMut(f64) -> ControlFlow<()>,
) -> Result<(), CaptureError> {
    let ClipRequest { range: Range { start, end }, spec, .. } = *request;
    let length = Ticks(end.0.saturating_sub(start.0));
    if length > ClipRequest::MAX_LENGTH {
        return Err(CaptureError::TooLong);
    }
    let mut report = |fraction| report(fraction).continue_value().ok_or(CaptureError::Cancelled);
    let mut encoder = ClipEncoder::new(spec, SAMPLE_RATE, file)?;

    // Streaks and revenge depend on every kill so far.
    let (mut scan, mut kills) = (KillScan::default(), Vec::new());
    replay.seek(Ticks::ZERO)?;
    while replay.position().0 + PRE_ROLL.0 < start.0 && scan.step(&mut replay, &mut kills)? {
        report(0.0)?;
    }
    let mut camera = ClipCamera::new(replay, request, &kills, renderer);
    while camera.playback.position() < start && camera.step()?.is_some() {}
    // The player may have joined only during the pre-roll.
    camera.playback.set_camera(request.camera);

    let frames = spec.frame_count(length.seconds());
    for index in 0..frames {
        report(f64::from(index) / f64::from(frames))?;
        let ticks = f64::from(start.0) + spec.frame_time(index) * f64::from(TICK_RATE);
        camera.play_to(Ticks(ticks as u32), &mut encoder)?;
        camera.draw(ticks.fract(), renderer)?;
        encoder.add_frame(&renderer.read_back()?)?;
    }
    camera.play_to(end, &mut encoder)?;
    report(1.0)?;
    Ok(encoder.finish()?)
}

/// Sees and hears a replay as the request says.
struct ClipCamera<'a> {
    request: &'a ClipRequest,
    settings: Settings,
    playback: Playback,
    views: PlaybackViews,
    canvas: Canvas,
    sound: Option<AudioRecorder>,
}

impl<'a> ClipCamera<'a> {
    fn new(replay: Replay, request: &'a ClipRequest, kills: &[TimelineKill], renderer: &mut dyn Renderer) -> Self {
        let mut settings = request.settings.clone();
        settings.video.interface_scale =
            if request.spec.size.height <= SMALL_HEIGHT { SMALL_INTERFACE_SCALE } else { 1.0 };
        let sound = request.spec.format.has_sound().then(|| AudioRecorder::new(replay.world().seed()));
        let mut playback = Playback::new(replay);
        playback.set_camera(request.camera);
        let mut views = playback.load_views(settings.comfort, renderer);
        playback.restart(&mut views, kills);
        Self { request, settings, playback, views, canvas: Canvas::waiting_for_fonts(), sound }
    }

    /// Plays one tick, and returns its sound. `None` at the end of the replay.
    fn step(&mut self) -> Result<Option<Vec<i16>>, FileError> {
        let has_stepped = self.playback.step(&mut self.views)?;
        let (world, listener) = (self.playback.world(), self.playback.spectator.listener());
        let record = |sound: &mut AudioRecorder| sound.record_tick(world, listener).collect();
        Ok(has_stepped.then(|| self.sound.as_mut().map(record).unwrap_or_default()))
    }

    fn play_to(&mut self, position: Ticks, encoder: &mut ClipEncoder) -> Result<(), CaptureError> {
        while self.playback.position() < position
            && let Some(samples) = self.step()?
        {
            encoder.add_sound(samples.into_iter())?;
        }
        Ok(())
    }

    fn draw(&mut self, alpha: f64, renderer: &mut dyn Renderer) -> Result<(), RenderError> {
        let (settings, size) = (&self.settings, self.request.spec.size);
        let mut scene = self.playback.build_scene(&mut self.views, alpha, settings.comfort, renderer);
        if self.request.shows_hud {
            let spectator = Some(SpectatorHud { is_clip: true, ..self.playback.spectator.spectator_hud() });
            let hud = self.playback.hud(&scene, settings).map(|hud| Hud { spectator, ..hud });
            scene.interface = self.canvas.draw(&Overlay { hud, ..Overlay::new(settings) }, size, renderer);
        }
        renderer.resize(size);
        renderer.draw(&scene)
    }
}
