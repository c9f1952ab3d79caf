//! Every event, press and phase of a match makes a sound.

use std::collections::BTreeSet;

use systemflare_audio::UiSound;
use systemflare_sim::{MatchPhase, Mode, PlayerStart, World};

use super::*;

/// The tick on which most of the scenarios below press their button.
const NOW: u32 = 30;

fn kind_of(event: &Event) -> String {
    serde_json::to_value(event).unwrap().as_object().unwrap().keys().next().unwrap().clone()
}

/// What the first tick with an event of this kind adds to the sound, found by also listening with that tick left out.
fn sound_of(kind: &str, mut world: World, mut step: impl FnMut(&mut World)) -> AudioClip {
    let (mut recorders, mut clips) = ([EFFECTS_ONLY; 2].map(recorder), [Vec::new(), Vec::new()]);
    let mut found = None;
    for tick in 0..600 {
        let before = world.clone();
        step(&mut world);
        let is_it = found.is_none() && world.events().iter().any(|event| kind_of(event) == kind);
        assert!(!is_it || before.events().is_empty(), "the tick before the {kind} is not quiet");
        found = found.or(is_it.then_some(tick));
        clips[0].extend(recorders[0].record_tick(&world, ME));
        clips[1].extend(recorders[1].record_tick(if is_it { &before } else { &world }, ME));
        if let Some(found) = found.filter(|found| tick == found + 12) {
            let [with, without] = clips.map(AudioClip::from_iter);
            return with.minus(&without).during(found..tick);
        }
    }
    panic!("there was no {kind}");
}

fn scenarios() -> Vec<(&'static str, ScenarioBuilder)> {
    let wall = |more| scenario().block_with([0.0, 2.0, -6.0], [6.0, 4.0, 0.4], more);
    let crate_ahead = || scenario().prop("crate", [0.0, 0.4, -2.0], "");
    let at_rival = |speed| {
        with_projectile(scenario().other_player([4.0, 0.0, -3.0]), "crate", [4.0, 1.2, -9.0], [0.0, 0.0, speed])
    };
    let tethering = || scenario().tuning("tether.pull = 0").tuning("knockback.massive = 0").hold("hook", 1..1000);
    let door = || scenario().portal([0.0, 2.0, -3.0], [6.0, 4.0, 0.5], "exit = { center = [4, 2, -4] }");
    let rival = [0.0, 0.0, -8.0];
    let hurling = tethering().hold("primary", 2..70).turning([700.0, 0.0], 35..65).other_player(rival);
    vec![
        ("jump", scenario().tap("jump", NOW)),
        ("land", scenario().at([0.0, 2.0, 0.0])),
        ("bump", wall("").forward()),
        ("step", scenario().block([0.0, 0.2, -8.0], [4.0, 0.4, 8.0]).forward()),
        ("brake", scenario().hold("turbo", 5..60)),
        ("turbo", scenario().hold("turbo", 5..60)),
        ("turbo_cancel", scenario().hold("turbo", 5..60).tap("turbo", 80)),
        ("trick", scenario().tap("jump", 5).tap("catch", 8)),
        ("trip", scenario().forward().trap([0.0, 0.5, -3.0], [4.0, 1.0, 0.2], 0.0)),
        ("launch", scenario().forward().pad([0.0, 0.25, -4.0], [2.0, 0.5, 2.0], "velocity = [0, 0.3, 0]")),
        ("teleport", door().forward()),
        ("prop_teleport", with_projectile(door(), "crate", [2.0, 2.0, 2.0], [0.0, 0.0, -30.0])),
        ("dash", scenario().tap("dash", NOW)),
        ("scuff", scenario().speed(55.0).hold("slide", ALWAYS).tap("jump", 0).tap("jump", 100)),
        ("rope_spent", wall("").tuning("hook.lasts = 0.2").hold("hook", ALWAYS)),
        ("dash_refused", scenario().tuning("dash.charges = 0").tap("dash", NOW)),
        ("slide", scenario().forward().hold("slide", NOW..90)),
        ("hook", wall("").hold("hook", NOW..90)),
        ("hook_miss", scenario().tap("hook", NOW)),
        ("unhook", wall("").hold("hook", 0..NOW)),
        ("tether_break", tethering().turning([12_500.0, 0.0], 2..3).other_player(rival)),
        ("kick", crate_ahead().forward()),
        ("pickup", crate_ahead().tap("catch", NOW)),
        ("throw", crate_ahead().with("holding = 0").hold("primary", 0..NOW)),
        ("hurl", with_projectile(hurling, "crate", [1.0, 1.2, -8.0], [-26.0, 0.0, 0.0])),
        ("charge", scenario().hold("secondary", NOW..90)),
        ("reach", scenario().tap("catch", NOW)),
        ("refused", scenario().hold("primary", 0..NOW)),
        ("catch", with_projectile(scenario().tap("catch", 0), "crate", [0.0, 1.2, -4.0], [0.0, 0.0, 20.0])),
        ("hit", at_rival(24.0)),
        ("knockdown", at_rival(30.0)),
        ("recover", at_rival(30.0).tuning("knockback.massive = 0")),
        ("death", at_rival(TERMINAL)),
        ("clatter", with_projectile(wall(""), "shard", [2.0, 2.0, 0.0], [0.0, 0.0, -30.0])),
        ("shockwave", scenario().other_player([4.0, 3.0, 0.0]).velocity([0.0, -30.0, 0.0])),
        ("shatter", with_projectile(wall("barrier = true"), "crate", [2.0, 2.0, 0.0], [0.0, 0.0, -40.0])),
    ]
}

