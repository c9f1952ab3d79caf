//! Whole numbers in as few bits as they need: one for a zero.

use systemflare_core::Tick;

use super::Malformed;

/// A number's length takes this many bits, and the longest length says that more follow.
const SHORT_LENGTH: u32 = 4;
const LONG_LENGTH: u32 = 6;
const IS_LONG: u32 = (1 << SHORT_LENGTH) - 1;

#[derive(Debug, Default)]
pub(crate) struct BitWriter {
    bytes: Vec<u8>,
    bits: usize,
}

impl BitWriter {
    pub(crate) fn flag(&mut self, flag: bool) {
        self.low_bits(u64::from(flag), 1);
    }

    fn low_bits(&mut self, mut value: u64, mut count: u32) {
        while count > 0 {
            let used = (self.bits % 8) as u32;
            let taken = count.min(8 - used);
            self.bytes.resize(self.bits / 8 + 1, 0);
            self.bytes[self.bits / 8] |= ((value & ((1 << taken) - 1)) << used) as u8;
            (value, count, self.bits) = (value >> taken, count - taken, self.bits + taken as usize);
        }
    }

    pub(crate) fn number(&mut self, number: i64) {
        let folded = ((number << 1) ^ (number >> 63)) as u64;
        self.flag(folded != 0);
        // The top bit is known to be set, so only those below it are sent.
        let Some(length) = folded.checked_ilog2() else { return };
        self.low_bits(length.min(IS_LONG).into(), SHORT_LENGTH);
        if length >= IS_LONG {
            self.low_bits(length.into(), LONG_LENGTH);
        }
        self.low_bits(folded, length);
    }

    /// A list, as its differences from one that the reader has.
    pub(crate) fn words(&mut self, words: &[i64], base: &[i64]) {
        self.flag(words != base);
        if words != base {
            self.number(words.len() as i64 - base.len() as i64);
            for (index, word) in words.iter().enumerate() {
                self.number(word.wrapping_sub(base.get(index).copied().unwrap_or(0)));
            }
        }
    }

    /// Keeps what `write` adds only if the whole then still has at most `most_bits`, and says whether it did.
    pub(crate) fn within(&mut self, most_bits: usize, write: impl FnOnce(&mut Self)) -> bool {
        let before = self.bits;
        write(self);
        if self.bits <= most_bits {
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

    pub(crate) fn flag(&mut self) -> Result<bool, Malformed> {
        Ok(self.low_bits(1)? == 1)
    }

    fn low_bits(&mut self, count: u32) -> Result<u64, Malformed> {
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

    pub(crate) fn number<T: TryFrom<i64>>(&mut self) -> Result<T, Malformed> {
        let mut folded = 0;
        if self.flag()? {
            let short = self.low_bits(SHORT_LENGTH)? as u32;
            let length = if short == IS_LONG { self.low_bits(LONG_LENGTH)? as u32 } else { short };
            folded = (1 << length) | self.low_bits(length)?;
        }
        T::try_from((folded >> 1) as i64 ^ -((folded & 1) as i64)).map_err(|_| Malformed)
    }

    /// Refuses one so late that sums with it could overflow.
    pub(crate) fn tick(&mut self) -> Result<Tick, Malformed> {
        Some(Tick(self.number()?)).filter(|tick| tick.0 < 1 << 40).ok_or(Malformed)
    }

    /// Refuses a list of more than `most`.
    pub(crate) fn words(&mut self, base: &[i64], most: usize) -> Result<Vec<i64>, Malformed> {
        if !self.flag()? {
            return Ok(base.to_vec());
        }
        let count = base.len().checked_add_signed(self.number()?).filter(|count| *count <= most).ok_or(Malformed)?;
        (0..count).map(|index| Ok(self.number::<i64>()?.wrapping_add(base.get(index).copied().unwrap_or(0)))).collect()
    }

    /// Refuses bytes that are left over.
    pub(crate) fn finish(self) -> Result<(), Malformed> {
        (self.bits.div_ceil(8) == self.bytes.len()).then_some(()).ok_or(Malformed)
    }
}
