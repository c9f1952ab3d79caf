//! 3D audio and priorities: panning, Doppler, occlusion, reverb, and the boost of threats.

use super::*;

/// It is level with the listener on tick 48.
fn shard_passing(x: f64) -> ScenarioBuilder {
    with_projectile(scenario(), "shard", [x, 1.6, -36.0], [0.0, 0.0, 90.0])
}

fn right_over_left(clip: &AudioClip, hertz: Range<f64>) -> f64 {
    clip.ear(1).band_rms(hertz.clone()) / clip.ear(0).band_rms(hertz)
}

#[test]
fn a_passing_prop_is_louder_on_its_own_side_whichever_way_the_listener_faces() {
    let balance = |setup: ScenarioBuilder| right_over_left(&sim_wav(&setup, 60).during(44..54), FULL_BAND);
    assert_within(balance(shard_passing(-3.0)), 0.0..0.6);
    assert_within(1.0 / balance(shard_passing(3.0)), 0.0..0.6);
    assert_within(1.0 / balance(shard_passing(-3.0).facing(180.0, 0.0)), 0.0..0.6);
}

#[test]
fn a_passing_props_pitch_falls_as_the_doppler_effect_says() {
    let clip = sim_wav(&shard_passing(-3.0), 84);
    let [coming, going] = [12..24, 66..78].map(|ticks| clip.during(ticks).peak_frequency(750.0..1750.0));
    assert_near(coming / going, (343.0 + 88.0) / (343.0 - 88.0), 0.08);
}

#[test]
fn a_passing_player_is_heard_on_their_side_with_a_falling_pitch() {
    let clip =
        record_without_ambience(&weightless().other_player([4.0, 0.0, -30.0]).velocity([0.0, 0.0, TERMINAL]), 108);
    assert!(right_over_left(&clip.during(54..66), FULL_BAND) > 2.0);
    let [coming, going] = [12..36, 84..108].map(|ticks| clip.during(ticks).peak_frequency(195.0..330.0));
    assert_near(coming / going, (343.0 + 59.0) / (343.0 - 59.0), 0.08);
}

#[test]
fn a_sound_is_duller_from_behind_from_afar_and_through_a_wall() {
    let dash = |setup: ScenarioBuilder, z: f64| {
        record_without_ambience(&setup.other_player([0.0, 0.0, z]).facing(90.0, 0.0).tap("dash", 0), 12)
    };
    let brightness = |clip: &AudioClip| clip.band_rms(4000.0..24_000.0) / clip.band_rms(500.0..2000.0);
    let ahead = dash(scenario(), -8.0);
    let (far, walled) = (dash(scenario(), -40.0), dash(scenario().block([0.0, 5.0, -4.0], [40.0, 10.0, 1.0]), -8.0));
    for dull in [&dash(scenario(), 8.0), &far, &walled] {
        assert_rising(&[brightness(dull), brightness(&ahead)], 1.3);
    }
    assert_rising(&[far.rms(), ahead.rms()], 4.0);
}

#[test]
fn a_sound_has_a_reverb_tail() {
    // A refusal is over in a fifth of a second.
    let clip = record_without_ambience(&scenario().tuning("dash.charges = 0").tap("dash", 0), 120);
    assert_rising(&[96..120, 36..60, 0..24].map(|ticks| clip.during(ticks).rms()), 3.0);
}

#[test]
fn other_peoples_feet_slides_and_flails_are_heard_from_where_they_are() {
    let beside = || scenario().other_player([8.0, 0.0, 3.0]);
    let sounds = [
        ("feet", beside().forward()),
        ("slide", beside().speed(12.0).hold("slide", ALWAYS)),
        ("flail", with_flail(beside().facing(0.0, -13.0), [8.0, 0.4, -2.0])),
    ];
    for (name, setup) in sounds {
        let clip = record_without_ambience(&setup, 120).during(72..120);
        assert!(clip.peak() > 0.03 && right_over_left(&clip, FULL_BAND) > 1.4, "{name}: {}", clip.peak());
    }
}

