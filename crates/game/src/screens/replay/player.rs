//! Replay playback: pause, speed, seeking, scrubbing and marking.

use std::path::{Path, PathBuf};
use std::time::Duration;

use systemflare_core::{FixedTimestep, TICK_RATE, Ticks};
use systemflare_datafile::FileError;
use systemflare_input::{Control, InputEvent, InputKind, InputSettings, SpectatorKey};
use systemflare_replay::Replay;
use systemflare_scene::{Renderer, Scene, Size};
use systemflare_settings::{Comfort, Settings};
use systemflare_sim::World;
use systemflare_ui::{Hud, SpectatorHud, SpectatorTarget, Timeline};

use super::indexer::ReplayIndexer;
use super::marks::ClipMarks;
use crate::screens::AfterTick;
use crate::spectator::{Playback, PlaybackViews, Spectator};

/// As multiples of real time.
const MIN_SPEED: f64 = 0.125;
const MAX_SPEED: f64 = 4.0;
/// A seek key skips as much as would play in this many seconds.
const SEEK_SECONDS: f64 = 5.0;
const SEEK_REPEAT_DELAY: Duration = Duration::from_millis(380);
const SEEK_REPEAT_INTERVAL: Duration = Duration::from_millis(120);
/// A seek starts this far before its target and plays up to it unseen, so that there are trails and ragdolls.
const PRE_ROLL: Ticks = Ticks(TICK_RATE / 3);

/// A seek key that is held, and so auto-repeats.
#[derive(Clone, Copy)]
struct HeldSeek {
    control: Control,
    key: SpectatorKey,
    until_repeat: Duration,
}

/// Plays a replay file, seen through a [`Spectator`].
pub struct ReplayPlayer {
    pub(super) path: PathBuf,
    pub(super) playback: Playback,
    pub(super) marks: ClipMarks,
    /// Whether the export key has been pressed since the last update.
    pub(super) wants_export: bool,
    indexer: ReplayIndexer,
    timestep: FixedTimestep,
    speed: f64,
    is_paused: bool,
    is_menu_open: bool,
    /// Applied on the next update, so that any number of presses in one frame cost one seek.
    seek_target: Option<Ticks>,
    held_seek: Option<HeldSeek>,
    /// In pixels.
    pointer: Option<[f32; 2]>,
    /// Whether the pointer is dragging along the timeline.
    is_scrubbing: bool,
}

