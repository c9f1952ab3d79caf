//! The clock, and the part of the score that is no player's.

use systemflare_core::Tick;
use systemflare_sim::{MatchPhase, Score, TeamOffset, VisibleState};

use super::quantize::{count, decode_option, encode_option, prop_id, ticks};
use super::row;

row!(GameRow { next_tick, phase, clock, core, dawn_kills, dawn_carried, dusk_kills, dusk_carried });

impl GameRow {
    #[warn(clippy::wildcard_enum_match_arm)]
    pub(super) fn encode(seen: &VisibleState) -> Self {
        let (phase, clock) = match seen.phase {
            MatchPhase::Countdown(left) => (1, left.0),
            MatchPhase::Playing(left) => left.map_or((0, 0), |left| (2, left.0)),
            MatchPhase::Over(since) => (3, since.0),
            _ => (0, 0),
        };
        let [dawn, dusk] = seen.team_offsets;
        Self {
            next_tick: seen.next_tick.0 as i64,
            phase,
            clock: clock.into(),
            core: encode_option(seen.core.map(|id| id.0)),
            dawn_kills: dawn.kills,
            dawn_carried: dawn.carried,
            dusk_kills: dusk.kills,
            dusk_carried: dusk.carried,
        }
    }

    /// With nobody and nothing in it yet.
    pub(super) fn decode(self) -> Option<VisibleState> {
        let phase = match self.phase {
            0 => MatchPhase::Playing(None),
            1 => MatchPhase::Countdown(ticks(self.clock)),
            2 => MatchPhase::Playing(Some(ticks(self.clock))),
            3 => MatchPhase::Over(ticks(self.clock)),
            _ => return None,
        };
        let mut seen = VisibleState::empty(Tick(self.next_tick.clamp(0, 1 << 40) as u64), phase);
        seen.core = decode_option(self.core, prop_id)?;
        seen.team_offsets = [(self.dawn_kills, self.dawn_carried), (self.dusk_kills, self.dusk_carried)]
            .map(|(kills, carried)| TeamOffset { kills, carried });
        Some(seen)
    }
}

pub(super) fn score(kills: i64, deaths: i64, carried: i64) -> Score {
    let mut score = Score::default();
    (score.kills, score.deaths, score.carried) = (count(kills), count(deaths), ticks(carried));
    score
}
