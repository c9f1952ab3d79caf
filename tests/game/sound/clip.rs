//! A stereo recording, and measures of its level, spectrum and clicks.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use testkit::max_of;

const RATE: f64 = 48_000.0;
const TICK_FRAMES: usize = 400;
pub(super) const FULL_BAND: Range<f64> = 0.0..24_000.0;

/// Left and right, from -1 to 1.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct AudioClip(pub(super) Vec<[f64; 2]>);

impl FromIterator<i16> for AudioClip {
    fn from_iter<I: IntoIterator<Item = i16>>(samples: I) -> Self {
        let samples: Vec<f64> = samples.into_iter().map(|sample| f64::from(sample) / 32768.0).collect();
        Self(samples.as_chunks().0.to_vec())
    }
}

impl AudioClip {
    pub(super) fn during(&self, ticks: Range<usize>) -> Self {
        Self(self.0[ticks.start * TICK_FRAMES..ticks.end * TICK_FRAMES].to_vec())
    }

    /// The difference, sample by sample.
    pub(super) fn minus(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(own, other)| [own[0] - other[0], own[1] - other[1]]).collect())
    }

    /// One channel, copied to both.
    pub(super) fn ear(&self, ear: usize) -> Self {
        Self(self.0.iter().map(|frame| [frame[ear]; 2]).collect())
    }

    pub(super) fn samples(&self) -> &[f64] {
        self.0.as_flattened()
    }

    pub(super) fn peak(&self) -> f64 {
        max_of(self.samples().iter().map(|sample| sample.abs()))
    }

    pub(super) fn rms(&self) -> f64 {
        (self.samples().iter().map(|sample| sample * sample).sum::<f64>() / self.samples().len() as f64).sqrt()
    }

    pub(super) fn rms_by_tick(&self) -> Vec<f64> {
        (0..self.0.len() / TICK_FRAMES).map(|tick| self.during(tick..tick + 1).rms()).collect()
    }

    /// The share of the energy that is in a band of frequencies.
    pub(super) fn energy_share(&self, hertz: Range<f64>) -> f64 {
        let spectrum = self.spectrum();
        let within =
            |band: Range<f64>| spectrum.iter().filter(|(at, _)| band.contains(at)).map(|bin| bin.1).sum::<f64>();
        within(hertz) / within(FULL_BAND)
    }

    /// The RMS level in a band of frequencies.
    pub(super) fn band_rms(&self, hertz: Range<f64>) -> f64 {
        self.rms() * self.energy_share(hertz).sqrt()
    }

    /// The share of the energy that would have to move to another semitone to give the other's spectrum, from 0 to 1.
    pub(super) fn spectral_difference(&self, other: &Self) -> f64 {
        let [own, other] = [self, other].map(|clip| {
            let (mut semitones, spectrum) = ([0.0; 144], clip.spectrum());
            let total: f64 = spectrum.iter().map(|bin| bin.1).sum();
            for (hertz, energy) in spectrum {
                semitones[(69.0 + 12.0 * (hertz / 440.0).log2()).round() as usize] += energy / total;
            }
            semitones
        });
        own.iter().zip(other).map(|(own, other)| (own - other).abs()).sum::<f64>() / 2.0
    }

    /// The strongest frequency in a band.
    pub(super) fn peak_frequency(&self, hertz: Range<f64>) -> f64 {
        self.spectrum().into_iter().filter(|(at, _)| hertz.contains(at)).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
    }

    /// The size of the worst discontinuity, by a steep high-pass filter: the game makes no sound near 24 kHz, and a
    /// discontinuity does.
    pub(super) fn worst_click(&self) -> f64 {
        /// What the filter leaves of a step of 1.
        const STEP_RESPONSE: f64 = 0.07;
        let mut rest = self.samples().to_vec();
        for _ in 0..32 {
            for at in 0..rest.len() - 2 {
                rest[at] = (rest[at + 2] - rest[at]) / 2.0;
            }
            rest.truncate(rest.len() - 2);
        }
        max_of(rest.into_iter().map(f64::abs)) / STEP_RESPONSE
    }

    #[track_caller]
    pub(super) fn assert_clean(&self) {
        let (peak, click) = (self.peak(), self.worst_click());
        assert!(peak < 0.9 && click < 0.006, "the peak is {peak}, and the worst click {click}");
    }

    /// Each frequency, with the energy of both channels at it. The window tapers only the first and last 2 ms.
    fn spectrum(&self) -> Vec<(f64, f64)> {
        let (frames, size) = (self.0.len(), self.0.len().next_power_of_two());
        let fade = |at: usize| (at.min(frames - 1 - at) as f64 / 96.0 * PI / 2.0).min(PI / 2.0).sin().powi(2);
        // Left is the real part and right the imaginary, so a bin and its mirror image hold both.
        let mut wave: Vec<_> = self.0.iter().enumerate().map(|(at, frame)| frame.map(|ear| ear * fade(at))).collect();
        wave.resize(size, [0.0; 2]);
        let energy: Vec<f64> = fft(&wave).iter().map(|[a, b]| a * a + b * b).collect();
        (1..size / 2).map(|bin| (bin as f64 * RATE / size as f64, energy[bin] + energy[size - bin])).collect()
    }
}

fn fft(wave: &[[f64; 2]]) -> Vec<[f64; 2]> {
    if wave.len() == 1 {
        return wave.to_vec();
    }
    let [mut even, mut odd] = [0, 1].map(|first| fft(&wave[first..].iter().step_by(2).copied().collect::<Vec<_>>()));
    for (bin, (even, odd)) in even.iter_mut().zip(&mut odd).enumerate() {
        let (sin, cos) = (-TAU * bin as f64 / wave.len() as f64).sin_cos();
        let turned = [odd[0] * cos - odd[1] * sin, odd[0] * sin + odd[1] * cos];
        (*even, *odd) = ([even[0] + turned[0], even[1] + turned[1]], [even[0] - turned[0], even[1] - turned[1]]);
    }
    [even, odd].concat()
}

#[test]
fn the_measures_find_a_known_tone_and_a_known_click() {
    let tone = |frame: i32| [0.5 * (TAU * 1000.0 * f64::from(frame) / RATE).sin(), 0.0];
    let mut clip = AudioClip((0..8192).map(tone).collect());
    assert!(
        (clip.peak_frequency(FULL_BAND) - 1000.0).abs() < 6.0 && (clip.band_rms(900.0..1100.0) - 0.25).abs() < 0.005
    );
    assert!(clip.worst_click() < 1e-6);
    for frame in &mut clip.0[4000..] {
        frame[1] += 0.01;
    }
    assert!((clip.worst_click() - 0.01).abs() < 0.001);
}
