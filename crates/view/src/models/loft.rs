//! A faceted skin over a row of cross-sections, which is what bodies and tools are carved from.

use systemflare_core::Vec3;

/// The shape of a cross-section, across and in depth, from -1 to 1.
pub(super) type Profile = &'static [(f64, f64)];

pub(super) const DIAMOND: Profile = &[(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)];
pub(super) const SQUARE: Profile = &[(1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
/// With a ridge before and behind.
pub(super) const KEELED: Profile = &[(0.0, -1.0), (1.0, -0.45), (1.0, 0.45), (0.0, 1.0), (-1.0, 0.45), (-1.0, -0.45)];
pub(super) const ROUNDED: Profile =
    &[(0.5, -1.0), (1.0, -0.45), (1.0, 0.45), (0.5, 1.0), (-0.5, 1.0), (-1.0, 0.45), (-1.0, -0.45), (-0.5, -1.0)];

/// Where a cross-section lies along the hull, its half width and half depth, and how far it is shifted in depth.
pub(super) type CrossSection = [f64; 4];

pub(super) struct Loft {
    /// The corners of each cross-section.
    pub(super) rings: Vec<Vec<Vec3>>,
}

impl Loft {
    /// Along Y, with depth along Z.
    pub(super) fn along_y(outline: Profile, sections: &[CrossSection]) -> Self {
        let ring = |&[along, wide, deep, shift]: &CrossSection| {
            outline.iter().map(|(x, z)| Vec3::new(x * wide, along, z * deep + shift)).collect()
        };
        Self { rings: sections.iter().map(ring).collect() }
    }

    /// Along Z, with depth along Y.
    pub(super) fn along_z(outline: Profile, sections: &[CrossSection]) -> Self {
        Self::along_y(outline, sections).mapped(|corner| corner.xzy())
    }

    pub(super) fn mapped(&self, place: impl Fn(Vec3) -> Vec3) -> Self {
        Self { rings: self.rings.iter().map(|ring| ring.iter().copied().map(&place).collect()).collect() }
    }
}
