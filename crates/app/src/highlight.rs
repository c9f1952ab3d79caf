//! Finds the part of a replay that is most worth watching, and whose eyes to see it through.

use std::collections::VecDeque;
use std::ops::Range;

use systemflare_core::{PlayerId, TICK_RATE, Ticks};
use systemflare_replay::{FileError, Replay};
use systemflare_sim::{Event, Player, SurvivalEvent, World};

/// Ticks are scored together in steps of this many.
const STEP: u32 = TICK_RATE / 4;
const STEPS: usize = 20;
/// The steps that count. An event nearer either end would be cut off.
const SCORED_STEPS: Range<usize> = 2..17;
/// A tick scores about the player's speed, so this is as much as a second at Terminal.
const KILL_SCORE: f64 = 7200.0;
/// An enemy worth this many points counts as one kill.
const POINTS_A_KILL: f64 = 100.0;
const DOWN_SCORE: f64 = -100.0;

/// The best five seconds, of `only` if given. `None` if the replay is shorter, or nobody was there for so long.
pub(crate) fn find(replay: &mut Replay, only: Option<PlayerId>) -> Result<Option<(PlayerId, Range<Ticks>)>, FileError> {
    let ids: Vec<_> = replay.world().players().iter().map(Player::id).collect();
    let mut steps: VecDeque<Vec<f64>> = VecDeque::new();
    let (mut best, mut best_score) = (None, f64::NEG_INFINITY);
    for end in (STEP..=replay.info().length.0).step_by(STEP as usize) {
        let mut scores = vec![0.0; ids.len()];
        for position in end - STEP..end {
            replay.seek(Ticks(position))?;
            for (score, &id) in scores.iter_mut().zip(&ids) {
                *score += tick_score(replay.world(), id);
            }
        }
        steps.push_back(scores);
        if steps.len() < STEPS {
            continue;
        }
        for &id in ids.iter().filter(|&&id| only.is_none_or(|only| only == id)) {
            let score: f64 = steps.range(SCORED_STEPS).map(|scores| scores[id.index()]).sum();
            if score > best_score && steps.iter().all(|scores| scores[id.index()].is_finite()) {
                (best, best_score) = (Some((id, Ticks(end - STEP * STEPS as u32)..Ticks(end))), score);
            }
        }
        steps.pop_front();
    }
    Ok(best)
}

/// Speed and kills are worth watching. Lying on the floor, or staring at it, is not.
fn tick_score(world: &World, id: PlayerId) -> f64 {
    let player = world.player(id);
    if !player.is_present() {
        return f64::NEG_INFINITY;
    }
    let kills = |event: &Event| {
        if let Event::Survival(SurvivalEvent::EnemyDeath { kind, player, .. }) = *event
            && player == Some(id)
        {
            f64::from(kind.tuning(world.level().tuning()).points) / POINTS_A_KILL
        } else {
            f64::from(matches!(*event, Event::Death { killer, .. } if killer == Some(id)))
        }
    };
    let motion = if player.is_standing() { player.speed() - player.aim().pitch().abs() / 2.0 } else { DOWN_SCORE };
    motion + KILL_SCORE * world.events().iter().map(kills).sum::<f64>()
}
