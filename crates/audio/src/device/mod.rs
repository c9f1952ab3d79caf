//! Getting the sound to a device, and to the next one when that goes away.

mod keeper;
mod mix;
mod system;

pub(crate) use keeper::Keeper;
pub use mix::MixSource;
pub(crate) use mix::{CHANNELS, RATE};
pub(crate) use system::SystemDevice;

/// What a device is opened with.
pub struct DeviceRequest {
    /// What to play.
    pub mix: MixSource,
    /// How many frames to pull at a time.
    pub buffer_frames: u32,
}

/// An open sound output, which plays the [`Mix`] that it was given until it is dropped.
pub trait AudioDevice {
    /// Whether it still works, and is still the one to play through.
    fn is_current(&self) -> bool;
}
