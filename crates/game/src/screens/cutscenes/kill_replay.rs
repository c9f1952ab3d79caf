//! Plays the footage of a kill back through a world and views of its own, so that the match is not disturbed.

use systemflare_audio::AudioListener;
use systemflare_core::{Aim, PlayerId, TICK_RATE, Vec3};
use systemflare_scene::{Renderer, Scene};
use systemflare_settings::{Comfort, Settings};
use systemflare_sim::{PredictedWorld, VisibleState, World};
use systemflare_ui::{Hud, HudEvents, KillReplayHud, KillReplayKind, UiFeedback};
use systemflare_view::{FrameTime, PlayerView, ViewShape, Viewpoint, WorldView};

use super::CutsceneFrame;
use super::chase_camera::ChaseCamera;
use super::history::{KillFootage, PlayerLabel};
use super::schedule::Schedule;

/// This many ticks before the first are played unseen, so that there are trails and ragdolls.
const PRE_ROLL: usize = TICK_RATE as usize / 4;
/// The chase camera's vertical field of view, in degrees.
const CHASE_FOV: f64 = 48.0;

pub(super) struct KillReplay {
    kind: KillReplayKind,
    footage: KillFootage,
    schedule: Schedule,
    /// The index of the tick that `world` shows.
    position: usize,
    /// The real time since the start, and since `position` was reached.
    seconds: f64,
    since_tick: f64,
    world: PredictedWorld,
    world_view: WorldView,
    view: PlayerView,
    hud_events: HudEvents,
    /// The subject's aim on the tick before last and on the last, to interpolate.
    aims: [Aim; 2],
    /// `None` while it looks through the killer's eyes.
    chase_camera: Option<ChaseCamera>,
}

impl KillReplay {
    /// It takes at most `max_seconds`. `spare_view` is taken if there is one, since a new one is slow to build.
    pub(super) fn start(
        (footage, kind): (KillFootage, KillReplayKind),
        max_seconds: f64,
        spare_view: &mut Option<WorldView>,
        frame: &CutsceneFrame,
    ) -> Option<Self> {
        let comfort = frame.context.settings_of(frame.seat).comfort;
        let schedule = Schedule::new(&footage, kind, max_seconds, comfort.slow_motion);
        let position = schedule.first.saturating_sub(PRE_ROLL);
        let mut world = copy_world(frame.world, VisibleState::clone(&footage.states[position]), &footage.labels)?;
        world.set_events(Vec::new());
        let mut world_view = spare_view.take().unwrap_or_else(|| frame.world_view.sibling(&world));
        world_view.restart(&world);
        let subject = subject(&footage);
        let mut replay = Self {
            view: PlayerView::new(&world, Viewpoint::Player(subject), comfort),
            aims: [world.player(subject).aim(); 2],
            kind,
            footage,
            schedule,
            position,
            seconds: 0.0,
            since_tick: 0.0,
            world,
            world_view,
            hud_events: HudEvents::default(),
            chase_camera: None,
        };
        replay.update_chase_camera();
        while replay.position < schedule.first {
            replay.step();
        }
        Some(replay)
    }

    /// Gives up its view, for the next replay to use.
    pub(super) fn into_view(self) -> WorldView {
        self.world_view
    }

    /// Real seconds since it started.
    pub(super) fn age(&self) -> f64 {
        self.seconds
    }

    /// Real seconds since it ended, which is negative until then. It stays on its last tick.
    pub(super) fn overtime(&self) -> f64 {
        self.seconds - self.schedule.seconds
    }

