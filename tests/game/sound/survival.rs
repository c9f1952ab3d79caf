//! Survival: each enemy's voice, a crowd of sixty, and the sounds and the music of the waves.

use systemflare_core::{Tick, Ticks, Vec3};
use systemflare_sim::{
    Attack, AttackSet, EnemyId, EnemyKind, EnemyState, LifeState, MatchPhase, Mode, PredictedWorld, SurvivalEvent,
    VisibleEnemy, VisibleState, WaveStage,
};

use super::*;

const FRIEND: PlayerId = PlayerId(1);
/// Each kind's register, in hertz.
const REGISTERS: [(EnemyKind, Range<f64>); 5] = [
    (EnemyKind::Colossus, 25.0..100.0),
    (EnemyKind::Brute, 100.0..280.0),
    (EnemyKind::Thrower, 280.0..700.0),
    (EnemyKind::Flyer, 700.0..1500.0),
    (EnemyKind::Swarmer, 1500.0..6000.0),
];
/// Ahead, and to the right.
const NEARBY: [f64; 3] = [8.0, 1.6, -4.0];

/// What player 0 hears of a match in a break, with a friend far off, whose state `stage` sets on each tick.
fn staged(volumes: Volumes, ticks: u32, stage: impl Fn(&mut VisibleState, u32)) -> AudioClip {
    let scenario = scenario().mode("survival").other_player([-30.0, 0.0, 0.0]).load(1);
    let (real, mut recorder) = (scenario.world(), recorder(volumes));
    let mut world = PredictedWorld::new(real.level().clone(), Mode::Survival, Seed(1));
    let tick = |tick: u32| {
        let mut state = VisibleState { next_tick: Tick(tick.into()), ..real.visible_state() };
        stage(&mut state, tick);
        world.load_visible_state(state).unwrap();
        recorder.record_tick(&world, ME).collect::<Vec<_>>()
    };
    (0..ticks).flat_map(tick).collect()
}

/// The effects that `stage` adds.
fn added(ticks: u32, stage: impl Fn(&mut VisibleState, u32)) -> AudioClip {
    staged(EFFECTS_ONLY, ticks, stage).minus(&staged(EFFECTS_ONLY, ticks, |_, _| {}))
}

fn sound_of(event: impl Into<Event> + Copy) -> AudioClip {
    added(90, |state, tick| state.events.extend((tick == 1).then_some(event.into())))
}

fn enemy(id: u32, kind: EnemyKind, state: EnemyState, position: [f64; 3]) -> VisibleEnemy {
    VisibleEnemy {
        id: EnemyId(id),
        kind,
        position: position.into(),
        velocity: Vec3::zeros(),
        yaw: 0.0,
        health: 10.0,
        state,
        since: Ticks(30),
        flinch: Ticks::ZERO,
        target: Some(ME),
        mark: Vec3::zeros(),
    }
}

/// Sixty enemies that hunt the listener, all round them and from 4 AU off: swarmers, and four of each other kind.
fn crowd() -> Vec<VisibleEnemy> {
    let member = |index: u32| {
        let others = [EnemyKind::Thrower, EnemyKind::Brute, EnemyKind::Flyer];
        let kind = if index < 48 { EnemyKind::Swarmer } else { others[index as usize % 3] };
        let ((sin, cos), distance) = (f64::from(index * 2).sin_cos(), 4.0 + f64::from(index) / 4.0);
        enemy(index, kind, EnemyState::Hunting, [distance * sin, 1.6, distance * cos])
    };
    (0..60).map(member).collect()
}

fn set_wave(state: &mut VisibleState, wave: u32, stage: WaveStage) {
    let survival = state.survival.as_mut().unwrap();
    (survival.wave, survival.stage) = (wave, stage);
}

/// The kind whose register has the most of its energy.
fn sounds_like(clip: &AudioClip) -> EnemyKind {
    let levels = REGISTERS.map(|(kind, hertz)| (kind, clip.band_rms(hertz)));
    levels.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
}

fn right_over_left(clip: &AudioClip) -> f64 {
    clip.ear(1).rms() / clip.ear(0).rms()
}

