//! Lofting: a faceted solid through a row of cross-sections. Characters, arms and shards are modelled this way.

use systemflare_core::Vec3;

/// The outline of a cross-section, as (width, depth) points from -1 to 1.
pub(super) type Profile = &'static [(f64, f64)];

pub(super) const DIAMOND: Profile = &[(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)];
pub(super) const SQUARE: Profile = &[(1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
/// A hexagon with a ridge at the front and the back.
pub(super) const KEELED: Profile = &[(0.0, -1.0), (1.0, -0.45), (1.0, 0.45), (0.0, 1.0), (-1.0, 0.45), (-1.0, -0.45)];
pub(super) const ROUNDED: Profile =
    &[(0.5, -1.0), (1.0, -0.45), (1.0, 0.45), (0.5, 1.0), (-0.5, 1.0), (-1.0, 0.45), (-1.0, -0.45), (-0.5, -1.0)];

/// Position along the loft's axis, half width, half depth, and offset in depth.
pub(super) type CrossSection = [f64; 4];

pub(super) struct Loft {
    /// The corners of each cross-section.
    pub(super) rings: Vec<Vec<Vec3>>,
}

impl Loft {
    /// Depth is along Z.
    pub(super) fn along_y(profile: Profile, sections: &[CrossSection]) -> Self {
        let ring = |&[along, half_width, half_depth, shift]: &CrossSection| {
            profile.iter().map(|(x, z)| Vec3::new(x * half_width, along, z * half_depth + shift)).collect()
        };
        Self { rings: sections.iter().map(ring).collect() }
    }

    /// Depth is along Y.
    pub(super) fn along_z(profile: Profile, sections: &[CrossSection]) -> Self {
        Self::along_y(profile, sections).transformed(|corner| corner.xzy())
    }

    pub(super) fn transformed(&self, transform: impl Fn(Vec3) -> Vec3) -> Self {
        Self { rings: self.rings.iter().map(|ring| ring.iter().copied().map(&transform).collect()).collect() }
    }
}
