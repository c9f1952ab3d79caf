//! QUIC, pinned certificates, discovery and port forwarding.
