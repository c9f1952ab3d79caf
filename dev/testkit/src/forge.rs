//! An independent codec for the replay container, written from `docs/replays.md`, to craft files with. The fuzz
//! target uses it too.

use std::io::{Read, Write};

use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

/// A replay of format 1, recorded by
/// `match --arena crucible --mode core --bots 6 --skill hard,normal --seconds 12 --seed 1`.
pub const SAMPLE: &[u8] = include_bytes!("../../../tests/samples/replay-1.replay");

/// The signature and the format.
pub const PREAMBLE_BYTES: usize = 12;
pub const CHUNK_HEADER_BYTES: usize = 28;
/// The part of a header before the size and the checksums.
const FIELDS_BYTES: usize = 16;

#[derive(Debug, Clone)]
pub struct Chunk {
    /// The tag, the ticks, the players and the hash.
    pub fields: Vec<u8>,
    pub body: Vec<u8>,
    /// Where it ends in the file that it came from.
    pub end: usize,
}

pub fn read_u32_at(offset: usize, bytes: &[u8]) -> usize {
    u32::from_le_bytes(*bytes[offset..].first_chunk().unwrap()) as usize
}

/// Splits and decompresses a whole file.
pub fn decode_chunks(file: &[u8]) -> Vec<Chunk> {
    let (mut chunks, mut end) = (Vec::new(), PREAMBLE_BYTES);
    while let Some((header, rest)) = file[end..].split_at_checked(CHUNK_HEADER_BYTES) {
        let (size, mut body) = (read_u32_at(FIELDS_BYTES, header), Vec::new());
        DeflateDecoder::new(&rest[..size]).read_to_end(&mut body).unwrap();
        end += CHUNK_HEADER_BYTES + size;
        chunks.push(Chunk { fields: header[..FIELDS_BYTES].to_vec(), body, end });
    }
    chunks
}

/// Joins and compresses, with valid checksums, whatever is in the chunks.
pub fn encode_chunks(chunks: &[Chunk]) -> Vec<u8> {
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
    SAMPLE[..PREAMBLE_BYTES].iter().copied().chain(encoded).collect()
}

/// The sample, with its chunks changed.
pub fn forged(change: impl FnOnce(&mut Vec<Chunk>)) -> Vec<u8> {
    let mut chunks = decode_chunks(SAMPLE);
    change(&mut chunks);
    encode_chunks(&chunks)
}
