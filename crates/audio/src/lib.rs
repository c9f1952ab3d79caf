//! Turns SystemFlare events into synthesised sound.
//!
//! A soundscape watches the world and feeds one synthesiser in a rodio mixer. The mixer is a sound card's in
//! [`Speakers`] and an offline one in a [`Recorder`], so both hear the same thing.

mod bed;
mod dsp;
mod output;
mod sounds;
mod soundscape;
mod synth;
mod voice;

pub use output::{MenuSound, Recorder, Speakers, Volumes};

/// Frames a second. Each frame is a left and a right sample.
pub const SAMPLE_RATE: u32 = 48_000;
