//! The offline screen's flow through a challenge: its start, its stars, and another attempt.

use systemflare_scene::Renderer;

use super::entrant::Entrant;
use super::{LocalScreen, LocalSession};
use crate::catalog::{ChallengeAttempt, ChallengeSource};
use crate::context::GameContext;
use crate::transition::{NextScreen, Transition};

impl LocalScreen {
    /// For whoever chose it. If it cannot be played, it warns the player and returns `None`.
    pub(crate) fn in_challenge(
        source: ChallengeSource,
        context: &mut GameContext,
        renderer: &mut dyn Renderer,
    ) -> Option<Self> {
        let seat = context.seats.operator();
        match ChallengeAttempt::start(source, seat, context) {
            Ok(attempt) => {
                Some(Self::new(LocalSession::in_challenge(attempt, &Entrant::of(seat, context)), context, renderer))
            }
            Err(error) => {
                context.toasts.warn(&format!("That challenge cannot be played.\n{error}"));
                None
            }
        }
    }

    pub(super) fn report_challenge_progress(&mut self, context: &mut GameContext) {
        let is_paused = self.session.is_paused();
        if let Some(attempt) = self.session.challenge_mut() {
            attempt.report_progress(is_paused, context);
        }
    }

    /// `None` unless a challenge is being played.
    pub(super) fn retry_challenge(&self) -> Option<Transition> {
        Some(Transition::Switch(NextScreen::Challenge(self.session.challenge()?.source.clone())))
    }
}
