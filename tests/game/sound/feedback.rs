//! The sounds that tell the player their state: wind, the bass of an impact, the stun, the skid and the flail.

use super::*;

#[test]
fn the_ambience_ducks_under_a_wind_that_rises_toward_terminal() {
    // The music's bass has not come in yet.
    let clips = [0.0, CHAINED, HIGH, TERMINAL].map(|speed| sim_wav(&weightless().speed(speed), 120).during(60..120));
    let wind = clips.each_ref().map(|clip| clip.band_rms(1500.0..6000.0));
    let ambience = clips.each_ref().map(|clip| clip.band_rms(50.0..120.0));
    assert_rising(&wind, 1.4);
    assert!(wind[3] > wind[0] * 20.0, "{wind:?}");
    assert!(ambience.windows(2).all(|pair| pair[1] < pair[0]) && ambience[3] < ambience[0] / 4.0, "{ambience:?}");
}

#[test]
fn a_fast_impact_has_its_energy_below_150_hertz() {
    let on_another =
        |kind| with_projectile(scenario().other_player([3.0, 0.0, -3.0]), kind, [3.0, 1.2, -8.0], [0.0, 0.0, 90.0]);
    let wall = || scenario().block([0.0, 10.0, -7.0], [40.0, 20.0, 2.0]);
    let impacts = [
        ("a crate on somebody else", on_another("crate")),
        ("a shard on somebody else", on_another("shard")),
        ("a crate on the listener", with_projectile(scenario(), "crate", [0.0, 1.2, -5.0], [0.0, 0.0, HIGH + 1.0])),
        ("a crate on a wall", with_projectile(wall(), "crate", [2.0, 2.0, 0.0], [0.0, 0.0, -TERMINAL])),
        ("a landing", scenario().at([0.0, 2.0, 0.0]).velocity([0.0, -HIGH, 0.0]).hold("slide", ALWAYS)),
        ("a crash", wall().speed(TERMINAL).hold("slide", ALWAYS)),
    ];
    let calm = sim_wav(&scenario(), 60).band_rms(0.0..150.0);
    for (name, setup) in impacts {
        let clip = sim_wav(&setup, 60);
        let (energy_share, bass) = (clip.energy_share(0.0..150.0), clip.band_rms(0.0..150.0));
        assert!(
            energy_share > 0.75 && bass > 5.0 * calm,
            "{name}: {energy_share} of the energy, {bass} against {calm}"
        );
    }
}

#[test]
fn a_faster_impact_is_louder_and_deeper() {
    let landings = [8.0, 18.0, 34.0].map(|speed| {
        let falling = scenario().at([0.0, 0.05, 0.0]).velocity([0.0, -speed, 0.0]);
        record_without_ambience(&falling, 48)
    });
    assert_rising(&landings.each_ref().map(AudioClip::rms), 1.5);
    assert_rising(&landings.each_ref().map(|clip| clip.energy_share(0.0..80.0)), 1.1);
}

#[test]
fn a_stun_leaves_only_a_muffled_heartbeat_in_time_with_the_meter() {
    for beats in [3, 2] {
        // By the time of the hit every part of the music is playing, and the wind is up.
        let fast = weightless().tuning(&format!("stun.heartbeats = {beats}")).tuning("flight.drag = 0");
        let setup = with_projectile(fast.speed(30.0), "crate", [0.0, 1.2, -230.0], [0.0, 0.0, 27.0]);
        let (run, clip) = (setup.run(660), sim_wav(&setup, 660));
        let stunned = run.ticks_with(|event| matches!(event, Event::Knockdown { .. }))[0];
        let recovered = stunned + 144;
        assert!(run[recovered - 1].state() == PlayerState::Stunned && run[recovered].is_standing());
        assert!(clip.during(stunned - 60..stunned).energy_share(500.0..24_000.0) > 0.3);
        assert!(clip.during(stunned..recovered).energy_share(500.0..24_000.0) < 0.01);

        let rms = clip.rms_by_tick();
        for pulse in (stunned..recovered).step_by(144 / beats) {
            let beat = &rms[pulse..pulse + 144 / beats];
            let (strongest, lull) = (max_of(beat.iter().copied()), &beat[beat.len() - 5..]);
            assert!(beat[0] > 0.1 && beat[..6].contains(&strongest) && strongest > 0.2, "{beat:?}");
            assert!(lull.iter().all(|&band_rms| band_rms < 0.01), "{lull:?}");
        }
        let highs = |tick: usize| clip.during(tick..tick + 1).band_rms(500.0..24_000.0);
        assert!(highs(recovered - 1) < 0.001 && highs(recovered) > 0.02, "{}", highs(recovered));
        clip.assert_clean();
    }
}

#[test]
fn somebody_elses_stun_muffles_nothing() {
    let setup =
        with_projectile(scenario().other_player([0.0, 0.0, -30.0]), "crate", [0.0, 1.2, -32.0], [0.0, 0.0, 26.0]);
    assert_eq!(setup.run(120).ticks[119].players[1].state(), PlayerState::Stunned);
    assert!(sim_wav(&setup, 120).during(90..120).energy_share(500.0..24_000.0) > 0.05);
}

#[test]
fn a_skid_is_a_heartbeat_and_a_screech() {
    let [clean, skid] = [24.0, 26.0].map(|speed| {
        sim_wav(&with_projectile(scenario().tap("catch", 0), "crate", [0.0, 1.2, -3.1], [0.0, 0.0, speed]), 48)
            .during(18..48)
    });
    assert_rising(&[&clean, &skid].map(|clip| clip.band_rms(1500.0..3400.0)), 3.0);
    assert_rising(&[&clean, &skid].map(|clip| clip.band_rms(35.0..50.0)), 3.0);
}

#[test]
fn a_flail_whooshes_once_a_revolution_as_it_heads_where_its_owner_looks() {
    let setup = with_flail(weightless(), [0.0, 1.6, -5.0]);
    let (run, clip) = (setup.run(360), sim_wav(&setup, 360));
    let onward = |tick: usize| run.ticks[tick].props[0].motion.velocity.normalize().dot(&run[tick].aim().look());
    let turning_points = |sign: f64| -> Vec<f64> {
        let is_one = |&tick: &usize| [tick - 1, tick + 1].iter().all(|&near| sign * onward(near) < sign * onward(tick));
        (120..350).filter(is_one).map(|tick| clip.during(tick - 2..tick + 4).band_rms(600.0..4000.0)).collect()
    };
    let (going, coming) = (turning_points(1.0), turning_points(-1.0));
    assert!(going.len() >= 6 && coming.len() >= 6);
    assert_rising(&[max_of(coming), min_of(going)], 3.0);
}
