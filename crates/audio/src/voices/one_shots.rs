//! The voices of one-shot sounds, with voice stealing when there are too many.

use systemflare_core::Rng;

use super::layer::{LayerParams, LayerVoice};
use super::panner::Panner;
use crate::dsp::{BLOCK_TIME, Bus, SILENCE, lerp};
use crate::patch::{MAX_LAYERS, Timbre};
use crate::queue::MAX_QUEUED_ONE_SHOTS;
use crate::sound::{OneShot, PlaybackSpeed, Priority};
use crate::spatial::ListenerPoses;

/// Not counting those that are fading out.
const MAX_VOICES: usize = 32;
/// A stolen voice fades out over this many blocks.
const FADE_BLOCKS: u8 = 4;
/// The same sound from the same place within this many seconds would only buzz, and is dropped.
const MIN_RETRIGGER_TIME: f32 = 0.06;

/// A layer, with random factors that make each playing of a patch a little different.
struct VariedLayer {
    voice: LayerVoice,
    pitch: f32,
    gain: f32,
}

struct OneShotVoice {
    sound: OneShot,
    layers: [VariedLayer; MAX_LAYERS],
    panner: Panner,
    /// In seconds.
    age: f32,
    /// In seconds.
    length: f32,
    /// Once it has been stolen or released, the blocks that are left.
    fade_left: Option<u8>,
}

impl OneShotVoice {
    fn new(sound: OneShot, rng: &mut Rng) -> Self {
        let variation = f64::from(sound.patch.variation);
        let detune = rng.range(1.0 - variation, 1.0 + variation);
        // The order of the fields is the order of the draws from `rng`.
        let layers = std::array::from_fn(|_| VariedLayer {
            pitch: (detune * rng.range(1.0 - variation / 2.0, 1.0 + variation / 2.0)) as f32,
            voice: LayerVoice::new(rng),
            gain: rng.range(1.0 - 2.5 * variation, 1.0 + 2.5 * variation) as f32,
        });
        let stretch = lerp(sound.patch.length, sound.force);
        let ends = sound.patch.layers.iter().map(|layer| layer.delay + layer.attack + layer.decay * stretch);
        let length = ends.fold(0.0, f32::max) + sound.hold;
        Self { sound, layers, panner: Panner::default(), age: 0.0, length, fade_left: None }
    }

    /// Its priority, then roughly how loud it still is.
    fn importance(&self, listeners: &ListenerPoses) -> (Priority, f32) {
        let OneShot { patch, placement, priority, force, gain, listener, .. } = self.sound;
        let level = gain * lerp(patch.loudness, force);
        (
            priority,
            level * listeners[listener].spatialize(&placement, self.age).gain * decay_curve(self.age / self.length),
        )
    }

    /// Whether `sound` would only retrigger this one.
    fn masks(&self, sound: &OneShot) -> bool {
        std::ptr::eq(self.sound.patch, sound.patch)
            && self.sound.pitch == sound.pitch
            && self.age < MIN_RETRIGGER_TIME
            && sound.force < self.sound.force + 0.15
            && self.sound.placement.is_near(&sound.placement)
    }

