//! Things meeting. The pitches are those at full force.

use crate::patch::{CERAMIC, Layer, Patch, STEEL, air, click, saw, struck, thud};

/// The station's frame taking a blow. From Chained up it grows to outweigh the rest of the sound.
const STRUCTURE: Layer = thud([74.0, 39.0], 0.85).swelling(0.005).lasting(1.1).entering(0.25, 0.75);
const GROAN: Layer = air(1.6, [105.0, 55.0], 0.4).swelling(0.03).lasting(1.3).entering(0.35, 0.9);

pub(crate) static LANDING: Patch = Patch::impact(
    22.0,
    &[
        click(1700.0, 0.35),
        thud([125.0, 55.0], 0.6).lasting(0.3),
        struck(CERAMIC, 235.0, 0.16).lasting(0.2),
        air(0.8, [900.0, 350.0], 0.2).swelling(0.008).lasting(0.5).gritty(0.6),
        STRUCTURE,
        GROAN,
    ],
);

pub(crate) static WALL: Patch = Patch::impact(
    22.0,
    &[
        click(2100.0, 0.35),
        thud([140.0, 62.0], 0.55).lasting(0.26),
        struck(STEEL, 128.0, 0.17).lasting(0.6),
        air(0.9, [1100.0, 400.0], 0.17).swelling(0.006).lasting(0.4).gritty(0.5),
        STRUCTURE,
        GROAN,
    ],
);

/// A hollow box, which rattles after the blow.
pub(crate) static CRATE: Patch = Patch::impact(
    22.0,
    &[
        click(1900.0, 0.45),
        thud([145.0, 70.0], 0.45).lasting(0.22),
        struck(CERAMIC, 205.0, 0.3).lasting(0.26),
        air(2.0, [800.0, 500.0], 0.2).after(0.03).lasting(0.4).gritty(0.9),
        STRUCTURE,
    ],
);

pub(crate) static SHARD: Patch = Patch::impact(
    20.0,
    &[
        click(4000.0, 0.4),
        struck(STEEL, 1150.0, 0.17).lasting(0.55),
        thud([150.0, 75.0], 0.3).lasting(0.16).entering(0.1, 0.5),
        air(3.0, [4200.0, 2800.0], 0.1).after(0.02).lasting(0.35).gritty(0.9),
        Layer { gain: 0.55, ..STRUCTURE },
    ],
);

/// Something heavy against armour.
pub(crate) static BLUNT_HIT: Patch = Patch::impact(
    32.0,
    &[
        click(2200.0, 0.6),
        thud([135.0, 52.0], 0.75).lasting(0.34),
        air(0.9, [1300.0, 380.0], 0.45).lasting(0.2).gritty(0.6),
        struck(STEEL, 172.0, 0.16).lasting(0.55),
        STRUCTURE,
        GROAN,
    ],
);

/// Something sharp through it.
pub(crate) static PIERCING_HIT: Patch = Patch::impact(
    32.0,
    &[
        click(4600.0, 0.6),
        air(3.5, [5200.0, 1300.0], 0.35).lasting(0.2),
        struck(STEEL, 1240.0, 0.16).bending_to(1050.0).lasting(0.35),
        thud([140.0, 58.0], 0.6).lasting(0.26),
        STRUCTURE,
    ],
);

/// Limbs and armour going down in a heap.
pub(crate) static TUMBLE: Patch = Patch::action(
    16.0,
    &[
        struck(CERAMIC, 280.0, 0.13).lasting(0.12),
        air(1.4, [1400.0, 600.0], 0.14).swelling(0.04).lasting(0.55).gritty(0.9),
        saw(3.0, [330.0, 90.0], 0.06).swelling(0.02).lasting(0.5),
        thud([130.0, 70.0], 0.18).after(0.17).lasting(0.14),
    ],
);

pub(crate) static SHOCKWAVE: Patch = Patch::action(
    30.0,
    &[thud([62.0, 34.0], 0.3).swelling(0.02).lasting(0.8), air(0.9, [650.0, 110.0], 0.22).swelling(0.035).lasting(0.9)],
)
.wet(0.4);

pub(crate) static SHATTER: Patch = Patch {
    pitch: [1.15, 1.0],
    ..Patch::impact(
        38.0,
        &[
            click(3600.0, 0.7),
            air(0.9, [6000.0, 2600.0], 0.5).lasting(0.45).gritty(0.6),
            air(5.0, [5200.0, 3600.0], 0.26).after(0.06).swelling(0.04).lasting(1.4).gritty(1.0),
            struck(CERAMIC, 1850.0, 0.16).lasting(0.45),
            struck(CERAMIC, 2630.0, 0.11).after(0.09).lasting(0.9).gritty(0.9),
            thud([140.0, 60.0], 0.55).lasting(0.3),
            STRUCTURE,
        ],
    )
    .wet(0.3)
};

/// A suit bursting, and its power running down.
pub(crate) static DEATH: Patch = Patch::action(
    32.0,
    &[
        click(3000.0, 0.25),
        thud([115.0, 36.0], 0.35).swelling(0.006).lasting(0.9),
        saw(5.0, [520.0, 55.0], 0.1).lasting(1.1).fluttering(17.0, 0.4),
        air(1.6, [4200.0, 700.0], 0.2).lasting(0.9).gritty(0.8),
    ],
)
.wet(0.35);
