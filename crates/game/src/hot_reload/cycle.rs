//! Stepping through a list of choices that wraps round.

/// The index after or before `current`. With no `current`, the first.
pub(crate) fn cycle_index(current: Option<usize>, count: usize, forward: bool) -> usize {
    current.map_or(0, |index| (index + if forward { 1 } else { count - 1 }) % count)
}
