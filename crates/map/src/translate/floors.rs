//! Stands players and props on their floors, by sweeping a sphere down through the map's solids.
//!
//! A Quake player is a box, which can rest on a ledge by one corner. A round body there would fall, so nearby spots are
//! tried too.

use systemflare_core::math::UP;
use systemflare_core::{Polyhedron, Tuning, Vec3};
use systemflare_physics::{Capsule, Terrain};

use crate::writer::rounded;

/// More things than an arena may hold. Later ones are left where they are, to be refused at no further cost.
const MAX_QUERIES: usize = 1024;
/// A floor this near below a point, in AU, is the one that was meant.
const NEAR: f64 = 1.1;
const MAX_DROP: f64 = 64.0;
/// The offsets that are tried, in units of [`STEP`].
const SPOTS: [[f64; 2]; 9] =
    [[0.0, 0.0], [1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]];
const STEP: f64 = 0.5;

pub(super) struct Floors {
    terrain: Terrain,
    player: Capsule,
    /// The least upward part of a floor's normal.
    min_rise: f64,
    queries: usize,
}

impl Floors {
    pub(super) fn new(solids: &[Polyhedron], tuning: &Tuning) -> Self {
        Self {
            terrain: Terrain::new(solids.iter().map(|shape| (shape, None))),
            player: Capsule { feet: Vec3::zeros(), height: tuning.body.height, radius: tuning.body.radius },
            min_rise: libm::cos(tuning.carry.steepest_floor.to_radians()),
            queries: 0,
        }
    }

    /// Where a player who is put at `feet` stands, however far down that is. `feet` itself if there is nowhere.
    pub(super) fn stand(&mut self, feet: Vec3) -> Vec3 {
        self.rest(Capsule { feet, ..self.player }, &[NEAR, MAX_DROP]).unwrap_or(feet)
    }

    /// Like [`Self::stand`], but a player who is well above the floor is left to fall.
    pub(super) fn stand_if_near(&mut self, feet: Vec3) -> Vec3 {
        self.rest(Capsule { feet, ..self.player }, &[NEAR]).unwrap_or(feet)
    }

    /// The point on the floor under `point` with room for a ball of `radius`.
    pub(super) fn floor_for(&mut self, point: Vec3, radius: f64) -> Option<Vec3> {
        self.rest(Capsule { feet: point, height: 2.0 * radius, radius }, &[NEAR, MAX_DROP])
    }

    /// The feet of `body` on the first spot that has a floor within one of `drops`, and room above it.
    fn rest(&mut self, body: Capsule, drops: &[f64]) -> Option<Vec3> {
        self.queries += 1;
        if self.queries > MAX_QUERIES {
            return None;
        }
        let rest_at = |&[x, z]: &[f64; 2], drop: f64| {
            // It starts a little high, or higher if it is sunk into the floor.
            let centers = [0.05, 0.6, 1.1].map(|lift| body.feet + Vec3::new(x * STEP, body.radius + lift, z * STEP));
            let start = centers.into_iter().find(|at| self.terrain.is_clear(&Capsule::sphere(*at, body.radius)))?;
            let fall = start.y - body.radius - body.feet.y + drop;
            let contact = self.terrain.sweep_sphere(start, body.radius, -UP * fall)?;
            let feet = (contact.center - UP * body.radius).map(|part| rounded(part, 5));
            (contact.normal.y >= self.min_rise && self.terrain.is_clear(&Capsule { feet, ..body })).then_some(feet)
        };
        drops.iter().find_map(|&drop| SPOTS.iter().find_map(|spot| rest_at(spot, drop)))
    }
}
