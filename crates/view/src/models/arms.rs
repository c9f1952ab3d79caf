//! The view model's meshes, at life size. Each part points along -Z from its joint, with the back of the hand up, and
//! serves both arms.

use std::f64::consts::TAU;

use systemflare_core::Vec3;

use super::loft::{DIAMOND, KEELED, Loft, ROUNDED, SQUARE};
use super::mesh_builder::{MeshBuilder, SLATE, SurfaceStyle};
use crate::math::from_euler;

/// The offset from the wrist to where the rope leaves the launcher.
pub(crate) const MUZZLE: Vec3 = Vec3::new(0.0, 0.046, -0.045);
/// The length of one finger segment.
pub(crate) const FINGER_BONE: f64 = 0.036;

const SUIT: SurfaceStyle = SurfaceStyle::flat([0x48, 0x52, 0x8C], 0.07);
const DARK: SurfaceStyle = SurfaceStyle::flat(SLATE, 0.0);
const STEEL: SurfaceStyle = SurfaceStyle::flat([0x98, 0xA2, 0xCC], 0.03);
const SHELL: SurfaceStyle = SurfaceStyle::flat([0xEE, 0xF2, 0xFF], 0.06);
const CORAL: SurfaceStyle = SurfaceStyle::flat([0xF0, 0x70, 0x4C], 0.06);

/// The armour at lethal speed.
const fn glowing(color: [u8; 3]) -> SurfaceStyle {
    SurfaceStyle::flat(color, 0.2)
}

pub(super) fn forearm(mesh: &mut MeshBuilder, light: [u8; 3]) {
    add_forearm(mesh, SHELL, light);
}

pub(super) fn glowing_forearm(mesh: &mut MeshBuilder, color: [u8; 3]) {
    add_forearm(mesh, glowing(color), [0xFF; 3]);
}

pub(super) fn palm(mesh: &mut MeshBuilder, light: [u8; 3]) {
    add_palm(mesh, SHELL, light);
}

pub(super) fn glowing_palm(mesh: &mut MeshBuilder, color: [u8; 3]) {
    add_palm(mesh, glowing(color), color);
}

pub(super) fn finger(mesh: &mut MeshBuilder) {
    add_finger(mesh, SHELL);
}

pub(super) fn glowing_finger(mesh: &mut MeshBuilder, color: [u8; 3]) {
    add_finger(mesh, glowing(color));
}

fn add_forearm(mesh: &mut MeshBuilder, armor: SurfaceStyle, light: [u8; 3]) {
    let sleeve = [
        [-0.008, 0.024, 0.016, 0.0],
        [0.03, 0.027, 0.021, 0.0],
        [0.17, 0.045, 0.04, -0.004],
        [0.55, 0.052, 0.052, -0.01],
    ];
    mesh.add_loft(&Loft::along_z(ROUNDED, &sleeve), SUIT);
    // A plate on each face of the arm, so that the dark sleeve outlines it against a white floor.
    let plate =
        Loft::along_z(KEELED, &[[0.034, 0.017, 0.008, 0.02], [0.13, 0.033, 0.016, 0.027], [0.24, 0.005, 0.004, 0.042]]);
    mesh.add_loft(&plate, armor);
    mesh.add_loft(
        &plate.transformed(|corner| Vec3::new(corner.x * 0.85, -corner.y - corner.z * 0.03, corner.z)),
        armor,
    );
    let stripe =
        Loft::along_z(DIAMOND, &[[0.05, 0.001, 0.001, 0.0], [0.11, 0.004, 0.007, -0.002], [0.2, 0.001, 0.001, -0.004]]);
    for side in [-1.0, 1.0] {
        mesh.add_loft(&stripe.transformed(|corner| corner + Vec3::x() * side * (0.0245 + corner.z * 0.112)), CORAL);
    }
    let cuff = [[0.014, 0.027, 0.0203, 0.0], [0.021, 0.0278, 0.0213, 0.0]];
    mesh.add_loft(&Loft::along_z(ROUNDED, &cuff), SurfaceStyle::flat(light, 0.45));
}

