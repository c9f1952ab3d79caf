//! Triangulates convex solids, with the panel coordinates and edge distances that renderers draw patterns and trim by.

use systemflare_arena::{Block, Material, SurfacePattern};
use systemflare_core::math::{UP, direction, reject, with_length};
use systemflare_core::{Polyhedron, Vec3};
use systemflare_scene::{Marking, Mesh, Vertex};
use systemflare_settings::ColorVision;

use super::coplanar;
use super::loft::Loft;
use crate::math::to_f32;
use crate::palette::SignalPalette;

/// The dark colour of frames and casings.
pub(super) const SLATE: [u8; 3] = [0x2A, 0x30, 0x46];
/// The nominal width in AU. Panels are stretched so that a whole number fit each face.
const PANEL_WIDTH: f64 = 4.0;
/// The edge distance that stands for an edge with no trim.
const NO_EDGE: f32 = 1000.0;

/// A surface's colour, edge trim and pattern. Each colour's fourth channel is its glow.
#[derive(Debug, Clone, Copy)]
pub(super) struct SurfaceStyle {
    color: [u8; 4],
    trim: [u8; 4],
    trim_width: f64,
    marking: Marking,
}

impl SurfaceStyle {
    /// One colour, with lighter edges `bevel` wide.
    pub(super) fn bevelled(color: [u8; 3], bevel: f64) -> Self {
        let edge_color = color.map(|channel| channel + (255 - channel) / 4).map(|channel| channel.saturating_add(14));
        Self {
            color: with_glow(color, 0.0),
            trim: with_glow(edge_color, 0.02),
            trim_width: bevel,
            marking: Marking::Plain,
        }
    }

    /// One colour with no trim.
    pub(super) const fn flat(color: [u8; 3], glow: f64) -> Self {
        Self { color: with_glow(color, glow), trim: with_glow(color, glow), trim_width: 1.0, marking: Marking::Plain }
    }

    pub(super) fn with_trim(self, color: [u8; 3], glow: f64, width: f64) -> Self {
        Self { trim: with_glow(color, glow), trim_width: width, ..self }
    }

    fn of_material(material: &Material, palette: &SignalPalette) -> Self {
        let color = palette.remap(material.color.0);
        let base = if material.glow > 0.0 { Self::flat(color, material.glow) } else { Self::bevelled(color, 0.09) };
        let marking = match material.pattern {
            SurfacePattern::Panels => Marking::Panels,
            SurfacePattern::Lane => Marking::Chevrons,
            SurfacePattern::Hazard => Marking::Stripes,
            SurfacePattern::Cells => Marking::Cells,
            SurfacePattern::Plain => Marking::Plain,
            SurfacePattern::Bricks => Marking::Bricks,
            SurfacePattern::Planks => Marking::Planks,
            SurfacePattern::Hex => Marking::Hexagons,
            SurfacePattern::Rock => Marking::Rock,
            SurfacePattern::Foliage => Marking::Foliage,
            SurfacePattern::Glass => Marking::Glass,
            SurfacePattern::Ribs => Marking::Ribs,
            SurfacePattern::Checker => Marking::Checker,
            SurfacePattern::Plates => Marking::Plates,
            SurfacePattern::Sand => Marking::Sand,
            SurfacePattern::Windows => Marking::Windows,
        };
        Self {
            marking,
            ..material.trim.map_or(base, |trim| base.with_trim(palette.remap(trim.0), material.trim_glow, 0.24))
        }
    }

    /// Whether its pattern keeps its true size and runs on over the next block, instead of being fitted to each face.
    fn is_world_aligned(self) -> bool {
        use Marking::{Bricks, Checker, Foliage, Hexagons, Planks, Rock, Sand};
        matches!(self.marking, Bricks | Planks | Hexagons | Rock | Foliage | Checker | Sand)
    }

    /// The windows' trim colour is that of their light, so they have none along the edges.
    fn has_edge_trim(self) -> bool {
        self.trim != self.color && self.marking != Marking::Windows
    }
}

const fn with_glow([red, green, blue]: [u8; 3], glow: f64) -> [u8; 4] {
    [red, green, blue, (glow * 255.0) as u8]
}

