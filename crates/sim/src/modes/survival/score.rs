//! Survival's score: a kill's points are multiplied by the killer's speed, and by the variety of their recent kills.

use serde::{Deserialize, Serialize};
use systemflare_core::{PlayerId, SpeedTier, Ticks, Tuning};

use crate::mechanics::{Actors, TickContext};
use crate::referee::MatchState;
use crate::{Attack, Event, Player, SurvivalEvent, World};

/// A bit set of [`Attack`]s.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct AttackSet(u8);

impl AttackSet {
    /// Each bit is an index into [`Attack::ALL`].
    pub fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    pub fn bits(self) -> u8 {
        self.0
    }

    pub fn contains(self, attack: Attack) -> bool {
        self.0 >> bit(attack) & 1 == 1
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    fn set(&mut self, attack: Attack, member: bool) {
        self.0 = self.0 & !(1 << bit(attack)) | u8::from(member) << bit(attack);
    }
}

fn bit(attack: Attack) -> usize {
    Attack::ALL.iter().position(|&each| each == attack).unwrap_or_default()
}

/// What a kill's points are multiplied by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Multiplier {
    pub speed: u32,
    /// How many different moves have killed recently, and at least 1.
    pub variety: u32,
}

impl Multiplier {
    fn new(player: &Player, recent_moves: AttackSet, tuning: &Tuning) -> Self {
        let speed = match tuning.speeds().tier(player.speed()) {
            // Being knocked across the arena is no feat.
            _ if !player.is_standing() => 1,
            SpeedTier::Base => 1,
            SpeedTier::Chained => tuning.survival.chained_multiplier,
            SpeedTier::High | SpeedTier::Terminal => tuning.survival.high_multiplier,
        };
        Self { speed, variety: recent_moves.len().max(1) }
    }

    pub fn total(self) -> u32 {
        self.speed * self.variety
    }
}

impl World {
    /// What a kill in survival would be worth now, by a move that `player` has killed with recently.
    pub fn multiplier(&self, player: PlayerId) -> Multiplier {
        Multiplier::new(self.player(player), self.referee().score(player).recent_moves, self.level().tuning())
    }
}

/// For each move that a player has killed with recently, the time for which it still counts.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub(crate) struct VarietyTimers(Vec<(PlayerId, Attack, Ticks)>);

impl VarietyTimers {
    /// Going down forfeits a player's variety.
    pub(super) fn update(&mut self, state: &mut MatchState, actors: &Actors) {
        self.0.retain_mut(|(player, attack, left)| {
            left.count_down();
            let counts = left.is_running() && actors.player(*player).is_alive();
            state.slots[player.index()].score.recent_moves.set(*attack, counts);
            counts
        });
    }

    /// Scores this tick's kills, and returns their points.
    pub(super) fn score_kills(&mut self, state: &mut MatchState, actors: &Actors, ctx: &mut TickContext) -> u32 {
        let mut total: u32 = 0;
        for index in 0..ctx.events.len() {
            if let Event::Survival(SurvivalEvent::EnemyDeath { kind, player: Some(player), attack, position, .. }) =
                ctx.events[index]
                && actors.player(player).is_present()
            {
                self.0.retain(|&(other, with, _)| (other, with) != (player, attack));
                self.0.push((player, attack, ctx.tuning.survival.variety_time));
                let score = &mut state.slots[player.index()].score;
                score.recent_moves.set(attack, true);
                let multiplier = Multiplier::new(actors.player(player), score.recent_moves, ctx.tuning).total();
                let points = kind.tuning(ctx.tuning).points * multiplier;
                (score.kills, score.points) = (score.kills.saturating_add(1), score.points.saturating_add(points));
                total = total.saturating_add(points);
                ctx.events.push(SurvivalEvent::Points { player, points, multiplier, position }.into());
            }
        }
        total
    }
}
