//! The reference that budgets of time are stated in, so that they hold on a slow machine as on a fast one.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use crate::props;

const PROPS: usize = 200;
const STEPS: u32 = 2000;

/// The mean time of a bare rapier step with 200 props awake. No change to the game's code can move it.
#[derive(Clone, Copy)]
pub(crate) struct ReferenceStep {
    /// By the clock, which other load on the machine stretches.
    pub(crate) clock: Duration,
    pub(crate) cpu: Duration,
}

impl ReferenceStep {
    /// Runs `work`, and times the reference just before and just after it, since a machine's speed drifts.
    pub(crate) fn around<T>(work: impl FnOnce() -> T) -> (T, Self) {
        let (before, result, after) = (Self::measure(), work(), Self::measure());
        (result, Self { clock: (before.clock + after.clock) / 2, cpu: (before.cpu + after.cpu) / 2 })
    }

    fn measure() -> Self {
        let mut bare = props::settled_bare_world(PROPS);
        let (clock, cpu) = (Instant::now(), ThreadTime::now());
        for _ in 0..STEPS {
            bare.step();
        }
        Self { clock: clock.elapsed() / STEPS, cpu: cpu.elapsed() / STEPS }
    }
}
