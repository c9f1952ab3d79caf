//! A seat's part in one match: their controls, view, HUD and rumble.

use std::time::Duration;

use systemflare_audio::AudioListener;
use systemflare_core::{Aim, FixedTimestep, PlayerId};
use systemflare_input::{CommandBuilder, InputAction, InputEvent, InputSettings, Rumble};
use systemflare_scene::Scene;
use systemflare_settings::{Comfort, Settings};
use systemflare_sim::{Command, World};
use systemflare_ui::{Hud, HudEvents};
use systemflare_view::{FrameTime, PlayerView, ViewShape, Viewpoint, WorldView};

use crate::spectator::{Spectator, SpectatorCamera};

/// What a local player's input controls.
#[expect(clippy::large_enum_variant, reason = "there is one for each local player")]
pub(crate) enum Role {
    Playing { id: PlayerId, controls: CommandBuilder },
    Spectating(Spectator),
}

impl Role {
    pub(crate) fn playing(world: &World, id: PlayerId, aim: Aim, settings: &InputSettings) -> Self {
        let controls = CommandBuilder::new(settings.clone(), world.level().tuning(), aim);
        Self::Playing { id, controls: controls.for_player(world.player(id)) }
    }

    pub(crate) fn spectating(world: &World, settings: &InputSettings) -> Self {
        Self::Spectating(Spectator::new(world, PlayerId(0), settings))
    }

    fn viewpoint(&self) -> Viewpoint {
        match self {
            Self::Playing { id, .. } => Viewpoint::Player(*id),
            Self::Spectating(spectator) => spectator.viewpoint(),
        }
    }
}

/// Everything that belongs to one person, in a local or an online match. The world and its `WorldView` are shared, and
/// belong to the screen.
pub struct LocalPlayer {
    role: Role,
    /// Has the picture while their own player waits in a duel's queue, or for a partner to finish the round.
    onlooker: Option<Spectator>,
    view: PlayerView,
    hud_events: HudEvents,
    rumble: Rumble,
}

impl LocalPlayer {
    pub(crate) fn new(world: &World, role: Role, comfort: Comfort) -> Self {
        Self {
            view: PlayerView::new(world, role.viewpoint(), comfort),
            role,
            onlooker: None,
            hud_events: HudEvents::default(),
            rumble: Rumble::default(),
        }
    }

    /// Their player in the world, unless they are spectating.
    pub fn id(&self) -> Option<PlayerId> {
        match self.role {
            Role::Playing { id, .. } => Some(id),
            Role::Spectating(_) => None,
        }
    }

    /// What they are holding, and where they aim.
    pub fn controls(&self) -> &CommandBuilder {
        match &self.role {
            Role::Playing { controls, .. } => controls,
            Role::Spectating(spectator) => spectator.controls(),
        }
    }

    pub(crate) fn set_role(&mut self, role: Role) {
        self.role = role;
        self.onlooker = None;
        self.rumble = Rumble::default();
    }

    pub(crate) fn set_aim(&mut self, aim: Aim) {
        if let Role::Playing { controls, .. } = &mut self.role {
            controls.set_aim(aim);
        }
    }

    pub(crate) fn set_input_settings(&mut self, settings: &InputSettings) {
        if let Some(onlooker) = &mut self.onlooker {
            onlooker.set_input_settings(settings);
        }
        match &mut self.role {
            Role::Playing { controls, .. } => controls.set_settings(settings.clone()),
            Role::Spectating(spectator) => spectator.set_input_settings(settings),
        }
    }

    pub(crate) fn release_controls(&mut self) {
        if let Some(onlooker) = &mut self.onlooker {
            onlooker.release_controls();
        }
        match &mut self.role {
            Role::Playing { controls, .. } => controls.release_all(),
            Role::Spectating(spectator) => spectator.release_controls(),
        }
    }

    /// Builds the view anew, for a world that is in another level.
    pub(crate) fn reload_view(&mut self, world: &World, comfort: Comfort) {
        self.view = PlayerView::new(world, self.role.viewpoint(), comfort);
    }

    /// Cuts the view to a world in the same level that does not follow on from the last tick.
    pub(crate) fn restart_view(&mut self, world: &World) {
        self.view.restart(world, self.role.viewpoint());
    }

    /// Clears the HUD's events and stops the rumble, for a new attempt.
    pub(crate) fn clear_feedback(&mut self) {
        self.hud_events.restart();
        self.rumble = Rumble::default();
    }

