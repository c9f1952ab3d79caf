//! The four named speeds that the rules are written in: Base, Chained, High and Terminal.

/// The named speeds in AU per second, each a fixed multiple of Terminal.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Speeds {
    /// Plain running speed.
    pub base: f64,
    /// What chaining moves sustains. From here up, a body or a prop hits hard.
    pub chained: f64,
    /// The ceiling of dashes and slides. From here up, a hit can be lethal.
    pub high: f64,
    /// A player's maximum speed.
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
    pub fn tier(&self, speed: f64) -> SpeedTier {
        match speed {
            _ if speed >= self.terminal * 0.995 => SpeedTier::Terminal,
            _ if speed >= self.high => SpeedTier::High,
            _ if speed >= self.chained => SpeedTier::Chained,
            _ => SpeedTier::Base,
        }
    }
}
