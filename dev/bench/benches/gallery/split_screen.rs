//! Pictures of two, three and four views.

use crate::{BenchResult, Gallery};

pub(crate) fn render(_: &Gallery) -> BenchResult {
    Ok(())
}
