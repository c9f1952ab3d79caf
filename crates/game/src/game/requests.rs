//! Opening and closing the menu, and doing what it asks.

use systemflare_core::{Seed, Ticks};
use systemflare_course::{Kind, Run};
use systemflare_sim::{Level, Phase};
use systemflare_ui::{Feedback, Menu, Outcome, Page, Request};

use super::Game;
use crate::Session;
use crate::exhibition::Exhibition;
use crate::outing::Outing;
use crate::stage::Show;

impl Game {
    /// Stops the match, if one is being played, and lets go of everything.
    pub fn pause(&mut self) {
        match (self.resting_page(), &mut self.menu) {
            (_, Some(menu)) => menu.release_all(),
            (Some(page), None) => {
                self.feedback.extend(self.outing().is_some_and(Outing::has_new_medal).then_some(Feedback::Medal));
                self.open(page);
            }
            (None, None) => {}
        }
    }

    /// The page that would go over what is being played, if it stopped now.
    pub(super) fn resting_page(&self) -> Option<Page> {
        let has_time = |run: &Run| run.is_finished() && run.course().kind == Kind::Trial;
        let Some(world) = self.stage.match_world() else { return self.screening().map(|_| Page::Screening) };
        Some(match world.referee().phase() {
            _ if self.session().and_then(Session::run).is_some_and(has_time) => Page::Finish,
            Phase::Over(_) => Page::Results,
            _ => Page::Pause,
        })
    }

    pub(super) fn open(&mut self, page: Page) {
        self.set_menu(Some(Menu::new(page, self.size)));
    }

    pub(super) fn set_menu(&mut self, menu: Option<Menu>) {
        if let Some(session) = self.stage.session_mut() {
            session.set_handling(self.settings.handling.clone());
            session.set_paused(menu.is_some());
        }
        if let Some(screening) = self.stage.screening_mut() {
            screening.set_under_menu(menu.is_some(), &self.settings.handling);
        }
        self.stage.visit_mut().into_iter().for_each(|visit| visit.set_handling(&self.settings.handling));
        self.menu = menu;
        self.show_lobby();
        self.offer_reels();
        self.show_bench();
        self.stock_menu();
    }

    pub(super) fn obey_menu(&mut self) {
        for outcome in self.menu.as_mut().map(Menu::take_outcomes).unwrap_or_default() {
            match outcome {
                Outcome::Feedback(feedback) => self.feedback.push(feedback),
                Outcome::Request(request) => self.grant(request),
            }
        }
        self.offer_reels();
        self.stock_menu();
    }

    #[warn(clippy::wildcard_enum_match_arm)]
    fn grant(&mut self, request: Request) {
        match request {
            Request::Start => self.start(|game| {
                Some(Show::Match(Session::new(game.level_as_set_up(), game.settings.setup.into(), game.seed)))
            }),
            Request::Rematch if self.outing().is_some() => self.restart(),
            Request::Rematch => self.start(|game| {
                let session = game.stage.session()?;
                session.rematch(game.level_like(session.world().level()), game.seed).map(Show::Match)
            }),
            Request::Course(index) => self.start(|game| Some(game.course(index))),
            Request::Watch(index) => self.start(|game| game.watch(index)),
            Request::KeepReplay => self.keep_replay(),
            Request::Online(errand) => self.run_errand(errand),
            Request::Leave => self.start(|game| Some(game.exhibition())),
            Request::Pick { list, forward } => self.pick(list, forward),
            Request::Tune { key, value } => self.tune(key, value),
            Request::Untune => self.untune(),
            Request::SaveTuning => self.save_tuning(),
            Request::Resume => self.set_menu(None),
            Request::Quit => self.has_quit = true,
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
        Show::Exhibition(Exhibition::new(self.workshop.level().into(), self.seed))
    }

    pub(super) fn level_as_set_up(&self) -> Level {
        let (mut tuning, setup) = (self.workshop.tuning.now.clone(), self.settings.setup);
        tuning.match_.score_limit = setup.score_limit;
        tuning.match_.time_limit = Ticks::from_seconds(60.0 * f64::from(setup.minutes));
        Level::new(self.workshop.place.arena.clone(), tuning)
    }
}
