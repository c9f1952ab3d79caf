//! The SystemFlare protocol, and a client that predicts. `docs/network.md` describes the model.
//!
//! Nothing here reads a clock or a socket: time and a [`systemflare_transport::Link`] are handed in, so a test can
//! supply both. The encoding is for one [`PROTOCOL`] only, and nothing is stored in it.

mod client;
mod commands;
mod compressed;
mod disconnect_reason;
mod messages;
mod snapshot;
mod text;
mod wire;

pub use client::{Client, ClientEvent, Disconnect, ErrorHistogram, NetReport, NetSample, Percentiles};
pub use commands::CommandPacket;
pub use disconnect_reason::DisconnectReason;
pub use messages::{ClientId, ClientMessage, EncodedEvent, Hello, MatchInfo, PROTOCOL, RosterEntry, ServerMessage};
pub use snapshot::{
    EarlyInput, InputTiming, QuantizedWorld, SNAPSHOT_INTERVAL, SnapshotHeader, SnapshotReader, SnapshotWriter,
};
pub use text::{
    MAX_CHAT_CHARS, MAX_NAME_CHARS, MAX_SERVER_NAME_CHARS, names_look_alike, passwords_match, sanitize_text,
};
pub use wire::Malformed;
