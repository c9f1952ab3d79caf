//! Procedural audio: turns the world's events and state into synthesised sound and music.
//!
//! On the game thread, `soundscape` decides what is heard and sends it through `queue`. On the audio thread, `mixer`
//! receives that and renders it. A device pulls the mixer in [`AudioOutput`] and the caller does in [`AudioRecorder`],
//! so both give the same samples.

mod device;
mod dsp;
mod mixer;
mod music;
mod output;
mod patch;
mod patches;
mod queue;
mod sound;
mod soundscape;
mod spatial;
mod voices;
mod volumes;

pub use device::{AudioDevice, DeviceRequest, MixSource};
pub use dsp::SAMPLE_RATE;
pub use output::{AudioOutput, AudioRecorder};
pub use soundscape::{AudioListener, SplitListener, UiSound};
pub use volumes::Volumes;
