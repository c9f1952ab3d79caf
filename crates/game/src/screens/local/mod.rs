//! The offline screen: a match for up to four seats and their bots, or a course or a challenge for one.

mod challenge;
mod course;
mod entrant;
mod held_inputs;
mod race;
mod racer;
mod seating;
mod session;
mod viewers;

use std::path::Path;
use std::time::Duration;

pub use race::Race;
pub(crate) use session::LineUp;
pub use session::LocalSession;
use systemflare_analysis::awards::AwardTally;
use systemflare_core::{BodyClass, FixedTimestep, PlayerId};
use systemflare_course::CourseKind;
use systemflare_input::{Control, InputAction, InputEvent, MenuKey, Rumble};
use systemflare_scene::{Renderer, Scene};
use systemflare_sim::{MatchPhase, World};
use systemflare_ui::{Hud, MenuRequest, Overlay, Page, Toasts, UiFeedback};
use systemflare_view::{ViewShape, WorldView};
use viewers::Viewers;

use super::cutscenes::Cutscenes;
use super::{ActiveScreen, AfterTick, Hotkey, Screen, ScreenStatus, match_pause_page};
use crate::catalog::{ChallengeAttempt, CourseAttempt};
use crate::context::GameContext;
use crate::local_player::LocalPlayer;
use crate::match_config::MatchLimits;
use crate::recording::Recording;
use crate::seats::SeatId;
use crate::transition::{NextScreen, Transition};

pub(crate) struct LocalScreen {
    session: LocalSession,
    world_view: WorldView,
    /// A time trial has its own, in its attempt.
    recording: Option<Recording>,
    awards: AwardTally,
    viewers: Viewers,
    /// Whether the seats have changed under the menu. Play follows them when it resumes.
    are_seats_stale: bool,
    /// The frame in each seat's profile, at the start.
    chosen_frames: Vec<BodyClass>,
}

impl LocalScreen {
    fn new(mut session: LocalSession, context: &GameContext, renderer: &mut dyn Renderer) -> Self {
        Self {
            world_view: load_views(&mut session, context, renderer),
            recording: session.bot_skills().and_then(|skills| Recording::start(context, skills)),
            session,
            awards: AwardTally::default(),
            viewers: Viewers::default(),
            are_seats_stale: false,
            chosen_frames: seating::chosen_frames(context),
        }
    }

    fn run_ticks(&mut self, elapsed: Duration, context: &mut GameContext, after_tick: &mut AfterTick) {
        let (seats, is_match) = (self.session.seats(), self.session.course_run().is_none());
        let first = self.session.player();
        let is_fight = self.session.course_run().is_none_or(|run| run.course().has_rival());
        let listeners = self.session.listeners();
        self.session.update(elapsed, |world| {
            self.world_view.update(world);
            if let Some(recording) = &mut self.recording {
                recording.observe(world, Some(first), &mut context.toasts);
            }
            // A lesson is for one, so none is offered to a group.
            if is_fight && seats.len() == 1 {
                context.troubles.observe(world, first);
            }
            if is_match {
                self.awards.observe(world);
                self.viewers.observe(world, &seats, &self.awards);
                for &(seat, player) in &seats {
                    context.tally(seat, |tally| tally.observe(world, player));
                }
            }
            for (index, (&(seat, _), &listener)) in seats.iter().zip(&listeners).enumerate() {
                after_tick(world, self.viewers.live_listener(seat, listener).in_view(index, seats.len()));
            }
        });
    }

    fn is_match_over(&self) -> bool {
        matches!(self.session.world().referee().phase(), MatchPhase::Over(_))
    }

    fn limits(&self) -> MatchLimits {
        self.session.world().level().tuning().into()
    }

    /// Lessons and challenges always use the standard tuning.
    fn can_be_tuned(&self) -> bool {
        !self.is_lesson() && self.session.challenge().is_none()
    }

    fn pause_page(&self) -> Page {
        match self.session.course_run() {
            Some(run) if run.is_finished() && run.course().kind == CourseKind::Trial => Page::TrialResults,
            _ => match_pause_page(self.session.world()),
        }
    }

