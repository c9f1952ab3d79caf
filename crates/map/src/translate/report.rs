//! What a translation left out: one summary line, and a warning for each bad brush or broken link.

use std::collections::BTreeMap;

use crate::LineError;
use crate::entity::Entity;

/// The most kinds that the summary names in each of its lists.
const MAX_KINDS: usize = 12;

#[derive(Default)]
pub(crate) struct Report {
    brushes: Tally,
    entities: Tally,
    patches: usize,
    warnings: Vec<LineError>,
}

/// How many of each kind.
#[derive(Default)]
struct Tally(BTreeMap<String, usize>);

impl Report {
    pub(super) fn skip_brushes(&mut self, count: usize, kind: &str) {
        self.brushes.add(count, kind);
    }

    pub(super) fn skip_patches(&mut self, count: usize) {
        self.patches += count;
    }

    /// Counts its brushes if it has any, and otherwise itself.
    pub(super) fn skip_entity(&mut self, entity: &Entity, kind: &str) {
        match entity.brushes.len() {
            0 => self.entities.add(1, kind),
            count => self.brushes.add(count, kind),
        }
    }

    pub(super) fn warn(&mut self, warning: LineError) {
        self.warnings.push(warning);
    }

    /// `None` if nothing was skipped.
    pub(crate) fn summary(&self) -> Option<String> {
        let patches = (self.patches > 0).then(|| counted(self.patches, ["curved patch", "curved patches"]));
        let parts =
            [self.brushes.describe(["brush", "brushes"]), patches, self.entities.describe(["entity", "entities"])];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        (!parts.is_empty()).then(|| format!("skipped {}", parts.join(" and ")))
    }

    /// In the file's order.
    pub(crate) fn into_warnings(mut self) -> Vec<LineError> {
        self.warnings.sort_by_key(|warning| warning.line);
        self.warnings
    }
}

impl Tally {
    fn add(&mut self, count: usize, kind: &str) {
        if count > 0 {
            *self.0.entry(kind.to_owned()).or_default() += count;
        }
    }

    /// The total, and the commonest kinds.
    fn describe(&self, noun: [&str; 2]) -> Option<String> {
        let mut kinds: Vec<(&String, usize)> = self.0.iter().map(|(kind, count)| (kind, *count)).collect();
        kinds.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        let total = |kinds: &[(&String, usize)]| kinds.iter().map(|(_, count)| count).sum::<usize>();
        let (named, others) = kinds.split_at(kinds.len().min(MAX_KINDS));
        let mut list: Vec<String> = named.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
        if !others.is_empty() {
            list.push(format!("{} more", total(others)));
        }
        (!kinds.is_empty()).then(|| format!("{} ({})", counted(total(&kinds), noun), list.join(", ")))
    }
}

fn counted(count: usize, [one, many]: [&str; 2]) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
