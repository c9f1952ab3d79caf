//! The one-shots that have no position: feedback to the listener, a match's stingers, courses and the menus.

use super::notes::*;
use crate::patch::{CERAMIC, CHIME, Patch, STEEL, click, noise, saw, struck, thud};

/// A strong beat and a weak one. Both are over before the stun meter's next pulse.
pub(crate) static HEARTBEAT: Patch = Patch::musical(&[
    thud([88.0, 46.0], 0.8).attack(0.008).decay(0.2),
    noise(1.5, [170.0, 110.0], 0.2).attack(0.006).decay(0.09),
    thud([74.0, 43.0], 0.45).delay(0.15).attack(0.01).decay(0.17),
])
.reverb_send(0.0);

/// The end of a stun.
pub(crate) static RECOVERY: Patch = Patch::musical(&[
    click(3600.0, 0.22),
    noise(1.3, [700.0, 5200.0], 0.26).attack(0.012).decay(0.42),
    saw(6.0, [A3, A4], 0.08).decay(0.3),
    struck(CHIME, E6, 0.07).delay(0.03).decay(0.55),
]);

/// A dry clack, for an action that is not available.
pub(crate) static REFUSAL: Patch = Patch::action(
    4.0,
    &[
        click(1300.0, 0.18),
        struck(CERAMIC, 210.0, 0.16).decay(0.07),
        saw(4.0, [125.0, 98.0], 0.12).delay(0.05).decay(0.13),
    ],
)
.audible_at_speed();

pub(crate) static COUNTDOWN: Patch = Patch::musical(&[
    click(2500.0, 0.14),
    thud([150.0, 82.4], 0.3).decay(0.22),
    horn(E4, 0.13).decay(0.4),
    struck(CHIME, E5, 0.16).decay(0.55),
]);

pub(crate) static MATCH_START: Patch = Patch::musical(&[
    thud([130.0, 55.0], 0.6).decay(0.9),
    noise(0.7, [7000.0, 3500.0], 0.2).decay(1.6),
    horn(A3, 0.15).decay(1.5),
    horn(E4, 0.13).decay(1.5),
    horn(A4, 0.13).decay(1.6),
    struck(CHIME, A5, 0.18).decay(1.5),
]);

/// Each of a match's last seconds.
pub(crate) static CLOCK: Patch = Patch::musical(&[click(3200.0, 0.16), struck(CERAMIC, A5, 0.15).decay(0.16)]);

/// F, G, and a lift into A major.
pub(crate) static VICTORY: Patch = Patch::musical(&[
    horn(F4, 0.2).decay(0.45),
    horn(G4, 0.2).delay(0.22).decay(0.45),
    horn(A4, 0.2).delay(0.44).decay(2.8),
    horn(E4, 0.15).delay(0.44).decay(2.8),
    horn(C_SHARP4, 0.15).delay(0.44).decay(2.8),
    thud([120.0, 55.0], 0.5).delay(0.44).decay(1.4),
    struck(CHIME, E6, 0.12).delay(0.44).decay(2.2),
    noise(0.7, [7000.0, 4000.0], 0.16).delay(0.44).decay(2.0),
])
.reverb_send(0.5)
.ducks_music();

/// The same rhythm, falling into A minor.
pub(crate) static DEFEAT: Patch = Patch::musical(&[
    horn(F4, 0.18).decay(0.45),
    horn(E4, 0.18).delay(0.22).decay(0.45),
    horn(C4, 0.16).delay(0.44).decay(2.4),
    horn(A3, 0.16).delay(0.44).decay(2.6),
    horn(A2, 0.16).delay(0.44).decay(2.6),
    thud([100.0, 55.0], 0.45).delay(0.44).decay(1.3),
])
.reverb_send(0.5)
.ducks_music();

/// A rush of air, and a bell that carries over the wind.
pub(crate) static CHECKPOINT: Patch = Patch::musical(&[
    click(5200.0, 0.2),
    noise(2.2, [1500.0, 6500.0], 0.22).attack(0.02).decay(0.3),
    thud([220.0, A2], 0.2).decay(0.14),
    struck(CHIME, A5, 0.2).decay(0.35),
    struck(CHIME, E6, 0.22).delay(0.05).decay(0.7),
]);

