//! The world that is on the screen, and the view of it.

use std::time::Duration;

use systemflare_audio::Listener;
use systemflare_core::PlayerId;
use systemflare_course::Kind;
use systemflare_input::{Function, Rumble};
use systemflare_scene::{Renderer, Scene};
use systemflare_settings::Settings;
use systemflare_sim::World;
use systemflare_ui::{Hud, Notices};

use crate::exhibition::Exhibition;
use crate::outing::Outing;
use systemflare_view::{Moment, View, Viewpoint};
use crate::{Screening, Session, Visit};

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub(crate) enum Show {
    Exhibition(Exhibition),
    Match(Session),
    Replay(Screening),
    Online(Visit),
}

impl Show {
    fn world(&self) -> &World {
        match self {
            Self::Exhibition(exhibition) => &exhibition.world,
            Self::Match(session) => session.world(),
            Self::Replay(screening) => screening.world(),
            Self::Online(visit) => visit.world(),
        }
    }
}

pub(crate) struct Stage {
    show: Show,
    view: View,
    notices: Notices,
    pub(crate) rumble: Rumble,
    /// Whether a server has begun another match, which the view is not yet of.
    is_outdated: bool,
}

impl Stage {
    pub(crate) fn new(show: Show, settings: &Settings, renderer: &mut dyn Renderer) -> Self {
        let viewpoint = match &show {
            Show::Exhibition(_) => Viewpoint::Spectator,
            Show::Match(session) => Viewpoint::Player(session.player()),
            Show::Replay(screening) => screening.vantage().viewpoint(),
            Show::Online(visit) => visit.viewpoint(),
        };
        let view = View::new(show.world(), viewpoint, settings.comfort, renderer);
        Self { show, view, notices: Notices::default(), rumble: Rumble::default(), is_outdated: false }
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

    pub(crate) fn visit(&self) -> Option<&Visit> {
        if let Show::Online(visit) = &self.show { Some(visit) } else { None }
    }

    pub(crate) fn visit_mut(&mut self) -> Option<&mut Visit> {
        if let Show::Online(visit) = &mut self.show { Some(visit) } else { None }
    }

    /// The world of the match or the course that the player is in, here or on a server.
    pub(crate) fn match_world(&self) -> Option<&World> {
        matches!(self.show, Show::Match(_) | Show::Online(_)).then(|| self.show.world())
    }

    /// Who they are in it.
    pub(crate) fn player(&self) -> Option<PlayerId> {
        self.session().map(Session::player).or_else(|| self.visit()?.player())
    }

    /// Follows a server into its next match, if it has begun one, and says whether it has.
    pub(crate) fn follow_server(&mut self, settings: &Settings, renderer: &mut dyn Renderer) -> bool {
        let (true, Show::Online(visit)) = (std::mem::take(&mut self.is_outdated), &self.show) else { return false };
        self.view = View::new(visit.world(), visit.viewpoint(), settings.comfort, renderer);
        (self.notices, self.rumble) = Default::default();
        true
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
            Show::Online(visit) => {
                self.is_outdated = visit.advance(elapsed, &mut self.view, &mut |world, player, listener| {
                    if let Some(player) = player {
                        self.notices.observe(world, player);
                        self.rumble.observe(world, player);
                    }
                    after_tick(world, listener);
                });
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
        self.view.upload_pieces(self.show.world(), renderer);
        let moment = match &self.show {
            Show::Replay(screening) => return screening.scene(&mut self.view),
            Show::Online(visit) => return visit.scene(&mut self.view),
            Show::Exhibition(exhibition) => Moment { blend: exhibition.pacer.blend(), aim: None },
            Show::Match(session) => Moment { blend: session.blend(), aim: Some(session.controls().aim()) },
        };
        let scene = self.view.scene(self.show.world(), moment);
        match self.session().and_then(Session::outing) {
            Some(outing) => self.view.with_course(scene, &outing.run, outing.ghosts(moment.blend), moment.blend),
            None => scene,
        }
    }

    pub(crate) fn hud<'a>(&'a self, scene: &Scene, settings: &'a Settings, tuned: Option<&'a str>) -> Option<Hud<'a>> {
        if let Some(visit) = self.visit() {
            return visit.hud(scene, &self.notices, settings);
        }
        let Some(session) = self.session() else { return self.screening()?.hud(scene, settings) };
        let mut hud = Hud::new(session.world(), session.player(), scene, &self.notices, settings);
        (hud.aim, hud.show_scores) = (session.controls().aim(), session.controls().is_held(Function::Scores));
        hud.attempt = session.outing().map(Outing::attempt);
        hud.tuned = tuned.filter(|_| session.run().is_none_or(|run| run.course().kind != Kind::Lesson));
        Some(hud)
    }
}