#[test]
fn all_that_an_enemy_does_is_heard_from_its_side_and_in_the_register_of_its_kind() {
    let mut wrong = Vec::new();
    for &kind in EnemyKind::ALL {
        let (id, position, attack) = (EnemyId(0), NEARBY, Attack::Stomp);
        let in_state = |doing| added(60, |state, _| state.enemies = vec![enemy(0, kind, doing, position)]);
        let player = FRIEND;
        let death = SurvivalEvent::EnemyDeath { enemy: id, kind, player: None, attack, position, velocity: [0.0; 3] };
        let sounds = [
            ("arrival", sound_of(SurvivalEvent::EnemyArrive { enemy: id, kind, position })),
            ("presence", in_state(EnemyState::Hunting)),
            ("wind-up", in_state(EnemyState::WindingUp)),
            ("attack", sound_of(SurvivalEvent::EnemyAttack { enemy: id, kind, position })),
            ("hit", sound_of(SurvivalEvent::EnemyHit { enemy: id, kind, player, attack, damage: 5.0, position })),
            ("death", sound_of(death)),
        ];
        for (name, clip) in sounds {
            let (like, peak, side) = (sounds_like(&clip), clip.peak(), right_over_left(&clip));
            if like != kind || !(0.008..0.85).contains(&peak) || side < 1.4 {
                wrong.push(format!("{kind:?} {name}: like a {like:?}, peak {peak:.3}, right over left {side:.2}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_wind_up_from_behind_is_heard_before_its_attack_and_from_its_side() {
    for ((kind, hertz), distance) in REGISTERS.into_iter().zip([20.0, 12.0, 22.0, 16.0, 3.0]) {
        let height = kind.tuning(&Tuning::default()).hover;
        let setup = scenario().enemy(kind.name(), [-0.5 * distance, height, 0.86 * distance], "yaw = -30");
        let run = setup.run(720);
        let first_in = |state| run.ticks.iter().position(|tick| tick.enemies[0].state == state).unwrap();
        let (start, end) = (first_in(EnemyState::WindingUp), first_in(EnemyState::Attacking));
        let clip = record_without_ambience(&setup, end as u32);
        let (before, during) = (clip.during(start - 24..start), clip.during(start + 6..start + 30));
        let (quiet, loud) = (before.band_rms(hertz.clone()), during.band_rms(hertz));
        assert!(loud > 2.0 * quiet && loud > 0.015, "{kind:?}: {loud} against {quiet}");
        assert!(right_over_left(&during) < 0.85, "{kind:?}: {}", right_over_left(&during));
    }
}

#[test]
fn a_wind_up_is_louder_for_its_target_and_stops_when_it_is_interrupted() {
    let brute = |target, until| {
        added(90, |state, tick| {
            let doing = if tick < until { EnemyState::WindingUp } else { EnemyState::Stunned };
            state.enemies = vec![VisibleEnemy { target, ..enemy(0, EnemyKind::Brute, doing, [0.0, 1.4, 15.0]) }];
        })
        .during(60..90)
        .rms()
    };
    assert_rising(&[brute(Some(ME), 20), brute(Some(FRIEND), 90), brute(Some(ME), 90)], 2.0);
}

#[test]
fn sixty_enemies_are_little_louder_than_a_few_and_one_wind_up_stands_out_from_them() {
    let all = added(60, |state, _| state.enemies = crowd()).during(30..60);
    let few = added(60, |state, _| state.enemies = [0, 48, 49, 50].map(|index| crowd()[index]).into());
    assert_within(all.rms() / few.during(30..60).rms(), 1.05..2.0);
    for ((kind, hertz), distance) in REGISTERS.into_iter().zip([25.0, 15.0, 22.0, 20.0, 4.0]) {
        let attacker = enemy(60, kind, EnemyState::WindingUp, [0.0, 1.6, distance]);
        let warned = added(60, |state, _| state.enemies = [crowd(), vec![attacker]].concat()).during(30..60);
        let (quiet, loud) = (all.band_rms(hertz.clone()), warned.band_rms(hertz));
        assert!(loud > 1.5 * quiet, "{kind:?}: {loud} against {quiet}");
    }
}

#[test]
fn sixty_deaths_at_once_are_no_louder_than_three() {
    let deaths = |count: usize| {
        let death = |VisibleEnemy { id, position, .. }| {
            let (kind, attack, position) = (EnemyKind::Swarmer, Attack::Other, position.into());
            SurvivalEvent::EnemyDeath { enemy: id, kind, player: Some(ME), attack, position, velocity: [0.0; 3] }.into()
        };
        let events: Vec<Event> = crowd().into_iter().take(count).map(death).collect();
        added(40, |state, tick| state.events.extend(events.iter().filter(|_| tick == 1))).rms()
    };
    assert!(deaths(3) > deaths(1) && deaths(60) <= deaths(3));
}

#[test]
fn a_fight_with_sixty_enemies_neither_clips_nor_clicks() {
    let place = |setup: ScenarioBuilder, it: VisibleEnemy| setup.enemy(it.kind.name(), it.position.into(), "");
    let setup = crowd().into_iter().fold(scenario().forward().tap("dash", 150).tap("dash", 400), place);
    let clip = sim_wav(&setup, 600);
    assert!(clip.peak() > 0.3);
    clip.assert_clean();
}

#[test]
fn a_shield_rings_with_no_bass_and_a_locked_beam_sounds_unlike_its_wind_up() {
    let ring =
        sound_of(SurvivalEvent::Deflect { enemy: EnemyId(0), kind: EnemyKind::Brute, player: ME, position: NEARBY });
    assert!(ring.peak() > 0.1 && ring.energy_share(0.0..280.0) < 0.02);
    let [tracking, locked] = [EnemyState::WindingUp, EnemyState::Attacking].map(|doing| {
        let clip = added(40, |state, _| state.enemies = vec![enemy(0, EnemyKind::Flyer, doing, NEARBY)]);
        clip.peak_frequency(700.0..1500.0)
    });
    assert_rising(&[tracking, locked], 1.2);
}

#[test]
fn the_listeners_points_chime_higher_with_the_multiplier_and_a_new_move_is_announced() {
    let points = |player, multiplier| {
        sound_of(SurvivalEvent::Points { player, points: 10 * multiplier, multiplier, position: [0.0, 1.0, -90.0] })
    };
    assert_rising(&[1, 3, 6, 9, 21].map(|multiplier| points(ME, multiplier).peak_frequency(600.0..2000.0)), 1.1);
    assert_eq!(points(FRIEND, 3).peak(), 0.0);
    let variety = |player: PlayerId, [before, after]: [u8; 2]| {
        let clip = added(60, |state, tick| {
            state.players[player.index()].score.recent_moves =
                AttackSet::from_bits(if tick < 5 { before } else { after });
        });
        clip.peak()
    };
    assert_eq!([variety(ME, [0, 1]), variety(ME, [3, 3]), variety(FRIEND, [1, 3])], [0.0; 3]);
    assert_rising(&[0.02, variety(ME, [3, 1]), variety(ME, [1, 3])], 1.2);
}

#[test]
fn a_wave_each_set_piece_and_a_cleared_wave_have_a_sound_of_their_own() {
    let turn = |wave, [from, to]: [WaveStage; 2]| {
        added(180, |state, tick| set_wave(state, wave, if tick < 5 { from } else { to }))
    };
    let mut clips = Vec::from([1, 5, 10, 15, 20].map(|wave| turn(wave, [WaveStage::Break, WaveStage::Fight])));
    clips.push(turn(2, [WaveStage::Fight, WaveStage::Break]));
    for (index, clip) in clips.iter().enumerate() {
        assert!(clip.during(0..5).peak() == 0.0 && clip.peak() > 0.15, "{index}");
        assert!(clips[..index].iter().all(|other| clip.minus(other).rms() > 0.5 * clip.rms()), "{index}");
    }
    assert_eq!(turn(5, [WaveStage::Fight; 2]).peak(), 0.0, "somebody who joins is told nothing");
}

#[test]
fn a_wave_that_drags_on_is_announced_as_its_fury_starts_to_rise() {
    let patience = Tuning::default().survival.patience.0;
    let from = |start: u32| {
        added(90, |state, tick| {
            set_wave(state, 1, WaveStage::Fight);
            state.survival.as_mut().unwrap().since = Ticks(start + tick);
        })
        .peak()
    };
    assert!(from(patience - 10) > 0.05);
    assert_eq!([from(patience - 100), from(patience + 10)], [0.0; 2]);
}

#[test]
fn a_downed_friend_is_announced_and_calls_from_where_they_lie_until_they_are_revived() {
    let clip = added(720, |state, tick| {
        set_wave(state, 1, WaveStage::Fight);
        if (10..480).contains(&tick) {
            state.players[1].life = LifeState::Dead(Ticks(tick - 10));
        }
        let cause = systemflare_sim::DeathCause::OutOfBounds;
        state.events.extend((tick == 10).then_some(Event::Death { player: FRIEND, killer: None, cause, attack: None }));
        state
            .events
            .extend((tick == 480).then_some(Event::from(SurvivalEvent::Revive { player: FRIEND, by: Some(ME) })));
    });
    let (call, after) = (clip.during(360..480), clip.during(690..720));
    assert!(clip.during(10..130).band_rms(335.0..365.0) > 0.01 && clip.during(480..540).peak() > 0.2);
    assert!(call.rms() > 0.005 && right_over_left(&call) < 0.6 && after.band_rms(480.0..510.0) < 0.1 * call.rms());
}

#[test]
fn a_team_that_is_overrun_hears_a_defeat_and_one_that_survives_a_victory() {
    let ending = |stage| {
        added(120, |state, tick| {
            set_wave(state, 3, stage);
            state.phase = MatchPhase::Over(Ticks(tick));
        })
        .during(70..120)
    };
    // The chord is A minor or A major.
    let third = |stage| ending(stage).peak_frequency(250.0..290.0);
    assert_near(third(WaveStage::Fight), 261.6, 3.0);
    assert_near(third(WaveStage::Survived), 277.2, 3.0);
}

#[test]
fn the_music_is_calm_in_a_break_and_builds_with_the_waves_for_a_player_at_rest() {
    let music = |(wave, stage)| staged(MUSIC_ONLY, 720, |state, _| set_wave(state, wave, stage)).during(480..720).rms();
    let stages = [(2, WaveStage::Break), (1, WaveStage::Fight), (13, WaveStage::Fight), (5, WaveStage::Fight)];
    assert_rising(&stages.map(music), 1.05);
}
