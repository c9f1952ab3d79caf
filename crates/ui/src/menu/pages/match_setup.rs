//! The setup page of a match against bots.

use super::prelude::*;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let help = "Get fast, then hit somebody.";
    let mut rows = vec![Row::styled_button(ButtonStyle::Primary, "Start", MenuRequest::StartMatch, help)];
    rows.extend(common::match_rules(context));
    PageDesc::form(rows, geometry, |canvas| _ = canvas.heading("NEW MATCH"))
}

/// The rows shrink to fit, and so never scroll.
fn geometry(space: ListSpace) -> ListGeometry {
    let row_height = ((space.bottom - 160.0) / space.row_count as f32).min(48.0);
    ListGeometry { top: 120.0, width: 620.0, row_height }
}
