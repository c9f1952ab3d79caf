//! Latches each press until a tick samples it, so that a tap between two ticks is never lost.

use crate::InputAction;

#[derive(Debug, Clone, Default)]
pub(crate) struct PressLatch {
    pending: Vec<InputAction>,
    last_taken: Vec<InputAction>,
}

impl PressLatch {
    pub(crate) fn press(&mut self, action: InputAction) {
        if !self.pending.contains(&action) {
            self.pending.push(action);
        }
    }

    pub(crate) fn is_pending(&self, action: InputAction) -> bool {
        self.pending.contains(&action)
    }

    pub(crate) fn clear_pending(&mut self) {
        self.pending.clear();
    }

    /// The actions that the next tick sees as down, given those that are down now.
    pub(crate) fn take(&mut self, down: impl Iterator<Item = InputAction>) -> &[InputAction] {
        // If the last tick saw the action down, a new press waits a tick, so that the simulation sees the release.
        let (deferred, due): (Vec<_>, Vec<_>) = self.pending.iter().partition(|press| self.last_taken.contains(press));
        self.last_taken = down.chain(due).filter(|action| !deferred.contains(action)).collect();
        self.pending = deferred;
        &self.last_taken
    }
}
