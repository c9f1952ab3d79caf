//! The heightfield: for each column of a grid, the spans of height in which a standing body's feet can be.
//!
//! Solids are grown by the body's size before they are rasterised, so every query treats the body as a point.

use systemflare_core::Vec3;

use super::zones::{Zone, ZoneKind};

/// The steps to a column's four neighbours. The opposite of direction `d` is `d ^ 2`.
pub(super) const STEPS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
/// A body's head is round, so it gets onto a step whose floor is this far above the top of its span.
pub(super) const HEADROOM_SLACK: f64 = 0.3;
/// Heights are stored in 32 bits.
pub(super) const HEIGHT_ROUNDING: f64 = 0.005;

/// What is at the bottom of a span.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Surface {
    /// Nothing, or something that kills.
    Void,
    /// Too steep to stand on.
    Steep,
    /// Past the end of a floor, which only the edge of a body's base is still on.
    Rim,
    /// The last of a floor before a fatal ledge. It holds a body up, but a bot does not count on it.
    Brink,
    Level,
    Sloped,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Span {
    pub(super) bottom: f32,
    pub(super) top: f32,
    pub(super) surface: Surface,
    /// An index into the heightfield's zones.
    pub(super) zone: u16,
    /// Whether a body that stands at the bottom is in the zone. Otherwise only one in the air can be.
    pub(super) is_zone_underfoot: bool,
    /// One bit for each of `STEPS` that can be walked.
    pub(super) exits: u8,
    /// The steps to the nearest cell that is beside a wall, a ledge or a zone, up to a limit.
    pub(super) clearance: u8,
    pub(super) region: u32,
    /// Which of `STEPS` leads toward the region's hub.
    pub(super) to_hub: u8,
}

impl Span {
    pub(super) const NO_REGION: u32 = u32::MAX;

    pub(super) fn new(bottom: f64, top: f64, surface: Surface) -> Self {
        Self {
            bottom: bottom as f32,
            top: top as f32,
            surface,
            zone: 0,
            is_zone_underfoot: false,
            exits: 0,
            clearance: 0,
            region: Self::NO_REGION,
            to_hub: 0,
        }
    }

    pub(super) fn is_floor(&self) -> bool {
        matches!(self.surface, Surface::Level | Surface::Sloped)
    }

    /// The zone that a body standing here is in.
    pub(super) fn floor_zone(&self) -> u16 {
        if self.is_zone_underfoot { self.zone } else { 0 }
    }
}

/// One span of one column.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cell {
    pub(super) x: i32,
    pub(super) z: i32,
    /// Among the spans of its row.
    index: u32,
}

/// The columns at one z.
#[derive(Debug, Default)]
pub(super) struct Row {
    /// Where each column's spans start, and where the last one's end.
    starts: Vec<u32>,
    /// For each column, which of the shared spans is under its lowest solid. Those have no floor, and differ little.
    lowest: Vec<u16>,
    /// Each column's others from the lowest up, and then the shared ones.
    spans: Vec<Span>,
}

impl Row {
    pub(super) const MAX_WIDTH: f64 = 60_000.0;

    /// `fill` appends the spans of the column that it is given, from the lowest up.
    pub(super) fn new(width: usize, mut fill: impl FnMut(usize, &mut Vec<Span>)) -> Self {
        let (mut starts, mut lowest) = (Vec::with_capacity(width + 1), Vec::with_capacity(width));
        let (mut spans, mut shared) = (Vec::with_capacity(width * 2), Vec::<Span>::new());
        for x in 0..width {
            let start = spans.len();
            fill(x, &mut spans);
            let span = spans.remove(start);
            if shared.last() != Some(&span) {
                shared.push(span);
            }
            starts.push(start as u32);
            lowest.push((shared.len() - 1) as u16);
        }
        starts.push(spans.len() as u32);
        Self { starts, lowest, spans: [spans, shared].concat() }
    }

    pub(super) fn span_count(&self) -> usize {
        self.spans.len()
    }
}

#[derive(Debug, Default)]
pub(super) struct Heightfield {
    /// The lowest corner. Below it nothing can save a falling body.
    pub(super) origin: Vec3,
    pub(super) spacing: f64,
    pub(super) width: i32,
    pub(super) rows: Vec<Row>,
    /// The first stands for no zone.
    pub(super) zones: Vec<Zone>,
}

impl Heightfield {
    pub(super) fn column_at(&self, point: Vec3) -> (i32, i32) {
        // Clamped, so that the columns round any point can be counted without overflow.
        let index = |offset: f64| (offset / self.spacing + 16.0).clamp(0.0, 1e9) as i32 - 16;
        (index(point.x - self.origin.x), index(point.z - self.origin.z))
    }

