//! Second-order delta coding of rows of integers: each value is stored as its residual from a linear prediction.
//!
//! A value that is constant, counts ticks or moves at a steady speed has a residual of zero, and takes no space. A row
//! is written as the gap from the last row's id, a bit mask of its nonzero residuals, and then those residuals.

use crate::streams::VarintStream::{Ids, Masks, Residuals};
use crate::streams::{StreamReader, StreamWriter};

/// Written in place of an id gap, which is never zero.
const END_OF_TABLE: u64 = 0;

/// The rows of one tick in rising order of id, each of `WIDTH` integers.
#[derive(Default)]
pub(crate) struct DeltaTable<const WIDTH: usize, const MAX_ROWS: usize> {
    rows: Vec<DeltaRow<WIDTH>>,
    previous: Vec<DeltaRow<WIDTH>>,
}

#[derive(Clone, Copy)]
struct DeltaRow<const WIDTH: usize> {
    id: u32,
    values: [i64; WIDTH],
    /// The next tick's values, if each changes as it just has.
    predicted: [i64; WIDTH],
}

impl<const WIDTH: usize> DeltaRow<WIDTH> {
    fn new(previous: Option<&Self>, id: u32, values: [i64; WIDTH]) -> Self {
        let extrapolate =
            |old: &Self| std::array::from_fn(|field| values[field].wrapping_mul(2).wrapping_sub(old.values[field]));
        Self { id, values, predicted: previous.map_or(values, extrapolate) }
    }

    /// Finds `id` in the sorted `rows`, and advances `rows` past all lower ids.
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

    /// Drops the prediction, so that the next tick is stored in full.
    pub(crate) fn reset(&mut self) {
        self.rows.clear();
    }

    /// Encodes the next tick's rows, which must be in rising order of id. Any past `MAX_ROWS` are left out.
    pub(crate) fn write(&mut self, rows: impl IntoIterator<Item = (u32, [i64; WIDTH])>, out: &mut StreamWriter) {
        const { assert!(WIDTH <= u64::BITS as usize, "a row's change mask has one bit for each field") };
        self.begin_tick();
        let (mut previous, mut next_id) = (&self.previous[..], 0);
        for (id, values) in rows.into_iter().take(MAX_ROWS) {
            let old = DeltaRow::find(&mut previous, id);
            let predicted = old.map_or(&[0; WIDTH], |old| &old.predicted);
            out.write(Ids, u64::from(id) + 1 - next_id);
            if values == *predicted {
                out.write(Masks, 0);
            } else {
                let residuals: [i64; WIDTH] = std::array::from_fn(|field| values[field].wrapping_sub(predicted[field]));
                out.write(
                    Masks,
                    residuals.iter().rev().fold(0, |mask, &residual| mask << 1 | u64::from(residual != 0)),
                );
                for residual in residuals.into_iter().filter(|&residual| residual != 0) {
                    out.write(Residuals, zigzag(residual));
                }
            }
            self.rows.push(DeltaRow::new(old, id, values));
            next_id = u64::from(id) + 1;
        }
        out.write(Ids, END_OF_TABLE);
    }

    /// Decodes the next tick's rows. `None` if the streams are malformed.
    pub(crate) fn read(&mut self, streams: &mut StreamReader) -> Option<()> {
        self.begin_tick();
        let (mut previous, mut next_id) = (&self.previous[..], 0_u64);
        loop {
            let gap = streams.read(Ids)?;
            if gap == END_OF_TABLE {
                return Some(());
            }
            if self.rows.len() == MAX_ROWS {
                return None;
            }
            let id = u32::try_from(next_id.checked_add(gap - 1)?).ok()?;
            let old = DeltaRow::find(&mut previous, id);
            let mut values = old.map_or([0; WIDTH], |old| old.predicted);
            let mut mask = streams.read(Masks)?;
            while mask != 0 {
                let value = values.get_mut(mask.trailing_zeros() as usize)?;
                *value = value.wrapping_add(unzigzag(streams.read(Residuals)?));
                mask &= mask - 1;
            }
            self.rows.push(DeltaRow::new(old, id, values));
            next_id = u64::from(id) + 1;
        }
    }

