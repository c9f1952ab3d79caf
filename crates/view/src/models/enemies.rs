//! The meshes of survival's enemies: bright armour on a dark casing, in an inverted hull that outlines it.

use std::f64::consts::TAU;

use systemflare_core::{Polyhedron, Vec3};
use systemflare_settings::SignalColors;
use systemflare_sim::EnemyKind;

use super::enemy_shapes::{Copies, EnemyShape, Paint, Solid};
use super::mesh_builder::{MeshBuilder, SLATE, SurfaceStyle};
use crate::bones::Side;
use crate::math::from_euler;

const CASING: [u8; 3] = [0x24, 0x16, 0x34];
const OUTLINE: [u8; 3] = [0x16, 0x12, 0x2C];

/// Which of an enemy's two sets of meshes is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum EnemyCoat {
    Plain,
    /// Its outline and its lamps glow amber, as it attacks.
    Hot,
}

impl EnemyCoat {
    pub(super) const ALL: [Self; 2] = [Self::Plain, Self::Hot];
}

/// A piece of an enemy that moves as one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum EnemyPart {
    Body,
    LeftLimb,
    RightLimb,
    Rotor,
}

impl EnemyPart {
    const ALL: [Self; 4] = [Self::Body, Self::LeftLimb, Self::RightLimb, Self::Rotor];

    /// Those that `kind` has.
    pub(crate) fn of(kind: EnemyKind) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |part| part.solids(kind).iter().any(|solids| !solids.is_empty()))
    }

    /// What X is multiplied by, in the shape's table and in the angles of a pose.
    pub(crate) fn mirror(self) -> f64 {
        if self == Self::LeftLimb { Side::Left.sign() } else { Side::Right.sign() }
    }

    fn solids(self, kind: EnemyKind) -> &'static [&'static [Solid]] {
        let shape = EnemyShape::of(kind);
        match self {
            Self::Body => shape.body,
            Self::LeftLimb | Self::RightLimb => std::slice::from_ref(&shape.limb),
            Self::Rotor => std::slice::from_ref(&shape.rotor),
        }
    }
}

pub(super) fn add_part(
    mesh: &mut MeshBuilder,
    kind: EnemyKind,
    part: EnemyPart,
    coat: EnemyCoat,
    signals: SignalColors,
) {
    let (lamp, outline, outline_scale) = match coat {
        EnemyCoat::Plain => ([0xFF; 3], SurfaceStyle::flat(OUTLINE, 0.0), 1.0),
        EnemyCoat::Hot => (signals.throw, SurfaceStyle::flat(signals.throw, 0.12), 1.4),
    };
    for solid @ &Solid(paint, ..) in part.solids(kind).iter().copied().flatten() {
        let (style, has_outline) = match paint {
            Paint::Armour => (SurfaceStyle::flat(signals.enemy, 0.07), true),
            Paint::Shield => (SurfaceStyle::flat(SLATE, 0.0).with_trim(signals.enemy, 0.12, 0.1), true),
            Paint::Casing => (SurfaceStyle::flat(CASING, 0.0), false),
            Paint::Lamp => (SurfaceStyle::flat(lamp, 0.2), false),
            Paint::WeakSpot => (SurfaceStyle::flat(signals.go, 0.2), false),
        };
        for shape in copies(solid) {
            let shape = shape.transformed(|corner| mirrored(corner, part.mirror()));
            mesh.add_polyhedron(&shape, style);
            if has_outline {
                mesh.add_inverted_hull(&shape, EnemyShape::of(kind).outline * outline_scale, outline);
            }
        }
    }
}

fn copies(&Solid(_, copies, points): &Solid) -> Vec<Polyhedron> {
    let mut points: Vec<Vec3> = points.iter().map(|&point| point.into()).collect();
    if matches!(copies, Copies::Bridged) {
        let images: Vec<Vec3> = points.iter().filter(|at| at.x != 0.0).map(|&at| mirrored(at, -1.0)).collect();
        points.extend(images);
    }
    let hull = Polyhedron::convex_hull(&points).expect("no solid in the tables is flat");
    match copies {
        Copies::One | Copies::Bridged => vec![hull],
        Copies::Pair => vec![hull.transformed(|corner| mirrored(corner, -1.0)), hull],
        Copies::Ring(count) => {
            let turn = |index| from_euler(0.0, 0.0, TAU * f64::from(index) / f64::from(count));
            (0..count).map(|index| hull.transformed(|corner| turn(index) * corner)).collect()
        }
    }
}

fn mirrored(point: Vec3, sign: f64) -> Vec3 {
    Vec3::new(point.x * sign, point.y, point.z)
}