    pub(super) fn update(&mut self, frame: &mut CutsceneFrame) {
        self.seconds += frame.seconds;
        self.since_tick += frame.seconds;
        while self.position < self.schedule.last && self.since_tick >= self.schedule.tick_seconds(self.position) {
            self.since_tick -= self.schedule.tick_seconds(self.position);
            self.step();
            let (player, speed) = (subject(&self.footage), self.schedule.speed(self.position));
            (frame.after_tick)(&self.world, AudioListener::Playback { player, speed });
            // A death comes too often to have this sound as well as the killcam's own.
            if self.kind != KillReplayKind::Killcam && self.schedule.slows_at(self.position) {
                frame.context.feedback.push(UiFeedback::SlowMotion);
            }
        }
    }

    fn step(&mut self) {
        self.position += 1;
        if self.world.load_visible_state(VisibleState::clone(&self.footage.states[self.position])).is_err() {
            return;
        }
        let player = subject(&self.footage);
        let aim = self.world.player(player).aim();
        self.aims = [if self.world.has_relocated(player) { aim } else { self.aims[1] }, aim];
        self.world_view.update(&self.world);
        self.update_chase_camera();
        self.view.update(&self.world);
        self.hud_events.observe(&self.world, player);
    }

    fn update_chase_camera(&mut self) {
        let victim = self.footage.highlight.player();
        // It cuts to a victim who has gone through a portal.
        self.chase_camera.take_if(|_| self.world.has_relocated(victim));
        if let Some(camera) = &mut self.chase_camera {
            camera.update(&self.world, &self.world_view);
        } else if self.schedule.cut.is_some_and(|cut| self.position >= cut) {
            self.chase_camera = Some(ChaseCamera::new(&self.world, &self.world_view, victim, self.footage.direction));
        }
        if let Some(camera) = &self.chase_camera {
            self.view.set_viewpoint(&self.world, camera.viewpoint(1.0));
        }
    }

    pub(super) fn build_scene(&mut self, mut comfort: Comfort, shape: ViewShape, renderer: &mut dyn Renderer) -> Scene {
        let alpha = (self.since_tick / self.schedule.tick_seconds(self.position)).min(1.0);
        if let Some(camera) = &self.chase_camera {
            self.view.set_viewpoint(&self.world, camera.viewpoint(alpha));
            comfort.fov = CHASE_FOV;
        }
        self.view.set_comfort(comfort);
        self.view.set_shape(shape);
        self.world_view.upload_meshes(&self.world, comfort.colors, renderer);
        let [left, up] = self.aims[0].delta_to(self.aims[1]);
        let aim = Some(self.aims[0].turned(left * alpha, up * alpha));
        self.view.scene(&self.world, &self.world_view, FrameTime { alpha, aim })
    }

    pub(super) fn hud<'a>(
        &'a self,
        scene: &Scene,
        viewer: Option<PlayerId>,
        settings: &'a Settings,
    ) -> KillReplayHud<'a> {
        KillReplayHud {
            hud: Hud {
                aim: Aim::from_direction((scene.camera.rotation * -Vec3::z().cast::<f32>()).cast()),
                local_player: viewer,
                ..Hud::new(&self.world, subject(&self.footage), scene, &self.hud_events, settings)
            },
            kind: self.kind,
            highlight: self.footage.highlight,
            is_first_person: self.chase_camera.is_none(),
            speed: self.schedule.speed(self.position),
            age: self.seconds,
            length: self.schedule.seconds,
        }
    }
}

/// Whose eyes and ears the replay has.
fn subject(footage: &KillFootage) -> PlayerId {
    footage.witness.unwrap_or(footage.highlight.player())
}

/// A world for display only, in the levels and mode of `original`.
pub(super) fn copy_world(original: &World, state: VisibleState, labels: &[PlayerLabel]) -> Option<PredictedWorld> {
    let mut world = PredictedWorld::new(original.levels().clone(), original.referee().mode(), original.seed());
    world.load_visible_state(state).ok()?;
    for (id, label) in (0..).map(PlayerId).zip(labels) {
        world.set_name(id, label.name.as_deref());
        world.set_accent(id, label.accent);
        world.set_cosmetics(id, label.cosmetics);
    }
    Some(world)
}
