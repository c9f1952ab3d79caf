//! Where the picture is taken from.

mod first_person;
mod orbit;

use first_person::FirstPersonCamera;
use orbit::OrbitCamera;
use systemflare_core::{Aim, PlayerId, Vec3};
use systemflare_scene::Scene;
use systemflare_settings::Comfort;
use systemflare_sim::World;

use super::flash_limiter::FlashLimiter;
use super::{FrameTime, Viewpoint, to_f32};

pub(super) enum CameraRig {
    FirstPerson(PlayerId, Box<FirstPersonCamera>),
    Orbit(OrbitCamera),
    Free(Vec3, Aim),
}

impl CameraRig {
    pub(super) fn new(world: &World, viewpoint: Viewpoint) -> Self {
        match viewpoint {
            Viewpoint::Player(id) => {
                Self::FirstPerson(id, Box::new(FirstPersonCamera::new(world.player(id), world.level().tuning())))
            }
            Viewpoint::Orbit => Self::Orbit(OrbitCamera::new(world)),
            Viewpoint::Free(position, aim) => Self::Free(position, aim),
        }
    }

    /// The player whose eyes these are.
    pub(super) fn viewer(&self) -> Option<PlayerId> {
        if let Self::FirstPerson(id, _) = self { Some(*id) } else { None }
    }

    pub(super) fn update(&mut self, world: &World, flashes: &mut FlashLimiter) {
        match self {
            Self::FirstPerson(id, eye) => eye.update(world.player(*id), world, flashes),
            Self::Orbit(spectator) => spectator.update(world),
            Self::Free(..) => {}
        }
    }

    /// Where it is after the last tick.
    pub(super) fn position(&self, comfort: &Comfort) -> Vec3 {
        match self {
            Self::FirstPerson(_, eye) => eye.position(1.0, comfort),
            Self::Orbit(spectator) => spectator.position_and_aim(1.0, comfort.fov).0,
            Self::Free(position, _) => *position,
        }
    }

    /// Sets the scene's camera and effects. It turns by yaw and pitch alone, so it cannot roll.
    pub(super) fn apply(&self, scene: &mut Scene, world: &World, moment: FrameTime, comfort: &Comfort) {
        let (position, aim) = match self {
            Self::FirstPerson(id, eye) => {
                scene.effects = eye.effects(moment.alpha, comfort);
                (eye.position(moment.alpha, comfort), moment.aim.unwrap_or(world.player(*id).aim()))
            }
            Self::Orbit(spectator) => spectator.position_and_aim(moment.alpha, comfort.fov),
            Self::Free(position, aim) => (*position, *aim),
        };
        scene.camera.position = to_f32(position);
        scene.camera.rotation = aim.rotation().cast();
        scene.camera.fov = comfort.fov as f32;
    }
}
