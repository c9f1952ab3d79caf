//! Turbos, tricks, speed lines, traps and the core.

use crate::patch::{CHIME, Patch, STEEL, Texture, air, click, saw, struck, thud};

/// Heels digging in.
pub(crate) static BRAKE: Patch = Patch::action(
    14.0,
    &[
        click(1900.0, 0.16),
        thud([150.0, 60.0], 0.2).lasting(0.2),
        air(2.0, [2400.0, 500.0], 0.22).lasting(0.35).gritty(0.8),
    ],
);

/// It rises with the charge, and a note joins it when a release would fire.
pub(crate) static TURBO_CHARGE: Texture = Texture::new(
    14.0,
    30.0,
    &[
        saw(4.0, [70.0, 220.0], 0.08).fluttering(19.0, 0.4),
        air(5.0, [500.0, 2600.0], 0.09),
        saw(2.0, [440.0; 2], 0.04).entering(0.48, 0.52),
    ],
);

pub(crate) static TURBO: Patch = Patch::action(
    22.0,
    &[
        click(2800.0, 0.22),
        thud([150.0, 42.0], 0.34).lasting(0.45),
        air(1.0, [700.0, 3800.0], 0.28).swelling(0.03).lasting(0.7),
        saw(6.0, [110.0, 440.0], 0.08).swelling(0.01).lasting(0.5),
    ],
);

/// A jet, for the afterburner and for a running turbo.
pub(crate) static BURN: Texture = Texture::new(
    14.0,
    18.0,
    &[air(0.9, [240.0, 520.0], 0.11).gritty(0.35), air(3.0, [1400.0, 2800.0], 0.04).fluttering(23.0, 0.3)],
);

pub(crate) static BOOST: Patch = Patch::action(
    16.0,
    &[
        click(3000.0, 0.12),
        thud([80.0, 190.0], 0.24).lasting(0.25),
        air(1.8, [500.0, 3400.0], 0.24).swelling(0.06).lasting(0.5),
    ],
);

pub(crate) static GRAB: Patch = Patch::action(
    16.0,
    &[click(4200.0, 0.2), struck(STEEL, 880.0, 0.18).lasting(0.4), saw(6.0, [110.0, 165.0], 0.1).lasting(0.3)],
);

/// Steel on a singing cable.
pub(crate) static GRIND: Texture = Texture::new(
    18.0,
    30.0,
    &[
        air(14.0, [1500.0, 3500.0], 0.12).gritty(0.3),
        saw(3.0, [110.0, 330.0], 0.05),
        air(1.5, [3500.0, 6000.0], 0.06).gritty(0.9),
    ],
);

/// A field powering down.
pub(crate) static DISARM: Patch = Patch::action(
    20.0,
    &[click(3600.0, 0.16), saw(5.0, [660.0, 80.0], 0.12).lasting(0.45), air(3.0, [4200.0, 600.0], 0.12).lasting(0.4)],
);

pub(crate) static TRIP: Patch = Patch::action(
    26.0,
    &[
        click(2400.0, 0.25),
        saw(9.0, [120.0, 98.0], 0.2).lasting(0.3).gritty(0.7),
        thud([130.0, 50.0], 0.3).lasting(0.3),
    ],
);

/// Two notes for flow earned. Full force is a fifth higher.
pub(crate) static FLOW: Patch = Patch {
    pitch: [1.0, 1.5],
    ..Patch::tuned(&[
        click(5000.0, 0.05),
        struck(CHIME, 880.0, 0.07).after(0.03).lasting(0.3),
        struck(CHIME, 1318.5, 0.07).after(0.1).lasting(0.45),
    ])
};

pub(crate) static CORE_WON: Patch = Patch::tuned(&[
    thud([82.4, 110.0], 0.16).lasting(0.3),
    struck(CHIME, 440.0, 0.1).lasting(0.4),
    struck(CHIME, 659.3, 0.1).after(0.09).lasting(0.4),
    struck(CHIME, 880.0, 0.1).after(0.18).lasting(0.7),
]);

pub(crate) static CORE_LOST: Patch = Patch::tuned(&[
    thud([110.0, 55.0], 0.18).lasting(0.4),
    saw(3.0, [329.6; 2], 0.07).lasting(0.25),
    saw(3.0, [233.1; 2], 0.08).after(0.14).lasting(0.5),
]);
