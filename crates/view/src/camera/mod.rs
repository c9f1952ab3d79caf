//! Where the picture is taken from.

mod eye;
mod spectator;

use eye::Eye;
use spectator::Spectator;
use systemflare_core::{Aim, PlayerId, Vec3};
use systemflare_scene::Scene;
use systemflare_settings::Comfort;
use systemflare_sim::World;

use super::flashes::Flashes;
use super::{Moment, Viewpoint, narrow};

pub(super) enum Camera {
    Eye(PlayerId, Box<Eye>),
    Spectator(Spectator),
    Free(Vec3, Aim),
}

impl Camera {
    pub(super) fn new(world: &World, viewpoint: Viewpoint) -> Self {
        match viewpoint {
            Viewpoint::Player(id) => Self::Eye(id, Box::new(Eye::new(world.player(id), world.level().tuning()))),
            Viewpoint::Spectator => Self::Spectator(Spectator::new(world)),
            Viewpoint::Free(position, aim) => Self::Free(position, aim),
        }
    }

    /// The player whose eyes these are.
    pub(super) fn viewer(&self) -> Option<PlayerId> {
        if let Self::Eye(id, _) = self { Some(*id) } else { None }
    }

    pub(super) fn observe(&mut self, world: &World, flashes: &mut Flashes) {
        match self {
            Self::Eye(id, eye) => eye.observe(world.player(*id), world, flashes),
            Self::Spectator(spectator) => spectator.observe(world),
            Self::Free(..) => {}
        }
    }

    /// Where it is after the last tick.
    pub(super) fn position(&self, comfort: &Comfort) -> Vec3 {
        match self {
            Self::Eye(_, eye) => eye.position(1.0, comfort),
            Self::Spectator(spectator) => spectator.shot(1.0, comfort.fov).0,
            Self::Free(position, _) => *position,
        }
    }

    /// Sets the scene's camera and effects. It turns by yaw and pitch alone, so it cannot roll.
    pub(super) fn frame(&self, scene: &mut Scene, world: &World, moment: Moment, comfort: &Comfort) {
        let (position, aim) = match self {
            Self::Eye(id, eye) => {
                scene.effects = eye.effects(moment.blend, comfort);
                (eye.position(moment.blend, comfort), moment.aim.unwrap_or(world.player(*id).aim()))
            }
            Self::Spectator(spectator) => spectator.shot(moment.blend, comfort.fov),
            Self::Free(position, aim) => (*position, *aim),
        };
        scene.camera.position = narrow(position);
        scene.camera.rotation = aim.rotation().cast();
        scene.camera.fov = comfort.fov as f32;
    }
}
