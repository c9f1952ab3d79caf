//! The SystemFlare protocol, and a client that predicts. `docs/network.md` describes the model.
//!
//! Nothing here reads a clock or a socket: time and a [`systemflare_transport::Link`] are handed in, so a test can
//! supply both. The encoding is for one [`PROTOCOL`] only, and nothing is stored in it.

mod client;
mod commands;
mod compressed;
mod messages;
mod refusal;
mod snapshot;
mod text;
mod wire;

pub use client::{Client, Ending, ErrorHistogram, News, Pulse, Report, Spread};
pub use commands::CommandPacket;
pub use messages::{GuestId, Hello, Member, PROTOCOL, Round, SentEvent, ToClient, ToServer};
pub use refusal::Refusal;
pub use snapshot::{Header, Lateness, SNAPSHOT_TICKS, SnapshotReader, SnapshotWriter, State, Upcoming};
pub use text::{
    MOST_CHAT_CHARS, MOST_NAME_CHARS, MOST_SERVER_NAME_CHARS, clean_text, names_look_alike, passwords_match,
};
pub use wire::Malformed;
