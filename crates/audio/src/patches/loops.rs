//! The looping sounds: ambience, wind, slides, ropes, charging weapons and things in flight.

use crate::patch::{CHIME, LoopPatch, STEEL, noise, saw, struck, thud};

/// Ambience: machinery, humming an open fifth.
pub(crate) static STATION: LoopPatch = LoopPatch::new(
    0.0,
    7.0,
    &[
        thud([55.0; 2], 0.021).tremolo(0.11, 0.2),
        thud([82.4; 2], 0.012).tremolo(0.07, 0.3),
        saw(2.0, [110.0; 2], 0.012).tremolo(0.05, 0.5),
    ],
);

/// Ambience: a thin, whistling breeze.
pub(crate) static BREEZE: LoopPatch = LoopPatch::new(
    0.0,
    7.0,
    &[
        noise(1.0, [300.0; 2], 0.018).tremolo(0.13, 0.6),
        noise(5.0, [520.0; 2], 0.008).tremolo(0.083, 0.9),
        noise(60.0, [1318.5; 2], 0.002).tremolo(0.047, 1.0),
    ],
);

/// A rush that opens with speed, then buffeting, and a whistle near the top.
pub(crate) static WIND: LoopPatch = LoopPatch::new(
    0.0,
    12.0,
    &[
        noise(0.7, [480.0, 1500.0], 0.21).tremolo(0.7, 0.15),
        noise(2.2, [330.0, 440.0], 0.1).tremolo(6.3, 0.4).above_force(0.2, 0.9),
        noise(11.0, [1700.0, 3100.0], 0.04).tremolo(1.7, 0.5).above_force(0.45, 1.0),
    ],
);

/// A slide.
pub(crate) static SCRAPE: LoopPatch = LoopPatch::new(
    16.0,
    35.0,
    &[
        noise(1.2, [1100.0, 2900.0], 0.17).grit(0.55),
        noise(1.3, [190.0, 330.0], 0.15).grit(0.3),
        noise(4.0, [5000.0, 6500.0], 0.08).grit(1.0).above_force(0.3, 0.8),
    ],
);

pub(crate) static SKID: LoopPatch = LoopPatch::new(
    16.0,
    40.0,
    &[
        saw(1.2, [1500.0, 2100.0], 0.07).grit(0.5).tremolo(27.0, 0.4),
        noise(18.0, [2300.0, 3200.0], 0.15),
        noise(1.2, [260.0, 420.0], 0.14).grit(0.7),
    ],
);

/// A winch and its ratchet.
pub(crate) static REEL: LoopPatch =
    LoopPatch::new(8.0, 30.0, &[saw(5.0, [120.0, 310.0], 0.05), noise(4.0, [1100.0, 2300.0], 0.11).tremolo(34.0, 0.9)]);

/// The strain of a throw being wound up.
pub(crate) static WIND_UP: LoopPatch =
    LoopPatch::new(10.0, 30.0, &[saw(5.0, [85.0, 260.0], 0.08).grit(0.25), noise(5.0, [500.0, 2400.0], 0.1)]);

pub(crate) static FLAIL: LoopPatch = LoopPatch::new(
    14.0,
    50.0,
    &[
        noise(2.4, [330.0, 1150.0], 0.55),
        saw(2.0, [60.0, 150.0], 0.12),
        noise(7.0, [1500.0, 2900.0], 0.14).above_force(0.5, 1.0),
    ],
);

/// It climbs two octaves as it charges.
pub(crate) static RAIL_CHARGE: LoopPatch = LoopPatch::new(
    24.0,
    50.0,
    &[
        saw(3.0, [220.0, 880.0], 0.08).tremolo(19.0, 0.4),
        struck(CHIME, 330.0, 0.035).bend_to(1320.0),
        noise(9.0, [900.0, 4200.0], 0.09).grit(0.6),
    ],
);

/// A tether on the listener: a throbbing tritone, like nothing else in the game.
pub(crate) static TETHERED: LoopPatch = LoopPatch::new(
    60.0,
    40.0,
    &[
        saw(7.0, [155.0, 185.0], 0.13).tremolo(8.0, 0.7),
        saw(6.0, [220.0, 262.0], 0.1).tremolo(8.0, 0.7),
        noise(6.0, [1700.0, 2300.0], 0.09).grit(0.8),
    ],
);

// Each flight sound has a clear pitch in it, which makes the Doppler shift audible.

pub(crate) static CRATE_FLIGHT: LoopPatch =
    LoopPatch::new(16.0, 60.0, &[noise(2.2, [420.0, 850.0], 0.34).tremolo(13.0, 0.35), saw(2.5, [190.0, 340.0], 0.16)]);

pub(crate) static SHARD_FLIGHT: LoopPatch = LoopPatch::new(
    16.0,
    60.0,
    &[noise(6.0, [1300.0, 2500.0], 0.28), struck(STEEL, 700.0, 0.13).bend_to(1150.0).tremolo(23.0, 0.3)],
);

pub(crate) static RAIL_FLIGHT: LoopPatch =
    LoopPatch::new(16.0, 60.0, &[noise(4.0, [2200.0, 3400.0], 0.24).grit(0.4), saw(3.0, [620.0, 990.0], 0.13)]);

/// A body at speed. It growls once it is fast enough to kill.
pub(crate) static BODY_FLIGHT: LoopPatch = LoopPatch::new(
    14.0,
    50.0,
    &[
        noise(1.5, [380.0, 1000.0], 0.32),
        saw(4.0, [130.0, 250.0], 0.09),
        saw(7.0, [70.0, 93.0], 0.12).tremolo(21.0, 0.5).above_force(0.7, 0.76),
    ],
);
