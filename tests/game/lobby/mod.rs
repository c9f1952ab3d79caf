//! The lobby and the vote, on the server.
