//! The row for a duel's round and score. Only a replay of a duel has its table.

use systemflare_core::{Team, Ticks};
use systemflare_sim::{Duel, RoundStage};

use super::codes::StoredCode;
use super::layout::row;
use super::quantize::{decode_count, decode_ticks};

// `level` counts the file's arenas from 0.
row!(DuelRow { clock, since, stage, winner, photo_finish, dawn_wins, dusk_wins, rounds, level, endless });

impl DuelRow {
    pub(super) fn encode(Duel { stage, wins: [dawn_wins, dusk_wins], clock, rounds, level, is_endless }: Duel) -> Self {
        let (stage, winner, is_photo_finish, since) = match stage {
            RoundStage::Waiting => (0, Team::Dawn, false, Ticks::ZERO),
            RoundStage::Fight => (1, Team::Dawn, false, Ticks::ZERO),
            RoundStage::Decided { winner, is_photo_finish, since } => (2, winner, is_photo_finish, since),
        };
        Self {
            clock: clock.0.into(),
            since: since.0.into(),
            stage,
            winner: winner.code(),
            photo_finish: is_photo_finish.into(),
            dawn_wins: dawn_wins.into(),
            dusk_wins: dusk_wins.into(),
            rounds: rounds.into(),
            level: level.into(),
            endless: is_endless.into(),
        }
    }

    /// `None` if a code is invalid.
    pub(super) fn decode(self) -> Option<Duel> {
        Some(Duel {
            stage: match self.stage {
                0 => RoundStage::Waiting,
                1 => RoundStage::Fight,
                2 => RoundStage::Decided {
                    winner: Team::from_code(self.winner)?,
                    is_photo_finish: self.photo_finish != 0,
                    since: decode_ticks(self.since),
                },
                _ => return None,
            },
            wins: [self.dawn_wins, self.dusk_wins].map(decode_count),
            clock: decode_ticks(self.clock),
            rounds: decode_count(self.rounds),
            level: self.level.try_into().ok()?,
            is_endless: self.endless != 0,
        })
    }
}
