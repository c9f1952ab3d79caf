//! The music.

use super::*;

const SECOND: usize = 120;

fn music_at(speed: f64, seconds: usize) -> Tape {
    heard_with(MUSIC_ALONE, &weightless().speed(speed), (seconds * SECOND) as u32)
}

#[test]
fn the_music_builds_with_speed() {
    let tapes = [0.0, BASE, CHAINED, TERMINAL].map(|speed| music_at(speed, 9).during(5 * SECOND..9 * SECOND));
    let (bass, cymbals) = (30.0..100.0, 5000.0..16_000.0);
    assert_rising(&tapes.each_ref().map(Tape::loudness), 1.1);
    assert_rising(&tapes.each_ref().map(|tape| tape.level(cymbals.clone()))[..3], 1.5);
    assert_rising(&tapes.each_ref().map(|tape| tape.level(bass.clone()))[..2], 2.0);
    // The lead comes in last.
    assert_rising(&tapes.each_ref().map(|tape| tape.level(500.0..3000.0))[2..], 1.3);
}

#[test]
fn a_recording_has_the_music_in_it_and_it_builds_over_a_fast_run() {
    let tape = wav(&weightless().speed(HIGH), 6 * SECOND as u32);
    assert_rising(&[0, 5].map(|second| tape.during(second * SECOND..(second + 1) * SECOND).level(30.0..120.0)), 4.0);
}

#[test]
fn the_menus_have_calm_music_that_moves_through_chords() {
    let tape = in_menu(&mut recorder(MUSIC_ALONE), 15 * SECOND as u32);
    assert!(tape.loudness() > 0.01 && tape.share(5000.0..24_000.0) < 0.001 && tape.share(0.0..80.0) < 0.01);
    // The lowest notes of D minor, A minor, F and C, each of which lasts 3.6 seconds.
    for (chord, hertz) in [146.8, 110.0, 174.6, 130.8].into_iter().enumerate() {
        let from = chord * 435 + 180;
        assert_near(tape.during(from..from + 240).pitch(100.0..185.0), hertz, 2.0);
    }
    tape.assert_clean();
}

#[test]
fn the_music_makes_way_for_a_threat() {
    let charging = |yaw| {
        let setup = weightless().other_player([0.0, 0.0, -30.0]).facing(yaw, 0.0).hold("secondary", ALWAYS);
        heard_with(MUSIC_ALONE, &setup, 180).during(SECOND..180).loudness()
    };
    assert_rising(&[charging(180.0), charging(0.0)], 1.5);
}
