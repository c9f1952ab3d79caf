//! A replay as a spectator sees it, with a trial's gates and timer. The viewer and a clip each give it a clock.

use systemflare_core::{PlayerId, Ticks};
use systemflare_course::CourseRun;
use systemflare_datafile::FileError;
use systemflare_input::InputSettings;
use systemflare_replay::{Replay, ReplayInfo};
use systemflare_scene::{Renderer, Scene};
use systemflare_settings::{Comfort, Settings};
use systemflare_sim::World;
use systemflare_ui::{CourseHud, Hud, TimelineKill};
use systemflare_view::{Ghosts, PlayerView, WorldView};

use super::{Spectator, SpectatorCamera};

pub(crate) struct Playback {
    pub(crate) replay: Replay,
    pub(crate) spectator: Spectator,
    /// `None` for a match.
    run: Option<CourseRun>,
}

/// They are apart from the playback, which can be opened before there is a renderer.
pub(crate) struct PlaybackViews {
    world: WorldView,
    player: PlayerView,
}

impl Playback {
    /// Follows whoever recorded it.
    pub(crate) fn new(replay: Replay) -> Self {
        let owner = replay.info().owner.unwrap_or(PlayerId(0));
        let mut playback = Self {
            spectator: Spectator::new(replay.world(), owner, &InputSettings::default()),
            run: replay.course().cloned().map(CourseRun::new),
            replay,
        };
        playback.update_run();
        playback
    }

    pub(crate) fn load_views(&self, comfort: Comfort, renderer: &mut dyn Renderer) -> PlaybackViews {
        PlaybackViews {
            world: WorldView::new(self.world(), comfort.colors, renderer),
            player: PlayerView::new(self.world(), self.spectator.viewpoint(), comfort),
        }
    }

    pub(crate) fn world(&self) -> &World {
        self.replay.world()
    }

    pub(crate) fn info(&self) -> &ReplayInfo {
        self.replay.info()
    }

    pub(crate) fn position(&self) -> Ticks {
        self.replay.position()
    }

    pub(crate) fn set_camera(&mut self, camera: SpectatorCamera) {
        self.spectator.set_camera(camera, self.replay.world());
    }

    /// Returns false at the end of the replay.
    pub(crate) fn step(&mut self, views: &mut PlaybackViews) -> Result<bool, FileError> {
        let has_stepped = self.replay.step()?;
        if has_stepped {
            views.world.update(self.replay.world());
            self.spectator.observe(self.replay.world(), &mut views.player);
            self.update_run();
        }
        Ok(has_stepped)
    }

    /// Cuts to the replay's position after a seek. `kills` are the replay's, at least up to there.
    pub(crate) fn restart(&mut self, views: &mut PlaybackViews, kills: &[TimelineKill]) {
        views.world.restart(self.replay.world());
        self.spectator.restart(self.replay.world(), &mut views.player, kills, self.replay.position());
        self.update_run();
    }

    /// Interpolates `alpha` of the way from the tick before last to the last.
    pub(crate) fn build_scene(
        &self,
        views: &mut PlaybackViews,
        alpha: f64,
        comfort: Comfort,
        renderer: &mut dyn Renderer,
    ) -> Scene {
        views.world.upload_meshes(self.world(), comfort.colors, renderer);
        views.player.set_comfort(comfort);
        let mut scene = self.spectator.build_scene(self.world(), &views.world, &mut views.player, alpha);
        if let Some(run) = &self.run {
            views.player.draw_course(&mut scene, run, Ghosts::default(), alpha);
        }
        scene
    }

    pub(crate) fn hud<'a>(&'a self, scene: &Scene, settings: &'a Settings) -> Option<Hud<'a>> {
        Some(Hud {
            local_player: self.info().owner,
            course: self.run.as_ref().map(|run| CourseHud {
                run,
                best: None,
                legacy_best: None,
                opponent: None,
                ordinal: [1, 1],
            }),
            ..self.spectator.hud(self.world(), scene, settings)?
        })
    }

    fn update_run(&mut self) {
        if let Some(run) = &mut self.run {
            // The first tick is the one that started the clock.
            run.show_recorded(self.replay.snapshot(), Ticks(self.replay.position().0 + 1), &self.replay.info().splits);
        }
    }
}
