//! Every mesh that the game draws, built from convex pieces.

use nalgebra::Isometry3;
use systemflare_core::math::Rotation;
use systemflare_core::{BarrierId, Polyhedron, PropKind, Tuning, Vec3};
use systemflare_physics::skeleton::BONE_COUNT;
use systemflare_scene::{Instance, Layer, MeshId, Renderer};
use systemflare_sim::{Level, PieceId};

use super::mesher::{Finish, Mesher};

/// The colour of ropes, routes and good anchors.
pub(super) const CYAN: [u8; 3] = [0x40, 0xE8, 0xFF];
/// The colour of things to throw.
pub(super) const AMBER: [u8; 3] = [0xFF, 0xB0, 0x20];
/// The colour of enemies.
pub(super) const PINK: [u8; 3] = [0xFF, 0x20, 0x60];
const CERAMIC: [u8; 3] = [0xEC, 0xE6, 0xDE];
const SLATE: [u8; 3] = [0x2A, 0x30, 0x46];
const STEEL: [u8; 3] = [0x5A, 0x62, 0x84];
const CORAL: [u8; 3] = [0xF0, 0x70, 0x4C];

/// Where the rope leaves the gauntlet, from the wrist.
pub(super) const MUZZLE: Vec3 = Vec3::new(0.0, 0.022, -0.034);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Model {
    Terrain,
    Scenery,
    Crate,
    Shard,
    Gauntlet,
    Claw,
    Glove,
    /// Both sides of a figure share their limbs' meshes.
    Bone(usize),
    Barrier(BarrierId),
    Piece(PieceId),
}

impl Model {
    pub(super) fn of_prop(kind: PropKind) -> Self {
        if kind == PropKind::Crate { Self::Crate } else { Self::Shard }
    }

    pub(super) fn of_bone(bone: usize) -> Self {
        Self::Bone(if matches!(bone, 4 | 5 | 8 | 9) { bone - 2 } else { bone })
    }

    fn id(self) -> MeshId {
        let of_barrier = |barrier: BarrierId| (u32::from(barrier.0) + 1) << 8;
        MeshId(match self {
            Self::Terrain => 0,
            Self::Scenery => 1,
            Self::Crate => 2,
            Self::Shard => 3,
            Self::Gauntlet => 4,
            Self::Claw => 5,
            Self::Glove => 6,
            Self::Bone(bone) => 16 + bone as u32,
            Self::Barrier(barrier) => of_barrier(barrier),
            Self::Piece(piece) => of_barrier(piece.barrier) + 1 + piece.index as u32,
        })
    }

    pub(super) fn at(self, layer: Layer, pose: &Isometry3<f64>) -> Instance {
        Instance::new(self.id(), layer, pose.to_homogeneous().cast())
    }
}

pub(super) fn upload(level: &Level, renderer: &mut dyn Renderer) {
    let mut upload = |model: Model, build: &dyn Fn(&mut Mesher)| {
        let mut mesher = Mesher::default();
        build(&mut mesher);
        renderer.upload_mesh(model.id(), &mesher.mesh);
    };
    let blocks =
        |solid| level.arena().blocks.iter().filter(move |block| block.solid == solid && block.barrier.is_none());
    upload(Model::Terrain, &|mesher| blocks(true).for_each(|block| mesher.add_block(block)));
    upload(Model::Scenery, &|mesher| blocks(false).for_each(|block| mesher.add_block(block)));
    upload(Model::Crate, &|mesher| cargo_crate(mesher, level.tuning()));
    upload(Model::Shard, &|mesher| shard(mesher, level.tuning()));
    upload(Model::Gauntlet, &|mesher| arm(mesher, true));
    upload(Model::Glove, &|mesher| arm(mesher, false));
    upload(Model::Claw, &claw);
    for bone in (0..BONE_COUNT).filter(|&bone| Model::of_bone(bone) == Model::Bone(bone)) {
        upload(Model::Bone(bone), &|mesher| limb(mesher, bone));
    }
    for (barrier, block) in level.arena().blocks.iter().filter_map(|block| Some((block.barrier?, block))) {
        let pieces = &level.barriers()[barrier.index()].pieces;
        let cracked = |color| Finish::plain(color, 0.03).trimmed(AMBER, 0.45, 0.03);
        // It is drawn as its pieces, so that the cracks say that it can be broken.
        upload(Model::Barrier(barrier), &|mesher| {
            for piece in pieces {
                mesher.add(
                    &piece.shape.mapped(|corner| piece.rotation * corner + piece.center),
                    cracked(block.material.color.0),
                );
            }
        });
        for (index, piece) in pieces.iter().enumerate() {
            upload(Model::Piece(PieceId { barrier, index }), &|mesher| mesher.add(&piece.shape, cracked(AMBER)));
        }
    }
}

