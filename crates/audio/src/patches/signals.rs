//! What is said to the listener alone: their body, their hits, the match and the menus.

use crate::patch::{CERAMIC, CHIME, Layer, Patch, STEEL, air, click, saw, struck, thud};

const A2: f32 = 110.0;
const A3: f32 = 220.0;
const C4: f32 = 261.6;
const C_SHARP4: f32 = 277.2;
const E4: f32 = 329.6;
const F4: f32 = 349.2;
const G4: f32 = 392.0;
const A4: f32 = 440.0;
const C_SHARP5: f32 = 554.4;
const D5: f32 = 587.3;
const E5: f32 = 659.3;
const A5: f32 = 880.0;
const C_SHARP6: f32 = 1108.7;
const E6: f32 = 1318.5;
const A6: f32 = 1760.0;

const fn horn(hertz: f32, gain: f32) -> Layer {
    saw(7.0, [hertz; 2], gain).swelling(0.015)
}

/// A strong beat and a weak one. Both are over before the meter's next pulse.
pub(crate) static HEARTBEAT: Patch = Patch::tuned(&[
    thud([88.0, 46.0], 0.8).swelling(0.008).lasting(0.2),
    air(1.5, [170.0, 110.0], 0.2).swelling(0.006).lasting(0.09),
    thud([74.0, 43.0], 0.45).after(0.15).swelling(0.01).lasting(0.17),
])
.wet(0.0);

/// The ears clear, and the suit comes back on.
pub(crate) static RECOVERY: Patch = Patch::tuned(&[
    click(3600.0, 0.22),
    air(1.3, [700.0, 5200.0], 0.26).swelling(0.012).lasting(0.42),
    saw(6.0, [A3, A4], 0.08).lasting(0.3),
    struck(CHIME, E6, 0.07).after(0.03).lasting(0.55),
]);

/// A dry clack: the mechanism has nothing to give.
pub(crate) static REFUSAL: Patch = Patch::action(
    4.0,
    &[
        click(1300.0, 0.18),
        struck(CERAMIC, 210.0, 0.16).lasting(0.07),
        saw(4.0, [125.0, 98.0], 0.12).after(0.05).lasting(0.13),
    ],
)
.insistent();

/// Its force is the share of full health that the hit took.
pub(crate) static HIT_MARKER: Patch = Patch {
    loudness: [0.75, 1.2],
    length: [0.7, 1.3],
    ..Patch::tuned(&[
        click(4500.0, 0.16),
        struck(CHIME, E6, 0.16).lasting(0.16),
        struck(CHIME, A6, 0.09).after(0.035).lasting(0.18).entering(0.2, 0.7),
    ])
};

pub(crate) static KILL_MARKER: Patch = Patch::tuned(&[
    struck(CHIME, A5, 0.15).after(0.07).lasting(0.5),
    struck(CHIME, E6, 0.14).after(0.14).lasting(0.7),
    struck(CHIME, A6, 0.13).after(0.21).lasting(1.0),
    air(2.0, [4000.0, 8000.0], 0.06).after(0.1).swelling(0.1).lasting(0.6),
]);

pub(crate) static COUNT: Patch = Patch::tuned(&[
    click(2500.0, 0.14),
    thud([150.0, 82.4], 0.3).lasting(0.22),
    horn(E4, 0.13).lasting(0.4),
    struck(CHIME, E5, 0.16).lasting(0.55),
]);

pub(crate) static MATCH_START: Patch = Patch::tuned(&[
    thud([130.0, 55.0], 0.6).lasting(0.9),
    air(0.7, [7000.0, 3500.0], 0.2).lasting(1.6),
    horn(A3, 0.15).lasting(1.5),
    horn(E4, 0.13).lasting(1.5),
    horn(A4, 0.13).lasting(1.6),
    struck(CHIME, A5, 0.18).lasting(1.5),
]);

/// Each of the last seconds.
pub(crate) static CLOCK: Patch = Patch::tuned(&[click(3200.0, 0.16), struck(CERAMIC, A5, 0.15).lasting(0.16)]);

