//! Pictures of the lobby, the vote and invites.

use crate::{BenchResult, Gallery};

pub(crate) fn render(_: &Gallery) -> BenchResult {
    Ok(())
}
