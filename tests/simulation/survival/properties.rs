//! Invariants of survival under seeded random input, in prediction, and at the ends of the tuning's ranges.

use proptest::prelude::*;
use systemflare_arena::match_arenas;
use systemflare_core::Aim;
use systemflare_physics::Capsule;
use systemflare_sim::{Action, ActionSet, Command, PredictedWorld};

use super::*;

const PLAYERS: usize = 2;

/// What a player holds, how they move, and how far from the nearest enemy they look.
type Input = (ActionSet, [f64; 2], f64);

fn any_play() -> impl Strategy<Value = Vec<([Input; PLAYERS], u32)>> {
    let held = prop::sample::subsequence(Action::ALL, 0..4).prop_map(ActionSet::from_iter);
    let input = (held, [-1.0..1.0, -0.3..1.0], prop_oneof![Just(0.0), -180.0..180.0]);
    prop::collection::vec((prop::array::uniform(input), 5..90_u32), 35)
}

fn commands(world: &World, inputs: &[Input]) -> Vec<Command> {
    let command = |(player, &(held, movement, turn)): (&systemflare_sim::Player, &Input)| {
        let offsets = world.enemies().iter().map(|enemy| enemy.position - player.body().eye(world.level().tuning()));
        let nearest = offsets.min_by(|a, b| a.norm().total_cmp(&b.norm()));
        player.unturned(Command::new(
            nearest.map_or(Aim::default(), Aim::from_direction).turned(turn, 0.0),
            movement,
            held,
        ))
    };
    world.players().iter().zip(inputs).map(command).collect()
}

fn crowded(arena_name: &str, wave: u32, seed: u64) -> World {
    let lines = format!("survival = {{ first_wave = {wave}, pause = 0, pack_gap = 0.2 }}");
    let mut world = survival_world(Level::new(arena(arena_name), tuned(&lines).unwrap()), PLAYERS, seed);
    world.add_arena_props();
    world
}

proptest! {
    #![proptest_config(config(8))]

    #[test]
    fn enemies_keep_to_the_caps_never_cross_a_wall_and_play_the_same_twice(
        name in prop::sample::select(Vec::from_iter(match_arenas())),
        wave in prop::sample::select(vec![4, 5, 9, 10, 15, 20]),
        seed in 0..100_u64,
        play in any_play(),
    ) {
        let mut world = crowded(name, wave, seed);
        let (mut twin, mut scored) = (world.clone(), 0);
        for inputs in play.iter().flat_map(|(inputs, ticks)| std::iter::repeat_n(inputs, *ticks as usize)) {
            let (before, commands) = (world.enemies().to_vec(), commands(&world, inputs));
            twin.step(&commands);
            let events = world.step(&commands).to_vec();
            for event in &events {
                prop_assert!(event.is_valid_in(&world));
                if let Event::Survival(SurvivalEvent::Points { points, .. }) = event {
                    scored += points;
                }
            }
            let was_placed = |enemy: &Enemy| {
                enemy.state == EnemyState::Arriving
                    || events.iter().any(|it| matches!(it, Event::Survival(SurvivalEvent::EnemyHurl { .. })))
            };
            prop_assert!(world.enemies().len() <= 60);
            prop_assert!(world.players().iter().all(|player| player.speed() <= TERMINAL + 1e-9));
            for enemy in world.enemies() {
                prop_assert!(enemy.velocity.norm() <= TERMINAL + 1e-9 && enemy.health > 0.0, "{enemy:?}");
                if let Some(old) = before.iter().find(|old| old.id == enemy.id) {
                    // A barrier can re-form round one.
                    let was_clear = world.terrain().is_clear(&Capsule::sphere(old.position, 0.1));
                    let has_crossed = was_clear && !world.terrain().has_line_of_sight(old.position, enemy.position);
                    prop_assert!(!has_crossed || was_placed(enemy), "{old:?} {enemy:?}");
                    prop_assert!(enemy.health <= old.health);
                }
            }
        }
        prop_assert_eq!(world.referee().survival().unwrap().score, scored);
        prop_assert_eq!(world.state_hash(), twin.state_hash());
    }
}

