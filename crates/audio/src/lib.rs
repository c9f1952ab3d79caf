//! Turns SystemFlare events into synthesised sound.
//!
//! On the game's thread, a soundscape watches the world and leaves cues in a mailbox. On the device's, a synthesiser
//! collects and plays them. A sound card pulls it in [`Speakers`] and the caller does in a [`Recorder`], so both hear
//! the same thing.

mod cue;
mod device;
mod dsp;
mod mailbox;
mod music;
mod output;
mod patch;
mod patches;
mod place;
mod soundscape;
mod synth;

pub use device::{AudioDevice, DeviceRequest, MixSource};
pub use output::{AudioListener, AudioOutput, AudioRecorder, UiSound, Volumes};

/// Frames a second. Each frame is a left and a right sample.
pub const SAMPLE_RATE: u32 = 48_000;
