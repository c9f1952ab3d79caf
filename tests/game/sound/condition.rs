//! What a player hears of their own condition: lethal speed, low health, warnings and near misses.

use systemflare_analysis::near_misses::{NearMiss, NearMissSource, NearMisses};

use super::*;

/// Round the two notes of the chord that is held while lethal.
const LETHAL_NOTES: [Range<f64>; 2] = [158.0..172.0, 240.0..254.0];
const ALARM_NOTES: Range<f64> = 640.0..720.0;
const WARNING_NOTES: Range<f64> = 700.0..1300.0;

#[test]
fn reaching_lethal_speed_is_heard_over_the_wind_on_that_tick() {
    let falling = scenario().arena("void").velocity([0.0, -35.0, 0.0]);
    let crossing = falling.run(120).speeds().iter().position(|&speed| speed >= HIGH).unwrap();
    let clip = sim_wav(&falling, 120);
    let rms = clip.rms_by_tick();
    assert_rising(&[max_of(rms[crossing - 12..crossing].iter().copied()), rms[crossing]], 2.0);
    assert_rising(&[crossing - 18..crossing, crossing..crossing + 18].map(|ticks| clip.during(ticks).rms()), 3.0);
    clip.assert_clean();
}

#[test]
fn a_chord_is_held_for_as_long_as_the_listener_is_lethal() {
    let [slow, lethal] =
        [HIGH - 1.0, HIGH + 1.0].map(|speed| record(EFFECTS_ONLY, &weightless().speed(speed), 480).during(360..480));
    for note in LETHAL_NOTES {
        assert_rising(&[slow.band_rms(note.clone()), lethal.band_rms(note)], 3.0);
    }
    assert_rising(&[slow.rms(), lethal.rms()], 1.15);
}

#[test]
fn losing_lethal_speed_is_heard_and_ends_the_chord() {
    // Gravity takes it below High after half a second.
    let rising = scenario().arena("void").velocity([0.0, 57.0, 0.0]);
    let [clip, never_lethal] =
        [rising.clone(), rising.tuning("tiers.high = 0.99")].map(|setup| record(EFFECTS_ONLY, &setup, 240));
    let gain = |ticks: Range<usize>, hertz: Range<f64>| {
        clip.during(ticks.clone()).band_rms(hertz.clone()) / never_lethal.during(ticks).band_rms(hertz)
    };
    assert!(gain(20..60, LETHAL_NOTES[0].clone()) > 2.0);
    // The fall in pitch starts above the chord.
    assert!(gain(82..100, 270.0..480.0) > 1.5, "{}", gain(82..100, 270.0..480.0));
    assert_within(gain(180..240, 150.0..500.0), 0.7..1.4);
}

/// A shard, tip first, takes `damage` at once and knocks nobody down.
pub(super) fn hurt_by(damage: f64) -> ScenarioBuilder {
    with_projectile(scenario(), "shard", [0.0, 1.2, -2.0], [0.0, 0.0, HIGH * (damage / 120.0).sqrt()])
}

#[test]
fn low_health_sounds_an_alarm_that_is_louder_the_less_is_left() {
    let alarms = [40.0, 65.0, 91.0].map(|damage| {
        assert_near(hurt_by(damage).run(60).last().health(), 100.0 - damage, 2.0);
        record(EFFECTS_ONLY, &hurt_by(damage), 480).during(280..480).band_rms(ALARM_NOTES)
    });
    let healthy = record(EFFECTS_ONLY, &scenario(), 480).during(280..480).band_rms(ALARM_NOTES);
    assert_within(alarms[0] / healthy, 0.9..1.1);
    assert_rising(&alarms, 1.7);
    assert!(alarms[2] > 6.0 * healthy, "{alarms:?} against {healthy}");
}

#[test]
fn the_alarm_keeps_time_with_the_screen_and_is_nothing_like_a_stuns_heartbeat() {
    let clip = sim_wav(&hurt_by(91.0), 480);
    for throb in [288, 384] {
        let [before, after] = [throb - 13..throb - 1, throb - 1..throb + 11].map(|ticks| clip.during(ticks));
        assert_rising(&[before.band_rms(ALARM_NOTES), after.band_rms(ALARM_NOTES)], 3.0);
    }
    let added = record_without_ambience(&hurt_by(91.0), 480).during(280..480);
    assert!(added.energy_share(0.0..150.0) < 0.1, "{}", added.energy_share(0.0..150.0));
    clip.assert_clean();
}

#[test]
fn the_alarm_settles_but_does_not_stop_until_death() {
    let clip = record(EFFECTS_ONLY, &hurt_by(91.0), 1440);
    let [early, late] = [190..382, 1246..1438].map(|ticks| clip.during(ticks).band_rms(ALARM_NOTES));
    assert_within(late / early, 0.4..0.75);
    let dead = record(EFFECTS_ONLY, &hurt_by(130.0), 480).during(380..480).band_rms(ALARM_NOTES);
    assert_rising(&[dead, late], 4.0);
}

/// A crate that is 60 AU off, at `degrees` to the left of the view, and flies straight at the listener.
pub(super) fn crate_from(degrees: f64, speed: f64) -> ScenarioBuilder {
    let (x, z) = (-degrees.to_radians().sin(), -degrees.to_radians().cos());
    with_projectile(weightless(), "crate", [60.0 * x, 1.2, 60.0 * z], [-speed * x, 0.0, -speed * z])
}

