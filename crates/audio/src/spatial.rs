//! 3D audio: panning, distance attenuation, air absorption, occlusion and the Doppler effect.

use systemflare_core::{Aim, Vec3};

/// One for each view of split-screen.
pub(crate) const MAX_LISTENERS: usize = 4;

/// Every listener's head. A sound names by its index the one that it is placed for.
pub(crate) type ListenerPoses = [ListenerPose; MAX_LISTENERS];

/// A listener's head.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ListenerPose {
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) forward: Vec3,
    pub(crate) right: Vec3,
    /// In AU per second.
    pub(crate) speed_of_sound: f64,
}

impl Default for ListenerPose {
    fn default() -> Self {
        let (aim, zero) = (Aim::default(), Vec3::zeros());
        Self { position: zero, velocity: zero, forward: aim.look(), right: aim.right(), speed_of_sound: 343.0 }
    }
}

/// Where a sound is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum SoundPlacement {
    /// A plain stereo pan, from -1 on the left to 1 on the right.
    HeadLocked(f32),
    World(PointSource),
}

impl SoundPlacement {
    pub(crate) const CENTRE: Self = Self::HeadLocked(0.0);

    pub(crate) fn is_head_locked(&self) -> bool {
        matches!(self, Self::HeadLocked(_))
    }

    /// Whether the two are too close to tell apart by ear.
    pub(crate) fn is_near(&self, other: &Self) -> bool {
        if let (Self::World(one), Self::World(other)) = (self, other) {
            (one.position - other.position).norm() < 2.0
        } else {
            self == other
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct PointSource {
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    /// The distance in AU at which its gain is a quarter.
    pub(crate) falloff: f64,
    /// Whether there is a wall between it and the listener.
    pub(crate) is_occluded: bool,
}

/// What a sound's placement does to it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct SpatialParams {
    /// From -1 on the left to 1 on the right.
    pub(crate) pan: f32,
    pub(crate) gain: f32,
    /// Of a low-pass filter, in hertz. `None` for a head-locked sound.
    pub(crate) cutoff: Option<f32>,
    /// Multiplies the pitch.
    pub(crate) doppler: f32,
}

impl SpatialParams {
    /// The level at the source below which the ambience masks the sound.
    pub(crate) fn noise_floor(&self) -> f32 {
        if self.cutoff.is_some() { 0.004 / self.gain } else { 0.0005 }
    }
}

impl ListenerPose {
    pub(crate) fn extrapolated(self, seconds: f32) -> Self {
        Self { position: self.position + self.velocity * f64::from(seconds), ..self }
    }

    /// For a sound that was at `placement` so many `seconds` ago, and has kept its velocity.
    pub(crate) fn spatialize(&self, placement: &SoundPlacement, seconds: f32) -> SpatialParams {
        /// Nearer than this, in AU, a sound loses its direction.
        const HEAD_RADIUS: f64 = 0.5;
        /// Air absorption about halves the cutoff at this distance.
        const ABSORPTION_DISTANCE: f64 = 15.0;

        let source = match *placement {
            SoundPlacement::HeadLocked(pan) => return SpatialParams { pan, gain: 1.0, cutoff: None, doppler: 1.0 },
            SoundPlacement::World(source) => source,
        };
        let offset = source.position + source.velocity * f64::from(seconds) - self.position;
        let distance = offset.norm();
        let toward = offset / distance.hypot(HEAD_RADIUS);
        let behind = (-toward.dot(&self.forward)).max(0.0);
        let (wall_gain, wall_cutoff) = if source.is_occluded { (0.65, 0.25) } else { (1.0, 1.0) };
        let nearness = source.falloff / (source.falloff + distance);
        let bandwidth = 14_000.0 * ABSORPTION_DISTANCE / (ABSORPTION_DISTANCE + distance);
        let approach = |velocity: Vec3| (self.speed_of_sound + velocity.dot(&toward)).max(self.speed_of_sound / 2.0);
        SpatialParams {
            pan: toward.dot(&self.right) as f32,
            gain: (nearness * nearness * (1.0 - 0.15 * behind) * wall_gain) as f32,
            cutoff: Some((600.0 + bandwidth / (1.0 + 6.0 * behind) * wall_cutoff) as f32),
            doppler: (approach(self.velocity) / approach(source.velocity)) as f32,
        }
    }
}
