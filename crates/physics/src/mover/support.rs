//! Ground detection: finds the walkable surface under a capsule.

use systemflare_core::math::UP;
use systemflare_core::{Tuning, Vec3};

use super::wedge;
use crate::terrain::ConvexSolid;
use crate::{Capsule, Terrain};

/// Shapes closer than this, in AU, are in contact.
pub(super) const CONTACT_EPSILON: f64 = 1e-4;

/// A walkable plane, and how far the capsule must rise to rest on it. A negative `rise` is a drop.
#[derive(Debug, Clone, Copy)]
pub(super) struct FloorContact {
    pub(super) rise: f64,
    pub(super) normal: Vec3,
}

/// What a capsule can stand on.
#[derive(Debug, Clone, Copy)]
pub(super) enum Support {
    Floor(FloorContact),
    /// Steep faces or edges that together act as one floor.
    Wedge(FloorContact),
}

impl Support {
    pub(super) fn contact(self) -> FloorContact {
        let (Self::Floor(contact) | Self::Wedge(contact)) = self;
        contact
    }

    /// Whether an airborne body that touches it at `velocity` lands.
    pub(super) fn is_landing(self, velocity: Vec3) -> bool {
        match self {
            Self::Floor(contact) => velocity.dot(&contact.normal) < 0.0,
            // The faces have already clipped the fall to zero.
            Self::Wedge(contact) => velocity.dot(&contact.normal) < 1e-6,
        }
    }
}

/// The support within `max_drop` below. At an edge the capsule stays level with the floor, as if its base were flat.
pub(super) fn find_support(capsule: &Capsule, max_drop: f64, terrain: &Terrain, tuning: &Tuning) -> Option<Support> {
    let hit = terrain.sweep_capsule(capsule, UP * -max_drop)?;
    let drop_to_hit = max_drop * hit.fraction + CONTACT_EPSILON;
    // Fast path: the body usually rests on a face already, and no other floor can be higher.
    if let Some(contact) = floor_contact(hit.solid, capsule, tuning)
        && contact.normal == hit.normal
        && contact.rise.abs() <= CONTACT_EPSILON
    {
        return Some(Support::Floor(contact));
    }
    let contacts = || terrain.separations(&hit.capsule).filter(|(_, separation)| separation.distance < CONTACT_EPSILON);
    let floor = (contacts().filter(|(_, separation)| separation.normal.y > 0.0))
        .filter_map(|(solid, _)| floor_contact(solid, capsule, tuning))
        .filter(|contact| (-drop_to_hit..=CONTACT_EPSILON).contains(&contact.rise))
        .max_by(|a, b| a.rise.total_cmp(&b.rise));
    if let Some(contact) = floor {
        return Some(Support::Floor(contact));
    }
    let normals: Vec<Vec3> = contacts().map(|(_, separation)| separation.normal).collect();
    let normal = wedge::combined_normal(&normals).filter(|normal| is_floor(*normal, tuning))?;
    Some(Support::Wedge(FloorContact { rise: hit.capsule.feet.y - capsule.feet.y, normal }))
}

/// The solid's walkable plane that needs the least rise. A capsule on or above it is clear of the whole solid.
pub(super) fn floor_contact(solid: &ConvexSolid, capsule: &Capsule, tuning: &Tuning) -> Option<FloorContact> {
    let [lower_end, _] = capsule.segment();
    (solid.planes.iter().filter(|plane| is_floor(plane.normal, tuning)))
        .map(|plane| FloorContact {
            rise: (capsule.radius - plane.signed_distance(lower_end)) / plane.normal.y,
            normal: plane.normal,
        })
        .min_by(|a, b| a.rise.total_cmp(&b.rise))
}

/// Whether a surface is shallow enough to walk on.
pub(super) fn is_floor(normal: Vec3, tuning: &Tuning) -> bool {
    normal.y > 0.0 && normal.y >= libm::cos(tuning.carry.steepest_floor.to_radians())
}
