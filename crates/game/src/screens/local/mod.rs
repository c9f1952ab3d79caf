//! The offline screen: a match against bots, a time trial or a lesson.

mod course;
mod held_inputs;
mod session;

use std::path::Path;
use std::time::Duration;

pub use session::LocalSession;
use systemflare_analysis::awards::AwardTally;
use systemflare_core::{FixedTimestep, Ticks};
use systemflare_course::CourseKind;
use systemflare_input::{Control, InputAction, InputEvent, MenuKey, Rumble};
use systemflare_scene::{Renderer, Scene};
use systemflare_sim::MatchPhase;
use systemflare_ui::{Hud, MenuRequest, Overlay, Page, Toasts, UiFeedback};
use systemflare_view::WorldView;

use super::cutscenes::{CutsceneFrame, Cutscenes, MatchLog};
use super::{ActiveScreen, AfterTick, Hotkey, Screen, ScreenStatus, match_pause_page};
use crate::catalog::CourseAttempt;
use crate::context::GameContext;
use crate::match_config::MatchLimits;
use crate::recording::Recording;
use crate::transition::{NextScreen, Transition};

pub(crate) struct LocalScreen {
    session: LocalSession,
    world_view: WorldView,
    /// A time trial has its own, in its attempt.
    recording: Option<Recording>,
    /// These three observe only a match, so a course has no cutscenes.
    awards: AwardTally,
    log: MatchLog,
    cutscenes: Cutscenes,
}

impl LocalScreen {
    pub(crate) fn new(mut session: LocalSession, context: &GameContext, renderer: &mut dyn Renderer) -> Self {
        Self {
            world_view: load_views(&mut session, context, renderer),
            recording: session.bot_skills().and_then(|skills| Recording::start(context, skills)),
            session,
            awards: AwardTally::default(),
            log: MatchLog::default(),
            cutscenes: Cutscenes::default(),
        }
    }

    fn run_ticks(&mut self, elapsed: Duration, context: &mut GameContext, after_tick: &mut AfterTick) {
        let (player, is_match) = (self.session.player(), self.session.match_config().is_some());
        let is_fight = self.session.course_run().is_none_or(|run| run.course().has_rival());
        self.session.update(elapsed, |world| {
            self.world_view.update(world);
            if let Some(recording) = &mut self.recording {
                recording.observe(world, Some(player), &mut context.toasts);
            }
            if is_fight {
                context.troubles.observe(world, player);
            }
            if is_match {
                self.awards.observe(world);
                self.log.observe(world);
                self.cutscenes.observe(world, &self.log, Some(player));
            }
            if world.referee().phase() == MatchPhase::Over(Ticks::ZERO) {
                self.cutscenes.set_awards(&self.awards.awards());
            }
            after_tick(world, self.cutscenes.live_listener(player.into()));
        });
    }

    fn limits(&self) -> MatchLimits {
        self.session.world().level().tuning().into()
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
            None if !self.is_lesson() && self.pause_page() == Page::Pause => Some(Transition::OpenMenu(Page::Tuning)),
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
        // Nothing of the arena is seen again once the ending has started.
        if !self.cutscenes.has_ending() {
            self.run_ticks(elapsed, context, after_tick);
        }
        self.cutscenes.update(CutsceneFrame {
            seconds: FixedTimestep::clamp_frame_time(elapsed).as_secs_f64(),
            world: self.session.world(),
            world_view: &self.world_view,
            log: &self.log,
            context,
            after_tick,
            is_online: false,
            is_menu_open: self.session.is_paused(),
        });
        self.report_course_progress(context);
        if self.session.is_paused() {
            Transition::Stay
        } else if let Some(transition) = self.check_course_end(context) {
            transition
        } else if self.cutscenes.is_at_results() {
            self.pause(context)
        } else {
            Transition::Stay
        }
    }

    fn build_scene(&mut self, context: &GameContext, renderer: &mut dyn Renderer) -> Scene {
        let comfort = context.settings.comfort;
        self.world_view.upload_meshes(self.session.world(), comfort.colors, renderer);
        let cutscene = self.cutscenes.build_scene(&self.world_view, context, renderer);
        cutscene.unwrap_or_else(|| self.session.build_scene(&self.world_view, comfort))
    }