#[test]
fn every_kind_of_event_makes_a_sound() {
    let mut heard = BTreeSet::new();
    let mut check = |kind: &str, clip: AudioClip| {
        assert!(clip.peak() > 0.04, "{kind}: {}", clip.peak());
        heard.insert(kind.to_owned());
    };
    for (kind, setup) in scenarios() {
        let mut scenario = setup.load(600);
        check(kind, sound_of(kind, scenario.world().clone(), |world| *world = scenario.step().unwrap().clone()));
    }
    let mut falling = game(Mode::Roam, |_| {});
    let mut start = PlayerStart::default();
    start.position.y = -1e6;
    falling.add_player(start);
    check("respawn", sound_of("respawn", falling, |world| _ = world.step(&[])));

    // A new kind of event turns up in play, and must then be added here.
    let mut game = bot_match();
    let seen: BTreeSet<_> =
        (0..1200).flat_map(|_| game.step().events().to_vec()).map(|event| kind_of(&event)).collect();
    assert!(seen.is_subset(&heard), "{:?}", seen.difference(&heard));
}

#[test]
fn every_press_is_heard_within_its_tick_even_when_it_fails() {
    for helpless in [scenario().tuning("dash.charges = 0"), weightless()] {
        let silence = sim_wav(&helpless, 61);
        for action in ["jump", "slide", "dash", "hook", "primary", "secondary", "catch", "turbo"] {
            let added = sim_wav(&helpless.clone().tap(action, 60), 61).minus(&silence);
            let (before, then) = (added.during(0..60).peak(), added.during(60..61).peak());
            assert!(before == 0.0 && then > 0.02, "{action}: {then}");
        }
    }
}

#[test]
fn an_action_is_never_quite_the_same_twice_and_is_louder_at_speed() {
    let twice = record_without_ambience(&scenario().tap("hook", 0).tap("hook", 240), 264);
    let (first, second) = (twice.during(0..24), twice.during(240..264));
    assert!(first.minus(&second).rms() > first.rms() / 2.0);

    let miss_at = |speed| {
        let cruise = weightless().speed(speed);
        sim_wav(&cruise.clone().tap("hook", 0), 24).minus(&sim_wav(&cruise, 24)).rms()
    };
    assert_rising(&[0.0, TERMINAL].map(miss_at), 1.3);
}

#[test]
fn pushing_a_crate_along_does_not_rattle() {
    let walking = || scenario().moving([0.0, 0.4], ALWAYS);
    let [pushing, alone] = [walking().prop("crate", [0.0, 0.4, -2.0], ""), walking()].map(|setup| sim_wav(&setup, 150));
    assert_within(pushing.during(100..150).rms() / alone.during(100..150).rms(), 0.9..1.1);
}

