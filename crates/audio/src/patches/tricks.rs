//! The sounds of turbos, tricks, speed lines, traps and the core.

use crate::patch::{CHIME, LoopPatch, Patch, STEEL, click, noise, saw, struck, thud};

/// The braking that starts a turbo's charge.
pub(crate) static BRAKE: Patch = Patch::action(
    14.0,
    &[
        click(1900.0, 0.16),
        thud([150.0, 60.0], 0.2).decay(0.2),
        noise(2.0, [2400.0, 500.0], 0.22).decay(0.35).grit(0.8),
    ],
);

/// It rises with the charge, and a note joins it when a release would fire.
pub(crate) static TURBO_CHARGE: LoopPatch = LoopPatch::new(
    14.0,
    30.0,
    &[
        saw(4.0, [70.0, 220.0], 0.08).tremolo(19.0, 0.4),
        noise(5.0, [500.0, 2600.0], 0.09),
        saw(2.0, [440.0; 2], 0.04).above_force(0.48, 0.52),
    ],
);

pub(crate) static TURBO: Patch = Patch::action(
    22.0,
    &[
        click(2800.0, 0.22),
        thud([150.0, 42.0], 0.34).decay(0.45),
        noise(1.0, [700.0, 3800.0], 0.28).attack(0.03).decay(0.7),
        saw(6.0, [110.0, 440.0], 0.08).attack(0.01).decay(0.5),
    ],
);

/// A jet, for the afterburner and for a running turbo.
pub(crate) static BURN: LoopPatch = LoopPatch::new(
    14.0,
    18.0,
    &[noise(0.9, [240.0, 520.0], 0.11).grit(0.35), noise(3.0, [1400.0, 2800.0], 0.04).tremolo(23.0, 0.3)],
);

pub(crate) static BOOST: Patch = Patch::action(
    16.0,
    &[
        click(3000.0, 0.12),
        thud([80.0, 190.0], 0.24).decay(0.25),
        noise(1.8, [500.0, 3400.0], 0.24).attack(0.06).decay(0.5),
    ],
);

/// A speed line is grabbed.
pub(crate) static GRAB: Patch = Patch::action(
    16.0,
    &[click(4200.0, 0.2), struck(STEEL, 880.0, 0.18).decay(0.4), saw(6.0, [110.0, 165.0], 0.1).decay(0.3)],
);

/// Riding a speed line.
pub(crate) static GRIND: LoopPatch = LoopPatch::new(
    18.0,
    30.0,
    &[
        noise(14.0, [1500.0, 3500.0], 0.12).grit(0.3),
        saw(3.0, [110.0, 330.0], 0.05),
        noise(1.5, [3500.0, 6000.0], 0.06).grit(0.9),
    ],
);

/// A trap powering down.
pub(crate) static DISARM: Patch = Patch::action(
    20.0,
    &[click(3600.0, 0.16), saw(5.0, [660.0, 80.0], 0.12).decay(0.45), noise(3.0, [4200.0, 600.0], 0.12).decay(0.4)],
);

pub(crate) static TRIP: Patch = Patch::action(
    26.0,
    &[click(2400.0, 0.25), saw(9.0, [120.0, 98.0], 0.2).decay(0.3).grit(0.7), thud([130.0, 50.0], 0.3).decay(0.3)],
);

/// Two notes for flow earned. Full force is a fifth higher.
pub(crate) static FLOW: Patch = Patch {
    pitch: [1.0, 1.5],
    ..Patch::musical(&[
        click(5000.0, 0.05),
        struck(CHIME, 880.0, 0.07).delay(0.03).decay(0.3),
        struck(CHIME, 1318.5, 0.07).delay(0.1).decay(0.45),
    ])
};

pub(crate) static CORE_WON: Patch = Patch::musical(&[
    thud([82.4, 110.0], 0.16).decay(0.3),
    struck(CHIME, 440.0, 0.1).decay(0.4),
    struck(CHIME, 659.3, 0.1).delay(0.09).decay(0.4),
    struck(CHIME, 880.0, 0.1).delay(0.18).decay(0.7),
]);

pub(crate) static CORE_LOST: Patch = Patch::musical(&[
    thud([110.0, 55.0], 0.18).decay(0.4),
    saw(3.0, [329.6; 2], 0.07).decay(0.25),
    saw(3.0, [233.1; 2], 0.08).delay(0.14).decay(0.5),
]);
