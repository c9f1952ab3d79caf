//! The sounds of a duel: a round won or lost, match point, the shields and the flare.
//!
//! They follow changes of state and not exact ticks, since online a round's end is heard of a few ticks late.

use systemflare_core::Team;
use systemflare_sim::{Duel, MatchPhase, RoundStage};

use super::context::SoundContext;
use crate::dsp::lerp;
use crate::patch::Patch;
use crate::patches::{callouts, duel as patches, signals};
use crate::sound::{Loop, OneShot, Topic};

/// The clock ticks through this many seconds before the flare.
const WARNING_SECONDS: u32 = 3;
/// The burn's gain at its least exposure, and for somebody at rest.
const BURN_GAIN: [f32; 2] = [0.35, 1.2];

#[derive(Debug, Default)]
pub(super) struct RoundSounds {
    /// As of the last tick, and whether that was in a countdown. The clock is the furthest that it has got.
    last: Option<(Duel, bool)>,
}

impl RoundSounds {
    /// Call after every live tick. What is already so on the first is not announced.
    pub(super) fn play(&mut self, context: &mut SoundContext) {
        let phase = context.world.referee().phase();
        let Some(mut duel) = context.world.referee().duel() else { return };
        let is_countdown = matches!(phase, MatchPhase::Countdown(_));
        let (last, was_countdown) = self.last.unwrap_or((duel, is_countdown));
        let is_new_round = duel.rounds_started() != last.rounds_started() && duel.stage == RoundStage::Fight;
        if !is_countdown {
            // An online clock can step back.
            duel.clock = duel.clock.max(last.clock);
        }
        self.last = Some((duel, is_countdown));
        if duel.stage == RoundStage::Waiting || matches!(phase, MatchPhase::Over(_)) {
            return;
        }
        let ours = context.me.and_then(|me| me.team());
        let news = if let Some(winner) = duel.winner().filter(|_| last.winner().is_none()) {
            let is_won = ours.is_none_or(|ours| ours == winner);
            Some((if is_won { &patches::ROUND_WON } else { &patches::ROUND_LOST }, is_won))
        } else if is_new_round {
            match_point(duel, ours.unwrap_or(Team::Dawn), context)
        } else if was_countdown && !is_countdown {
            Some((&signals::MATCH_START, false))
        } else if last.shield_left(context.tuning).is_some() && duel.shield_left(context.tuning).is_none() {
            Some((&patches::SHIELDS_DOWN, false))
        } else {
            flare_warning([last, duel], context).map(|patch| (patch, false))
        };
        if let Some((patch, is_good)) = news {
            context.play(OneShot::news(patch, Topic::Callout, is_good));
        }
    }
}

fn match_point(duel: Duel, ours: Team, context: &SoundContext) -> Option<(&'static Patch, bool)> {
    match [ours, ours.opponent()].map(|team| duel.is_match_point(team, context.tuning)) {
        [true, _] => Some((&callouts::NEARLY_WON, true)),
        [false, true] => Some((&callouts::NEARLY_LOST, false)),
        [false, false] => None,
    }
}

/// A tick for each of the last seconds, and then the flare itself.
fn flare_warning(last_and_now: [Duel; 2], context: &SoundContext) -> Option<&'static Patch> {
    let flare = context.tuning.duel.flare_after.seconds();
    let [before, now] = last_and_now.map(|duel| (flare - duel.clock.seconds()).ceil() as u32);
    (now < before && now <= WARNING_SECONDS).then_some(if now == 0 { &patches::FLARE } else { &signals::CLOCK })
}

/// It is loudest at rest, so that speeding up is heard to help.
pub(super) fn play_burn(context: &mut SoundContext) {
    let is_burning = context.world.referee().duel().is_some_and(|duel| duel.flare(context.tuning).is_some());
    if let Some(me) = context.me.filter(|me| is_burning && me.is_alive()) {
        let exposure = Duel::exposure(me.speed(), context.tuning) as f32;
        context.play_loop(Loop::new(&patches::BURN, exposure, lerp(BURN_GAIN, exposure)));
    }
}
