//! The start and the end of a clip, as the player marks them in a replay.

use std::ops::Range;

use systemflare_clip::ClipSpec;
use systemflare_core::{TICK_RATE, Ticks};
use systemflare_settings::Settings;

use super::ReplayPlayer;
use crate::capture::ClipRequest;

/// How far a missing mark is from the other.
const DEFAULT_LENGTH: Ticks = Ticks(5 * TICK_RATE);
/// Nearer marks would make a clip of a frame or two.
const MIN_LENGTH: Ticks = Ticks(TICK_RATE / 4);

#[derive(Clone, Copy, Default)]
pub(super) struct ClipMarks {
    start: Option<Ticks>,
    end: Option<Ticks>,
}

impl ClipMarks {
    /// It drops an end that is not after it.
    pub(super) fn mark_start(&mut self, at: Ticks) {
        *self = Self { start: Some(at), end: self.end.filter(|end| end.0 >= at.0 + MIN_LENGTH.0) };
    }

    /// It drops a start that is not before it.
    pub(super) fn mark_end(&mut self, at: Ticks) {
        *self = Self { start: self.start.filter(|start| at.0 >= start.0 + MIN_LENGTH.0), end: Some(at) };
    }

    fn is_empty(self) -> bool {
        self.start.is_none() && self.end.is_none()
    }

    /// The clip in a replay of `length`. With no marks it is what has just been watched, up to `now`.
    fn range(self, now: Ticks, length: Ticks) -> Range<Ticks> {
        let default_end = match self.start {
            Some(start) => Ticks(start.0 + DEFAULT_LENGTH.0),
            None => now.max(DEFAULT_LENGTH),
        };
        let end = self.end.unwrap_or(default_end).max(MIN_LENGTH).min(length);
        let before_end = |by: Ticks| Ticks(end.0.saturating_sub(by.0));
        self.start.unwrap_or(before_end(DEFAULT_LENGTH)).min(before_end(MIN_LENGTH))..end
    }
}

impl ReplayPlayer {
    pub(crate) fn has_marks(&self) -> bool {
        !self.marks.is_empty()
    }

    /// The positions that an export would cover.
    pub fn clip_range(&self) -> Range<Ticks> {
        self.marks.range(self.playback.position(), self.playback.info().length)
    }

    /// The clip as it is seen now: from this camera, and with the HUD unless that is hidden.
    pub(crate) fn clip_request(&self, spec: ClipSpec, settings: &Settings) -> ClipRequest {
        ClipRequest {
            range: self.clip_range(),
            camera: self.spectator().camera(),
            shows_hud: !self.spectator().is_hud_hidden(),
            spec,
            settings: settings.clone(),
        }
    }
}
