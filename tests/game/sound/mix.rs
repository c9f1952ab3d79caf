//! The limiter, the volumes, and the absence of clicks.

use super::*;

#[test]
fn a_pile_up_neither_clips_nor_clicks() {
    let tape = wav(&pile_up(weightless()), 180);
    assert!(tape.peak() > 0.85);
    tape.assert_clean();
}

#[test]
fn the_limiter_turns_a_loud_mix_down_without_bending_its_wave() {
    let [loud, quiet] = [1.0, 0.25]
        .map(|master| heard_with(Volumes::new(master, 1.0, 1.0), &pile_up(weightless()), 120).during(36..100));
    let mut limited = 0;
    for tick in 0..64 {
        let (loud, quiet) = (loud.during(tick..tick + 1), quiet.during(tick..tick + 1));
        let gain = loud.loudness() / quiet.loudness();
        let scaled = Tape(quiet.0.iter().map(|frame| frame.map(|ear| ear * gain)).collect());
        // Unlimited, it would be 16 times as strong.
        limited += usize::from(gain < 8.0 && loud.minus(&scaled).loudness() < 0.03 * loud.loudness());
    }
    assert!(limited > 40, "{limited}");
}

#[test]
fn a_match_of_sixteen_bots_neither_clips_nor_clicks_through_pauses_and_changes_of_volume() {
    let (mut game, mut recorder, mut samples) = (bot_match(), recorder(FULL), Vec::new());
    for tick in 0..20 * 120 {
        let volume = |period: u32| f64::from(tick % period > 20);
        recorder.set_volumes(Volumes::new(volume(700), volume(450), volume(310)));
        samples.extend(recorder.record_tick(game.step(), ME));
        if tick % 500 == 499 {
            (0..30).for_each(|_| samples.extend(recorder.record_idle_tick()));
        }
    }
    let tape = Tape::from_iter(samples);
    assert!(tape.peak() > 0.85);
    tape.assert_clean();
}

#[test]
fn each_volume_does_its_job() {
    let setup = scenario().forward().tap("jump", 20).tap("hook", 60);
    let heard = |master, effects, music| heard_with(Volumes::new(master, effects, music), &setup, 180);
    let (all, effects, music) = (heard(1.0, 1.0, 1.0), heard(1.0, 1.0, 0.0), heard(1.0, 0.0, 1.0));
    assert!(effects.loudness() > 0.02 && music.loudness() > 0.02);
    assert!(all.minus(&effects).minus(&music).peak() < 1e-4);
    // The music does not change with what is pressed, and the effects do.
    let unpressed = |volumes| heard_with(volumes, &scenario().forward().tap("jump", 20), 180);
    assert!(unpressed(Volumes::new(1.0, 0.0, 1.0)) == music && unpressed(Volumes::new(1.0, 1.0, 0.0)) != effects);

    // Half as loud to the ear is about 10 dB down.
    for (half, whole) in
        [(heard(0.5, 1.0, 1.0), &all), (heard(1.0, 0.5, 0.0), &effects), (heard(1.0, 0.0, 0.5), &music)]
    {
        assert_within(20.0 * (half.loudness() / whole.loudness()).log10(), -13.0..-9.0);
    }
    for silent in [heard(0.0, 1.0, 1.0), heard(1.0, 0.0, 0.0), heard(f64::NAN, 1.0, 1.0), heard(-1.0, 1.0, 1.0)] {
        assert_eq!(silent.peak(), 0.0);
    }
    assert!(heard(9.0, f64::INFINITY, 1.0) == all);
}

#[test]
fn a_volume_that_is_turned_to_zero_soon_gives_silence() {
    let mut recorder = recorder(FULL);
    assert!(in_menu(&mut recorder, 120).peak() > 0.05);
    recorder.set_volumes(Volumes::new(0.0, 1.0, 1.0));
    assert_eq!(in_menu(&mut recorder, 60).during(36..60).peak(), 0.0);
}

#[test]
fn a_pause_stills_the_wind_and_lifts_a_stun() {
    let paused_after = |setup: ScenarioBuilder| {
        let (mut recorder, mut scenario) = (recorder(Volumes::default()), setup.load(60));
        while let Some(world) = scenario.step() {
            recorder.record_tick(world, ME).for_each(drop);
        }
        in_menu(&mut recorder, 120).during(90..120)
    };
    let stunned = flying(scenario(), "crate", [0.0, 1.2, -1.0], [0.0, 0.0, 26.0]);
    let [calm, fast, stunned] = [scenario(), weightless().speed(TERMINAL), stunned].map(paused_after);
    for tape in [fast, stunned] {
        assert_within(tape.level(500.0..6000.0) / calm.level(500.0..6000.0), 0.6..1.6);
    }
}

#[test]
fn a_scenario_always_gives_the_same_file_which_is_the_games_own_mix() {
    let setup = pile_up(weightless().tap("dash", 5));
    let tape = wav(&setup, 90);
    assert!(tape == wav(&setup, 90));
    assert!(tape == heard_with(Volumes::default(), &setup, 90));
    assert!(tape != wav_of(&format!("seed = 1\n{}", setup.text(90))));
}
