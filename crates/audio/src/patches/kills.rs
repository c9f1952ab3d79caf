//! The one-shots that confirm the listener's hits and kills, and name the kills.

use super::notes::*;
use crate::patch::{CERAMIC, CHIME, Patch, STEEL, click, noise, saw, struck, thud};

/// Its force is the share of full health that the hit took.
pub(crate) static HIT_MARKER: Patch = Patch {
    loudness: [0.9, 1.4],
    length: [0.7, 1.3],
    ..Patch::musical(&[
        click(4500.0, 0.24),
        thud([320.0, 150.0], 0.16).decay(0.07),
        struck(CHIME, E6, 0.18).decay(0.16),
        struck(CHIME, A6, 0.09).delay(0.035).decay(0.18).above_force(0.2, 0.7),
    ])
};

/// A crunch, and three rising bells.
pub(crate) static KILL_MARKER: Patch = Patch::musical(&[
    click(3400.0, 0.3),
    thud([190.0, 55.0], 0.4).decay(0.3),
    struck(CERAMIC, A4, 0.16).decay(0.12).grit(0.5),
    struck(CHIME, A5, 0.17).delay(0.07).decay(0.5),
    struck(CHIME, E6, 0.16).delay(0.14).decay(0.7),
    struck(CHIME, A6, 0.15).delay(0.21).decay(1.0),
    noise(2.0, [4000.0, 8000.0], 0.07).delay(0.1).attack(0.1).decay(0.6),
]);

// One of these joins the marker, for the move that made the kill.

/// A crack, and a whistle that flies off.
pub(crate) static WHIP: Patch = Patch::musical(&[
    noise(0.8, [7000.0, 3200.0], 0.45).decay(0.07),
    noise(0.8, [5500.0, 2600.0], 0.3).delay(0.05).decay(0.06),
    noise(14.0, [1500.0, 5200.0], 0.2).delay(0.05).attack(0.02).decay(0.4),
]);

/// A ricochet: in low, and out high.
pub(crate) static REROUTE: Patch = Patch::musical(&[
    struck(STEEL, E5, 0.18).decay(0.14),
    click(5200.0, 0.25).delay(0.09),
    struck(STEEL, E7, 0.14).bend_to(A6).delay(0.09).decay(0.55).tremolo(29.0, 0.5),
]);

/// Armour crumpling.
pub(crate) static BODY: Patch = Patch::musical(&[
    noise(1.2, [1100.0, 300.0], 0.34).decay(0.3).grit(0.9),
    saw(8.0, [A2, 55.0], 0.2).decay(0.45).grit(0.4),
    struck(STEEL, A2, 0.18).delay(0.04).decay(0.6),
]);

/// A blade, ringing.
pub(crate) static BLADE: Patch = Patch::musical(&[
    noise(6.0, [3000.0, 7500.0], 0.2).attack(0.015).decay(0.22),
    struck(STEEL, D7, 0.18).delay(0.02).decay(0.7),
]);

/// A crate, splintering.
pub(crate) static DEBRIS: Patch = Patch::musical(&[
    struck(CERAMIC, E4, 0.2).decay(0.14),
    noise(2.0, [1900.0, 700.0], 0.22).delay(0.03).decay(0.35).grit(1.0),
    struck(CERAMIC, A3, 0.16).delay(0.08).decay(0.16),
]);

/// A whistle that falls away.
pub(crate) static RING_OUT: Patch = Patch::musical(&[
    noise(18.0, [2600.0, 600.0], 0.22).attack(0.03).decay(1.2),
    saw(1.5, [E6, E4], 0.06).attack(0.03).decay(1.1),
]);

// One of these follows the marker's bells, for what set the kill apart.

/// Two stabs and a crash.
pub(crate) static MULTI_KILL: Patch = Patch::musical(&[
    horn(A4, 0.17).delay(0.28).decay(0.2),
    horn(E4, 0.13).delay(0.28).decay(0.2),
    horn(A4, 0.19).delay(0.42).decay(0.9),
    horn(E5, 0.14).delay(0.42).decay(0.9),
    thud([150.0, 55.0], 0.35).delay(0.42).decay(0.4),
    noise(0.7, [7500.0, 4000.0], 0.14).delay(0.42).decay(0.9),
]);

/// A run up the chord.
pub(crate) static STREAK: Patch = Patch::musical(&[
    noise(3.0, [900.0, 6500.0], 0.12).delay(0.2).attack(0.25).decay(0.4),
    horn(A3, 0.17).delay(0.28).decay(0.2),
    horn(C4, 0.17).delay(0.36).decay(0.2),
    horn(E4, 0.17).delay(0.44).decay(0.2),
    horn(A4, 0.2).delay(0.52).decay(1.0),
    thud([150.0, 55.0], 0.3).delay(0.52).decay(0.4),
]);

/// A gong, and low horns that resolve down a semitone.
pub(crate) static REVENGE: Patch = Patch::musical(&[
    struck(STEEL, A3, 0.2).delay(0.28).decay(1.4),
    horn(F3, 0.2).delay(0.28).decay(0.4),
    horn(E3, 0.2).delay(0.5).decay(1.1),
    horn(A2, 0.17).delay(0.5).decay(1.1),
    thud([120.0, 55.0], 0.35).delay(0.5).decay(0.6),
]);

/// Glass breaks, and a chord runs down.
pub(crate) static STREAK_ENDED: Patch = Patch::musical(&[
    noise(4.0, [6500.0, 3200.0], 0.2).delay(0.28).decay(0.7).grit(1.0),
    struck(CERAMIC, B6, 0.12).delay(0.28).decay(0.4),
    saw(6.0, [E5, A3], 0.16).delay(0.28).decay(0.7),
    thud([130.0, 55.0], 0.3).delay(0.45).decay(0.4),
]);
