//! The four sets that the time trials are listed in.

/// Ordered from the easiest to the hardest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TrialSet {
    FirstLight,
    HighNoon,
    Nightfall,
    Sunstorm,
}

impl TrialSet {
    pub const ALL: [Self; 4] = [Self::FirstLight, Self::HighNoon, Self::Nightfall, Self::Sunstorm];

    /// From 1, as `set` in a course file.
    pub fn number(self) -> usize {
        self as usize + 1
    }

    pub fn difficulty(self) -> &'static str {
        match self {
            Self::FirstLight => "Easy",
            Self::HighNoon => "Medium",
            Self::Nightfall => "Hard",
            Self::Sunstorm => "Expert",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::FirstLight => "First Light",
            Self::HighNoon => "High Noon",
            Self::Nightfall => "Nightfall",
            Self::Sunstorm => "Sunstorm",
        }
    }
}
