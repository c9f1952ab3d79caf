//! The adaptive music: its layers, its chords and its ducking.

use super::*;

const SECOND: usize = 120;

fn music_at(speed: f64, seconds: usize) -> AudioClip {
    record(MUSIC_ONLY, &weightless().speed(speed), (seconds * SECOND) as u32)
}

#[test]
fn the_music_builds_with_speed() {
    let clips = [0.0, BASE, CHAINED, TERMINAL].map(|speed| music_at(speed, 9).during(5 * SECOND..9 * SECOND));
    let (bass, cymbals) = (30.0..100.0, 5000.0..16_000.0);
    assert_rising(&clips.each_ref().map(AudioClip::rms), 1.1);
    assert_rising(&clips.each_ref().map(|clip| clip.band_rms(cymbals.clone()))[..3], 1.5);
    assert_rising(&clips.each_ref().map(|clip| clip.band_rms(bass.clone()))[..2], 2.0);
    // The lead comes in last.
    assert_rising(&clips.each_ref().map(|clip| clip.band_rms(500.0..3000.0))[2..], 1.3);
}

#[test]
fn a_recording_has_the_music_in_it_and_it_builds_over_a_fast_run() {
    let clip = sim_wav(&weightless().speed(HIGH), 6 * SECOND as u32);
    assert_rising(&[0, 5].map(|second| clip.during(second * SECOND..(second + 1) * SECOND).band_rms(30.0..120.0)), 4.0);
}

#[test]
fn the_menus_have_calm_music_that_moves_through_chords() {
    let clip = record_menu(&mut recorder(MUSIC_ONLY), 15 * SECOND as u32);
    assert!(clip.rms() > 0.01 && clip.energy_share(5000.0..24_000.0) < 0.001 && clip.energy_share(0.0..80.0) < 0.01);
    // The lowest notes of D minor, A minor, F and C, each of which lasts 3.6 seconds.
    for (chord, hertz) in [146.8, 110.0, 174.6, 130.8].into_iter().enumerate() {
        let from = chord * 435 + 180;
        assert_near(clip.during(from..from + 240).peak_frequency(100.0..185.0), hertz, 2.0);
    }
    clip.assert_clean();
}

#[test]
fn a_threat_ducks_the_music() {
    let charging = |yaw| {
        let setup = weightless().other_player([0.0, 0.0, -30.0]).facing(yaw, 0.0).hold("secondary", ALWAYS);
        record(MUSIC_ONLY, &setup, 180).during(SECOND..180).rms()
    };
    assert_rising(&[charging(180.0), charging(0.0)], 1.5);
}
