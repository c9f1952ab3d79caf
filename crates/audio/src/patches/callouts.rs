//! The one-shots of a match's callouts. Good news rises and is bright; bad news falls and is dull.

use super::notes::*;
use crate::patch::{CERAMIC, CHIME, Patch, PatchLayer, STEEL, click, noise, saw, struck, thud};

/// The swell and the drum that each begins with, which mark it as news of the match.
const SWELL: PatchLayer = noise(1.5, [500.0, 3800.0], 0.14).attack(0.1).decay(0.15);
const DRUM: PatchLayer = thud([140.0, 60.0], 0.36).delay(0.1).decay(0.4);

const fn muted_horn(frequency: f32, gain: f32) -> PatchLayer {
    saw(3.0, [frequency; 2], gain).attack(0.02)
}

pub(crate) static LEAD_TAKEN: Patch = Patch::musical(&[
    SWELL,
    DRUM,
    horn(G4, 0.18).delay(0.1).decay(0.3),
    horn(C5, 0.19).delay(0.28).decay(1.2),
    horn(E4, 0.13).delay(0.28).decay(1.2),
    struck(CHIME, G5, 0.1).delay(0.28).decay(1.1),
]);

pub(crate) static LEAD_LOST: Patch = Patch::musical(&[
    SWELL,
    DRUM,
    muted_horn(E4, 0.22).delay(0.1).decay(0.3),
    muted_horn(A3, 0.22).delay(0.28).decay(1.2),
    muted_horn(F3, 0.15).delay(0.28).decay(1.2),
]);

/// One note, twice.
pub(crate) static LEAD_TIED: Patch = Patch::musical(&[
    SWELL,
    DRUM,
    horn(D4, 0.2).delay(0.1).decay(0.25),
    horn(D4, 0.2).delay(0.28).decay(0.9),
    horn(A3, 0.12).delay(0.28).decay(0.9),
]);

/// A great bell, and a clock that starts to tick.
pub(crate) static LAST_MINUTE: Patch = Patch::musical(&[
    SWELL,
    DRUM,
    struck(STEEL, A3, 0.3).delay(0.1).decay(2.4),
    horn(A2, 0.16).delay(0.1).decay(1.6),
    struck(CERAMIC, A5, 0.16).delay(0.5).decay(0.12),
    struck(CERAMIC, E5, 0.16).delay(0.75).decay(0.12),
    struck(CERAMIC, A5, 0.16).delay(1.0).decay(0.12),
    click(3200.0, 0.14).delay(1.0),
]);

/// It climbs to a note that wants to resolve, and trembles there.
pub(crate) static NEARLY_WON: Patch = Patch::musical(&[
    SWELL,
    DRUM,
    horn(E4, 0.18).delay(0.1).decay(0.25),
    horn(A4, 0.18).delay(0.24).decay(0.25),
    horn(B4, 0.18).delay(0.38).decay(1.6).tremolo(8.8, 0.5),
    horn(E5, 0.11).delay(0.38).decay(1.6).tremolo(8.8, 0.5),
    thud([140.0, 82.4], 0.3).delay(0.38).decay(0.6),
]);

/// A low semitone, rocking.
pub(crate) static NEARLY_LOST: Patch = Patch::musical(&[
    SWELL,
    DRUM,
    horn(F3, 0.24).delay(0.1).decay(0.35),
    horn(E3, 0.24).delay(0.32).decay(0.35),
    horn(F3, 0.24).delay(0.54).decay(0.35),
    horn(E3, 0.24).delay(0.76).decay(1.2),
    thud([110.0, 55.0], 0.3).delay(0.76).decay(0.6),
]);
