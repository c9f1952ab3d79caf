//! The one-shots of combat: pickups, throws, catches, the rail and tethers.

use crate::patch::{CERAMIC, CHIME, Patch, STEEL, click, noise, saw, struck, thud};

pub(crate) static PICKUP: Patch = Patch::action(
    8.0,
    &[
        click(2500.0, 0.16),
        thud([130.0, 200.0], 0.14).decay(0.1),
        struck(CERAMIC, 470.0, 0.12).decay(0.12),
        struck(STEEL, 720.0, 0.08).delay(0.055).decay(0.18),
    ],
);

/// The start of a wind-up.
pub(crate) static GRIP: Patch =
    Patch::action(6.0, &[click(1900.0, 0.13), saw(5.0, [140.0, 230.0], 0.08).attack(0.02).decay(0.16).grit(0.5)])
        .audible_at_speed();

pub(crate) static THROW: Patch = Patch {
    loudness: [0.35, 1.0],
    pitch: [0.55, 1.1],
    ..Patch::action(
        22.0,
        &[
            click(3000.0, 0.3),
            thud([220.0, 65.0], 0.45).decay(0.24).above_force(0.0, 0.6),
            noise(1.7, [3400.0, 450.0], 0.55).attack(0.012).decay(0.42),
            // The crack of a whip.
            noise(0.8, [6000.0, 3000.0], 0.5).delay(0.012).decay(0.06).above_force(0.5, 1.0),
        ],
    )
};

pub(crate) static RAIL_DRAW: Patch = Patch::action(
    14.0,
    &[
        click(3100.0, 0.15),
        struck(STEEL, 820.0, 0.08).bend_to(940.0).decay(0.22),
        noise(5.0, [1800.0, 5200.0], 0.1).attack(0.02).decay(0.2),
    ],
);

pub(crate) static RAIL_FULL: Patch = Patch::musical(&[click(5000.0, 0.07), struck(CHIME, 1760.0, 0.09).decay(0.35)]);

pub(crate) static RAIL_SHOT: Patch = Patch {
    loudness: [0.4, 1.0],
    ..Patch::action(
        30.0,
        &[
            click(4600.0, 0.55),
            saw(2.5, [2100.0, 190.0], 0.26).decay(0.26),
            thud([210.0, 48.0], 0.55).decay(0.34),
            struck(STEEL, 1250.0, 0.15).bend_to(1080.0).decay(0.6),
            noise(1.0, [3600.0, 900.0], 0.25).delay(0.02).attack(0.01).decay(0.55).grit(0.6),
        ],
    )
    .reverb_send(0.3)
};

/// A catch is attempted.
pub(crate) static REACH: Patch = Patch::action(
    7.0,
    &[
        click(2000.0, 0.16),
        noise(2.6, [900.0, 2400.0], 0.22).attack(0.015).decay(0.17),
        saw(3.0, [260.0, 390.0], 0.04).attack(0.01).decay(0.15),
    ],
);

pub(crate) static CATCH: Patch = Patch {
    loudness: [0.55, 1.0],
    ..Patch::impact(
        18.0,
        &[
            click(2300.0, 0.55),
            thud([190.0, 75.0], 0.55).decay(0.25),
            struck(CERAMIC, 330.0, 0.25).decay(0.16),
            struck(STEEL, 610.0, 0.12).delay(0.03).decay(0.4),
        ],
    )
};

/// A catch that is sent straight back.
pub(crate) static REROUTE: Patch = Patch::musical(&[
    click(4800.0, 0.3),
    struck(STEEL, 880.0, 0.2).decay(0.8),
    struck(CHIME, 1318.5, 0.14).delay(0.03).decay(0.9),
]);

/// The start of a skid.
pub(crate) static SCREECH: Patch = Patch::action(
    18.0,
    &[
        saw(1.5, [2250.0, 1600.0], 0.13).attack(0.012).decay(0.7).grit(0.45).tremolo(31.0, 0.35),
        noise(16.0, [3000.0, 2200.0], 0.26).attack(0.012).decay(0.75),
        struck(STEEL, 1130.0, 0.08).bend_to(990.0).decay(0.6).grit(0.6),
    ],
);

/// Another player's hook has caught the listener.
pub(crate) static SNAGGED: Patch = Patch::action(
    70.0,
    &[
        click(3300.0, 0.4),
        struck(STEEL, 415.0, 0.3).decay(0.45),
        thud([180.0, 70.0], 0.35).decay(0.22),
        saw(6.0, [155.0, 233.0], 0.16).delay(0.03).decay(0.4),
    ],
);

pub(crate) static TETHER_SNAP: Patch = Patch::action(
    25.0,
    &[
        click(3900.0, 0.42),
        saw(8.0, [620.0, 95.0], 0.2).decay(0.36).tremolo(26.0, 0.5),
        noise(3.0, [4500.0, 900.0], 0.2).decay(0.25),
    ],
);
