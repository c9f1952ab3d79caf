//! One seat's part in a race: their attempts at its course, and the best time of those.

use systemflare_core::Ticks;
use systemflare_course::{CourseRun, GoalKind};
use systemflare_sim::World;
use systemflare_ui::UiFeedback;
use systemflare_view::WorldView;

use super::LocalSession;
use super::course::FINISH_DELAY;
use super::entrant::Entrant;
use crate::catalog::CourseAttempt;
use crate::context::GameContext;
use crate::seats::SeatId;

pub(super) struct Racer {
    pub(super) session: LocalSession,
    pub(super) world_view: WorldView,
    /// Their best in this race.
    pub(super) time: Option<Ticks>,
    /// Their record when the race began.
    pub(super) earlier_best: Option<Ticks>,
}

impl Racer {
    pub(super) fn new(seat: SeatId, context: &mut GameContext, view_of: impl FnOnce(&World) -> WorldView) -> Self {
        let attempt = context.start_attempt(seat);
        let earlier_best = attempt.best_time();
        let mut session = LocalSession::on_course(attempt, &Entrant::of(seat, context));
        session.reload_views(context);
        Self { world_view: view_of(session.world()), session, time: None, earlier_best }
    }

    pub(super) fn seat(&self) -> SeatId {
        self.session.first_seat()
    }

    pub(super) fn attempt(&self) -> &CourseAttempt {
        self.session.attempt().expect("a racer's session is on a course")
    }

    pub(super) fn run(&self) -> &CourseRun {
        &self.attempt().run
    }

    /// In AU, to the next gate that they have yet to pass.
    pub(super) fn distance_to_gate(&self) -> f64 {
        let position = self.session.world().player(CourseRun::PLAYER).position();
        let distance = self.run().remaining_goals().find_map(|(_, goal)| {
            if let GoalKind::Pass(gate) = goal.kind { Some((gate.center - position).norm()) } else { None }
        });
        distance.unwrap_or_default()
    }

    /// Whether they have finished, and had a moment to see it.
    pub(super) fn is_done(&self) -> bool {
        self.run().since_finish().is_some_and(|since| since >= FINISH_DELAY)
    }

    /// Call after a frame's ticks. It keeps a finished run's time, and restarts a failed one.
    pub(super) fn follow_run(&mut self, context: &mut GameContext) {
        if let Some(attempt) = self.session.attempt_mut() {
            attempt.report_progress(context);
        }
        if self.run().is_finished() {
            self.time = self.time.into_iter().chain(self.run().clock()).min();
        }
        if self.is_done() {
            self.save_replay(context);
        } else if self.run().has_failed() {
            context.feedback.push(UiFeedback::Back);
            self.restart(context);
        }
    }

    /// Takes up their seat's name and colour. Under another profile they start again, since a run is one person's.
    pub(super) fn follow_seat(&mut self, context: &mut GameContext) {
        self.session.relabel(context);
        if self.attempt().profile != context.seats.profile(self.seat()) {
            self.restart(context);
            (self.time, self.earlier_best) = (None, self.attempt().best_time());
        }
    }

    pub(super) fn restart(&mut self, context: &mut GameContext) {
        self.save_replay(context);
        let attempt = context.start_attempt(self.seat());
        self.session.restart_course(attempt, context);
        self.world_view.restart(self.session.world());
    }

    pub(super) fn save_replay(&mut self, context: &mut GameContext) {
        if let Some(attempt) = self.session.attempt_mut() {
            attempt.save_replay(context);
        }
    }
}
