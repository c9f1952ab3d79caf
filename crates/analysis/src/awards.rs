//! awards.
