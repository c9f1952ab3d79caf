//! The named speeds.

/// The named speeds in AU per second, each a fixed multiple of Terminal.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Speeds {
    /// Plain running.
    pub base: f64,
    /// Sustained chains of moves.
    pub chained: f64,
    /// The ceiling of dashes and slides.
    pub high: f64,
    /// The most a player can ever move.
    pub terminal: f64,
}

/// The fastest named speed that something has reached.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SpeedTier {
    /// Below Chained.
    Base,
    /// From Chained up to High.
    Chained,
    /// From High up.
    High,
    /// Within half a per cent of Terminal, which is only ever approached.
    Terminal,
}

impl Speeds {
    /// The tier of `speed`.
    pub fn tier(&self, speed: f64) -> SpeedTier {
        match speed {
            _ if speed >= self.terminal * 0.995 => SpeedTier::Terminal,
            _ if speed >= self.high => SpeedTier::High,
            _ if speed >= self.chained => SpeedTier::Chained,
            _ => SpeedTier::Base,
        }
    }
}
