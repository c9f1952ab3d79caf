//! The killcam, and how a match ends.
