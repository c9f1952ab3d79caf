//! The one mix for several listeners.

use systemflare_audio::AudioListener;
use systemflare_core::{PropKind, Vec3};
use systemflare_sim::{EnemyState, MatchPhase, Mode, PropStart, World};

use super::*;

const HIGHS: Range<f64> = 500.0..24_000.0;

fn players(count: u16) -> Vec<AudioListener> {
    (0..count).map(|id| PlayerId(id).into()).collect()
}

fn record_for(volumes: Volumes, setup: &ScenarioBuilder, listeners: &[AudioListener], ticks: u32) -> AudioClip {
    let (mut recorder, mut scenario, mut samples) = (recorder(volumes), setup.load(ticks), Vec::new());
    while let Some(world) = scenario.step() {
        samples.extend(recorder.record_split_tick(world, listeners));
    }
    samples.into_iter().collect()
}

/// Adds three players who stand beside the first.
fn with_three_neighbours(setup: ScenarioBuilder) -> ScenarioBuilder {
    [1.5, 3.0, 4.5].into_iter().fold(setup, |setup, x| setup.other_player([x, 0.0, 0.0]))
}

#[test]
fn what_four_listeners_all_hear_is_no_louder_than_it_is_for_the_nearest() {
    let quiet = with_three_neighbours(scenario());
    let own_dash = with_three_neighbours(scenario().tap("dash", 10));
    let strangers_jump = quiet.clone().other_player([-2.0, 0.0, -1.0]).tap("jump", 10);
    let falling_crate = with_projectile(quiet.clone(), "crate", [-3.0, 8.0, -1.0], [0.0, -40.0, 0.0]);
    let ambience = record_for(EFFECTS_ONLY, &quiet, &players(1), 60).rms();
    assert_within(record_for(EFFECTS_ONLY, &quiet, &players(4), 60).rms() / ambience, 0.8..1.2);
    for setup in [own_dash, strangers_jump, falling_crate] {
        let [one, four] = [1, 4].map(|count| record_for(EFFECTS_ONLY, &setup, &players(count), 60).rms());
        assert!(one > 1.5 * ambience, "{one} is lost in {ambience}");
        assert_within(four / one, 0.8..1.2);
    }
}

#[test]
fn each_listeners_own_sounds_are_heard_however_far_they_are_from_the_first() {
    for jumper in 1..4 {
        let setup = (1..4).fold(scenario(), |setup, id| {
            let setup = setup.other_player([60.0 * f64::from(id), 0.0, 0.0]);
            if id == jumper { setup.tap("dash", 10) } else { setup }
        });
        let level = |listeners: &[_]| record_for(EFFECTS_ONLY, &setup, listeners, 40).during(10..40).rms();
        let (all, own, first) = (level(&players(4)), level(&[PlayerId(jumper).into()]), level(&players(1)));
        assert_within(all / own, 0.8..1.2);
        assert_rising(&[first, all], 2.0);
    }
}

#[test]
fn a_sound_comes_from_its_side_of_the_listener_who_is_nearest() {
    // The second looks the other way, so a crate at +X is on their left.
    let setup = scenario().other_player([0.0, 0.0, -80.0]).facing(180.0, 0.0);
    for (z, louder_ear) in [(0.0, 1), (-80.0, 0)] {
        let setup = with_projectile(setup.clone(), "crate", [4.0, 4.0, z], [0.0, -40.0, 0.0]);
        let clip = record_for(EFFECTS_ONLY, &setup, &players(2), 40);
        assert_rising(&[1 - louder_ear, louder_ear].map(|ear| clip.ear(ear).band_rms(HIGHS)), 1.5);
    }
}

#[test]
fn one_players_stun_muffles_nobody_else_and_everybodys_muffles_all() {
    let knock_down = |setup, x: f64| with_projectile(setup, "crate", [x, 1.2, -1.0], [0.0, 0.0, 26.0]);
    for (stunned, other) in [(0, 1), (1, 0)] {
        let standing = (0..2).fold(scenario(), |setup, id| {
            let setup = if id == 0 { setup } else { setup.other_player([80.0, 0.0, 0.0]) };
            if id == other { setup.tap("dash", 80) } else { setup }
        });
        let setup = knock_down(standing, 80.0 * f64::from(stunned));
        assert_eq!(setup.run(120).ticks[119].players[usize::from(stunned)].state(), PlayerState::Stunned);
        let heard = |listeners: &[_]| record_for(EFFECTS_ONLY, &setup, listeners, 120).during(80..120);
        let (both, own, others) =
            (heard(&players(2)), heard(&[PlayerId(stunned).into()]), heard(&[PlayerId(other).into()]));
        assert_within(both.band_rms(HIGHS) / others.band_rms(HIGHS), 0.8..1.2);
        assert_rising(&[own.band_rms(HIGHS), both.band_rms(HIGHS)], 20.0);
        // The heartbeat is still there for the one who is down.
        assert_rising(&[&others, &both].map(|clip| clip.band_rms(35.0..60.0)), 2.0);
        both.assert_clean();
    }
    let setup = knock_down(knock_down(scenario().other_player([80.0, 0.0, 0.0]), 0.0), 80.0);
    assert!(record_for(FULL_VOLUME, &setup, &players(2), 120).during(10..120).energy_share(HIGHS) < 0.01);
}

