//! Bit packing, least significant bit first, with variable-length integers and delta-encoded lists.
//!
//! An integer is zigzag-encoded, then written much as in Elias delta coding: one bit for whether it is non-zero, the
//! position of its top bit, and the bits below that. So a zero, which most deltas are, costs one bit.

use systemflare_core::Tick;

use super::Malformed;

/// The top bit's position takes 4 bits. Their largest value is an escape, followed by the position in 6 bits.
const SHORT_LENGTH_BITS: u32 = 4;
const LONG_LENGTH_BITS: u32 = 6;
const LONG_LENGTH_ESCAPE: u32 = (1 << SHORT_LENGTH_BITS) - 1;

#[derive(Debug, Default)]
pub(crate) struct BitWriter {
    bytes: Vec<u8>,
    /// In bits.
    position: usize,
}

impl BitWriter {
    pub(crate) fn write_bool(&mut self, value: bool) {
        self.write_bits(u64::from(value), 1);
    }

    fn write_bits(&mut self, mut value: u64, mut count: u32) {
        while count > 0 {
            let used = (self.position % 8) as u32;
            let taken = count.min(8 - used);
            self.bytes.resize(self.position / 8 + 1, 0);
            self.bytes[self.position / 8] |= ((value & ((1 << taken) - 1)) << used) as u8;
            (value, count, self.position) = (value >> taken, count - taken, self.position + taken as usize);
        }
    }

    pub(crate) fn write_int(&mut self, value: i64) {
        let zigzag = ((value << 1) ^ (value >> 63)) as u64;
        self.write_bool(zigzag != 0);
        // The top bit is known to be set, so only those below it are sent.
        let Some(length) = zigzag.checked_ilog2() else { return };
        self.write_bits(length.min(LONG_LENGTH_ESCAPE).into(), SHORT_LENGTH_BITS);
        if length >= LONG_LENGTH_ESCAPE {
            self.write_bits(length.into(), LONG_LENGTH_BITS);
        }
        self.write_bits(zigzag, length);
    }

    /// Writes `fields` as differences from a `baseline` that the reader also has. An unchanged list costs one bit.
    pub(crate) fn write_delta(&mut self, fields: &[i64], baseline: &[i64]) {
        self.write_bool(fields != baseline);
        if fields != baseline {
            self.write_int(fields.len() as i64 - baseline.len() as i64);
            for (index, field) in fields.iter().enumerate() {
                self.write_int(field.wrapping_sub(baseline.get(index).copied().unwrap_or(0)));
            }
        }
    }

    /// Runs `write`, and rolls it back if the total then exceeds `max_bits`. Returns whether it was kept.
    pub(crate) fn write_if_fits(&mut self, max_bits: usize, write: impl FnOnce(&mut Self)) -> bool {
        let before = self.position;
        write(self);
        if self.position <= max_bits {
            return true;
        }
        self.position = before;
        self.bytes.truncate(before.div_ceil(8));
        if let Some(partial) = self.bytes.get_mut(before / 8) {
            *partial &= (1 << (before % 8)) - 1;
        }
        false
    }

    pub(crate) fn finish(self) -> Vec<u8> {
        self.bytes
    }
}

pub(crate) struct BitReader<'a> {
    bytes: &'a [u8],
    /// In bits.
    position: usize,
}

