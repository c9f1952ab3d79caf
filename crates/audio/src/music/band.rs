//! The instruments. A pitched one is written at 1 Hz, and multiplied by its note.

use crate::patch::{CHIME, Patch, air, click, saw, struck, thud};

const NOTE: [f32; 2] = [1.0; 2];

pub(super) static PAD: Patch = Patch::tuned(&[saw(6.0, NOTE, 0.05).swelling(0.9).lasting(2.2)]).wet(0.55);
pub(super) static LOW_PAD: Patch = Patch::tuned(&[saw(1.5, NOTE, 0.08).swelling(0.7).lasting(1.4)]).wet(0.1);
pub(super) static BELL: Patch = Patch::tuned(&[struck(CHIME, 1.0, 0.1).swelling(0.004).lasting(1.7)]).wet(0.7);
pub(super) static PLUCK: Patch = Patch::tuned(&[saw(7.0, NOTE, 0.28).lasting(0.26)]).wet(0.5);

pub(super) static BASS: Patch =
    Patch::tuned(&[saw(12.0, NOTE, 0.3).swelling(0.004).lasting(0.13), thud(NOTE, 0.11).swelling(0.006).lasting(0.11)])
        .wet(0.0);

pub(super) static LEAD: Patch = Patch::tuned(&[
    saw(4.0, [0.992, 1.0], 0.17).swelling(0.02).lasting(0.4).fluttering(5.5, 0.12),
    saw(3.0, [0.5; 2], 0.08).swelling(0.03).lasting(0.3),
])
.wet(0.55);

pub(super) static KICK: Patch = Patch::tuned(&[click(2800.0, 0.13), thud([165.0, 49.0], 0.55).lasting(0.25)]).wet(0.0);

pub(super) static SNARE: Patch = Patch {
    variety: 0.015,
    ..Patch::tuned(&[
        thud([250.0, 180.0], 0.22).lasting(0.11),
        air(1.4, [1300.0, 1100.0], 0.3).lasting(0.05),
        air(0.7, [3400.0, 2400.0], 0.42).after(0.008).lasting(0.24),
    ])
    .wet(0.2)
};

pub(super) static HAT: Patch =
    Patch { variety: 0.04, ..Patch::tuned(&[air(2.0, [8800.0, 8000.0], 0.36).lasting(0.07)]).wet(0.03) };

pub(super) static OPEN_HAT: Patch =
    Patch { variety: 0.03, ..Patch::tuned(&[air(2.0, [8200.0, 7600.0], 0.2).swelling(0.005).lasting(0.25)]).wet(0.08) };

pub(super) static CRASH: Patch = Patch::tuned(&[air(0.9, [7000.0, 4800.0], 0.22).lasting(2.4)]);

/// It swells through the last bar of a section.
pub(super) static RISER: Patch = Patch::tuned(&[air(2.5, [300.0, 4500.0], 0.13).swelling(1.75).lasting(0.15)]);
