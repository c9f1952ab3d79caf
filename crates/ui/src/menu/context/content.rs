//! The arena and the tuning in use, as the menu shows them.

use std::sync::LazyLock;

use systemflare_core::{Speeds, Tuning};

use super::levels::LevelEntry;
use crate::menu::tuning_slider::{TuningSlider, round_to_4_decimals};

/// A help line names at most this many of the numbers that a tuning changes.
const MAX_LISTED_CHANGES: usize = 2;

#[derive(Debug, Clone, Default)]
pub struct ContentInfo {
    pub(in crate::menu) arena: LevelEntry,
    pub(in crate::menu) tuning_name: String,
    pub(in crate::menu) tuning_help: String,
    /// Whether the player has any tuning file to choose.
    pub(in crate::menu) has_tuning_files: bool,
    /// Whether the tuning differs from its file.
    pub(in crate::menu) is_modified: bool,
    pub(in crate::menu) sliders: Vec<TuningSlider>,
    pub(in crate::menu) speeds: Option<Speeds>,
}

impl ContentInfo {
    /// `saved` is the tuning as its file has it, and `current` includes the panel's changes. This walks every number
    /// of both, so keep the result until one changes.
    pub fn new(arena: LevelEntry, tuning_name: &str, [saved, current]: [&Tuning; 2], has_tuning_files: bool) -> Self {
        Self {
            arena,
            tuning_name: tuning_name.to_owned(),
            tuning_help: describe_tuning(current),
            has_tuning_files,
            is_modified: saved != current,
            sliders: TuningSlider::all(saved, current),
            speeds: Some(current.speeds()),
        }
    }
}

/// What `tuning` changes, by a slider's name where it has one.
fn describe_tuning(tuning: &Tuning) -> String {
    static STANDARD: LazyLock<Tuning> = LazyLock::new(Tuning::default);
    let sliders = TuningSlider::all(&STANDARD, tuning);
    let numbers = tuning.entries().into_iter().zip(STANDARD.entries());
    let changes = numbers.filter(|(own, standard)| own != standard).map(|((key, value), _)| {
        match sliders.iter().find(|slider| slider.def.key == key) {
            Some(slider) => format!("{} {}", slider.def.label, slider.display_value()),
            None => format!("{key} {}", round_to_4_decimals(value)),
        }
    });
    let mut changes: Vec<String> = changes.collect();
    if changes.is_empty() {
        let Speeds { chained, high, .. } = tuning.speeds();
        return format!("The standard rules: a hit knocks down from {chained:.0} AU/s, and is lethal from {high:.0}.");
    }
    let unlisted = changes.len().saturating_sub(MAX_LISTED_CHANGES);
    changes.truncate(MAX_LISTED_CHANGES);
    changes.extend((unlisted > 0).then(|| format!("and {unlisted} more")));
    format!("Not standard: {}.", changes.join(", "))
}
