//! The sounds of a survival match: its waves and set pieces, points, and going down.

use super::notes::*;
use crate::patch::{CERAMIC, CHIME, LoopPatch, Patch, PatchLayer, STEEL, click, noise, saw, struck, thud};

const fn drum(delay: f32, gain: f32) -> PatchLayer {
    thud([135.0, 52.0], gain).delay(delay).decay(0.45)
}

/// Two drums, and a horn call up a fifth.
pub(crate) static WAVE_START: Patch = Patch::musical(&[
    drum(0.0, 0.42),
    drum(0.23, 0.46),
    horn(A3, 0.2).decay(0.3),
    horn(E4, 0.2).delay(0.23).decay(1.2),
    horn(A2, 0.16).delay(0.23).decay(1.2),
    noise(0.8, [6000.0, 3000.0], 0.12).delay(0.23).decay(1.0),
]);

/// Bells up the major chord.
pub(crate) static WAVE_CLEAR: Patch = Patch::musical(&[
    drum(0.25, 0.3),
    struck(CHIME, E5, 0.16).delay(0.25).decay(0.5),
    struck(CHIME, A5, 0.16).delay(0.36).decay(0.6),
    struck(CHIME, C_SHARP6, 0.16).delay(0.47).decay(1.4),
    horn(A3, 0.12).delay(0.47).attack(0.06).decay(1.6),
    horn(C_SHARP5, 0.09).delay(0.47).attack(0.06).decay(1.6),
    noise(2.0, [4000.0, 8000.0], 0.06).delay(0.3).attack(0.15).decay(1.0),
])
.reverb_send(0.45)
.ducks_music();

/// The wave has dragged on, and its fury rises: a semitone that grinds upward.
pub(crate) static OVERTIME: Patch = Patch::musical(&[
    drum(0.0, 0.4),
    saw(7.0, [E3, A3], 0.2).attack(0.25).decay(1.5).tremolo(11.0, 0.5),
    saw(7.0, [F3, 233.1], 0.18).attack(0.25).decay(1.5).tremolo(11.0, 0.5),
    noise(2.0, [400.0, 2600.0], 0.14).attack(0.6).decay(0.8).grit(0.5),
]);

// A set piece starts with one of these, in its enemy's material.

const fn set_piece(layers: &'static [PatchLayer]) -> Patch {
    Patch::musical(layers).reverb_send(0.45).ducks_music()
}

/// Galloping drums under a rising swarm.
pub(crate) static STAMPEDE: Patch = set_piece(&[
    drum(0.0, 0.34),
    drum(0.15, 0.26),
    drum(0.3, 0.34),
    drum(0.45, 0.26),
    drum(0.6, 0.44),
    noise(4.0, [1500.0, 4200.0], 0.34).attack(0.6).decay(1.4).tremolo(43.0, 0.9),
    horn(E5, 0.14).delay(0.6).decay(1.3).tremolo(16.0, 0.6),
    horn(F5, 0.12).delay(0.6).decay(1.3).tremolo(16.0, 0.6),
]);

/// A gong, and two blasts of a foghorn.
pub(crate) static COLOSSUS: Patch = set_piece(&[
    thud([110.0, 36.0], 0.5).decay(1.4),
    struck(STEEL, A2, 0.26).decay(2.6),
    saw(16.0, [55.0; 2], 0.26).delay(0.2).attack(0.12).decay(1.2),
    saw(16.0, [58.3, 55.0], 0.3).delay(0.9).attack(0.12).decay(2.2),
    thud([100.0, 36.0], 0.45).delay(0.9).decay(1.4),
]);

/// Blocks that answer each other, over a snare roll.
pub(crate) static CROSSFIRE: Patch = set_piece(&[
    drum(0.0, 0.34),
    noise(1.2, [2200.0, 1600.0], 0.14).attack(0.5).decay(0.4).tremolo(25.0, 0.9),
    struck(CERAMIC, A4, 0.34).decay(0.25),
    struck(CERAMIC, E4, 0.34).delay(0.17).decay(0.25),
    struck(CERAMIC, A4, 0.34).delay(0.34).decay(0.25),
    struck(CERAMIC, E4, 0.34).delay(0.51).decay(0.25),
    horn(A4, 0.2).delay(0.68).decay(1.4),
    horn(E4, 0.18).delay(0.68).decay(1.4),
]);

/// A siren, up and down.
pub(crate) static AIR_RAID: Patch = set_piece(&[
    drum(0.0, 0.36),
    saw(2.0, [A4, B5], 0.22).attack(0.5).decay(1.2),
    saw(2.0, [C5, 1174.7], 0.15).attack(0.5).decay(1.2),
    saw(2.0, [B5, E5], 0.22).delay(0.9).attack(0.2).decay(1.6),
    saw(2.0, [1174.7, G5], 0.15).delay(0.9).attack(0.2).decay(1.6),
]);

/// A coin. It is short, since it comes with every kill. Its force is what the enemy was worth.
pub(crate) static POINTS: Patch = Patch {
    length: [0.6, 1.6],
    ..Patch::musical(&[
        struck(CHIME, A5, 0.12).delay(0.03).decay(0.22),
        struck(CHIME, E6, 0.11).delay(0.1).decay(0.35).above_force(0.2, 0.5),
        struck(CHIME, A6, 0.1).delay(0.17).decay(0.5).above_force(0.6, 1.0),
    ])
    .reverb_send(0.2)
};

/// Another move counts toward the multiplier: a sweep, and a stab.
pub(crate) static VARIETY_GAINED: Patch = Patch::musical(&[
    noise(3.0, [1200.0, 6000.0], 0.1).delay(0.1).attack(0.1).decay(0.2),
    horn(E4, 0.14).delay(0.14).decay(0.15),
    horn(A4, 0.16).delay(0.24).decay(0.55),
]);

/// One no longer does.
pub(crate) static VARIETY_LOST: Patch = Patch::musical(&[saw(2.0, [A4, E4], 0.1).attack(0.01).decay(0.3)]);

/// Somebody is down, and the match goes on: a falling tritone, twice.
pub(crate) static DOWNED: Patch = Patch::musical(&[
    saw(3.0, [B4; 2], 0.2).delay(0.15).attack(0.01).decay(0.25),
    saw(3.0, [F4; 2], 0.2).delay(0.3).attack(0.01).decay(0.3),
    saw(3.0, [B4; 2], 0.2).delay(0.5).attack(0.01).decay(0.25),
    saw(3.0, [F4; 2], 0.2).delay(0.65).attack(0.01).decay(0.7),
    drum(0.15, 0.3),
]);

/// A downed friend's suit, calling from where it lies.
pub(crate) static BEACON: LoopPatch =
    LoopPatch::new(40.0, 20.0, &[struck(CHIME, B4, 0.05).tremolo(1.5, 1.0), struck(CHIME, F5, 0.03).tremolo(1.5, 1.0)]);

/// A jolt, and a suit powering up.
pub(crate) static REVIVE: Patch = Patch::musical(&[
    click(4200.0, 0.3),
    thud([170.0, 60.0], 0.36).decay(0.25),
    saw(6.0, [A2, A4], 0.16).attack(0.05).decay(0.5),
    struck(CHIME, A5, 0.16).delay(0.2).decay(0.5),
    struck(CHIME, E6, 0.16).delay(0.3).decay(0.9),
]);

/// Hauled back into the arena, at a cost.
pub(crate) static FALL: Patch = Patch::action(
    16.0,
    &[noise(8.0, [500.0, 2400.0], 0.16).attack(0.04).decay(0.25), thud([130.0, 50.0], 0.34).delay(0.08).decay(0.35)],
);
