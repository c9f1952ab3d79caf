//! DEFLATE compression for the arena and tuning files that a server sends.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::{Deserialize, Serialize};
use systemflare_arena::MAX_LEVEL_BYTES;

use crate::Malformed;

const MAX_TEXT_BYTES: u64 = MAX_LEVEL_BYTES as u64;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct CompressedText(Vec<u8>);

impl CompressedText {
    pub(crate) fn new(text: &str) -> Self {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
        Self(encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish()).expect("writing to memory cannot fail"))
    }

    /// Fails past [`MAX_TEXT_BYTES`], which guards against a decompression bomb.
    pub(crate) fn decompress(&self) -> Result<String, Malformed> {
        let mut text = String::new();
        match DeflateDecoder::new(&self.0[..]).take(MAX_TEXT_BYTES + 1).read_to_string(&mut text) {
            Ok(length) if length as u64 <= MAX_TEXT_BYTES => Ok(text),
            Ok(_) | Err(_) => Err(Malformed),
        }
    }
}
