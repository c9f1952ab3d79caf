//! Medal thresholds, which are multiples of the route bot's times on a trial.

use systemflare_core::Ticks;

/// The route bot's times on a trial.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Par {
    /// By the obvious line.
    pub obvious: Ticks,
    /// By the shortcut, or by the obvious line if there is no faster way.
    pub fastest: Ticks,
}

/// Ordered from worst to best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
    /// The best medal: the route bot's fastest time, or better.
    Flare,
}

impl Medal {
    /// From the best down.
    pub const ALL: [Self; 4] = [Self::Flare, Self::Gold, Self::Silver, Self::Bronze];

    /// The slowest time that earns it. However much a shortcut saves, the obvious line can earn every medal but Flare.
    pub fn time(self, par: Par) -> Ticks {
        let (percent_of_fastest, percent_of_obvious) = match self {
            Self::Bronze => (200, 170),
            Self::Silver => (140, 120),
            Self::Gold => (115, 100),
            Self::Flare => (100, 0),
        };
        let share = |time: Ticks, percent: u32| time.0.saturating_mul(percent) / 100;
        Ticks(share(par.fastest, percent_of_fastest).max(share(par.obvious, percent_of_obvious)))
    }

    /// The best medal that `time` earns.
    pub fn earned(time: Ticks, par: Par) -> Option<Self> {
        Self::ALL.into_iter().find(|medal| time <= medal.time(par))
    }
}
