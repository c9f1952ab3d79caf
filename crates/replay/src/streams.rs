//! The body of a `PLAY` chunk: three streams of LEB128 varints. Similar numbers compress better together.

use std::ops::Range;

#[derive(Clone, Copy)]
pub(crate) enum VarintStream {
    Ids,
    Masks,
    Residuals,
}

#[derive(Default)]
pub(crate) struct StreamWriter([Vec<u8>; 3]);

impl StreamWriter {
    pub(crate) fn write(&mut self, stream: VarintStream, mut number: u64) {
        let out = &mut self.0[stream as usize];
        while number >= 0x80 {
            out.push(number as u8 | 0x80);
            number >>= 7;
        }
        out.push(number as u8);
    }

    pub(crate) fn size(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    /// The sizes of the first two streams, and then all three.
    pub(crate) fn into_parts(self) -> [Vec<u8>; 4] {
        let [ids, masks, residuals] = self.0;
        let sizes = [&ids, &masks].map(|stream| (stream.len() as u32).to_le_bytes()).concat();
        [sizes, ids, masks, residuals]
    }
}

pub(crate) struct StreamReader {
    body: Vec<u8>,
    unread: [Range<usize>; 3],
}

impl StreamReader {
    pub(crate) fn new(body: Vec<u8>) -> Option<Self> {
        let size = |at: usize| Some(u32::from_le_bytes(*body.get(at..)?.first_chunk()?) as usize);
        let masks = size(0)?.checked_add(8)?;
        let residuals = size(4)?.checked_add(masks)?;
        Some(Self { unread: [8..masks, masks..residuals, residuals..body.len()], body })
    }

    pub(crate) fn read(&mut self, stream: VarintStream) -> Option<u64> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = *self.body.get(self.unread[stream as usize].next()?)?;
            number |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }
}
