//! Shape casts: continuous collision of a moving sphere or capsule with the terrain.

use systemflare_core::math::UP;
use systemflare_core::{BarrierId, Vec3};

use super::{ConvexSolid, Terrain};
use crate::Capsule;

/// The first contact of a swept sphere.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SphereHit {
    /// The fraction of the displacement that was covered.
    pub fraction: f64,
    /// The sphere's centre at the contact.
    pub center: Vec3,
    /// The surface's outward normal.
    pub normal: Vec3,
    /// Set if the surface belongs to a barrier.
    pub barrier: Option<BarrierId>,
}

/// The first contact of a swept capsule.
#[derive(Debug, Clone, Copy)]
pub(crate) struct SweepHit<'a> {
    /// The fraction of the displacement that was covered.
    pub(crate) fraction: f64,
    /// The capsule at the contact.
    pub(crate) capsule: Capsule,
    pub(crate) normal: Vec3,
    pub(crate) solid: &'a ConvexSolid,
}

impl Terrain {
    /// The first contact of a sphere that moves by `displacement`.
    pub fn sweep_sphere(&self, center: Vec3, radius: f64, displacement: Vec3) -> Option<SphereHit> {
        let hit = self.sweep_capsule(&Capsule::sphere(center, radius), displacement)?;
        // A sphere that starts in a solid is pushed out, unless that would take it through another.
        let (reached, pushed) = (center + displacement * hit.fraction, hit.capsule.feet + UP * radius);
        let is_clear = (pushed - reached).norm() < radius * 0.001 || self.has_line_of_sight(reached, pushed);
        Some(SphereHit {
            fraction: hit.fraction,
            center: if is_clear { pushed } else { reached },
            normal: hit.normal,
            barrier: hit.solid.barrier,
        })
    }

    /// The first contact of a capsule that moves by `displacement`.
    pub(crate) fn sweep_capsule(&self, capsule: &Capsule, displacement: Vec3) -> Option<SweepHit<'_>> {
        let (min, max) = capsule.bounds();
        let (solid, (fraction, separation)) = self
            .solids_in((min.inf(&(min + displacement)), max.sup(&(max + displacement))))
            .filter_map(|solid| Some((solid, solid.sweep_capsule(capsule, displacement)?)))
            .min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0))?;
        let capsule = capsule.translated(displacement * fraction - separation.normal * separation.distance);
        Some(SweepHit { fraction, capsule, normal: separation.normal, solid })
    }
}
