//! The network protocol, and a client with prediction and server reconciliation. See `docs/network.md`.
//!
//! This crate does no I/O and reads no clock: the caller passes in elapsed time and a [`Link`], so tests can simulate
//! both. The wire format changes with the version number, [`PROTOCOL`], and is never saved to disk.

mod client;
mod commands;
mod compressed;
mod disconnect;
mod key;
mod link;
mod lobby;
mod messages;
mod protocol;
mod snapshot;
mod text;
mod wire;

pub use client::{Client, ClientEvent, NetReport, NetSample, Percentiles, PredictionErrorHistogram};
pub use commands::CommandPacket;
pub use disconnect::{Disconnect, DisconnectReason};
pub use key::{InvalidKey, PlayerKey};
pub use link::{CloseReason, DownloadProgress, Link, LinkEvent, LinkStats, MAX_DATAGRAM_BYTES, PeerId};
pub use lobby::{Ballot, Candidate, LobbyRequest, MAX_LOCAL_PLAYERS, MutatorBallot, Stage, Vote};
pub use messages::{ClientId, ClientMessage, EncodedEvent, Hello, MatchInfo, MatchResult, RosterEntry, ServerMessage};
pub use protocol::PROTOCOL;
pub use snapshot::{
    ForwardedInput, InputTiming, QuantizedWorld, SNAPSHOT_INTERVAL, SnapshotHeader, SnapshotReader, SnapshotWriter,
};
pub use text::{
    MAX_CHAT_CHARS, MAX_NAME_CHARS, MAX_SERVER_NAME_CHARS, names_look_alike, passwords_match, sanitize_text,
};
pub use wire::Malformed;
