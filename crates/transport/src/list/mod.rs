//! The public list of servers, over the dpmaster protocol.
//!
//! A server sends heartbeats to the masters, and its [`Responder`] answers queries on the game's port. A
//! [`ServerSearch`] asks the masters for addresses, and then asks each server about itself.

mod heartbeat;
mod info_string;
mod packet;
mod query_socket;
mod quick_play;
mod rate_limit;
mod report;
mod resolve;
mod responder;
mod scope;
mod search;

pub(crate) use heartbeat::Publisher;
pub use heartbeat::{Listing, MasterState};
pub use packet::MasterReply;
pub(crate) use query_socket::QuerySocket;
pub use quick_play::best_server;
pub use report::{InfoReply, ReportedPlayer, ServerReport};
pub use responder::{Origin, Responder};
pub use scope::master_may_list;
pub use search::{ListedServer, MasterError, SearchResults, ServerSearch};
