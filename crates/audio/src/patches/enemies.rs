//! The voices of survival's enemies. Each kind keeps to a material and a register of its own, about an octave from the
//! next, so that it is known by ear and a crowd of one kind does not mask another.

use super::notes::*;
use crate::patch::{CERAMIC, CHIME, LoopPatch, Patch, STEEL, click, noise, saw, struck, thud};

pub(crate) struct EnemyVoice {
    pub(crate) arrival: Patch,
    /// Its force is how many are about.
    pub(crate) presence: LoopPatch,
    /// Its force is how far the wind-up has got. It is low enough to pass the filter on sounds from behind.
    pub(crate) wind_up: LoopPatch,
    pub(crate) attack: Patch,
    pub(crate) hit: Patch,
    pub(crate) death: Patch,
}

/// Per second. A presence moves from one enemy to another unnoticed, and a wind-up starts and stops at once.
const PRESENCE_RESPONSE: f32 = 6.0;
const WIND_UP_RESPONSE: f32 = 60.0;

/// An insect, above 1,500 Hz.
pub(crate) static SWARMER: EnemyVoice = EnemyVoice {
    arrival: Patch::action(
        40.0,
        &[
            noise(5.0, [1700.0, 3600.0], 0.2).attack(0.35).decay(0.6).tremolo(43.0, 0.9),
            saw(1.0, [1600.0, 2400.0], 0.06).attack(0.3).decay(0.6).tremolo(31.0, 0.9),
        ],
    ),
    presence: LoopPatch::new(
        14.0,
        PRESENCE_RESPONSE,
        &[
            noise(6.0, [2500.0, 2900.0], 0.09).tremolo(47.0, 0.9),
            noise(9.0, [1900.0, 2100.0], 0.06).tremolo(61.0, 0.9).grit(0.5).above_force(0.1, 0.8),
        ],
    ),
    wind_up: LoopPatch::new(
        12.0,
        WIND_UP_RESPONSE,
        &[saw(1.0, [1550.0, 2000.0], 0.09).tremolo(26.0, 1.0), noise(8.0, [1700.0, 2600.0], 0.08).tremolo(26.0, 0.8)],
    ),
    attack: Patch::action(
        12.0,
        &[
            saw(1.0, [2600.0, 1600.0], 0.09).decay(0.22).tremolo(60.0, 0.6),
            noise(3.0, [4200.0, 1800.0], 0.18).decay(0.2),
        ],
    ),
    hit: Patch::action(14.0, &[click(4200.0, 0.2), struck(CERAMIC, D7, 0.14).decay(0.1)]),
    death: Patch {
        // Many die together, and should crackle and not ring.
        variation: 0.12,
        ..Patch::action(
            18.0,
            &[
                click(3400.0, 0.3),
                struck(CERAMIC, 2100.0, 0.2).bend_to(1600.0).decay(0.16),
                noise(2.0, [5200.0, 2200.0], 0.2).decay(0.22).grit(0.9),
                thud([260.0, 120.0], 0.07).decay(0.06),
            ],
        )
    },
};

/// Glass, from 700 to 1,500 Hz.
pub(crate) static FLYER: EnemyVoice = EnemyVoice {
    arrival: Patch::action(
        50.0,
        &[
            struck(CHIME, E6, 0.14).bend_to(A5).attack(0.2).decay(1.0).tremolo(6.0, 0.4),
            noise(14.0, [1400.0, 800.0], 0.12).attack(0.3).decay(0.8),
        ],
    ),
    presence: LoopPatch::new(
        26.0,
        PRESENCE_RESPONSE,
        &[
            struck(CHIME, B5, 0.04).tremolo(2.6, 0.8),
            noise(30.0, [C6; 2], 0.06).tremolo(3.7, 0.7).above_force(0.0, 0.6),
        ],
    ),
    wind_up: LoopPatch::new(
        26.0,
        WIND_UP_RESPONSE,
        &[struck(CHIME, 740.0, 0.1).bend_to(1110.0).tremolo(5.0, 0.25), noise(20.0, [760.0, 1140.0], 0.08)],
    ),
    attack: Patch::action(
        28.0,
        &[
            click(5200.0, 0.25),
            saw(4.0, [1480.0, 720.0], 0.22).decay(0.5),
            struck(STEEL, 1110.0, 0.14).decay(0.4).tremolo(50.0, 0.6),
            noise(2.0, [6000.0, 1500.0], 0.12).decay(0.35).grit(0.6),
        ],
    )
    .reverb_send(0.3),
    hit: Patch::action(26.0, &[click(4600.0, 0.2), struck(STEEL, B5, 0.22).decay(0.35)]),
    death: Patch::action(
        34.0,
        &[
            click(4800.0, 0.3),
            struck(CHIME, E6, 0.24).bend_to(720.0).decay(0.9).tremolo(14.0, 0.5),
            struck(CERAMIC, A5, 0.16).decay(0.3),
            noise(4.0, [6000.0, 3000.0], 0.14).delay(0.03).decay(0.7).grit(1.0),
            thud([170.0, 70.0], 0.14).decay(0.16),
        ],
    )
    .reverb_send(0.3),
};

