//! Clips and screenshots.
