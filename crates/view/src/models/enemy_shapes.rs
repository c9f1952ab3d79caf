//! The shapes of survival's enemies, as tables of convex solids. The unit is an enemy's radius, and -Z is ahead.
//!
//! Each kind has an outline of its own: three blades, a fork, a slab, a pair of wings, and a horned slab under a halo.

use systemflare_sim::EnemyKind;

use self::Copies::{Bridged, One, Pair, Ring};
use self::Paint::{Armour, Casing, Lamp, Shield, WeakSpot};

#[derive(Debug, Clone, Copy)]
pub(super) enum Paint {
    Armour,
    Casing,
    Lamp,
    Shield,
    WeakSpot,
}

/// How a solid's points are repeated.
#[derive(Debug, Clone, Copy)]
pub(super) enum Copies {
    One,
    /// One solid round the points and their mirror images in X.
    Bridged,
    /// The solid and its mirror image in X.
    Pair,
    /// This many, evenly round Z.
    Ring(u32),
}

/// The convex hull of its points.
pub(super) struct Solid(pub(super) Paint, pub(super) Copies, pub(super) &'static [[f64; 3]]);

pub(crate) struct EnemyShape {
    pub(super) body: &'static [&'static [Solid]],
    /// The right arm, wing or half of a shield, about its joint. The left is its mirror image.
    pub(super) limb: &'static [Solid],
    pub(crate) limb_joint: [f64; 3],
    /// What spins round Z, about its hub.
    pub(super) rotor: &'static [Solid],
    pub(crate) rotor_hub: [f64; 3],
    /// Where it glints before an attack.
    pub(crate) eye: [f64; 3],
    /// The height of its highest point.
    pub(crate) top: f64,
    /// The width of its dark outline. A smaller enemy needs a larger share of its radius.
    pub(super) outline: f64,
}

impl EnemyShape {
    pub(crate) const fn of(kind: EnemyKind) -> &'static Self {
        match kind {
            EnemyKind::Swarmer => &SWARMER,
            EnemyKind::Thrower => &THROWER,
            EnemyKind::Brute => &BRUTE,
            EnemyKind::Flyer => &FLYER,
            EnemyKind::Colossus => &COLOSSUS,
        }
    }
}

#[rustfmt::skip]
const SWARMER: EnemyShape = EnemyShape {
    body: &[&[
        Solid(Armour, Bridged, &[[0.62, 0.0, -0.4], [0.0, 0.62, -0.4], [0.0, -0.62, -0.4], [0.8, 0.0, 0.0],
            [0.0, 0.8, 0.0], [0.0, -0.8, 0.0], [0.0, 0.0, 1.35]]),
        Solid(Casing, Bridged, &[[0.56, 0.0, -0.4], [0.0, 0.56, -0.4], [0.0, -0.56, -0.4], [0.0, 0.0, -0.62]]),
        Solid(Lamp, Bridged, &[[0.36, 0.1, -0.48], [0.0, -0.24, -0.52], [0.0, 0.04, -0.85]]),
    ]],
    limb: &[],
    limb_joint: [0.0; 3],
    rotor: &[Solid(Armour, Ring(3), &[[0.42, 0.35, 0.05], [-0.45, 0.35, 0.05], [0.0, 0.5, 0.5], [-0.3, 1.0, -0.05],
        [0.55, 1.4, -0.3]])],
    rotor_hub: [0.0; 3],
    eye: [0.0, 0.0, -0.9],
    top: 1.5,
    outline: 0.085,
};

#[rustfmt::skip]
const THROWER: EnemyShape = EnemyShape {
    body: &[&[
        Solid(Armour, Bridged, &[[0.66, 0.55, -0.3], [0.66, 0.55, 0.35], [0.0, 0.45, -0.6], [0.26, -0.35, -0.22],
            [0.26, -0.35, 0.22]]),
        Solid(Casing, Bridged, &[[0.2, -0.2, -0.18], [0.2, -0.2, 0.18], [0.2, -0.7, -0.18], [0.2, -0.7, 0.18]]),
        Solid(Armour, Bridged, &[[0.48, -0.62, 0.0], [0.0, -0.62, -0.42], [0.0, -0.62, 0.42], [0.0, -1.8, 0.0]]),
        Solid(Casing, Bridged, &[[0.3, 0.55, -0.26], [0.3, 0.55, 0.26], [0.26, 1.05, -0.26], [0.26, 1.05, 0.2],
            [0.0, 1.25, 0.0]]),
        Solid(Lamp, Bridged, &[[0.24, 0.98, -0.26], [0.0, 0.64, -0.26], [0.0, 0.88, -0.46]]),
    ]],
    limb: &[
        Solid(Casing, One, &[[-0.1, 0.1, -0.16], [-0.1, 0.1, 0.16], [0.0, -0.2, 0.0], [0.5, 0.6, -0.14],
            [0.5, 0.6, 0.14], [0.68, 0.4, 0.0]]),
        Solid(Armour, One, &[[0.62, 0.25, 0.0], [0.3, 0.85, 0.0], [0.9, 0.95, 0.0], [0.6, 0.9, -0.3],
            [0.6, 0.9, 0.3], [0.25, 2.25, 0.0]]),
    ],
    limb_joint: [0.62, 0.4, 0.0],
    rotor: &[],
    rotor_hub: [0.0; 3],
    eye: [0.0, 0.88, -0.5],
    top: 2.65,
    outline: 0.08,
};

