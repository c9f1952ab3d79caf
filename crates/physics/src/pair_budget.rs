//! Bounds rapier's work, which follows the pairs of colliders whose boxes overlap. A pile of N props has N² / 2.

use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::Bvh;
use rapier3d::prelude::{Collider, PhysicsWorld, QueryFilter, RigidBodyHandle};

use crate::static_colliders::body_aabb;

/// The other props that one prop may overlap. A tight stack has 26, and a piece of a barrier up to 39.
const MAX_NEIGHBOURS: usize = 64;
/// The terrain colliders smaller than itself that one prop may overlap. It loads 32, and the rest are other props'.
const MAX_SMALLER_TERRAIN: usize = 128;
/// The pairs in a whole world. A tight stack of 4,000 crates has about 50,000.
const MAX_PAIRS: usize = 80_000;

/// The pairs that may still be added on one tick.
pub(crate) struct PairBudget {
    remaining: usize,
    /// What was let in on this tick, and so is not in rapier's broad phase yet.
    added: Bvh,
    added_kinds: Vec<ColliderKind>,
}

#[derive(Clone, Copy)]
enum ColliderKind {
    Prop,
    /// With the longest side of its box.
    Terrain(f32),
}

impl PairBudget {
    pub(crate) fn new(world: &PhysicsWorld) -> Self {
        let pairs = world.narrow_phase.contact_graph().raw_graph().raw_edges().len();
        Self { remaining: MAX_PAIRS.saturating_sub(pairs), added: Bvh::new(), added_kinds: Vec::new() }
    }

    /// Whether there is room for a prop where it now is. If so, its new pairs are taken from the budget.
    pub(crate) fn try_add_prop(&mut self, world: &PhysicsWorld, body: RigidBodyHandle) -> bool {
        let (bounds, prop) = (body_aabb(body, world), &world.bodies[body]);
        let known = world.narrow_phase.contact_pairs_with(prop.colliders()[0]).count();
        let (mut pairs, mut neighbours, mut smaller) = (0, 0, 0);
        for kind in self.overlapping(world, &bounds, QueryFilter::new().exclude_rigid_body(body)) {
            pairs += 1;
            match kind {
                ColliderKind::Prop => neighbours += 1,
                ColliderKind::Terrain(size) => smaller += usize::from(size < longest_side(&bounds)),
            }
            if neighbours > MAX_NEIGHBOURS || smaller > MAX_SMALLER_TERRAIN || pairs > known + self.remaining {
                return false;
            }
        }
        self.remaining -= pairs.saturating_sub(known);
        if !prop.is_enabled() {
            self.add(bounds, ColliderKind::Prop);
        }
        true
    }

    /// Whether there is room for a new terrain collider. If so, its pairs are taken from the budget.
    pub(crate) fn try_add_terrain(&mut self, world: &PhysicsWorld, bounds: Aabb) -> bool {
        let pairs = self.overlapping(world, &bounds, QueryFilter::new()).take(self.remaining + 1).count();
        let Some(left) = self.remaining.checked_sub(pairs) else {
            // Counting was costly, and the next would be too.
            self.remaining = 0;
            return false;
        };
        self.remaining = left;
        self.add(bounds, ColliderKind::Terrain(longest_side(&bounds)));
        true
    }

    fn add(&mut self, bounds: Aabb, kind: ColliderKind) {
        self.added.insert(bounds, self.added_kinds.len() as u32);
        self.added_kinds.push(kind);
    }

    /// The colliders in play that overlap `bounds`.
    fn overlapping<'a>(
        &'a self,
        world: &'a PhysicsWorld,
        bounds: &'a Aabb,
        filter: QueryFilter<'a>,
    ) -> impl Iterator<Item = ColliderKind> {
        let kind = |collider: &Collider| match collider.parent() {
            Some(body) => world.bodies[body].is_enabled().then_some(ColliderKind::Prop),
            None => collider.is_enabled().then(|| ColliderKind::Terrain(longest_side(&collider.compute_aabb()))),
        };
        (world.intersect_aabb_conservative(*bounds, filter).filter_map(move |(_, collider)| kind(collider)))
            .chain(self.added.intersect_aabb(bounds).map(|leaf| self.added_kinds[leaf as usize]))
    }
}

fn longest_side(bounds: &Aabb) -> f32 {
    bounds.extents().max_element()
}
