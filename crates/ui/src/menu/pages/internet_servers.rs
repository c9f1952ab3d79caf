//! The public list of servers, and its filters.

use super::prelude::*;

pub(super) fn page(_: MenuContext<'_>) -> PageDesc<'_> {
    PageDesc::buttons(vec![common::back()], |_| ())
}