#[test]
fn a_threat_is_louder_than_the_same_thing_when_it_is_harmless() {
    let crate_heading = |velocity| with_projectile(weightless(), "crate", [0.0, 1.6, -40.0], velocity);
    let ahead = || weightless().other_player([0.0, 0.0, -40.0]);
    let charging = |yaw| ahead().facing(yaw, 0.0).hold("secondary", ALWAYS);
    let hooking =
        |yaw| ahead().facing(yaw, 0.0).hold("hook", ALWAYS).other_player([40.0, 0.0, -40.0]).tuning("tether.pull = 0");
    let pairs = [
        ("prop", crate_heading([HIGH, 0.0, 0.0]), crate_heading([0.0, 0.0, HIGH]), 6..18),
        ("player", ahead().velocity([HIGH, 0.0, 0.0]), ahead().velocity([0.0, 0.0, HIGH]), 6..18),
        ("rail", charging(0.0), charging(180.0), 60..90),
        ("tether", hooking(-90.0), hooking(180.0), 90..120),
    ];
    for (name, harmless, threat, ticks) in pairs {
        let [harmless, threat] =
            [harmless, threat].map(|setup| record_without_ambience(&setup, 120).during(ticks.clone()).rms());
        assert!(threat > 4.0 * harmless && threat > 0.015, "{name}: {threat} against {harmless}");
    }
}

#[test]
fn a_threat_is_heard_through_a_crowd_of_nearer_things() {
    let crowd = (0..150).fold(weightless(), |setup, index| {
        let position = [7.0 + f64::from(index % 10), f64::from(index / 10), 0.0];
        with_projectile(setup, "crate", position, [0.0, 0.0, 26.0])
    });
    let threatened = with_projectile(crowd.clone(), "shard", [-40.0, 1.6, 0.0], [90.0, 0.0, 0.0]);
    let whistle = |setup: &ScenarioBuilder| sim_wav(setup, 24).during(6..24).ear(0).band_rms(1450.0..4000.0);
    assert_rising(&[whistle(&crowd), whistle(&threatened)], 3.0);
}

#[test]
fn a_threat_stands_out_from_the_wind_at_terminal() {
    let cruise = || weightless().speed(TERMINAL);
    let charging = cruise().other_player([40.0, 0.0, 0.0]).speed(TERMINAL).facing(90.0, 0.0).hold("secondary", ALWAYS);
    let [calm, threatened] = [cruise(), charging].map(|setup| sim_wav(&setup, 100).during(76..100));
    // A full charge sings at 880 Hz.
    assert_rising(&[calm.energy_share(850.0..910.0), threatened.energy_share(850.0..910.0)], 4.0);
}

#[test]
fn a_press_is_answered_when_every_voice_is_taken() {
    let added = sim_wav(&pile_up(weightless().tap("catch", 72)), 80).minus(&sim_wav(&pile_up(weightless()), 80));
    assert!(added.during(0..72).peak() == 0.0 && added.during(72..73).peak() > 0.02);
}

#[test]
fn a_free_camera_hears_a_player_from_where_it_is() {
    let heard = |x: f64, falls: bool| -> AudioClip {
        let setup = scenario().other_player([300.0, 1.0, 0.0]).velocity([0.0, if falls { -20.0 } else { 0.0 }, 0.0]);
        let (mut world, mut recorder) = (setup.load(1).world().clone(), recorder(EFFECTS_ONLY));
        let camera = systemflare_audio::AudioListener::Camera([x, 1.5, 0.0].into(), Default::default());
        let tick = |_| {
            world.step(&[]);
            recorder.record_tick(&world, camera).collect::<Vec<_>>()
        };
        (0..30).flat_map(tick).collect()
    };
    let [left, right, far] = [304.0, 296.0, 0.0].map(|x| heard(x, true).minus(&heard(x, false)));
    assert_within(right_over_left(&left, FULL_BAND), 0.0..0.6);
    assert_within(1.0 / right_over_left(&right, FULL_BAND), 0.0..0.6);
    assert_eq!(far.peak(), 0.0);
}