/// One bone of a figure, from its joint.
fn limb(mesher: &mut Mesher, bone: usize) {
    let armour = Finish::glowing(PINK, 0.16).trimmed([0xFF, 0x90, 0xB0], 0.45, 0.008);
    let (suit, visor) = (Finish::plain([0x48, 0x10, 0x30], 0.005), Finish::glowing([0xFF, 0xF0, 0xF4], 0.8));
    // Each part runs between two heights, with its half width, half depth and shift backward at each.
    let parts: &[(Finish, [[f64; 4]; 2])] = match bone {
        0 => &[
            (armour, [[-0.08, 0.13, 0.1, 0.0], [0.08, 0.17, 0.115, 0.0]]),
            (suit, [[0.08, 0.13, 0.09, 0.0], [0.26, 0.14, 0.1, 0.0]]),
            (armour, [[0.22, 0.15, 0.11, 0.0], [0.48, 0.25, 0.15, -0.01]]),
            (armour, [[0.48, 0.25, 0.15, -0.01], [0.57, 0.15, 0.1, 0.0]]),
            (suit, [[0.2, 0.09, 0.05, 0.15], [0.52, 0.14, 0.07, 0.19]]),
            (visor, [[0.36, 0.015, 0.01, -0.135], [0.45, 0.05, 0.01, -0.16]]),
        ],
        1 => &[
            (suit, [[-0.03, 0.055, 0.055, 0.0], [0.05, 0.055, 0.055, 0.0]]),
            (armour, [[0.03, 0.07, 0.09, -0.03], [0.16, 0.115, 0.135, 0.0]]),
            (armour, [[0.16, 0.115, 0.135, 0.0], [0.28, 0.07, 0.11, 0.04]]),
            (visor, [[0.115, 0.085, 0.05, -0.09], [0.175, 0.1, 0.05, -0.09]]),
        ],
        2 => &[
            (armour, [[0.08, 0.07, 0.08, 0.0], [-0.11, 0.095, 0.1, 0.0]]),
            (suit, [[-0.1, 0.058, 0.062, 0.0], [-0.32, 0.048, 0.052, 0.0]]),
        ],
        3 => &[
            (armour, [[0.02, 0.055, 0.06, 0.0], [-0.24, 0.075, 0.075, 0.0]]),
            (suit, [[-0.24, 0.045, 0.05, 0.0], [-0.36, 0.055, 0.06, 0.0]]),
        ],
        6 => &[
            (armour, [[0.0, 0.1, 0.11, 0.0], [-0.36, 0.078, 0.088, 0.0]]),
            (suit, [[-0.36, 0.06, 0.065, 0.0], [-0.48, 0.06, 0.065, 0.0]]),
        ],
        _ => &[
            (armour, [[0.03, 0.075, 0.095, -0.015], [-0.38, 0.055, 0.06, 0.0]]),
            (suit, [[-0.38, 0.058, 0.07, -0.01], [-0.49, 0.07, 0.14, -0.06]]),
        ],
    };
    for (finish, ends) in parts {
        let [from, to] = ends.map(|[height, wide, deep, back]| ([0.0, back, height], [wide, deep]));
        mesher.add(&bar(from, to).mapped(|corner| corner.xzy()), *finish);
    }
}

/// A bar with cut corners between two sections, each given as its centre and its half width and height.
fn bar(from: ([f64; 3], [f64; 2]), to: ([f64; 3], [f64; 2])) -> Polyhedron {
    const CUT: f64 = 0.55;
    let outline =
        [(1.0, CUT), (CUT, 1.0), (-CUT, 1.0), (-1.0, CUT), (-1.0, -CUT), (-CUT, -1.0), (CUT, -1.0), (1.0, -CUT)];
    let section = |(center, [wide, high]): ([f64; 3], [f64; 2])| {
        outline.map(|(x, y)| Vec3::from(center) + Vec3::new(x * wide, y * high, 0.0))
    };
    Polyhedron::loft(&section(from), &section(to))
}

fn cargo_crate(mesher: &mut Mesher, tuning: &Tuning) {
    let body = tuning.prop(PropKind::Crate);
    let size = Vec3::new(body.width, body.width, body.length);
    mesher.add(&Polyhedron::cuboid(size * 0.94), Finish::glowing(AMBER, 0.3).trimmed(SLATE, 0.0, body.width * 0.1));
    for corner in Polyhedron::cuboid(size * 0.74).vertices {
        mesher.add(&Polyhedron::cuboid(size * 0.26).mapped(|point| point + corner), Finish::plain(SLATE, 0.015));
    }
}

fn shard(mesher: &mut Mesher, tuning: &Tuning) {
    let body = tuning.prop(PropKind::Shard);
    let section = |z: f64, width: f64| {
        [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)]
            .map(|(x, y)| Vec3::new(x * width * body.width, y * width * body.width, z * body.length))
    };
    let finish = Finish::glowing(AMBER, 0.4).trimmed([0xFF, 0xF0, 0xC0], 0.6, body.width * 0.05);
    mesher.add(&Polyhedron::loft(&section(-0.5, 0.01), &section(0.25, 0.6)), finish);
    mesher.add(&Polyhedron::loft(&section(0.25, 0.6), &section(0.5, 0.15)), finish);
}