    pub(crate) fn handle_input(&mut self, event: InputEvent, world: &World) {
        // Their own controls get it too, so that a key which is held into the next round works.
        if let Some(onlooker) = &mut self.onlooker {
            onlooker.handle_input(event, world);
        }
        match &mut self.role {
            Role::Playing { controls, .. } => controls.handle_input(event),
            // A live match has no playback for the remaining keys to control.
            Role::Spectating(spectator) => _ = spectator.handle_input(event, world),
        }
    }

    /// Call once a frame, before its ticks. It turns the view by the sticks, and flies a free camera.
    pub(crate) fn update(&mut self, elapsed: Duration, world: &World) {
        if let Some(onlooker) = &mut self.onlooker {
            onlooker.update(elapsed, world);
        }
        match &mut self.role {
            Role::Playing { controls, .. } => controls.update(FixedTimestep::clamp_frame_time(elapsed)),
            Role::Spectating(spectator) => spectator.update(elapsed, world),
        }
    }

    /// The command for the next tick.
    pub(crate) fn build_command(&mut self) -> Command {
        match &mut self.role {
            Role::Playing { controls, .. } => controls.build_command(),
            Role::Spectating(_) => Command::default(),
        }
    }

    /// Call after every tick.
    pub(crate) fn observe(&mut self, world: &World) {
        match &mut self.role {
            Role::Playing { id, controls } => {
                controls.observe(world, *id);
                let partner = world.surviving_partner(*id);
                let is_still_out = self.onlooker.is_some() && !world.player(*id).is_alive();
                if partner.is_some() || is_still_out || world.is_queued(*id) {
                    let onlooker = self.onlooker.get_or_insert_with(|| Spectator::new(world, *id, controls.settings()));
                    // Any other view would tell them where the enemy is.
                    if let Some(partner) = partner {
                        onlooker.set_camera(SpectatorCamera::Player(partner), world);
                    }
                    onlooker.observe(world, &mut self.view);
                } else {
                    if self.onlooker.take().is_some() {
                        self.view.set_viewpoint(world, Viewpoint::Player(*id));
                    }
                    self.view.update(world);
                }
                self.hud_events.observe(world, *id);
                self.rumble.observe(world, *id);
            }
            Role::Spectating(spectator) => spectator.observe(world, &mut self.view),
        }
    }

    pub(crate) fn listener(&self) -> AudioListener {
        match &self.role {
            Role::Playing { id, .. } => self.onlooker.as_ref().map_or((*id).into(), Spectator::listener),
            Role::Spectating(spectator) => spectator.listener(),
        }
    }

    pub(crate) fn rumble(&self) -> Rumble {
        self.rumble
    }

    pub(crate) fn view(&self) -> &PlayerView {
        &self.view
    }

    /// Interpolates `alpha` of the way from the tick before last to the last. The aim is not interpolated: it comes
    /// straight from the controls, so that the mouse shows in this frame.
    pub(crate) fn build_scene(
        &mut self,
        world: &World,
        world_view: &WorldView,
        alpha: f64,
        comfort: Comfort,
        shape: ViewShape,
    ) -> Scene {
        self.view.set_shape(shape);
        self.view.set_comfort(comfort);
        if let Some(onlooker) = &self.onlooker {
            return onlooker.build_scene(world, world_view, &mut self.view, alpha);
        }
        match &self.role {
            Role::Playing { controls, .. } => {
                self.view.scene(world, world_view, FrameTime { alpha, aim: Some(controls.aim()) })
            }
            Role::Spectating(spectator) => spectator.build_scene(world, world_view, &mut self.view, alpha),
        }
    }

    /// The HUD to draw over `scene`. A spectator of an empty world has none.
    pub(crate) fn hud<'a>(&'a self, world: &'a World, scene: &Scene, settings: &'a Settings) -> Option<Hud<'a>> {
        if let Some(onlooker) = &self.onlooker {
            return Some(Hud { local_player: self.id(), ..onlooker.hud(world, scene, settings)? });
        }
        match &self.role {
            Role::Playing { id, controls } => Some(Hud {
                aim: controls.aim(),
                show_scores: controls.is_held(InputAction::Scores),
                ..Hud::new(world, *id, scene, &self.hud_events, settings)
            }),
            Role::Spectating(spectator) => spectator.hud(world, scene, settings),
        }
    }
}
