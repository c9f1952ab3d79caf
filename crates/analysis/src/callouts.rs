//! callouts.
