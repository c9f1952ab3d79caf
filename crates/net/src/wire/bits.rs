//! Whole numbers in as few bits as they need: one for a zero.

use systemflare_core::Tick;

use super::Malformed;

/// A number's length takes this many bits, and the longest length says that more follow.
const SHORT_LENGTH_BITS: u32 = 4;
const LONG_LENGTH_BITS: u32 = 6;
const LONG_LENGTH_ESCAPE: u32 = (1 << SHORT_LENGTH_BITS) - 1;

#[derive(Debug, Default)]
pub(crate) struct BitWriter {
    bytes: Vec<u8>,
    bits: usize,
}

impl BitWriter {
    pub(crate) fn write_bool(&mut self, flag: bool) {
        self.write_bits(u64::from(flag), 1);
    }

    fn write_bits(&mut self, mut value: u64, mut count: u32) {
        while count > 0 {
            let used = (self.bits % 8) as u32;
            let taken = count.min(8 - used);
            self.bytes.resize(self.bits / 8 + 1, 0);
            self.bytes[self.bits / 8] |= ((value & ((1 << taken) - 1)) << used) as u8;
            (value, count, self.bits) = (value >> taken, count - taken, self.bits + taken as usize);
        }
    }

    pub(crate) fn write_int(&mut self, number: i64) {
        let zigzag = ((number << 1) ^ (number >> 63)) as u64;
        self.write_bool(zigzag != 0);
        // The top bit is known to be set, so only those below it are sent.
        let Some(length) = zigzag.checked_ilog2() else { return };
        self.write_bits(length.min(LONG_LENGTH_ESCAPE).into(), SHORT_LENGTH_BITS);
        if length >= LONG_LENGTH_ESCAPE {
            self.write_bits(length.into(), LONG_LENGTH_BITS);
        }
        self.write_bits(zigzag, length);
    }

    /// A list, as its differences from one that the reader has.
    pub(crate) fn write_delta(&mut self, words: &[i64], baseline: &[i64]) {
        self.write_bool(words != baseline);
        if words != baseline {
            self.write_int(words.len() as i64 - baseline.len() as i64);
            for (index, field) in words.iter().enumerate() {
                self.write_int(field.wrapping_sub(baseline.get(index).copied().unwrap_or(0)));
            }
        }
    }

    /// Keeps what `write` adds only if the whole then still has at most `most_bits`, and says whether it did.
    pub(crate) fn write_if_fits(&mut self, max_bits: usize, write: impl FnOnce(&mut Self)) -> bool {
        let before = self.bits;
        write(self);
        if self.bits <= max_bits {
            return true;
        }
        self.bits = before;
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
    bits: usize,
}

impl<'a> BitReader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, bits: 0 }
    }

    pub(crate) fn read_bool(&mut self) -> Result<bool, Malformed> {
        Ok(self.read_bits(1)? == 1)
    }

    fn read_bits(&mut self, count: u32) -> Result<u64, Malformed> {
        let (mut value, mut read) = (0, 0);
        while read < count {
            let used = (self.bits % 8) as u32;
            let taken = (count - read).min(8 - used);
            let byte = u64::from(*self.bytes.get(self.bits / 8).ok_or(Malformed)?);
            value |= ((byte >> used) & ((1 << taken) - 1)) << read;
            (read, self.bits) = (read + taken, self.bits + taken as usize);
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

    /// Refuses one so late that sums with it could overflow.
    pub(crate) fn read_tick(&mut self) -> Result<Tick, Malformed> {
        Some(Tick(self.read_int()?)).filter(|tick| tick.0 < 1 << 40).ok_or(Malformed)
    }

    /// Refuses a list of more than `most`.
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

    /// Refuses bytes that are left over.
    pub(crate) fn finish(self) -> Result<(), Malformed> {
        (self.bits.div_ceil(8) == self.bytes.len()).then_some(()).ok_or(Malformed)
    }
}
