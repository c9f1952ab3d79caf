//! A replay that is being watched: its clock, and the controls for that.

mod kill_indexer;

use std::path::{Path, PathBuf};
use std::time::Duration;

use kill_indexer::KillIndexer;
use systemflare_audio::AudioListener;
use systemflare_core::{FixedTimestep, PlayerId, TICK_RATE, Ticks};
use systemflare_input::{Control, InputEvent, InputSettings, SpectatorKey};
use systemflare_replay::{FileError, Replay};
use systemflare_scene::{Scene, Size};
use systemflare_settings::Settings;
use systemflare_sim::World;
use systemflare_ui::{Hud, SpectatorHud, SpectatorTarget, Timeline};

use crate::Spectator;
use systemflare_view::View;

/// The slowest and the fastest, as multiples of real time.
const SPEEDS: [f64; 2] = [0.125, 4.0];
/// A press of seek moves by as much as would play in this many seconds.
const STRIDE: f64 = 5.0;
/// Held, it moves again after the first of these, and then after each second one.
const REPEATS: [Duration; 2] = [Duration::from_millis(380), Duration::from_millis(120)];
/// A seek runs up to its place from this far back, unseen, so that there are trails and fallen bodies.
const RUN_UP: Ticks = Ticks(TICK_RATE / 3);

/// A replay that is being watched.
pub struct ReplayPlayer {
    pub(crate) path: PathBuf,
    replay: Replay,
    vantage: Spectator,
    scout: KillIndexer,
    pacer: FixedTimestep,
    speed: f64,
    is_paused: bool,
    is_under_menu: bool,
    /// Where to be on the next frame. However many presses come before it, there is one seek.
    wanted: Option<Ticks>,
    /// The control that is seeking, its key, and the time until it does so again.
    held: Option<(Control, SpectatorKey, Duration)>,
    /// In pixels.
    pointer: Option<[f32; 2]>,
    is_dragging: bool,
}

