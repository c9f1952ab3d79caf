//! The sounds that never stop: ambience, wind, a slide's scrape and the rope's reel.

use systemflare_core::damp_toward;

use crate::dsp::{FRAME, Filter, Noise, Oscillator};

/// How fast the levels follow the game, per second.
const SMOOTHING: f64 = 14.0;
/// The station's hum: an open chord on A, in hertz and gain.
const CHORD: [(f32, f32); 5] = [(55.0, 0.5), (82.5, 0.35), (110.0, 0.45), (164.8, 0.25), (246.9, 0.12)];

/// Each from 0 to 1.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Levels {
    pub(crate) ambience: f64,
    pub(crate) wind: f64,
    pub(crate) scrape: f64,
    pub(crate) reel: f64,
    /// How much of everything is heard as if under water.
    pub(crate) muffle: f64,
}

/// One ear's share. The two differ slightly, which is what makes the sound wide.
struct Side {
    detune: f32,
    noise: Noise,
    chord: [[Oscillator; 2]; CHORD.len()],
    swell: Oscillator,
    gust: Oscillator,
    ratchet: Oscillator,
    filters: [Filter; 6],
}

pub(crate) struct Bed {
    pub(crate) target: Levels,
    levels: Levels,
    sides: [Side; 2],
}

impl Bed {
    pub(crate) fn new(seed: u32) -> Self {
        let side = |index: u32, detune| {
            let (chord, swell, gust, ratchet, filters) = Default::default();
            Side { detune, noise: Noise::new(seed ^ index), chord, swell, gust, ratchet, filters }
        };
        Self { target: Levels::default(), levels: Levels::default(), sides: [side(0x51, 0.0021), side(0xA7, -0.0032)] }
    }

    pub(crate) fn muffle(&self) -> f32 {
        self.levels.muffle as f32
    }

    pub(crate) fn frame(&mut self) -> [f32; 2] {
        let follow = |level, target| damp_toward(level, target, SMOOTHING, FRAME.into());
        let (now, target) = (self.levels, self.target);
        self.levels = Levels {
            ambience: follow(now.ambience, target.ambience),
            wind: follow(now.wind, target.wind),
            scrape: follow(now.scrape, target.scrape),
            reel: follow(now.reel, target.reel),
            muffle: damp_toward(now.muffle, target.muffle, 6.0 * SMOOTHING, FRAME.into()),
        };
        self.sides.each_mut().map(|side| side.sample(&self.levels))
    }
}

impl Side {
    fn sample(&mut self, levels: &Levels) -> f32 {
        let [ambience, wind, scrape, reel] =
            [levels.ambience, levels.wind, levels.scrape, levels.reel].map(|level| level as f32);
        let [air, rush, rush_again, whistle, grit, spool] = &mut self.filters;
        let noise = self.noise.sample();

        let beat = |([plain, detuned], (hertz, gain)): (&mut [Oscillator; 2], (f32, f32))| {
            (plain.sample(hertz) + 0.5 * detuned.sample(hertz * (1.0 + self.detune))) * gain
        };
        let swell = self.swell.sample(0.09 + self.detune * 9.0);
        let hum = self.chord.iter_mut().zip(CHORD).map(beat).sum::<f32>() * 0.04;
        let breeze = air.run(noise, 420.0 + 140.0 * swell, 0.6).low * 0.05;

        // Wind is noise through a band that opens with speed, and a thin whistle near the top.
        let gust = 1.0 + 0.1 * self.gust.sample(1.3 + 4.0 * wind + self.detune * 200.0);
        let center = (450.0 + 1300.0 * wind) * gust;
        let roar = rush_again.run(rush.run(noise, center, 0.55).band, center, 0.55).band * 0.95 * gust;
        let whine = whistle.run(noise, center * 1.9, 9.0).band * wind * wind * 0.5;

        let scraping = grit.run(noise * noise * noise, 1500.0 + 2200.0 * scrape, 1.3).band * 0.42;
        let teeth = self.ratchet.sample(38.0 + 70.0 * reel).max(0.0).powi(6);
        let reeling = spool.run(teeth * (0.6 + noise), 700.0 + 900.0 * reel, 3.5).band * 0.5;

        (hum + breeze) * ambience + (roar + whine) * wind + scraping * scrape + reeling * reel
    }
}
