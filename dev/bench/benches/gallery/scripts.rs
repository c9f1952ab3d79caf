//! Pictures of names and chat in other scripts.

use crate::{BenchResult, Gallery};

pub(crate) fn render(_: &Gallery) -> BenchResult {
    Ok(())
}
