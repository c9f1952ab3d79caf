//! The characters' meshes: bright armour over a dark suit, which contrasts with both light and dark backgrounds.

use systemflare_core::{BodyClass, Vec3};

use super::frames::{BodyMaterial, FrameShape, LIMBS, Part};
use super::loft::{DIAMOND, Loft};
use super::mesh_builder::{MeshBuilder, SurfaceStyle};
use crate::bones::{BodyPart, Side};

/// The mesh of one part of the body without its accents, with its origin at the joint.
pub(super) fn armour(mesh: &mut MeshBuilder, body_class: BodyClass, body_part: BodyPart, color: [u8; 3]) {
    add_parts(mesh, body_class, body_part, |material| match material {
        BodyMaterial::Armour => Some(SurfaceStyle::flat(color, 0.07)),
        BodyMaterial::Suit => Some(SurfaceStyle::flat([0x24, 0x16, 0x34], 0.0)),
        BodyMaterial::Lamp => Some(SurfaceStyle::flat([0xFF; 3], 0.38)),
        BodyMaterial::Accent | BodyMaterial::Band => None,
    });
}

/// The accents of one part of the body. They are a mesh of their own, so that all players can share the armour's.
pub(super) fn accents(mesh: &mut MeshBuilder, body_class: BodyClass, body_part: BodyPart, tones: [[u8; 3]; 2]) {
    let [first, second] = tones.map(|color| SurfaceStyle::flat(color, 0.2));
    add_parts(mesh, body_class, body_part, |material| match material {
        BodyMaterial::Accent => Some(if body_part == BodyPart::Head { second } else { first }),
        BodyMaterial::Band => Some(second),
        BodyMaterial::Armour | BodyMaterial::Suit | BodyMaterial::Lamp => None,
    });
}

/// Adds the lofts whose material has a style.
fn add_parts(
    mesh: &mut MeshBuilder,
    body_class: BodyClass,
    body_part: BodyPart,
    style_of: impl Fn(BodyMaterial) -> Option<SurfaceStyle>,
) {
    let shape = FrameShape::of(body_class);
    let (parts, girth): (&[Part], f64) = match body_part {
        BodyPart::Torso => (shape.torso, 1.0),
        BodyPart::Head => (shape.head, 1.0),
        BodyPart::Limb(limb) => (LIMBS[limb], shape.limb_girths[limb]),
    };
    for part in parts {
        let Some(style) = style_of(part.material) else { continue };
        let loft = Loft::along_y(part.profile, part.sections)
            .transformed(|corner| Vec3::new(corner.x * girth, corner.y, corner.z * girth));
        let Some([offset, slope]) = part.pair else {
            mesh.add_loft(&loft, style);
            continue;
        };
        for side in Side::BOTH {
            let spread = |corner: Vec3| corner + Vec3::x() * side.sign() * (offset + slope * corner.y);
            mesh.add_loft(&loft.transformed(spread), style);
        }
    }
}

/// A splinter of armour, which a hit knocks off.
pub(super) fn chip(mesh: &mut MeshBuilder, color: [u8; 3]) {
    let sections = [[-0.14, 0.002, 0.002, 0.0], [0.03, 0.075, 0.025, 0.0], [0.08, 0.002, 0.002, 0.02]];
    mesh.add_loft(&Loft::along_y(DIAMOND, &sections), SurfaceStyle::flat(color, 0.25));
}
