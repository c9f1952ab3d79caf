//! Fuzzes the replay reader: edits bytes of the sample replay, then repairs its checksums.

#![no_main]

use std::sync::LazyLock;

use systemflare_core::Ticks;
use systemflare_replay::Replay;
use systemflare_tools::MatchSummary;
use testkit::forge::{self, Chunk, SAMPLE};

/// The three opening chunks, one `PLAY` chunk, and the end chunk.
static SHORT: LazyLock<Vec<Chunk>> = LazyLock::new(|| {
    let all = forge::decode_chunks(SAMPLE);
    [0, 1, 2, 8, all.len() - 1].map(|index| all[index].clone()).into()
});

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    let mut chunks = SHORT.clone();
    // Each edit is four bytes: which chunk and part of it, an offset, and the new byte.
    for edit in edits.chunks_exact(4) {
        let chunk = &mut chunks[usize::from(edit[0] % 8).checked_sub(3).unwrap_or(3)];
        let bytes = if edit[0] >= 240 || chunk.body.is_empty() { &mut chunk.fields } else { &mut chunk.body };
        let offset = usize::from(u16::from_le_bytes([edit[1], edit[2]])) % bytes.len();
        bytes[offset] = edit[3];
    }
    let path = std::env::temp_dir().join(format!("systemflare-fuzz-{}.replay", std::process::id()));
    std::fs::write(&path, forge::encode_chunks(&chunks)).unwrap();
    if let Ok(mut replay) = Replay::open(&path) {
        let _ = (MatchSummary::of_replay(&mut replay), replay.seek(Ticks(50)));
    }
    std::fs::remove_file(path).unwrap();
});
