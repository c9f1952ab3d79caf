//! Encoders for what the game has drawn: a PNG of one frame, and a GIF or an MP4 of many.
//!
//! A [`ClipEncoder`] takes one frame at a time and keeps only the last, so its memory does not follow a clip's length.

mod encoder;
mod error;
mod ffmpeg;
mod format;
mod gif;
mod mp4;
mod picture;

pub use encoder::ClipEncoder;
pub use error::EncodeError;
pub use ffmpeg::has_ffmpeg;
pub use format::{ClipFormat, ClipSpec};
pub use picture::{decode_png, encode_png, halved, write_png};
