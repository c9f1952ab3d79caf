//! A budget on broad-phase pairs, which bounds rapier's cost: a pile of N overlapping props has N² / 2 pairs.

use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::Bvh;
use rapier3d::prelude::{Collider, PhysicsWorld, QueryFilter, RigidBodyHandle};

use crate::static_colliders::body_aabb;

/// The most props that one prop may overlap. In a tight stack it overlaps 26, and a piece of a barrier up to 39.
const MAX_NEIGHBOURS: usize = 64;
/// The most terrain colliders smaller than itself that one prop may overlap: its own 32, and those loaded for others.
const MAX_SMALLER_TERRAIN: usize = 128;
/// The most pairs in one world. A tight stack of 4,000 crates has about 50,000.
const MAX_PAIRS: usize = 80_000;

/// The pairs that may still be added in one step.
pub(crate) struct PairBudget {
    remaining: usize,
    /// The colliders admitted in this step, which are not in rapier's broad phase yet.
    added: Bvh,
    added_kinds: Vec<ColliderKind>,
}

#[derive(Clone, Copy)]
enum ColliderKind {
    Prop,
    /// Holds the longest side of its AABB.
    Terrain(f32),
}

impl PairBudget {
    pub(crate) fn new(world: &PhysicsWorld) -> Self {
        let pairs = world.narrow_phase.contact_graph().raw_graph().raw_edges().len();
        Self { remaining: MAX_PAIRS.saturating_sub(pairs), added: Bvh::new(), added_kinds: Vec::new() }
    }

    /// Charges a prop's new pairs to the budget, or returns false if they do not fit.
    pub(crate) fn try_add_prop(&mut self, world: &PhysicsWorld, body: RigidBodyHandle) -> bool {
        let (bounds, prop) = (body_aabb(body, world), &world.bodies[body]);
        let existing_pairs = world.narrow_phase.contact_pairs_with(prop.colliders()[0]).count();
        let (mut pairs, mut neighbours, mut smaller) = (0, 0, 0);
        for kind in self.overlapping(world, &bounds, QueryFilter::new().exclude_rigid_body(body)) {
            pairs += 1;
            match kind {
                ColliderKind::Prop => neighbours += 1,
                ColliderKind::Terrain(size) => smaller += usize::from(size < longest_side(&bounds)),
            }
            if neighbours > MAX_NEIGHBOURS || smaller > MAX_SMALLER_TERRAIN || pairs > existing_pairs + self.remaining {
                return false;
            }
        }
        self.remaining -= pairs.saturating_sub(existing_pairs);
        if !prop.is_enabled() {
            self.add(bounds, ColliderKind::Prop);
        }
        true
    }

    /// Charges a new terrain collider's pairs to the budget, or returns false if they do not fit.
    pub(crate) fn try_add_terrain(&mut self, world: &PhysicsWorld, bounds: Aabb) -> bool {
        let pairs = self.overlapping(world, &bounds, QueryFilter::new()).take(self.remaining + 1).count();
        let Some(remaining) = self.remaining.checked_sub(pairs) else {
            // The count was expensive, so make the next one stop at once.
            self.remaining = 0;
            return false;
        };
        self.remaining = remaining;
        self.add(bounds, ColliderKind::Terrain(longest_side(&bounds)));
        true
    }

    fn add(&mut self, bounds: Aabb, kind: ColliderKind) {
        self.added.insert(bounds, self.added_kinds.len() as u32);
        self.added_kinds.push(kind);
    }

    /// The enabled colliders whose AABBs overlap `bounds`.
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