    fn toggle_tuning_panel(&self, Hotkey { control, page, .. }: Hotkey) -> Option<Transition> {
        let is_menu_control = MenuKey::from_control(control).is_some() || control == Control::CLICK;
        match page {
            None if self.can_be_tuned() && self.pause_page() == Page::Pause => Some(Transition::OpenMenu(Page::Tuning)),
            Some(Page::Tuning) if !is_menu_control => Some(Transition::CloseMenu),
            _ => None,
        }
    }
}

impl Screen for LocalScreen {
    fn update(
        &mut self,
        elapsed: Duration,
        context: &mut GameContext,
        _: &mut dyn Renderer,
        after_tick: &mut AfterTick,
    ) -> Transition {
        if !self.session.is_paused()
            && std::mem::take(&mut self.are_seats_stale)
            && let Some(transition) = self.follow_seats(context)
        {
            return transition;
        }
        // Nothing of the arena is seen again once the ending has started.
        if self.viewers.ending().is_none() {
            self.run_ticks(elapsed, context, after_tick);
        }
        let seconds = FixedTimestep::clamp_frame_time(elapsed).as_secs_f64();
        self.viewers.update(seconds, (&self.session, &self.world_view), context, after_tick);
        self.report_course_progress(context);
        self.report_challenge_progress(context);
        if self.session.is_paused() {
            Transition::Stay
        } else if let Some(transition) = self.check_course_end(context) {
            transition
        } else if self.viewers.ending().is_some_and(Cutscenes::is_at_results) {
            self.pause(context)
        } else {
            Transition::Stay
        }
    }

    fn viewers(&self, _: &GameContext) -> Vec<SeatId> {
        let shown = if self.viewers.ending().is_some() { 1 } else { usize::MAX };
        self.session.seats().into_iter().map(|(seat, _)| seat).take(shown).collect()
    }

    fn build_scene(
        &mut self,
        seat: SeatId,
        shape: ViewShape,
        context: &GameContext,
        renderer: &mut dyn Renderer,
    ) -> Scene {
        let settings = context.settings_of(seat);
        self.world_view.upload_meshes_for(self.session.world(), &context.color_visions(), renderer);
        let cutscenes = self.viewers.get_mut(seat);
        let cutscene = cutscenes.and_then(|it| it.build_scene(&self.world_view, settings, shape, context, renderer));
        let frame = (self.session.alpha(), shape);
        cutscene
            .unwrap_or_else(|| self.session.build_scene(seat, &self.world_view, frame, settings.comfort, Vec::new()))
    }

    fn overlay<'a>(&'a self, seat: SeatId, scene: &Scene, context: &'a GameContext) -> Overlay<'a> {
        let settings = context.settings_of(seat);
        let hud = self.session.local_player(seat).and_then(|player| player.hud(self.session.world(), scene, settings));
        let hud = hud.map(|hud| Hud {
            course: self.session.attempt().map(CourseAttempt::hud),
            challenge: self.session.challenge().map(ChallengeAttempt::hud),
            survival_best: context.survival_best_of(seat),
            tuning_label: context.content.tuning_label().filter(|_| self.can_be_tuned()),
            ..hud
        });
        let live = Overlay { hud, ..Overlay::new(settings) };
        match self.viewers.get(seat) {
            Some(cutscenes) => cutscenes.overlay(live, scene, settings, context),
            None => live,
        }
    }

    fn status(&self) -> ScreenStatus {
        ScreenStatus {
            is_paused: self.session.is_paused(),
            course: self.session.attempt().map(|attempt| attempt.id),
            challenge: self.session.challenge().map(ChallengeAttempt::info),
            is_frozen: self.viewers.ending().is_some_and(Cutscenes::shows_podium),
            waits_for_pads: self.pause_page() == Page::Pause,
            ..ScreenStatus::default()
        }
    }

