//! The parts of pads and portals that do not move: plates, frames and surfaces. They are baked into the scenery.

use nalgebra::Vector2;
use systemflare_arena::{Frame, Portal, PortalShape};
use systemflare_core::{Polyhedron, Vec3};
use systemflare_sim::Level;

use super::mesh_builder::{MeshBuilder, SLATE, SurfaceStyle};
use crate::pads::Plate;
use crate::palette::SignalPalette;
use crate::portals::{Surface, color_of, mark_count};

/// The width of a door's frame, in AU.
const FRAME_WIDTH: f64 = 0.42;
/// How far the frame reaches into the opening, so that a sill shows above a floor that it is flush with.
const FRAME_INSET: f64 = 0.05;
const PLATE_FACE: [u8; 3] = [0x12, 0x3A, 0x52];

pub(super) fn add_fixtures(mesh: &mut MeshBuilder, level: &Level, palette: &SignalPalette) {
    for plate in level.arena().pads.iter().filter_map(|pad| Plate::of(pad, level.terrain())) {
        add_plate(mesh, &plate, palette.signals.go);
    }
    for portal in &level.arena().portals {
        let color = palette.remap(color_of(portal));
        for surface in Surface::all_of(portal) {
            add_surface(mesh, &surface, color, portal);
        }
        if portal.shape == PortalShape::Door {
            add_frame(mesh, &portal.volume.frame, portal, color);
            // The other way of a two-way portal has its own.
            if !portal.two_way {
                add_frame(mesh, &portal.exit, portal, color);
            }
        }
    }
}

/// A dark slab with a lit edge, and a smaller one that glows on top of it.
fn add_plate(mesh: &mut MeshBuilder, plate: &Plate, color: [u8; 3]) {
    let [right, front] = plate.halves;
    let slab = |scale: f64, height: f64| {
        let place = |corner: Vec3| (right * corner.x - front * corner.z) * scale + plate.normal * corner.y * height;
        Polyhedron::cuboid(Vec3::repeat(2.0)).transformed(|corner| plate.center + place(corner))
    };
    mesh.add_polyhedron(&slab(1.0, 0.06), SurfaceStyle::flat(SLATE, 0.0).with_trim(color, 0.5, 0.1));
    mesh.add_polyhedron(&slab(0.82, 0.1), SurfaceStyle::flat(PLATE_FACE, 0.25).with_trim(color, 0.25, 0.05));
}

/// A dark pane with a lit rim, seen only from the front. A box has no frame, so its marks go here.
fn add_surface(mesh: &mut MeshBuilder, surface: &Surface, color: [u8; 3], portal: &Portal) {
    let pane = |center: Vector2<f64>, half: Vector2<f64>, lift: f64| {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let vertices = corners.map(|(x, y)| surface.point(center + Vector2::new(x * half.x, y * half.y), lift));
        Polyhedron { vertices: vertices.to_vec(), faces: vec![vec![0, 1, 2, 3]] }
    };
    let half = surface.half;
    let style = SurfaceStyle::flat(color.map(|channel| channel / 4), 0.3).with_trim(color, 0.55, 0.14);
    mesh.add_polyhedron(&pane(Vector2::zeros(), half, 0.0), style);
    if portal.shape == PortalShape::Box && half.min() > 0.4 {
        let size = (half.x / 14.0).min(0.2);
        for offset in mark_offsets(portal) {
            let center = Vector2::new(offset * size * 3.5, half.y - 0.2 - size);
            mesh.add_polyhedron(&pane(center, Vector2::repeat(size), 0.02), SurfaceStyle::flat([0xFF; 3], 0.6));
        }
    }
}

/// Four bars round the opening at `end`, and the portal's marks as diamonds on the top one.
fn add_frame(mesh: &mut MeshBuilder, end: &Frame, portal: &Portal, color: [u8; 3]) {
    let size = portal.volume.size;
    // A frame's forward axis is the mesh's -Z.
    let place = |corner: Vec3| end.center + end.to_world(Vec3::new(corner.x, corner.y, -corner.z));
    let [x, y] = [size.x, size.y].map(|side| side / 2.0 - FRAME_INSET + FRAME_WIDTH / 2.0);
    let (depth, style) = (size.z + 0.3, SurfaceStyle::flat(SLATE, 0.0).with_trim(color, 0.5, 0.05));
    for side in [-1.0, 1.0] {
        let post = (Vec3::x() * x * side, Vec3::new(FRAME_WIDTH, 2.0 * y + FRAME_WIDTH, depth));
        let bar = (Vec3::y() * y * side, Vec3::new((2.0 * x - FRAME_WIDTH).max(0.01), FRAME_WIDTH, depth));
        for (center, sides) in [post, bar] {
            mesh.add_polyhedron(&Polyhedron::cuboid(sides).transformed(|corner| place(center + corner)), style);
        }
    }
    let side = (size.x / 12.0).clamp(0.05, 0.8);
    for offset in mark_offsets(portal) {
        let center = Vec3::new(offset * side * 1.8, y, 0.0);
        let turned = |corner: Vec3| Vec3::new((corner.x - corner.y) * 0.7, (corner.x + corner.y) * 0.7, corner.z);
        let diamond = Polyhedron::cuboid(Vec3::new(side, side, depth + 0.12));
        let style = SurfaceStyle::flat([0xFF; 3], 0.6).with_trim(color, 0.5, side * 0.18);
        mesh.add_polyhedron(&diamond.transformed(|corner| place(center + turned(corner))), style);
    }
}

/// The place of each mark in a row, in steps from its middle.
fn mark_offsets(portal: &Portal) -> impl Iterator<Item = f64> {
    let count = mark_count(portal);
    (0..count).map(move |mark| mark as f64 - (count - 1) as f64 / 2.0)
}
