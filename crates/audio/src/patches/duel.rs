//! The sounds of a duel's rounds. They are short, since the next round starts within two seconds.

use super::notes::*;
use crate::patch::{CHIME, LoopPatch, Patch, STEEL, click, noise, saw, struck, thud};

/// It waits for the kill's own sound.
pub(crate) static ROUND_WON: Patch = Patch::musical(&[
    thud([140.0, 60.0], 0.34).delay(0.2).decay(0.35),
    horn(E4, 0.17).delay(0.2).decay(0.2),
    horn(A4, 0.18).delay(0.32).decay(0.2),
    horn(C_SHARP5, 0.18).delay(0.44).decay(0.7),
    horn(A3, 0.12).delay(0.44).decay(0.7),
    struck(CHIME, E6, 0.1).delay(0.44).decay(0.7),
]);

pub(crate) static ROUND_LOST: Patch = Patch::musical(&[
    thud([110.0, 48.0], 0.36).delay(0.2).decay(0.5),
    saw(3.0, [C4; 2], 0.22).delay(0.2).attack(0.02).decay(0.25),
    saw(3.0, [A3, G3], 0.24).delay(0.4).attack(0.02).decay(0.7),
    saw(3.0, [E3; 2], 0.14).delay(0.4).attack(0.02).decay(0.7),
]);

/// Glass, and a hum that runs down.
pub(crate) static SHIELDS_DOWN: Patch = Patch::musical(&[
    click(4200.0, 0.26),
    thud([150.0, 55.0], 0.36).decay(0.35),
    struck(CHIME, E6, 0.14).decay(0.5),
    saw(5.0, [A4, A2], 0.2).decay(0.45),
]);

/// A gong, and a roar that swells into [`BURN`].
pub(crate) static FLARE: Patch = Patch::musical(&[
    click(3800.0, 0.3),
    thud([120.0, 42.0], 0.45).decay(0.9),
    struck(STEEL, A2, 0.3).decay(2.2),
    saw(6.0, [A2, E3], 0.16).attack(0.3).decay(1.4),
    noise(1.2, [300.0, 4200.0], 0.26).attack(0.6).decay(1.0).grit(0.5),
])
.reverb_send(0.35);

/// A fire's roar and crackle.
pub(crate) static BURN: LoopPatch = LoopPatch::new(
    0.0,
    10.0,
    &[noise(1.0, [260.0, 520.0], 0.16).tremolo(6.5, 0.35), noise(2.0, [2600.0, 4600.0], 0.09).grit(0.9)],
);
