//! The projections of the two shadow maps, which the shadow pass fits and which culling and the shaders read.

use nalgebra::Matrix4;

use crate::bounds::{BoundingSphere, transform_point};

/// Half the width of the moving instances' map, in AU.
pub(crate) const MOVING_HALF_WIDTH: f32 = 36.0;

/// One shadow map's orthographic projection.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct ShadowProjection {
    pub(crate) clip_from_world: Matrix4<f32>,
    /// The width of one texel in AU; 0 for a map that is not in use.
    pub(crate) texel_size: f32,
}

/// Both maps, as they are for one view of this frame.
pub(crate) struct ShadowFrame {
    pub(crate) terrain: ShadowProjection,
    /// Whether the terrain's cached map is out of date, and this is the view that draws it.
    pub(crate) redraw_terrain: bool,
    pub(crate) moving: ShadowProjection,
}

impl ShadowFrame {
    pub(crate) fn has_moving_map(&self) -> bool {
        self.moving.texel_size > 0.0
    }

    /// Whether any of `sphere` is inside the moving instances' map.
    pub(crate) fn moving_map_contains(&self, sphere: &BoundingSphere) -> bool {
        self.has_moving_map()
            && transform_point(&self.moving.clip_from_world, sphere.center).xy().amax()
                < 1.0 + sphere.radius / MOVING_HALF_WIDTH
    }
}
