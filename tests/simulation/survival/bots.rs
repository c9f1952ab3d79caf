//! Bots in survival: their answer to each enemy, their delay, and how they treat a team-mate.

use std::collections::BTreeSet;

use systemflare_bots::{BotProfile, Match, Tactic};
use systemflare_core::{PropKind, Skill, TICK_RATE};
use systemflare_sim::{EnemyStart, PlayerStart, PropStart};

use super::*;

/// No wave ever starts.
const NO_WAVES: &str = "survival.pause = 3600";

/// A `hard` bot at the origin of the bare floor, which has crates lying about.
fn hard_bot(tactic: Tactic, lines: &str, seed: u64) -> Match {
    let mut game = Match::from_world(survival_world(Level::new(arena("flat"), tuned(lines).unwrap()), 0, seed));
    game.spawn_bots(&[BotProfile { skill: Skill::Hard, tactic, ..BotProfile::default() }]);
    for place in 0..25 {
        let position = Vec3::new(f64::from(place % 5) * 40.0 - 70.0, 0.4, f64::from(place / 5) * 40.0 - 70.0);
        game.world_mut().add_prop(PropStart::new(PropKind::Crate, position));
    }
    game
}

fn add_enemy(game: &mut Match, kind: EnemyKind, x: f64, z: f64) {
    let position = Vec3::new(x, kind.tuning(game.world().level().tuning()).hover, z);
    game.world_mut().add_enemy(EnemyStart { kind, position, yaw: 180.0, is_asleep: false });
}

/// Survival's events, until `is_done` or for at most `seconds`.
fn play(game: &mut Match, seconds: u32, is_done: impl Fn(&World) -> bool) -> Vec<SurvivalEvent> {
    let mut events = Vec::new();
    for _ in 0..seconds * TICK_RATE {
        let world = game.step([]);
        events
            .extend(world.events().iter().filter_map(|it| if let Event::Survival(it) = it { Some(*it) } else { None }));
        if is_done(world) {
            break;
        }
    }
    events
}

fn deaths(events: &[SurvivalEvent]) -> impl Iterator<Item = (EnemyKind, Attack)> {
    events.iter().filter_map(|event| match *event {
        SurvivalEvent::EnemyDeath { kind, attack, .. } => Some((kind, attack)),
        _ => None,
    })
}

#[test]
fn a_bot_with_any_one_move_destroys_each_kind_of_enemy() {
    for tactic in [Tactic::AllRound, Tactic::Stomp, Tactic::Throw, Tactic::Whip, Tactic::Rail, Tactic::Tether] {
        for &kind in EnemyKind::ALL {
            let mut game = hard_bot(tactic, &format!("{NO_WAVES}\nsurvival.{}.damage = 0", kind.name()), 1);
            add_enemy(&mut game, kind, 0.0, -30.0);
            play(&mut game, 150, |world| world.enemies().is_empty());
            assert!(game.world().enemies().is_empty(), "{tactic:?}: {:?}", game.world().enemies());
        }
    }
}

#[test]
fn a_hard_bot_clears_the_first_ten_waves_with_every_move_and_each_enemys_own_answer() {
    let mut game = Match::from_world(survival_world(Level::new(Arena::default(), Tuning::default()), 0, 1));
    game.world_mut().add_arena_props();
    game.spawn_bots(&BotProfile::round_robin(1, &[Skill::Hard], &[]));
    let events = play(&mut game, 600, |world| is_over(world) || world.referee().survival().unwrap().wave > 10);
    assert!(events.contains(&SurvivalEvent::WaveClear { wave: 10 }));
    let seen: BTreeSet<_> = deaths(&events).collect();
    let moves = [Attack::Stomp, Attack::Throw, Attack::Whip, Attack::Reroute, Attack::Rail, Attack::Body];
    assert!(moves.iter().all(|wanted| seen.iter().any(|(_, attack)| attack == wanted)), "{seen:?}");
    let answers = [
        (EnemyKind::Swarmer, Attack::Stomp),
        (EnemyKind::Thrower, Attack::Reroute),
        (EnemyKind::Brute, Attack::Body),
        (EnemyKind::Flyer, Attack::Stomp),
    ];
    assert!(answers.iter().all(|answer| seen.contains(answer)), "{seen:?}");
}

#[test]
fn a_bot_does_nothing_about_an_enemy_for_its_reaction_time() {
    let commands = |has_enemy: bool| {
        let mut game = hard_bot(Tactic::AllRound, &format!("{NO_WAVES}\nbots.hard.reaction = 1"), 1);
        if has_enemy {
            add_enemy(&mut game, EnemyKind::Brute, 10.0, 5.0);
        }
        Vec::from_iter((0..3 * TICK_RATE).map(|_| game.step([]).player(ME).command()))
    };
    let first_difference = commands(true).into_iter().zip(commands(false)).position(|(with, without)| with != without);
    assert_within(first_difference.unwrap() as f64, 120.0..150.0);
}

