//! Where a spectator looks and listens from.

use systemflare_audio::AudioListener;
use systemflare_core::{Aim, PlayerId, Vec3};
use systemflare_sim::World;
use systemflare_view::Viewpoint;

use super::{FreeCamera, Spectator};

/// Where a spectator looks from.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SpectatorCamera {
    Player(PlayerId),
    /// At this position, looking this way.
    Free(Vec3, Aim),
}

impl Spectator {
    pub(crate) fn camera(&self) -> SpectatorCamera {
        match &self.free_camera {
            Some(camera) => SpectatorCamera::Free(camera.position, self.controls.aim()),
            None => SpectatorCamera::Player(self.target),
        }
    }

    /// In place of a player who is absent, it follows the next.
    pub(crate) fn set_camera(&mut self, camera: SpectatorCamera, world: &World) {
        match camera {
            _ if camera == self.camera() => {}
            SpectatorCamera::Player(id) => {
                self.target = id;
                self.cycle_target(world, 0);
            }
            SpectatorCamera::Free(position, aim) => {
                self.free_camera = Some(FreeCamera::at(position));
                self.controls.set_aim(aim);
            }
        }
    }

    pub fn viewpoint(&self) -> Viewpoint {
        match &self.free_camera {
            Some(camera) => Viewpoint::Free(camera.position, self.controls.aim()),
            None => Viewpoint::Player(self.target),
        }
    }

    pub(crate) fn listener(&self) -> AudioListener {
        match &self.free_camera {
            Some(camera) => AudioListener::Camera(camera.position, self.controls.aim()),
            None => self.target.into(),
        }
    }
}
