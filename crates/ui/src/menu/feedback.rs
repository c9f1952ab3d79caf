//! The sounds that the interface asks for by name.

/// An interface sound.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UiFeedback {
    /// The selection moved.
    Move,
    /// A value changed.
    Adjust,
    Confirm,
    Back,
    /// The press changed nothing.
    Refused,
    /// A course's goal was met.
    Checkpoint,
    /// A course's last goal was met.
    Finish,
    /// The run earned a better medal.
    Medal,
}