/// Wood and clockwork, from 280 to 700 Hz.
pub(crate) static THROWER: EnemyVoice = EnemyVoice {
    arrival: Patch::action(
        50.0,
        &[
            struck(CERAMIC, E4, 0.24).decay(0.2),
            struck(CERAMIC, G4, 0.24).delay(0.16).decay(0.2),
            struck(CERAMIC, A4, 0.26).delay(0.32).decay(0.35),
            noise(4.0, [320.0, 620.0], 0.1).attack(0.3).decay(0.5).tremolo(18.0, 0.9),
        ],
    ),
    presence: LoopPatch::new(
        26.0,
        PRESENCE_RESPONSE,
        &[
            struck(CERAMIC, E4, 0.045).tremolo(4.4, 1.0),
            noise(9.0, [480.0; 2], 0.04).tremolo(6.6, 1.0).above_force(0.0, 0.6),
        ],
    ),
    wind_up: LoopPatch::new(
        24.0,
        WIND_UP_RESPONSE,
        &[
            struck(CERAMIC, 300.0, 0.11).bend_to(480.0).tremolo(15.0, 1.0),
            noise(5.0, [380.0, 640.0], 0.09).tremolo(15.0, 1.0).grit(0.5),
        ],
    ),
    attack: Patch::action(
        24.0,
        &[
            click(1900.0, 0.25),
            struck(CERAMIC, G4, 0.26).bend_to(300.0).decay(0.3).tremolo(34.0, 0.6),
            noise(2.5, [680.0, 340.0], 0.2).attack(0.02).decay(0.3),
        ],
    ),
    hit: Patch::action(26.0, &[click(2200.0, 0.3), struck(CERAMIC, F4, 0.34).decay(0.22)]),
    death: Patch::action(
        34.0,
        &[
            click(2400.0, 0.35),
            struck(CERAMIC, A4, 0.3).decay(0.25),
            struck(CERAMIC, F4, 0.26).delay(0.1).decay(0.25),
            struck(CERAMIC, D4, 0.24).delay(0.22).decay(0.4),
            noise(2.0, [1500.0, 400.0], 0.2).decay(0.6).grit(1.0),
            thud([150.0, 65.0], 0.18).decay(0.2),
        ],
    )
    .reverb_send(0.25),
};

/// An engine in steel, from 100 to 280 Hz.
pub(crate) static BRUTE: EnemyVoice = EnemyVoice {
    arrival: Patch::action(
        50.0,
        &[
            saw(5.0, [105.0, 150.0], 0.2).attack(0.3).decay(0.8).tremolo(13.0, 0.7),
            struck(STEEL, E3, 0.22).delay(0.35).decay(0.8),
        ],
    ),
    presence: LoopPatch::new(
        20.0,
        PRESENCE_RESPONSE,
        &[
            saw(5.0, [B2; 2], 0.07).tremolo(9.0, 0.8),
            saw(4.0, [146.8; 2], 0.04).tremolo(11.0, 0.8).above_force(0.0, 0.6),
        ],
    ),
    wind_up: LoopPatch::new(
        20.0,
        WIND_UP_RESPONSE,
        &[saw(8.0, [115.0, 230.0], 0.15).tremolo(22.0, 0.6).grit(0.2), noise(3.0, [160.0, 270.0], 0.08)],
    ),
    attack: Patch::action(
        22.0,
        &[
            click(1500.0, 0.25),
            saw(7.0, [240.0, 130.0], 0.24).attack(0.01).decay(0.8).tremolo(30.0, 0.4),
            noise(1.2, [900.0, 200.0], 0.16).attack(0.03).decay(0.7).grit(0.5),
        ],
    ),
    hit: Patch::action(
        26.0,
        &[click(1800.0, 0.35), thud([220.0, 115.0], 0.26).decay(0.2), struck(STEEL, E3, 0.22).decay(0.45)],
    ),
    death: Patch::action(
        36.0,
        &[
            click(2000.0, 0.4),
            thud([200.0, 105.0], 0.3).decay(0.5),
            saw(6.0, [A3, 100.0], 0.18).decay(1.1).tremolo(12.0, 0.7),
            struck(STEEL, B2, 0.22).delay(0.08).decay(0.9),
            noise(1.2, [2400.0, 400.0], 0.18).decay(0.8).grit(0.9),
        ],
    )
    .reverb_send(0.3),
};

