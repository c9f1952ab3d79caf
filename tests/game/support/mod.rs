//! What the tests of the whole game share, besides the test kit.

pub(crate) mod binary;
pub(crate) mod pad;
#[cfg(target_os = "linux")]
pub(crate) mod subprocess;

pub(crate) use binary::TempFolder;
