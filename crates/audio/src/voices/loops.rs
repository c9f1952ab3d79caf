//! The voices of looping sounds. Each fades in when the game first asks for it, and out when the game stops asking.

use systemflare_core::Rng;

use super::layer::{LayerParams, LayerVoice};
use super::panner::Panner;
use crate::dsp::{Bus, SILENCE, SmoothedValue, lerp, sine};
use crate::patch::MAX_LAYERS;
use crate::sound::{Loop, PlaybackSpeed, Priority};
use crate::spatial::{ListenerPoses, SoundPlacement};

/// Voices that are fading out count too.
const MAX_VOICES: usize = 64;
/// A cosmetic loop starts only while fewer voices are in use, which leaves the rest for vital ones.
const MAX_VOICES_FOR_COSMETIC: usize = 28;
/// Of a loop in the world. A head-locked one has none.
const REVERB_SEND: f32 = 0.1;

struct LoopVoice {
    sound: Loop,
    layers: [LayerVoice; MAX_LAYERS],
    panner: Panner,
    gain: SmoothedValue,
    force: SmoothedValue,
    swell: SmoothedValue,
}

impl LoopVoice {
    fn new(sound: Loop, rng: &mut Rng) -> Self {
        Self {
            sound,
            layers: std::array::from_fn(|_| LayerVoice::new(rng)),
            panner: Panner::default(),
            gain: SmoothedValue::ZERO,
            force: SmoothedValue::default(),
            swell: SmoothedValue::default(),
        }
    }

    /// Adds a block to `bus`, and returns whether there is more to play.
    fn render(&mut self, listeners: &ListenerPoses, state_age: f32, pitch: f32, bus: &mut Bus) -> bool {
        let Loop { patch, placement, force, gain, revolution, listener, .. } = self.sound;
        let spatial = listeners[listener].spatialize(&placement, state_age);
        let (gain, force) = (self.gain.follow(gain, patch.response), self.force.follow(force, patch.response));
        let (swell_gain, swell_pitch) = revolution.map_or((1.0, 1.0), |revolution| {
            let wave = 0.5 + 0.5 * sine(revolution.phase + revolution.turns_per_second * state_age + 0.25);
            let swell = self.swell.follow(wave.powi(3), 180.0);
            (lerp([0.07, 1.0], swell), lerp([0.7, 1.1], swell))
        });
        let pitch = pitch * self.panner.doppler(&spatial) * swell_pitch;

        let mut output = SILENCE;
        for (layer, voice) in patch.layers.iter().zip(&mut self.layers) {
            let params = LayerParams {
                frequency: lerp(layer.pitch, force) * pitch,
                level: gain * swell_gain,
                brightness: lerp([0.4, 1.0], force),
                force,
                noise_floor: spatial.noise_floor(),
            };
            voice.render(layer, params, &mut output);
        }
        let reverb_send = if matches!(placement, SoundPlacement::World(_)) { REVERB_SEND } else { 0.0 };
        self.panner.pan_into(&output, &spatial, reverb_send, bus);
        gain > 0.0 || self.sound.gain > 0.0
    }
}

pub(crate) struct LoopPool {
    voices: Vec<LoopVoice>,
    rng: Rng,
}

impl LoopPool {
    pub(crate) fn new(rng: Rng) -> Self {
        Self { voices: Vec::with_capacity(MAX_VOICES), rng }
    }

    /// Starts or updates each of `sounds`, and fades out every other loop.
    pub(crate) fn set_active(&mut self, sounds: &[Loop]) {
        for voice in &mut self.voices {
            voice.sound.gain = 0.0;
        }
        for &sound in sounds {
            let limit = if sound.priority == Priority::Cosmetic { MAX_VOICES_FOR_COSMETIC } else { MAX_VOICES };
            if let Some(voice) = self.voices.iter_mut().find(|voice| sound.continues(&voice.sound)) {
                voice.sound = sound;
            } else if self.voices.len() < limit && sound.gain > 0.0 {
                self.voices.push(LoopVoice::new(sound, &mut self.rng));
            }
        }
    }

    /// Adds a block to `bus`. `state_age` is the time in seconds since the loops were set.
    pub(crate) fn render(&mut self, listeners: &ListenerPoses, state_age: f32, speed: PlaybackSpeed, bus: &mut Bus) {
        let pitch = speed.pitch();
        self.voices.retain_mut(|voice| voice.render(listeners, state_age, pitch, bus));
    }
}
