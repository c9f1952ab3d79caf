//! A watchdog thread that keeps a device open. Opening or closing one can take seconds, which must not stall the game.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use systemflare_core::{Seed, damp};

use super::backend::{AudioDevice, DeviceRequest};
use super::source::MixSource;
use crate::dsp::BLOCK_TIME;
use crate::queue::CommandQueue;

const CHECK_INTERVAL: Duration = Duration::from_millis(200);
const RETRY_INTERVAL: Duration = Duration::from_millis(500);
/// A device that pulls no samples for this many checks has died silently. Bluetooth can take a second to wake.
const MAX_SILENT_CHECKS: u32 = 10;
/// The buffer starts at 11 ms, for low latency, and doubles on a machine too busy for that.
const MIN_BUFFER_FRAMES: u32 = 512;
const MAX_BUFFER_FRAMES: u32 = 2048;
/// A device that falls this many seconds behind the clock is underrunning. Not every system reports it, so it is timed.
const MAX_UNDERRUN: f64 = 0.1;
/// One long stall counts for only this much, since no buffer would have bridged it.
const MAX_UNDERRUN_PER_CHECK: f64 = 0.03;
/// The rate at which past underruns are forgotten, per second.
const UNDERRUN_DECAY: f64 = 0.1;

/// Dropping it tells the thread to close the device, and does not wait.
pub(crate) struct DeviceWatchdog {
    _alive: Sender<Infallible>,
}

impl DeviceWatchdog {
    pub(crate) fn start<D: AudioDevice>(
        queue: CommandQueue,
        seed: Seed,
        open: impl FnMut(DeviceRequest) -> Option<D> + Send + 'static,
    ) -> Self {
        let (alive, shutdown) = channel();
        let mut watchdog = WatchdogThread { queue, shutdown, buffer_frames: MIN_BUFFER_FRAMES };
        // A system with no thread to spare is treated like one with no sound card.
        let _ = thread::Builder::new().name("sound device".into()).spawn(move || watchdog.keep_open(seed, open));
        Self { _alive: alive }
    }
}

struct WatchdogThread {
    queue: CommandQueue,
    /// Disconnects when the [`DeviceWatchdog`] is dropped.
    shutdown: Receiver<Infallible>,
    buffer_frames: u32,
}

impl WatchdogThread {
    fn keep_open<D: AudioDevice>(
        &mut self,
        seed: Seed,
        mut open: impl FnMut(DeviceRequest) -> Option<D>,
    ) -> ControlFlow<()> {
        loop {
            let mix = MixSource::new(self.queue.clone(), seed).skipping_backlog();
            match open(DeviceRequest { mix, buffer_frames: self.buffer_frames }) {
                Some(device) => self.monitor(&device)?,
                None => self.wait(RETRY_INTERVAL)?,
            }
        }
    }

    /// Returns once `device` must be reopened, or breaks on shutdown.
    fn monitor(&mut self, device: &impl AudioDevice) -> ControlFlow<()> {
        let (mut silent_checks, mut underrun, mut last_check) = (0, 0.0, Instant::now());
        loop {
            self.wait(CHECK_INTERVAL)?;
            let (blocks, now) = (self.queue.take_receive_count(), Instant::now());
            let elapsed = (now - std::mem::replace(&mut last_check, now)).as_secs_f64();
            silent_checks = if blocks > 0 { 0 } else { silent_checks + 1 };
            if silent_checks == MAX_SILENT_CHECKS || !device.is_current() {
                return ControlFlow::Continue(());
            }
            if blocks > 0 {
                let behind = elapsed - f64::from(blocks) * f64::from(BLOCK_TIME);
                underrun = damp(underrun, UNDERRUN_DECAY, elapsed)
                    + behind.clamp(-MAX_UNDERRUN_PER_CHECK, MAX_UNDERRUN_PER_CHECK);
            }
            if underrun > MAX_UNDERRUN && self.buffer_frames < MAX_BUFFER_FRAMES {
                self.buffer_frames *= 2;
                return ControlFlow::Continue(());
            }
        }
    }

    /// Sleeps, or breaks on shutdown.
    fn wait(&self, time: Duration) -> ControlFlow<()> {
        match self.shutdown.recv_timeout(time) {
            Err(RecvTimeoutError::Timeout) => ControlFlow::Continue(()),
            Err(RecvTimeoutError::Disconnected) => ControlFlow::Break(()),
        }
    }
}
