//! Online play, over a simulated link.
