//! The sounds of hits, named kills and callouts, and of moments that are played back.

use systemflare_audio::{AudioListener, UiSound};
use systemflare_core::{PropKind, Vec3};
use systemflare_sim::{MatchPhase, Mode, PlayerStart, PropStart, World};

use super::*;

/// A deathmatch on the flat, with players too far apart to hear each other.
#[derive(Clone)]
struct Match {
    world: World,
}

impl Match {
    /// It has run until nobody is protected.
    fn new(setup: ScenarioBuilder) -> Self {
        let mut world = World::new(setup.load(1).world().level().clone(), Mode::Deathmatch, Seed(1));
        for index in 0..7 {
            world.add_player(PlayerStart {
                position: Vec3::new(300.0 * f64::from(index), 0.0, 0.0),
                ..Default::default()
            });
        }
        step_idle(&mut world, 7 * 120);
        Self { world }
    }

    fn throw(&mut self, kind: PropKind, speed: f64, thrower: u16, victim: u16) {
        let position = self.world.player(PlayerId(victim)).position() + Vec3::new(0.0, 1.2, -2.0);
        let (velocity, thrown_by) = (Vec3::z() * speed, Some(PlayerId(thrower)));
        self.world.add_prop(PropStart { velocity, tip: Vec3::z(), thrown_by, ..PropStart::new(kind, position) });
    }

    fn kill(&mut self, killer: u16, victim: u16) {
        self.throw(PropKind::Crate, 60.0, killer, victim);
    }

    fn hear(&mut self, recorder: &mut AudioRecorder, listener: AudioListener, ticks: u32) -> AudioClip {
        let tick = |_| {
            self.world.step(&[]);
            recorder.record_tick(&self.world, listener).collect::<Vec<_>>()
        };
        (0..ticks).flat_map(tick).collect()
    }
}

/// The second and a half after the last of `rounds`, less the ambience. Each round is the killer and the victim of
/// kills on one tick, and comes `gap` ticks after the one before.
fn after_kills(rounds: &[&[(u16, u16)]], gap: u32) -> AudioClip {
    let heard = |rounds: &[&[(u16, u16)]]| {
        let (mut game, mut recorder) = (Match::new(scenario()), recorder(EFFECTS_ONLY));
        let mut clip = game.hear(&mut recorder, ME.into(), 1);
        for kills in rounds {
            for &(killer, victim) in *kills {
                game.kill(killer, victim);
            }
            clip = game.hear(&mut recorder, ME.into(), gap);
        }
        clip.during(0..180)
    };
    heard(rounds).minus(&heard(&vec![[].as_slice(); rounds.len()]))
}

#[track_caller]
fn assert_distinct(clips: &[AudioClip]) {
    for (index, clip) in clips.iter().enumerate() {
        for (other_index, other) in clips[..index].iter().enumerate() {
            let difference = clip.spectral_difference(other);
            assert!(difference > 0.15, "{other_index} and {index} differ by {difference}");
        }
    }
}

#[test]
fn a_hit_is_confirmed_from_any_distance_and_higher_as_the_victim_weakens() {
    let (mut game, mut recorder) = (Match::new(scenario()), recorder(EFFECTS_ONLY));
    let notes = [(); 3].map(|()| {
        game.throw(PropKind::Shard, 22.0, 0, 1);
        let clip = game.hear(&mut recorder, ME.into(), 60);
        assert!(clip.peak() > 0.1);
        clip.peak_frequency(1200.0..2000.0)
    });
    assert_rising(&notes, 1.07);
}

#[test]
fn two_at_once_a_streak_and_revenge_each_add_a_tune_to_a_kill() {
    // The listener already leads, or is well behind, so that the last kill has no callout.
    let plain = after_kills(&[&[(0, 1)], &[(0, 2)]], 520);
    let feats = [
        after_kills(&[&[(0, 1)], &[(0, 2), (0, 3)]], 520),
        after_kills(&[&[(0, 1)], &[(0, 2)], &[(0, 3)]], 520),
        after_kills(&[&[(2, 3), (2, 4), (1, 0)], &[(0, 1)]], 720),
    ];
    let tune = |clip: &AudioClip| clip.during(36..120).band_rms(100.0..700.0);
    assert!(plain.peak() > 0.15);
    for feat in &feats {
        assert_rising(&[tune(&plain), tune(feat)], 4.0);
    }
    assert_distinct(&feats.map(|feat| feat.during(36..120)));
}

