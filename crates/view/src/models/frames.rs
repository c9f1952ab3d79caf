//! The shapes of the three frames, as tables of lofts. Their silhouettes are a spike, a V and a block.

use systemflare_core::BodyClass;

use super::loft::{CrossSection, DIAMOND, KEELED, Profile, ROUNDED, SQUARE};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum BodyMaterial {
    /// In the colour of the player's side.
    Armour,
    Suit,
    Lamp,
    /// In the player's own colour. That on the limbs is drawn only for an earned accent.
    Accent,
    /// In an earned accent's second colour.
    Band,
}

use BodyMaterial::{Accent, Armour, Band, Lamp, Suit};

/// One loft along a bone's Y axis.
pub(super) struct Part {
    pub(super) material: BodyMaterial,
    pub(super) profile: Profile,
    pub(super) sections: &'static [CrossSection],
    /// For one of a left and right pair: its distance from the middle at the joint, and how that grows with height.
    pub(super) pair: Option<[f64; 2]>,
}

const fn part(material: BodyMaterial, profile: Profile, sections: &'static [CrossSection]) -> Part {
    Part { material, profile, sections, pair: None }
}

const fn pair(material: BodyMaterial, profile: Profile, spread: [f64; 2], sections: &'static [CrossSection]) -> Part {
    Part { material, profile, sections, pair: Some(spread) }
}

/// A tapered capsule in a bone's space: X, Y, Z and the radius at each end. One that is off the middle is mirrored.
pub(crate) type OutlineCapsule = [[f64; 4]; 2];

pub(crate) struct FrameShape {
    pub(super) torso: &'static [Part],
    pub(super) head: &'static [Part],
    /// The thickness of the upper arm, forearm, thigh and shin, as multiples of the standard frame's.
    pub(crate) limb_girths: [f64; 4],
    /// How much further out than the skeleton's the arms and the legs are drawn.
    pub(crate) limb_offsets: [f64; 2],
    /// Capsules that fill the torso's and the head's silhouettes.
    pub(crate) torso_outline: &'static [OutlineCapsule],
    pub(crate) head_outline: &'static [OutlineCapsule],
}

impl FrameShape {
    pub(crate) fn of(body_class: BodyClass) -> &'static Self {
        match body_class {
            BodyClass::Light => &LIGHT,
            BodyClass::Standard => &STANDARD,
            BodyClass::Heavy => &HEAVY,
        }
    }
}

/// Slender, with a tall crest and a tail.
#[rustfmt::skip]
const LIGHT: FrameShape = FrameShape {
    torso: &[
        part(Armour, KEELED, &[[-0.13, 0.02, 0.05, 0.0], [0.03, 0.125, 0.1, 0.0], [0.1, 0.09, 0.08, 0.0]]),
        part(Suit, KEELED, &[[0.07, 0.08, 0.07, 0.0], [0.34, 0.085, 0.08, 0.0]]),
        part(Armour, KEELED, &[[0.14, 0.02, 0.05, -0.035], [0.45, 0.165, 0.135, -0.015], [0.57, 0.08, 0.07, 0.01]]),
        part(Accent, DIAMOND, &[[0.24, 0.004, 0.01, -0.085], [0.44, 0.055, 0.035, -0.135], [0.52, 0.004, 0.01, -0.11]]),
        part(Armour, DIAMOND, &[[0.56, 0.02, 0.03, 0.08], [0.38, 0.08, 0.09, 0.19], [0.0, 0.05, 0.075, 0.4]]),
        part(Accent, DIAMOND, &[[0.0, 0.05, 0.075, 0.4], [-0.42, 0.002, 0.004, 0.68]]),
    ],
    head: &[
        part(Suit, DIAMOND, &[[-0.04, 0.05, 0.05, 0.01], [0.08, 0.045, 0.05, 0.01]]),
        part(Armour, KEELED, &[[0.0, 0.01, 0.02, -0.1], [0.1, 0.075, 0.11, -0.02], [0.2, 0.088, 0.13, 0.01], [0.28, 0.045, 0.12, 0.05]]),
        part(Accent, DIAMOND, &[[0.19, 0.01, 0.1, -0.03], [0.36, 0.042, 0.13, 0.08], [0.68, 0.002, 0.004, 0.3]]),
        part(Suit, KEELED, &[[0.07, 0.035, 0.05, -0.085], [0.19, 0.092, 0.09, -0.043]]),
        part(Lamp, KEELED, &[[0.115, 0.04, 0.06, -0.088], [0.16, 0.08, 0.07, -0.076]]),
    ],
    limb_girths: [0.72, 0.78, 0.8, 0.78],
    limb_offsets: [-0.07, -0.025],
    torso_outline: &[
        [[0.0, 0.0, 0.0, 0.09], [0.0, 0.43, -0.01, 0.135]],
        [[0.0, 0.38, 0.19, 0.075], [0.0, -0.42, 0.68, 0.015]],
    ],
    head_outline: &[
        [[0.0, 0.1, -0.03, 0.08], [0.0, 0.18, 0.01, 0.105]],
        [[0.0, 0.32, 0.06, 0.06], [0.0, 0.68, 0.3, 0.005]],
    ],
};

