//! A bounding volume hierarchy over axis-aligned boxes.

use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use systemflare_core::Vec3;

use crate::convert::{from_rapier, to_rapier};

/// Finds boxes by where they are. A box is its lowest and highest corner, and is known by its place in the first list.
#[derive(Debug, Clone)]
pub struct AabbTree(Bvh);

impl AabbTree {
    /// Indexes `boxes`. Each is grown a little, so a search may also give one that only nearly matches.
    pub fn new(boxes: impl IntoIterator<Item = (Vec3, Vec3)>) -> Self {
        Self(Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes.into_iter().map(padded_aabb).collect::<Vec<_>>()))
    }

    /// The boxes that `matches` accepts. Whenever it accepts a box, it must accept every box that contains that one.
    pub fn query(&self, matches: impl Fn((Vec3, Vec3)) -> bool) -> impl Iterator<Item = usize> {
        let leaves = self.0.leaves(move |node| matches((from_rapier(node.mins()), from_rapier(node.maxs()))));
        leaves.map(|leaf| leaf as usize)
    }

    /// Leaves a box out of later searches.
    pub fn remove(&mut self, index: usize) {
        self.0.remove(index as u32);
    }
}

/// An index is in 32 bits, so its boxes are grown past their rounding error.
pub(crate) fn padded_aabb((min, max): (Vec3, Vec3)) -> Aabb {
    let margin = 0.01 + 1e-6 * min.amax().max(max.amax());
    Aabb::new(to_rapier(min.add_scalar(-margin)), to_rapier(max.add_scalar(margin)))
}
