//! Which seats play on the offline screen, at its start and after they have changed.

use systemflare_core::BodyClass;
use systemflare_course::CourseKind;
use systemflare_scene::Renderer;
use systemflare_sim::LevelSet;

use super::entrant::Entrant;
use super::{LineUp, LocalScreen, LocalSession};
use crate::context::GameContext;
use crate::match_config::MatchConfig;
use crate::transition::{NextScreen, Transition};

impl LocalScreen {
    /// A match for every seat.
    pub(crate) fn in_match(
        levels: LevelSet,
        config: MatchConfig,
        line_up: &LineUp,
        context: &GameContext,
        renderer: &mut dyn Renderer,
    ) -> Self {
        let mut entrants = Entrant::all(context);
        if let [alone] = &mut entrants[..] {
            alone.body_class = config.body_class;
        }
        let mut session = LocalSession::for_entrants(levels, config, context.seed, &entrants);
        session.apply_line_up(line_up);
        Self::new(session, context, renderer)
    }

    /// The open course, for whoever chose it.
    pub(crate) fn on_course(context: &mut GameContext, renderer: &mut dyn Renderer) -> Self {
        let seat = context.seats.operator();
        let session = LocalSession::on_course(context.start_attempt(seat), &Entrant::of(seat, context));
        Self::new(session, context, renderer)
    }

    /// A frame from the command line lasts until the players or their profiles' frames change.
    pub(super) fn rematch_config(&self, config: &MatchConfig, context: &GameContext) -> MatchConfig {
        let chosen = chosen_frames(context);
        let body_class = if chosen == self.chosen_frames { config.body_class } else { chosen[0] };
        MatchConfig { body_class, ..config.clone() }
    }

    /// Lets in whoever has joined, and removes whoever has left. A course may have to start again for that.
    pub(super) fn follow_seats(&mut self, context: &GameContext) -> Option<Transition> {
        if let Some(attempt) = self.session.attempt() {
            let seat = self.session.first_seat();
            let is_race = attempt.run.course().kind == CourseKind::Trial && context.seats.count() > 1;
            let is_anothers = context.seats.index_of(seat).is_none() || context.seats.profile(seat) != attempt.profile;
            return (is_race || is_anothers).then_some(Transition::Switch(NextScreen::Course(attempt.id)));
        }
        if let Some(attempt) = self.session.challenge() {
            let seat = self.session.first_seat();
            let is_anothers = context.seats.index_of(seat).is_none() || context.seats.profile(seat) != attempt.profile;
            return self.retry_challenge().filter(|_| is_anothers);
        }
        if !self.is_match_over() && self.session.follow_seats(context) {
            self.world_view.restart(self.session.world());
            self.session.reload_views(context);
            if let Some((recording, skills)) = self.recording.as_mut().zip(self.session.bot_skills()) {
                recording.set_skills(skills);
            }
        }
        None
    }
}

pub(super) fn chosen_frames(context: &GameContext) -> Vec<BodyClass> {
    context.seats.ids().into_iter().map(|seat| context.settings_of(seat).setup.body_class).collect()
}
