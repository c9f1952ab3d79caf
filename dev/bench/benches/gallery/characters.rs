//! Pictures of the characters in matches.

use crate::moment::Moment;

pub(crate) const MOMENTS: &[Moment] = &[];
