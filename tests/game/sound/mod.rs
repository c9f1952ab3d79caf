//! Audio, tested on its samples: from `sim --wav`, or from an `AudioRecorder` where a test needs volumes or a match.

#[cfg(target_os = "linux")]
mod alsa;
mod announcer;
mod clip;
mod condition;
mod device;
mod events;
mod feedback;
mod mix;
mod music;
mod rumble;
mod spatial;
mod split_screen;
mod survival;

use std::ops::Range;

use clip::{AudioClip, FULL_BAND};
use systemflare_arena::{Arena, match_arenas};
use systemflare_audio::{AudioRecorder, Volumes};
use systemflare_core::{PlayerId, Seed, Skill, Tuning};
use systemflare_sim::{Event, Level, PlayerState};
use systemflare_tools::BotMatch;
use testkit::*;

use crate::support::*;

const ME: PlayerId = PlayerId(0);
const FULL_VOLUME: Volumes = volumes(1.0, 1.0, 1.0);
const EFFECTS_ONLY: Volumes = volumes(0.8, 1.0, 0.0);
const MUSIC_ONLY: Volumes = volumes(0.8, 0.0, 0.7);

const fn volumes(master: f64, effects: f64, music: f64) -> Volumes {
    Volumes { master, effects, music }
}

/// What the real binary writes for a scenario file.
fn sim_wav_of(text: &str) -> AudioClip {
    let folder = TempFolder::new().with("s.toml", text);
    folder.run(&["sim", "s.toml", "--wav", "out.wav"]).expect_success();
    let wav = hound::WavReader::open(folder.path("out.wav")).unwrap();
    assert_eq!((wav.spec().channels, wav.spec().bits_per_sample, wav.spec().sample_rate), (2, 16, 48_000));
    wav.into_samples::<i16>().map(Result::unwrap).collect()
}

fn sim_wav(setup: &ScenarioBuilder, ticks: u32) -> AudioClip {
    let clip = sim_wav_of(&setup.text(ticks));
    assert_eq!(clip.0.len(), ticks as usize * 400);
    clip
}

fn recorder(volumes: Volumes) -> AudioRecorder {
    let mut recorder = AudioRecorder::new(Seed(0));
    recorder.set_volumes(volumes);
    recorder
}

fn record(volumes: Volumes, setup: &ScenarioBuilder, ticks: u32) -> AudioClip {
    let (mut recorder, mut scenario, mut samples) = (recorder(volumes), setup.load(ticks), Vec::new());
    while let Some(world) = scenario.step() {
        samples.extend(recorder.record_tick(world, ME));
    }
    samples.into_iter().collect()
}

/// The effects of `setup`, less the ambience.
fn record_without_ambience(setup: &ScenarioBuilder, ticks: u32) -> AudioClip {
    record(EFFECTS_ONLY, setup, ticks).minus(&record(EFFECTS_ONLY, &scenario(), ticks))
}

fn record_menu(recorder: &mut AudioRecorder, ticks: u32) -> AudioClip {
    (0..ticks).flat_map(|_| recorder.record_idle_tick().collect::<Vec<_>>()).collect()
}

/// An empty arena with no gravity, where a player keeps their speed.
fn weightless() -> ScenarioBuilder {
    scenario().arena("void").tuning("gravity = 0")
}

fn with_projectile(setup: ScenarioBuilder, kind: &str, position: [f64; 3], velocity: [f64; 3]) -> ScenarioBuilder {
    setup.prop(kind, position, &format!("velocity = {velocity:?}"))
}

/// The player added last hooks a crate that is `at`, and whirls it from tick 60.
fn with_flail(setup: ScenarioBuilder, at: [f64; 3]) -> ScenarioBuilder {
    setup.hold("hook", ALWAYS).turning([600.0, 0.0], 60..1000).prop("crate", at, "")
}

/// Sixty lethal hits in half a second, all round the listener: more sounds than there are voices.
fn pile_up(listener: ScenarioBuilder) -> ScenarioBuilder {
    (0..60).fold(listener, |setup, index| {
        let (x, z) = (f64::from(index % 10) * 3.0 - 13.5, f64::from(index / 10) * 3.0 - 7.5);
        with_projectile(
            setup.other_player([x, 2.0, z]),
            "crate",
            [x, 20.0 + f64::from(index) * 0.7, z],
            [0.0, -90.0, 0.0],
        )
    })
}

fn match_arena() -> Arena {
    Arena::find(match_arenas().next().unwrap(), "".as_ref()).unwrap().unwrap()
}

fn bot_match() -> BotMatch {
    BotMatch::new(Level::new(match_arena(), Tuning::default()), 16, &[Skill::Hard], Seed(1))
}

#[track_caller]
fn assert_rising(values: &[f64], factor: f64) {
    assert!(values.windows(2).all(|pair| pair[1] > pair[0] * factor), "not each {factor} times the last: {values:?}");
}
