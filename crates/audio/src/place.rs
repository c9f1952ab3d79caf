//! Where a sound is, and what that does to it on its way to the listener.

use systemflare_core::{Aim, Vec3};

/// The listener's head.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Ears {
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) forward: Vec3,
    pub(crate) right: Vec3,
    /// In AU per second.
    pub(crate) speed_of_sound: f64,
}

impl Default for Ears {
    fn default() -> Self {
        let (aim, still) = (Aim::default(), Vec3::zeros());
        Self { position: still, velocity: still, forward: aim.look(), right: aim.right(), speed_of_sound: 343.0 }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Place {
    /// Fixed to the head, from -1 on the left to 1 on the right.
    Head(f32),
    World(Spot),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Spot {
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    /// The distance at which the sound is a quarter as loud.
    pub(crate) reach: f64,
    /// Whether there is a wall in the way.
    pub(crate) hidden: bool,
}

/// How a sound arrives.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Arrival {
    pub(crate) pan: f32,
    pub(crate) gain: f32,
    /// What is above this many hertz has been lost. `None` for a sound that has not travelled.
    pub(crate) clarity: Option<f32>,
    /// What its pitch is multiplied by.
    pub(crate) doppler: f32,
}

impl Arrival {
    /// The level at its source below which a sound is lost in the ambience.
    pub(crate) fn floor(&self) -> f32 {
        if self.clarity.is_some() { 0.004 / self.gain } else { 0.0005 }
    }
}

impl Ears {
    pub(crate) fn after(self, seconds: f32) -> Self {
        Self { position: self.position + self.velocity * f64::from(seconds), ..self }
    }

    /// How a sound arrives that was at `place` so many `seconds` ago.
    pub(crate) fn hear(&self, place: &Place, seconds: f32) -> Arrival {
        /// Nearer than this, in AU, a sound is all round the head.
        const NEAR: f64 = 0.5;
        /// Air halves the clarity at this distance.
        const HAZE: f64 = 15.0;
        let spot = match *place {
            Place::Head(pan) => return Arrival { pan, gain: 1.0, clarity: None, doppler: 1.0 },
            Place::World(spot) => spot,
        };
        let offset = spot.position + spot.velocity * f64::from(seconds) - self.position;
        let distance = offset.norm();
        let toward = offset / distance.hypot(NEAR);
        let behind = (-toward.dot(&self.forward)).max(0.0);
        let (wall_gain, wall_clarity) = if spot.hidden { (0.65, 0.25) } else { (1.0, 1.0) };
        let nearness = spot.reach / (spot.reach + distance);
        let approach = |velocity: Vec3| (self.speed_of_sound + velocity.dot(&toward)).max(self.speed_of_sound / 2.0);
        Arrival {
            pan: toward.dot(&self.right) as f32,
            gain: (nearness * nearness * (1.0 - 0.15 * behind) * wall_gain) as f32,
            clarity: Some((600.0 + 14_000.0 * HAZE / (HAZE + distance) / (1.0 + 6.0 * behind) * wall_clarity) as f32),
            doppler: (approach(self.velocity) / approach(spot.velocity)) as f32,
        }
    }
}

impl Place {
    pub(crate) const CENTRE: Self = Self::Head(0.0);

    /// Whether the ear would take the two for one place.
    pub(crate) fn is_near(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::World(one), Self::World(other)) => (one.position - other.position).norm() < 2.0,
            _ => self == other,
        }
    }
}