    fn begin_tick(&mut self) {
        std::mem::swap(&mut self.rows, &mut self.previous);
        self.rows.clear();
    }
}

/// Maps 0, -1, 1, -2... to 0, 1, 2, 3..., so that a small residual of either sign makes a short varint.
fn zigzag(value: i64) -> u64 {
    (value << 1 ^ value >> 63) as u64
}

fn unzigzag(value: u64) -> i64 {
    (value >> 1) as i64 ^ -((value & 1) as i64)
}

#[cfg(test)]
mod tests {
    use super::*;

    type Rows = Vec<(u32, [i64; 2])>;

    /// The ids, the masks and the residuals.
    fn encode(ticks: &[Rows]) -> [Vec<u8>; 3] {
        let (mut table, mut out) = (DeltaTable::<2, 3>::default(), StreamWriter::default());
        for rows in ticks {
            table.write(rows.iter().copied(), &mut out);
        }
        let [_sizes, streams @ ..] = out.into_parts();
        streams
    }

    fn decode([ids, masks, residuals]: [Vec<u8>; 3], ticks: usize) -> Option<Vec<Rows>> {
        let sizes = [&ids, &masks].map(|stream| (stream.len() as u32).to_le_bytes()).concat();
        let mut streams = StreamReader::new([sizes, ids, masks, residuals].concat())?;
        let mut table = DeltaTable::<2, 3>::default();
        (0..ticks).map(|_| table.read(&mut streams).map(|()| table.rows().collect())).collect()
    }

    #[test]
    fn a_steady_change_has_no_residual_from_the_third_tick() {
        let ticks: Vec<Rows> = (0..5).map(|tick| vec![(4, [7, 10 - 3 * tick])]).collect();
        let [ids, masks, residuals] = encode(&ticks);
        assert_eq!(ids, [5, 0].repeat(5));
        assert_eq!(masks, [0b11, 0b10, 0, 0, 0]);
        assert_eq!(residuals, [14, 20, 5]);
    }

    #[test]
    fn rows_that_come_go_and_overflow_round_trip() {
        let ticks = vec![
            vec![(0, [i64::MAX, 1]), (9, [-5, 0])],
            vec![(0, [i64::MIN, 2]), (3, [0, 0]), (u32::MAX, [1, -1])],
            vec![],
            vec![(9, [-5, i64::MIN])],
        ];
        assert_eq!(decode(encode(&ticks), ticks.len()), Some(ticks));
    }

    #[test]
    fn rows_past_the_limit_are_left_out() {
        let rows: Rows = (0..5).map(|id| (id, [1, 2])).collect();
        assert_eq!(decode(encode(std::slice::from_ref(&rows)), 1), Some(vec![rows[..3].to_vec()]));
    }

    #[test]
    fn malformed_streams_are_an_error() {
        let cases = [
            ("no end of table", [vec![1], vec![0], vec![]]),
            ("no mask", [vec![1, 0], vec![], vec![]]),
            ("no residual", [vec![1, 0], vec![0b01], vec![]]),
            ("a mask wider than the row", [vec![1, 0], vec![0b100], vec![2]]),
            ("too many rows", [vec![1, 1, 1, 1, 0], vec![0; 4], vec![]]),
            ("an id past 32 bits", [vec![0xFF, 0xFF, 0xFF, 0xFF, 0x7F, 0], vec![0], vec![]]),
            ("an endless varint", [vec![0x80; 11], vec![], vec![]]),
        ];
        for (fault, streams) in cases {
            assert_eq!(decode(streams, 1), None, "{fault}");
        }
    }
}
