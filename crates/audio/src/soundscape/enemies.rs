//! What survival's enemies are heard to do. A crowd is thinned to its few that matter, so sixty are as clear as six.

use systemflare_core::math::inverse_lerp;
use systemflare_core::{PlayerId, Vec3};
use systemflare_sim::{Enemy, EnemyId, EnemyKind, EnemyState, Event, SurvivalEvent};

use super::context::{SoundContext, SoundEmitter};
use crate::dsp::lerp;
use crate::patch::Patch;
use crate::patches::enemies::{self as patches, EnemyVoice};
use crate::patches::{combat, kills};
use crate::sound::{Loop, LoopOwner, OneShot};

/// Of one sound on one tick, only this many are played.
const MAX_COPIES: usize = 2;
/// For each kind. More at once would be a chord, and point nowhere.
const MAX_WIND_UPS: usize = 2;
/// The threat of an attack on the listener: by a light enemy, and by any other.
const LIGHT_THREAT: f64 = 0.4;
const HEAVY_THREAT: f64 = 1.0;
/// What the listener does to an enemy carries, and gets a voice, as a slight threat does.
const OWN_BLOW_THREAT: f64 = 0.25;
/// A presence has its full force with this many about, counting each by its loudness beside the nearest's.
const FULL_CROWD: f64 = 12.0;
/// A presence's gain for one enemy, and for a full crowd.
const CROWD_GAIN: [f32; 2] = [1.0, 1.5];
/// Its gain under the worst threat.
const DUCKED_PRESENCE_GAIN: f32 = 0.4;

fn voice(kind: EnemyKind) -> &'static EnemyVoice {
    match kind {
        EnemyKind::Swarmer => &patches::SWARMER,
        EnemyKind::Thrower => &patches::THROWER,
        EnemyKind::Brute => &patches::BRUTE,
        EnemyKind::Flyer => &patches::FLYER,
        EnemyKind::Colossus => &patches::COLOSSUS,
    }
}

/// Plays this tick's events of enemies: the threats first, and then the nearest.
pub(super) fn play_events(context: &mut SoundContext) {
    let events = context.world.events().iter();
    let events = events.filter_map(|event| if let Event::Survival(event) = *event { Some(event) } else { None });
    let mut sounds: Vec<_> = events.clone().filter_map(|event| sound_of(context, event)).collect();
    sounds.sort_by(|a, b| urgency(context, &b.1).total_cmp(&urgency(context, &a.1)));
    let mut played: Vec<&Patch> = Vec::new();
    for (patch, emitter) in sounds {
        if played.iter().filter(|&&earlier| std::ptr::eq(earlier, patch)).count() < MAX_COPIES {
            played.push(patch);
            context.play_at(emitter, patch, 0.0);
        }
    }
    if let Some(marker) = events.filter_map(|event| hit_marker(context, event)).next_back() {
        context.play(marker);
    }
}

fn sound_of(context: &SoundContext, event: SurvivalEvent) -> Option<(&'static Patch, SoundEmitter)> {
    use SurvivalEvent::*;
    let at = |position: [f64; 3]| SoundEmitter::fixed(position.into());
    let blow = |position, by: Option<PlayerId>| {
        at(position).with_threat(if by.is_some_and(|by| context.is_me(by)) { OWN_BLOW_THREAT } else { 0.0 })
    };
    Some(match event {
        EnemyArrive { kind, position, .. } => (&voice(kind).arrival, at(position)),
        EnemyAttack { enemy, kind, position } => {
            // A charge's roar travels with it.
            let attacker = context.world.actors().enemy(enemy);
            (&voice(kind).attack, attacker.map_or(at(position), |attacker| attack_emitter(context, attacker)))
        }
        EnemyDodge { position, .. } => (&patches::DODGE, at(position)),
        Deflect { player, position, .. } => (&patches::DEFLECT, blow(position, Some(player))),
        EnemyHurl { player, position, .. } => (&combat::THROW, blow(position, Some(player))),
        EnemyHit { kind, player, position, .. } => (&voice(kind).hit, blow(position, Some(player))),
        EnemyDeath { kind, player, position, .. } => (&voice(kind).death, blow(position, player)),
        // A wind-up is a loop, so that it stops if it is interrupted. A strike's `Event::Hit` makes its sound.
        EnemyWindUp { .. } | EnemyStrike { .. } => return None,
        Points { .. } | Revive { .. } | Fall { .. } | WaveStart { .. } | WaveClear { .. } => return None,
    })
}

