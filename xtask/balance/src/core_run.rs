//! Tests degenerate strategies in core run: one team's carrier only circles or hides.

use std::sync::Arc;

use rayon::prelude::*;
use systemflare_bots::{BotProfile, Match};
use systemflare_core::{DT, Seed, TICK_RATE, Team, Tuning};
use systemflare_sim::{Action, ActionSet, Command, Level, Mode, Player};

use crate::{Metric, MetricLimit, suited_players};

/// What Dawn's players do while they have the core.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CarrierStrategy {
    /// Dashes and slides round and round, just fast enough to score.
    Circles,
    /// Lies low and still.
    Hides,
}

impl CarrierStrategy {
    pub(crate) fn command(self, player: &Player, tuning: &Tuning) -> Command {
        let low = ActionSet::NONE.set(Action::Slide, true);
        match self {
            Self::Hides => Command::new(player.aim(), [0.0; 2], low),
            Self::Circles => {
                let is_slow = player.speed() < tuning.speeds().chained * 1.1;
                let held = low.set(Action::Dash, is_slow && !player.command().held().contains(Action::Dash));
                Command::new(player.aim().turned(tuning.slide.steering * 1.5 * DT, 0.0), [0.0, 1.0], held)
            }
        }
    }
}

/// The percentage of matches that Dawn wins with this `carrier` strategy.
pub fn core_run(carrier: CarrierStrategy, levels: &[Arc<Level>], seeds: u64, seconds: u32) -> Metric {
    let matches: Vec<_> = levels.iter().flat_map(|level| (1..=seeds).map(move |seed| (level, Seed(seed)))).collect();
    let scores: Vec<[u32; 2]> =
        matches.into_par_iter().map(|(level, seed)| play(carrier, level, seed, seconds)).collect();
    let won = scores.iter().filter(|[dawn, dusk]| dawn >= dusk).count() as f64 / scores.len() as f64;
    let metric =
        Metric::new(format!("% of core runs won by a carrier who {carrier:?}"), 100.0 * won, MetricLimit::Below(15.0));
    Metric { detail: format!("{scores:?}"), ..metric }
}

fn play(carrier: CarrierStrategy, level: &Arc<Level>, seed: Seed, seconds: u32) -> [u32; 2] {
    let mut game = Match::new(level.clone(), Mode::Core, seed);
    game.world_mut().disable_limits();
    game.spawn_bots(&BotProfile::round_robin(suited_players(level) / 2 * 2, &[], &[]));
    for _ in 0..seconds * TICK_RATE {
        let world = game.world();
        let player = world.core().and_then(|core| core.carrier()).map(|id| world.player(id));
        let dawn_carrier = player.filter(|player| player.team() == Some(Team::Dawn));
        game.step(dawn_carrier.map(|player| (player.id(), carrier.command(player, level.tuning()))));
    }
    Team::BOTH.map(|team| game.world().referee().points(team))
}
