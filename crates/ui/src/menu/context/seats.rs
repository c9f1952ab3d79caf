//! The local players, as the menu shows and changes them.

#[derive(Debug, Clone, Default, PartialEq)]
pub struct SeatsInfo {}

/// A page about the local players.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SeatsPage {
    /// Who is playing on this machine.
    List,
    /// Asks for a pad that was unplugged.
    Unplugged,
}

/// A request from one of those pages.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SeatAction {}

/// A value of a local player's that a row cycles through.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SeatChoice {}
