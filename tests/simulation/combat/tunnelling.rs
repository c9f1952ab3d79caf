//! Continuous collision: no projectile tunnels through a wall or a player, at any speed.

use systemflare_arena::Arena;
use systemflare_core::{Aim, PropKind, Rng, RngStream, Seed, Tuning};
use systemflare_sim::{Level, Mode, PlayerStart, PropStart, World};

use super::*;

const SHOTS: usize = 1000;

fn shot(position: Vec3, velocity: Vec3, chance: &mut Rng) -> PropStart {
    let mut start = PropStart::new(*chance.choose(&[PropKind::Crate, PropKind::Shard]).unwrap(), position);
    (start.velocity, start.tip) = (velocity, Aim::new(chance.range(-180.0, 180.0), chance.range(-89.0, 89.0)).look());
    start
}

/// A random speed. Half of the draws are exactly the maximum prop speed.
fn speed(chance: &mut Rng) -> f64 {
    chance.range(30.0, 210.0).min(120.0)
}

#[test]
fn no_shot_passes_a_wall_0_2_thick() {
    let level = scenario().block([0.0, 100.0, -10.0], [2000.0, 200.0, 0.2]).load(1).world().level().clone();
    let mut chance = Seed(1).stream(RngStream::World);
    for _ in 0..SHOTS / 100 {
        let mut world = World::new(level.clone(), Mode::Scenario, Seed(1));
        for lane in 0..100 {
            let from = Vec3::new(f64::from(lane) * 8.0 - 400.0, chance.range(0.5, 6.0), chance.range(-9.0, -4.0));
            let way = Aim::new(chance.range(-60.0, 60.0), chance.range(-20.0, 30.0)).look();
            world.add_prop(shot(from, way * speed(&mut chance), &mut chance));
        }
        for _ in 0..240 {
            world.step(&[]);
            assert!(
                world.props().len() == 100
                    && world.props().iter().all(|prop| prop.motion.position.z > -10.0 && prop.motion.position.y > 0.0)
            );
        }
    }
}

#[test]
fn no_shot_passes_a_player_at_terminal_head_on_or_crossing() {
    let mut tuning = Tuning::default();
    (tuning.gravity, tuning.flight.drag) = (scenario().weightless().load(1).world().level().tuning().gravity, 0.0);
    let level = std::sync::Arc::new(Level::new(Arena::find("void", "".as_ref()).unwrap().unwrap(), tuning));
    let mut chance = Seed(2).stream(RngStream::World);
    for index in 0..SHOTS {
        let mut world = World::new(level.clone(), Mode::Scenario, Seed(1));
        let mut player = PlayerStart::default();
        player.velocity = Vec3::z() * -TERMINAL;
        world.add_player(player);

        let yaw = if index % 2 == 0 { 180.0 } else { chance.range(45.0, 315.0) };
        let (velocity, seconds) =
            (Aim::new(yaw, chance.range(-10.0, 10.0)).look() * speed(&mut chance), chance.range(0.1, 0.2));
        let meeting = player.velocity * seconds + Vec3::new(chance.range(-0.4, 0.4), chance.range(0.0, 1.8), 0.0);
        world.add_prop(shot(meeting - velocity * seconds, velocity, &mut chance));
        assert!(
            (0..30).any(|_| world.step(&[]).iter().any(|event| matches!(event, Event::Hit { .. }))),
            "shot {index}"
        );
    }
}
