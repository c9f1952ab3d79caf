//! Every decoder on raw bytes, and then a real client or server on a real conversation that those bytes spoil.

#![no_main]

use testkit::hostile;

use systemflare_net::{CommandPacket, Hello, SnapshotReader, ToClient, ToServer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = (Hello::decode(bytes), ToServer::decode(bytes), ToClient::decode(bytes));
    let _ = (CommandPacket::decode(bytes), SnapshotReader::default().read(bytes, 0));
    if let [side, edits @ ..] = bytes {
        // A server costs more to run, and has less to read.
        hostile::spoil(*side < 32, edits);
    }
});