/// Confirms the listener's hit, as on a player: it is higher the less health the enemy has left.
fn hit_marker(context: &SoundContext, event: SurvivalEvent) -> Option<OneShot> {
    let SurvivalEvent::EnemyHit { enemy, kind, player, damage, .. } = event else { return None };
    let share = |health| inverse_lerp(health, 0.0, kind.tuning(context.tuning).health) as f32;
    let pitch = lerp([1.5, 1.0], share(health_of(context, enemy)));
    (context.is_me(player) && damage > 0.0)
        .then(|| OneShot { pitch, ..OneShot::new(&kills::HIT_MARKER, share(damage)) })
}

fn health_of(context: &SoundContext, enemy: EnemyId) -> f64 {
    context.world.actors().enemy(enemy).map_or(0.0, |enemy| enemy.health)
}

/// The wind-ups of each kind: those that are aimed at the listener first, and then the nearest.
pub(super) fn play_wind_ups(context: &mut SoundContext) {
    let (world, tuning) = (context.world, context.tuning);
    let wind_up = |enemy: &Enemy| {
        let progress = enemy.progress(tuning) as f32;
        if enemy.state == EnemyState::WindingUp {
            Some(Loop::new(&voice(enemy.kind).wind_up, progress, lerp([0.7, 1.0], progress)))
        } else {
            enemy.beam_end(tuning).map(|_| Loop::new(&patches::BEAM_LOCK, progress, 1.0))
        }
    };
    for &kind in EnemyKind::ALL {
        let of_kind = world.enemies().iter().filter(|enemy| enemy.kind == kind);
        let mut sounds: Vec<_> =
            of_kind.filter_map(|enemy| Some((wind_up(enemy)?, attack_emitter(context, enemy), enemy.id))).collect();
        sounds.sort_by(|a, b| urgency(context, &b.1).total_cmp(&urgency(context, &a.1)));
        for (sound, emitter, id) in sounds.into_iter().take(MAX_WIND_UPS) {
            context.play_loop_at(emitter, LoopOwner::Enemy(id), sound);
        }
    }
}

/// One loop for each kind, from the nearest of them. The threats must have been added, since they duck it.
pub(super) fn play_presences(context: &mut SoundContext) {
    let (world, listener) = (context.world, context.listener.position);
    for &kind in EnemyKind::ALL {
        let patch = &voice(kind).presence;
        let loudness = |position: Vec3| (patch.falloff / (patch.falloff + (position - listener).norm())).powi(2);
        let is_active = |enemy: &&Enemy| !matches!(enemy.state, EnemyState::Arriving | EnemyState::Stunned);
        let crowd = world.enemies().iter().filter(|enemy| enemy.kind == kind).filter(is_active);
        let Some(nearest) = crowd.clone().max_by(|a, b| loudness(a.position).total_cmp(&loudness(b.position))) else {
            continue;
        };
        let count = crowd.map(|enemy| loudness(enemy.position)).sum::<f64>() / loudness(nearest.position);
        let force = inverse_lerp(count, 1.0, FULL_CROWD) as f32;
        let gain = lerp(CROWD_GAIN, force) * lerp([1.0, DUCKED_PRESENCE_GAIN], context.max_threat);
        context.play_loop_at(emitter(nearest), LoopOwner::Crowd, Loop::new(patch, force, gain));
    }
}

fn emitter(enemy: &Enemy) -> SoundEmitter {
    SoundEmitter { position: enemy.position, velocity: enemy.velocity, threat: 0.0 }
}

/// It is a threat if the listener is its target.
fn attack_emitter(context: &SoundContext, enemy: &Enemy) -> SoundEmitter {
    let threat = if enemy.kind.properties().is_light { LIGHT_THREAT } else { HEAVY_THREAT };
    let is_at_me = enemy.target.is_some_and(|target| context.is_me(target));
    emitter(enemy).with_threat(if is_at_me { threat } else { 0.0 })
}

/// Orders emitters by threat, and then by nearness.
fn urgency(context: &SoundContext, emitter: &SoundEmitter) -> f64 {
    emitter.threat + 0.1 / (1.0 + (emitter.position - context.listener.position).norm())
}