    /// Adds a block to `bus`, and returns whether there is more to play.
    fn render(&mut self, listeners: &ListenerPoses, speed: PlaybackSpeed, bus: &mut Bus) -> bool {
        let OneShot { patch, placement, force, gain, pitch, hold, is_playback, listener, .. } = self.sound;
        let (time_scale, pitch) = if is_playback { (speed.time_scale(), pitch * speed.pitch()) } else { (1.0, pitch) };
        let spatial = listeners[listener].spatialize(&placement, self.age);
        self.age += BLOCK_TIME * time_scale;
        self.fade_left = self.fade_left.map(|left| left.saturating_sub(1));
        let fade = self.fade_left.map_or(1.0, |left| f32::from(left) / f32::from(FADE_BLOCKS));
        let gain = gain * lerp(patch.loudness, force) * fade;
        let pitch = pitch * lerp(patch.pitch, force) * self.panner.doppler(&spatial);

        let (mut output, mut has_more) = (SILENCE, false);
        for (layer, varied) in patch.layers.iter().zip(&mut self.layers) {
            let (time, decay) = ((self.age - layer.delay).max(0.0), layer.decay * lerp(patch.length, force));
            let envelope = (time / layer.attack).min(1.0) * decay_curve((time - layer.attack - hold) / decay);
            // The pitch and the brightness follow a second envelope, which falls over the layer's whole length.
            let sweep = decay_curve(time / (layer.attack + hold + decay));
            // A thud drops to its note sooner, as a drum does.
            let pitch_sweep = if matches!(layer.timbre, Timbre::Thud) { sweep * sweep } else { sweep };
            let params = LayerParams {
                frequency: lerp(layer.pitch, 1.0 - pitch_sweep) * pitch * varied.pitch,
                level: envelope * gain * varied.gain,
                brightness: lerp([sweep, envelope], 0.4) * lerp([0.5, 1.0], force),
                force,
                noise_floor: spatial.noise_floor(),
            };
            has_more |= varied.voice.render(layer, params, &mut output) || (time <= layer.attack && fade > 0.0);
        }
        self.panner.pan_into(&output, &spatial, patch.reverb_send, bus);
        // Its last block is a silent one, in which the panner's delay runs out.
        has_more
    }
}

/// Falls from 1 to exactly 0 as `t` goes from 0 to 1, much like an exponential decay.
fn decay_curve(t: f32) -> f32 {
    (1.0 - t).clamp(0.0, 1.0).powi(3)
}

pub(crate) struct OneShotPool {
    voices: Vec<OneShotVoice>,
    rng: Rng,
}

impl OneShotPool {
    pub(crate) fn new(rng: Rng) -> Self {
        // Room for a full queue to steal voices in every block of a fade, so that this never reallocates.
        Self { voices: Vec::with_capacity(MAX_VOICES + MAX_QUEUED_ONE_SHOTS * usize::from(FADE_BLOCKS + 1)), rng }
    }

    pub(crate) fn start(&mut self, sound: OneShot, listeners: &ListenerPoses) {
        if self.voices.iter().any(|voice| voice.masks(&sound)) {
            return;
        }
        let voice = OneShotVoice::new(sound, &mut self.rng);
        if self.make_room(voice.importance(listeners), listeners) {
            self.voices.push(voice);
        }
    }

    /// Steals the least important voice if none is free. It fails only for a cosmetic sound that is less important.
    fn make_room(&mut self, importance: (Priority, f32), listeners: &ListenerPoses) -> bool {
        if self.voices.iter().filter(|voice| voice.fade_left.is_none()).count() < MAX_VOICES {
            return true;
        }
        let active = self.voices.iter_mut().filter(|voice| voice.fade_left.is_none());
        let least = active
            .map(|voice| (voice.importance(listeners), voice))
            .reduce(|least, other| if other.0 < least.0 { other } else { least });
        if let Some((least_importance, voice)) = least
            && (importance.0 > Priority::Cosmetic || least_importance < importance)
        {
            voice.fade_left = Some(FADE_BLOCKS);
            return true;
        }
        false
    }

    /// Fades out every voice.
    pub(crate) fn release_all(&mut self) {
        for voice in &mut self.voices {
            voice.fade_left.get_or_insert(FADE_BLOCKS);
        }
    }

    /// Whether a sound that ducks the music has yet to die down.
    pub(crate) fn ducks_music(&self) -> bool {
        self.voices.iter().any(|voice| voice.sound.patch.ducks_music && voice.age < 0.7 * voice.length)
    }

    pub(crate) fn render(&mut self, listeners: &ListenerPoses, speed: PlaybackSpeed) -> Bus {
        let mut bus = Bus::SILENT;
        self.voices.retain_mut(|voice| voice.render(listeners, speed, &mut bus));
        bus
    }
}