/// A square of `material`, `side` AU wide, that stands on the origin's XY plane and faces +Z. It has no seam where
/// copies of it meet, so a picture of it can be tiled.
pub fn material_swatch(material: &Material, side: f64) -> Mesh {
    let style = SurfaceStyle::of_material(material, &SignalPalette::new(ColorVision::Standard));
    // An even count, since staggered rows repeat in twos.
    let fitted = |per_panel: f32| ((side / PANEL_WIDTH) as f32 * per_panel / 2.0).ceil() * 2.0 / per_panel;
    let panels = style.marking.tiling().per_panel.map(fitted);
    let corners = [(0.0, 0.0), (side, 0.0), (side, side), (0.0, side)].map(|(x, y)| Vec3::new(x, y, 0.0));
    let face = PanelledFace::new(corners.to_vec(), vec![material.trim.is_some(); 4], Vec3::z(), UP);
    let vertex = |corner: Vec3| Vertex {
        panel: [0, 1].map(|axis| (corner[axis] / side) as f32 * panels[axis]),
        panels,
        marking: style.marking as u32,
        ..face.vertex(corner, 0, style)
    };
    let mut builder = MeshBuilder::default();
    builder.add_fan(corners.into_iter().map(vertex));
    builder.finish()
}

#[derive(Default)]
pub(super) struct MeshBuilder {
    mesh: Mesh,
}

impl MeshBuilder {
    pub(super) fn finish(self) -> Mesh {
        self.mesh
    }

    /// `is_culled` has a flag for each of the block's faces, and `layer` is from [`coplanar::layers`].
    pub(super) fn add_block(&mut self, block: &Block, is_culled: &[bool], layer: u8, palette: &SignalPalette) {
        let style = |face: usize| SurfaceStyle::of_material(block.face_material(face), palette);
        let inflated = (layer > 0).then(|| coplanar::inflated(&block.shape, layer));
        self.add_faces(inflated.as_ref().unwrap_or(&block.shape), style, block.forward, &block.hidden_faces, is_culled);
    }

    pub(super) fn add_polyhedron(&mut self, shape: &Polyhedron, style: SurfaceStyle) {
        self.add_faces(shape, |_| style, -Vec3::z(), &[], &[]);
    }

    /// Outlines `shape` with a copy that is about `width` larger and inside out, so that only its far side is drawn.
    pub(super) fn add_inverted_hull(&mut self, shape: &Polyhedron, width: f64, style: SurfaceStyle) {
        let mut outward = vec![Vec3::zeros(); shape.vertices.len()];
        for face in &shape.faces {
            for &corner in face {
                outward[corner] += shape.face_normal(face);
            }
        }
        let grown = |&corner: &usize| shape.vertices[corner] + with_length(outward[corner], 1.5 * width);
        for face in &shape.faces {
            let corners = face.iter().rev().map(grown).collect();
            let inside_out = PanelledFace::new(corners, vec![false; face.len()], -shape.face_normal(face), -Vec3::z());
            self.add_face(&inside_out, style);
        }
    }

    pub(super) fn add_loft(&mut self, loft: &Loft, style: SurfaceStyle) {
        let last = loft.rings.len() - 2;
        for (index, pair) in loft.rings.windows(2).enumerate() {
            // Faces 0 and 1 are the caps, which are seams except at the loft's two ends.
            let seams: Vec<usize> =
                [(index > 0).then_some(0), (index < last).then_some(1)].into_iter().flatten().collect();
            self.add_faces(&Polyhedron::loft(&pair[0], &pair[1]), |_| style, -Vec3::z(), &seams, &[]);
        }
    }

    /// Skips culled faces, and the `seams` at which this part of a shape meets another. A seam's edges get no trim.
    fn add_faces(
        &mut self,
        shape: &Polyhedron,
        style: impl Fn(usize) -> SurfaceStyle,
        forward: Vec3,
        seams: &[usize],
        is_culled: &[bool],
    ) {
        let is_seam =
            |a: usize, b: usize| seams.iter().any(|&seam| [a, b].iter().all(|end| shape.faces[seam].contains(end)));
        let is_visible = |index: usize| !seams.contains(&index) && is_culled.get(index) != Some(&true);
        for (index, face) in shape.faces.iter().enumerate().filter(|(index, _)| is_visible(*index)) {
            let corners: Vec<Vec3> = face.iter().map(|&index| shape.vertices[index]).collect();
            let has_trim = (0..face.len()).map(|edge| !is_seam(face[edge], face[(edge + 1) % face.len()])).collect();
            self.add_face(&PanelledFace::new(corners, has_trim, shape.face_normal(face), forward), style(index));
        }
    }

