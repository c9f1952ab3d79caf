//! What a stun does to the listener's hearing.

use crate::dsp::{BLOCK, Cutoff, Filter, Glide, SILENCE, Stereo};

const MUFFLED_HERTZ: f32 = 190.0;
/// Per second: it comes and goes well within a tick.
const SNAP: f32 = 270.0;
/// The blow itself is still heard as a dull boom. Then the world sinks to this level, at this rate.
const REMAINDER: f32 = 0.03;
const SINKING: f32 = 13.0;

#[derive(Default)]
pub(super) struct Muffler {
    filters: [[Filter; 2]; 2],
    clear: Glide,
    muffled: Glide,
    sunk: Glide,
}

impl Muffler {
    pub(super) fn run(&mut self, sound: &Stereo, stunned: bool) -> Stereo {
        let cutoff = Cutoff::flat(MUFFLED_HERTZ);
        let mut dull = [SILENCE; 2];
        for (ear, [first, second]) in self.filters.iter_mut().enumerate() {
            for frame in 0..BLOCK {
                dull[ear][frame] = second.low(first.low(sound[ear][frame], cutoff), cutoff);
            }
            first.settle();
            second.settle();
        }
        let sunk = self.sunk.follow(if stunned { REMAINDER } else { 1.0 }, SINKING);
        let mut heard = [SILENCE; 2];
        self.clear.toward(f32::from(!stunned), SNAP).ease_both(sound, &mut heard);
        self.muffled.toward(f32::from(stunned) * sunk, SNAP).ease_both(&dull, &mut heard);
        heard
    }
}
