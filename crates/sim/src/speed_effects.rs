//! The screen effects of a player's speed (field of view, wind streaks), before smoothing and comfort settings.

use serde::Serialize;
use systemflare_core::Tuning;
use systemflare_core::math::{inverse_lerp, smoothstep};

/// The target values of one player's screen effects.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct SpeedEffects {
    /// Degrees added to the field of view.
    pub fov_bonus: f64,
    /// Wind streaks, from 0 to 1.
    pub streaks: f64,
    /// How far the crosshair flare is open, from 0 to 1.
    pub flare: f64,
    /// How much colour is drained, from 0 to 1.
    pub monochrome: f64,
    /// Whether the HUD shows.
    pub hud: bool,
}

impl SpeedEffects {
    pub(crate) fn at_speed(speed: f64, tuning: &Tuning) -> Self {
        let (rules, speeds) = (&tuning.cues, tuning.speeds());
        let past_high = inverse_lerp(speed, speeds.high, speeds.terminal);
        let streaks_start = (speeds.high * rules.streaks_from).max(speeds.chained);
        let streaks_to_high = inverse_lerp(speed, streaks_start, speeds.high) * rules.streaks_at_high;
        let lethal = speed >= tuning.lethal_stomp_speed();
        Self {
            fov_bonus: rules.fov_gain * smoothstep(speed, speeds.base, speeds.terminal),
            streaks: streaks_to_high + (1.0 - rules.streaks_at_high) * past_high,
            flare: if lethal { rules.flare_at_high + (1.0 - rules.flare_at_high) * past_high } else { 0.0 },
            monochrome: 0.0,
            hud: true,
        }
    }
}
