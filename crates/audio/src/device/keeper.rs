//! A thread that keeps a device open. Opening and closing one can take seconds, which the game must not feel.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use systemflare_core::Seed;

use super::{Device, Mix};
use crate::mailbox::Mailbox;

const BETWEEN_CHECKS: Duration = Duration::from_millis(200);
const BETWEEN_TRIES: Duration = Duration::from_millis(500);
/// A device that asks for no sound in this many checks has died without saying so. Bluetooth can take a second to wake.
const SILENT_CHECKS: u32 = 10;

/// Dropping it closes the device, without waiting for that.
pub(crate) struct Keeper {
    _alive: Sender<Infallible>,
}

impl Keeper {
    pub(crate) fn start<D: Device>(
        mailbox: Mailbox,
        seed: Seed,
        open: impl FnMut(Mix) -> Option<D> + Send + 'static,
    ) -> Self {
        let (alive, game) = channel();
        let watch = Watch { mailbox, game };
        // A system with no thread to spare is treated like one with no sound card.
        let _ = thread::Builder::new().name("sound device".into()).spawn(move || watch.keep_open(seed, open));
        Self { _alive: alive }
    }
}

struct Watch {
    mailbox: Mailbox,
    game: Receiver<Infallible>,
}

impl Watch {
    fn keep_open<D: Device>(&self, seed: Seed, mut open: impl FnMut(Mix) -> Option<D>) -> ControlFlow<()> {
        loop {
            match open(Mix::new(self.mailbox.clone(), seed).joining_late()) {
                Some(device) => self.until_lost(&device)?,
                None => self.wait(BETWEEN_TRIES)?,
            }
        }
    }

    fn until_lost(&self, device: &impl Device) -> ControlFlow<()> {
        let mut silent_checks = 0;
        loop {
            self.wait(BETWEEN_CHECKS)?;
            silent_checks = if self.mailbox.is_attended() { 0 } else { silent_checks + 1 };
            if silent_checks == SILENT_CHECKS || !device.is_current() {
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
