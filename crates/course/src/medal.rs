//! Medal thresholds, which are multiples of a time trial's par time.

use systemflare_core::Ticks;

/// Ordered from worst to best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
    /// The best medal: par time or faster.
    Flare,
}

impl Medal {
    /// From the best down.
    pub const ALL: [Self; 4] = [Self::Flare, Self::Gold, Self::Silver, Self::Bronze];

    /// The slowest time that earns it.
    pub fn time(self, par: Ticks) -> Ticks {
        let percent_of_par = match self {
            Self::Bronze => 200,
            Self::Silver => 140,
            Self::Gold => 115,
            Self::Flare => 100,
        };
        Ticks(par.0.saturating_mul(percent_of_par) / 100)
    }

    /// The best medal that `time` earns.
    pub fn earned(time: Ticks, par: Ticks) -> Option<Self> {
        Self::ALL.into_iter().find(|medal| time <= medal.time(par))
    }
}
