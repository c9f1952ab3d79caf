//! Several players at one screen.
