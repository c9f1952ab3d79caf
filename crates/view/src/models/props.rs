//! The props' meshes. Each has bright faces in a dark frame, so it stands out from the arena even without colour.

use systemflare_core::{Polyhedron, PropKind, Tuning, Vec3};

use super::loft::{DIAMOND, Loft};
use super::mesh_builder::{MeshBuilder, SLATE, SurfaceStyle};

/// A glowing face with a dark edge `width` wide.
pub(super) fn framed(color: [u8; 3], glow: f64, width: f64) -> SurfaceStyle {
    SurfaceStyle::flat(color, glow).with_trim(SLATE, 0.0, width)
}

pub(super) fn cargo_crate(mesh: &mut MeshBuilder, tuning: &Tuning, color: [u8; 3]) {
    let body = tuning.prop(PropKind::Crate);
    let size = Vec3::new(body.width, body.width, body.length);
    mesh.add_polyhedron(&Polyhedron::cuboid(size * 0.96), framed(color, 0.25, body.width * 0.11));
    // Three bars through the middle make a raised square on each face with few triangles.
    for axis in 0..3 {
        let bar = Vec3::from_fn(|each, _| size[each] * if each == axis { 1.0 } else { 0.3 });
        mesh.add_polyhedron(
            &Polyhedron::cuboid(bar),
            SurfaceStyle::flat([0xFF; 3], 0.3).with_trim(SLATE, 0.0, body.width * 0.085),
        );
    }
}

pub(super) fn shard(mesh: &mut MeshBuilder, tuning: &Tuning, color: [u8; 3]) {
    let body = tuning.prop(PropKind::Shard);
    let loft_of = |sections: &[(f64, f64)]| {
        let section = |&(along, width): &(f64, f64)| [along * body.length, width * body.width, width * body.width, 0.0];
        Loft::along_z(DIAMOND, &sections.iter().map(section).collect::<Vec<_>>())
    };
    let blade = framed(color, 0.3, body.width * 0.07);
    mesh.add_loft(&loft_of(&[(-0.5, 0.01), (0.14, 0.6), (0.26, 0.42)]), blade);
    mesh.add_loft(&loft_of(&[(0.22, 0.52), (0.27, 0.62), (0.33, 0.5)]), SurfaceStyle::flat(SLATE, 0.0));
    mesh.add_loft(&loft_of(&[(0.33, 0.46), (0.5, 0.1)]), SurfaceStyle::flat(color, 0.4));
}
