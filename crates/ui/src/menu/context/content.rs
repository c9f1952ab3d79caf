//! The arena and the tuning in use, as the menu shows them.

use systemflare_core::{Speeds, Tuning};

use crate::menu::tuning_slider::TuningSlider;

#[derive(Debug, Clone, Default)]
pub struct ContentInfo {
    pub(in crate::menu) arena_name: String,
    pub(in crate::menu) tuning_name: String,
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
    pub fn new(arena: &str, tuning_name: &str, [saved, current]: [&Tuning; 2], has_tuning_files: bool) -> Self {
        Self {
            arena_name: arena.to_owned(),
            tuning_name: tuning_name.to_owned(),
            has_tuning_files,
            is_modified: saved != current,
            sliders: TuningSlider::all(saved, current),
            speeds: Some(current.speeds()),
        }
    }
}
