//! How each kind of prop looks: the one place in this crate that matches on a prop's kind.

use systemflare_core::math::Rotation;
use systemflare_core::{PlayerId, PropKind, Vec3};
use systemflare_sim::{Prop, PropState, World};

use crate::math::from_euler;
use crate::models::Model;

#[derive(Debug, Clone, Copy)]
pub(crate) struct PropAppearance {
    pub(crate) model: Model,
    pub(crate) held_pose: HeldPose,
    /// The radius of its bow wave, the marker of lethal speed. `None` if it can never kill in one hit.
    pub(super) bow_wave_radius: Option<f64>,
    /// `None` for a trail that grows with speed.
    pub(super) fixed_trail_radius: Option<f64>,
    /// Lying loose, it glints beyond this distance in AU, where it is too small to notice otherwise.
    pub(super) glint_distance: f64,
}

impl PropAppearance {
    pub(crate) fn of(prop: &Prop) -> Self {
        let shard = if prop.is_spent { Model::SpentShard } else { Model::Shard };
        let of_kind = match prop.kind {
            PropKind::Crate => Self {
                model: Model::Crate,
                held_pose: HeldPose::Turning,
                bow_wave_radius: Some(0.75),
                fixed_trail_radius: None,
                glint_distance: 45.0,
            },
            PropKind::Shard => Self {
                model: shard,
                held_pose: HeldPose::Rolling,
                bow_wave_radius: Some(0.42),
                fixed_trail_radius: None,
                glint_distance: 2.0,
            },
            PropKind::Rail => Self {
                model: shard,
                held_pose: HeldPose::Rolling,
                bow_wave_radius: None,
                fixed_trail_radius: Some(0.09),
                glint_distance: 45.0,
            },
        };
        // A piece of a barrier has a mesh of its own.
        prop.piece.map_or(of_kind, |piece| Self { model: Model::Piece(piece), held_pose: HeldPose::Rolling, ..of_kind })
    }
}

/// How a prop floats over the view model's palm.
#[derive(Debug, Clone, Copy)]
pub(crate) enum HeldPose {
    /// Compact, and turning about the vertical.
    Turning,
    /// Long, pointing ahead and rolling about its length.
    Rolling,
}

impl HeldPose {
    /// The prop's rotation at `seconds`, and the length that its diagonal is scaled to, in view model space.
    pub(crate) fn rotation_and_size(self, seconds: f64) -> (Rotation, f64) {
        match self {
            Self::Turning => (from_euler(0.35, seconds * 0.5 + 0.3, 0.15), 0.15),
            Self::Rolling => (from_euler(0.55, 0.1, seconds * 0.8), 0.24),
        }
    }
}

/// The player in whose hand a prop is drawn. One that is still moving into the hand is drawn where it is.
pub(crate) fn holder(prop: &Prop) -> Option<PlayerId> {
    match prop.state {
        PropState::Held { by, lag } => (lag == Vec3::zeros()).then_some(by),
        PropState::Loose { .. } | PropState::Flail { .. } | PropState::Flying { .. } => None,
    }
}

/// The length of the diagonal of a prop's bounding box.
pub(crate) fn diagonal(prop: &Prop, world: &World) -> f64 {
    prop.half_size(world.level()).norm() * 2.0
}
