//! The interface to a sound output, which tests implement with a fake.

use super::source::MixSource;

/// What a device is opened with.
pub struct DeviceRequest {
    pub mix: MixSource,
    /// How many frames to pull at a time.
    pub buffer_frames: u32,
}

/// An open sound output, which plays the [`MixSource`] that it was given until it is dropped.
pub trait AudioDevice {
    /// Whether it still works, and is still the one to play through.
    fn is_current(&self) -> bool;
}