    fn add_face(&mut self, face: &PanelledFace, style: SurfaceStyle) {
        let (corners, count) = (&face.corners, face.corners.len());
        if count <= 4 || !style.has_edge_trim() {
            return self.add_fan(corners.iter().map(|&corner| face.vertex(corner, 0, style)));
        }
        // A vertex holds distances to only four edges, so a face with more is cut into a slice for each edge.
        let center = corners.iter().sum::<Vec3>() / count as f64;
        for edge in 0..count {
            let slice = [center, corners[edge], corners[(edge + 1) % count]];
            self.add_fan(slice.into_iter().map(|corner| face.vertex(corner, edge + count - 1, style)));
        }
    }

    fn add_fan(&mut self, vertices: impl Iterator<Item = Vertex>) {
        let first = self.mesh.vertices.len() as u32;
        self.mesh.vertices.extend(vertices);
        self.mesh.indices.extend((first + 2..self.mesh.vertices.len() as u32).flat_map(|last| [first, last - 1, last]));
    }
}

struct PanelledFace {
    corners: Vec<Vec3>,
    /// For each edge, whether it gets trim.
    has_trim: Vec<bool>,
    normal: Vec3,
    /// The panel axes, across and along the face: each one's direction, the face's minimum on it, and its extent.
    axes: [(Vec3, f64, f64); 2],
}

impl PanelledFace {
    fn new(corners: Vec<Vec3>, has_trim: Vec<bool>, normal: Vec3, forward: Vec3) -> Self {
        // Panels on a wall stand upright, and those on a floor follow the block.
        let guides = if normal.y.abs() < 0.5 && forward.y.abs() < 1e-6 { [UP, forward] } else { [forward, UP] };
        let along = guides.into_iter().find_map(|guide| direction(reject(guide, normal))).unwrap_or(Vec3::x());
        let axes = [along.cross(&normal), along].map(|axis| {
            let projections = corners.iter().map(|corner| corner.dot(&axis));
            let start = projections.clone().fold(f64::INFINITY, f64::min);
            (axis, start, (projections.fold(f64::NEG_INFINITY, f64::max) - start).max(1e-6))
        });
        Self { corners, has_trim, normal, axes }
    }

    fn vertex(&self, position: Vec3, first_edge: usize, style: SurfaceStyle) -> Vertex {
        let count = self.corners.len();
        let from_edge = |offset: usize| {
            let edge = (first_edge + offset) % count;
            let (from, to) = (self.corners[edge], self.corners[(edge + 1) % count]);
            let has_trim = self.has_trim[edge] && style.marking != Marking::Windows;
            let inward = direction(self.normal.cross(&(to - from))).filter(|_| has_trim);
            inward.map_or(NO_EDGE, |inward| ((position - from).dot(&inward) / style.trim_width) as f32)
        };
        let [(panel_across, panels_across), (panel_along, panels_along)] = [0, 1].map(|index| {
            let (axis, start, extent) = self.axes[index];
            if style.is_world_aligned() {
                return (position.dot(&axis) / PANEL_WIDTH, 0.0);
            }
            let tiles_per_panel = f64::from(style.marking.tiling().per_panel[index]).max(1.0);
            let panels = (extent / PANEL_WIDTH * tiles_per_panel).round().max(1.0) / tiles_per_panel;
            ((position.dot(&axis) - start) / extent * panels, panels)
        });
        let suits_face = if style.marking == Marking::Chevrons {
            self.normal.y > 0.5
        } else {
            style.marking != Marking::Windows || self.normal.y.abs() < 0.5
        };
        let marking = if suits_face { style.marking } else { Marking::Panels };
        Vertex {
            position: to_f32(position).into(),
            normal: to_f32(self.normal).into(),
            panel: [panel_across as f32, panel_along as f32],
            panels: [panels_across as f32, panels_along as f32],
            edges: std::array::from_fn(from_edge),
            color: style.color,
            trim: style.trim,
            marking: marking as u32,
        }
    }
}
