//! The cameras: first person, orbit and free.

mod first_person;
mod orbit;

use first_person::FirstPersonCamera;
use orbit::OrbitCamera;
use systemflare_core::math::UP;
use systemflare_core::{Aim, PlayerId, Vec3};
use systemflare_scene::Scene;
use systemflare_settings::Comfort;
use systemflare_sim::World;

use crate::flash_limiter::FlashLimiter;
use crate::frame_time::FrameTime;
use crate::math::to_f32;
use crate::picture::indoor_viewpoint;

/// A downed player's camera goes this far up from their eye, and then this far back, and keeps clear of walls. In AU.
const DOWNED_RISE: f64 = 1.2;
const DOWNED_DISTANCE: f64 = 6.0;
const DOWNED_CLEARANCE: f64 = 0.25;

/// Which camera a viewer looks through.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Viewpoint {
    /// A player's eyes.
    Player(PlayerId),
    /// A camera that swings round the arena and follows the fight, as behind the main menu. In a sealed arena it
    /// stands inside.
    Orbit,
    /// A camera at this position, with this aim.
    Free(Vec3, Aim),
}

/// A [`Viewpoint`] with its camera's state.
pub(crate) enum CameraRig {
    FirstPerson(PlayerId, Box<FirstPersonCamera>),
    Orbit(OrbitCamera),
    Free(Vec3, Aim),
}

impl CameraRig {
    pub(crate) fn new(world: &World, viewpoint: Viewpoint) -> Self {
        match viewpoint {
            Viewpoint::Player(id) => {
                Self::FirstPerson(id, Box::new(FirstPersonCamera::new(world.player(id), world.level().tuning())))
            }
            Viewpoint::Orbit => match indoor_viewpoint(world.level()) {
                Some(inside) => Self::new(world, inside),
                None => Self::Orbit(OrbitCamera::new(world)),
            },
            Viewpoint::Free(position, aim) => Self::Free(position, aim),
        }
    }

    pub(crate) fn viewpoint(&self) -> Viewpoint {
        match *self {
            Self::FirstPerson(id, _) => Viewpoint::Player(id),
            Self::Orbit(_) => Viewpoint::Orbit,
            Self::Free(position, aim) => Viewpoint::Free(position, aim),
        }
    }

    /// The player whose eyes this looks through, if any.
    pub(crate) fn viewer(&self) -> Option<PlayerId> {
        match self {
            Self::FirstPerson(id, _) => Some(*id),
            Self::Orbit(_) | Self::Free(..) => None,
        }
    }

    pub(crate) fn update(&mut self, world: &World, flash_limiter: &mut FlashLimiter) {
        match self {
            Self::FirstPerson(id, camera) => camera.update(world.player(*id), world, flash_limiter),
            Self::Orbit(camera) => camera.update(world),
            Self::Free(..) => {}
        }
    }

    /// The position at the current tick.
    pub(crate) fn position(&self, comfort: &Comfort) -> Vec3 {
        match self {
            Self::FirstPerson(_, camera) => camera.position(1.0, comfort),
            Self::Orbit(camera) => camera.position_and_aim(1.0, comfort.fov).0,
            Self::Free(position, _) => *position,
        }
    }

    /// Sets the scene's camera and screen effects. The rotation is yaw and pitch only, so it never rolls.
    pub(crate) fn apply(&self, scene: &mut Scene, world: &World, time: FrameTime, comfort: &Comfort) {
        let (position, aim) = match self {
            Self::FirstPerson(id, camera) => {
                scene.effects = camera.effects(time.alpha, comfort);
                let (eye, aim) = (camera.position(time.alpha, comfort), time.aim.unwrap_or(world.player(*id).aim()));
                (pulled_back(eye, aim, camera.pull_back(time.alpha), world), aim)
            }
            Self::Orbit(camera) => camera.position_and_aim(time.alpha, comfort.fov),
            Self::Free(position, aim) => (*position, *aim),
        };
        scene.camera.position = to_f32(position);
        scene.camera.rotation = aim.rotation().cast();
        scene.camera.fov = comfort.fov as f32;
    }
}

/// `share` of the way from `eye` to where a downed player looks on from.
fn pulled_back(eye: Vec3, aim: Aim, share: f64, world: &World) -> Vec3 {
    if share == 0.0 {
        return eye;
    }
    [UP * DOWNED_RISE * share, aim.look() * -DOWNED_DISTANCE * share].into_iter().fold(eye, |from, step| {
        // Short of the contact, so that the next sweep does not start in it.
        from + step * world.terrain().sweep_sphere(from, DOWNED_CLEARANCE, step).map_or(1.0, |hit| 0.95 * hit.fraction)
    })
}