#[test]
fn a_lethal_prop_from_out_of_view_sounds_a_warning_from_its_side_a_second_ahead() {
    let heard = |degrees, speed| sim_wav(&crate_from(degrees, speed), 36);
    let hit = crate_from(180.0, 50.0).run(200).ticks_with(|event| matches!(event, Event::Hit { .. }))[0];
    assert!(hit > 120);
    let behind = heard(180.0, 50.0);
    assert!(behind.during(0..2).peak() > 0.1, "{}", behind.during(0..2).peak());
    for unwarned in [heard(180.0, 43.0), heard(0.0, 50.0)] {
        assert_rising(&[unwarned.band_rms(WARNING_NOTES), behind.band_rms(WARNING_NOTES)], 2.5);
    }
    for (degrees, ear) in [(90.0, 0), (-90.0, 1)] {
        let clip = heard(degrees, 50.0);
        assert_rising(&[1 - ear, ear].map(|ear| clip.ear(ear).band_rms(WARNING_NOTES)), 2.5);
        clip.assert_clean();
    }
}

#[test]
fn a_lethal_enemy_from_behind_sounds_a_warning_and_a_team_mate_does_not() {
    let heard = |team: &str, speed: f64| {
        let me = weightless().with("team = 'dawn'");
        let setup = me.other_player([0.0, 0.0, 60.0]).speed(speed).with(&format!("team = '{team}'"));
        record(EFFECTS_ONLY, &setup, 36).band_rms(WARNING_NOTES)
    };
    assert_rising(&[heard("dawn", 50.0).max(heard("dusk", 43.0)), heard("dusk", 50.0)], 3.0);
}

#[test]
fn a_warning_is_heard_over_the_wind_and_the_lethal_chord_at_terminal() {
    let cruise = || weightless().speed(TERMINAL).tuning("flight.drag = 0");
    // It is two seconds off, and a threat from tick 60.
    let threatened = with_projectile(cruise(), "crate", [120.0, 1.2, 0.0], [-60.0, 0.0, -60.0]);
    let [calm, warned] = [cruise(), threatened].map(|setup| sim_wav(&setup, 96).during(60..96).ear(1));
    assert_rising(&[calm.band_rms(WARNING_NOTES), warned.band_rms(WARNING_NOTES)], 2.5);
}

/// The listener is level with a pillar after half a second at Terminal.
pub(super) fn passing_a_pillar(x: f64, speed: f64) -> ScenarioBuilder {
    weightless().speed(speed).block([x, 0.0, -speed / 2.0 - 0.5], [1.0, 20.0, 1.0])
}

#[test]
fn a_pillar_whips_by_on_its_own_side_and_is_louder_when_closer_and_faster() {
    let added = |x, speed| {
        record(EFFECTS_ONLY, &passing_a_pillar(x, speed), 90).minus(&record(
            EFFECTS_ONLY,
            &weightless().speed(speed),
            90,
        ))
    };
    let wind = record(EFFECTS_ONLY, &weightless().speed(TERMINAL), 90).during(60..72).rms();
    for (x, ear) in [(-2.0, 0), (2.0, 1)] {
        let clip = added(x, TERMINAL);
        assert_eq!(clip.during(0..58).peak(), 0.0);
        assert!(clip.ear(ear).during(60..72).rms() > wind);
        assert_rising(&[1 - ear, ear].map(|ear| clip.ear(ear).rms()), 2.5);
    }
    assert_rising(&[4.5, 2.0].map(|x| added(x, TERMINAL).rms()), 1.8);
    assert_rising(&[CHAINED + 2.0, TERMINAL].map(|speed| added(2.0, speed).rms()), 1.8);
    assert_eq!([added(8.0, TERMINAL).peak(), added(2.0, CHAINED - 2.0).peak()], [0.0; 2]);
}

fn near_misses(setup: &ScenarioBuilder) -> Vec<NearMiss> {
    let (mut scenario, mut tracker, mut found) = (setup.load(120), NearMisses::default(), Vec::new());
    while let Some(world) = scenario.step() {
        found.extend(tracker.observe(world, ME));
    }
    found
}

#[test]
fn a_prop_a_player_and_a_gate_are_each_one_near_miss() {
    let sides = |setup| near_misses(&setup).iter().map(|pass| (pass.source, pass.side.round())).collect::<Vec<_>>();
    let shard = with_projectile(scenario(), "shard", [-2.0, 1.6, -30.0], [0.0, 0.0, 60.0]);
    assert_eq!(sides(shard), [(NearMissSource::Prop(systemflare_core::PropId(0)), -1.0)]);
    let runner = weightless().other_player([3.0, 0.0, -30.0]).velocity([0.0, 0.0, 50.0]);
    assert_eq!(sides(runner), [(NearMissSource::Player(PlayerId(1)), 1.0)]);
    let lintel = weightless().speed(50.0).block([0.0, 4.0, -20.0], [10.0, 1.0, 4.0]);
    assert_eq!(sides(lintel), [(NearMissSource::Terrain, 0.0)]);
}

#[test]
fn the_floor_a_hit_an_own_throw_and_what_is_behind_a_wall_are_no_near_misses() {
    let shard = |setup, x| with_projectile(setup, "shard", [x, 1.2, -10.0], [0.0, 0.0, 30.0]);
    let setups = [
        ("floor", scenario().speed(50.0).hold("slide", ALWAYS)),
        ("hit", shard(scenario(), 0.0)),
        ("own", scenario().prop("shard", [2.0, 1.6, 10.0], "velocity = [0, 0, -60]\nthrown_by = 0")),
        ("walled", shard(scenario().block([1.5, 2.0, 0.0], [0.4, 4.0, 8.0]), 3.0)),
    ];
    assert_eq!(near_misses(&shard(scenario(), 3.0)).len(), 1);
    for (name, setup) in setups {
        assert_eq!(near_misses(&setup), [], "{name}");
    }
}
