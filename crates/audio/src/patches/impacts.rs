//! The one-shots of collisions and hits. The pitches are those at full force.

use crate::patch::{CERAMIC, Patch, PatchLayer, STEEL, click, noise, saw, struck, thud};

/// Shared by the heavy impacts. From Chained up it grows to outweigh the rest of the sound.
const SUB_BASS: PatchLayer = thud([74.0, 39.0], 0.85).attack(0.005).decay(1.1).above_force(0.25, 0.75);
const RUMBLE: PatchLayer = noise(1.6, [105.0, 55.0], 0.4).attack(0.03).decay(1.3).above_force(0.35, 0.9);

pub(crate) static LANDING: Patch = Patch::impact(
    22.0,
    &[
        click(1700.0, 0.35),
        thud([125.0, 55.0], 0.6).decay(0.3),
        struck(CERAMIC, 235.0, 0.16).decay(0.2),
        noise(0.8, [900.0, 350.0], 0.2).attack(0.008).decay(0.5).grit(0.6),
        SUB_BASS,
        RUMBLE,
    ],
);

pub(crate) static WALL: Patch = Patch::impact(
    22.0,
    &[
        click(2100.0, 0.35),
        thud([140.0, 62.0], 0.55).decay(0.26),
        struck(STEEL, 128.0, 0.17).decay(0.6),
        noise(0.9, [1100.0, 400.0], 0.17).attack(0.006).decay(0.4).grit(0.5),
        SUB_BASS,
        RUMBLE,
    ],
);

/// A hollow box, which rattles after the impact.
pub(crate) static CRATE: Patch = Patch::impact(
    22.0,
    &[
        click(1900.0, 0.45),
        thud([145.0, 70.0], 0.45).decay(0.22),
        struck(CERAMIC, 205.0, 0.3).decay(0.26),
        noise(2.0, [800.0, 500.0], 0.2).delay(0.03).decay(0.4).grit(0.9),
        SUB_BASS,
    ],
);

pub(crate) static SHARD: Patch = Patch::impact(
    20.0,
    &[
        click(4000.0, 0.4),
        struck(STEEL, 1150.0, 0.17).decay(0.55),
        thud([150.0, 75.0], 0.3).decay(0.16).above_force(0.1, 0.5),
        noise(3.0, [4200.0, 2800.0], 0.1).delay(0.02).decay(0.35).grit(0.9),
        PatchLayer { gain: 0.55, ..SUB_BASS },
    ],
);

/// Something heavy against armour.
pub(crate) static BLUNT_HIT: Patch = Patch::impact(
    32.0,
    &[
        click(2200.0, 0.6),
        thud([135.0, 52.0], 0.75).decay(0.34),
        noise(0.9, [1300.0, 380.0], 0.45).decay(0.2).grit(0.6),
        struck(STEEL, 172.0, 0.16).decay(0.55),
        SUB_BASS,
        RUMBLE,
    ],
);

/// Something sharp through armour.
pub(crate) static PIERCING_HIT: Patch = Patch::impact(
    32.0,
    &[
        click(4600.0, 0.6),
        noise(3.5, [5200.0, 1300.0], 0.35).decay(0.2),
        struck(STEEL, 1240.0, 0.16).bend_to(1050.0).decay(0.35),
        thud([140.0, 58.0], 0.6).decay(0.26),
        SUB_BASS,
    ],
);

/// A knockdown.
pub(crate) static TUMBLE: Patch = Patch::action(
    16.0,
    &[
        struck(CERAMIC, 280.0, 0.13).decay(0.12),
        noise(1.4, [1400.0, 600.0], 0.14).attack(0.04).decay(0.55).grit(0.9),
        saw(3.0, [330.0, 90.0], 0.06).attack(0.02).decay(0.5),
        thud([130.0, 70.0], 0.18).delay(0.17).decay(0.14),
    ],
);

pub(crate) static SHOCKWAVE: Patch = Patch::action(
    30.0,
    &[thud([62.0, 34.0], 0.3).attack(0.02).decay(0.8), noise(0.9, [650.0, 110.0], 0.22).attack(0.035).decay(0.9)],
)
.reverb_send(0.4);

pub(crate) static SHATTER: Patch = Patch {
    pitch: [1.15, 1.0],
    ..Patch::impact(
        38.0,
        &[
            click(3600.0, 0.7),
            noise(0.9, [6000.0, 2600.0], 0.5).decay(0.45).grit(0.6),
            noise(5.0, [5200.0, 3600.0], 0.26).delay(0.06).attack(0.04).decay(1.4).grit(1.0),
            struck(CERAMIC, 1850.0, 0.16).decay(0.45),
            struck(CERAMIC, 2630.0, 0.11).delay(0.09).decay(0.9).grit(0.9),
            thud([140.0, 60.0], 0.55).decay(0.3),
            SUB_BASS,
        ],
    )
    .reverb_send(0.3)
};

/// A suit bursting, and its power running down.
pub(crate) static DEATH: Patch = Patch::action(
    32.0,
    &[
        click(3000.0, 0.25),
        thud([115.0, 36.0], 0.35).attack(0.006).decay(0.9),
        saw(5.0, [520.0, 55.0], 0.1).decay(1.1).tremolo(17.0, 0.4),
        noise(1.6, [4200.0, 700.0], 0.2).decay(0.9).grit(0.8),
    ],
)
.reverb_send(0.35);
