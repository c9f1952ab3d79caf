//! Hosts SystemFlare matches, with no window.
