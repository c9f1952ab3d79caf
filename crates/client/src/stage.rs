//! The world that is on the screen, and the view of it.

use std::time::Duration;

use systemflare_audio::Listener;
use systemflare_course::Kind;
use systemflare_input::{Function, Rumble};
use systemflare_scene::{Renderer, Scene};
use systemflare_settings::Settings;
use systemflare_sim::World;
use systemflare_ui::{Hud, Notices};

use crate::exhibition::Exhibition;
use crate::outing::Outing;
use crate::{Moment, Screening, Session, View, Viewpoint};

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub(crate) enum Show {
    Exhibition(Exhibition),
    Match(Session),
    Replay(Screening),
}

impl Show {
    fn world(&self) -> &World {
        match self {
            Self::Exhibition(exhibition) => &exhibition.world,
            Self::Match(session) => session.world(),
            Self::Replay(screening) => screening.world(),
        }
    }
}

pub(crate) struct Stage {
    show: Show,
    view: View,
    notices: Notices,
    pub(crate) rumble: Rumble,
}

impl Stage {
    pub(crate) fn new(show: Show, settings: &Settings, renderer: &mut dyn Renderer) -> Self {
        let viewpoint = match &show {
            Show::Exhibition(_) => Viewpoint::Spectator,
            Show::Match(session) => Viewpoint::Player(session.player()),
            Show::Replay(screening) => screening.vantage().viewpoint(),
        };
        let view = View::new(show.world(), viewpoint, settings.comfort, renderer);
        Self { show, view, notices: Notices::default(), rumble: Rumble::default() }
    }

    /// Starts the course that is showing afresh.
    pub(crate) fn restart(&mut self, outing: Outing, settings: &Settings) {
        let Show::Match(session) = &mut self.show else { return };
        session.restart(outing, &settings.handling);
        self.view.restart(session.world(), Viewpoint::Player(session.player()));
        self.notices.restart();
        self.rumble = Rumble::default();
    }

    /// Has `change` put the player's match or course in another level, and gives `renderer` that level's meshes.
    pub(crate) fn change(
        &mut self,
        settings: &Settings,
        renderer: &mut dyn Renderer,
        change: impl FnOnce(&mut Session),
    ) {
        let Show::Match(session) = &mut self.show else { return };
        change(session);
        self.view = View::new(session.world(), Viewpoint::Player(session.player()), settings.comfort, renderer);
    }

    pub(crate) fn session(&self) -> Option<&Session> {
        if let Show::Match(session) = &self.show { Some(session) } else { None }
    }

    pub(crate) fn session_mut(&mut self) -> Option<&mut Session> {
        if let Show::Match(session) = &mut self.show { Some(session) } else { None }
    }

    pub(crate) fn screening(&self) -> Option<&Screening> {
        if let Show::Replay(screening) = &self.show { Some(screening) } else { None }
    }

    pub(crate) fn screening_mut(&mut self) -> Option<&mut Screening> {
        if let Show::Replay(screening) = &mut self.show { Some(screening) } else { None }
    }

    /// `after_tick` sees only the ticks that the player plays or watches. Returns a warning, if there is one.
    pub(crate) fn advance(
        &mut self,
        elapsed: Duration,
        after_tick: &mut dyn FnMut(&World, Listener),
    ) -> Option<String> {
        match &mut self.show {
            Show::Replay(screening) => {
                let error = screening.advance(elapsed, &mut self.view, after_tick).err()?;
                return Some(format!("That part of the replay cannot be played.\n{error}"));
            }
            Show::Exhibition(exhibition) => exhibition.advance(elapsed, |world| self.view.observe(world)),
            Show::Match(session) => {
                let player = session.player();
                session.advance(elapsed, |world| {
                    self.view.observe(world);
                    self.notices.observe(world, player);
                    self.rumble.observe(world, player);
                    after_tick(world, player.into());
                });
            }
        }
        None
    }

    pub(crate) fn scene(&mut self, settings: &Settings, renderer: &mut dyn Renderer) -> Scene {
        self.view.set_comfort(settings.comfort, self.show.world(), renderer);
        let moment = match &self.show {
            Show::Replay(screening) => return screening.scene(&mut self.view),
            Show::Exhibition(exhibition) => Moment { blend: exhibition.pacer.blend(), aim: None },
            Show::Match(session) => Moment { blend: session.blend(), aim: Some(session.controls().aim()) },
        };
        let scene = self.view.scene(self.show.world(), moment);
        match self.session().and_then(Session::outing) {
            Some(outing) => self.view.with_course(scene, &outing.run, outing.ghost(moment.blend), moment.blend),
            None => scene,
        }
    }

    pub(crate) fn hud<'a>(&'a self, scene: &Scene, settings: &'a Settings, tuned: Option<&'a str>) -> Option<Hud<'a>> {
        let Some(session) = self.session() else { return self.screening()?.hud(scene, settings) };
        let mut hud = Hud::new(session.world(), session.player(), scene, &self.notices, settings);
        (hud.aim, hud.show_scores) = (session.controls().aim(), session.controls().is_held(Function::Scores));
        hud.attempt = session.outing().map(Outing::attempt);
        hud.tuned = tuned.filter(|_| session.run().is_none_or(|run| run.course().kind != Kind::Lesson));
        Some(hud)
    }
}