#[test]
fn a_kill_sounds_of_the_move_that_made_it() {
    let [by_crate, by_shard] = [PropKind::Crate, PropKind::Shard].map(|kind| {
        let mut game = Match::new(scenario());
        game.throw(kind, 60.0, 0, 1);
        game.hear(&mut recorder(EFFECTS_ONLY), ME.into(), 60)
    });
    // A shard's kill rings at D7.
    assert_rising(&[&by_crate, &by_shard].map(|clip| clip.band_rms(2320.0..2380.0)), 3.0);
}

#[test]
fn changes_of_lead_are_called_out_even_during_a_killcam() {
    let heard = |listener| {
        let (mut game, mut recorder) = (Match::new(scenario()), recorder(EFFECTS_ONLY));
        game.hear(&mut recorder, listener, 1);
        // The listener falls behind, ties and leads; a kill between the others then changes nothing.
        [(1, 2), (0, 3), (0, 4), (5, 6)].map(|(killer, victim)| {
            game.kill(killer, victim);
            game.hear(&mut recorder, listener, 520).during(36..120)
        })
    };
    for listener in [ME.into(), AudioListener::MatchOnly(Some(ME))] {
        let clips = heard(listener);
        let levels = clips.each_ref().map(|clip| clip.band_rms(150.0..600.0));
        assert!(min_of(levels[..3].iter().copied()) > 3.0 * levels[3], "{levels:?}");
        assert_distinct(&clips[..3]);
    }
}

#[test]
fn the_last_minute_is_called_out_once() {
    // Four seconds of play have gone.
    let mut game = Match::new(scenario().tuning("match.time_limit = 66"));
    let clip = game.hear(&mut recorder(EFFECTS_ONLY), ME.into(), 7 * 120);
    let is_loud = |second: &usize| clip.during(second * 120..(second + 1) * 120).band_rms(150.0..24_000.0) > 0.025;
    assert_eq!((0..7).filter(is_loud).collect::<Vec<_>>(), [2]);
}

#[test]
fn the_end_of_a_match_is_heard_live_and_not_again_when_it_is_played_back() {
    let ending = Match::new(scenario().tuning("match.time_limit = 4.5"));
    let level = |listener| {
        let mut game = ending.clone();
        let clip = game.hear(&mut recorder(EFFECTS_ONLY), listener, 180);
        assert!(matches!(game.world.referee().phase(), MatchPhase::Over(_)));
        clip.band_rms(200.0..600.0)
    };
    let [played_back, live] =
        [AudioListener::Playback { player: ME, speed: 1.0 }, AudioListener::MatchOnly(None)].map(level);
    assert_rising(&[played_back, live], 4.0);
}

#[test]
fn slow_playback_is_lower_and_longer_and_the_live_world_is_not_heard_under_it() {
    let heard = |speed: f64| -> AudioClip {
        let (mut moment, mut live) = (scenario().tap("hook", 12).load(600), pile_up(weightless()).load(600));
        let (mut recorder, mut samples) = (recorder(EFFECTS_ONLY), Vec::new());
        for tick in 0..240 {
            if tick % (1.0 / speed) as u32 == 0 {
                samples.extend(
                    recorder.record_tick(moment.step().unwrap(), AudioListener::Playback { player: ME, speed }),
                );
            } else {
                samples.extend(recorder.record_tick(live.step().unwrap(), AudioListener::MatchOnly(Some(ME))));
            }
        }
        samples.into_iter().collect()
    };
    let [normal, slow] = [1.0, 0.25].map(heard);
    let loud_ticks = |clip: &AudioClip| {
        (0..240).filter(|&tick| clip.during(tick..tick + 1).band_rms(700.0..24_000.0) > 0.01).count() as f64
    };
    assert_within(loud_ticks(&slow) / loud_ticks(&normal), 2.8..5.0);
    assert_rising(&[&slow, &normal].map(|clip| clip.band_rms(2800.0..24_000.0) / clip.band_rms(700.0..2800.0)), 1.5);
    assert!(slow.peak() < 0.4);
    slow.assert_clean();
}

#[test]
fn a_fanfare_ducks_the_music_until_it_is_over() {
    let music = |fanfare: Option<UiSound>| {
        let mut recorder = recorder(MUSIC_ONLY);
        if let Some(sound) = fanfare {
            recorder.play_ui_sound(sound);
        }
        record_menu(&mut recorder, 720)
    };
    let calm = music(None);
    for fanfare in [UiSound::PodiumWin, UiSound::PodiumLoss] {
        let ducked = music(Some(fanfare));
        let [during, after] =
            [60..300, 600..720].map(|ticks| ducked.during(ticks.clone()).rms() / calm.during(ticks).rms());
        assert!(during < 0.4 && after > 0.95, "{during} {after}");
    }
}
