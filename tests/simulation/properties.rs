//! Property tests: invariants and determinism under seeded random input, in the default arena.

use proptest::prelude::*;
use systemflare_arena::Arena;
use systemflare_core::{Aim, BodyClass, Seed, Tuning};
use systemflare_sim::{Action, ActionSet, Command, Level, Mode, PlayerStart, Score, World};
use testkit::{TERMINAL, config};

const PLAYERS: usize = 6;

fn any_command() -> impl Strategy<Value = Command> {
    (-180.0..180.0, -50.0..89.0, [-1.5..1.5, -1.0..2.0], any::<[bool; Action::ALL.len()]>()).prop_map(
        |(yaw, pitch, movement, down)| {
            let held: ActionSet =
                Action::ALL.iter().copied().zip(down).filter(|(_, down)| *down).map(|(action, _)| action).collect();
            Command::new(Aim::new(yaw, pitch), movement, held)
        },
    )
}

/// Each entry is everybody's command, and how many ticks they hold it.
fn any_play() -> impl Strategy<Value = Vec<([Command; PLAYERS], u32)>> {
    prop::collection::vec((prop::array::uniform(any_command()), 1..90_u32), 30)
}

/// Anywhere over the arena, even inside a block, at any speed.
fn any_start() -> impl Strategy<Value = PlayerStart> {
    ([-110.0..110.0, -8.0..35.0, -110.0..110.0], [-60.0..60.0, -30.0..30.0, -60.0..60.0]).prop_map(
        |(position, velocity)| PlayerStart {
            position: position.into(),
            velocity: velocity.into(),
            ..PlayerStart::default()
        },
    )
}

fn world_with(starts: &[PlayerStart], seed: u64) -> World {
    let mut world = World::new(Level::new(Arena::default(), Tuning::default()), Mode::Roam, Seed(seed));
    world.add_arena_props();
    for &start in starts {
        world.add_player(start);
    }
    world
}

fn ticks(play: &[([Command; PLAYERS], u32)]) -> impl Iterator<Item = &[Command; PLAYERS]> {
    play.iter().flat_map(|(commands, ticks)| std::iter::repeat_n(commands, *ticks as usize))
}

/// Debug output writes a float exactly, and tells 0 from -0.
fn bits(world: &World) -> String {
    format!("{:?} {:?} {:?}", world.players(), world.props(), world.events())
}

#[test]
fn the_state_hash_covers_the_score_the_hook_and_the_rail() {
    let with_kills = |kills| {
        let mut world = world_with(&[], 1);
        world.join(BodyClass::default(), None, Score { kills, ..Score::default() });
        world.state_hash()
    };
    assert_ne!(with_kills(0), with_kills(1));

    // The same last commands and the same body: only a timer of the hook or the rail differs.
    let held_since = |action: Action, first_tick: u32| {
        let high_up = PlayerStart { position: [0.0, 500.0, 0.0].into(), ..PlayerStart::default() };
        let flat = Arena::find("flat", "".as_ref()).unwrap().unwrap();
        let mut world = World::new(Level::new(flat, Tuning::default()), Mode::Scenario, Seed(1));
        world.add_player(high_up);
        for tick in 0..6 {
            world.step(&[Command::new(Aim::default(), [0.0; 2], ActionSet::NONE.set(action, tick >= first_tick))]);
        }
        world
    };
    for action in [Action::Hook, Action::Secondary] {
        let (early, late) = (held_since(action, 0), held_since(action, 2));
        assert_eq!(early.players()[0].body(), late.players()[0].body());
        assert_ne!(early.state_hash(), late.state_hash(), "{action:?}");
    }
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn players_stay_finite_within_terminal_and_outside_geometry(
        starts in prop::collection::vec(any_start(), PLAYERS),
        play in any_play(),
    ) {
        let mut world = world_with(&starts, 1);
        for commands in ticks(&play) {
            world.step(commands);
            let level = world.level();
            for player in world.players() {
                prop_assert!(player.position().iter().all(|part| part.is_finite()), "{player:?}");
                prop_assert!(player.speed() <= TERMINAL + 1e-9, "{player:?}");
                prop_assert!(world.terrain().penetration(&player.body().capsule(level.tuning())) < 1e-3, "{player:?}");
            }
            for prop in world.props() {
                prop_assert!((prop.motion.position + prop.motion.velocity).sum().is_finite(), "{prop:?}");
            }
        }
    }
}

proptest! {
    #![proptest_config(config(8))]

    #[test]
    fn a_clone_and_a_rerun_give_the_same_bits(
        starts in prop::collection::vec(any_start(), PLAYERS),
        play in any_play(),
        seed: u64,
    ) {
        let (before, after) = play.split_at(play.len() / 3);
        let (mut world, mut rerun) = (world_with(&starts, seed), world_with(&starts, seed));
        for commands in ticks(before) {
            world.step(commands);
            rerun.step(commands);
        }
        let mut clone = world.clone();
        for commands in ticks(after) {
            for each in [&mut world, &mut clone, &mut rerun] {
                each.step(commands);
            }
        }
        prop_assert_eq!(bits(&clone), bits(&world));
        prop_assert_eq!(bits(&rerun), bits(&world));
        prop_assert_eq!([clone.state_hash(), rerun.state_hash()], [world.state_hash(); 2]);
    }

    #[test]
    fn the_first_stage_alone_predicts_a_player_exactly(start in any_start(), play in any_play()) {
        // With nothing loose to hook or pick up, the second stage has no say.
        let mut world = World::new(Level::new(Arena::default(), Tuning::default()), Mode::Roam, Seed(1));
        world.add_player(start);
        for (commands, _) in &play {
            let (mut predicted, mut undisturbed) = (world.actors().clone(), true);
            for _ in 0..12 {
                predicted.step(commands, world.level(), &mut Vec::new());
                undisturbed &= world.players()[0].is_alive();
                world.step(commands);
            }
            if undisturbed && world.players()[0].is_alive() {
                prop_assert_eq!(predicted.players()[0].body(), world.players()[0].body());
            }
        }
    }
}
