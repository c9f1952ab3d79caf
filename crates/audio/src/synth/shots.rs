//! The sounds that play once, and who gets a voice when there are too many.

use systemflare_core::Rng;

use super::panner::Panner;
use super::source::{Source, Touch};
use crate::cue::{Cue, Rank};
use crate::dsp::{BLOCK_TIME, Bus, SILENCE, lerp};
use crate::mailbox::MOST_CUES;
use crate::patch::{MOST_LAYERS, Timbre};
use crate::place::Ears;

const MOST_SHOTS: usize = 32;
/// A shot that loses its voice fades out over this many blocks.
const FADE_BLOCKS: u8 = 4;
/// The same sound from the same place within this many seconds would only buzz.
const REPEAT: f32 = 0.06;

struct Shot {
    cue: Cue,
    /// Each with what chance has done to its pitch and its level.
    sources: [(Source, f32, f32); MOST_LAYERS],
    panner: Panner,
    age: f32,
    length: f32,
    /// The blocks that it has left, once it has lost its voice.
    fading: Option<u8>,
}

impl Shot {
    fn new(cue: Cue, chance: &mut Rng) -> Self {
        let variety = f64::from(cue.patch.variety);
        let detune = chance.range(1.0 - variety, 1.0 + variety);
        let sources = std::array::from_fn(|_| {
            let pitch = detune * chance.range(1.0 - variety / 2.0, 1.0 + variety / 2.0);
            (Source::new(chance), pitch as f32, chance.range(1.0 - 2.5 * variety, 1.0 + 2.5 * variety) as f32)
        });
        let stretch = lerp(cue.patch.length, cue.force);
        let ends = cue.patch.layers.iter().map(|layer| layer.delay + layer.attack + layer.decay * stretch);
        let length = ends.fold(0.0, f32::max) + cue.hold;
        Self { cue, sources, panner: Panner::default(), age: 0.0, length, fading: None }
    }

    /// Rank first, then roughly how loud it still is.
    fn importance(&self, ears: &Ears) -> (Rank, f32) {
        let level = self.cue.gain * lerp(self.cue.patch.loudness, self.cue.force);
        (self.cue.rank, level * ears.hear(&self.cue.place, self.age).gain * dying(self.age / self.length))
    }

    fn covers(&self, cue: &Cue) -> bool {
        let is_same = std::ptr::eq(self.cue.patch, cue.patch) && self.cue.pitch == cue.pitch;
        is_same && self.age < REPEAT && cue.force < self.cue.force + 0.15 && self.cue.place.is_near(&cue.place)
    }

    /// Returns whether it has more to play.
    fn play(&mut self, ears: &Ears, bus: &mut Bus) -> bool {
        let Cue { patch, place, force, gain, pitch, hold, .. } = self.cue;
        let arrival = ears.hear(&place, self.age);
        self.age += BLOCK_TIME;
        self.fading = self.fading.map(|left| left.saturating_sub(1));
        let fade = self.fading.map_or(1.0, |left| f32::from(left) / f32::from(FADE_BLOCKS));
        let (gain, pitch) = (
            gain * lerp(patch.loudness, force) * fade,
            pitch * lerp(patch.pitch, force) * self.panner.doppler(&arrival),
        );

        let (mut voice, mut has_more) = (SILENCE, false);
        for (layer, (source, detune, unevenness)) in patch.layers.iter().zip(&mut self.sources) {
            let (time, decay) = ((self.age - layer.delay).max(0.0), layer.decay * lerp(patch.length, force));
            let envelope = (time / layer.attack).min(1.0) * dying((time - layer.attack - hold) / decay);
            let freshness = dying(time / (layer.attack + hold + decay));
            // A thud drops to its note at once, as a drum's skin does.
            let unswept = if matches!(layer.timbre, Timbre::Thud) { freshness * freshness } else { freshness };
            let touch = Touch {
                hertz: lerp(layer.pitch, 1.0 - unswept) * pitch * *detune,
                level: envelope * gain * *unevenness,
                brightness: lerp([freshness, envelope], 0.4) * lerp([0.5, 1.0], force),
                force,
                floor: arrival.floor(),
            };
            has_more |= source.play(layer, touch, &mut voice) || (time <= layer.attack && fade > 0.0);
        }
        self.panner.place(&voice, &arrival, patch.wet, bus);
        // Its last block is a silent one, in which the panner's delay runs out.
        has_more
    }
}

/// Falls from 1 to exactly 0, much as a struck thing does.
fn dying(share: f32) -> f32 {
    (1.0 - share).clamp(0.0, 1.0).powi(3)
}

pub(crate) struct Shots {
    playing: Vec<Shot>,
    chance: Rng,
}

impl Shots {
    pub(crate) fn new(chance: Rng) -> Self {
        // Room for a full mailbox to take voices in every block of a fade, so that this never grows.
        Self { playing: Vec::with_capacity(MOST_SHOTS + MOST_CUES * usize::from(FADE_BLOCKS + 1)), chance }
    }

    pub(crate) fn start(&mut self, cue: Cue, ears: &Ears) {
        if self.playing.iter().any(|shot| shot.covers(&cue)) {
            return;
        }
        let shot = Shot::new(cue, &mut self.chance);
        if self.make_room(shot.importance(ears), ears) {
            self.playing.push(shot);
        }
    }

    /// Returns whether there is a voice for a shot of this importance. There always is for a vital one.
    fn make_room(&mut self, importance: (Rank, f32), ears: &Ears) -> bool {
        if self.playing.iter().filter(|shot| shot.fading.is_none()).count() < MOST_SHOTS {
            return true;
        }
        let voiced = self.playing.iter_mut().filter(|shot| shot.fading.is_none());
        let least = voiced
            .map(|shot| (shot.importance(ears), shot))
            .reduce(|least, other| if other.0 < least.0 { other } else { least });
        let loser = least.filter(|(least, _)| importance.0 > Rank::Decoration || *least < importance);
        loser.map(|(_, shot)| shot.fading = Some(FADE_BLOCKS)).is_some()
    }

    /// Fades out everything.
    pub(crate) fn release(&mut self) {
        self.playing.iter_mut().for_each(|shot| shot.fading = shot.fading.or(Some(FADE_BLOCKS)));
    }

    pub(crate) fn play(&mut self, ears: &Ears) -> Bus {
        let mut bus = Bus::SILENT;
        self.playing.retain_mut(|shot| shot.play(ears, &mut bus));
        bus
    }
}
