//! Dynamic quality and resolution: steps the preset and the render scale until frames keep up with the display.
//!
//! It sees only the time between frames, so it works with any renderer. Under vsync that time shows when a step is too
//! costly, but not when there is room for a better one. So it steps up by trying, and backs off exponentially.

use std::time::Duration;

use systemflare_scene::{Graphics, Quality};

/// From the best picture to the cheapest: a preset, and a factor on the player's render scale.
const STEPS: [(Quality, f64); 6] = [
    (Quality::High, 1.0),
    (Quality::Medium, 1.0),
    (Quality::Medium, 0.8),
    (Quality::Low, 1.0),
    (Quality::Low, 0.7),
    (Quality::Low, 0.5),
];
/// Frames are judged in batches of at least this time and this many frames.
const BATCH_TIME: Duration = Duration::from_millis(750);
const MIN_BATCH_FRAMES: usize = 6;
/// The longest frames of a batch are left out, so that loading or compiling a shader is not taken for a slow device:
/// this many, and one more for each so many frames.
const IGNORED_HITCHES: usize = 2;
const FRAMES_PER_IGNORED_HITCH: usize = 40;
/// A batch is slow if its mean frame takes this many times the target.
const SLOW: f64 = 1.06;
/// It steps down after this many slow batches in a row, or after one that takes [`VERY_SLOW`] times the target.
const SLOW_BATCHES: u32 = 3;
const VERY_SLOW: f64 = 2.5;
/// A cheaper step that is not this many times faster is not worth its look.
const MIN_SPEED_UP: f64 = 1.15;
/// While the target is out of reach, frames must get this many times slower before it tries the cheaper steps again.
const OUT_OF_REACH_MARGIN: f64 = 1.4;
/// How long frames must keep up before it tries a step again, after that step first proved too slow.
const RETRY_DELAY: Duration = Duration::from_secs(20);
/// Each further failure multiplies that by this.
const BACKOFF: u32 = 4;

/// One frame that was shown.
#[derive(Debug, Clone, Copy)]
pub struct FrameReport {
    /// The time since the frame before.
    pub elapsed: Duration,
    /// What that should be: the display's refresh interval, or the frame cap's if that is longer.
    pub target: Duration,
}

#[derive(Debug, Clone)]
pub struct AutoQuality {
    /// The best step that may be used, and the one in use, as indices into [`STEPS`].
    best: usize,
    step: usize,
    batch: Vec<Duration>,
    batch_time: Duration,
    slow_batches: u32,
    /// How long frames have kept up at this step.
    steady_time: Duration,
    /// Whether this step is being tried, and has not yet kept up for a whole batch.
    is_on_trial: bool,
    /// For each step, how many times it has been too slow.
    failures: [u32; STEPS.len()],
    /// The steps that were too slow since frames last kept up, best first, with their mean frame times.
    descent: Vec<(usize, Duration)>,
    /// The frame time that it settled for, when no step could reach the target.
    settled_for: Option<Duration>,
}

impl AutoQuality {
    /// Starts at `best`, which is the renderer's own choice for its hardware, and never goes above it.
    pub fn new(best: Quality) -> Self {
        let best = STEPS.iter().position(|&(quality, _)| quality == best).unwrap_or_default();
        Self {
            best,
            step: best,
            batch: Vec::new(),
            batch_time: Duration::ZERO,
            slow_batches: 0,
            steady_time: Duration::ZERO,
            is_on_trial: false,
            failures: [0; STEPS.len()],
            descent: Vec::new(),
            settled_for: None,
        }
    }

    /// The player's `graphics` at the current step.
    pub fn apply(&self, mut graphics: Graphics) -> Graphics {
        let (quality, scale) = STEPS[self.step];
        graphics.quality = quality;
        graphics.render_scale *= scale;
        graphics
    }

    /// Each preset that it may step to, once.
    pub fn presets(&self) -> impl Iterator<Item = Quality> + use<> {
        STEPS[self.best..].chunk_by(|a, b| a.0 == b.0).map(|steps| steps[0].0)
    }

    /// Forgets which steps were too slow. Call it when their cost changes, as with the window's size.
    pub fn forget_failures(&mut self) {
        *self = Self { step: self.step, best: self.best, ..Self::new(Quality::High) };
    }

    /// Takes one frame. It tries a better step only while `may_step_up`, so that a try that fails disturbs no fight.
    pub fn update(&mut self, frame: FrameReport, may_step_up: bool) {
        self.batch.push(frame.elapsed);
        self.batch_time += frame.elapsed;
        if self.batch_time < BATCH_TIME || self.batch.len() < MIN_BATCH_FRAMES {
            return;
        }
        let (mean, time) = self.finish_batch();
        if mean <= frame.target.mul_f64(SLOW) {
            self.settled_for = None;
            self.keep_up(time, may_step_up);
        } else if self.settled_for.is_none_or(|settled| mean > settled.mul_f64(OUT_OF_REACH_MARGIN)) {
            self.fall_behind(mean, frame.target);
        } else {
            self.slow_batches = 0;
        }
    }

    /// The mean frame time without the hitches, and the time that those frames cover.
    fn finish_batch(&mut self) -> (Duration, Duration) {
        self.batch.sort_unstable();
        self.batch.truncate(self.batch.len() - IGNORED_HITCHES - self.batch.len() / FRAMES_PER_IGNORED_HITCH);
        let frames = self.batch.len() as u32;
        let time: Duration = self.batch.drain(..).sum();
        self.batch_time = Duration::ZERO;
        (time / frames, time)
    }

    fn keep_up(&mut self, time: Duration, may_step_up: bool) {
        self.descent.clear();
        self.slow_batches = 0;
        self.is_on_trial = false;
        self.steady_time += time;
        if may_step_up && self.step > self.best && self.steady_time >= self.retry_delay(self.step - 1) {
            self.go_to(self.step - 1);
            self.is_on_trial = true;
        }
    }

    fn retry_delay(&self, step: usize) -> Duration {
        match self.failures[step] {
            0 => Duration::ZERO,
            failures => RETRY_DELAY.saturating_mul(BACKOFF.saturating_pow(failures - 1)),
        }
    }

    fn fall_behind(&mut self, mean: Duration, target: Duration) {
        self.slow_batches += 1;
        // A failed try is undone at once, and a descent goes on without waiting at each step.
        let is_urgent = self.is_on_trial || !self.descent.is_empty();
        let is_very_slow = mean > self.settled_for.unwrap_or(target).mul_f64(VERY_SLOW);
        if !is_urgent && !is_very_slow && self.slow_batches < SLOW_BATCHES {
            return;
        }
        self.descent.push((self.step, mean));
        self.settled_for = None;
        if self.step + 1 < STEPS.len() {
            self.failures[self.step] += 1;
            self.go_to(self.step + 1);
            return;
        }
        // Nothing keeps up, so the limit may be the processor. Take the best step that is about as fast as any.
        let fastest = self.descent.iter().map(|&(_, time)| time).min().unwrap_or(mean);
        let chosen = self.descent.drain(..).find(|&(_, time)| time <= fastest.mul_f64(MIN_SPEED_UP));
        let (step, time) = chosen.unwrap_or((self.step, mean));
        self.settled_for = Some(time);
        self.go_to(step);
    }

    fn go_to(&mut self, step: usize) {
        self.step = step;
        self.slow_batches = 0;
        self.steady_time = Duration::ZERO;
        self.is_on_trial = false;
    }
}
