//! Medals, which are multiples of the pacemaker's time.

use systemflare_core::Ticks;

/// A prize for a time. The better is the greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    /// Twice the pacemaker's time.
    Bronze,
    /// 1.4 times.
    Silver,
    /// 1.15 times.
    Gold,
    /// The pacemaker's own time.
    Flare,
}

impl Medal {
    /// From the best down.
    pub const ALL: [Self; 4] = [Self::Flare, Self::Gold, Self::Silver, Self::Bronze];

    /// The slowest time that earns it, on a course that the pacemaker runs in `par`.
    pub fn time(self, par: Ticks) -> Ticks {
        let hundredths = match self {
            Self::Bronze => 200,
            Self::Silver => 140,
            Self::Gold => 115,
            Self::Flare => 100,
        };
        Ticks(par.0.saturating_mul(hundredths) / 100)
    }

    /// The best that `time` earns.
    pub fn earned(time: Ticks, par: Ticks) -> Option<Self> {
        Self::ALL.into_iter().find(|medal| time <= medal.time(par))
    }
}
