//! The timing of a kill's replay: which ticks of its footage are shown, how fast, and through which camera.

use systemflare_analysis::kills::KillKind;
use systemflare_core::math::smoothstep;
use systemflare_core::{DT, Ticks};
use systemflare_ui::KillReplayKind;

use super::history::KillFootage;

/// Seconds before the impact at which the playback starts to slow, and is at its slowest.
const SLOWDOWN: [f64; 2] = [0.24, 0.07];
/// The final kill cuts to the victim this long before the impact.
const CUT_LEAD: Ticks = Ticks(12);

/// Its positions are indices into the footage.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub(super) first: usize,
    pub(super) last: usize,
    /// Where the chase camera takes over from the killer's eyes, if it does.
    pub(super) cut: Option<usize>,
    /// The real time that it takes.
    pub(super) seconds: f64,
    impact: usize,
    /// As a fraction of real time.
    min_speed: f64,
}

impl Schedule {
    /// It has as much of the lead-in as fits in `max_seconds` of real time.
    pub(super) fn new(footage: &KillFootage, kind: KillReplayKind, max_seconds: f64, slow_motion: bool) -> Self {
        let (min_speed, aftermath) = match kind {
            KillReplayKind::Killcam => (0.35, 0.22),
            KillReplayKind::FinalKill => (0.2, 0.42),
            KillReplayKind::BestKill => (0.3, 0.36),
        };
        // A fall or a burn has no instant to slow down for.
        let kill = footage.highlight.kill();
        let is_slowed = slow_motion && !kill.is_some_and(|kill| matches!(kill.kind, KillKind::Fall | KillKind::Flare));
        let (impact, end) = (footage.impact, footage.states.len() - 1);
        // A short respawn must not be spent on the aftermath alone.
        let aftermath = Ticks::from_seconds(f64::min(aftermath, max_seconds / 2.0 * min_speed)).0 as usize;
        let (last, min_speed) = if is_slowed { (end.min(impact + aftermath), min_speed) } else { (end, 1.0) };

        let mut schedule = Self { first: last, last, cut: None, seconds: 0.0, impact, min_speed };
        while schedule.first > 0 && schedule.seconds + schedule.tick_seconds(schedule.first - 1) <= max_seconds {
            schedule.first -= 1;
            schedule.seconds += schedule.tick_seconds(schedule.first);
        }
        schedule.cut = if footage.witness.is_none() {
            Some(schedule.first)
        } else {
            let cut = impact.saturating_sub(CUT_LEAD.0 as usize).max(schedule.first);
            (kind == KillReplayKind::FinalKill && is_slowed && kill.is_some()).then_some(cut)
        };
        schedule
    }

    /// The playback's speed at `position`, as a fraction of real time.
    pub(super) fn speed(&self, position: usize) -> f64 {
        let until_impact = (self.impact as f64 - position as f64) * DT;
        1.0 + (self.min_speed - 1.0) * smoothstep(until_impact, SLOWDOWN[0], SLOWDOWN[1])
    }

    /// The real time from `position` to the next.
    pub(super) fn tick_seconds(&self, position: usize) -> f64 {
        DT / self.speed(position)
    }

    /// Whether `position` is the first that is played slower than real time.
    pub(super) fn slows_at(&self, position: usize) -> bool {
        self.speed(position) < 1.0 && self.speed(position.saturating_sub(1)) >= 1.0
    }
}