#[rustfmt::skip]
const HEAVY_BODY: &[Solid] = &[
    Solid(Armour, Bridged, &[[0.78, 0.72, -0.45], [0.78, 0.72, 0.35], [0.5, -0.8, -0.35], [0.5, -0.8, 0.35],
        [0.0, 0.95, 0.0]]),
    Solid(Casing, Bridged, &[[0.34, 0.7, -0.75], [0.3, 1.16, -0.62], [0.3, 1.16, -0.1], [0.34, 0.7, 0.0]]),
    Solid(Lamp, Bridged, &[[0.28, 1.08, -0.66], [0.26, 0.96, -0.69], [0.0, 0.86, -0.82], [0.0, 1.0, -0.8],
        [0.0, 0.95, -0.5]]),
    Solid(Casing, Bridged, &[[0.66, 0.05, 0.35], [0.0, 0.82, 0.35], [0.0, -0.76, 0.35], [0.58, 0.05, 0.48],
        [0.0, 0.72, 0.48], [0.0, -0.66, 0.48]]),
    Solid(WeakSpot, Bridged, &[[0.46, 0.05, 0.48], [0.0, 0.6, 0.48], [0.0, -0.52, 0.48], [0.0, 0.05, 1.0]]),
];

/// It reaches round the side, as far as the rules' shield does.
#[rustfmt::skip]
const HALF_SHIELD: &[Solid] = &[
    Solid(Shield, One, &[[-0.73, 0.66, -0.85], [-0.73, -0.92, -0.85], [0.25, 0.84, -0.55], [0.25, -0.72, -0.55],
        [-0.73, 0.66, -0.7], [-0.73, -0.92, -0.7], [0.25, 0.84, -0.4], [0.25, -0.72, -0.4]]),
    Solid(Shield, One, &[[0.3, 0.84, -0.5], [0.3, -0.72, -0.5], [0.55, 0.7, 0.5], [0.55, -0.5, 0.5],
        [0.16, 0.84, -0.46], [0.16, -0.72, -0.46], [0.41, 0.7, 0.52], [0.41, -0.5, 0.52]]),
    Solid(Armour, One, &[[-0.55, -0.55, -0.79], [-0.55, 0.0, -0.79], [0.08, 0.55, -0.59], [0.08, 0.0, -0.59],
        [-0.25, 0.0, -1.1]]),
];

const BRUTE: EnemyShape = EnemyShape {
    body: &[HEAVY_BODY],
    limb: HALF_SHIELD,
    limb_joint: [0.75, 0.0, -0.3],
    rotor: &[],
    rotor_hub: [0.0; 3],
    eye: [0.0, 0.98, -0.9],
    top: 1.2,
    outline: 0.055,
};

#[rustfmt::skip]
const COLOSSUS: EnemyShape = EnemyShape {
    body: &[HEAVY_BODY, &[
        Solid(Armour, Pair, &[[0.28, 0.8, -0.55], [0.28, 0.8, -0.05], [0.28, 1.15, -0.3], [1.45, 1.15, -0.4],
            [1.15, 1.5, -0.6], [1.15, 1.5, -0.2]]),
        Solid(Armour, Pair, &[[1.45, 1.15, -0.4], [1.15, 1.5, -0.6], [1.15, 1.5, -0.2], [1.62, 1.6, -0.45],
            [1.3, 2.7, -0.75]]),
    ]],
    rotor: &[
        Solid(Armour, Ring(8), &[[0.15, 0.4, 0.0], [-0.15, 0.4, 0.0], [0.0, 0.4, 0.14], [0.0, 0.85, 0.0]]),
        Solid(Lamp, Bridged, &[[0.22, 0.0, 0.0], [0.0, 0.22, 0.0], [0.0, -0.22, 0.0], [0.0, 0.0, 0.2],
            [0.0, 0.0, -0.2]]),
    ],
    rotor_hub: [0.0, 1.95, -0.1],
    top: 2.8,
    outline: 0.035,
    ..BRUTE
};

#[rustfmt::skip]
const FLYER: EnemyShape = EnemyShape {
    body: &[&[
        Solid(Armour, Bridged, &[[0.0, 0.25, -1.1], [0.6, 0.05, -0.2], [0.0, 0.55, 0.0], [0.0, -0.45, 0.1],
            [0.0, 0.0, 1.2]]),
        Solid(Casing, Bridged, &[[0.44, -0.15, -0.55], [0.0, 0.15, -0.8], [0.0, -0.72, -0.5], [0.0, -0.3, 0.3]]),
        Solid(Lamp, Bridged, &[[0.28, -0.18, -0.62], [0.0, 0.02, -0.76], [0.0, -0.54, -0.58], [0.0, -0.28, -1.05]]),
        Solid(Casing, Pair, &[[0.05, 0.12, 0.6], [0.35, 0.0, 0.4], [0.1, -0.18, 0.6], [0.5, -0.5, 2.2]]),
    ]],
    limb: &[
        Solid(Armour, One, &[[0.0, 0.15, -0.55], [0.0, -0.2, -0.3], [0.0, 0.0, 0.6], [1.15, 0.7, -0.75],
            [1.15, 0.5, 0.45], [1.15, 0.2, -0.3]]),
        Solid(Armour, One, &[[1.15, 0.7, -0.75], [1.15, 0.5, 0.45], [1.15, 0.2, -0.3], [2.55, -0.3, 0.55]]),
    ],
    limb_joint: [0.4, 0.1, 0.0],
    rotor: &[],
    rotor_hub: [0.0; 3],
    eye: [0.0, -0.28, -1.1],
    top: 1.0,
    outline: 0.09,
};
