//! Rows of whole numbers, stored as how far each is from where it was heading.
//!
//! Whatever stands still, counts or moves steadily then comes to nothing, and needs no rule of its own.

use crate::streams::VarintStream::{Ids, Masks, Residuals};
use crate::streams::{StreamReader, StreamWriter};

/// The rows of one tick in rising order of id, each of `WIDTH` numbers. It may have `MOST` rows.
#[derive(Default)]
pub(crate) struct DeltaTable<const WIDTH: usize, const MAX_ROWS: usize> {
    rows: Vec<DeltaRow<WIDTH>>,
    /// Those of the tick before.
    previous: Vec<DeltaRow<WIDTH>>,
}

#[derive(Clone, Copy)]
struct DeltaRow<const WIDTH: usize> {
    id: u32,
    values: [i64; WIDTH],
    /// What the next tick's would be if each changed as it just has.
    predicted: [i64; WIDTH],
}

impl<const WIDTH: usize> DeltaRow<WIDTH> {
    fn new(earlier: Option<&Self>, id: u32, values: [i64; WIDTH]) -> Self {
        let ahead = |old: &Self| std::array::from_fn(|at| values[at].wrapping_mul(2).wrapping_sub(old.values[at]));
        Self { id, values, predicted: earlier.map_or(values, ahead) }
    }

    /// Finds `id` in `rows`, and leaves those that come after it.
    fn find<'a>(rows: &mut &'a [Self], id: u32) -> Option<&'a Self> {
        while rows.first().is_some_and(|row| row.id < id) {
            *rows = &rows[1..];
        }
        rows.first().filter(|row| row.id == id)
    }
}

impl<const WIDTH: usize, const MAX_ROWS: usize> DeltaTable<WIDTH, MAX_ROWS> {
    pub(crate) fn rows(&self) -> impl Iterator<Item = (u32, [i64; WIDTH])> {
        self.rows.iter().map(|row| (row.id, row.values))
    }

    /// The next tick is then stored whole.
    pub(crate) fn reset(&mut self) {
        self.rows.clear();
    }

    fn begin_tick(&mut self) {
        std::mem::swap(&mut self.rows, &mut self.previous);
        self.rows.clear();
    }

    /// Takes the next tick's rows. Any past the limit are left out.
    pub(crate) fn write(&mut self, rows: impl Iterator<Item = (u32, [i64; WIDTH])>, out: &mut StreamWriter) {
        self.begin_tick();
        let (mut earlier, mut next_id) = (&self.previous[..], 0);
        for (id, values) in rows.take(MAX_ROWS) {
            let old = DeltaRow::find(&mut earlier, id);
            let expected = old.map_or(&[0; WIDTH], |old| &old.predicted);
            out.write(Ids, u64::from(id) + 1 - next_id);
            if values == *expected {
                out.write(Masks, 0);
            } else {
                let misses: [i64; WIDTH] = std::array::from_fn(|at| values[at].wrapping_sub(expected[at]));
                out.write(Masks, misses.iter().rev().fold(0, |mask, &miss| mask << 1 | u64::from(miss != 0)));
                for miss in misses.into_iter().filter(|&miss| miss != 0) {
                    out.write(Residuals, (miss << 1 ^ miss >> 63) as u64);
                }
            }
            self.rows.push(DeltaRow::new(old, id, values));
            next_id = u64::from(id) + 1;
        }
        out.write(Ids, 0);
    }

    /// Reads the next tick's rows.
    pub(crate) fn read(&mut self, source: &mut StreamReader) -> Option<()> {
        self.begin_tick();
        let (mut earlier, mut next_id) = (&self.previous[..], 0_u64);
        while let Some(gap) = source.read(Ids)?.checked_sub(1) {
            let id = u32::try_from(next_id.checked_add(gap)?).ok()?;
            let (old, mut mask) = (DeltaRow::find(&mut earlier, id), source.read(Masks)?);
            let mut values = old.map_or([0; WIDTH], |old| old.predicted);
            while mask != 0 {
                let (value, miss) = (values.get_mut(mask.trailing_zeros() as usize)?, source.read(Residuals)?);
                *value = value.wrapping_add((miss >> 1) as i64 ^ -((miss & 1) as i64));
                mask &= mask - 1;
            }
            (self.rows.len() < MAX_ROWS).then(|| self.rows.push(DeltaRow::new(old, id, values)))?;
            next_id = u64::from(id) + 1;
        }
        Some(())
    }
}
