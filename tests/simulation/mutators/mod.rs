//! Mutators: what each does, how they combine, and that bots still fight under them.

mod attacks;
mod combining;
mod matches;
mod movement;

use systemflare_core::{Mutator, Mutators, Tuning};
use testkit::*;

fn set(names: &[&str]) -> Mutators {
    names.iter().map(|name| name.parse::<Mutator>().unwrap()).collect()
}

/// Each mutator alone, and each pair.
fn singles_and_pairs() -> impl Iterator<Item = Mutators> {
    let with_later = |first| Mutator::all().filter(move |&second| second >= first).map(move |second| [first, second]);
    Mutator::all().flat_map(with_later).map(Mutators::from_iter)
}