    fn as_active(&self) -> ActiveScreen<'_> {
        ActiveScreen::Local(&self.session)
    }

    fn player_of(&self, seat: SeatId) -> Option<(&World, PlayerId)> {
        Some((self.session.world(), self.session.local_player(seat)?.id()?))
    }

    fn rumble(&self, seat: SeatId) -> Rumble {
        let player = self.session.local_player(seat).filter(|_| self.viewers.ending().is_none());
        player.map(LocalPlayer::rumble).unwrap_or_default()
    }

    fn handle_input(&mut self, seat: SeatId, event: InputEvent, context: &GameContext) {
        self.viewers.handle_input(seat, event, &context.settings_of(seat).input.bindings);
        self.session.handle_seat_input(seat, event);
    }

    fn handle_hotkey(&mut self, hotkey: Hotkey, context: &mut GameContext) -> Option<Transition> {
        self.session.local_player(context.seats.operator())?;
        if hotkey.action == InputAction::Tuning {
            self.toggle_tuning_panel(hotkey)
        } else if hotkey.action == InputAction::Restart && matches!(hotkey.page, None | Some(Page::TrialResults)) {
            self.session.attempt().is_some().then(|| self.restart_course(context))
        } else {
            None
        }
    }

    fn handle_request(&mut self, request: MenuRequest, context: &mut GameContext) -> Transition {
        if request != MenuRequest::Restart {
            Transition::Stay
        } else if let Some(retry) = self.retry_challenge() {
            retry
        } else if let Some(config) = self.session.match_config() {
            let (config, limits) = (self.rematch_config(config, context), self.limits());
            Transition::Switch(match self.session.next_line_up() {
                Some(line_up) => NextScreen::NextDuel(config, limits, line_up),
                None => NextScreen::Match(config, limits),
            })
        } else {
            self.restart_course(context)
        }
    }

    fn pause(&mut self, context: &mut GameContext) -> Transition {
        if let Some(attempt) = self.session.attempt_mut() {
            attempt.save_replay(context);
        }
        if self.session.attempt().is_some_and(CourseAttempt::has_new_medal)
            || self.session.challenge().is_some_and(ChallengeAttempt::has_ended_with_new_star)
        {
            context.feedback.push(UiFeedback::Medal);
        }
        Transition::OpenMenu(self.pause_page())
    }

    fn set_menu_open(&mut self, _: SeatId, is_open: bool, context: &GameContext) {
        self.session.apply_input_settings(context);
        self.session.set_paused(is_open);
        if is_open {
            self.viewers.skip_all(self.session.world());
        }
    }

    fn update_seats(&mut self, _: &mut GameContext) {
        self.are_seats_stale = true;
    }

    /// A match or a course that is over stays as it ended.
    fn reload_content(&mut self, context: &mut GameContext, renderer: &mut dyn Renderer) {
        match self.session.attempt() {
            Some(attempt) if attempt.run.is_finished() || context.is_current_course(attempt.run.course()) => return,
            Some(_) => {
                let fresh = context.start_attempt(self.session.first_seat());
                self.session.retune_course(fresh, context);
            }
            None if self.is_match_over() || !self.can_be_tuned() => return,
            None => self.session.reload_levels(&context.content, self.limits()),
        }
        self.world_view = load_views(&mut self.session, context, renderer);
        // Footage cannot be played in another level.
        self.viewers = Viewers::default();
    }

    fn stop_recording(&mut self, toasts: &mut Toasts) {
        if let Some(recording) = &mut self.recording {
            recording.stop(toasts);
        }
    }

    fn replay_file(&self) -> Option<&Path> {
        match self.session.attempt() {
            Some(attempt) => attempt.recording.file(),
            None => self.recording.as_ref()?.file(),
        }
    }
}

/// Builds the players' views and the shared one, for the session's level.
fn load_views(session: &mut LocalSession, context: &GameContext, renderer: &mut dyn Renderer) -> WorldView {
    session.reload_views(context);
    WorldView::new(session.world(), context.settings_of(session.first_seat()).comfort.colors, renderer)
}