#[test]
fn a_sound_that_reaches_another_listeners_world_late_has_no_echo() {
    // As online, where each player's own world has their press first.
    let dash_at = |tick| scenario().tap("dash", tick).other_player([1.5, 0.0, 0.0]);
    let record = |late: &ScenarioBuilder| -> AudioClip {
        let (mut recorder, mut samples) = (recorder(EFFECTS_ONLY), Vec::new());
        let (mut own, mut others) = (dash_at(10).load(70), late.load(70));
        while let (Some(own), Some(others)) = (own.step(), others.step()) {
            recorder.play_tick(own, AudioListener::from(ME).in_view(0, 2));
            samples.extend(recorder.record_tick(others, AudioListener::from(PlayerId(1)).in_view(1, 2)));
        }
        samples.into_iter().collect()
    };
    let [never, echoed, separate] = [1000, 30, 55].map(|tick| record(&dash_at(tick)));
    assert_within(echoed.during(30..40).rms() / never.during(30..40).rms(), 0.95..1.05);
    assert_rising(&[&never, &separate].map(|clip| clip.during(55..65).rms()), 1.1);
}

#[test]
fn one_players_killcam_neither_slows_nor_silences_the_match_for_the_other() {
    let setup = scenario().tap("dash", 10).other_player([80.0, 0.0, 0.0]);
    let (mut recorder, mut samples) = (recorder(EFFECTS_ONLY), Vec::new());
    let (mut live, mut footage) = (setup.load(40), pile_up(scenario()).load(40));
    while let (Some(live), Some(footage)) = (live.step(), footage.step()) {
        recorder.play_tick(footage, AudioListener::Playback { player: ME, speed: 0.3 }.in_view(1, 2));
        samples.extend(recorder.record_split_tick(live, &[ME.into(), AudioListener::MatchOnly(Some(PlayerId(1)))]));
    }
    assert!(samples.into_iter().collect::<AudioClip>() == record(EFFECTS_ONLY, &setup, 40));
}

#[test]
fn a_match_counts_down_once_and_ends_with_the_winners_stinger_alone() {
    let record = |listeners: &[AudioListener]| -> AudioClip {
        let mut tuning = Tuning::default();
        tuning.match_.time_limit.0 = 960;
        let mut world = World::new(Level::new(match_arena(), tuning), Mode::Deathmatch, Seed(1));
        let (mut recorder, mut samples) = (recorder(EFFECTS_ONLY), Vec::new());
        let [loser, winner] = [(); 2].map(|()| world.spawn_player());
        for tick in 0..1440 {
            if tick == 840 {
                let above = world.player(loser).position() + Vec3::y() * 3.0;
                let (velocity, thrown_by) = (Vec3::y() * -70.0, Some(winner));
                world.add_prop(PropStart { velocity, thrown_by, ..PropStart::new(PropKind::Crate, above) });
            }
            world.step(&[]);
            samples.extend(recorder.record_split_tick(&world, listeners));
        }
        assert!(matches!(world.referee().phase(), MatchPhase::Over(_)) && !world.referee().is_leading(loser));
        samples.into_iter().collect()
    };
    let (both, losers, winners) = (record(&players(2)), record(&[ME.into()]), record(&[PlayerId(1).into()]));
    let countdown = |clip: &AudioClip| clip.during(0..350).rms();
    assert_within(countdown(&both) / countdown(&winners).max(countdown(&losers)), 0.9..1.15);
    let [both, losers, winners] = [both, losers, winners].map(|clip| clip.during(1320..1440));
    assert_rising(&[both.spectral_difference(&winners), both.spectral_difference(&losers)], 4.0);
}

#[test]
fn a_wave_is_announced_once_for_four_and_a_wind_up_is_heard_whichever_of_them_it_is_for() {
    let apart =
        |setup| [100.0, 200.0, 300.0].into_iter().fold(setup, |it: ScenarioBuilder, x| it.other_player([x, 0.0, 0.0]));
    let wave = apart(scenario().mode("survival").tuning("survival = { pause = 0.25, arrival_distance = 300 }"));
    let [one, four] = [1, 4].map(|count| record_for(EFFECTS_ONLY, &wave, &players(count), 120).during(30..120).rms());
    assert_within(four / one, 0.8..1.2);

    let charge = apart(scenario()).enemy("brute", [300.0, 1.4, 12.0], "");
    let start = charge.run(720).ticks.iter().position(|tick| tick.enemies[0].state == EnemyState::WindingUp).unwrap();
    let level = |listeners: &[_]| {
        record_for(EFFECTS_ONLY, &charge, listeners, start as u32 + 60)
            .during(start + 10..start + 60)
            .band_rms(100.0..280.0)
    };
    let (all, own, first) = (level(&players(4)), level(&[PlayerId(3).into()]), level(&players(1)));
    assert_within(all / own, 0.8..1.2);
    assert_rising(&[first, all], 2.0);
}

#[test]
fn four_listeners_in_a_fight_at_full_volume_never_clip_or_click() {
    let (mut recorder, mut game, listeners) = (recorder(FULL_VOLUME), bot_match(), players(4));
    let samples = (0..1800).flat_map(|_| recorder.record_split_tick(game.step(), &listeners).collect::<Vec<_>>());
    samples.collect::<AudioClip>().assert_clean();
    record_for(FULL_VOLUME, &pile_up(scenario()), &listeners, 120).assert_clean();
}
