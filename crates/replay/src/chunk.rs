//! The container format, modelled on PNG: a signature, then tagged chunks, each with DEFLATE and a CRC-32.

use std::io::{self, Read, Write};

use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};
use systemflare_arena::MAX_LEVEL_BYTES;
use systemflare_core::{TICK_RATE, Ticks};

/// As in PNG, it detects a transfer that has changed line endings or dropped the top bit.
pub(crate) const SIGNATURE: [u8; 8] = *b"\x89SFR\r\n\x1A\n";
pub(crate) const FORMAT: u32 = 5;
pub const MAX_REPLAY_LENGTH: Ticks = Ticks(4 * 3600 * TICK_RATE);
pub(crate) const MAX_FILE_SIZE: u64 = 1 << 30;
/// In bytes, both compressed and decompressed.
pub(crate) const MAX_CHUNK_SIZE: usize = 4 << 20;

pub(crate) type ChunkTag = [u8; 4];
pub(crate) const HEAD: ChunkTag = *b"HEAD";
pub(crate) const ARENA: ChunkTag = *b"AREN";
pub(crate) const TUNING: ChunkTag = *b"TUNE";
pub(crate) const PLAY: ChunkTag = *b"PLAY";
pub(crate) const END: ChunkTag = *b"DONE";

/// Only an arena's text may be larger than [`MAX_CHUNK_SIZE`].
fn max_size(tag: ChunkTag) -> usize {
    if tag == ARENA { MAX_LEVEL_BYTES } else { MAX_CHUNK_SIZE }
}

/// A chunk to be written. In all but `PLAY` the header's counts and hash are zero.
pub(crate) struct Chunk {
    pub(crate) header: ChunkHeader,
    /// The body. The encoder is flushed after each part, which gives each its own Huffman codes.
    pub(crate) parts: Vec<Vec<u8>>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct ChunkHeader {
    pub(crate) tag: ChunkTag,
    pub(crate) ticks: u16,
    /// The most players on any of its ticks.
    pub(crate) players: u16,
    /// The world's state hash on its last tick, before quantisation.
    pub(crate) state_hash: u64,
    /// The size and the checksum are of the compressed body.
    pub(crate) size: u32,
    pub(crate) checksum: u32,
}

impl Chunk {
    pub(crate) fn new(tag: ChunkTag, body: impl Into<Vec<u8>>) -> Self {
        Self { header: ChunkHeader { tag, ..ChunkHeader::default() }, parts: vec![body.into()] }
    }

    pub(crate) fn encode(&self) -> io::Result<Vec<u8>> {
        let limit = max_size(self.header.tag);
        if self.parts.iter().map(Vec::len).sum::<usize>() > limit {
            return Err(io::Error::other(format!("a part of it would pass the limit of {} MiB", limit >> 20)));
        }
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
        for part in &self.parts {
            encoder.write_all(part)?;
            encoder.flush()?;
        }
        let (body, ChunkHeader { tag, ticks, players, state_hash, .. }) = (encoder.finish()?, self.header);
        let fields: [&[u8]; 6] = [
            &tag,
            &ticks.to_le_bytes(),
            &players.to_le_bytes(),
            &state_hash.to_le_bytes(),
            &(body.len() as u32).to_le_bytes(),
            &checksum(&body).to_le_bytes(),
        ];
        let header = fields.concat();
        Ok([&header[..], &checksum(&header).to_le_bytes(), &body].concat())
    }
}

impl ChunkHeader {
    pub(crate) const SIZE: usize = 28;

    /// `None` if it is corrupt. The header has its own checksum, or a corrupt size would look like truncation.
    pub(crate) fn read(bytes: &[u8; Self::SIZE]) -> Option<Self> {
        // Little-endian.
        let number = |from: usize, to| bytes[from..to].iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte));
        let header = Self {
            tag: *bytes.first_chunk()?,
            ticks: number(4, 6) as u16,
            players: number(6, 8) as u16,
            state_hash: number(8, 16),
            size: number(16, 20) as u32,
            checksum: number(20, 24) as u32,
        };
        (number(24, 28) == u64::from(checksum(&bytes[..24])) && header.size as usize <= max_size(header.tag))
            .then_some(header)
    }

    pub(crate) fn checksum_matches(&self, compressed: &[u8]) -> bool {
        checksum(compressed) == self.checksum
    }

    /// `None` if it is corrupt, or larger than the limit when decompressed.
    pub(crate) fn decompress(&self, compressed: &[u8]) -> Option<Vec<u8>> {
        if !self.checksum_matches(compressed) {
            return None;
        }
        let mut body = Vec::new();
        DeflateDecoder::new(compressed).take(max_size(self.tag) as u64 + 1).read_to_end(&mut body).ok()?;
        (body.len() <= max_size(self.tag)).then_some(body)
    }
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum()
}
