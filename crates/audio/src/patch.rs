//! Synthesiser patches: a sound is a few layers, each an oscillator or filtered noise with an envelope.
//!
//! Every sound is played with a *force* from 0 to 1, like a MIDI note's velocity. It is usually the speed of the
//! sound's cause, as a share of Terminal.

pub(crate) const MAX_LAYERS: usize = 8;

/// The frequencies of a struck object's partials, as multiples of its fundamental.
pub(crate) type Overtones = [f32; 3];
pub(crate) const STEEL: Overtones = [2.32, 3.87, 5.63];
pub(crate) const CERAMIC: Overtones = [1.59, 2.14, 2.92];
pub(crate) const CHIME: Overtones = [2.003, 2.995, 4.21];

#[derive(Debug, Clone, Copy)]
pub(crate) enum Timbre {
    /// Noise through a band-pass filter at the pitch. `resonance` is the filter's Q.
    Noise { resonance: f32 },
    /// A saturated low sine, whose harmonics carry it to small speakers.
    Thud,
    /// Additive synthesis of a struck object. The higher partials decay first.
    Struck(Overtones),
    /// Two detuned sawtooths through a low-pass filter that opens by up to this multiple of the pitch.
    Saw { opening: f32 },
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct PatchLayer {
    pub(crate) timbre: Timbre,
    /// In hertz: at the start and the end of a [`Patch`], or at no force and at full force in a [`LoopPatch`].
    pub(crate) pitch: [f32; 2],
    pub(crate) gain: f32,
    /// Seconds before it starts.
    pub(crate) delay: f32,
    /// Seconds to reach full level.
    pub(crate) attack: f32,
    /// Seconds to die away.
    pub(crate) decay: f32,
    /// It is silent below the first force, and at full level from the second.
    pub(crate) force_range: [f32; 2],
    /// The depth of a random amplitude modulation, from 0 to 1.
    pub(crate) grit: f32,
    /// A sine amplitude modulation: its rate in hertz, and its depth.
    pub(crate) tremolo: [f32; 2],
}

const fn new_layer(timbre: Timbre, pitch: [f32; 2], gain: f32) -> PatchLayer {
    PatchLayer {
        timbre,
        pitch,
        gain,
        delay: 0.0,
        attack: 0.003,
        decay: 0.0,
        force_range: [0.0; 2],
        grit: 0.0,
        tremolo: [0.0; 2],
    }
}

pub(crate) const fn noise(resonance: f32, pitch: [f32; 2], gain: f32) -> PatchLayer {
    new_layer(Timbre::Noise { resonance }, pitch, gain)
}

/// A short burst of noise: the transient at the start of a sound.
pub(crate) const fn click(frequency: f32, gain: f32) -> PatchLayer {
    noise(1.2, [frequency, frequency * 0.7], gain).decay(0.028)
}

pub(crate) const fn thud(pitch: [f32; 2], gain: f32) -> PatchLayer {
    new_layer(Timbre::Thud, pitch, gain)
}

pub(crate) const fn struck(overtones: Overtones, frequency: f32, gain: f32) -> PatchLayer {
    new_layer(Timbre::Struck(overtones), [frequency; 2], gain)
}

pub(crate) const fn saw(opening: f32, pitch: [f32; 2], gain: f32) -> PatchLayer {
    new_layer(Timbre::Saw { opening }, pitch, gain)
}

impl PatchLayer {
    pub(crate) const fn decay(self, decay: f32) -> Self {
        Self { decay, ..self }
    }

    pub(crate) const fn delay(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    pub(crate) const fn attack(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    pub(crate) const fn bend_to(self, frequency: f32) -> Self {
        Self { pitch: [self.pitch[0], frequency], ..self }
    }

    pub(crate) const fn above_force(self, from: f32, full: f32) -> Self {
        Self { force_range: [from, full], ..self }
    }

    pub(crate) const fn grit(self, grit: f32) -> Self {
        Self { grit, ..self }
    }

    pub(crate) const fn tremolo(self, frequency: f32, depth: f32) -> Self {
        Self { tremolo: [frequency, depth], ..self }
    }
}

/// The patch of a one-shot. Each pair is a multiplier at no force and at full force.
#[derive(Debug)]
pub(crate) struct Patch {
    pub(crate) layers: &'static [PatchLayer],
    pub(crate) loudness: [f32; 2],
    pub(crate) pitch: [f32; 2],
    pub(crate) length: [f32; 2],
    /// How far each layer's pitch varies at random, as a share.
    pub(crate) variation: f32,
    pub(crate) reverb_send: f32,
    /// The distance in AU at which its gain is a quarter.
    pub(crate) falloff: f64,
    /// Whether the music is turned down while it plays, since the two would clash.
    pub(crate) ducks_music: bool,
}

impl Patch {
    /// A musical sound: the same at any force, and with no random variation.
    pub(crate) const fn musical(layers: &'static [PatchLayer]) -> Self {
        assert!(layers.len() <= MAX_LAYERS);
        Self {
            layers,
            loudness: [1.0; 2],
            pitch: [1.0; 2],
            length: [1.0; 2],
            variation: 0.0,
            reverb_send: 0.3,
            falloff: 20.0,
            ducks_music: false,
        }
    }

    /// More force makes it louder, deeper and longer.
    pub(crate) const fn impact(falloff: f64, layers: &'static [PatchLayer]) -> Self {
        Self { loudness: [0.2, 1.0], pitch: [1.45, 1.0], length: [0.4, 1.0], ..Self::action(falloff, layers) }
    }

    /// More force makes it louder and higher, so that it is heard over the wind.
    pub(crate) const fn action(falloff: f64, layers: &'static [PatchLayer]) -> Self {
        let (loudness, pitch, length) = ([1.25, 1.9], [1.0, 1.3], [1.0, 1.15]);
        Self { loudness, pitch, length, variation: 0.05, reverb_send: 0.14, falloff, ..Self::musical(layers) }
    }

    /// Boosts a quiet sound at full force, so that it is still heard at Terminal.
    pub(crate) const fn audible_at_speed(self) -> Self {
        Self { loudness: [self.loudness[0], 2.0 * self.loudness[1]], pitch: [self.pitch[0], 1.6], ..self }
    }

    pub(crate) const fn reverb_send(self, reverb_send: f32) -> Self {
        Self { reverb_send, ..self }
    }

    pub(crate) const fn ducks_music(self) -> Self {
        Self { ducks_music: true, ..self }
    }
}

/// The patch of a sound that lasts as long as its cause does.
#[derive(Debug)]
pub(crate) struct LoopPatch {
    pub(crate) layers: &'static [PatchLayer],
    /// The distance in AU at which its gain is a quarter.
    pub(crate) falloff: f64,
    /// The rate at which its gain and force follow the game's, per second.
    pub(crate) response: f32,
}

impl LoopPatch {
    pub(crate) const fn new(falloff: f64, response: f32, layers: &'static [PatchLayer]) -> Self {
        assert!(layers.len() <= MAX_LAYERS);
        Self { layers, falloff, response }
    }
}
