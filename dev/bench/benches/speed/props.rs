//! A whole tick with many props awake, against a bare rapier step on the same bodies.

use std::time::Duration;

use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, Pose, RigidBodyBuilder, Rotation, Vector};
use systemflare_arena::Arena;
use systemflare_core::{Aim, DT, PropKind, Seed, Ticks, Tuning, Vec3};
use systemflare_sim::{Action, Command, Level, Mode, PropStart, World};

use crate::{GOLDEN_ANGLE, PLAYERS, timed};

const SETTLING_TICKS: usize = 240;
const MEASURED_TICKS: u32 = 1200;

/// The mean time of the game's tick, and of rapier's step. They take turns, so that other load affects both alike.
pub(crate) fn tick_and_bare_step(count: usize) -> [Duration; 2] {
    let mut world = crowded_world(count);
    let mut bare = bare_copy(&world);
    let mut round = || {
        let commands = commands(&world);
        [timed(|| world.step(&commands).len()), timed(|| bare.step())]
    };
    for _ in 0..SETTLING_TICKS {
        round();
    }
    let totals = (0..MEASURED_TICKS)
        .map(|_| round())
        .fold([Duration::ZERO; 2], |sum, times| [sum[0] + times[0], sum[1] + times[1]]);
    totals.map(|total| total / MEASURED_TICKS)
}

/// Rapier alone with `count` props, which have landed and stay awake.
pub(crate) fn settled_bare_world(count: usize) -> PhysicsWorld {
    let mut bare = bare_copy(&crowded_world(count));
    for _ in 0..SETTLING_TICKS {
        bare.step();
    }
    bare
}

fn crowded_world(count: usize) -> World {
    let mut tuning = Tuning::default();
    (tuning.debris.limit, tuning.debris.idle, tuning.debris.sleep) = (10_000, Ticks(u32::MAX), 1e6);
    // Pieces of a barrier would be bodies that the bare copy does not have.
    let mut arena = Arena::default();
    for block in &mut arena.blocks {
        block.barrier = None;
    }
    let mut world = world_with_players(arena, tuning);
    for index in 0..count {
        // A spiral along the ring road, clear of its gates' legs.
        let position =
            Aim::new(index as f64 * GOLDEN_ANGLE, 0.0).forward() * (99.0 + 18.0 * index as f64 / count as f64);
        world.add_prop(PropStart::new([PropKind::Crate, PropKind::Shard][index % 2], position + Vec3::y()));
    }
    world
}

/// The same terrain and props in rapier, with its default settings but for gravity and the tick, and with no players.
fn bare_copy(world: &World) -> PhysicsWorld {
    let (level, mut bare) = (world.level(), PhysicsWorld::new());
    let to_f32 = |vector: Vec3| Vector::from_array(vector.cast::<f32>().into());
    bare.gravity = to_f32(Vec3::y() * -level.tuning().scale(level.tuning().gravity));
    bare.integration_parameters.dt = DT as f32;
    for slice in level.solids().flat_map(|(shape, _)| shape.slices()) {
        let corners: Vec<Vector> = slice.vertices.iter().map(|corner| to_f32(corner - slice.center())).collect();
        if let Some(hull) = ColliderBuilder::convex_hull(&corners) {
            bare.insert_collider(hull.translation(to_f32(slice.center())), None);
        }
    }
    for prop in world.props() {
        let body = level.tuning().prop(prop.kind);
        let half = to_f32(Vec3::new(body.width, body.width, body.length) / 2.0);
        let position = Pose::from_parts(to_f32(prop.motion.position), Rotation::IDENTITY);
        bare.insert(
            RigidBodyBuilder::dynamic().pose(position).can_sleep(false),
            ColliderBuilder::cuboid(half.x, half.y, half.z),
        );
    }
    bare
}

fn world_with_players(arena: Arena, tuning: Tuning) -> World {
    let mut world = World::new(Level::new(arena, tuning), Mode::Roam, Seed(1));
    for _ in 0..PLAYERS {
        world.spawn_player();
    }
    world
}

/// Everybody runs, turns, dashes, slides, jumps and swings, out of phase with the others.
fn commands(world: &World) -> [Command; PLAYERS] {
    std::array::from_fn(|player| {
        let phase = world.next_tick().0 + 53 * player as u64;
        let every = |period: u64, held: u64| phase % period < held;
        let aim = Aim::new(phase as f64 * 0.4, 25.0 * (phase as f64 / 90.0).sin());
        let held = [
            (Action::Dash, every(150, 2)),
            (Action::Slide, every(170, 110)),
            (Action::Jump, every(230, 2)),
            (Action::Hook, every(190, 100)),
        ];
        Command::new(aim, [0.0, 1.0], held.into_iter().filter_map(|(action, down)| down.then_some(action)).collect())
    })
}