#[test]
fn a_bot_that_defends_is_struck_less_than_half_as_often_as_one_that_does_not() {
    // With every attack off, all that it can do is dodge.
    let strikes = |defence: f64| {
        let harmless =
            "survival.brute.damage = 0\nsurvival.flyer.damage = 0\nattacks = { rail = 0, debris = 0, body = 0 }";
        let lines = format!("{NO_WAVES}\n{harmless}\nbots.hard.defence = {defence}\nbots.hard.drive = 0");
        let mut game = hard_bot(Tactic::Rail, &lines, 1);
        for (index, kind) in [EnemyKind::Brute, EnemyKind::Flyer].repeat(2).into_iter().enumerate() {
            add_enemy(&mut game, kind, index as f64 * 10.0, -30.0);
        }
        play(&mut game, 240, |_| false).iter().filter(|it| matches!(it, SurvivalEvent::EnemyStrike { .. })).count()
    };
    let (careless, careful) = (strikes(0.0), strikes(1.0));
    assert!(careful * 2 < careless, "{careful} against {careless}");
}

fn add_person(game: &mut Match, z: f64) {
    let team = game.world().player(ME).team();
    game.world_mut().add_player(PlayerStart { position: Vec3::new(0.0, 0.0, z), team, ..PlayerStart::default() });
}

#[test]
fn a_bot_of_any_skill_revives_a_friend_who_is_down() {
    let endless_wave = "survival = { pause = 0, arrival_distance = 300, lost_time = 3600, swarmer = { speed = 0 } }";
    for skill in [Skill::Easy, Skill::Normal, Skill::Hard] {
        let mut game = Match::from_world(survival_world(Level::new(arena("flat"), tuned(endless_wave).unwrap()), 0, 1));
        game.spawn_bots(&BotProfile::round_robin(1, &[skill], &[]));
        add_person(&mut game, 60.0);
        game.world_mut().set_health(FRIEND, 1.0);
        let above = PropStart::new(PropKind::Crate, Vec3::new(0.0, 4.0, 60.0));
        game.world_mut().add_prop(PropStart { velocity: -Vec3::y() * 30.0, ..above });
        play(&mut game, 1, |world| !world.player(FRIEND).is_alive());
        let events = play(&mut game, 12, |world| world.player(FRIEND).is_alive());
        assert!(events.contains(&SurvivalEvent::Revive { player: FRIEND, by: Some(ME) }), "{skill:?}");
    }
}

#[test]
fn a_bot_leaves_a_friend_their_own_enemy_for_ten_seconds_unless_they_are_hurt() {
    let seconds_to_help = |health: f64| {
        // It keeps still, so that the swarmer never turns to it, and it kills nothing in passing.
        let mut game = hard_bot(Tactic::Camp, &format!("{NO_WAVES}\nsurvival.swarmer.damage = 0"), 1);
        add_person(&mut game, -25.0);
        game.world_mut().set_health(FRIEND, health);
        add_enemy(&mut game, EnemyKind::Swarmer, 0.0, -22.0);
        play(&mut game, 30, |world| world.enemies().is_empty());
        game.world().next_tick().seconds()
    };
    assert_within(seconds_to_help(100.0), 10.0..16.0);
    assert_within(seconds_to_help(30.0), 0.0..6.0);
}

#[test]
fn four_bots_among_60_enemies_break_no_cap_and_play_the_same_twice() {
    let tuning = tuned("survival = { first_wave = 25, pause = 0, pack_gap = 0 }").unwrap();
    let level = std::sync::Arc::new(Level::new(Arena::default(), tuning));
    let [hash, again] = [(); 2].map(|()| {
        let mut game = Match::new(level.clone(), Mode::Survival, Seed(1));
        game.world_mut().skip_countdown();
        game.spawn_bots(&BotProfile::round_robin(4, &[Skill::Hard, Skill::Normal], &[]));
        let mut most = 0;
        for _ in 0..20 * TICK_RATE {
            let world = game.step([]);
            most = most.max(world.enemies().len());
            assert!(world.players().iter().all(|player| player.speed() <= TERMINAL + 1e-9));
            assert!(world.enemies().iter().all(|enemy| enemy.velocity.norm() <= TERMINAL + 1e-9));
            let mut thrown = world.props().iter().filter(|prop| prop.is_flying());
            assert!(thrown.all(|prop| prop.motion.velocity.norm() <= 2.0 * TERMINAL + 1e-9));
        }
        assert!((55..=60).contains(&most) && game.world().referee().survival().unwrap().score > 0, "{most}");
        game.world().state_hash()
    });
    assert_eq!(hash, again);
}