impl<'a> BitReader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub(crate) fn read_bool(&mut self) -> Result<bool, Malformed> {
        Ok(self.read_bits(1)? == 1)
    }

    fn read_bits(&mut self, count: u32) -> Result<u64, Malformed> {
        let (mut value, mut read) = (0, 0);
        while read < count {
            let used = (self.position % 8) as u32;
            let taken = (count - read).min(8 - used);
            let byte = u64::from(*self.bytes.get(self.position / 8).ok_or(Malformed)?);
            value |= ((byte >> used) & ((1 << taken) - 1)) << read;
            (read, self.position) = (read + taken, self.position + taken as usize);
        }
        Ok(value)
    }

    pub(crate) fn read_int<T: TryFrom<i64>>(&mut self) -> Result<T, Malformed> {
        let mut zigzag = 0;
        if self.read_bool()? {
            let short = self.read_bits(SHORT_LENGTH_BITS)? as u32;
            let length = if short == LONG_LENGTH_ESCAPE { self.read_bits(LONG_LENGTH_BITS)? as u32 } else { short };
            zigzag = (1 << length) | self.read_bits(length)?;
        }
        T::try_from((zigzag >> 1) as i64 ^ -((zigzag & 1) as i64)).map_err(|_| Malformed)
    }

    /// Fails on a tick so large that arithmetic on it could overflow.
    pub(crate) fn read_tick(&mut self) -> Result<Tick, Malformed> {
        Some(Tick(self.read_int()?)).filter(|tick| tick.0 < 1 << 40).ok_or(Malformed)
    }

    /// The inverse of [`BitWriter::write_delta`]. Fails on a list longer than `max_len`.
    pub(crate) fn read_delta(&mut self, baseline: &[i64], max_len: usize) -> Result<Vec<i64>, Malformed> {
        if !self.read_bool()? {
            return Ok(baseline.to_vec());
        }
        let count =
            baseline.len().checked_add_signed(self.read_int()?).filter(|count| *count <= max_len).ok_or(Malformed)?;
        (0..count)
            .map(|index| Ok(self.read_int::<i64>()?.wrapping_add(baseline.get(index).copied().unwrap_or(0))))
            .collect()
    }

    /// Fails if any bytes are unread.
    pub(crate) fn finish(self) -> Result<(), Malformed> {
        (self.position.div_ceil(8) == self.bytes.len()).then_some(()).ok_or(Malformed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(write: impl FnOnce(&mut BitWriter)) -> BitWriter {
        let mut bits = BitWriter::default();
        write(&mut bits);
        bits
    }

    #[test]
    fn an_integer_round_trips_in_the_expected_number_of_bits() {
        for (value, cost) in [(0, 1), (-1, 5), (1, 6), (16_383, 19), (16_384, 26), (i64::MAX, 74), (i64::MIN, 74)] {
            let bits = written(|bits| bits.write_int(value));
            assert_eq!(bits.position, cost, "{value}");
            assert_eq!(BitReader::new(&bits.finish()).read_int(), Ok(value));
        }
    }

    #[test]
    fn a_delta_round_trips_whether_the_list_grows_shrinks_or_wraps() {
        let baseline = [5, -7, i64::MAX];
        for fields in [&[5, -7, i64::MAX][..], &[5, -6, i64::MIN], &[5], &[], &[5, -7, 0, 9]] {
            let bytes = written(|bits| bits.write_delta(fields, &baseline)).finish();
            assert_eq!(BitReader::new(&bytes).read_delta(&baseline, 4).as_deref(), Ok(fields));
        }
        assert_eq!(written(|bits| bits.write_delta(&baseline, &baseline)).position, 1);
    }

    #[test]
    fn a_write_that_does_not_fit_leaves_no_trace() {
        let mut bits = written(|bits| bits.write_int(1));
        assert!(!bits.write_if_fits(79, |bits| bits.write_int(i64::MIN)));
        assert!(bits.write_if_fits(7, |bits| bits.write_int(0)));
        assert_eq!(bits.finish(), written(|bits| bits.write_int(1)).finish());
    }

    #[test]
    fn truncated_oversized_and_trailing_input_is_malformed() {
        let large = written(|bits| bits.write_int(1 << 40)).finish();
        assert_eq!(BitReader::new(&large[..large.len() - 1]).read_int::<i64>(), Err(Malformed));
        assert_eq!(BitReader::new(&large).read_int::<u32>(), Err(Malformed));
        assert_eq!(BitReader::new(&large).read_tick(), Err(Malformed));
        assert_eq!(BitReader::new(&large).finish(), Err(Malformed));
        let list = written(|bits| bits.write_delta(&[1, 2, 3], &[])).finish();
        assert_eq!(BitReader::new(&list).read_delta(&[], 2), Err(Malformed));
    }
}
