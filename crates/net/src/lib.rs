//! The SystemFlare protocol, and a client that predicts.
