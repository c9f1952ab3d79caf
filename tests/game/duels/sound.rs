//! What a duel sounds like.

use systemflare_audio::{AudioRecorder, Volumes};
use systemflare_core::{PlayerId, Seed};
use systemflare_sim::World;

use super::*;

/// The loudness of each second that the first of two idle players hears.
fn loudness(tuning: &str) -> Vec<f64> {
    let level = yard(&format!("duel.shield = 0\n{tuning}"));
    let (mut world, mut recorder) = (World::new(level, Mode::Duel, Seed(1)), AudioRecorder::new(Seed(1)));
    recorder.set_volumes(Volumes { master: 0.8, effects: 1.0, music: 0.0 });
    world.spawn_player();
    world.spawn_player();
    let mut tick = |_| {
        world.step(&[]);
        recorder.record_tick(&world, PlayerId(0)).map(|sample| f64::from(sample).powi(2)).sum::<f64>()
    };
    (0..12).map(|_| (0..120).map(&mut tick).sum::<f64>().sqrt()).collect()
}

#[test]
fn the_flare_is_heard_to_begin_and_for_as_long_as_it_burns() {
    let (calm, flare) = (loudness(""), loudness("duel.flare_after = 6\nduel.flare_burn = 0.01"));
    assert_eq!(calm[..3], flare[..3]);
    assert!(flare[6] > 3.0 * calm[6] && flare[11] > 1.5 * calm[11], "{calm:?} and {flare:?}");
}