    fn overlay<'a>(&'a self, scene: &Scene, context: &'a GameContext) -> Overlay<'a> {
        let hud = self.session.local_player().hud(self.session.world(), scene, &context.settings).map(|hud| Hud {
            course: self.session.attempt().map(CourseAttempt::hud),
            // Lessons always use the standard tuning.
            tuning_label: context.content.tuning_label().filter(|_| !self.is_lesson()),
            ..hud
        });
        self.cutscenes.overlay(Overlay { hud, ..Overlay::new(&context.settings) }, scene, context)
    }

    fn status(&self) -> ScreenStatus {
        ScreenStatus {
            is_paused: self.session.is_paused(),
            course: self.session.attempt().map(|attempt| attempt.index),
            is_frozen: self.cutscenes.shows_podium(),
            rumble: if self.cutscenes.has_ending() { Rumble::default() } else { self.session.local_player().rumble() },
            ..ScreenStatus::default()
        }
    }

    fn as_active(&self) -> ActiveScreen<'_> {
        ActiveScreen::Local(&self.session)
    }

    fn handle_input(&mut self, event: InputEvent, context: &GameContext) {
        if self.session.local_player().listens_to(event.device) {
            self.cutscenes.handle_input(event, &context.settings.input.bindings);
        }
        self.session.handle_input(event);
    }

    fn handle_hotkey(&mut self, hotkey: Hotkey, context: &mut GameContext) -> Option<Transition> {
        if hotkey.action == InputAction::Tuning {
            self.toggle_tuning_panel(hotkey)
        } else if hotkey.action == InputAction::Restart && matches!(hotkey.page, None | Some(Page::TrialResults)) {
            let index = self.session.attempt()?.index;
            Some(self.restart_course(index, context))
        } else {
            None
        }
    }

    fn handle_request(&mut self, request: MenuRequest, context: &mut GameContext) -> Transition {
        if request != MenuRequest::Restart {
            Transition::Stay
        } else if let Some(config) = self.session.match_config() {
            Transition::Switch(NextScreen::Match(config.clone(), self.limits()))
        } else {
            self.status().course.map_or(Transition::Stay, |index| self.restart_course(index, context))
        }
    }

    fn pause(&mut self, context: &mut GameContext) -> Transition {
        if let Some(attempt) = self.session.attempt_mut() {
            attempt.save_replay(context);
        }
        if self.session.attempt().is_some_and(CourseAttempt::has_new_medal) {
            context.feedback.push(UiFeedback::Medal);
        }
        Transition::OpenMenu(self.pause_page())
    }

    fn set_menu_open(&mut self, is_open: bool, context: &GameContext) {
        self.session.local_player_mut().set_input_settings(&context.settings.input);
        self.session.set_paused(is_open);
        if is_open {
            self.cutscenes.skip_all(self.session.world());
        }
    }

    /// A match or a course that is over stays as it ended.
    fn reload_content(&mut self, context: &mut GameContext, renderer: &mut dyn Renderer) {
        match self.session.attempt() {
            Some(attempt) if attempt.run.is_finished() => return,
            Some(attempt) => {
                let fresh = context.courses().start_attempt(attempt.index);
                if fresh.run.course().level.tuning() == attempt.run.course().level.tuning() {
                    return;
                }
                self.session.retune_course(fresh, &context.settings.input);
            }
            None if matches!(self.session.world().referee().phase(), MatchPhase::Over(_)) => return,
            None => self.session.change_level(context.content.level_with_limits(self.limits()).into()),
        }
        self.world_view = load_views(&mut self.session, context, renderer);
        // Footage cannot be played in another level.
        (self.log, self.cutscenes) = Default::default();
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

/// Builds the player's view and the shared one, for the session's level.
fn load_views(session: &mut LocalSession, context: &GameContext, renderer: &mut dyn Renderer) -> WorldView {
    let comfort = context.settings.comfort;
    session.reload_view(comfort);
    WorldView::new(session.world(), comfort.colors, renderer)
}
