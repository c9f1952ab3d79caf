//! What the match's phase does to the sound: its stingers, and the music's intensity.

use systemflare_core::math::inverse_lerp;
use systemflare_core::{TICK_RATE, Ticks};
use systemflare_sim::{MatchPhase, RoundStage, WaveStage};

use super::context::SoundContext;
use super::waves;
use crate::music::MusicCue;
use crate::patches::signals;
use crate::sound::{OneShot, Topic};

/// The clock ticks through this many seconds at the end of a match.
const LAST_SECONDS: u32 = 10;
/// The music's intensity when standing still in a match.
const MIN_MUSIC_INTENSITY: f64 = 0.2;

/// Whether this is the first tick after the countdown.
fn has_just_begun(context: &SoundContext) -> bool {
    if let Some(duel) = context.world.referee().duel() {
        let is_playing = matches!(context.world.referee().phase(), MatchPhase::Playing(_));
        return is_playing && duel.stage == RoundStage::Fight && duel.round() == 1 && duel.clock == Ticks::ZERO;
    }
    context.world.referee().phase() == MatchPhase::Playing(Some(context.tuning.match_.time_limit))
}

/// The countdown, the start, the last seconds and the end.
pub(super) fn play_stingers(context: &mut SoundContext) {
    let referee = context.world.referee();
    if has_just_begun(context) {
        context.music_cue = Some(MusicCue::Match);
    }
    let patch = match referee.phase() {
        MatchPhase::Countdown(Ticks(left)) if (left + 1).is_multiple_of(TICK_RATE) => &signals::COUNTDOWN,
        MatchPhase::Playing(_) if has_just_begun(context) && referee.duel().is_none() => &signals::MATCH_START,
        MatchPhase::Playing(Some(Ticks(left)))
            if left <= LAST_SECONDS * TICK_RATE && left.is_multiple_of(TICK_RATE) =>
        {
            &signals::CLOCK
        }
        MatchPhase::Over(Ticks::ZERO) if has_won(context) => &signals::VICTORY,
        MatchPhase::Over(Ticks::ZERO) => &signals::DEFEAT,
        MatchPhase::Countdown(_) | MatchPhase::Playing(_) | MatchPhase::Over(_) => return,
    };
    context.play(OneShot::news(patch, Topic::Phase, std::ptr::eq(patch, &signals::VICTORY)));
}

/// A spectator shares the winners' joy, unless nobody has won.
fn has_won(context: &SoundContext) -> bool {
    let referee = context.world.referee();
    match referee.survival() {
        Some(survival) => survival.stage == WaveStage::Survived,
        None => context.me.is_none_or(|me| referee.is_leading(me.id())),
    }
}

/// The music's target intensity, and how far it is ducked. The loops must have been added, since their threats duck it.
pub(super) fn music_intensity_and_ducking(context: &SoundContext) -> (f32, f32) {
    match context.world.referee().phase() {
        MatchPhase::Countdown(_) => (MIN_MUSIC_INTENSITY as f32, 0.5),
        MatchPhase::Playing(_) => {
            let speed = context.me.filter(|me| me.is_standing()).map_or(0.0, |me| me.speed());
            let pace = inverse_lerp(speed, 0.0, context.tuning.terminal * 0.9).powf(0.75);
            let by_speed = MIN_MUSIC_INTENSITY + (1.0 - MIN_MUSIC_INTENSITY) * pace;
            let by_wave = |survival| waves::music_intensity(survival, by_speed, MIN_MUSIC_INTENSITY, context.tuning);
            (context.world.referee().survival().map_or(by_speed, by_wave) as f32, context.max_threat)
        }
        MatchPhase::Over(_) => (0.0, 0.0),
    }
}
