//! The replicated state of a survival match, and what follows from it.

use serde::{Deserialize, Serialize};
use systemflare_core::{Ticks, Tuning};

use crate::EnemyKind;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum WaveStage {
    /// The pause before the wave.
    Break,
    Fight,
    /// It was the last wave, and has been cleared.
    Survived,
}

/// A wave that is built round one kind of enemy.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SetPiece {
    /// The swarm, all at once.
    Stampede,
    Colossus,
    /// A ring of throwers.
    Crossfire,
    /// A ring of flyers.
    AirRaid,
}

impl SetPiece {
    /// In the order in which they come.
    pub const ALL: [Self; 4] = [Self::Stampede, Self::Colossus, Self::Crossfire, Self::AirRaid];

    pub fn of_wave(wave: u32, tuning: &Tuning) -> Option<Self> {
        let every = tuning.survival.set_piece_every;
        let earlier = (wave / every).checked_sub(1).filter(|_| wave.is_multiple_of(every))?;
        Some(Self::ALL[earlier as usize % Self::ALL.len()])
    }

    pub const fn title(self) -> &'static str {
        match self {
            Self::Stampede => "Stampede",
            Self::Colossus => "Colossus",
            Self::Crossfire => "Crossfire",
            Self::AirRaid => "Air raid",
        }
    }

    /// The kind that it is built round.
    pub const fn kind(self) -> EnemyKind {
        match self {
            Self::Stampede => EnemyKind::Swarmer,
            Self::Colossus => EnemyKind::Colossus,
            Self::Crossfire => EnemyKind::Thrower,
            Self::AirRaid => EnemyKind::Flyer,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Survival {
    /// The wave that is being fought, or is about to start. They count from 1.
    pub wave: u32,
    pub stage: WaveStage,
    /// The time spent in this stage.
    pub since: Ticks,
    /// How many of the wave's enemies have yet to arrive.
    pub waiting: u32,
    /// The team's points, with those of players who have left.
    pub score: u32,
}

impl Survival {
    pub(crate) fn new(tuning: &Tuning) -> Self {
        Self { wave: tuning.survival.first_wave, stage: WaveStage::Break, since: Ticks::ZERO, waiting: 0, score: 0 }
    }

    pub fn set_piece(&self, tuning: &Tuning) -> Option<SetPiece> {
        SetPiece::of_wave(self.wave, tuning)
    }

    /// The time until the wave starts, in a break.
    pub fn break_left(&self, tuning: &Tuning) -> Option<Ticks> {
        (self.stage == WaveStage::Break).then(|| Ticks(tuning.survival.pause.0.saturating_sub(self.since.0)))
    }

    /// Whether the wave has dragged on for so long that its fury is rising.
    pub fn is_overtime(&self, tuning: &Tuning) -> bool {
        self.stage == WaveStage::Fight && self.since > tuning.survival.patience
    }

    /// What the enemies' speed, damage and rate of attack are multiplied by. It is 1 in the first wave.
    pub fn fury(&self, tuning: &Tuning) -> f64 {
        let rules = &tuning.survival;
        let overtime = if self.is_overtime(tuning) { self.since.seconds() - rules.patience.seconds() } else { 0.0 };
        (opening_fury(self.wave, tuning) + rules.impatience * overtime).min(rules.max_fury)
    }
}

/// The fury with which `wave` starts. It compounds, so that early waves are gentle and no run goes on for long.
pub(super) fn opening_fury(wave: u32, tuning: &Tuning) -> f64 {
    libm::pow(1.0 + tuning.survival.fury_growth, wave.saturating_sub(1).into()).min(tuning.survival.max_fury)
}
