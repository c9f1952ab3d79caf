//! [`UsedControls`]: the actions that a player has used in play, whose hints are no longer shown.

use systemflare_input::{Bindings, DeviceKind, InputAction, InputEvent, InputKind};

/// A set of actions for each kind of device, since knowing the keys is not knowing the pad.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct UsedControls {
    /// Indexed by [`DeviceKind`], then by [`InputAction`].
    used: [[bool; InputAction::ALL.len()]; 2],
}

impl UsedControls {
    /// Call with each event that reaches a player who is playing.
    pub fn record(&mut self, event: InputEvent, bindings: &Bindings) {
        let Some(device) = event.active_device() else { return };
        match event.kind {
            InputKind::Press(control) => bindings.actions(control).for_each(|action| self.insert(action, device)),
            InputKind::Axis(..) => self.insert(InputAction::Forward, device),
            InputKind::Release(_) | InputKind::MouseMotion(_) | InputKind::Disconnect => {}
        }
    }

    pub fn insert(&mut self, action: InputAction, device: DeviceKind) {
        self.used[device as usize][action as usize] = true;
    }

    pub fn contains(&self, action: InputAction, device: DeviceKind) -> bool {
        self.used[device as usize][action as usize]
    }

    pub(crate) fn actions(&self, device: DeviceKind) -> impl Iterator<Item = InputAction> {
        InputAction::ALL.iter().copied().filter(move |action| self.contains(*action, device))
    }
}