/// A world in the first arena for matches, with nobody in it yet.
fn game(mode: Mode, change: impl FnOnce(&mut Tuning)) -> World {
    let mut tuning = Tuning::default();
    change(&mut tuning);
    World::new(Level::new(match_arena(), tuning), mode, Seed(1))
}

#[test]
fn the_countdown_the_start_and_the_end_have_stingers_in_a_rematch_too() {
    let mut recorder = recorder(EFFECTS_ONLY);
    for players in [3, 1] {
        let mut world = game(Mode::Deathmatch, |tuning| tuning.match_.time_limit.0 = 13 * 120);
        for _ in 0..players {
            world.spawn_player();
        }
        let mut samples = Vec::new();
        for _ in 0..20 * 120 {
            world.step(&[]);
            samples.extend(recorder.record_tick(&world, ME));
        }
        assert!(matches!(world.referee().phase(), MatchPhase::Over(_)));
        let clip = AudioClip::from_iter(samples);
        let has_stinger = |second: &usize| clip.during(second * 120..second * 120 + 6).band_rms(200.0..24_000.0) > 0.02;
        let lulls = [100..115, 220..235, 340..355].map(|ticks| clip.during(ticks).band_rms(200.0..24_000.0));
        assert!(max_of(lulls) < 0.015, "{lulls:?}");
        // Three to count, one to start, the last ten on the clock, and the end, which rings on.
        let stingers: Vec<usize> = (0..20).filter(has_stinger).collect();
        assert_eq!(stingers, [0, 1, 2, 3, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17]);
        clip.assert_clean();
    }
}

#[test]
fn each_sound_of_the_menus_courses_and_endings_starts_at_once_and_is_distinct() {
    use UiSound::*;
    let calm = record_menu(&mut recorder(Volumes::default()), 30);
    let menus = [Move, Adjust, Confirm, Back, Refused, Shutter, ExportDone];
    let courses = [Checkpoint, Finish, Medal, TimingCue, AttemptFailed];
    let endings = [Killcam, SlowMotion, PodiumWin, PodiumLoss, Award, CountdownTick];
    let heard = |sound| {
        let mut recorder = recorder(Volumes::default());
        recorder.play_ui_sound(sound);
        record_menu(&mut recorder, 30).minus(&calm)
    };
    let sounds: Vec<_> = menus.into_iter().chain(courses).chain(endings).map(heard).collect();
    for (index, sound) in sounds.iter().enumerate() {
        assert!(sound.during(0..1).peak() > 0.03, "{index}: {}", sound.during(0..1).peak());
        sound.assert_clean();
        assert!(sounds[..index].iter().all(|other| sound.minus(other).rms() > sound.rms() / 2.0));
    }
}

#[test]
fn a_player_who_has_left_is_not_heard() {
    let heard = |setup: ScenarioBuilder, leaves: bool| -> AudioClip {
        let (mut world, mut recorder) = (setup.load(1).world().clone(), recorder(EFFECTS_ONLY));
        if leaves {
            world.leave(PlayerId(1));
        }
        let tick = |_| {
            world.step(&[]);
            recorder.record_tick(&world, ME).collect::<Vec<_>>()
        };
        (0..120).flat_map(tick).collect()
    };
    let falling = || scenario().other_player([3.0, 6.0, 0.0]).velocity([0.0, -20.0, 0.0]);
    let alone = heard(scenario(), false);
    assert!(heard(falling(), false).minus(&alone).peak() > 0.01);
    assert_eq!(heard(falling(), true).minus(&alone).peak(), 0.0);
}

#[test]
fn a_heavier_body_class_has_louder_footsteps() {
    let footsteps = |frame: &str| {
        let running = scenario().with(&format!("frame = '{frame}'")).speed(BASE).forward();
        record_without_ambience(&running, 120).rms()
    };
    assert_rising(&["light", "standard", "heavy"].map(footsteps), 1.25);
}