/// A forearm and fist along -Z from the wrist, with the launcher on top if it is the left.
fn arm(mesher: &mut Mesher, left: bool) {
    let [ceramic, slate, steel, coral] = [CERAMIC, SLATE, STEEL, CORAL].map(|color| Finish::plain(color, 0.0005));
    let light = Finish::glowing(CYAN, 0.55);
    let parts = [
        // The sleeve, its armour and the cuff.
        (bar(([0.0, -0.012, 0.26], [0.03, 0.028]), ([0.0, 0.0, 0.0], [0.014, 0.012])), slate),
        (bar(([0.0, 0.0, 0.11], [0.025, 0.022]), ([0.0, 0.001, 0.022], [0.0185, 0.0165])), ceramic),
        (bar(([0.0, 0.001, 0.04], [0.0203, 0.018]), ([0.0, 0.001, 0.034], [0.0198, 0.0176])), coral),
        (bar(([0.0, 0.0, 0.016], [0.0175, 0.0155]), ([0.0, 0.0, 0.008], [0.017, 0.015])), steel),
        // The back of the hand, its plate and the thumb.
        (bar(([0.0, -0.001, 0.002], [0.013, 0.01]), ([0.0, -0.003, -0.03], [0.0185, 0.011])), slate),
        (bar(([0.0, 0.008, -0.002], [0.011, 0.003]), ([0.0, 0.007, -0.028], [0.0165, 0.003])), ceramic),
        (bar(([0.013, -0.005, -0.004], [0.007, 0.006]), ([0.0225, -0.007, -0.026], [0.005, 0.005])), slate),
        (bar(([0.0225, -0.007, -0.025], [0.005, 0.005]), ([0.0175, -0.011, -0.041], [0.004, 0.004])), steel),
    ];
    // Housing, barrel, muzzle ring and two lights.
    let launcher = [
        (bar(([0.0, 0.023, 0.085], [0.012, 0.007]), ([0.0, 0.021, 0.012], [0.011, 0.0085])), slate),
        (bar(([0.0, 0.029, 0.07], [0.007, 0.003]), ([0.0, 0.029, 0.016], [0.0065, 0.0025])), ceramic),
        (bar(([0.0, 0.022, 0.014], [0.0068, 0.0068]), ([0.0, 0.022, -0.03], [0.0052, 0.0052])), steel),
        (bar(([0.0, 0.022, -0.02], [0.0068, 0.0068]), ([0.0, 0.022, -0.023], [0.0068, 0.0068])), light),
        (bar(([0.0115, 0.023, 0.068], [0.001, 0.0014]), ([0.011, 0.022, 0.02], [0.001, 0.0014])), light),
        (bar(([0.0, 0.0315, 0.05], [0.0014, 0.001]), ([0.0, 0.031, 0.022], [0.0014, 0.001])), light),
    ];
    for (shape, finish) in parts.iter().chain(launcher.iter().filter(|_| left)) {
        mesher.add(
            &shape.mapped(|corner| Vec3::new(if left { corner.x } else { -corner.x }, corner.y, corner.z)),
            *finish,
        );
    }
    for finger in [-0.0138, -0.0046, 0.0046, 0.0138] {
        mesher.add(
            &bar(([finger, 0.002, -0.028], [0.0043, 0.0055]), ([finger, -0.003, -0.043], [0.0042, 0.0052])),
            steel,
        );
        mesher.add(&bar(([finger, -0.011, -0.033], [0.004, 0.008]), ([finger, -0.009, -0.044], [0.004, 0.007])), slate);
    }
}

/// The hook itself, as it sits in the launcher: a spike and three prongs.
fn claw(mesher: &mut Mesher) {
    let spike = bar(([0.0, 0.0, 0.004], [0.0036, 0.0036]), ([0.0, 0.0, -0.026], [0.0003, 0.0003]));
    mesher.add(&spike.mapped(|point| point + MUZZLE), Finish::glowing(CYAN, 0.45));
    let prong = [
        bar(([0.0, 0.003, 0.002], [0.0016, 0.002]), ([0.0, 0.0115, -0.009], [0.0014, 0.002])),
        bar(([0.0, 0.0115, -0.009], [0.0014, 0.002]), ([0.0, 0.007, -0.025], [0.0002, 0.0003])),
    ];
    for third in 0..3 {
        let turn = Rotation::from_axis_angle(&Vec3::z_axis(), f64::from(third) * std::f64::consts::TAU / 3.0);
        for piece in &prong {
            mesher.add(&piece.mapped(|point| turn * point + MUZZLE), Finish::plain(CERAMIC, 0.0003));
        }
    }
}
