//! One seat's connection to a server: its predicting client, its local player, and its view of that client's world.

use std::sync::Arc;
use std::time::Duration;

use systemflare_arena::SpawnPoint;
use systemflare_audio::AudioListener;
use systemflare_core::{Aim, PlayerId, Ticks};
use systemflare_input::{InputEvent, InputSettings};
use systemflare_net::Client;
use systemflare_scene::{Renderer, Scene};
use systemflare_settings::Settings;
use systemflare_sim::{Event, Level, SurvivalEvent, World};
use systemflare_view::{ViewShape, WorldView};

use crate::context::GameContext;
use crate::local_player::{LocalPlayer, Role};
use crate::screens::AfterTick;
use crate::screens::cutscenes::{CutsceneFrame, Cutscenes, MatchLog};
use crate::seats::SeatId;

/// With no snapshot for this long, the connection counts as stalled.
const STALL_TIME: Duration = Duration::from_secs(1);

pub(super) struct SeatConnection {
    pub(super) seat: SeatId,
    pub(super) client: Client,
    pub(super) local_player: LocalPlayer,
    /// `None` while the renderer has the meshes of another level.
    pub(super) world_view: Option<WorldView>,
    pub(super) cutscenes: Cutscenes,
    pub(super) is_menu_open: bool,
    log: MatchLog,
    /// The match, and its first level, that all the above were set up for.
    match_number: Option<u32>,
    level: Arc<Level>,
    /// How many ticks are to run in this frame.
    ticks_due: Ticks,
}

impl SeatConnection {
    /// `client` must have a world.
    pub(super) fn new(seat: SeatId, client: Client, settings: &Settings) -> Self {
        Self {
            seat,
            local_player: new_local_player(&client, settings),
            world_view: None,
            cutscenes: Cutscenes::default(),
            is_menu_open: false,
            log: MatchLog::default(),
            match_number: client.match_number(),
            level: world_of(&client).levels().first().clone(),
            ticks_due: Ticks::ZERO,
            client,
        }
    }

    /// The predicted world, as it is drawn.
    pub(super) fn world(&self) -> &World {
        world_of(&self.client)
    }

    /// Unless they are spectating.
    pub(super) fn player(&self) -> Option<PlayerId> {
        self.local_player.id()
    }

    /// Whether they watch by choice, and not because the mode has no place for them.
    pub(super) fn is_spectating(&self) -> bool {
        self.player().is_none() && !self.client.own_entry().is_some_and(|entry| entry.is_waiting)
    }

    pub(super) fn is_stalled(&self) -> bool {
        self.client.silence() >= STALL_TIME
    }

    /// Call when the renderer is given the meshes of another level.
    pub(super) fn drop_views(&mut self) {
        self.world_view = None;
        (self.log, self.cutscenes) = Default::default();
    }

    /// Reads what the server has sent. Returns whether it has started another match or warm-up.
    pub(super) fn receive(&mut self, elapsed: Duration, settings: &Settings) -> bool {
        self.ticks_due = self.client.advance(elapsed);
        let world = world_of(&self.client);
        let is_next_match = self.match_number != self.client.match_number();
        if is_next_match {
            self.match_number = self.client.match_number();
            self.local_player = new_local_player(&self.client, settings);
            (self.log, self.cutscenes, self.ticks_due) = Default::default();
            if !Arc::ptr_eq(&self.level, world.levels().first()) {
                (self.level, self.world_view) = (world.levels().first().clone(), None);
            }
        } else if self.local_player.id() != self.client.player() {
            self.local_player.set_role(assigned_role(&self.client, &settings.input));
            self.local_player.restart_view(world);
        } else {
            return false;
        }
        if let Some(world_view) = &mut self.world_view {
            world_view.restart(world);
        }
        is_next_match
    }

    /// Sends a command for each tick that is due, and predicts its result.
    pub(super) fn run_ticks(&mut self, elapsed: Duration, mut after_tick: impl FnMut(&Client, &World, AudioListener)) {
        self.local_player.update(elapsed, world_of(&self.client));
        for _ in 0..std::mem::take(&mut self.ticks_due).0 {
            self.client.step(self.local_player.build_command());
            let (world, player) = (world_of(&self.client), self.local_player.id());
            self.local_player.observe(world);
            if let Some(player) = player.filter(|&player| has_spawned(world, player)) {
                self.local_player.set_aim(spawn_aim(world, player));
            }
            if let Some(world_view) = &mut self.world_view {
                world_view.update(world);
                self.log.observe(world);
                self.cutscenes.observe(world, &self.log, player);
                after_tick(&self.client, world, self.cutscenes.live_listener(self.local_player.listener()));
            }
        }
    }

    pub(super) fn update_cutscenes(&mut self, seconds: f64, context: &mut GameContext, after_tick: &mut AfterTick) {
        let Some(world_view) = &self.world_view else { return };
        if let Some(result) = self.client.match_result() {
            self.cutscenes.set_awards(&result.awards);
        }
        self.cutscenes.update(CutsceneFrame {
            seconds,
            seat: self.seat,
            world: world_of(&self.client),
            world_view,
            log: &self.log,
            context,
            after_tick,
            is_online: true,
            is_menu_open: self.is_menu_open,
        });
    }

    pub(super) fn handle_play_input(&mut self, event: InputEvent) {
        self.local_player.handle_input(event, world_of(&self.client));
    }

    pub(super) fn skip_cutscenes(&mut self) {
        self.cutscenes.skip_all(world_of(&self.client));
    }

    /// `None` while it has no view.
    pub(super) fn build_scene(
        &mut self,
        shape: ViewShape,
        context: &GameContext,
        renderer: &mut dyn Renderer,
    ) -> Option<Scene> {
        let (world, world_view) = (world_of(&self.client), self.world_view.as_mut()?);
        let settings = context.settings_of(self.seat);
        world_view.upload_meshes_for(world, &context.color_visions(), renderer);
        let cutscene = self.cutscenes.build_scene(world_view, settings, shape, context, renderer);
        let alpha = self.client.alpha();
        cutscene.or_else(|| Some(self.local_player.build_scene(world, world_view, alpha, settings.comfort, shape)))
    }
}

fn world_of(client: &Client) -> &World {
    client.world().expect("a client that has had a world always has one")
}

fn new_local_player(client: &Client, settings: &Settings) -> LocalPlayer {
    LocalPlayer::new(world_of(client), assigned_role(client, &settings.input), settings.comfort)
}

fn assigned_role(client: &Client, settings: &InputSettings) -> Role {
    let world = world_of(client);
    match client.player() {
        Some(id) => Role::playing(world, id, spawn_aim(world, id), settings),
        None => Role::spectating(world, settings),
    }
}

/// Whether they have just been put at a spawn point. Somebody who is revived gets up where they lay.
fn has_spawned(world: &World, id: PlayerId) -> bool {
    let is_revived =
        |event: &Event| matches!(*event, Event::Survival(SurvivalEvent::Revive { player, .. }) if player == id);
    world.events().contains(&Event::Respawn { player: id }) && !world.events().iter().any(is_revived)
}

/// The way that the nearest spawn point faces. The player's own aim may already be that of a command.
fn spawn_aim(world: &World, id: PlayerId) -> Aim {
    let distance = |spawn: &&SpawnPoint| (spawn.position - world.player(id).position()).norm();
    let nearest = world.level().arena().spawns.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    Aim::new(nearest.map_or(0.0, |spawn| spawn.yaw), 0.0)
}
