//! near_misses.
