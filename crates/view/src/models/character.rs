//! The characters' meshes: bright armour over a dark suit, which contrasts with both light and dark backgrounds.

use systemflare_core::Vec3;

use super::loft::{CrossSection, DIAMOND, KEELED, Loft};
use super::mesh_builder::{MeshBuilder, SurfaceStyle};
use crate::bones::{self, Side};

#[derive(Clone, Copy)]
enum BodyMaterial {
    Armour,
    Suit,
    Light,
}

use BodyMaterial::{Armour, Light, Suit};

/// The lofts that make up one bone.
type BodyParts = &'static [(BodyMaterial, &'static [CrossSection])];

const TORSO: BodyParts = &[
    (Armour, &[[-0.11, 0.04, 0.06, 0.0], [0.03, 0.155, 0.12, 0.0], [0.09, 0.14, 0.11, 0.0]]),
    (Suit, &[[0.07, 0.125, 0.1, 0.0], [0.18, 0.11, 0.09, 0.0], [0.34, 0.16, 0.12, 0.0]]),
    (
        Armour,
        &[[0.19, 0.04, 0.07, -0.04], [0.33, 0.175, 0.145, -0.01], [0.47, 0.235, 0.17, -0.01], [0.57, 0.12, 0.09, 0.01]],
    ),
    (Light, &[[0.29, 0.004, 0.01, -0.135], [0.43, 0.075, 0.035, -0.152], [0.48, 0.004, 0.01, -0.17]]),
    (Suit, &[[0.22, 0.04, 0.03, 0.12], [0.44, 0.13, 0.07, 0.165], [0.55, 0.09, 0.04, 0.13]]),
    (Light, &[[0.25, 0.01, 0.01, 0.165], [0.44, 0.07, 0.025, 0.222]]),
    (Light, &[[0.085, 0.135, 0.11, 0.0], [0.115, 0.128, 0.105, 0.0]]),
];
const HEAD: BodyParts = &[
    (Suit, &[[-0.04, 0.06, 0.06, 0.01], [0.08, 0.05, 0.055, 0.01]]),
    (
        Armour,
        &[
            [0.01, 0.025, 0.04, -0.075],
            [0.09, 0.088, 0.115, -0.015],
            [0.19, 0.105, 0.145, 0.01],
            [0.27, 0.05, 0.12, 0.06],
        ],
    ),
    (Suit, &[[0.075, 0.05, 0.06, -0.073], [0.185, 0.108, 0.1, -0.045]]),
    (Light, &[[0.125, 0.07, 0.06, -0.086], [0.162, 0.092, 0.07, -0.082]]),
];
const UPPER_ARM: BodyParts = &[
    (Armour, &[[0.1, 0.03, 0.06, 0.0], [0.02, 0.095, 0.11, 0.0], [-0.15, 0.05, 0.06, 0.0]]),
    (Suit, &[[-0.08, 0.056, 0.064, 0.0], [-0.32, 0.042, 0.048, 0.0]]),
    (Light, &[[-0.075, 0.078, 0.091, 0.0], [-0.11, 0.069, 0.08, 0.0]]),
];
const FOREARM: BodyParts = &[
    (Armour, &[[0.09, 0.008, 0.01, 0.055], [-0.05, 0.064, 0.076, 0.005], [-0.25, 0.04, 0.046, 0.0]]),
    (Suit, &[[-0.24, 0.03, 0.035, 0.0], [-0.31, 0.046, 0.055, 0.0], [-0.37, 0.028, 0.035, -0.01]]),
    (Light, &[[-0.15, 0.057, 0.067, 0.002], [-0.22, 0.049, 0.057, 0.001]]),
];
const THIGH: BodyParts = &[
    (Armour, &[[0.03, 0.06, 0.08, 0.0], [-0.11, 0.096, 0.12, -0.005], [-0.37, 0.062, 0.076, 0.0]]),
    (Suit, &[[-0.35, 0.054, 0.062, 0.0], [-0.49, 0.05, 0.058, 0.0]]),
];
const SHIN: BodyParts = &[
    (Armour, &[[0.09, 0.012, 0.012, -0.075], [-0.09, 0.068, 0.095, 0.0], [-0.39, 0.038, 0.048, 0.0]]),
    (Suit, &[[-0.36, 0.04, 0.052, 0.0], [-0.44, 0.05, 0.09, -0.025], [-0.49, 0.058, 0.15, -0.06]]),
    (Light, &[[-0.26, 0.056, 0.075, 0.0], [-0.35, 0.047, 0.061, 0.0]]),
];

fn style(material: BodyMaterial, color: [u8; 3]) -> SurfaceStyle {
    match material {
        Armour => SurfaceStyle::flat(color, 0.07),
        Suit => SurfaceStyle::flat([0x24, 0x16, 0x34], 0.0),
        Light => SurfaceStyle::flat([0xFF; 3], 0.38),
    }
}

/// The mesh of one bone, with its origin at the joint. For a limb, `bone` is the left one.
pub(super) fn bone(mesh: &mut MeshBuilder, bone: usize, color: [u8; 3]) {
    let parts = match bone {
        bones::TORSO => TORSO,
        bones::HEAD => HEAD,
        _ if bone == Side::Left.upper_arm() => UPPER_ARM,
        _ if bone == Side::Left.forearm() => FOREARM,
        _ if bone == Side::Left.thigh() => THIGH,
        _ => SHIN,
    };
    for &(material, sections) in parts {
        mesh.add_loft(&Loft::along_y(KEELED, sections), style(material, color));
    }
    if bone == bones::TORSO {
        // Two fins sweep back from the shoulder blades, and tell front from back at any distance.
        let fin =
            Loft::along_y(DIAMOND, &[[0.36, 0.015, 0.03, 0.15], [0.52, 0.028, 0.085, 0.23], [0.8, 0.002, 0.004, 0.46]]);
        for side in [-1.0, 1.0] {
            let splayed = fin.transformed(|corner| corner + Vec3::x() * side * (0.09 + (corner.y - 0.36) * 0.5));
            mesh.add_loft(&splayed, style(Armour, color));
        }
    }
}

/// A splinter of armour, which a hit knocks off.
pub(super) fn chip(mesh: &mut MeshBuilder, color: [u8; 3]) {
    let sections = [[-0.14, 0.002, 0.002, 0.0], [0.03, 0.075, 0.025, 0.0], [0.08, 0.002, 0.002, 0.02]];
    mesh.add_loft(&Loft::along_y(DIAMOND, &sections), SurfaceStyle::flat(color, 0.25));
}
