//! Names for the indices of the physics skeleton's bones.

use nalgebra::Point3;
use systemflare_physics::skeleton::BONES;
use systemflare_settings::Accent;

/// The root bone. Its joint is at the hips.
pub(crate) const TORSO: usize = 0;
pub(crate) const HEAD: usize = 1;

/// A side of the body. As an index, it selects from any `[left, right]` pair.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Left,
    Right,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// Its direction along the body's X axis.
    pub(crate) const fn sign(self) -> f64 {
        match self {
            Self::Left => -1.0,
            Self::Right => 1.0,
        }
    }

    pub(crate) const fn upper_arm(self) -> usize {
        2 + 2 * self as usize
    }

    pub(crate) const fn forearm(self) -> usize {
        self.upper_arm() + 1
    }

    pub(crate) const fn thigh(self) -> usize {
        6 + 2 * self as usize
    }

    pub(crate) const fn shin(self) -> usize {
        self.thigh() + 1
    }
}

/// A bone without its side. Left and right limbs share a shape.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum BodyPart {
    Torso,
    Head,
    /// The upper arm, forearm, thigh or shin, from 0 to 3.
    Limb(usize),
}

impl BodyPart {
    pub(crate) const ALL: [Self; 6] =
        [Self::Torso, Self::Head, Self::Limb(0), Self::Limb(1), Self::Limb(2), Self::Limb(3)];

    /// The parts that show `accent`. An earned one is on the forearms and the shins too.
    pub(crate) fn accented(accent: Accent) -> &'static [Self] {
        if accent.is_free() {
            &[Self::Torso, Self::Head]
        } else {
            &[Self::Torso, Self::Head, Self::Limb(1), Self::Limb(3)]
        }
    }

    pub(crate) const fn of_bone(bone: usize) -> Self {
        match bone {
            TORSO => Self::Torso,
            HEAD => Self::Head,
            _ => Self::Limb(bone % 2 + if bone < Side::Left.thigh() { 0 } else { 2 }),
        }
    }

    /// Its position in [`Self::ALL`].
    pub(crate) const fn index(self) -> usize {
        match self {
            Self::Torso => 0,
            Self::Head => 1,
            Self::Limb(limb) => 2 + limb,
        }
    }
}

/// The end of a bone that is away from its joint, in the bone's own space.
pub(crate) fn tip(bone: usize) -> Point3<f64> {
    Point3::new(0.0, BONES[bone].length, 0.0)
}
