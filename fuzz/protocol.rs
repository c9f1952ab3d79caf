//! Fuzzes every decoder on raw bytes, and then a real client or server on recorded traffic that those bytes corrupt.

#![no_main]

use systemflare_net::{ClientMessage, CommandPacket, Hello, ServerMessage, SnapshotReader};
use testkit::hostile::{replay_corrupted, replay_corrupted_rounds_and_waves};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = (Hello::decode(bytes), ClientMessage::decode(bytes), ServerMessage::decode(bytes));
    let _ = (CommandPacket::decode(bytes), SnapshotReader::default().read(bytes, 0));
    if let [side, edits @ ..] = bytes {
        // A server costs more to run, and has less to read.
        _ = if *side < 160 { replay_corrupted(*side < 32, edits) } else { replay_corrupted_rounds_and_waves(edits) };
    }
});