/// F, G, and a lift into A major.
pub(crate) static VICTORY: Patch = Patch::tuned(&[
    horn(F4, 0.2).lasting(0.45),
    horn(G4, 0.2).after(0.22).lasting(0.45),
    horn(A4, 0.2).after(0.44).lasting(2.8),
    horn(E4, 0.15).after(0.44).lasting(2.8),
    horn(C_SHARP4, 0.15).after(0.44).lasting(2.8),
    thud([120.0, 55.0], 0.5).after(0.44).lasting(1.4),
    struck(CHIME, E6, 0.12).after(0.44).lasting(2.2),
    air(0.7, [7000.0, 4000.0], 0.16).after(0.44).lasting(2.0),
])
.wet(0.5);

/// The same rhythm, falling into A minor.
pub(crate) static DEFEAT: Patch = Patch::tuned(&[
    horn(F4, 0.18).lasting(0.45),
    horn(E4, 0.18).after(0.22).lasting(0.45),
    horn(C4, 0.16).after(0.44).lasting(2.4),
    horn(A3, 0.16).after(0.44).lasting(2.6),
    horn(A2, 0.16).after(0.44).lasting(2.6),
    thud([100.0, 55.0], 0.45).after(0.44).lasting(1.3),
])
.wet(0.5);

/// A ring goes by: a rush of air, and a bell that carries over the wind.
pub(crate) static CHECKPOINT: Patch = Patch::tuned(&[
    click(5200.0, 0.2),
    air(2.2, [1500.0, 6500.0], 0.22).swelling(0.02).lasting(0.3),
    thud([220.0, A2], 0.2).lasting(0.14),
    struck(CHIME, A5, 0.2).lasting(0.35),
    struck(CHIME, E6, 0.22).after(0.05).lasting(0.7),
]);

/// The tape breaks, and an open chord rings out.
pub(crate) static FINISH: Patch = Patch::tuned(&[
    click(4200.0, 0.22),
    thud([140.0, 55.0], 0.5).lasting(0.8),
    air(0.8, [2500.0, 8000.0], 0.18).lasting(1.1),
    horn(E4, 0.16).lasting(0.25),
    horn(A4, 0.17).after(0.12).lasting(1.4),
    horn(E5, 0.11).after(0.12).lasting(1.4),
    struck(CHIME, A6, 0.12).after(0.12).lasting(1.2),
])
.wet(0.45);

/// Metal is struck, and bells climb through A major.
pub(crate) static MEDAL: Patch = Patch::tuned(&[
    struck(STEEL, A4, 0.16).lasting(0.5),
    struck(CHIME, A5, 0.14).after(0.09).lasting(0.9),
    struck(CHIME, C_SHARP6, 0.14).after(0.18).lasting(1.0),
    struck(CHIME, E6, 0.14).after(0.27).lasting(1.2),
    struck(CHIME, A6, 0.14).after(0.36).lasting(2.0),
    horn(A3, 0.1).after(0.36).swelling(0.08).lasting(1.8),
    horn(C_SHARP5, 0.07).after(0.36).swelling(0.08).lasting(1.8),
    air(2.0, [5000.0, 9500.0], 0.06).after(0.2).swelling(0.2).lasting(1.4),
])
.wet(0.55);

pub(crate) static MENU_MOVE: Patch =
    Patch { variety: 0.015, ..Patch::tuned(&[click(3800.0, 0.07), struck(CERAMIC, A5, 0.12).lasting(0.07)]).wet(0.12) };

pub(crate) static MENU_ADJUST: Patch =
    Patch { variety: 0.03, ..Patch::tuned(&[click(2600.0, 0.1), struck(CERAMIC, E6, 0.1).lasting(0.04)]).wet(0.06) };

pub(crate) static MENU_CONFIRM: Patch = Patch::tuned(&[
    click(3400.0, 0.1),
    thud([190.0, A2], 0.13).lasting(0.12),
    struck(CHIME, E5, 0.12).lasting(0.2),
    struck(CHIME, A5, 0.13).after(0.06).lasting(0.45),
]);

pub(crate) static MENU_BACK: Patch = Patch::tuned(&[
    click(2200.0, 0.09),
    air(2.0, [2400.0, 700.0], 0.05).swelling(0.01).lasting(0.16),
    struck(CHIME, D5, 0.1).lasting(0.15),
    struck(CHIME, A4, 0.11).after(0.06).lasting(0.3),
]);
