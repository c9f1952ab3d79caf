//! Opening and closing the menu, and doing what it asks.

use systemflare_core::{Seed, Ticks};
use systemflare_course::{CourseKind, CourseRun};
use systemflare_sim::{Level, MatchPhase};
use systemflare_ui::{Menu, MenuEvent, MenuRequest, Page, UiFeedback};

use super::Game;
use crate::LocalSession;
use crate::attract::AttractMode;
use crate::course_attempt::CourseAttempt;
use crate::stage::Show;

impl Game {
    /// Stops the match, if one is being played, and lets go of everything.
    pub fn pause(&mut self) {
        match (self.resting_page(), &mut self.menu) {
            (_, Some(menu)) => menu.release_all(),
            (Some(page), None) => {
                self.feedback
                    .extend(self.outing().is_some_and(CourseAttempt::has_new_medal).then_some(UiFeedback::Medal));
                self.open(page);
            }
            (None, None) => {}
        }
    }

    /// The page that would go over what is being played, if it stopped now.
    pub(super) fn resting_page(&self) -> Option<Page> {
        let has_time = |run: &CourseRun| run.is_finished() && run.course().kind == CourseKind::Trial;
        let Some(world) = self.stage.match_world() else { return self.replay_player().map(|_| Page::ReplayPause) };
        Some(match world.referee().phase() {
            _ if self.local_session().and_then(LocalSession::course_run).is_some_and(has_time) => Page::TrialResults,
            MatchPhase::Over(_) => Page::Results,
            _ => Page::Pause,
        })
    }

    pub(super) fn open(&mut self, page: Page) {
        self.set_menu(Some(Menu::new(page, self.size)));
    }

    pub(super) fn set_menu(&mut self, menu: Option<Menu>) {
        if let Some(session) = self.stage.session_mut() {
            session.set_handling(self.settings.input.clone());
            session.set_paused(menu.is_some());
        }
        if let Some(screening) = self.stage.screening_mut() {
            screening.set_under_menu(menu.is_some(), &self.settings.input);
        }
        self.stage.visit_mut().into_iter().for_each(|visit| visit.set_handling(&self.settings.input));
        self.menu = menu;
        self.show_lobby();
        self.offer_reels();
        self.show_bench();
        self.stock_menu();
    }

    pub(super) fn obey_menu(&mut self) {
        for outcome in self.menu.as_mut().map(Menu::take_outcomes).unwrap_or_default() {
            match outcome {
                MenuEvent::Feedback(feedback) => self.feedback.push(feedback),
                MenuEvent::Request(request) => self.grant(request),
            }
        }
        self.offer_reels();
        self.stock_menu();
    }

    #[warn(clippy::wildcard_enum_match_arm)]
    fn grant(&mut self, request: MenuRequest) {
        match request {
            MenuRequest::StartMatch => self.start(|game| {
                Some(Show::Match(LocalSession::new(game.level_as_set_up(), game.settings.setup.into(), game.seed)))
            }),
            MenuRequest::Restart if self.outing().is_some() => self.restart(),
            MenuRequest::Restart => self.start(|game| {
                let session = game.stage.session()?;
                session.rematch(game.level_like(session.world().level()), game.seed).map(Show::Match)
            }),
            MenuRequest::StartCourse(index) => self.start(|game| Some(game.course(index))),
            MenuRequest::WatchReplay(index) => self.start(|game| game.watch(index)),
            MenuRequest::KeepReplay => self.keep_replay(),
            MenuRequest::Online(errand) => self.run_errand(errand),
            MenuRequest::Leave => self.start(|game| Some(game.exhibition())),
            MenuRequest::Cycle { list, forward } => self.pick(list, forward),
            MenuRequest::SetTuning { key, value } => self.tune(key, value),
            MenuRequest::RevertTuning => self.untune(),
            MenuRequest::SaveTuning => self.save_tuning(),
            MenuRequest::Resume => self.set_menu(None),
            MenuRequest::Quit => self.has_quit = true,
            _ => {}
        }
    }

    /// Has a new show take the stage on the next frame, with the next seed.
    pub(super) fn start(&mut self, show: impl FnOnce(&mut Self) -> Option<Show>) {
        self.seed = Seed(self.seed.0.wrapping_add(1));
        self.next = show(self);
        self.is_stage_behind = false;
        // Whoever has started a match has seen the welcome, whether or not they changed anything.
        self.file.save(&self.settings);
    }

    pub(super) fn exhibition(&self) -> Show {
        Show::Exhibition(AttractMode::new(self.workshop.level().into(), self.seed))
    }

    pub(super) fn level_as_set_up(&self) -> Level {
        let (mut tuning, setup) = (self.workshop.tuning.current.clone(), self.settings.setup);
        tuning.match_.score_limit = setup.score_limit;
        tuning.match_.time_limit = Ticks::from_seconds(60.0 * f64::from(setup.minutes));
        Level::new(self.workshop.place.arena.clone(), tuning)
    }
}
