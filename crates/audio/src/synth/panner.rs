//! Puts one voice where it belongs: the far ear hears it quieter and later, and distance makes it dull and wet.

use crate::dsp::{BLOCK, Bus, Cutoff, Filter, Glide, Mono, Ramp, block, lerp};
use crate::place::Arrival;

/// The frames that sound takes to get round a head.
const HEAD_WIDTH: usize = 28;
/// How much of the power can go to one side. The far ear is never deaf.
const WIDTH: f32 = 0.88;
/// Per second: quick enough for a prop going by, and slow enough to hide the steps between frames.
const TRACKING: f32 = 90.0;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Panner {
    gains: [Glide; 2],
    lags: Option<[usize; 2]>,
    send: Glide,
    clarity: Glide,
    doppler: Glide,
    filter: Filter,
    past: [f32; HEAD_WIDTH],
}

impl Panner {
    /// What pitches are multiplied by in this block.
    pub(super) fn doppler(&mut self, arrival: &Arrival) -> f32 {
        self.doppler.follow(arrival.doppler, TRACKING)
    }

    pub(super) fn place(&mut self, voice: &Mono, arrival: &Arrival, wet: f32, bus: &mut Bus) {
        let heard = arrival.clarity.map_or([*voice; 2], |clarity| self.travel(voice, clarity, arrival.pan));
        for (ear, side) in [-1.0, 1.0].into_iter().enumerate() {
            let gain = arrival.gain * (1.0 + side * arrival.pan * WIDTH).sqrt();
            self.gains[ear].toward(gain, TRACKING).mix(&heard[ear], &mut bus.dry[ear]);
        }
        if wet > 0.0 {
            self.send.toward(wet * arrival.gain.sqrt(), TRACKING).mix(&heard[0], &mut bus.send);
        }
    }

    fn travel(&mut self, voice: &Mono, clarity: f32, pan: f32) -> [Mono; 2] {
        let cutoff = Cutoff::flat(self.clarity.follow(clarity.ln(), TRACKING / 2.0).exp());
        let mut line = [0.0; HEAD_WIDTH + BLOCK];
        line[..HEAD_WIDTH].copy_from_slice(&self.past);
        for frame in 0..BLOCK {
            line[HEAD_WIDTH + frame] = self.filter.low(voice[frame], cutoff);
        }
        self.filter.settle();
        self.past.copy_from_slice(&line[BLOCK..]);

        // A lag moves by one frame a block at most, so a cross-fade between the two is a smooth glide.
        let wanted = [pan, -pan].map(|away| (away.clamp(0.0, 1.0) * HEAD_WIDTH as f32) as usize);
        let (lags, fade) = (self.lags.get_or_insert(wanted), Ramp::between(0.0, 1.0));
        [0, 1].map(|ear| {
            let before = lags[ear];
            lags[ear] = wanted[ear].clamp(before.saturating_sub(1), before + 1);
            let [from, to] = [before, lags[ear]].map(|lag| &line[HEAD_WIDTH - lag..][..BLOCK]);
            block(|frame| lerp([from[frame], to[frame]], fade.at(frame)))
        })
    }
}