impl ReplayPlayer {
    /// Opens at the first tick, following whoever recorded it.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Ok(Self {
            path: path.to_owned(),
            playback: Playback::new(Replay::open(path)?),
            marks: ClipMarks::default(),
            wants_export: false,
            indexer: ReplayIndexer::start(path.to_owned()),
            timestep: FixedTimestep::default(),
            speed: 1.0,
            is_paused: false,
            is_menu_open: false,
            seek_target: None,
            held_seek: None,
            pointer: None,
            is_scrubbing: false,
        })
    }

    /// The world at the playback position.
    pub fn world(&self) -> &World {
        self.playback.replay.world()
    }

    pub fn spectator(&self) -> &Spectator {
        &self.playback.spectator
    }

    pub fn timeline(&self) -> Timeline<'_> {
        Timeline {
            now: self.playback.position(),
            end: self.last_tick(),
            speed: self.speed,
            is_paused: self.is_stopped(),
            kills: &self.indexer.kills,
            waves: &self.indexer.waves,
            is_run: self.playback.info().run_time().is_some(),
            clip: self.has_marks().then(|| self.clip_range()).map(|range| [range.start, range.end]),
        }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    fn last_tick(&self) -> Ticks {
        Ticks(self.playback.info().length.0 - 1)
    }

    fn is_stopped(&self) -> bool {
        self.is_paused || self.playback.replay.is_at_end()
    }

    /// Whether playback is not advancing, for whatever reason.
    pub(super) fn is_frozen(&self) -> bool {
        self.is_stopped() || self.is_menu_open || self.is_scrubbing
    }

    /// Either way, it releases every held control.
    pub(super) fn set_menu_open(&mut self, is_open: bool, settings: &InputSettings) {
        self.is_menu_open = is_open;
        self.held_seek = None;
        self.is_scrubbing = false;
        self.playback.spectator.set_input_settings(settings);
        self.playback.spectator.release_controls();
    }

    pub(super) fn handle_pointer(&mut self, pixel: [f32; 2], size: Size, settings: &Settings) {
        self.pointer = Some(pixel);
        if !self.playback.spectator.is_free() {
            self.playback.spectator.show_prompts();
        }
        if self.is_scrubbing
            && let Some((_, fraction)) = self.spectator_hud().hit_test(size, settings)
        {
            self.seek_target = Some(Ticks::from_seconds(self.last_tick().seconds() * fraction));
        }
    }

    pub(super) fn handle_input(&mut self, event: InputEvent, size: Size, settings: &Settings) {
        let is_click = event.pressed() == Some(Control::CLICK);
        let clicked = is_click.then(|| self.spectator_hud().hit_test(size, settings)?.0).flatten();
        let playback_key = match (clicked, self.pointer) {
            (Some(SpectatorTarget::Key(key)), _) => {
                self.playback.spectator.handle_key(key, self.playback.replay.world())
            }
            (Some(SpectatorTarget::Timeline), Some(pixel)) => {
                self.is_scrubbing = true;
                return self.handle_pointer(pixel, size, settings);
            }
            _ => self.playback.spectator.handle_input(event, self.playback.replay.world()),
        };
        if let Some(key) = playback_key {
            self.handle_playback_key(key);
        }
        match (event.kind, playback_key) {
            (InputKind::Press(control), Some(key @ (SpectatorKey::SeekBack | SpectatorKey::SeekForward))) => {
                self.held_seek = Some(HeldSeek { control, key, until_repeat: SEEK_REPEAT_DELAY });
            }
            (InputKind::Release(control), _) => {
                self.held_seek.take_if(|held| held.control == control);
                self.is_scrubbing &= control != Control::CLICK;
            }
            _ => {}
        }
    }

    fn handle_playback_key(&mut self, key: SpectatorKey) {
        let Ticks(now) = self.seek_target.unwrap_or(self.playback.position());
        let Ticks(skip) = Ticks::from_seconds(SEEK_SECONDS * self.speed);
        match key {
            SpectatorKey::Pause if self.playback.replay.is_at_end() => {
                self.seek_target = Some(Ticks::ZERO);
                self.is_paused = false;
            }
            SpectatorKey::Pause => self.is_paused ^= true,
            SpectatorKey::SeekBack => self.seek_target = Some(Ticks(now.saturating_sub(skip))),
            SpectatorKey::SeekForward => self.seek_target = Some(Ticks(now + skip).min(self.last_tick())),
            SpectatorKey::Slower => self.speed = (self.speed / 2.0).max(MIN_SPEED),
            SpectatorKey::Faster => self.speed = (self.speed * 2.0).min(MAX_SPEED),
            SpectatorKey::MarkStart => self.marks.mark_start(Ticks(now)),
            SpectatorKey::MarkEnd => self.marks.mark_end(Ticks(now)),
            SpectatorKey::Export => self.wants_export = true,
            // The spectator handles these.
            SpectatorKey::NextPlayer | SpectatorKey::PreviousPlayer | SpectatorKey::FreeCamera | SpectatorKey::Hide => {
            }
        }
    }

    /// Seeks, or plays `elapsed` real time. If the file turns out to be damaged, it pauses there.
    pub(super) fn update(
        &mut self,
        elapsed: Duration,
        views: &mut PlaybackViews,
        after_tick: &mut AfterTick,
    ) -> Result<(), FileError> {
        self.indexer.poll();
        if self.is_menu_open {
            return Ok(());
        }
        self.playback.spectator.update(elapsed, self.playback.replay.world());
        self.repeat_held_seek(elapsed);
        let result = match self.seek_target.take() {
            Some(target) => self.seek(target, views),
            None if self.is_frozen() => Ok(()),
            None => self.play(elapsed, views, after_tick),
        };
        self.is_paused |= result.is_err();
        result
    }

    fn repeat_held_seek(&mut self, elapsed: Duration) {
        let Some(held) = &mut self.held_seek else { return };
        if let Some(remaining) = held.until_repeat.checked_sub(elapsed) {
            held.until_repeat = remaining;
        } else {
            held.until_repeat = SEEK_REPEAT_INTERVAL;
            let key = held.key;
            self.playback.spectator.show_prompts();
            self.handle_playback_key(key);
        }
    }

    fn play(
        &mut self,
        elapsed: Duration,
        views: &mut PlaybackViews,
        after_tick: &mut AfterTick,
    ) -> Result<(), FileError> {
        // In slices, or the timestep would take a slow frame at a high speed for a stall, and drop it.
        let slices = self.speed.ceil();
        let slice = FixedTimestep::clamp_frame_time(elapsed).mul_f64(self.speed / slices);
        let ticks_due: u32 = (0..slices as u32).map(|_| self.timestep.advance(slice).0).sum();
        for _ in 0..ticks_due {
            if self.playback.step(views)? {
                after_tick(self.playback.replay.world(), self.playback.spectator.listener());
            }
        }
        if self.playback.replay.is_at_end() {
            self.playback.spectator.show_prompts();
        }
        Ok(())
    }

    fn seek(&mut self, target: Ticks, views: &mut PlaybackViews) -> Result<(), FileError> {
        self.playback.replay.seek(Ticks(target.0.saturating_sub(PRE_ROLL.0)))?;
        self.playback.restart(views, &self.indexer.kills);
        while self.playback.position() < target && self.playback.step(views)? {}
        Ok(())
    }

    pub(super) fn build_scene(
        &self,
        views: &mut PlaybackViews,
        comfort: Comfort,
        renderer: &mut dyn Renderer,
    ) -> Scene {
        self.playback.build_scene(views, self.timestep.alpha(), comfort, renderer)
    }

    pub(super) fn hud<'a>(&'a self, scene: &Scene, settings: &'a Settings) -> Option<Hud<'a>> {
        Some(Hud { spectator: Some(self.spectator_hud()), ..self.playback.hud(scene, settings)? })
    }

    fn spectator_hud(&self) -> SpectatorHud<'_> {
        SpectatorHud {
            timeline: Some(self.timeline()),
            pointer: self.pointer.filter(|_| !self.playback.spectator.is_free()),
            ..self.playback.spectator.spectator_hud()
        }
    }
}
