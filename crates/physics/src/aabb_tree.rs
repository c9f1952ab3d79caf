//! An AABB tree: a bounding volume hierarchy over axis-aligned boxes.

use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use systemflare_core::Vec3;

use crate::convert::{from_rapier, to_rapier};

/// A spatial index of `(min, max)` boxes. Each is identified by its index in the list given to [`Self::new`].
#[derive(Debug, Clone)]
pub struct AabbTree(Bvh);

impl AabbTree {
    /// Builds the tree. Boxes are padded, so a query may also return near misses.
    pub fn new(boxes: impl IntoIterator<Item = (Vec3, Vec3)>) -> Self {
        Self(Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes.into_iter().map(padded_aabb).collect::<Vec<_>>()))
    }

    /// The indices of the boxes that `matches` accepts. It also prunes inner nodes, so if it accepts a box it must
    /// accept every box that contains that one.
    pub fn query(&self, matches: impl Fn((Vec3, Vec3)) -> bool) -> impl Iterator<Item = usize> {
        let leaves = self.0.leaves(move |node| matches((from_rapier(node.mins()), from_rapier(node.maxs()))));
        leaves.map(|leaf| leaf as usize)
    }

    /// Excludes a box from later queries.
    pub fn remove(&mut self, index: usize) {
        self.0.remove(index as u32);
    }
}

/// Converts a box to 32 bits, padded by more than the rounding error.
pub(crate) fn padded_aabb((min, max): (Vec3, Vec3)) -> Aabb {
    let margin = 0.01 + 1e-6 * min.amax().max(max.amax());
    Aabb::new(to_rapier(min.add_scalar(-margin)), to_rapier(max.add_scalar(margin)))
}
