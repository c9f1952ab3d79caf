//! Continuous collision: no projectile tunnels through a wall or a player, at any speed.

use systemflare_core::{Aim, PropKind, Rng, RngStream, Seed};
use systemflare_sim::{Mode, PlayerStart, PropStart, World};

use super::*;

const SHOTS: usize = 1000;

fn shot(position: Vec3, velocity: Vec3, rng: &mut Rng) -> PropStart {
    let kind = *rng.choose(&[PropKind::Crate, PropKind::Shard]).unwrap();
    let tip = Aim::new(rng.range(-180.0, 180.0), rng.range(-89.0, 89.0)).look();
    PropStart { velocity, tip, ..PropStart::new(kind, position) }
}

/// A random speed. Half of the draws are exactly the maximum prop speed.
fn speed(rng: &mut Rng) -> f64 {
    rng.range(30.0, 210.0).min(120.0)
}

#[test]
fn no_shot_tunnels_through_a_wall_0_2_thick() {
    let level = scenario().block([0.0, 100.0, -10.0], [2000.0, 200.0, 0.2]).load(1).world().level().clone();
    let mut rng = Seed(1).stream(RngStream::World);
    for _ in 0..SHOTS / 100 {
        let mut world = World::new(level.clone(), Mode::Scenario, Seed(1));
        for lane in 0..100 {
            let from = Vec3::new(f64::from(lane) * 8.0 - 400.0, rng.range(0.5, 6.0), rng.range(-9.0, -4.0));
            let way = Aim::new(rng.range(-60.0, 60.0), rng.range(-20.0, 30.0)).look();
            world.add_prop(shot(from, way * speed(&mut rng), &mut rng));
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
fn no_shot_tunnels_through_a_player_at_terminal_head_on_or_crossing() {
    let level = scenario().weightless().without_drag().load(1).world().level().clone();
    let mut rng = Seed(2).stream(RngStream::World);
    for index in 0..SHOTS {
        let mut world = World::new(level.clone(), Mode::Scenario, Seed(1));
        let player = PlayerStart { velocity: Vec3::z() * -TERMINAL, ..PlayerStart::default() };
        world.add_player(player);

        let yaw = if index % 2 == 0 { 180.0 } else { rng.range(45.0, 315.0) };
        let (velocity, seconds) = (Aim::new(yaw, rng.range(-10.0, 10.0)).look() * speed(&mut rng), rng.range(0.1, 0.2));
        let meeting = player.velocity * seconds + Vec3::new(rng.range(-0.4, 0.4), rng.range(0.0, 1.8), 0.0);
        world.add_prop(shot(meeting - velocity * seconds, velocity, &mut rng));
        assert!(
            (0..30).any(|_| world.step(&[]).iter().any(|event| matches!(event, Event::Hit { .. }))),
            "shot {index}"
        );
    }
}
