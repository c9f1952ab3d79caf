//! A whole tick with many props awake, against a bare rapier step on the same bodies.

use std::time::Duration;

use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, Pose, RigidBodyBuilder, Rotation, Vector};
use systemflare_arena::Arena;
use systemflare_core::{Aim, DT, PropKind, Ticks, Tuning, Vec3};
use systemflare_sim::{PropStart, World};

use crate::{commands, timed, world_with_players};

const SETTLING_TICKS: usize = 240;
const MEASURED_TICKS: u32 = 1200;

/// The mean time of the game's tick, and of rapier's step. They take turns, so that both meet the same machine.
pub(crate) fn tick_and_bare_step(count: usize) -> [Duration; 2] {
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
        let place = Aim::new(index as f64 * 137.508, 0.0).forward() * (99.0 + 18.0 * index as f64 / count as f64);
        world.add_prop(PropStart::new([PropKind::Crate, PropKind::Shard][index % 2], place + Vec3::y()));
    }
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
        let place = Pose::from_parts(to_f32(prop.motion.position), Rotation::IDENTITY);
        bare.insert(
            RigidBodyBuilder::dynamic().pose(place).can_sleep(false),
            ColliderBuilder::cuboid(half.x, half.y, half.z),
        );
    }
    bare
}
