//! Why a clip could not be encoded.

use std::io;

use crate::ClipFormat;

#[derive(Debug, thiserror::Error)]
pub enum EncodeError {
    #[error("{0} has from {least} to {most} frames a second", least = .0.frame_rates().start(), most = .0.frame_rates().end())]
    FrameRate(ClipFormat),
    #[error("a clip's width and height are from 1 to {}", u16::MAX)]
    Size,
    #[error("an MP4's width and height must be even")]
    OddSize,
    #[error("the renderer drew a frame of the wrong size")]
    FrameSize,
    #[error("an MP4 needs ffmpeg, which was not found; install it, or export a GIF")]
    NoFfmpeg,
    #[error("ffmpeg failed: {0}")]
    Ffmpeg(String),
    #[error("cannot write the file: {0}")]
    Write(#[from] io::Error),
}
