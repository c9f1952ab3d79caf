//! Quick play: the search for a server.

use super::prelude::*;

pub(super) fn page(_: MenuContext<'_>) -> PageDesc<'_> {
    PageDesc::buttons(vec![common::back()], |_| ())
}
