//! Running a server: its config, its console and its own thread.

pub(crate) mod namespace;
