//! A lesson's reaction to mistakes: the hint on screen, and the return to a checkpoint.

use systemflare_core::Ticks;
use systemflare_sim::Player;

use crate::{Goal, Mistake, PromptPart};

/// A hint stays for this long, unless the goal is met first.
const HINT_TIME: Ticks = Ticks(6 * 120);
/// After this long, it also goes when the player tries again.
const MIN_HINT_TIME: Ticks = Ticks(2 * 120);
/// The player sees what went wrong for this long before they are sent back.
const RETRY_DELAY: Ticks = Ticks(100);

/// Why the last attempt failed.
#[derive(Debug, Clone, PartialEq)]
pub struct Hint {
    pub mistake: Mistake,
    /// The lesson's advice. It may be empty.
    pub advice: Vec<PromptPart>,
    /// How long it has been shown.
    pub age: Ticks,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Coach {
    pub(crate) hint: Option<Hint>,
    /// How many hints have been given.
    pub(crate) hint_count: u32,
    /// The time left until the player goes back to the checkpoint.
    retry_in: Option<Ticks>,
}

impl Coach {
    /// Runs one tick on which `goal` was not met. `found` is what may have gone wrong on it, the likeliest first.
    pub(crate) fn update(&mut self, goal: &Goal, me: &Player, found: &[Mistake]) {
        if let Some(hint) = &mut self.hint {
            hint.age.count_up();
        }
        let is_trying = goal.cues.iter().any(|cue| me.has_pressed(cue.control.action()));
        self.hint.take_if(|hint| hint.age > if is_trying { MIN_HINT_TIME } else { HINT_TIME });
        // Whatever follows a failed attempt is its result, and not its cause.
        if let Some(left) = &mut self.retry_in {
            return left.count_down();
        }
        let has_hint = |mistake: &Mistake| *mistake == Mistake::Fell || goal.hints.contains_key(mistake);
        if let Some(mistake) = found.iter().copied().find(has_hint) {
            let advice = goal.hints.get(&mistake).cloned().unwrap_or_default();
            self.hint = Some(Hint { mistake, advice, age: Ticks::ZERO });
            self.hint_count += 1;
            self.retry_in = (mistake.ends_attempt() && goal.checkpoint.is_some()).then_some(RETRY_DELAY);
        }
    }

    pub(crate) fn goal_met(&mut self) {
        (self.hint, self.retry_in) = (None, None);
    }

    pub(crate) fn is_retry_due(&self) -> bool {
        self.retry_in == Some(Ticks::ZERO)
    }

    /// The same hint, for the next attempt.
    pub(crate) fn retried(&self) -> Self {
        Self { retry_in: None, ..self.clone() }
    }
}
