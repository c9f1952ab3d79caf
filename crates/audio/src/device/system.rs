//! The system's default sound output, through rodio.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rodio::cpal::traits::HostTrait;
use rodio::cpal::{BufferSize, DeviceId, Host, default_host};
use rodio::{CpalError, CpalErrorKind, DeviceSinkBuilder, DeviceTrait, MixerDeviceSink};

use super::{CHANNELS, Device, Mix, RATE};

/// About 11 ms. rodio's own choice is four times that, and can be felt on a press.
const BUFFER_FRAMES: u32 = 512;

pub(crate) struct SystemDevice {
    _sink: MixerDeviceSink,
    host: Host,
    id: Option<DeviceId>,
    has_failed: Arc<AtomicBool>,
}

impl SystemDevice {
    pub(crate) fn open(mix: Mix) -> Option<Self> {
        silence_alsa();
        let (host, has_failed) = (default_host(), Arc::new(AtomicBool::new(false)));
        let device = host.default_output_device()?;
        let failure = Arc::clone(&has_failed);
        let on_error = move |error: CpalError| {
            let plays_on = matches!(
                error.kind(),
                CpalErrorKind::Xrun | CpalErrorKind::DeviceChanged | CpalErrorKind::RealtimeDenied
            );
            failure.fetch_or(!plays_on, Ordering::Relaxed);
        };
        let builder =
            || Some(DeviceSinkBuilder::from_device(device.clone()).ok()?.with_error_callback(on_error.clone()));
        let prompt = || Some(builder()?.with_buffer_size(BufferSize::Fixed(BUFFER_FRAMES)));
        let mut sink = (prompt()?.with_channels(CHANNELS).with_sample_rate(RATE).open_stream().ok())
            .or_else(|| prompt()?.open_stream().ok())
            .or_else(|| builder()?.open_sink_or_fallback().ok())?;
        sink.log_on_drop(false);
        sink.mixer().add(mix);
        Some(Self { _sink: sink, id: device.id().ok(), host, has_failed })
    }
}

impl Device for SystemDevice {
    fn is_current(&self) -> bool {
        let default = self.host.default_output_device().and_then(|device| device.id().ok());
        !self.has_failed.load(Ordering::Relaxed) && default == self.id
    }
}

/// ALSA prints several lines for each try that fails. This sends those of the calling thread to a buffer instead, and
/// drops the last one.
fn silence_alsa() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}
