//! The sounds of a survival match: its waves, the listener's points, and friends who go down and get up.
//!
//! The waves follow changes of state and not exact ticks, since online they are heard of a few ticks late.

use systemflare_core::math::inverse_lerp;
use systemflare_core::{PlayerId, Tuning};
use systemflare_sim::{Event, MatchPhase, SetPiece, Survival, SurvivalEvent, WaveStage};

use super::announcer::{PENTATONIC, announce};
use super::context::SoundContext;
use crate::music::MusicCue;
use crate::patch::Patch;
use crate::patches::{signals, survival as patches};
use crate::sound::{Loop, OneShot, Topic};

/// The clock ticks through this many seconds before a wave.
const WARNING_SECONDS: u32 = 2;
/// The least multiplier for each note of the scale after the first.
const MULTIPLIER_STEPS: [u32; 4] = [2, 4, 7, 12];
/// A kill's chime is fullest for an enemy worth this many points.
const FULL_POINTS: f64 = 100.0;
/// A downed friend carries, and gets a voice, as a slight threat does.
const BEACON_THREAT: f64 = 0.25;
/// The music's least intensity in the first wave, and from [`LATE_WAVE`] on.
const FIGHT_INTENSITY: [f64; 2] = [0.42, 0.7];
const LATE_WAVE: f64 = 16.0;
/// And in a set piece, or once a wave has dragged on.
const CLIMAX_INTENSITY: f64 = 0.9;

#[derive(Debug, Default)]
pub(super) struct WaveSounds {
    /// As of the last tick, and whether that was in the countdown.
    last: Option<(Survival, bool)>,
    /// The listener of the last tick, and their multiplier's variety.
    variety: Option<(PlayerId, u32)>,
}

impl WaveSounds {
    /// Call after every live tick. What is already so on the first is not announced.
    pub(super) fn play(&mut self, context: &mut SoundContext) {
        let (phase, tuning) = (context.world.referee().phase(), context.tuning);
        let Some(now) = context.world.referee().survival() else { return };
        let is_countdown = matches!(phase, MatchPhase::Countdown(_));
        let (last, was_countdown) = self.last.replace((now, is_countdown)).unwrap_or((now, is_countdown));
        play_points(context);
        // The match's stinger says how it ended.
        if !matches!(phase, MatchPhase::Playing(_)) {
            return;
        }
        self.play_variety(context);
        play_downs(context);
        let news = if now.stage == WaveStage::Fight && (last.stage, last.wave) != (now.stage, now.wave) {
            let set_piece = now.set_piece(tuning);
            context.music_cue = Some(MusicCue::Wave { wave: now.wave, is_set_piece: set_piece.is_some() });
            Some(set_piece.map_or(&patches::WAVE_START, set_piece_patch))
        } else if now.stage == WaveStage::Break && last.stage == WaveStage::Fight {
            Some(&patches::WAVE_CLEAR)
        } else if was_countdown {
            Some(&signals::MATCH_START)
        } else if now.is_overtime(tuning) && !last.is_overtime(tuning) {
            Some(&patches::OVERTIME)
        } else {
            is_warning_due([last, now], tuning).then_some(&signals::CLOCK)
        };
        if let Some(patch) = news {
            announce(context, OneShot::news(patch, Topic::Callout, false));
        }
    }

    /// Going down forfeits it all, and has a sound of its own.
    fn play_variety(&mut self, context: &mut SoundContext) {
        let me = context.me.filter(|me| me.is_alive()).map(|me| me.id());
        let now = me.map(|me| (me, context.world.multiplier(me).variety));
        let last = std::mem::replace(&mut self.variety, now);
        let Some(((was, before), (me, variety))) = last.zip(now) else { return };
        if was == me && variety > before {
            announce(
                context,
                OneShot { pitch: note(variety as usize - 2), ..OneShot::new(&patches::VARIETY_GAINED, 1.0) },
            );
        } else if was == me && variety < before {
            context.play(OneShot::new(&patches::VARIETY_LOST, 1.0));
        }
    }
}

fn set_piece_patch(set_piece: SetPiece) -> &'static Patch {
    match set_piece {
        SetPiece::Stampede => &patches::STAMPEDE,
        SetPiece::Colossus => &patches::COLOSSUS,
        SetPiece::Crossfire => &patches::CROSSFIRE,
        SetPiece::AirRaid => &patches::AIR_RAID,
    }
}

/// Whether one of the break's last seconds has just begun.
fn is_warning_due(last_and_now: [Survival; 2], tuning: &Tuning) -> bool {
    let [before, now] = last_and_now.map(|it| it.break_left(tuning).map_or(0, |left| left.seconds().ceil() as u32));
    now < before && (1..=WARNING_SECONDS).contains(&now)
}

fn note(step: usize) -> f32 {
    PENTATONIC[step.min(PENTATONIC.len() - 1)]
}

/// One chime for the listener's best kill of the tick, which is higher for a larger multiplier.
fn play_points(context: &mut SoundContext) {
    let own = context.world.events().iter().filter_map(|event| {
        let Event::Survival(SurvivalEvent::Points { player, points, multiplier, .. }) = *event else { return None };
        context.is_me(player).then_some((points, multiplier))
    });
    let Some((points, multiplier)) = own.max() else { return };
    let force = inverse_lerp(f64::from(points / multiplier.max(1)), 0.0, FULL_POINTS) as f32;
    let pitch = note(MULTIPLIER_STEPS.partition_point(|&least| least <= multiplier));
    announce(context, OneShot { pitch, ..OneShot::new(&patches::POINTS, force) });
}

/// The whole team hears of each, wherever it happens. The end of a wave, which gets everybody up, has its own sound.
fn play_downs(context: &mut SoundContext) {
    let events = context.world.events();
    if events.iter().any(|event| matches!(event, Event::Survival(SurvivalEvent::Revive { by: Some(_), .. }))) {
        announce(context, OneShot::news(&patches::REVIVE, Topic::Revive, true));
    }
    if events.iter().any(|event| matches!(event, Event::Death { .. })) {
        announce(context, OneShot::news(&patches::DOWNED, Topic::Down, false));
    }
}

/// Each downed friend calls from where they lie, to a listener who could get them up.
pub(super) fn play_beacons(context: &mut SoundContext) {
    let world = context.world;
    let is_fighting = world.referee().survival().is_some_and(|survival| survival.stage == WaveStage::Fight);
    if !is_fighting || !context.me.is_some_and(|me| me.is_alive()) {
        return;
    }
    for friend in world.players().iter().filter(|player| player.is_present() && !player.is_alive()) {
        let emitter = context.emitter(friend).with_threat(BEACON_THREAT);
        context.play_loop_from(friend, emitter, Loop::new(&patches::BEACON, 0.0, 1.0));
    }
}

/// The music's intensity in survival, given what the listener's speed alone would make it. A break is calm.
pub(super) fn music_intensity(survival: Survival, by_speed: f64, calm: f64, tuning: &Tuning) -> f64 {
    if survival.stage != WaveStage::Fight {
        return calm;
    }
    let [first, late] = FIGHT_INTENSITY;
    let by_wave = first + (late - first) * inverse_lerp(f64::from(survival.wave), 1.0, LATE_WAVE);
    let is_climax = survival.set_piece(tuning).is_some() || survival.is_overtime(tuning);
    by_speed.max(if is_climax { CLIMAX_INTENSITY } else { by_wave })
}
