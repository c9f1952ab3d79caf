//! Render interpolation: where a frame falls between two ticks.

use systemflare_core::Aim;

/// When a frame is drawn, and where the viewer aims at that instant.
#[derive(Debug, Clone, Copy)]
pub struct FrameTime {
    /// The interpolation factor, from 0 at the previous tick to 1 at the current one.
    pub alpha: f64,
    /// The aim straight from the controls, so that the mouse shows without a tick's delay. Without one, a first-person
    /// camera uses the simulation's.
    pub aim: Option<Aim>,
}

impl FrameTime {
    /// Exactly the current tick, with the simulation's aim.
    pub const LAST_TICK: Self = Self { alpha: 1.0, aim: None };
}
