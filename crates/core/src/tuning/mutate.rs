//! Lays mutators over a tuning.

use systemflare_datafile::SourceFile;

use super::Tuning;
use super::write::text_of;
use crate::Mutators;

impl Tuning {
    /// This tuning with `mutators` laid over it, and named in [`Self::mutators`]. Those that it has already are not
    /// applied twice. A number that they would take out of its range stays as it is.
    #[must_use]
    pub fn mutated(&self, mutators: Mutators) -> Self {
        let added: Mutators = mutators.iter().filter(|&mutator| !self.mutators.contains(mutator)).collect();
        if added.is_empty() {
            return self.clone();
        }
        let mut entries = self.entries();
        let wanted: Vec<_> = entries.iter().map(|(key, number)| (key.clone(), added.apply(key, *number))).collect();
        let tuning = Self::from_entries(&wanted).unwrap_or_else(|| {
            let mut tuning = self.clone();
            for (index, &(_, number)) in wanted.iter().enumerate() {
                let before = std::mem::replace(&mut entries[index].1, number);
                if before != number {
                    match Self::from_entries(&entries) {
                        Some(valid) => tuning = valid,
                        None => entries[index].1 = before,
                    }
                }
            }
            tuning
        });
        Self { mutators: self.mutators.union(added), ..tuning }
    }

    /// It goes through the file's reader, so that the result is one that a client or a replay can read back.
    fn from_entries(entries: &[(String, f64)]) -> Option<Self> {
        SourceFile::new("mutators", &text_of(entries)).parse().and_then(Self::from_file).ok()
    }
}
