//! What a run of a lesson adds: hints, timing cues and checkpoints.

use systemflare_core::Ticks;
use systemflare_sim::Player;

use super::CourseRun;
use crate::mistakes::Observation;
use crate::{ActiveCue, Hint, Mistake};

impl CourseRun {
    /// Why the last attempt at the present goal failed, for a few seconds.
    pub fn hint(&self) -> Option<&Hint> {
        self.coach.hint.as_ref()
    }

    /// How many hints there have been, across checkpoints.
    pub fn hint_count(&self) -> u32 {
        self.coach.hint_count
    }

    /// The control that the present goal wants next, if its moment is near.
    pub fn cue(&self) -> Option<ActiveCue> {
        self.cues.active_cue(self.remaining_goals().next()?.1, self.world())
    }

    /// The index of the latest goal reached that has a checkpoint.
    pub fn checkpoint_goal(&self) -> Option<usize> {
        let (next, _) = self.remaining_goals().next()?;
        self.course.goals[..=next].iter().rposition(|goal| goal.checkpoint.is_some())
    }

    /// The next attempt: a fresh world, with the player at the latest checkpoint or else the start. The goals that were
    /// met, the clock and the hint carry over.
    #[must_use]
    pub fn resumed(&self) -> Self {
        let checkpoint = self.checkpoint_goal().and_then(|index| self.course.goals[index].checkpoint);
        let fresh = Self::starting_at((&checkpoint.unwrap_or(self.course.start)).into(), self.course.clone());
        // A rival waits for the clock to start.
        if self.course.has_rival {
            return fresh;
        }
        Self {
            clock: self.clock,
            splits: self.splits.clone(),
            action_count: self.action_count,
            ghost: self.ghost.clone(),
            coach: self.coach.retried(),
            ..fresh
        }
    }

    /// The time since a goal was last met.
    pub fn since_goal(&self) -> Option<Ticks> {
        Some(Ticks(self.clock?.0 - self.splits.iter().flatten().max()?.0 + self.since_finish.0))
    }

    /// Changes whenever a goal is met or its action is performed.
    pub(super) fn progress(&self) -> (usize, u32) {
        (self.splits.iter().flatten().count(), self.action_count)
    }

    /// `before` is the player as they were before the tick.
    pub(super) fn update_coach(&mut self, before: &Player, has_progressed: bool, has_skipped: bool) {
        self.cues.observe(self.game.world().player(Self::PLAYER));
        let Some((index, _)) = self.remaining_goals().next() else { return self.coach.goal_met() };
        let goal = &self.course.goals[index];
        let mut found = self.detector.observe(&Observation::new(self.game.world(), before, goal));
        found.extend((self.since_too_slow == Some(0.0)).then_some(Mistake::TooSlow));
        found.extend(has_skipped.then_some(Mistake::Skipped));
        if has_progressed {
            self.coach.goal_met()
        } else {
            self.coach.update(goal, self.game.world().player(Self::PLAYER), &found)
        }
    }
}
