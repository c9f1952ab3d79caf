//! The notes of the musical patches, in hertz, and the horn that several of them share.

use crate::patch::{PatchLayer, saw};

pub(super) const A2: f32 = 110.0;
pub(super) const B2: f32 = 123.5;
pub(super) const E3: f32 = 164.8;
pub(super) const F3: f32 = 174.6;
pub(super) const G3: f32 = 196.0;
pub(super) const A3: f32 = 220.0;
pub(super) const B3: f32 = 246.9;
pub(super) const C4: f32 = 261.6;
pub(super) const C_SHARP4: f32 = 277.2;
pub(super) const D4: f32 = 293.7;
pub(super) const E4: f32 = 329.6;
pub(super) const F4: f32 = 349.2;
pub(super) const G4: f32 = 392.0;
pub(super) const A4: f32 = 440.0;
pub(super) const B4: f32 = 493.9;
pub(super) const C5: f32 = 523.3;
pub(super) const C_SHARP5: f32 = 554.4;
pub(super) const D5: f32 = 587.3;
pub(super) const E5: f32 = 659.3;
pub(super) const F5: f32 = 698.5;
pub(super) const G5: f32 = 784.0;
pub(super) const A5: f32 = 880.0;
pub(super) const B5: f32 = 987.8;
pub(super) const C6: f32 = 1046.5;
pub(super) const C_SHARP6: f32 = 1108.7;
pub(super) const E6: f32 = 1318.5;
pub(super) const A6: f32 = 1760.0;
pub(super) const B6: f32 = 1975.5;
pub(super) const D7: f32 = 2349.3;
pub(super) const E7: f32 = 2637.0;

pub(super) const fn horn(frequency: f32, gain: f32) -> PatchLayer {
    saw(7.0, [frequency; 2], gain).attack(0.015)
}
