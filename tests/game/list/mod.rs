//! The public list of servers.
