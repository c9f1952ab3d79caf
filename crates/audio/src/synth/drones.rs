//! The sounds that go on. Each fades in when the game first names it, and out when the game stops.

use systemflare_core::Rng;

use super::panner::Panner;
use super::source::{Source, Touch};
use crate::cue::{Drone, Rank};
use crate::dsp::{Bus, Glide, SILENCE, lerp, sine};
use crate::patch::MOST_LAYERS;
use crate::place::{Ears, Place};

/// Those that are fading out count too.
const MOST_VOICES: usize = 64;
/// The rest are kept for what is vital.
const MOST_FOR_DECORATION: usize = 28;
/// How much of a drone out in the world goes to the reverb.
const WET: f32 = 0.1;

struct Voice {
    drone: Drone,
    sources: [Source; MOST_LAYERS],
    panner: Panner,
    gain: Glide,
    force: Glide,
    swell: Glide,
}

impl Voice {
    /// Returns whether it has more to play.
    fn play(&mut self, ears: &Ears, since_news: f32, bus: &mut Bus) -> bool {
        let Drone { texture, place, force, gain, orbit, .. } = self.drone;
        let arrival = ears.hear(&place, since_news);
        let (gain, force) = (self.gain.follow(gain, texture.response), self.force.follow(force, texture.response));
        let (swell, lift) = orbit.map_or((1.0, 1.0), |orbit| {
            let nearness = 0.5 + 0.5 * sine(orbit.phase + orbit.turns_a_second * since_news + 0.25);
            let swell = self.swell.follow(nearness.powi(3), 180.0);
            (lerp([0.07, 1.0], swell), lerp([0.7, 1.1], swell))
        });
        let pitch = self.panner.doppler(&arrival) * lift;

        let mut voice = SILENCE;
        for (layer, source) in texture.layers.iter().zip(&mut self.sources) {
            let (hertz, brightness) = (lerp(layer.pitch, force) * pitch, lerp([0.4, 1.0], force));
            source.play(
                layer,
                Touch { hertz, level: gain * swell, brightness, force, floor: arrival.floor() },
                &mut voice,
            );
        }
        self.panner.place(&voice, &arrival, if matches!(place, Place::World(_)) { WET } else { 0.0 }, bus);
        gain > 0.0 || self.drone.gain > 0.0
    }
}

pub(super) struct Drones {
    voices: Vec<Voice>,
    chance: Rng,
}

impl Drones {
    pub(super) fn new(chance: Rng) -> Self {
        Self { voices: Vec::with_capacity(MOST_VOICES), chance }
    }

    /// From now on, these are all that should sound.
    pub(super) fn keep(&mut self, drones: &[Drone]) {
        self.voices.iter_mut().for_each(|voice| voice.drone.gain = 0.0);
        for &drone in drones {
            let limit = if drone.rank == Rank::Decoration { MOST_FOR_DECORATION } else { MOST_VOICES };
            if let Some(voice) = self.voices.iter_mut().find(|voice| voice.drone.is_same(&drone)) {
                voice.drone = drone;
            } else if self.voices.len() < limit && drone.gain > 0.0 {
                let sources = std::array::from_fn(|_| Source::new(&mut self.chance));
                let (panner, force, swell) = Default::default();
                self.voices.push(Voice { drone, sources, panner, gain: Glide::ZERO, force, swell });
            }
        }
    }

    pub(super) fn play(&mut self, ears: &Ears, since_news: f32, bus: &mut Bus) {
        self.voices.retain_mut(|voice| voice.play(ears, since_news, bus));
    }
}
