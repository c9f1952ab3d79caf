//! The checks that any renderer must pass. A third party copies these two modules.

#![expect(clippy::unwrap_used, reason = "in a test, a panic is how a failure is reported")]

pub mod conformance;
pub mod stage;
