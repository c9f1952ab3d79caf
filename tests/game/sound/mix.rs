//! The limiter, the volumes, and the absence of clicks.

use super::*;

#[test]
fn a_pile_up_neither_clips_nor_clicks() {
    let clip = sim_wav(&pile_up(weightless()), 180);
    assert!(clip.peak() > 0.85);
    clip.assert_clean();
}

#[test]
fn the_limiter_turns_a_loud_mix_down_without_distorting_it() {
    let [loud, quiet] =
        [1.0, 0.25].map(|master| record(volumes(master, 1.0, 1.0), &pile_up(weightless()), 120).during(36..100));
    let mut limited = 0;
    for tick in 0..64 {
        let (loud, quiet) = (loud.during(tick..tick + 1), quiet.during(tick..tick + 1));
        let gain = loud.rms() / quiet.rms();
        let scaled = AudioClip(quiet.0.iter().map(|frame| frame.map(|ear| ear * gain)).collect());
        // Unlimited, it would be 16 times as strong.
        limited += usize::from(gain < 8.0 && loud.minus(&scaled).rms() < 0.03 * loud.rms());
    }
    assert!(limited > 40, "{limited}");
}

#[test]
fn a_match_of_sixteen_bots_neither_clips_nor_clicks_through_pauses_and_changes_of_volume() {
    let (mut game, mut recorder, mut samples) = (bot_match(), recorder(FULL_VOLUME), Vec::new());
    for tick in 0..20 * 120 {
        let volume = |period: u32| f64::from(tick % period > 20);
        recorder.set_volumes(volumes(volume(700), volume(450), volume(310)));
        samples.extend(recorder.record_tick(game.step(), ME));
        if tick % 500 == 499 {
            for _ in 0..30 {
                samples.extend(recorder.record_idle_tick());
            }
        }
    }
    let clip = AudioClip::from_iter(samples);
    assert!(clip.peak() > 0.85);
    clip.assert_clean();
}

#[test]
fn each_volume_scales_only_its_own_part_of_the_mix() {
    let setup = scenario().forward().tap("jump", 20).tap("hook", 60);
    let heard = |master, effects, music| record(volumes(master, effects, music), &setup, 180);
    let (all, effects, music) = (heard(1.0, 1.0, 1.0), heard(1.0, 1.0, 0.0), heard(1.0, 0.0, 1.0));
    assert!(effects.rms() > 0.02 && music.rms() > 0.02);
    assert!(all.minus(&effects).minus(&music).peak() < 1e-4);
    // The music does not change with what is pressed, and the effects do.
    let unpressed = |volumes| record(volumes, &scenario().forward().tap("jump", 20), 180);
    assert!(unpressed(volumes(1.0, 0.0, 1.0)) == music && unpressed(volumes(1.0, 1.0, 0.0)) != effects);

    // Half as loud to the ear is about 10 dB down.
    for (half, whole) in
        [(heard(0.5, 1.0, 1.0), &all), (heard(1.0, 0.5, 0.0), &effects), (heard(1.0, 0.0, 0.5), &music)]
    {
        assert_within(20.0 * (half.rms() / whole.rms()).log10(), -13.0..-9.0);
    }
    for silent in [heard(0.0, 1.0, 1.0), heard(1.0, 0.0, 0.0), heard(f64::NAN, 1.0, 1.0), heard(-1.0, 1.0, 1.0)] {
        assert_eq!(silent.peak(), 0.0);
    }
    assert!(heard(9.0, f64::INFINITY, 1.0) == all);
}

#[test]
fn a_volume_that_is_turned_to_zero_soon_gives_silence() {
    let mut recorder = recorder(FULL_VOLUME);
    assert!(record_menu(&mut recorder, 120).peak() > 0.05);
    recorder.set_volumes(volumes(0.0, 1.0, 1.0));
    assert_eq!(record_menu(&mut recorder, 60).during(36..60).peak(), 0.0);
}

#[test]
fn a_pause_stops_the_wind_and_the_muffling_of_a_stun() {
    let paused_after = |setup: ScenarioBuilder| {
        let (mut recorder, mut scenario) = (recorder(Volumes::default()), setup.load(60));
        while let Some(world) = scenario.step() {
            recorder.record_tick(world, ME).for_each(drop);
        }
        record_menu(&mut recorder, 120).during(90..120)
    };
    let stunned = with_projectile(scenario(), "crate", [0.0, 1.2, -1.0], [0.0, 0.0, 26.0]);
    let [calm, fast, stunned] = [scenario(), weightless().speed(TERMINAL), stunned].map(paused_after);
    for clip in [fast, stunned] {
        assert_within(clip.band_rms(500.0..6000.0) / calm.band_rms(500.0..6000.0), 0.6..1.6);
    }
}

#[test]
fn a_scenario_always_gives_the_same_file_which_is_the_games_own_mix() {
    let setup = pile_up(weightless().tap("dash", 5));
    let clip = sim_wav(&setup, 90);
    assert!(clip == sim_wav(&setup, 90));
    assert!(clip == record(Volumes::default(), &setup, 90));
    assert!(clip != sim_wav_of(&format!("seed = 1\n{}", setup.text(90))));
}
