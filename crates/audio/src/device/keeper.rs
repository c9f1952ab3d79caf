//! A thread that keeps a device open. Opening and closing one can take seconds, which the game must not feel.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use systemflare_core::{Seed, damp};

use super::{AudioDevice, DeviceRequest, MixSource};
use crate::dsp::BLOCK_TIME;
use crate::mailbox::Mailbox;

const BETWEEN_CHECKS: Duration = Duration::from_millis(200);
const BETWEEN_TRIES: Duration = Duration::from_millis(500);
/// A device that asks for no sound in this many checks has died without saying so. Bluetooth can take a second to wake.
const SILENT_CHECKS: u32 = 10;
/// In frames. It starts at 11 ms, so that presses answer at once, and doubles on a machine too busy for that.
const SHORTEST_BUFFER: u32 = 512;
const LONGEST_BUFFER: u32 = 2048;
/// A device that falls this many seconds behind the clock is crackling. Not every system reports that, so it is timed.
const TOLERABLE_GAPS: f64 = 0.1;
/// One long gap counts for only this much, since no buffer would have bridged it.
const LONGEST_GAP: f64 = 0.03;
/// The share of the gaps that is forgiven each second.
const FORGIVENESS: f64 = 0.1;

/// Dropping it closes the device, without waiting for that.
pub(crate) struct Keeper {
    _alive: Sender<Infallible>,
}

impl Keeper {
    pub(crate) fn start<D: AudioDevice>(
        mailbox: Mailbox,
        seed: Seed,
        open: impl FnMut(DeviceRequest) -> Option<D> + Send + 'static,
    ) -> Self {
        let (alive, game) = channel();
        let mut watch = Watch { mailbox, game, buffer_frames: SHORTEST_BUFFER };
        // A system with no thread to spare is treated like one with no sound card.
        let _ = thread::Builder::new().name("sound device".into()).spawn(move || watch.keep_open(seed, open));
        Self { _alive: alive }
    }
}

struct Watch {
    mailbox: Mailbox,
    game: Receiver<Infallible>,
    buffer_frames: u32,
}

impl Watch {
    fn keep_open<D: AudioDevice>(
        &mut self,
        seed: Seed,
        mut open: impl FnMut(DeviceRequest) -> Option<D>,
    ) -> ControlFlow<()> {
        loop {
            let mix = MixSource::new(self.mailbox.clone(), seed).joining_late();
            match open(DeviceRequest { mix, buffer_frames: self.buffer_frames }) {
                Some(device) => self.until_lost(&device)?,
                None => self.wait(BETWEEN_TRIES)?,
            }
        }
    }

    fn until_lost(&mut self, device: &impl AudioDevice) -> ControlFlow<()> {
        let (mut silent_checks, mut gaps, mut checked) = (0, 0.0, Instant::now());
        loop {
            self.wait(BETWEEN_CHECKS)?;
            let (blocks, now) = (self.mailbox.take_collections(), Instant::now());
            let elapsed = (now - std::mem::replace(&mut checked, now)).as_secs_f64();
            silent_checks = if blocks > 0 { 0 } else { silent_checks + 1 };
            if silent_checks == SILENT_CHECKS || !device.is_current() {
                return ControlFlow::Continue(());
            }
            if blocks > 0 {
                let behind = elapsed - f64::from(blocks) * f64::from(BLOCK_TIME);
                gaps = damp(gaps, FORGIVENESS, elapsed) + behind.clamp(-LONGEST_GAP, LONGEST_GAP);
            }
            if gaps > TOLERABLE_GAPS && self.buffer_frames < LONGEST_BUFFER {
                self.buffer_frames *= 2;
                return ControlFlow::Continue(());
            }
        }
    }

    /// Breaks if the game has gone.
    fn wait(&self, time: Duration) -> ControlFlow<()> {
        match self.game.recv_timeout(time) {
            Err(RecvTimeoutError::Timeout) => ControlFlow::Continue(()),
            Err(RecvTimeoutError::Disconnected) => ControlFlow::Break(()),
        }
    }
}
