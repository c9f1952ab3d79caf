//! The one-shots of movement: footsteps, jumps, dashes and the hook.

use crate::patch::{CERAMIC, CHIME, Patch, STEEL, click, noise, saw, struck, thud};

/// Heel, then toe.
pub(crate) static FOOTSTEP: Patch = Patch {
    variation: 0.12,
    ..Patch::action(
        11.0,
        &[
            click(2100.0, 0.07),
            thud([170.0, 85.0], 0.11).decay(0.08),
            struck(CERAMIC, 390.0, 0.035).decay(0.06),
            noise(1.0, [1500.0, 900.0], 0.045).delay(0.035).attack(0.008).decay(0.08).grit(0.5),
        ],
    )
};

pub(crate) static LIGHT_FOOTSTEP: Patch = Patch {
    variation: 0.12,
    ..Patch::action(
        11.0,
        &[
            click(2900.0, 0.06),
            thud([230.0, 120.0], 0.075).decay(0.06),
            struck(CERAMIC, 520.0, 0.03).decay(0.05),
            noise(1.0, [2000.0, 1200.0], 0.04).delay(0.03).attack(0.008).decay(0.07).grit(0.5),
        ],
    )
};

pub(crate) static HEAVY_FOOTSTEP: Patch = Patch {
    variation: 0.12,
    ..Patch::action(
        11.0,
        &[
            click(1500.0, 0.08),
            thud([125.0, 60.0], 0.16).decay(0.11),
            struck(CERAMIC, 280.0, 0.045).decay(0.08),
            noise(1.0, [1100.0, 650.0], 0.05).delay(0.04).attack(0.008).decay(0.09).grit(0.5),
        ],
    )
};

/// A press that has nothing to act on yet, such as a jump in mid-air.
pub(crate) static RUSTLE: Patch =
    Patch::action(4.0, &[click(1500.0, 0.13), noise(1.1, [800.0, 1700.0], 0.08).attack(0.015).decay(0.12).grit(0.4)])
        .audible_at_speed();

pub(crate) static JUMP: Patch = Patch::action(
    10.0,
    &[
        click(1700.0, 0.1),
        thud([105.0, 175.0], 0.18).decay(0.14),
        noise(1.5, [450.0, 1700.0], 0.17).attack(0.025).decay(0.26),
        saw(3.0, [190.0, 330.0], 0.03).attack(0.01).decay(0.14),
    ],
);

pub(crate) static DASH: Patch = Patch::action(
    14.0,
    &[
        click(3400.0, 0.2),
        thud([170.0, 52.0], 0.26).decay(0.28),
        noise(1.2, [3000.0, 480.0], 0.34).attack(0.018).decay(0.5),
        noise(0.9, [420.0, 170.0], 0.18).attack(0.01).decay(0.4).grit(0.4),
        saw(5.0, [420.0, 110.0], 0.06).decay(0.25),
    ],
);

pub(crate) static SLIDE: Patch = Patch::action(
    10.0,
    &[
        click(2600.0, 0.12),
        thud([140.0, 75.0], 0.15).decay(0.13),
        noise(1.5, [2700.0, 1000.0], 0.2).attack(0.015).decay(0.36).grit(0.6),
    ],
);

/// The launcher, and the line running out.
pub(crate) static HOOK_FIRE: Patch = Patch::action(
    14.0,
    &[
        click(3000.0, 0.22),
        thud([240.0, 95.0], 0.24).decay(0.16),
        noise(4.0, [1300.0, 4300.0], 0.2).attack(0.006).decay(0.16).tremolo(70.0, 0.5),
    ],
);

/// The hook attaches, and the rope goes taut.
pub(crate) static HOOK_BITE: Patch = Patch::action(
    45.0,
    &[
        click(4000.0, 0.2).delay(0.04),
        struck(STEEL, 1080.0, 0.2).delay(0.04).decay(0.34),
        saw(7.0, [88.0, 124.0], 0.15).delay(0.07).decay(0.34),
    ],
)
.reverb_send(0.3);

/// The line runs out to nothing, and winds back.
pub(crate) static HOOK_MISS: Patch = Patch::action(
    8.0,
    &[
        click(2700.0, 0.16),
        thud([220.0, 120.0], 0.1).decay(0.1),
        noise(4.0, [3800.0, 750.0], 0.2).attack(0.005).decay(0.3).tremolo(45.0, 0.6),
        struck(CERAMIC, 310.0, 0.09).delay(0.18).decay(0.08),
    ],
);

pub(crate) static UNHOOK: Patch = Patch::action(
    9.0,
    &[
        click(3900.0, 0.14),
        struck(STEEL, 640.0, 0.07).decay(0.1),
        noise(3.0, [850.0, 3100.0], 0.15).attack(0.015).decay(0.22).tremolo(60.0, 0.4),
    ],
);

/// A sole that drags, at the start of a hop that costs speed.
pub(crate) static SCUFF: Patch =
    Patch::action(10.0, &[click(1800.0, 0.12), noise(2.0, [3400.0, 600.0], 0.24).decay(0.3).grit(0.9)]);

/// The reel running down.
pub(crate) static ROPE_SPENT: Patch = Patch::action(
    12.0,
    &[
        thud([330.0, 60.0], 0.2).decay(0.55).tremolo(17.0, 0.7),
        noise(6.0, [1900.0, 280.0], 0.2).decay(0.6).tremolo(17.0, 0.8),
    ],
);

pub(crate) static RESPAWN: Patch = Patch::musical(&[
    click(2400.0, 0.08),
    noise(3.0, [280.0, 3600.0], 0.2).attack(0.12).decay(0.45),
    thud([60.0, 110.0], 0.2).attack(0.03).decay(0.4),
    struck(CHIME, 440.0, 0.1).delay(0.04).decay(0.7),
    struck(CHIME, 659.3, 0.09).delay(0.11).decay(0.8),
    struck(CHIME, 987.8, 0.07).delay(0.18).decay(0.9),
]);
