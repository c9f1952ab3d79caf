//! Every mesh that the game draws, built from convex pieces.

use nalgebra::Isometry3;
use systemflare_core::math::Rotation;
use systemflare_core::{Polyhedron, PropKind, Tuning, Vec3};
use systemflare_scene::{Instance, Layer, MeshId, Renderer};
use systemflare_sim::Level;

use super::mesher::{Finish, Mesher};

/// The colour of ropes, routes and good anchors.
pub(super) const CYAN: [u8; 3] = [0x40, 0xE8, 0xFF];
/// The colour of things to throw.
pub(super) const AMBER: [u8; 3] = [0xFF, 0xB0, 0x20];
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
}

impl Model {
    pub(super) fn of_prop(kind: PropKind) -> Self {
        if kind == PropKind::Crate { Self::Crate } else { Self::Shard }
    }

    pub(super) fn at(self, layer: Layer, pose: &Isometry3<f64>) -> Instance {
        Instance::new(MeshId(self as u32), layer, pose.to_homogeneous().cast())
    }
}

pub(super) fn upload(level: &Level, renderer: &mut dyn Renderer) {
    let mut upload = |model: Model, build: &dyn Fn(&mut Mesher)| {
        let mut mesher = Mesher::default();
        build(&mut mesher);
        renderer.upload_mesh(MeshId(model as u32), &mesher.mesh);
    };
    let blocks = |solid| level.arena().blocks.iter().filter(move |block| block.solid == solid);
    upload(Model::Terrain, &|mesher| blocks(true).for_each(|block| mesher.add_block(block)));
    upload(Model::Scenery, &|mesher| blocks(false).for_each(|block| mesher.add_block(block)));
    upload(Model::Crate, &|mesher| cargo_crate(mesher, level.tuning()));
    upload(Model::Shard, &|mesher| shard(mesher, level.tuning()));
    upload(Model::Gauntlet, &gauntlet);
    upload(Model::Claw, &claw);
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

/// A forearm and fist along -Z from the wrist, with the launcher on top.
fn gauntlet(mesher: &mut Mesher) {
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
        // The launcher: housing, barrel, muzzle ring and two lights.
        (bar(([0.0, 0.023, 0.085], [0.012, 0.007]), ([0.0, 0.021, 0.012], [0.011, 0.0085])), slate),
        (bar(([0.0, 0.029, 0.07], [0.007, 0.003]), ([0.0, 0.029, 0.016], [0.0065, 0.0025])), ceramic),
        (bar(([0.0, 0.022, 0.014], [0.0068, 0.0068]), ([0.0, 0.022, -0.03], [0.0052, 0.0052])), steel),
        (bar(([0.0, 0.022, -0.02], [0.0068, 0.0068]), ([0.0, 0.022, -0.023], [0.0068, 0.0068])), light),
        (bar(([0.0115, 0.023, 0.068], [0.001, 0.0014]), ([0.011, 0.022, 0.02], [0.001, 0.0014])), light),
        (bar(([0.0, 0.0315, 0.05], [0.0014, 0.001]), ([0.0, 0.031, 0.022], [0.0014, 0.001])), light),
    ];
    for (shape, finish) in &parts {
        mesher.add(shape, *finish);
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