/// The palm, with the light that a held prop floats over.
fn add_palm(mesh: &mut MeshBuilder, armor: SurfaceStyle, light: [u8; 3]) {
    let palm = [[0.006, 0.022, 0.014, 0.0], [-0.03, 0.036, 0.017, -0.002], [-0.086, 0.04, 0.011, 0.0]];
    mesh.add_loft(&Loft::along_z(ROUNDED, &palm), SUIT);
    let plate = [[-0.004, 0.012, 0.003, 0.014], [-0.04, 0.03, 0.008, 0.012], [-0.078, 0.034, 0.006, 0.009]];
    mesh.add_loft(&Loft::along_z(KEELED, &plate), armor);
    for (radius, height, style) in [(0.02, -0.019, STEEL), (0.013, -0.0205, SurfaceStyle::flat(light, 0.5))] {
        let disc = [-0.008, height].map(|along| [along, radius * 0.9, radius, -0.05]);
        mesh.add_loft(&Loft::along_y(KEELED, &disc), style);
    }
}

fn add_finger(mesh: &mut MeshBuilder, armor: SurfaceStyle) {
    let bone = [[0.005, 0.0085, 0.0085, 0.0], [-FINGER_BONE - 0.003, 0.008, 0.008, 0.0]];
    mesh.add_loft(&Loft::along_z(KEELED, &bone), SUIT);
    let plate = [[-0.003, 0.0098, 0.0065, 0.0045], [-FINGER_BONE + 0.002, 0.0088, 0.0055, 0.004]];
    mesh.add_loft(&Loft::along_z(DIAMOND, &plate), armor);
}

/// A slim barrel between two swept vanes, on top of the forearm.
pub(super) fn hook_launcher(mesh: &mut MeshBuilder, light: [u8; 3]) {
    let (height, lit) = (MUZZLE.y, SurfaceStyle::flat(light, 0.5));
    let body = [
        [0.17, 0.005, 0.003, 0.042],
        [0.1, 0.016, 0.017, 0.042],
        [0.025, 0.014, 0.016, 0.042],
        [0.0, 0.008, 0.008, height],
    ];
    mesh.add_loft(&Loft::along_z(ROUNDED, &body), DARK);
    mesh.add_loft(&Loft::along_z(KEELED, &[[0.01, 0.007, 0.007, height], [MUZZLE.z, 0.0055, 0.0055, height]]), STEEL);
    mesh.add_loft(&Loft::along_z(KEELED, &[[-0.026, 0.009, 0.009, height], [-0.032, 0.009, 0.009, height]]), lit);
    mesh.add_loft(&Loft::along_z(SQUARE, &[[0.095, 0.0035, 0.001, 0.0588], [0.028, 0.0025, 0.001, 0.058]]), lit);
    let vane = Loft::along_z(
        DIAMOND,
        &[[0.11, 0.001, 0.001, 0.042], [0.04, 0.008, 0.01, 0.041], [-0.035, 0.001, 0.001, 0.043]],
    );
    for side in [-1.0, 1.0] {
        mesh.add_loft(&vane.transformed(|corner| corner + Vec3::x() * side * (0.016 + corner.z.max(0.0) * 0.1)), SHELL);
    }
}

/// The hook as it sits in the launcher: a spike and three prongs.
pub(super) fn claw(mesh: &mut MeshBuilder, light: [u8; 3]) {
    let spike = Loft::along_z(
        DIAMOND,
        &[[0.004, 0.004, 0.004, 0.0], [-0.012, 0.008, 0.008, 0.0], [-0.06, 0.0004, 0.0004, 0.0]],
    );
    mesh.add_loft(&spike.transformed(|corner| corner + MUZZLE), SurfaceStyle::flat(light, 0.45));
    let prong = Loft::along_z(
        DIAMOND,
        &[[0.004, 0.002, 0.002, 0.004], [-0.016, 0.003, 0.004, 0.019], [-0.05, 0.0004, 0.0004, 0.013]],
    );
    for third in 0..3 {
        let rotation = from_euler(0.0, 0.0, f64::from(third) * TAU / 3.0);
        mesh.add_loft(&prong.transformed(|corner| rotation * corner + MUZZLE), STEEL);
    }
}
