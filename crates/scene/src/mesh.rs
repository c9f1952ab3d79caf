//! Indexed triangle meshes, and their vertex format.

use bytemuck::{Pod, Zeroable};

/// A mesh that has been uploaded. Whoever uploads it picks the number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MeshId(pub u32);

/// An indexed triangle list. Front faces are anticlockwise, and back faces are culled. Each triangle is flat shaded:
/// its vertices share their normal, colours and marking.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Mesh {
    /// What `indices` refers to.
    pub vertices: Vec<Vertex>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
}

/// The procedural pattern on a face. [`Marking::tiling`] has the numbers to draw it by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Marking {
    /// No pattern.
    Plain = 0,
    /// A seam at each whole number of [`Vertex::panel`].
    Panels = 1,
    /// Panels, and chevrons that point toward the higher second coordinate.
    Chevrons = 2,
    /// Diagonal stripes in the trim colour.
    Stripes = 3,
    /// A fine glossy grid.
    Cells = 4,
    /// Courses of brick.
    Bricks = 5,
    /// Long boards.
    Planks = 6,
    /// Six-sided tiles.
    Hexagons = 7,
    /// Uneven strata.
    Rock = 8,
    /// Overlapping leaves.
    Foliage = 9,
    /// Glossy panes with bright bars.
    Glass = 10,
    /// Corrugations along the face.
    Ribs = 11,
    /// Light and dark squares.
    Checker = 12,
    /// Riveted plates.
    Plates = 13,
    /// Ripples.
    Sand = 14,
    /// Windows, some of them lit in the trim colour.
    Windows = 15,
}

impl Marking {
    /// Every marking, at the index of its number.
    pub const ALL: &[Self] = &[
        Self::Plain,
        Self::Panels,
        Self::Chevrons,
        Self::Stripes,
        Self::Cells,
        Self::Bricks,
        Self::Planks,
        Self::Hexagons,
        Self::Rock,
        Self::Foliage,
        Self::Glass,
        Self::Ribs,
        Self::Checker,
        Self::Plates,
        Self::Sand,
        Self::Windows,
    ];
}

/// A mesh's vertex. A plain renderer needs only `position`, `normal` and `color`; the rest is surface detail.
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// In the mesh's space.
    pub position: [f32; 3],
    /// A unit vector.
    pub normal: [f32; 3],
    /// Where on its face, counted in panels from one corner.
    pub panel: [f32; 2],
    /// How many panels the face has each way. Both are 0 if its pattern runs on from face to face, and `panel` is
    /// then counted from the world's origin.
    pub panels: [f32; 2],
    /// The distance to each of up to four of the face's edges, in trim widths. Trim is where any is below 1.
    pub edges: [f32; 4],
    /// The surface's colour, and then how much it glows: at 255, about four times as bright as that colour in the sun.
    pub color: [u8; 4],
    /// The colour of the trim along the edges, and then how much it glows.
    pub trim: [u8; 4],
    /// A [`Marking`].
    pub marking: u32,
}