/// A course is finished: a snap, and an open chord.
pub(crate) static FINISH: Patch = Patch::musical(&[
    click(4200.0, 0.22),
    thud([140.0, 55.0], 0.5).decay(0.8),
    noise(0.8, [2500.0, 8000.0], 0.18).decay(1.1),
    horn(E4, 0.16).decay(0.25),
    horn(A4, 0.17).delay(0.12).decay(1.4),
    horn(E5, 0.11).delay(0.12).decay(1.4),
    struck(CHIME, A6, 0.12).delay(0.12).decay(1.2),
])
.reverb_send(0.45);

/// Metal is struck, and bells climb through A major.
pub(crate) static MEDAL: Patch = Patch::musical(&[
    struck(STEEL, A4, 0.16).decay(0.5),
    struck(CHIME, A5, 0.14).delay(0.09).decay(0.9),
    struck(CHIME, C_SHARP6, 0.14).delay(0.18).decay(1.0),
    struck(CHIME, E6, 0.14).delay(0.27).decay(1.2),
    struck(CHIME, A6, 0.14).delay(0.36).decay(2.0),
    horn(A3, 0.1).delay(0.36).attack(0.08).decay(1.8),
    horn(C_SHARP5, 0.07).delay(0.36).attack(0.08).decay(1.8),
    noise(2.0, [5000.0, 9500.0], 0.06).delay(0.2).attack(0.2).decay(1.4),
])
.reverb_send(0.55);

pub(crate) static MENU_MOVE: Patch = Patch {
    variation: 0.015,
    ..Patch::musical(&[click(3800.0, 0.07), struck(CERAMIC, A5, 0.12).decay(0.07)]).reverb_send(0.12)
};

pub(crate) static MENU_ADJUST: Patch = Patch {
    variation: 0.03,
    ..Patch::musical(&[click(2600.0, 0.1), struck(CERAMIC, E6, 0.1).decay(0.04)]).reverb_send(0.06)
};

pub(crate) static MENU_CONFIRM: Patch = Patch::musical(&[
    click(3400.0, 0.1),
    thud([190.0, A2], 0.13).decay(0.12),
    struck(CHIME, E5, 0.12).decay(0.2),
    struck(CHIME, A5, 0.13).delay(0.06).decay(0.45),
]);

pub(crate) static MENU_BACK: Patch = Patch::musical(&[
    click(2200.0, 0.09),
    noise(2.0, [2400.0, 700.0], 0.05).attack(0.01).decay(0.16),
    struck(CHIME, D5, 0.1).decay(0.15),
    struck(CHIME, A4, 0.11).delay(0.06).decay(0.3),
]);

/// The moment in a lesson at which to press: a sharp block and one bell, short enough to time a press by.
pub(crate) static TIMING_CUE: Patch = Patch::musical(&[
    click(4400.0, 0.3),
    struck(CERAMIC, E6, 0.3).decay(0.09),
    struck(CHIME, B5, 0.2).decay(0.3),
    thud([330.0, A3], 0.15).decay(0.06),
])
.reverb_send(0.1);

/// An attempt in a lesson has failed: two soft notes, falling.
pub(crate) static ATTEMPT_FAILED: Patch = Patch::musical(&[
    click(1400.0, 0.12),
    saw(3.0, [E4; 2], 0.16).decay(0.2),
    struck(CERAMIC, E4, 0.14).decay(0.15),
    saw(2.5, [C4, B3], 0.18).delay(0.13).decay(0.5),
    thud([130.0, 65.0], 0.2).delay(0.13).decay(0.3),
]);

/// A camera's shutter opens, and closes.
pub(crate) static SHUTTER: Patch = Patch::musical(&[
    click(5200.0, 0.3),
    struck(STEEL, 1450.0, 0.08).decay(0.04),
    noise(2.0, [2200.0, 3600.0], 0.07).delay(0.015).attack(0.02).decay(0.06).tremolo(90.0, 0.7),
    click(2900.0, 0.34).delay(0.085),
    thud([260.0, 140.0], 0.14).delay(0.085).decay(0.06),
])
.reverb_send(0.05);

pub(crate) static EXPORT_DONE: Patch = Patch::musical(&[
    click(3000.0, 0.12),
    thud([160.0, A2], 0.14).decay(0.14),
    struck(CHIME, C5, 0.13).decay(0.3),
    struck(CHIME, G5, 0.13).delay(0.08).decay(0.4),
    struck(CHIME, C6, 0.14).delay(0.16).decay(0.9),
    noise(2.0, [4000.0, 8000.0], 0.04).delay(0.1).attack(0.08).decay(0.5),
]);
