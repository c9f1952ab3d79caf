//! Pictures of local players joining and playing.

use crate::{BenchResult, Gallery};

pub(crate) fn render(_: &Gallery) -> BenchResult {
    Ok(())
}