/// Broad in the chest, with two wings that sweep up from the shoulder blades.
#[rustfmt::skip]
const STANDARD: FrameShape = FrameShape {
    torso: &[
        part(Armour, KEELED, &[[-0.11, 0.04, 0.06, 0.0], [0.03, 0.155, 0.12, 0.0], [0.09, 0.14, 0.11, 0.0]]),
        part(Suit, KEELED, &[[0.07, 0.115, 0.095, 0.0], [0.34, 0.14, 0.11, 0.0]]),
        part(Armour, KEELED, &[[0.16, 0.04, 0.07, -0.04], [0.33, 0.175, 0.145, -0.01], [0.47, 0.235, 0.17, -0.01], [0.57, 0.12, 0.09, 0.01]]),
        part(Accent, DIAMOND, &[[0.27, 0.004, 0.01, -0.13], [0.43, 0.1, 0.045, -0.15], [0.49, 0.004, 0.01, -0.17]]),
        part(Suit, DIAMOND, &[[0.22, 0.04, 0.03, 0.12], [0.44, 0.15, 0.09, 0.16], [0.55, 0.09, 0.04, 0.13]]),
        part(Lamp, DIAMOND, &[[0.25, 0.01, 0.01, 0.165], [0.44, 0.07, 0.03, 0.228]]),
        pair(Armour, DIAMOND, [-0.22, 0.82], &[[0.34, 0.02, 0.03, 0.15], [0.62, 0.15, 0.11, 0.26], [0.86, 0.095, 0.07, 0.38]]),
        pair(Accent, DIAMOND, [-0.22, 0.82], &[[0.86, 0.095, 0.07, 0.38], [1.14, 0.002, 0.004, 0.54]]),
    ],
    head: &[
        part(Suit, DIAMOND, &[[-0.04, 0.06, 0.06, 0.01], [0.08, 0.05, 0.055, 0.01]]),
        part(Armour, KEELED, &[[0.01, 0.025, 0.04, -0.075], [0.09, 0.088, 0.115, -0.015], [0.19, 0.105, 0.145, 0.01], [0.27, 0.05, 0.12, 0.06]]),
        part(Suit, KEELED, &[[0.075, 0.05, 0.06, -0.073], [0.185, 0.108, 0.1, -0.045]]),
        part(Lamp, KEELED, &[[0.125, 0.07, 0.06, -0.086], [0.162, 0.092, 0.07, -0.082]]),
        part(Accent, DIAMOND, &[[0.18, 0.004, 0.02, -0.13], [0.26, 0.028, 0.15, 0.02], [0.31, 0.004, 0.04, 0.14]]),
    ],
    limb_girths: [1.0; 4],
    limb_offsets: [0.0; 2],
    torso_outline: &[
        [[0.0, 0.02, 0.0, 0.13], [0.0, 0.39, 0.01, 0.185]],
        [[0.25, 0.58, 0.24, 0.11], [0.715, 1.14, 0.54, 0.01]],
    ],
    head_outline: &[[[0.0, 0.1, -0.02, 0.095], [0.0, 0.17, 0.02, 0.12]]],
};

