//! An independent codec for the replay container, written from `docs/replays.md`, to craft files with. The fuzz
//! target uses it too.

use std::io::{Read, Write};

use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

/// A replay of format 1, recorded by
/// `match --arena crucible --mode core --bots 6 --skill hard,normal --seconds 12 --seed 1`.
pub const SAMPLE: &[u8] = include_bytes!("../../../tests/samples/replay-1.replay");

/// The sizes, in bytes, of the signature with the format, and of a chunk's header.
pub const PREAMBLE: usize = 12;
pub const HEADER: usize = 28;

#[derive(Debug, Clone)]
pub struct Chunk {
    /// The tag, the ticks, the players and the hash.
    pub fields: Vec<u8>,
    pub body: Vec<u8>,
    /// Where it ends in the file that it came from.
    pub end: usize,
}

pub fn size_at(offset: usize, bytes: &[u8]) -> usize {
    u32::from_le_bytes(*bytes[offset..].first_chunk().unwrap()) as usize
}

/// Splits and decompresses a whole file.
pub fn chunks(file: &[u8]) -> Vec<Chunk> {
    let (mut chunks, mut end) = (Vec::new(), PREAMBLE);
    while let Some((header, rest)) = file[end..].split_at_checked(HEADER) {
        let (size, mut body) = (size_at(16, header), Vec::new());
        DeflateDecoder::new(&rest[..size]).read_to_end(&mut body).unwrap();
        end += HEADER + size;
        chunks.push(Chunk { fields: header[..16].to_vec(), body, end });
    }
    chunks
}

/// Joins and compresses, with valid checksums, whatever is in the chunks.
pub fn file_of(chunks: &[Chunk]) -> Vec<u8> {
    let checksum = |bytes: &[u8]| {
        let mut crc = Crc::new();
        crc.update(bytes);
        crc.sum().to_le_bytes()
    };
    let encoded = chunks.iter().flat_map(|chunk| {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(&chunk.body).unwrap();
        let body = encoder.finish().unwrap();
        let header = [&chunk.fields[..], &(body.len() as u32).to_le_bytes(), &checksum(&body)].concat();
        [&header[..], &checksum(&header), &body].concat()
    });
    SAMPLE[..PREAMBLE].iter().copied().chain(encoded).collect()
}

/// The sample, with its chunks changed.
pub fn forged(change: impl FnOnce(&mut Vec<Chunk>)) -> Vec<u8> {
    let mut chunks = chunks(SAMPLE);
    change(&mut chunks);
    file_of(&chunks)
}
