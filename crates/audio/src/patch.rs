//! The language in which sounds are written down.
//!
//! Every sound is played with a *force* from 0 to 1, which is usually its speed as a share of Terminal.

/// The most layers in one sound.
pub(crate) const MOST_LAYERS: usize = 8;

/// The pitches of a struck thing's overtones, as multiples of its note.
pub(crate) type Overtones = [f32; 3];
pub(crate) const STEEL: Overtones = [2.32, 3.87, 5.63];
pub(crate) const CERAMIC: Overtones = [1.59, 2.14, 2.92];
pub(crate) const CHIME: Overtones = [2.003, 2.995, 4.21];

#[derive(Debug, Clone, Copy)]
pub(crate) enum Timbre {
    /// Noise in a band round the pitch.
    Air { resonance: f32 },
    /// A saturated low tone, whose overtones carry its weight to small speakers.
    Thud,
    /// A ring whose overtones die away first.
    Struck(Overtones),
    /// Two sawtooths, slightly out of tune, through a filter that opens by this multiple of the pitch.
    Saw { opening: f32 },
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Layer {
    pub(crate) timbre: Timbre,
    /// In hertz: at the start and the end of a [`Patch`], or at no force and at full force in a [`Texture`].
    pub(crate) pitch: [f32; 2],
    pub(crate) gain: f32,
    /// Seconds before it starts, of rising, and of dying away.
    pub(crate) delay: f32,
    pub(crate) attack: f32,
    pub(crate) decay: f32,
    /// The forces between which it fades in.
    pub(crate) entry: [f32; 2],
    /// How much it breaks up into grains, from 0 to 1.
    pub(crate) grit: f32,
    /// Its level's wavering: how many times a second, and how deeply.
    pub(crate) flutter: [f32; 2],
}

const fn layer(timbre: Timbre, pitch: [f32; 2], gain: f32) -> Layer {
    Layer { timbre, pitch, gain, delay: 0.0, attack: 0.003, decay: 0.0, entry: [0.0; 2], grit: 0.0, flutter: [0.0; 2] }
}

pub(crate) const fn air(resonance: f32, pitch: [f32; 2], gain: f32) -> Layer {
    layer(Timbre::Air { resonance }, pitch, gain)
}

pub(crate) const fn click(hertz: f32, gain: f32) -> Layer {
    air(1.2, [hertz, hertz * 0.7], gain).lasting(0.028)
}

pub(crate) const fn thud(pitch: [f32; 2], gain: f32) -> Layer {
    layer(Timbre::Thud, pitch, gain)
}

pub(crate) const fn struck(overtones: Overtones, hertz: f32, gain: f32) -> Layer {
    layer(Timbre::Struck(overtones), [hertz; 2], gain)
}

pub(crate) const fn saw(opening: f32, pitch: [f32; 2], gain: f32) -> Layer {
    layer(Timbre::Saw { opening }, pitch, gain)
}

impl Layer {
    pub(crate) const fn lasting(self, decay: f32) -> Self {
        Self { decay, ..self }
    }

    pub(crate) const fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    pub(crate) const fn swelling(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    pub(crate) const fn bending_to(self, hertz: f32) -> Self {
        Self { pitch: [self.pitch[0], hertz], ..self }
    }

    pub(crate) const fn entering(self, from: f32, full: f32) -> Self {
        Self { entry: [from, full], ..self }
    }

    pub(crate) const fn gritty(self, grit: f32) -> Self {
        Self { grit, ..self }
    }

    pub(crate) const fn fluttering(self, hertz: f32, depth: f32) -> Self {
        Self { flutter: [hertz, depth], ..self }
    }
}

/// A sound that plays once. Each pair is a multiplier at no force and at full force.
#[derive(Debug)]
pub(crate) struct Patch {
    pub(crate) layers: &'static [Layer],
    pub(crate) loudness: [f32; 2],
    pub(crate) pitch: [f32; 2],
    pub(crate) length: [f32; 2],
    /// How far chance may move each layer's pitch, as a share.
    pub(crate) variety: f32,
    /// How much of it goes to the reverb.
    pub(crate) wet: f32,
    /// The distance in AU at which it is a quarter as loud.
    pub(crate) reach: f64,
}

impl Patch {
    /// In tune, and the same each time.
    pub(crate) const fn tuned(layers: &'static [Layer]) -> Self {
        assert!(layers.len() <= MOST_LAYERS);
        Self { layers, loudness: [1.0; 2], pitch: [1.0; 2], length: [1.0; 2], variety: 0.0, wet: 0.3, reach: 20.0 }
    }

    /// More force makes it louder, deeper and longer.
    pub(crate) const fn impact(reach: f64, layers: &'static [Layer]) -> Self {
        Self { loudness: [0.2, 1.0], pitch: [1.45, 1.0], length: [0.4, 1.0], ..Self::action(reach, layers) }
    }

    /// More force makes it louder and higher, so that it rides over the wind.
    pub(crate) const fn action(reach: f64, layers: &'static [Layer]) -> Self {
        let (loudness, pitch, length) = ([1.25, 1.9], [1.0, 1.3], [1.0, 1.15]);
        Self { loudness, pitch, length, variety: 0.05, wet: 0.14, reach, ..Self::tuned(layers) }
    }

    /// For a slight sound that must still be heard at Terminal.
    pub(crate) const fn insistent(self) -> Self {
        Self { loudness: [self.loudness[0], 2.0 * self.loudness[1]], pitch: [self.pitch[0], 1.6], ..self }
    }

    pub(crate) const fn wet(self, wet: f32) -> Self {
        Self { wet, ..self }
    }
}

/// A sound that goes on for as long as its cause does.
#[derive(Debug)]
pub(crate) struct Texture {
    pub(crate) layers: &'static [Layer],
    /// As a [`Patch`]'s.
    pub(crate) reach: f64,
    /// How fast its level and force follow the game, per second.
    pub(crate) response: f32,
}

impl Texture {
    pub(crate) const fn new(reach: f64, response: f32, layers: &'static [Layer]) -> Self {
        assert!(layers.len() <= MOST_LAYERS);
        Self { layers, reach, response }
    }
}
