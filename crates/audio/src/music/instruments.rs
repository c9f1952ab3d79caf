//! The music's patches. A pitched one is written at 1 Hz, and multiplied by its note's frequency.

use crate::patch::{CHIME, Patch, click, noise, saw, struck, thud};

const NOTE: [f32; 2] = [1.0; 2];

pub(super) static PAD: Patch = Patch::musical(&[saw(6.0, NOTE, 0.05).attack(0.9).decay(2.2)]).reverb_send(0.55);
pub(super) static LOW_PAD: Patch = Patch::musical(&[saw(1.5, NOTE, 0.08).attack(0.7).decay(1.4)]).reverb_send(0.1);
pub(super) static BELL: Patch = Patch::musical(&[struck(CHIME, 1.0, 0.1).attack(0.004).decay(1.7)]).reverb_send(0.7);
pub(super) static PLUCK: Patch = Patch::musical(&[saw(7.0, NOTE, 0.28).decay(0.26)]).reverb_send(0.5);

pub(super) static BASS: Patch =
    Patch::musical(&[saw(12.0, NOTE, 0.3).attack(0.004).decay(0.13), thud(NOTE, 0.11).attack(0.006).decay(0.11)])
        .reverb_send(0.0);

pub(super) static LEAD: Patch = Patch::musical(&[
    saw(4.0, [0.992, 1.0], 0.17).attack(0.02).decay(0.4).tremolo(5.5, 0.12),
    saw(3.0, [0.5; 2], 0.08).attack(0.03).decay(0.3),
])
.reverb_send(0.55);

pub(super) static KICK: Patch =
    Patch::musical(&[click(2800.0, 0.13), thud([165.0, 49.0], 0.55).decay(0.25)]).reverb_send(0.0);

pub(super) static SNARE: Patch = Patch {
    variation: 0.015,
    ..Patch::musical(&[
        thud([250.0, 180.0], 0.22).decay(0.11),
        noise(1.4, [1300.0, 1100.0], 0.3).decay(0.05),
        noise(0.7, [3400.0, 2400.0], 0.42).delay(0.008).decay(0.24),
    ])
    .reverb_send(0.2)
};

pub(super) static HAT: Patch =
    Patch { variation: 0.04, ..Patch::musical(&[noise(2.0, [8800.0, 8000.0], 0.36).decay(0.07)]).reverb_send(0.03) };

pub(super) static OPEN_HAT: Patch = Patch {
    variation: 0.03,
    ..Patch::musical(&[noise(2.0, [8200.0, 7600.0], 0.2).attack(0.005).decay(0.25)]).reverb_send(0.08)
};

pub(super) static CRASH: Patch = Patch::musical(&[noise(0.9, [7000.0, 4800.0], 0.22).decay(2.4)]);

/// It swells through the last bar of a section.
pub(super) static RISER: Patch = Patch::musical(&[noise(2.5, [300.0, 4500.0], 0.13).attack(1.75).decay(0.15)]);
