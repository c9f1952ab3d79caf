//! The formats of a clip, and when each of its frames is shown.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;

use systemflare_scene::Size;

use crate::{EncodeError, has_ffmpeg};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ClipFormat {
    /// It loops, and has no sound.
    Gif,
    /// H.264 and AAC.
    Mp4,
}

impl ClipFormat {
    /// By its extension, in any letter case.
    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        [Self::Gif, Self::Mp4].into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Gif => "gif",
            Self::Mp4 => "mp4",
        }
    }

    /// Browsers slow down a GIF that has more than 50.
    pub fn frame_rates(self) -> RangeInclusive<u32> {
        match self {
            Self::Gif => 20..=50,
            Self::Mp4 => 20..=60,
        }
    }

    pub fn has_sound(self) -> bool {
        self == Self::Mp4
    }
}

impl fmt::Display for ClipFormat {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Gif => "a GIF",
            Self::Mp4 => "an MP4",
        })
    }
}

/// A format, with a size and a frame rate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ClipSpec {
    pub format: ClipFormat,
    pub size: Size,
    /// In frames a second.
    pub frame_rate: u32,
}

impl ClipSpec {
    /// Small enough to post in a chat.
    pub const fn standard(format: ClipFormat) -> Self {
        match format {
            ClipFormat::Gif => Self { format, size: Size { width: 640, height: 360 }, frame_rate: 25 },
            ClipFormat::Mp4 => Self { format, size: Size { width: 1280, height: 720 }, frame_rate: 60 },
        }
    }

    /// Whether this machine can encode it.
    pub fn check(self) -> Result<(), EncodeError> {
        let sides = [self.size.width, self.size.height];
        if !self.format.frame_rates().contains(&self.frame_rate) {
            return Err(EncodeError::FrameRate(self.format));
        }
        if !sides.iter().all(|side| (1..=u16::MAX.into()).contains(side)) {
            return Err(EncodeError::Size);
        }
        match self.format {
            ClipFormat::Mp4 if sides.iter().any(|side| side % 2 == 1) => Err(EncodeError::OddSize),
            ClipFormat::Mp4 if !has_ffmpeg() => Err(EncodeError::NoFfmpeg),
            ClipFormat::Gif | ClipFormat::Mp4 => Ok(()),
        }
    }

    /// At least one.
    pub fn frame_count(self, seconds: f64) -> u32 {
        ((seconds * f64::from(self.frame_rate)).round() as u32).max(1)
    }

    /// When a frame appears, in seconds. Drawing it for that moment keeps motion even at a rate that a GIF, which counts
    /// in hundredths of a second, can only alternate around.
    pub fn frame_time(self, index: u32) -> f64 {
        match self.format {
            ClipFormat::Gif => f64::from(self.frame_hundredths(index)) / 100.0,
            ClipFormat::Mp4 => f64::from(index) / f64::from(self.frame_rate),
        }
    }

    pub(crate) fn frame_hundredths(self, index: u32) -> u32 {
        (f64::from(index) * 100.0 / f64::from(self.frame_rate)).round() as u32
    }
}
