//! Carries bytes between SystemFlare servers and clients, over QUIC.
