//! Core run between two teams of bots, of which one does nothing with the core but keep it.

use std::sync::Arc;

use rayon::prelude::*;
use systemflare_bots::BotManager;
use systemflare_core::{DT, Seed, TICK_RATE, Team, Tuning};
use systemflare_sim::{Action, ActionSet, Command, Level, Mode, Player, World};

use crate::{Metric, MetricLimit};

const PLAYERS: usize = 8;

/// What Dawn's players do while they have the core.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CarrierStrategy {
    /// Dashes and slides round and round, just fast enough to score.
    Circles,
    /// Lies low and still.
    Hides,
}

impl CarrierStrategy {
    fn command(self, player: &Player, tuning: &Tuning) -> Command {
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

/// The share of matches that a team wins, whose carrier plays as `carrier` does.
pub fn core_run(carrier: CarrierStrategy, levels: &[Arc<Level>], seeds: u64, seconds: u32) -> Metric {
    let matches: Vec<_> = levels.iter().flat_map(|level| (1..=seeds).map(move |seed| (level, Seed(seed)))).collect();
    let scores: Vec<[u32; 2]> =
        matches.into_par_iter().map(|(level, seed)| play(carrier, level, seed, seconds)).collect();
    let won = scores.iter().filter(|[dawn, dusk]| dawn >= dusk).count() as f64 / scores.len() as f64;
    let figure =
        Metric::new(format!("% of core runs won by a carrier who {carrier:?}"), 100.0 * won, MetricLimit::Below(15.0));
    Metric { detail: format!("{scores:?}"), ..figure }
}

fn play(carrier: CarrierStrategy, level: &Arc<Level>, seed: Seed, seconds: u32) -> [u32; 2] {
    let mut world = World::new(level.clone(), Mode::Core, seed);
    world.disable_limits();
    world.add_arena_props();
    let (mut crew, mut commands) = (BotManager::spawn(&mut world, PLAYERS, &[]), [Command::default(); PLAYERS]);
    for _ in 0..seconds * TICK_RATE {
        crew.write_commands(&world, &mut commands);
        if let Some(player) = world.core().and_then(|core| core.carrier()).map(|id| world.player(id))
            && player.team() == Some(Team::Dawn)
        {
            commands[player.id().index()] = carrier.command(player, level.tuning());
        }
        world.step(&commands);
    }
    Team::BOTH.map(|team| world.referee().points(team))
}