    pub(super) fn has_column(&self, x: i32, z: i32) -> bool {
        (0..self.width).contains(&x) && (z as usize) < self.rows.len()
    }

    /// The spans that are on top of something, from the lowest up. A column outside the grid has none.
    pub(super) fn column(&self, x: i32, z: i32) -> impl DoubleEndedIterator<Item = Cell> + use<> {
        let starts = self.rows.get(z as usize).and_then(|row| row.starts.get(x as usize..)?.first_chunk());
        starts.map_or(0..0, |&[start, end]| start..end).map(move |index| Cell { x, z, index })
    }

    /// The lowest span of a column whose top is at `y` or above. Its bottom may be above `y` too.
    #[inline]
    pub(super) fn reaching(&self, x: i32, z: i32, y: f64) -> Option<Cell> {
        let row = self.rows.get(z as usize)?;
        let &[start, end] = row.starts.get(x as usize..)?.first_chunk()?;
        let (spans, is_below) = (&row.spans[start as usize..end as usize], |span: &Span| f64::from(span.top) < y);
        let lowest = row.starts[row.lowest.len()] + u32::from(row.lowest[x as usize]);
        if !is_below(&row.spans[lowest as usize]) {
            return Some(Cell { x, z, index: lowest });
        }
        // Nearly every column is short, and a search by halves is then the slower.
        let below = if spans.len() > 8 {
            spans.partition_point(is_below)
        } else {
            spans.iter().position(|it| !is_below(it))?
        };
        (below < spans.len()).then_some(Cell { x, z, index: start + below as u32 })
    }

    pub(super) fn span(&self, cell: Cell) -> &Span {
        &self.rows[cell.z as usize].spans[cell.index as usize]
    }

    pub(super) fn span_mut(&mut self, cell: Cell) -> &mut Span {
        &mut self.rows[cell.z as usize].spans[cell.index as usize]
    }

    pub(super) fn height(&self, cell: Cell) -> f64 {
        f64::from(self.span(cell).bottom)
    }

    /// The middle of the cell's bottom.
    pub(super) fn position(&self, cell: Cell) -> Vec3 {
        let [x, z] = [cell.x, cell.z].map(|index| (f64::from(index) + 0.5) * self.spacing);
        Vec3::new(self.origin.x + x, self.height(cell), self.origin.z + z)
    }

    /// The kind of zone that a body standing on `cell` is in.
    pub(super) fn floor_zone(&self, cell: Cell) -> &ZoneKind {
        &self.zones[usize::from(self.span(cell).floor_zone())].kind
    }

    /// The span that a body on `cell` meets in the next column, whether or not it can walk there.
    #[inline]
    pub(super) fn facing(&self, cell: Cell, dir: usize) -> Option<Cell> {
        self.reaching(cell.x + STEPS[dir].0, cell.z + STEPS[dir].1, self.height(cell) - HEADROOM_SLACK)
    }

    /// Whether the floor ends in a direction in which `cell` has no exit. Otherwise there is a wall.
    pub(super) fn is_ledge(&self, cell: Cell, dir: usize) -> bool {
        self.facing(cell, dir).is_some_and(|next| {
            let is_end = matches!(self.span(next).surface, Surface::Void | Surface::Rim | Surface::Brink);
            self.height(next) < self.height(cell) + if is_end { 0.55 } else { 0.0 }
        })
    }

    /// Where one step on foot leads.
    #[inline]
    pub(super) fn neighbour(&self, cell: Cell, dir: usize) -> Option<Cell> {
        if self.span(cell).exits >> dir & 1 == 1 { self.facing(cell, dir) } else { None }
    }

    /// The floor that a body at `feet` stands on or is above, in the columns up to `rings` from its own. A floor at
    /// the body's height is preferred to one far below it, since the body may be standing on a ledge.
    pub(super) fn floor_near(&self, feet: Vec3, rings: i32) -> Option<Cell> {
        let ((x, z), rise) = (self.column_at(feet), 0.3 + self.spacing);
        let floor = |x: i32, z: i32| {
            self.reaching(x, z, feet.y - HEADROOM_SLACK)
                .filter(|&cell| self.span(cell).is_floor() && self.height(cell) <= feet.y + rise)
        };
        if let Some(cell) = floor(x, z).filter(|&cell| (self.height(cell) - feet.y).abs() < 0.55) {
            return Some(cell);
        }
        let distance = |cell: &Cell| {
            let offset = self.position(*cell) - feet;
            offset.xz().norm() + offset.y.abs().min(3.0)
        };
        let columns = (z - rings..=z + rings).flat_map(|z| (x - rings..=x + rings).map(move |x| (x, z)));
        columns.filter_map(|(x, z)| floor(x, z)).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}
