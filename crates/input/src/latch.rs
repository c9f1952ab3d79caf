//! Keeps presses until a tick takes them, so that a tap between two ticks is never lost.

use crate::Function;

#[derive(Debug, Clone, Default)]
pub(crate) struct Latch {
    waiting: Vec<Function>,
    last_taken: Vec<Function>,
}

impl Latch {
    pub(crate) fn press(&mut self, function: Function) {
        if !self.waiting.contains(&function) {
            self.waiting.push(function);
        }
    }

    pub(crate) fn is_waiting(&self, function: Function) -> bool {
        self.waiting.contains(&function)
    }

    pub(crate) fn forget_presses(&mut self) {
        self.waiting.clear();
    }

    /// What the next tick should see as down, given what is down now.
    pub(crate) fn take(&mut self, down: impl Iterator<Item = Function>) -> &[Function] {
        // A new press of something that the last tick saw down needs one tick up first.
        let (deferred, due): (Vec<_>, Vec<_>) = self.waiting.iter().partition(|press| self.last_taken.contains(press));
        self.last_taken = down.chain(due).filter(|function| !deferred.contains(function)).collect();
        self.waiting = deferred;
        &self.last_taken
    }
}