/// A wall of armour: the head is sunk between square shoulders, over a tank.
#[rustfmt::skip]
const HEAVY: FrameShape = FrameShape {
    torso: &[
        part(Armour, ROUNDED, &[[-0.17, 0.12, 0.12, 0.0], [0.09, 0.25, 0.18, 0.0]]),
        part(Suit, KEELED, &[[0.07, 0.21, 0.17, 0.0], [0.3, 0.25, 0.19, 0.0]]),
        part(Armour, ROUNDED, &[[0.15, 0.16, 0.16, -0.04], [0.4, 0.35, 0.26, -0.02], [0.62, 0.3, 0.19, 0.02]]),
        part(Accent, SQUARE, &[[0.27, 0.03, 0.02, -0.235], [0.42, 0.11, 0.025, -0.275]]),
        pair(Armour, ROUNDED, [0.47, -0.03], &[[0.42, 0.19, 0.19, 0.0], [0.55, 0.225, 0.24, 0.0], [0.8, 0.16, 0.18, 0.02]]),
        pair(Accent, ROUNDED, [0.47, -0.03], &[[0.62, 0.217, 0.233, 0.005], [0.69, 0.199, 0.216, 0.011]]),
        part(Armour, ROUNDED, &[[0.06, 0.2, 0.11, 0.33], [0.2, 0.27, 0.18, 0.37], [0.68, 0.25, 0.17, 0.37]]),
        pair(Suit, SQUARE, [0.09, 0.0], &[[0.0, 0.05, 0.05, 0.5], [0.6, 0.05, 0.05, 0.52]]),
    ],
    head: &[
        part(Armour, ROUNDED, &[[0.0, 0.15, 0.15, -0.07], [0.19, 0.14, 0.15, -0.05], [0.27, 0.09, 0.1, -0.02]]),
        part(Suit, SQUARE, &[[0.07, 0.1, 0.04, -0.178], [0.195, 0.115, 0.04, -0.168]]),
        part(Lamp, SQUARE, &[[0.12, 0.085, 0.04, -0.186], [0.165, 0.095, 0.04, -0.182]]),
        part(Accent, SQUARE, &[[0.2, 0.04, 0.15, -0.05], [0.29, 0.03, 0.09, -0.02]]),
    ],
    limb_girths: [1.5, 2.2, 1.5, 1.95],
    limb_offsets: [0.16, 0.07],
    torso_outline: &[
        [[0.0, 0.03, 0.0, 0.21], [0.0, 0.38, 0.0, 0.29]],
        [[0.1, 0.6, 0.0, 0.2], [0.455, 0.6, 0.0, 0.225]],
        [[0.0, 0.26, 0.37, 0.2], [0.0, 0.52, 0.37, 0.2]],
    ],
    head_outline: &[[[0.0, 0.08, -0.05, 0.15], [0.0, 0.14, -0.04, 0.14]]],
};

/// The upper arm, forearm, thigh and shin at the standard frame's girth.
#[rustfmt::skip]
pub(super) const LIMBS: [&[Part]; 4] = [
    &[
        part(Armour, KEELED, &[[0.1, 0.03, 0.06, 0.0], [0.02, 0.095, 0.11, 0.0], [-0.19, 0.052, 0.06, 0.0]]),
        part(Suit, DIAMOND, &[[-0.12, 0.056, 0.06, 0.0], [-0.32, 0.05, 0.052, 0.0]]),
    ],
    &[
        part(Armour, KEELED, &[[0.09, 0.008, 0.01, 0.055], [-0.05, 0.064, 0.076, 0.005], [-0.25, 0.044, 0.05, 0.0]]),
        part(Suit, DIAMOND, &[[-0.24, 0.034, 0.04, 0.0], [-0.31, 0.055, 0.06, 0.0], [-0.37, 0.032, 0.04, -0.01]]),
        part(Lamp, KEELED, &[[-0.18, 0.055, 0.064, 0.002], [-0.225, 0.05, 0.058, 0.001]]),
        part(Band, KEELED, &[[-0.08, 0.072, 0.084, 0.004], [-0.15, 0.065, 0.075, 0.003]]),
        part(Accent, DIAMOND, &[[-0.22, 0.008, 0.02, 0.05], [-0.08, 0.024, 0.055, 0.11], [0.16, 0.002, 0.004, 0.22]]),
    ],
    &[
        part(Armour, KEELED, &[[0.03, 0.06, 0.08, 0.0], [-0.11, 0.096, 0.12, -0.005], [-0.39, 0.062, 0.076, 0.0]]),
        part(Suit, DIAMOND, &[[-0.35, 0.06, 0.066, 0.0], [-0.49, 0.055, 0.06, 0.0]]),
    ],
    &[
        part(Armour, KEELED, &[[0.09, 0.012, 0.012, -0.075], [-0.09, 0.068, 0.095, 0.0], [-0.39, 0.044, 0.054, 0.0]]),
        part(Suit, KEELED, &[[-0.38, 0.044, 0.054, 0.0], [-0.49, 0.058, 0.13, -0.045]]),
        part(Lamp, KEELED, &[[-0.3, 0.056, 0.072, 0.0], [-0.355, 0.051, 0.064, 0.0]]),
        part(Band, KEELED, &[[-0.16, 0.074, 0.097, 0.0], [-0.26, 0.066, 0.084, 0.0]]),
        part(Accent, DIAMOND, &[[-0.38, 0.008, 0.02, 0.05], [-0.25, 0.026, 0.06, 0.12], [0.0, 0.002, 0.004, 0.26]]),
    ],
];

/// A capsule that fills each of [`LIMBS`].
pub(crate) const LIMB_OUTLINES: [OutlineCapsule; 4] = [
    [[0.0, 0.0, 0.0, 0.09], [0.0, -0.3, 0.0, 0.05]],
    [[0.0, -0.03, 0.0, 0.066], [0.0, -0.32, 0.0, 0.048]],
    [[0.0, -0.08, 0.0, 0.1], [0.0, -0.45, 0.0, 0.058]],
    [[0.0, -0.06, 0.0, 0.074], [0.0, -0.44, -0.02, 0.052]],
];
