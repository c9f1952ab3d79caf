//! The server as an operator runs it.
