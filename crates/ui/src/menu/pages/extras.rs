//! The pages that the main menu has no room for.

use super::prelude::*;

pub(super) fn page() -> PageDesc<'static> {
    let rows = vec![
        Row::button("Replays", Page::Replays),
        Row::button("How to play", Page::HowToPlay),
        Row::button("How to survive", Page::HowToSurvive),
        Row::button("Credits", Page::Credits),
        common::back(),
    ];
    PageDesc::buttons(rows, |canvas| _ = canvas.heading("EXTRAS"))
}
