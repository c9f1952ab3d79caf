//! The view direction. It changes as input arrives, not on ticks, so it shows in the very next frame.

use systemflare_core::math::smooth_progress;
use systemflare_core::tuning::Controls as Feel;
use systemflare_core::{Aim, Ticks};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Look {
    pub(crate) aim: Aim,
    turn_time: Ticks,
    /// Seconds into a quick-turn.
    quick_turn: Option<f64>,
    /// Whether a quick-turn has moved the view since the last command.
    quick_turned: bool,
}

impl Look {
    pub(crate) fn new(aim: Aim, turn_time: Ticks) -> Self {
        Self { aim, turn_time, quick_turn: None, quick_turned: false }
    }

    pub(crate) fn move_mouse(&mut self, right: f64, down: f64, feel: &Feel) {
        if right.is_finite() && down.is_finite() {
            self.aim = self.aim.turned(-right * feel.mouse_sensitivity, -down * feel.mouse_sensitivity);
        }
    }

    pub(crate) fn start_quick_turn(&mut self) {
        self.quick_turn.get_or_insert(0.0);
    }

    pub(crate) fn stop_quick_turn(&mut self) {
        self.quick_turn = None;
    }

    pub(crate) fn take_quick_turned(&mut self) -> bool {
        std::mem::take(&mut self.quick_turned)
    }

    /// Turns for `seconds` by a stick that is tilted right and up, and by any quick-turn.
    pub(crate) fn advance(&mut self, [right, up]: [f64; 2], seconds: f64, feel: &Feel) {
        let response = right.hypot(up).powf(feel.stick_curve - 1.0) * seconds;
        self.aim = self.aim.turned(-right * response * feel.stick_turn, up * response * feel.stick_pitch);

        if let Some(elapsed) = self.quick_turn {
            let length = self.turn_time.seconds();
            let turned_by = |time| 180.0 * smooth_progress(time, 0.0, length);
            self.aim = self.aim.turned(turned_by(elapsed + seconds) - turned_by(elapsed), 0.0);
            self.quick_turn = Some(elapsed + seconds).filter(|&elapsed| elapsed < length);
            self.quick_turned = true;
        }
    }
}
