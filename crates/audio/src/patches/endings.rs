//! The one-shots of the killcam, slow motion and the podium.

use super::notes::*;
use crate::patch::{CERAMIC, CHIME, Patch, PatchLayer, STEEL, click, noise, saw, struck, thud};

/// A tape is wound back, and stops.
pub(crate) static KILLCAM: Patch = Patch::musical(&[
    click(2800.0, 0.2),
    saw(5.0, [180.0, 1500.0], 0.11).attack(0.03).decay(0.3).tremolo(38.0, 0.7),
    noise(3.0, [700.0, 5200.0], 0.2).attack(0.1).decay(0.2).tremolo(38.0, 0.5),
    click(1900.0, 0.25).delay(0.2),
    thud([150.0, 60.0], 0.3).delay(0.2).decay(0.25),
]);

/// A long fall in pitch.
pub(crate) static SLOW_MOTION: Patch = Patch::musical(&[
    click(2000.0, 0.2),
    thud([170.0, 36.0], 0.45).attack(0.01).decay(1.7),
    saw(5.0, [A4, 55.0], 0.13).attack(0.01).decay(1.5),
    noise(1.8, [5000.0, 220.0], 0.22).attack(0.02).decay(1.6),
    struck(CHIME, A5, 0.08).bend_to(A4).decay(1.6),
])
.reverb_send(0.6);

/// A fanfare has more notes than one patch has layers. Its parts start together.
const fn fanfare_part(layers: &'static [PatchLayer]) -> Patch {
    Patch::musical(layers).reverb_send(0.5).ducks_music()
}

const fn drum(delay: f32, gain: f32) -> PatchLayer {
    thud([130.0, 55.0], gain).delay(delay).decay(0.7)
}

/// A triplet, then F, G and A major. The parts are the melody, the chords, and the drums and bells.
pub(crate) static PODIUM_WIN: [Patch; 3] = [
    fanfare_part(&[
        horn(E4, 0.18).decay(0.2),
        horn(E4, 0.16).delay(0.12).decay(0.2),
        horn(E4, 0.18).delay(0.24).decay(0.2),
        horn(A4, 0.2).delay(0.36).decay(0.8),
        horn(C5, 0.17).delay(0.72).decay(0.35),
        horn(B4, 0.18).delay(0.96).decay(0.45),
        horn(D5, 0.17).delay(1.2).decay(0.45),
        horn(E5, 0.17).delay(1.44).decay(2.8),
    ]),
    fanfare_part(&[
        horn(F3, 0.13).delay(0.36).decay(1.2),
        horn(C4, 0.1).delay(0.36).decay(1.2),
        horn(G3, 0.13).delay(0.96).decay(1.0),
        horn(D4, 0.1).delay(0.96).decay(1.0),
        horn(A3, 0.14).delay(1.44).decay(3.0),
        horn(A4, 0.12).delay(1.44).decay(3.0),
        horn(C_SHARP5, 0.11).delay(1.44).decay(3.0),
    ]),
    fanfare_part(&[
        noise(1.2, [2200.0, 1600.0], 0.16).decay(0.5).tremolo(25.0, 0.8),
        drum(0.36, 0.4),
        drum(0.96, 0.35),
        drum(1.44, 0.5),
        noise(0.7, [7500.0, 4000.0], 0.17).delay(1.44).decay(2.4),
        struck(CHIME, C_SHARP6, 0.09).delay(1.56).decay(1.6),
        struck(CHIME, E6, 0.09).delay(1.68).decay(1.8),
        struck(CHIME, A6, 0.09).delay(1.8).decay(2.0),
    ]),
];

/// Slower and darker: D minor, then A minor.
pub(crate) static PODIUM_LOSS: [Patch; 2] = [
    fanfare_part(&[
        saw(4.0, [A4; 2], 0.17).attack(0.015).decay(0.7),
        saw(4.0, [F4; 2], 0.17).delay(0.36).attack(0.03).decay(0.7),
        saw(4.0, [D4; 2], 0.17).delay(0.72).attack(0.03).decay(0.9),
        saw(3.0, [E4; 2], 0.16).delay(1.2).attack(0.05).decay(2.6),
        struck(CHIME, A5, 0.08).decay(1.2),
        struck(CHIME, E5, 0.08).delay(1.2).decay(2.2),
    ]),
    fanfare_part(&[
        drum(0.0, 0.3),
        saw(3.0, [F3; 2], 0.12).attack(0.08).decay(2.0),
        drum(1.2, 0.35),
        saw(3.0, [A2; 2], 0.14).delay(1.2).attack(0.08).decay(2.8),
        saw(3.0, [C4; 2], 0.11).delay(1.2).attack(0.08).decay(2.8),
    ]),
];

/// A badge is stamped, and glints.
pub(crate) static AWARD: Patch = Patch::musical(&[
    click(3400.0, 0.22),
    thud([200.0, 80.0], 0.28).decay(0.18),
    struck(STEEL, E5, 0.12).decay(0.25),
    struck(CHIME, E6, 0.12).delay(0.06).decay(0.6),
    noise(2.0, [5000.0, 9000.0], 0.05).delay(0.04).attack(0.06).decay(0.4),
]);

/// Each of the last seconds before the next match.
pub(crate) static COUNTDOWN_TICK: Patch =
    Patch::musical(&[click(2800.0, 0.14), thud([180.0, A2], 0.16).decay(0.1), struck(CERAMIC, E5, 0.16).decay(0.2)]);
