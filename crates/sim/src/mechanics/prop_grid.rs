//! Broad phase for props: a uniform grid, stored as a sorted list of cell keys.

use systemflare_core::Vec3;

use crate::Prop;

/// In AU. A query finds everything within half of this.
const CELL_SIZE: f64 = 8.0;
/// Bounds the cost of a query on a heap of props.
const MAX_PER_CELL: usize = 96;

/// An entry has this many bits for each axis of a cell, and the rest for an index.
const AXIS_BITS: u32 = 14;
const INDEX_BITS: u32 = u64::BITS - 3 * AXIS_BITS;

/// Sorted entries, each with a prop's cell key in the high bits and its index in the low bits.
pub(super) struct PropGrid(Vec<u64>);

impl PropGrid {
    pub(super) fn new(props: &[Prop]) -> Self {
        let entry = |(index, prop): (u64, &Prop)| key(cell(prop.motion.position)) << INDEX_BITS | index;
        let mut entries: Vec<u64> = (0..).zip(props).map(entry).collect();
        entries.sort_unstable();
        Self(entries)
    }

    /// The indices of the props that were in the 2×2×2 cells around `point` when the grid was built.
    pub(super) fn near(&self, point: Vec3) -> impl Iterator<Item = usize> {
        let [x, y, z] = cell(point.add_scalar(-CELL_SIZE / 2.0));
        (0..8).map(move |corner| key([x + (corner & 1), y + (corner >> 1 & 1), z + (corner >> 2)])).flat_map(|key| {
            let from = &self.0[self.0.partition_point(|entry| entry >> INDEX_BITS < key)..];
            let in_cell = from.iter().take_while(move |entry| *entry >> INDEX_BITS == key).take(MAX_PER_CELL);
            in_cell.map(|entry| (entry % (1 << INDEX_BITS)) as usize)
        })
    }
}

fn cell(point: Vec3) -> [i64; 3] {
    // The offset makes the cast round down.
    <[f64; 3]>::from(point).map(|along| i64::from((along / CELL_SIZE + 1e6) as i32))
}

/// Cells that are very far apart may share a key.
fn key(cell: [i64; 3]) -> u64 {
    cell.into_iter().fold(0, |key, along| (key << AXIS_BITS) | (along as u64 % (1 << AXIS_BITS)))
}
