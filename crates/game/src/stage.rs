//! The world that is on the screen, and the view of it.

use std::time::Duration;

use systemflare_audio::AudioListener;
use systemflare_core::PlayerId;
use systemflare_course::CourseKind;
use systemflare_input::{InputAction, Rumble};
use systemflare_scene::{Renderer, Scene};
use systemflare_settings::Settings;
use systemflare_sim::World;
use systemflare_ui::{Hud, HudEvents};

use crate::attract::AttractMode;
use crate::course_attempt::CourseAttempt;
use crate::{LocalSession, OnlineSession, ReplayPlayer};
use systemflare_view::{FrameTime, View, Viewpoint};

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub(crate) enum Show {
    Exhibition(AttractMode),
    Match(LocalSession),
    Replay(ReplayPlayer),
    Online(OnlineSession),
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
    notices: HudEvents,
    pub(crate) rumble: Rumble,
    /// Whether a server has begun another match, which the view is not yet of.
    is_outdated: bool,
}

impl Stage {
    pub(crate) fn new(show: Show, settings: &Settings, renderer: &mut dyn Renderer) -> Self {
        let viewpoint = match &show {
            Show::Exhibition(_) => Viewpoint::Orbit,
            Show::Match(session) => Viewpoint::Player(session.player()),
            Show::Replay(screening) => screening.spectator().viewpoint(),
            Show::Online(visit) => visit.viewpoint(),
        };
        let view = View::new(show.world(), viewpoint, settings.comfort, renderer);
        Self { show, view, notices: HudEvents::default(), rumble: Rumble::default(), is_outdated: false }
    }

    /// Starts the course that is showing afresh.
    pub(crate) fn restart(&mut self, outing: CourseAttempt, settings: &Settings) {
        let Show::Match(session) = &mut self.show else { return };
        session.restart(outing, &settings.input);
        self.view.restart(session.world(), Viewpoint::Player(session.player()));
        self.notices.restart();
        self.rumble = Rumble::default();
    }

    /// Has `change` put the player's match or course in another level, and gives `renderer` that level's meshes.
    pub(crate) fn change(
        &mut self,
        settings: &Settings,
        renderer: &mut dyn Renderer,
        change: impl FnOnce(&mut LocalSession),
    ) {
        let Show::Match(session) = &mut self.show else { return };
        change(session);
        self.view = View::new(session.world(), Viewpoint::Player(session.player()), settings.comfort, renderer);
    }

    pub(crate) fn session(&self) -> Option<&LocalSession> {
        if let Show::Match(session) = &self.show { Some(session) } else { None }
    }

    pub(crate) fn session_mut(&mut self) -> Option<&mut LocalSession> {
        if let Show::Match(session) = &mut self.show { Some(session) } else { None }
    }

    pub(crate) fn screening(&self) -> Option<&ReplayPlayer> {
        if let Show::Replay(screening) = &self.show { Some(screening) } else { None }
    }

    pub(crate) fn screening_mut(&mut self) -> Option<&mut ReplayPlayer> {
        if let Show::Replay(screening) = &mut self.show { Some(screening) } else { None }
    }

    pub(crate) fn visit(&self) -> Option<&OnlineSession> {
        if let Show::Online(visit) = &self.show { Some(visit) } else { None }
    }

    pub(crate) fn visit_mut(&mut self) -> Option<&mut OnlineSession> {
        if let Show::Online(visit) = &mut self.show { Some(visit) } else { None }
    }

    /// The world of the match or the course that the player is in, here or on a server.
    pub(crate) fn match_world(&self) -> Option<&World> {
        matches!(self.show, Show::Match(_) | Show::Online(_)).then(|| self.show.world())
    }

    /// Who they are in it.
    pub(crate) fn player(&self) -> Option<PlayerId> {
        self.session().map(LocalSession::player).or_else(|| self.visit()?.player())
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
        after_tick: &mut dyn FnMut(&World, AudioListener),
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
            Show::Exhibition(exhibition) => exhibition.advance(elapsed, |world| self.view.update(world)),
            Show::Match(session) => {
                let player = session.player();
                session.update(elapsed, |world| {
                    self.view.update(world);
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
            Show::Exhibition(exhibition) => FrameTime { alpha: exhibition.pacer.alpha(), aim: None },
            Show::Match(session) => FrameTime { alpha: session.blend(), aim: Some(session.controls().aim()) },
        };
        let scene = self.view.scene(self.show.world(), moment);
        match self.session().and_then(LocalSession::outing) {
            Some(outing) => self.view.with_course(scene, &outing.run, outing.ghosts(moment.alpha), moment.alpha),
            None => scene,
        }
    }

    pub(crate) fn hud<'a>(&'a self, scene: &Scene, settings: &'a Settings, tuned: Option<&'a str>) -> Option<Hud<'a>> {
        if let Some(visit) = self.visit() {
            return visit.hud(scene, &self.notices, settings);
        }
        let Some(session) = self.session() else { return self.screening()?.hud(scene, settings) };
        let mut hud = Hud::new(session.world(), session.player(), scene, &self.notices, settings);
        (hud.aim, hud.show_scores) = (session.controls().aim(), session.controls().is_held(InputAction::Scores));
        hud.course = session.outing().map(CourseAttempt::attempt);
        hud.tuning_label =
            tuned.filter(|_| session.course_run().is_none_or(|run| run.course().kind != CourseKind::Lesson));
        Some(hud)
    }
}
