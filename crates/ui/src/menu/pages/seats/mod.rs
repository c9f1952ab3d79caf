//! The pages about the local players.

use super::prelude::*;
use crate::menu::context::SeatsPage;

pub(super) fn page(_: MenuContext<'_>, _: SeatsPage) -> PageDesc<'_> {
    PageDesc::buttons(vec![common::back()], |_| ())
}
