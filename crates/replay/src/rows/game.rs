//! The row for the match as a whole: its tick, its clock, its core and the teams' score offsets.

use systemflare_core::{PropId, Tick, Ticks};
use systemflare_sim::{MatchPhase, TeamOffset};

use super::layout::row;
use super::quantize::{decode_option, decode_prop_id, decode_ticks, encode_option};

/// Low enough that arithmetic on a tick cannot overflow.
const MAX_TICK: i64 = 1 << 40;

// `carried` is ticks of carrying the core.
row!(GameRow { next_tick, phase, clock, core, dawn_kills, dawn_carried, dusk_kills, dusk_carried });

/// The fields of a [`VisibleState`](systemflare_sim::VisibleState) that this row stores.
pub(super) struct GameFields {
    pub(super) next_tick: Tick,
    pub(super) phase: MatchPhase,
    pub(super) core: Option<PropId>,
    pub(super) team_offsets: [TeamOffset; 2],
}

impl GameRow {
    pub(super) fn encode(GameFields { next_tick, phase, core, team_offsets }: GameFields) -> Self {
        let (phase, Ticks(clock)) = match phase {
            MatchPhase::Playing(None) => (0, Ticks::ZERO),
            MatchPhase::Countdown(left) => (1, left),
            MatchPhase::Playing(Some(left)) => (2, left),
            MatchPhase::Over(since) => (3, since),
        };
        let [(dawn_kills, dawn_carried), (dusk_kills, dusk_carried)] =
            team_offsets.map(|TeamOffset { kills, carried }| (kills, carried));
        Self {
            next_tick: next_tick.0 as i64,
            phase,
            clock: clock.into(),
            core: encode_option(core.map(|id| id.0)),
            dawn_kills,
            dawn_carried,
            dusk_kills,
            dusk_carried,
        }
    }

    pub(super) fn decode(self) -> Option<GameFields> {
        let clock = decode_ticks(self.clock);
        Some(GameFields {
            next_tick: Tick(self.next_tick.clamp(0, MAX_TICK) as u64),
            phase: match self.phase {
                0 => MatchPhase::Playing(None),
                1 => MatchPhase::Countdown(clock),
                2 => MatchPhase::Playing(Some(clock)),
                3 => MatchPhase::Over(clock),
                _ => return None,
            },
            core: decode_option(self.core, decode_prop_id)?,
            team_offsets: [
                TeamOffset { kills: self.dawn_kills, carried: self.dawn_carried },
                TeamOffset { kills: self.dusk_kills, carried: self.dusk_carried },
            ],
        })
    }
}