impl ReplayPlayer {
    /// At its start, through the eyes of whoever recorded it.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let replay = Replay::open(path)?;
        Ok(Self {
            vantage: Spectator::new(
                replay.world(),
                replay.info().owner.unwrap_or(PlayerId(0)),
                &InputSettings::default(),
            ),
            scout: KillIndexer::start(path.to_owned()),
            path: path.to_owned(),
            replay,
            pacer: FixedTimestep::default(),
            speed: 1.0,
            is_paused: false,
            is_under_menu: false,
            wanted: None,
            held: None,
            pointer: None,
            is_dragging: false,
        })
    }

    /// The world at the moment that is shown.
    pub fn world(&self) -> &World {
        self.replay.world()
    }

    /// Where it is seen from.
    pub fn spectator(&self) -> &Spectator {
        &self.vantage
    }

    /// How far it has got.
    pub fn timeline(&self) -> Timeline<'_> {
        let end = Ticks(self.replay.info().length.0 - 1);
        let mut timeline = Timeline::new(self.replay.position(), end, &self.scout.deaths);
        (timeline.speed, timeline.is_paused) = (self.speed, self.is_stopped());
        timeline
    }

    fn is_stopped(&self) -> bool {
        self.is_paused || self.replay.is_at_end()
    }

    pub(crate) fn is_still(&self) -> bool {
        self.is_stopped() || self.is_under_menu || self.is_dragging
    }

    /// Either way, every held input is let go.
    pub(crate) fn set_under_menu(&mut self, is_under_menu: bool, handling: &InputSettings) {
        (self.is_under_menu, self.held, self.is_dragging) = (is_under_menu, None, false);
        self.vantage.set_handling(handling);
    }

    pub(crate) fn point_at(&mut self, pixel: [f32; 2], size: Size, settings: &Settings) {
        self.pointer = Some(pixel);
        if !self.vantage.is_free() {
            self.vantage.wake();
        }
        if let Some((_, share)) = self.watching().hit_test(size, settings).filter(|_| self.is_dragging) {
            self.wanted = Some(Ticks::from_seconds(self.timeline().end.seconds() * share));
        }
    }

    pub(crate) fn take(&mut self, input: InputEvent, size: Size, settings: &Settings) {
        let is_click = input == InputEvent::Press(Control::CLICK);
        let clicked = is_click.then(|| self.watching().hit_test(size, settings)?.0).flatten();
        let key = match (clicked, self.pointer) {
            (Some(SpectatorTarget::Key(key)), _) => self.vantage.press(key, self.replay.world()),
            (Some(_), Some(pixel)) => {
                self.is_dragging = true;
                return self.point_at(pixel, size, settings);
            }
            _ => self.vantage.take(input, self.replay.world()),
        };
        key.into_iter().for_each(|key| self.press(key));
        match (input, key) {
            (InputEvent::Press(control), Some(key @ (SpectatorKey::SeekBack | SpectatorKey::SeekForward))) => {
                self.held = Some((control, key, REPEATS[0]));
            }
            (InputEvent::Release(control), _) => {
                self.held.take_if(|(held, ..)| *held == control);
                self.is_dragging &= control != Control::CLICK;
            }
            _ => {}
        }
    }

    fn press(&mut self, key: SpectatorKey) {
        let (Ticks(now), Ticks(stride)) =
            (self.wanted.unwrap_or(self.replay.position()), Ticks::from_seconds(STRIDE * self.speed));
        match key {
            SpectatorKey::Pause if self.replay.is_at_end() => {
                (self.wanted, self.is_paused) = (Some(Ticks::ZERO), false)
            }
            SpectatorKey::Pause => self.is_paused ^= true,
            SpectatorKey::SeekBack => self.wanted = Some(Ticks(now.saturating_sub(stride))),
            SpectatorKey::SeekForward => self.wanted = Some(Ticks(now + stride).min(self.timeline().end)),
            SpectatorKey::Slower => self.speed = (self.speed / 2.0).max(SPEEDS[0]),
            SpectatorKey::Faster => self.speed = (self.speed * 2.0).min(SPEEDS[1]),
            _ => {}
        }
    }

    /// Lets real time pass. If the file turns out to be damaged, it pauses there.
    pub(crate) fn advance(
        &mut self,
        elapsed: Duration,
        view: &mut View,
        after_tick: &mut dyn FnMut(&World, AudioListener),
    ) -> Result<(), FileError> {
        self.scout.poll();
        if self.is_under_menu {
            return Ok(());
        }
        self.vantage.advance(elapsed, self.replay.world());
        if let Some((control, key, wait)) = self.held {
            self.held = Some((control, key, wait.checked_sub(elapsed).unwrap_or(REPEATS[1])));
            if wait < elapsed {
                self.vantage.wake();
                self.press(key);
            }
        }
        let outcome = match self.wanted.take() {
            Some(position) => self.seek(position, view),
            None if self.is_still() => Ok(()),
            None => self.play(elapsed, view, after_tick),
        };
        self.is_paused |= outcome.is_err();
        outcome
    }

    fn play(
        &mut self,
        elapsed: Duration,
        view: &mut View,
        after_tick: &mut dyn FnMut(&World, AudioListener),
    ) -> Result<(), FileError> {
        // In pieces, or the pacer would take a slow frame at a high speed for a stall.
        let pieces = self.speed.ceil();
        let piece = FixedTimestep::clamp_frame_time(elapsed).mul_f64(self.speed / pieces);
        for _ in 0..(0..pieces as u32).map(|_| self.pacer.advance(piece).0).sum() {
            if self.step(view)? {
                after_tick(self.replay.world(), self.vantage.listener());
            }
        }
        if self.replay.is_at_end() {
            self.vantage.wake();
        }
        Ok(())
    }

    fn step(&mut self, view: &mut View) -> Result<bool, FileError> {
        let has_moved = self.replay.step()?;
        if has_moved {
            self.vantage.observe(self.replay.world(), view);
            view.update(self.replay.world());
        }
        Ok(has_moved)
    }

    fn seek(&mut self, position: Ticks, view: &mut View) -> Result<(), FileError> {
        self.replay.seek(Ticks(position.0.saturating_sub(RUN_UP.0)))?;
        self.vantage.cut(self.replay.world(), view, &self.scout.deaths, self.replay.position());
        while self.replay.position() < position && self.step(view)? {}
        Ok(())
    }

    pub(crate) fn scene(&self, view: &mut View) -> Scene {
        self.vantage.build_scene(self.world(), view, self.pacer.alpha())
    }

    fn watching(&self) -> SpectatorHud<'_> {
        let mut watching: SpectatorHud = self.vantage.watching();
        (watching.timeline, watching.pointer) =
            (Some(self.timeline()), self.pointer.filter(|_| !self.vantage.is_free()));
        watching
    }

    pub(crate) fn hud<'a>(&'a self, scene: &Scene, settings: &'a Settings) -> Option<Hud<'a>> {
        let mut hud = self.vantage.hud(self.world(), scene, settings)?;
        (hud.local_player, hud.spectator) = (self.replay.info().owner, Some(self.watching()));
        Some(hud)
    }
}
