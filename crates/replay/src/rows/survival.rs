//! The row for survival's wave and score. Only a replay of survival has its table.

use systemflare_sim::{Survival, WaveStage};

use super::codes::StoredCode;
use super::layout::row;
use super::quantize::{decode_count, decode_points, decode_ticks};

row!(SurvivalRow { since, stage, wave, waiting, score });

impl SurvivalRow {
    pub(super) fn encode(Survival { wave, stage, since, waiting, score }: Survival) -> Self {
        Self {
            since: since.0.into(),
            stage: stage.code(),
            wave: wave.into(),
            waiting: waiting.into(),
            score: score.into(),
        }
    }

    /// `None` if a code is invalid.
    pub(super) fn decode(self) -> Option<Survival> {
        Some(Survival {
            wave: decode_count(self.wave).max(1),
            stage: WaveStage::from_code(self.stage)?,
            since: decode_ticks(self.since),
            waiting: decode_count(self.waiting),
            score: decode_points(self.score),
        })
    }
}
