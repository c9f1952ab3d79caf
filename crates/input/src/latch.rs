//! Keeps presses until a tick takes them, so that a tap between two ticks is never lost.

use crate::InputAction;

#[derive(Debug, Clone, Default)]
pub(crate) struct PressLatch {
    pending: Vec<InputAction>,
    last_taken: Vec<InputAction>,
}

impl PressLatch {
    pub(crate) fn press(&mut self, function: InputAction) {
        if !self.pending.contains(&function) {
            self.pending.push(function);
        }
    }

    pub(crate) fn is_pending(&self, function: InputAction) -> bool {
        self.pending.contains(&function)
    }

    pub(crate) fn clear_pending(&mut self) {
        self.pending.clear();
    }

    /// What the next tick should see as down, given what is down now.
    pub(crate) fn take(&mut self, down: impl Iterator<Item = InputAction>) -> &[InputAction] {
        // A new press of something that the last tick saw down needs one tick up first.
        let (deferred, due): (Vec<_>, Vec<_>) = self.pending.iter().partition(|press| self.last_taken.contains(press));
        self.last_taken = down.chain(due).filter(|function| !deferred.contains(function)).collect();
        self.pending = deferred;
        &self.last_taken
    }
}