#[test]
fn the_state_hash_covers_enemies() {
    let hash = |x: f64| scenario().enemy("swarmer", [x, 0.9, -20.0], ASLEEP_FACING).run(1).world.state_hash();
    assert_ne!(hash(0.0), hash(0.001));
}

#[test]
fn a_client_predicts_bowling_and_hooking_exactly_in_the_open() {
    for action in [Action::Dash, Action::Hook] {
        let mut world = crowded("flat", 4, 1);
        // Until one is near enough for a single dash.
        while world.enemies().iter().all(|enemy| (enemy.position - world.player(ME).position()).norm() > 5.0) {
            step_idle(&mut world, 1);
        }
        let mut client = PredictedWorld::new(world.level().clone(), Mode::Survival, world.seed());
        let (players, props, enemies) = (world.players().to_vec(), world.props().to_vec(), world.enemies().to_vec());
        let count = enemies.len();
        client.load_state(world.next_tick(), world.global_state(), players, props, enemies).unwrap();
        for _ in 0..90 {
            let commands = commands(&world, &[(ActionSet::NONE.set(action, true), [0.0, 1.0], 0.0)]);
            world.step(&commands);
            client.step(&commands);
        }
        let places = |world: &World| Vec::from_iter(world.enemies().iter().map(|it| (it.id, it.position, it.state)));
        assert!(world.enemies().len() < count, "{action:?}");
        assert_eq!((places(&client), client.player(ME).position()), (places(&world), world.player(ME).position()));
    }
}

#[test]
fn a_client_refuses_enemies_that_are_out_of_order_or_hunt_nobody() {
    let world = scenario().enemy("brute", [0.0, 1.4, -9.0], "").enemy("flyer", [0.0, 9.0, 9.0], "").run(1).world;
    let loads = |change: fn(&mut Vec<Enemy>)| {
        let (mut client, mut enemies) =
            (PredictedWorld::new(world.level().clone(), Mode::Scenario, world.seed()), world.enemies().to_vec());
        change(&mut enemies);
        client.load_state(world.next_tick(), world.global_state(), world.players().to_vec(), vec![], enemies).is_ok()
    };
    assert_eq!(
        [loads(|_| ()), loads(|all| all.reverse()), loads(|all| all[0].target = Some(FRIEND))],
        [true, false, false]
    );
}

#[test]
fn no_number_at_either_end_of_its_range_breaks_a_match() {
    const ENDS: [f64; 10] = [0.0, 0.01, 1.0, 8.0, 100.0, 200.0, 1000.0, 3600.0, 10_000.0, 1e6];
    let (flat, brief) = (arena("flat"), "survival.arrival_distance = 6\nsurvival.arrival = 0.01");
    let quick = ["survival.pause = 0", "survival.pack_gap = 0", "survival.first_wave = 10", "survival.escort = 1"];
    // Swarmers and flyers between them read every number of a kind.
    let is_played = |key: &str| {
        key.starts_with("survival.") && !["thrower", "brute", "colossus"].iter().any(|kind| key.contains(kind))
    };
    for (key, _) in Tuning::default().entries().into_iter().filter(|(key, _)| is_played(key)) {
        let others: Vec<_> = brief.lines().chain(quick).filter(|line| !line.starts_with(&format!("{key} "))).collect();
        let with = |end: &f64| tuned(&format!("{}\n{key} = {end:?}", others.join("\n")));
        for tuning in [ENDS.iter().find_map(with), ENDS.iter().rev().find_map(with)] {
            let mut world = survival_world(Level::new(flat.clone(), tuning.expect(&key)), 1, 1);
            for tick in 0..300 {
                let held = [Action::Dash, Action::Hook].into_iter().filter(|_| tick % 100 > 40).collect();
                world.step(&commands(&world, &[(held, [0.0, 1.0], 0.0)]));
            }
            let mut positions = world.enemies().iter().map(|enemy| enemy.position).chain([world.player(ME).position()]);
            assert!(world.enemies().len() <= 200 && positions.all(|position| position.sum().is_finite()), "{key}");
        }
    }
}
