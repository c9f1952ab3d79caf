//! The sounds of launch pads and portals.

use crate::patch::{CHIME, Patch, STEEL, click, noise, saw, struck, thud};

/// A plate that slams, a spring, and the air that follows.
pub(crate) static LAUNCH: Patch = Patch::action(
    24.0,
    &[
        click(2200.0, 0.2),
        thud([55.0, 165.0], 0.32).decay(0.3),
        struck(STEEL, 220.0, 0.09).decay(0.3),
        saw(5.0, [110.0, 660.0], 0.07).attack(0.01).decay(0.45).tremolo(28.0, 0.5),
        noise(1.4, [400.0, 3600.0], 0.22).attack(0.07).decay(0.65),
    ],
);

/// Coming out of a portal: a pop, and a shimmer that rises.
pub(crate) static ARRIVAL: Patch = Patch::action(
    24.0,
    &[
        click(4200.0, 0.14),
        thud([190.0, 55.0], 0.26).decay(0.28),
        noise(6.0, [600.0, 5200.0], 0.2).attack(0.02).decay(0.4),
        saw(4.0, [220.0, 880.0], 0.06).decay(0.3).tremolo(34.0, 0.6),
        struck(CHIME, 1318.5, 0.05).delay(0.05).decay(0.55),
    ],
)
.reverb_send(0.35);

/// The portal that somebody has gone into: the same shimmer, falling.
pub(crate) static DEPARTURE: Patch = Patch::action(
    18.0,
    &[
        click(3400.0, 0.12),
        thud([70.0, 150.0], 0.18).decay(0.2),
        noise(6.0, [5200.0, 500.0], 0.18).decay(0.4),
        saw(4.0, [880.0, 165.0], 0.05).decay(0.35).tremolo(34.0, 0.6),
    ],
)
.reverb_send(0.35);

pub(crate) static PROP_ARRIVAL: Patch = Patch::action(
    16.0,
    &[click(4600.0, 0.12), thud([240.0, 90.0], 0.14).decay(0.14), noise(6.0, [1100.0, 5600.0], 0.16).decay(0.22)],
);
