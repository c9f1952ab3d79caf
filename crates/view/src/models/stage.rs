//! The podium's meshes: a floating platform with a fan of rays behind it, and the pedestals. They face +Z.

use systemflare_core::{Polyhedron, Vec3};

use super::loft::{DIAMOND, Loft, ROUNDED};
use super::mesh_builder::{MeshBuilder, SLATE, SurfaceStyle};
use crate::math::from_euler;
use crate::palette::SignalPalette;

/// Half the platform's width, in AU. Its top is at height 0.
pub(crate) const STAGE_RADIUS: f64 = 4.4;
/// Half a pedestal's width, in AU. Its top is at height 0.
pub(crate) const PEDESTAL_RADIUS: f64 = 1.0;

const CERAMIC: [u8; 3] = [0xEC, 0xE6, 0xDE];
const NIGHT: [u8; 3] = [0x1A, 0x1C, 0x3C];
const RAYS: i32 = 11;

/// The trim of a pedestal, which shows its place.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Metal {
    Gold,
    Silver,
    Bronze,
}

impl Metal {
    /// From first place down.
    pub(crate) const ALL: [Self; 3] = [Self::Gold, Self::Silver, Self::Bronze];

    fn color(self) -> [u8; 3] {
        match self {
            Self::Gold => [0xFF, 0xC8, 0x48],
            Self::Silver => [0xC8, 0xD8, 0xF0],
            Self::Bronze => [0xD8, 0x84, 0x50],
        }
    }
}

/// An eight-sided slab from `[height, half width, half depth]` at its top and at its bottom.
fn slab(top: [f64; 3], bottom: [f64; 3]) -> Loft {
    Loft::along_y(ROUNDED, &[top, bottom].map(|[height, half_width, half_depth]| [height, half_width, half_depth, 0.0]))
}

pub(super) fn platform(mesh: &mut MeshBuilder, palette: &SignalPalette) {
    let ring = |height: f64, size: f64| [height, STAGE_RADIUS * size, 3.0 * size];
    let lit = |color| SurfaceStyle::flat(color, 0.0).with_trim(palette.signals.go, 0.5, 0.035);
    mesh.add_loft(&slab(ring(0.0, 1.0), ring(-0.14, 1.03)), lit(SLATE));
    mesh.add_loft(&slab(ring(-0.14, 1.08), ring(-0.55, 1.04)), SurfaceStyle::bevelled(CERAMIC, 0.04));
    mesh.add_loft(&slab(ring(-0.55, 0.95), ring(-2.0, 0.62)), SurfaceStyle::bevelled(SLATE, 0.05));
    mesh.add_loft(&slab(ring(-2.0, 0.5), ring(-5.5, 0.02)), lit(NIGHT));

    // Dark rays, so that both white and coloured armour stand out against them.
    let style = SurfaceStyle::flat(NIGHT, 0.0).with_trim(Metal::Gold.color(), 0.3, 0.018);
    for index in -RAYS / 2..=RAYS / 2 {
        let (length, depth) = if index % 2 == 0 { (5.6, -2.2) } else { (4.5, -2.05) };
        let sections = [[-0.3, 0.05, 0.03, 0.0], [length * 0.72, length * 0.11, 0.1, 0.0], [length, 0.01, 0.01, 0.0]];
        let roll = from_euler(0.0, 0.0, f64::from(index) * 0.27);
        mesh.add_loft(
            &Loft::along_y(DIAMOND, &sections).transformed(|corner| roll * corner + Vec3::z() * depth),
            style,
        );
    }
}

/// It reaches far enough down to be sunk into the platform at any height.
pub(super) fn pedestal(mesh: &mut MeshBuilder, metal: Metal) {
    let ring = |height: f64, size: f64| [height, PEDESTAL_RADIUS * size, PEDESTAL_RADIUS * size * 0.85];
    let color = metal.color();
    mesh.add_loft(&slab(ring(0.0, 1.0), ring(-0.12, 1.0)), SurfaceStyle::flat(SLATE, 0.0).with_trim(color, 0.35, 0.03));
    mesh.add_loft(&slab(ring(-0.12, 0.93), ring(-1.6, 0.93)), SurfaceStyle::bevelled(CERAMIC, 0.02));

    // The place, as a Roman numeral.
    let bars = metal as u32 + 1;
    for bar in 0..bars {
        let center = Vec3::new((f64::from(bar) - f64::from(bars - 1) / 2.0) * 0.2, -0.33, PEDESTAL_RADIUS * 0.8);
        let shape = Polyhedron::cuboid(Vec3::new(0.13, 0.3, 0.05)).transformed(|corner| corner + center);
        mesh.add_polyhedron(&shape, SurfaceStyle::flat(color, 0.15).with_trim(SLATE, 0.0, 0.025));
    }
}
