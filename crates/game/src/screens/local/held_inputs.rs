//! Tracks the buttons and sticks that are held, so that a restart can keep the player moving.

use systemflare_input::{Bindings, InputAction, InputEvent, InputKind};

/// The last press or stick event of each control that is still held.
#[derive(Default)]
pub(super) struct HeldInputs(Vec<InputEvent>);

impl HeldInputs {
    pub(super) fn handle_input(&mut self, event: InputEvent) {
        match event.kind {
            InputKind::Press(control) => {
                self.0.retain(|held| held.pressed() != Some(control));
                self.0.push(event);
            }
            InputKind::Release(control) => self.0.retain(|held| held.pressed() != Some(control)),
            InputKind::Axis(axis, _) => {
                let is_same_axis = |held: &InputEvent| matches!(held.kind, InputKind::Axis(other, _) if other == axis);
                self.0.retain(|held| !(held.device == event.device && is_same_axis(held)));
                self.0.push(event);
            }
            InputKind::Disconnect => self.0.clear(),
            InputKind::MouseMotion(_) => {}
        }
    }

    /// The events that hold the sticks and the movement keys.
    pub(super) fn into_movement(self, bindings: &Bindings) -> impl Iterator<Item = InputEvent> {
        use InputAction::{Back, Forward, Left, Right};
        let moves = |control| bindings.actions(control).any(|action| matches!(action, Forward | Back | Left | Right));
        self.0.into_iter().filter(move |event| event.pressed().is_none_or(moves))
    }
}
