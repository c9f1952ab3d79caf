//! Pictures of the killcam, and of a match's end.

use systemflare_scene::Size;

use crate::tour::run_tour;
use crate::{BenchResult, Gallery};

pub(crate) fn render(gallery: &Gallery, size: Size) -> BenchResult {
    run_tour(&[], gallery, size)
}
