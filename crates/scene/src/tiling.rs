//! The grid of tiles behind each [`Marking`], as numbers, so that one shader draws them all with no branch.

use bytemuck::{Pod, Zeroable};

use crate::Marking;

/// Rows of tiles with seams between them. Pairs are across the face and then along it, and lengths are in tiles.
///
/// A position is scaled by `per_panel`, warped, and then moved across by its row's number times `stagger`.
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct Tiling {
    /// The widths of the seams, which are centred on whole numbers.
    pub seams: [f32; 2],
    /// What a seam multiplies the colour by.
    pub seam_tone: f32,
    /// How much tiles differ in tone at random.
    pub variation: f32,
    /// How far each row is moved from the last.
    pub stagger: f32,
    /// How much brighter a tile is at its top than at its foot.
    pub relief: f32,
    /// 1 if the tiles are windows, which are dark or else lit in the trim colour.
    pub windows: f32,
    /// How much fine detail a tile has: a lip, an inset line and corner plates.
    pub detail: f32,
    /// How far the warp moves a position. It is the product of a triangle wave across and a clipped one along.
    pub warp: [f32; 2],
    /// The frequencies of those two waves.
    pub warp_frequency: [f32; 2],
    /// Tiles in each unit of [`Vertex::panel`](crate::Vertex::panel).
    pub per_panel: [f32; 2],
    /// How much of the sky it reflects.
    pub gloss: f32,
    padding: f32,
}

const PLAIN: Tiling = Tiling {
    seams: [0.0; 2],
    seam_tone: 1.0,
    variation: 0.0,
    stagger: 0.0,
    relief: 0.0,
    windows: 0.0,
    detail: 0.0,
    warp: [0.0; 2],
    warp_frequency: [0.0; 2],
    per_panel: [1.0; 2],
    gloss: 0.13,
    padding: 0.0,
};
const PANELS: Tiling = Tiling { seams: [0.016; 2], seam_tone: 0.32, variation: 1.0, detail: 1.0, ..PLAIN };
const CELLS: Tiling = Tiling { per_panel: [0.5; 2], seams: [0.07; 2], seam_tone: 6.0, gloss: 0.5, ..PLAIN };
/// Rows that break joint, as in a wall.
const BOND: Tiling = Tiling { seam_tone: 0.5, variation: 1.3, stagger: 0.5, relief: 0.1, gloss: 0.04, ..PLAIN };
/// A stagger by which no two rows near each other line up.
const IRREGULAR: f32 = 0.382;
const BRICKS: Tiling = Tiling { per_panel: [2.4, 6.0], seams: [0.045, 0.11], ..BOND };
const PLANKS: Tiling =
    Tiling { per_panel: [0.7, 5.0], seams: [0.008, 0.07], seam_tone: 0.35, stagger: IRREGULAR, gloss: 0.08, ..BOND };
const HEXAGONS: Tiling = Tiling {
    per_panel: [2.0, 2.31],
    seams: [0.04, 0.053],
    seam_tone: 0.4,
    relief: 0.0,
    warp: [0.0, -1.0 / 6.0],
    warp_frequency: [1.0, 0.5],
    gloss: 0.16,
    ..BOND
};
const ROCK: Tiling = Tiling {
    per_panel: [0.6, 2.2],
    seams: [0.008, 0.035],
    stagger: IRREGULAR,
    relief: 0.3,
    warp: [0.12, 0.26],
    warp_frequency: [0.73, 0.171],
    gloss: 0.02,
    ..BOND
};
const FOLIAGE: Tiling = Tiling {
    per_panel: [4.0, 6.0],
    variation: 2.0,
    relief: 0.55,
    warp: [0.2, -0.3],
    warp_frequency: [1.0, 0.47],
    gloss: 0.02,
    ..BOND
};
const GLASS: Tiling = Tiling {
    per_panel: [2.0, 1.33],
    seams: [0.03, 0.02],
    seam_tone: 2.5,
    variation: 1.2,
    relief: 0.6,
    gloss: 0.6,
    ..PLAIN
};
const RIBS: Tiling = Tiling { per_panel: [5.0, 1.0], seams: [0.36, 0.01], seam_tone: 0.55, variation: 0.2, ..PLAIN };
const CHECKER: Tiling =
    Tiling { per_panel: [1.0, 2.0], seams: [0.5, 0.0], seam_tone: 0.3, stagger: 0.5, gloss: 0.2, ..PLAIN };
const PLATES: Tiling =
    Tiling { per_panel: [1.33, 2.0], seams: [0.016, 0.024], seam_tone: 0.4, detail: 1.4, gloss: 0.22, ..BOND };
const SAND: Tiling = Tiling {
    per_panel: [1.0, 3.6],
    seams: [0.0, 0.12],
    seam_tone: 0.76,
    relief: 0.28,
    warp: [0.0, 0.6],
    warp_frequency: [0.41, 0.067],
    gloss: 0.02,
    ..PLAIN
};
const WINDOWS: Tiling = Tiling { per_panel: [1.33, 1.0], seams: [0.5; 2], windows: 1.0, ..PLAIN };

impl Tiling {
    /// What an unlit window multiplies the colour by.
    pub const DARK_WINDOW: f32 = 0.2;
    /// The share of windows that are lit.
    pub const LIT_WINDOWS: f32 = 0.45;
}

impl Marking {
    /// Its tiles. Chevrons and stripes are drawn over them.
    pub const fn tiling(self) -> Tiling {
        match self {
            Self::Plain | Self::Stripes => PLAIN,
            Self::Panels | Self::Chevrons => PANELS,
            Self::Cells => CELLS,
            Self::Bricks => BRICKS,
            Self::Planks => PLANKS,
            Self::Hexagons => HEXAGONS,
            Self::Rock => ROCK,
            Self::Foliage => FOLIAGE,
            Self::Glass => GLASS,
            Self::Ribs => RIBS,
            Self::Checker => CHECKER,
            Self::Plates => PLATES,
            Self::Sand => SAND,
            Self::Windows => WINDOWS,
        }
    }
}
