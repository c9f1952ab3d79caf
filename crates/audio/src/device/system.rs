//! The system's default sound output, through rodio.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rodio::cpal::traits::HostTrait;
use rodio::cpal::{BufferSize, DeviceId, Host, default_host};
use rodio::{CpalError, CpalErrorKind, DeviceSinkBuilder, DeviceTrait, MixerDeviceSink};

use super::backend::{AudioDevice, DeviceRequest};
use super::source::{CHANNELS, RATE};

/// On macOS, asking for a rate or a number of channels sets the hardware to it, for every program.
const MAY_CHOOSE_FORMAT: bool = cfg!(not(target_os = "macos"));

/// Whether a stream that reports this must be built again.
fn is_fatal(error: &CpalError) -> bool {
    !matches!(error.kind(), CpalErrorKind::Xrun | CpalErrorKind::DeviceChanged | CpalErrorKind::RealtimeDenied)
}

pub(crate) struct SystemDevice {
    _sink: MixerDeviceSink,
    host: Host,
    id: Option<DeviceId>,
    has_failed: Arc<AtomicBool>,
}

impl SystemDevice {
    /// Tries the mixer's own format, then the device's with our buffer size, then whatever the device accepts.
    pub(crate) fn open(DeviceRequest { mix, buffer_frames }: DeviceRequest) -> Option<Self> {
        silence_alsa();
        let (host, has_failed) = (default_host(), Arc::new(AtomicBool::new(false)));
        let device = host.default_output_device()?;
        let default_format = || {
            let has_failed = Arc::clone(&has_failed);
            let builder = DeviceSinkBuilder::from_device(device.clone()).ok()?;
            Some(builder.with_error_callback(move |error| _ = has_failed.fetch_or(is_fatal(&error), Ordering::Relaxed)))
        };
        let low_latency = || Some(default_format()?.with_buffer_size(BufferSize::Fixed(buffer_frames)));
        let in_our_format = || low_latency()?.with_channels(CHANNELS).with_sample_rate(RATE).open_stream().ok();
        let mut sink = (MAY_CHOOSE_FORMAT.then(in_our_format).flatten())
            .or_else(|| low_latency()?.open_stream().ok())
            .or_else(|| default_format()?.open_sink_or_fallback().ok())?;
        sink.log_on_drop(false);
        sink.mixer().add(mix.for_channels(sink.config().channel_count()));
        Some(Self { _sink: sink, id: device.id().ok(), host, has_failed })
    }
}

impl AudioDevice for SystemDevice {
    fn is_current(&self) -> bool {
        let default = self.host.default_output_device().and_then(|device| device.id().ok());
        !self.has_failed.load(Ordering::Relaxed) && default == self.id
    }
}

/// ALSA prints several lines for each try that fails. This sends those of the calling thread to a buffer instead, and
/// frees the buffer of the try before.
fn silence_alsa() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}
