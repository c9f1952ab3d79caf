//! Pictures of lethal speed, low health and threats.

use crate::moment::Moment;

pub(crate) const MOMENTS: &[Moment] =
    &[Moment { name: "lethal", is_now: |world, id| world.player(id).speed() >= 55.0, ..Moment::DEFAULT }];
