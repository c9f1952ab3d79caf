//! The sounds that go on.

use crate::patch::{CHIME, STEEL, Texture, air, saw, struck, thud};

/// The station's machinery, humming an open fifth.
pub(crate) static STATION: Texture = Texture::new(
    0.0,
    7.0,
    &[
        thud([55.0; 2], 0.021).fluttering(0.11, 0.2),
        thud([82.4; 2], 0.012).fluttering(0.07, 0.3),
        saw(2.0, [110.0; 2], 0.012).fluttering(0.05, 0.5),
    ],
);

/// Thin air high up, singing in the rigging.
pub(crate) static BREEZE: Texture = Texture::new(
    0.0,
    7.0,
    &[
        air(1.0, [300.0; 2], 0.018).fluttering(0.13, 0.6),
        air(5.0, [520.0; 2], 0.008).fluttering(0.083, 0.9),
        air(60.0, [1318.5; 2], 0.002).fluttering(0.047, 1.0),
    ],
);

/// A rush that opens with speed, then buffeting, and a whistle near the top.
pub(crate) static WIND: Texture = Texture::new(
    0.0,
    12.0,
    &[
        air(0.7, [480.0, 1500.0], 0.21).fluttering(0.7, 0.15),
        air(2.2, [330.0, 440.0], 0.1).fluttering(6.3, 0.4).entering(0.2, 0.9),
        air(11.0, [1700.0, 3100.0], 0.04).fluttering(1.7, 0.5).entering(0.45, 1.0),
    ],
);

pub(crate) static SCRAPE: Texture = Texture::new(
    16.0,
    35.0,
    &[
        air(1.2, [1100.0, 2900.0], 0.17).gritty(0.55),
        air(1.3, [190.0, 330.0], 0.15).gritty(0.3),
        air(4.0, [5000.0, 6500.0], 0.08).gritty(1.0).entering(0.3, 0.8),
    ],
);

pub(crate) static SKID: Texture = Texture::new(
    16.0,
    40.0,
    &[
        saw(1.2, [1500.0, 2100.0], 0.07).gritty(0.5).fluttering(27.0, 0.4),
        air(18.0, [2300.0, 3200.0], 0.15),
        air(1.2, [260.0, 420.0], 0.14).gritty(0.7),
    ],
);

/// A winch and its ratchet.
pub(crate) static REEL: Texture =
    Texture::new(8.0, 30.0, &[saw(5.0, [120.0, 310.0], 0.05), air(4.0, [1100.0, 2300.0], 0.11).fluttering(34.0, 0.9)]);

/// The strain of a throw being wound up.
pub(crate) static WIND_UP: Texture =
    Texture::new(10.0, 30.0, &[saw(5.0, [85.0, 260.0], 0.08).gritty(0.25), air(5.0, [500.0, 2400.0], 0.1)]);

pub(crate) static FLAIL: Texture = Texture::new(
    14.0,
    50.0,
    &[
        air(2.4, [330.0, 1150.0], 0.55),
        saw(2.0, [60.0, 150.0], 0.12),
        air(7.0, [1500.0, 2900.0], 0.14).entering(0.5, 1.0),
    ],
);

/// It climbs two octaves as it charges.
pub(crate) static RAIL_CHARGE: Texture = Texture::new(
    24.0,
    50.0,
    &[
        saw(3.0, [220.0, 880.0], 0.08).fluttering(19.0, 0.4),
        struck(CHIME, 330.0, 0.035).bending_to(1320.0),
        air(9.0, [900.0, 4200.0], 0.09).gritty(0.6),
    ],
);

/// A tether on the listener: a throbbing tritone, like nothing else in the game.
pub(crate) static TETHERED: Texture = Texture::new(
    60.0,
    40.0,
    &[
        saw(7.0, [155.0, 185.0], 0.13).fluttering(8.0, 0.7),
        saw(6.0, [220.0, 262.0], 0.1).fluttering(8.0, 0.7),
        air(6.0, [1700.0, 2300.0], 0.09).gritty(0.8),
    ],
);

// Each thing in flight has a clear note in it, since that is what makes the Doppler shift heard.

pub(crate) static CRATE_FLIGHT: Texture =
    Texture::new(16.0, 60.0, &[air(2.2, [420.0, 850.0], 0.34).fluttering(13.0, 0.35), saw(2.5, [190.0, 340.0], 0.16)]);

pub(crate) static SHARD_FLIGHT: Texture = Texture::new(
    16.0,
    60.0,
    &[air(6.0, [1300.0, 2500.0], 0.28), struck(STEEL, 700.0, 0.13).bending_to(1150.0).fluttering(23.0, 0.3)],
);

pub(crate) static RAIL_FLIGHT: Texture =
    Texture::new(16.0, 60.0, &[air(4.0, [2200.0, 3400.0], 0.24).gritty(0.4), saw(3.0, [620.0, 990.0], 0.13)]);

/// A body at speed. It growls once it is fast enough to kill.
pub(crate) static BODY_FLIGHT: Texture = Texture::new(
    14.0,
    50.0,
    &[
        air(1.5, [380.0, 1000.0], 0.32),
        saw(4.0, [130.0, 250.0], 0.09),
        saw(7.0, [70.0, 93.0], 0.12).fluttering(21.0, 0.5).entering(0.7, 0.76),
    ],
);