/// A foghorn, below 100 Hz. Its filters are wide open, so that small speakers have its harmonics.
pub(crate) static COLOSSUS: EnemyVoice = EnemyVoice {
    arrival: Patch::action(
        70.0,
        &[
            thud([70.0, 41.0], 0.4).attack(0.1).decay(1.6),
            saw(14.0, [55.0, 61.7], 0.26).attack(0.4).decay(1.8),
            noise(1.5, [90.0, 50.0], 0.2).attack(0.4).decay(1.6),
        ],
    )
    .reverb_send(0.4),
    presence: LoopPatch::new(
        36.0,
        PRESENCE_RESPONSE,
        &[thud([41.2; 2], 0.04).tremolo(1.1, 0.8), saw(12.0, [61.7; 2], 0.06).tremolo(1.1, 0.8)],
    ),
    wind_up: LoopPatch::new(
        30.0,
        WIND_UP_RESPONSE,
        &[saw(18.0, [56.0, 92.0], 0.18).tremolo(7.0, 0.4), thud([37.3, 61.3], 0.07).tremolo(7.0, 0.4)],
    ),
    attack: Patch::action(
        32.0,
        &[
            click(1200.0, 0.3),
            thud([95.0, 44.0], 0.3).decay(0.9),
            saw(16.0, [96.0, 58.0], 0.22).attack(0.02).decay(1.3).grit(0.3),
            noise(1.0, [600.0, 120.0], 0.14).attack(0.05).decay(1.1).grit(0.5),
        ],
    )
    .reverb_send(0.3),
    hit: Patch::action(
        34.0,
        &[click(1400.0, 0.4), thud([100.0, 48.0], 0.4).decay(0.5), struck(STEEL, 82.4, 0.26).decay(1.0)],
    ),
    death: Patch::action(
        70.0,
        &[
            click(2000.0, 0.4),
            thud([100.0, 34.0], 0.5).decay(2.0),
            saw(14.0, [92.0, 36.0], 0.22).decay(2.6).tremolo(6.0, 0.6),
            noise(1.0, [3000.0, 200.0], 0.22).decay(2.0).grit(0.8),
            thud([90.0, 40.0], 0.35).delay(0.45).decay(0.9),
            struck(STEEL, 82.4, 0.22).delay(0.9).decay(1.8),
        ],
    )
    .reverb_send(0.45),
};

/// A flyer's aim has locked, and its beam is about to fire: its wind-up's top note, in quick pips.
pub(crate) static BEAM_LOCK: LoopPatch =
    LoopPatch::new(26.0, WIND_UP_RESPONSE, &[struck(CHIME, 1245.0, 0.13).tremolo(20.0, 1.0)]);

/// A shield rings, and the blow glances off. It has no bass, since nothing was hurt.
pub(crate) static DEFLECT: Patch = Patch::action(
    30.0,
    &[
        click(5600.0, 0.35),
        struck(STEEL, 620.0, 0.22).decay(0.6).tremolo(19.0, 0.5),
        noise(16.0, [4200.0, 1900.0], 0.18).delay(0.02).attack(0.01).decay(0.35),
    ],
)
.reverb_send(0.3);

/// A puff of thrust.
pub(crate) static DODGE: Patch = Patch::action(22.0, &[noise(2.5, [900.0, 3000.0], 0.18).attack(0.02).decay(0.18)]);
