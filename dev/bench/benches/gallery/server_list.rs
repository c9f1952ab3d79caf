//! Pictures of the public list of servers.

use crate::{BenchResult, Gallery};

pub(crate) fn render(_: &Gallery) -> BenchResult {
    Ok(())
}
