//! What `sim --wav` writes.

use std::f64::consts::TAU;

use crate::support::*;

const RATE: f64 = 48_000.0;

/// The left channel, from -1 to 1.
fn record(setup: &Setup, ticks: u32) -> Vec<f64> {
    let folder = Folder::new().with("s.toml", setup.text(ticks));
    folder.run(&["sim", "s.toml", "--wav", "out.wav"]).data();
    let wav = hound::WavReader::open(folder.path("out.wav")).unwrap();
    assert_eq!((wav.spec().channels, wav.spec().bits_per_sample, wav.duration()), (2, 16, ticks * 400));
    wav.into_samples::<i16>().step_by(2).map(|sample| f64::from(sample.unwrap()) / 32768.0).collect()
}

/// The strength of `samples` between two pitches, from a windowed Fourier transform at 64 of them.
fn level(samples: &[f64], [low, high]: [f64; 2]) -> f64 {
    let power_at = |hertz: f64| {
        let turn = |(index, sample): (usize, &f64)| {
            let windowed = sample * (1.0 - (TAU * index as f64 / samples.len() as f64).cos());
            let (sin, cos) = (TAU * hertz * index as f64 / RATE).sin_cos();
            (windowed * sin, windowed * cos)
        };
        let (a, b) =
            samples.iter().enumerate().map(turn).fold((0.0, 0.0), |sum, part| (sum.0 + part.0, sum.1 + part.1));
        a * a + b * b
    };
    (0..64).map(|step| power_at(low + (high - low) * f64::from(step) / 64.0)).sum::<f64>().sqrt() / samples.len() as f64
}

/// The second half of a second of weightless flight.
fn cruising(speed: f64) -> Vec<f64> {
    record(&scenario().arena("void").tuning("gravity = 0").speed(speed), 120).split_off(24_000)
}

#[test]
fn the_ambience_ducks_under_a_wind_that_rises_toward_terminal() {
    let recordings = [0.0, CHAINED, HIGH, TERMINAL].map(cruising);
    let wind = recordings.each_ref().map(|samples| level(samples, [700.0, 5000.0]));
    let ambience = recordings.each_ref().map(|samples| level(samples, [50.0, 120.0]));
    assert!(wind.windows(2).all(|pair| pair[1] > pair[0] * 1.4) && wind[3] > wind[0] * 20.0, "{wind:?}");
    assert!(ambience.windows(2).all(|pair| pair[1] < pair[0]) && ambience[3] < ambience[0] / 4.0, "{ambience:?}");
}

#[test]
fn every_press_is_heard_within_its_tick_even_when_it_fails() {
    let out_of_dashes = scenario().tuning("dash.charges = 0");
    let silence = record(&out_of_dashes, 61);
    for action in ["jump", "slide", "dash", "hook"] {
        let heard = record(&out_of_dashes.clone().tap(action, 60), 61);
        let added = |tick: usize| largest((tick * 400..tick * 400 + 400).map(|at| (heard[at] - silence[at]).abs()));
        assert!(added(59) == 0.0 && added(60) > 0.02, "{action}: {}", added(60));
    }
}

#[test]
fn nothing_clips_in_a_pile_of_loud_sounds() {
    let crash =
        scenario().block([0.0, 10.0, -21.0], [40.0, 20.0, 2.0]).at([0.0, 12.0, 0.0]).velocity([0.0, -33.0, -50.0]);
    let samples = record(&crash.hold("hook", 38..60).tap("dash", 40).hold("slide", ALWAYS), 120);
    assert_within(largest(samples.iter().map(|sample| sample.abs())), 0.4..0.95);
}

#[test]
fn a_fast_impact_is_a_deep_bass_hit() {
    let victim = scenario().other([3.0, 0.0, -3.0]).prop("crate", [3.0, 1.2, -8.0], "velocity = [0, 0, 90]");
    let samples = record(&victim, 60);
    assert!(level(&samples, [30.0, 150.0]) > 10.0 * level(&samples, [300.0, 3000.0]));
    assert!(level(&samples, [30.0, 150.0]) > 2.0 * level(&record(&scenario(), 60), [30.0, 150.0]));
}

#[test]
fn a_stun_replaces_the_ambience_with_a_muffled_heartbeat() {
    let samples = record(&scenario().prop("crate", [0.0, 1.2, -1.0], "velocity = [0, 0, 26]"), 200);
    let loudness = |ticks: std::ops::Range<usize>| {
        largest(samples[ticks.start * 400..ticks.end * 400].iter().map(|sample| sample.abs()))
    };
    assert!(level(&samples[20_000..56_000], [500.0, 5000.0]) < level(&samples[20_000..56_000], [30.0, 200.0]) / 100.0);
    // Three beats in 144 ticks, with near silence before each.
    assert!(loudness(96..104) > 0.2 && loudness(90..95) < 0.04, "{} {}", loudness(96..104), loudness(90..95));
    assert!(level(&samples[58_000..64_000], [500.0, 5000.0]) > 20.0 * level(&samples[50_000..56_000], [500.0, 5000.0]));
}

#[test]
fn a_skid_is_a_heartbeat_and_a_screech() {
    let catching = |speed: u32| {
        record(&scenario().tap("catch", 0).prop("crate", [0.0, 1.2, -3.1], &format!("velocity = [0, 0, {speed}]")), 48)
    };
    let (skid, clean) = (catching(26).split_off(7200), catching(24).split_off(7200));
    assert!(level(&skid, [1500.0, 3400.0]) > 3.0 * level(&clean, [1500.0, 3400.0]));
    assert!(level(&skid, [35.0, 50.0]) > 3.0 * level(&clean, [35.0, 50.0]));
}
