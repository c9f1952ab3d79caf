//! Serialises a tuning to flat `section.key = number` entries.

use super::{FORMAT, OfTerminal, Tuning};
use crate::{Mutators, Ticks};

/// Appends every number in `self`, under its dotted key.
pub(super) trait ListEntries {
    fn list(&self, path: &str, entries: &mut Vec<(String, f64)>);
}

macro_rules! list_numbers {
    ($($kind:ty => $as_written:expr;)*) => {$(
        impl ListEntries for $kind {
            fn list(&self, path: &str, entries: &mut Vec<(String, f64)>) {
                entries.push((path.to_owned(), $as_written(*self)));
            }
        }
    )*};
}

list_numbers! {
    f64 => f64::from;
    u32 => f64::from;
    bool => f64::from;
    OfTerminal => |OfTerminal(multiple)| multiple;
    // The nearest millisecond reads back as the same ticks, but no period may be written shorter than 0.01.
    Ticks => |ticks: Ticks| if ticks == Ticks(1) { 0.01 } else { (ticks.seconds() * 1000.0).round() / 1000.0 };
}

/// They are names, and [`Tuning::text`] writes them.
impl ListEntries for Mutators {
    fn list(&self, _: &str, _: &mut Vec<(String, f64)>) {}
}

/// A tuning file with these numbers.
pub(super) fn text_of(entries: &[(String, f64)]) -> String {
    let lines = entries.iter().map(|(key, number)| format!("{key} = {number:?}\n"));
    std::iter::once(format!("format = {FORMAT}\n")).chain(lines).collect()
}

/// A field whose name is a keyword ends in an underscore, and its key does not.
pub(super) fn dotted_key(path: &str, field: &str) -> String {
    format!("{path}{}{}", if path.is_empty() { "" } else { "." }, field.trim_end_matches('_'))
}

impl Tuning {
    /// Every number under its dotted key, as a file would give it.
    pub fn entries(&self) -> Vec<(String, f64)> {
        let mut entries = Vec::new();
        self.list("", &mut entries);
        entries
    }

    /// A file that names every number, and so reads back as this tuning whatever the defaults are.
    pub fn text(&self) -> String {
        let numbers = text_of(&self.entries());
        if self.mutators.is_empty() { numbers } else { format!("{numbers}mutators = {:?}\n", self.mutators.names()) }
    }
}
