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
    /// The moment in a lesson at which to press.
    TimingCue,
    /// An attempt in a lesson failed.
    AttemptFailed,
    /// A killcam starts.
    Killcam,
    /// Slow motion starts.
    SlowMotion,
    /// The podium appears, and the viewer has won or is spectating.
    PodiumWin,
    /// The podium appears, and the viewer has lost.
    PodiumLoss,
    /// An award appears.
    Award,
    /// A second passes before the next match.
    CountdownTick,
    /// A screenshot was saved.
    Shutter,
    /// A clip was saved.
    ExportDone,
}
