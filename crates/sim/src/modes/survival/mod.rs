//! Survival: one team against waves of enemies, until all are down. `docs/survival.md` has the rules.
//!
//! This is the match: waves, revives and the score. The enemies themselves are in `mechanics/enemies/`.

mod revives;
mod score;
mod state;
mod waves;

use std::collections::VecDeque;

pub use score::{AttackSet, Multiplier};
use serde::Serialize;
pub use state::{SetPiece, Survival, WaveStage};
use systemflare_core::{PropId, Rng, Ticks, Tuning};

use self::score::VarietyTimers;
use self::waves::Pack;
use super::{ModeInfo, Scoring};
use crate::mechanics::{Actors, TickContext};
use crate::{Event, MatchPhase, Player, Prop, Referee, SurvivalEvent};

pub(super) const INFO: ModeInfo = ModeInfo {
    name: "survival",
    title: "Survival",
    menu_help: "Up to four of you against waves of enemies, until all are down. Bots are on your side.",
    cli_help: "One to four together against waves of enemies, until all are down",
    has_teams: false,
    has_limits: true,
    has_waves: true,
    has_rounds: false,
    max_players: 4,
    respawns: false,
    scoring: Scoring::Points,
    score_factor: |_| 1,
    update,
};

/// What only the authority knows of a survival match.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub(crate) struct Director {
    /// The packs of this wave that have yet to arrive.
    packs: VecDeque<Pack>,
    /// The wait before the next.
    gap: Ticks,
    /// Counts packs, so that the players take turns to get one.
    turn: usize,
    variety: VarietyTimers,
}

fn update(referee: &mut Referee, actors: &mut Actors, ctx: &mut TickContext) {
    let Referee { state, director, rng, .. } = referee;
    let Some(mut survival) = state.survival else { return };
    revives::return_fallen(actors, ctx);
    // The referee counts deaths after this, and until then somebody just downed would pass for a newcomer.
    let has_new_death = ctx.events.iter().any(|event| matches!(event, Event::Death { .. }));
    let is_anybody_present = actors.players.iter().any(Player::is_present);
    if !has_new_death && !matches!(state.phase, MatchPhase::Over(_)) {
        revives::revive_players(state, survival.stage, actors, ctx);
    }
    if !matches!(state.phase, MatchPhase::Playing(_)) || !is_anybody_present {
        return;
    }
    director.variety.update(state, actors);
    survival.score = survival.score.saturating_add(director.variety.score_kills(state, actors, ctx));
    let are_all_down = !actors.players.iter().any(Player::is_alive);
    if !are_all_down {
        director.run_wave(&mut survival, rng, actors, ctx);
    }
    fade_excess_crates(actors, ctx.tuning);
    state.survival = Some(survival);
    state.has_ended = are_all_down || survival.stage == WaveStage::Survived;
}

impl Director {
    fn run_wave(&mut self, survival: &mut Survival, rng: &mut Rng, actors: &mut Actors, ctx: &mut TickContext) {
        let (rules, wave) = (&ctx.tuning.survival, survival.wave);
        survival.since.count_up();
        match survival.stage {
            WaveStage::Break if survival.since >= rules.pause => {
                let players = actors.players.iter().filter(|player| player.is_present()).count();
                (self.packs, self.gap) = (waves::plan(wave, players, rng, ctx.tuning).into(), Ticks::ZERO);
                (survival.stage, survival.since) = (WaveStage::Fight, Ticks::ZERO);
                ctx.events.push(SurvivalEvent::WaveStart { wave }.into());
            }
            WaveStage::Fight if self.packs.is_empty() && actors.enemies.is_empty() => {
                let next =
                    if wave < rules.last_wave { (wave + 1, WaveStage::Break) } else { (wave, WaveStage::Survived) };
                ((survival.wave, survival.stage), survival.since) = (next, Ticks::ZERO);
                ctx.events.push(SurvivalEvent::WaveClear { wave }.into());
            }
            WaveStage::Fight => self.send_next_pack(actors, ctx),
            WaveStage::Break | WaveStage::Survived => {}
        }
        survival.waiting = self.packs.iter().map(|pack| pack.count).sum();
    }

    fn send_next_pack(&mut self, actors: &mut Actors, ctx: &mut TickContext) {
        self.gap.count_down();
        let (alive, limit) = (actors.enemies.len(), ctx.tuning.survival.max_enemies as usize);
        let is_due = |pack: &mut Pack| alive == 0 || (!self.gap.is_running() && alive + pack.count as usize <= limit);
        let Some(Pack { kind, count, bearing, gap }) = self.packs.pop_front_if(is_due) else { return };
        let living: Vec<_> = actors.players.iter().filter(|player| player.is_alive()).map(Player::id).collect();
        actors.send_pack(kind, count, living[self.turn % living.len()], bearing, ctx);
        // Packs that arrive at once are one formation, round one player.
        (self.gap, self.turn) = (gap, self.turn + usize::from(gap.is_running()));
    }
}

/// Thrown crates are ammunition, but a floor full of them would cost every tick and every snapshot.
fn fade_excess_crates(actors: &mut Actors, tuning: &Tuning) {
    let is_litter = |prop: &&Prop| prop.is_from_enemy && prop.is_loose();
    if actors.props.iter().filter(is_litter).count() > tuning.survival.crates as usize {
        let oldest: Option<PropId> = actors.props.iter().find(is_litter).map(|prop| prop.id);
        actors.props.retain(|prop| Some(prop.id) != oldest);
    }
}
