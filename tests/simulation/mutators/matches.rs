//! Bots' matches under each mutator and each pair.

use systemflare_arena::Arena;
use systemflare_bots::{BotProfile, Match};
use systemflare_core::{PlayerId, Seed, Skill, TICK_RATE, Ticks, Vec3};
use systemflare_sim::{DeathCause, EnemyKind, EnemyStart, Event, HitKind, Level, Mode, ThrowKind, World};
use systemflare_tools::BotMatch;

use super::*;

const KILLS: usize = 3;

/// A walled yard with debris in it, since an arena's navigation is slow to build for so many tunings.
fn yard() -> Arena {
    let text = "format = 1\n\
        block = [{ center = [0, -1, 0], size = [130, 2, 130] },\
                 { center = [0, 15, 65], size = [130, 30, 2], repeat = { count = 4, turn = 90 } }]\n\
        spawn = [{ position = [0, 0, 45], repeat = { count = 8, turn = 45 } }]\n\
        prop = [{ kind = 'crate', position = [0, 0.4, 25], repeat = { count = 12, turn = 30 } }]";
    Arena::from_file(systemflare_datafile::SourceFile::new("yard", text).parse().unwrap()).unwrap()
}

fn has(mutators: Mutators, name: &str) -> bool {
    mutators.contains(name.parse().unwrap())
}

/// Whether a player may deal such a hit, by the mutators' names alone.
fn allows(mutators: Mutators, kind: HitKind) -> bool {
    let own = match kind {
        HitKind::Rail => "rail-only",
        HitKind::Blunt | HitKind::Flat | HitKind::Pierce => "debris-only",
        HitKind::Stomp => "stomps-only",
        HitKind::Crash => return true,
    };
    has(mutators, own) || !mutators.names().iter().any(|name| name.ends_with("-only"))
}

#[track_caller]
fn check_tick(world: &World, mutators: Mutators) {
    let (terminal, names) = (if has(mutators, "terminal-90") { 90.0 } else { TERMINAL }, || mutators.names());
    assert!(world.players().iter().all(|player| player.speed() <= terminal + 1e-9), "{:?}", names());
    let mut thrown = world.props().iter().filter(|prop| prop.is_flying());
    assert!(thrown.all(|prop| prop.motion.velocity.norm() <= 2.0 * terminal + 1e-9), "{:?}", names());
    for event in world.events() {
        match *event {
            Event::Hit { kind, attacker: Some(_), .. } => assert!(allows(mutators, kind), "{:?}: {kind:?}", names()),
            Event::Throw { kind, velocity, .. } => {
                let (hit, cap) = match kind {
                    ThrowKind::Rail => (HitKind::Rail, 1.25),
                    ThrowKind::Reroute => (HitKind::Blunt, 2.0),
                    _ => (HitKind::Blunt, 1.5),
                };
                let speed = Vec3::from(velocity).norm();
                assert!(speed <= cap * terminal + 1e-9, "{:?}: {kind:?} at {speed}", names());
                // A bot may drop a prop that its hook caught by chance, but winds up no attack that is off.
                assert!(allows(mutators, hit) || speed < 0.75 * terminal, "{:?}: {kind:?} at {speed}", names());
            }
            _ => {}
        }
    }
}

#[test]
fn each_mutator_and_each_pair_gives_a_match_with_kills_and_no_broken_cap() {
    let (arena, standard) = (yard(), Tuning::default());
    for mutators in singles_and_pairs() {
        let level = Level::new(arena.clone(), standard.mutated(mutators));
        let mut game = BotMatch::in_mode(level, Mode::Deathmatch, 6, &[Skill::Normal, Skill::Hard], Seed(0));
        let is_kill = |event: &&Event| matches!(event, Event::Death { killer: Some(_), cause: DeathCause::Hit(_), .. });
        let (mut kills, mut ticks) = (0, 0);
        while kills < KILLS || ticks < 10 * TICK_RATE {
            let world = game.step();
            check_tick(world, mutators);
            (kills, ticks) = (kills + world.events().iter().filter(is_kill).count(), ticks + 1);
            assert!(ticks < 90 * TICK_RATE, "{:?} gave {kills} kills", mutators.names());
        }
    }
}

#[test]
fn under_each_mutator_and_each_pair_a_bot_destroys_every_kind_of_enemy_with_no_broken_cap() {
    let (arena, mut standard) = (yard(), Tuning::default());
    standard.survival.pause = Ticks::from_seconds(3600.0);
    for mutators in singles_and_pairs() {
        let mut game = Match::new(Level::new(arena.clone(), standard.mutated(mutators)), Mode::Survival, Seed(0));
        game.world_mut().skip_countdown();
        game.spawn_bots(&BotProfile::round_robin(1, &[Skill::Hard], &[]));
        for (x, &kind) in [-20.0, -10.0, 0.0, 10.0, 20.0].into_iter().zip(EnemyKind::ALL) {
            let position = Vec3::new(x, kind.tuning(&standard).hover, 0.0);
            game.world_mut().add_enemy(EnemyStart { kind, position, yaw: 0.0, is_asleep: false });
        }
        while !game.world().enemies().is_empty() {
            // What is tested is whether each can be destroyed, and with one-hit kills a first mistake would end that.
            game.world_mut().set_health(PlayerId(0), 1e6);
            let world = game.step([]);
            check_tick(world, mutators);
            assert!(world.next_tick().seconds() < 180.0, "{:?} left {:?}", mutators.names(), world.enemies());
        }
    }
}
