//! The sounds of the listener's own condition: lethal speed, low health, warnings, and what passes close.

use super::notes::*;
use crate::patch::{CERAMIC, CHIME, LoopPatch, Patch, PatchLayer, STEEL, click, noise, saw, struck, thud};

/// A sonic boom, and a chord that rises into [`LETHAL`].
pub(crate) static LETHAL_ENTERED: Patch = Patch::musical(&[
    click(5200.0, 0.5),
    thud([150.0, 48.0], 0.6).decay(0.45),
    noise(0.8, [1900.0, 420.0], 0.34).decay(0.16),
    noise(2.5, [1500.0, 7000.0], 0.26).delay(0.02).attack(0.04).decay(0.6),
    saw(9.0, [B2, E3], 0.2).attack(0.01).decay(0.6),
    saw(8.0, [E4, B4], 0.12).attack(0.01).decay(0.55),
    struck(CHIME, E6, 0.16).delay(0.04).decay(0.8),
])
.reverb_send(0.35);

/// The same chord running down, and air let out.
pub(crate) static LETHAL_LEFT: Patch = Patch::musical(&[
    click(1800.0, 0.24),
    saw(5.0, [B4, B2], 0.28).decay(0.45),
    saw(4.0, [E4, 82.4], 0.28).decay(0.5),
    noise(2.5, [4200.0, 500.0], 0.26).attack(0.01).decay(0.45),
]);

/// A pulsing open fifth, which brightens toward Terminal. It leaves the bass to impacts, and no harmonic of it covers a
/// charged rail's note.
pub(crate) static LETHAL: LoopPatch = LoopPatch::new(
    0.0,
    18.0,
    &[
        saw(6.0, [E3; 2], 0.085).tremolo(8.8, 0.45),
        saw(4.0, [B3; 2], 0.06).tremolo(4.4, 0.3),
        struck(CHIME, E6, 0.02).tremolo(17.6, 0.6),
        noise(7.0, [5200.0, 7000.0], 0.035).grit(0.8),
    ],
);

/// A suit's alarm, which falls a semitone, and a breath. It has no bass, which is the stun's heartbeat's.
pub(crate) static LOW_HEALTH_ALARM: Patch = Patch::musical(&[
    click(2600.0, 0.07),
    saw(2.5, [F5; 2], 0.26).attack(0.008).decay(0.2).grit(0.2),
    struck(CERAMIC, F5, 0.16).decay(0.12),
    saw(2.0, [E5; 2], 0.24).delay(0.14).attack(0.008).decay(0.3).grit(0.2),
    noise(2.2, [1250.0, 800.0], 0.08).delay(0.25).attack(0.16).decay(0.36),
])
.reverb_send(0.12);

/// A damaged suit, sparking.
pub(crate) static LOW_HEALTH: LoopPatch = LoopPatch::new(
    0.0,
    8.0,
    &[noise(3.0, [3000.0, 3800.0], 0.035).grit(1.0).tremolo(2.9, 0.9), saw(9.0, [A2; 2], 0.012).grit(1.0)],
);

/// Health is no longer low.
pub(crate) static HEALED: Patch = Patch::musical(&[
    noise(2.5, [900.0, 3600.0], 0.1).attack(0.08).decay(0.4),
    struck(CHIME, E5, 0.12).decay(0.3),
    struck(CHIME, B5, 0.12).delay(0.1).decay(0.7),
]);

/// Three hard, rising blasts. They are low enough to pass the filter on sounds from behind.
pub(crate) static WARNING: Patch = Patch {
    falloff: 60.0,
    ..Patch::musical(&[
        click(2400.0, 0.2),
        saw(3.0, [740.0, 990.0], 0.36).decay(0.14),
        struck(STEEL, 990.0, 0.16).decay(0.08),
        saw(3.0, [830.0, 1110.0], 0.36).delay(0.085).decay(0.14),
        saw(3.0, [930.0, 1245.0], 0.4).delay(0.17).decay(0.24),
        noise(3.0, [1400.0, 3200.0], 0.1).decay(0.3),
    ])
    .reverb_send(0.04)
};

/// It follows [`WARNING`], and climbs as the threat arrives.
pub(crate) static WARNING_HELD: LoopPatch = LoopPatch::new(
    60.0,
    25.0,
    &[saw(2.5, [700.0, 1245.0], 0.05).tremolo(12.0, 0.9), noise(6.0, [1100.0, 2400.0], 0.05).tremolo(12.0, 0.5)],
);

/// Its force is the strength of the near miss.
const fn pass(layers: &'static [PatchLayer]) -> Patch {
    let (loudness, pitch, length) = ([0.15, 1.3], [0.75, 1.15], [1.2, 0.9]);
    Patch { loudness, pitch, length, variation: 0.08, reverb_send: 0.06, ..Patch::musical(layers) }
}

/// A pillar or a gate goes by: a thump of air, and a falling rush.
pub(crate) static TERRAIN_PASS: Patch = pass(&[
    noise(1.6, [2400.0, 420.0], 0.55).attack(0.018).decay(0.26),
    noise(1.4, [330.0, 150.0], 0.4).attack(0.012).decay(0.18),
    noise(4.0, [5200.0, 2000.0], 0.14).attack(0.008).decay(0.14).above_force(0.4, 0.9),
]);

/// A prop or a player goes by: thinner and quicker, with a crack if it is very close.
pub(crate) static BODY_PASS: Patch = pass(&[
    noise(3.5, [4600.0, 800.0], 0.5).attack(0.008).decay(0.2),
    noise(1.5, [700.0, 260.0], 0.3).attack(0.008).decay(0.14),
    click(6000.0, 0.4).above_force(0.5, 0.95),
]);

/// The wind, thrown back by a wall. It flutters about as often as the wall's seams go by.
pub(crate) static WALL_RUSH: LoopPatch = LoopPatch::new(
    0.0,
    25.0,
    &[noise(1.8, [700.0, 1300.0], 0.16).tremolo(12.0, 0.55), noise(2.0, [240.0, 340.0], 0.1).tremolo(12.0, 0.4)],
);
