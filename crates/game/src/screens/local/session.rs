//! An offline match or course, run in real time on a fixed timestep.

use std::sync::Arc;
use std::time::Duration;

use systemflare_bots::{BotProfile, Match};
use systemflare_core::{FixedTimestep, PlayerId, Seed, Skill};
use systemflare_course::CourseRun;
use systemflare_input::{CommandBuilder, InputEvent, InputSettings};
use systemflare_scene::Scene;
use systemflare_settings::Comfort;
use systemflare_sim::{Command, Level, World};
use systemflare_view::WorldView;

use super::held_inputs::HeldInputs;
use crate::catalog::CourseAttempt;
use crate::local_player::{LocalPlayer, Role};
use crate::match_config::MatchConfig;

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
enum SessionKind {
    Match { bot_match: Match, config: MatchConfig },
    Course(CourseAttempt),
}

impl SessionKind {
    fn world(&self) -> &World {
        match self {
            Self::Match { bot_match, .. } => bot_match.world(),
            Self::Course(attempt) => attempt.run.world(),
        }
    }

    fn step(&mut self, player: PlayerId, command: Command) {
        match self {
            Self::Match { bot_match, .. } => _ = bot_match.step([(player, command)]),
            Self::Course(attempt) => attempt.step(command),
        }
    }
}

/// A world with its bots, the local player and the clock. It needs no renderer.
pub struct LocalSession {
    kind: SessionKind,
    player_id: PlayerId,
    local_player: LocalPlayer,
    held: HeldInputs,
    timestep: FixedTimestep,
    is_paused: bool,
}

impl LocalSession {
    /// Starts a match, with the player at the level's first spawn point.
    pub fn new(level: impl Into<Arc<Level>>, config: MatchConfig, seed: Seed) -> Self {
        let mut bot_match = Match::new(level, config.mode, seed);
        let player_id = bot_match.world_mut().spawn_player_as(config.body_class);
        bot_match.spawn_bots(&BotProfile::round_robin(config.bots, &config.skills, &[]));
        Self::with_kind(SessionKind::Match { bot_match, config }, player_id)
    }

    pub(crate) fn on_course(attempt: CourseAttempt) -> Self {
        Self::with_kind(SessionKind::Course(attempt), CourseRun::PLAYER)
    }

    fn with_kind(kind: SessionKind, player_id: PlayerId) -> Self {
        let role = starting_role(kind.world(), player_id, &InputSettings::default());
        Self {
            local_player: LocalPlayer::new(kind.world(), role, Comfort::default()),
            kind,
            player_id,
            held: HeldInputs::default(),
            timestep: FixedTimestep::default(),
            is_paused: false,
        }
    }

    /// Ignored while paused.
    pub fn handle_input(&mut self, event: InputEvent) {
        if !self.is_paused {
            self.local_player.handle_input(event, self.kind.world());
            self.held.handle_input(event);
        }
    }

    /// Runs the ticks that are due after `elapsed`, and calls `after_tick` after each.
    pub fn update(&mut self, elapsed: Duration, mut after_tick: impl FnMut(&World)) {
        if self.is_paused {
            return;
        }
        self.local_player.update(elapsed, self.kind.world());
        for _ in 0..self.timestep.advance(FixedTimestep::clamp_frame_time(elapsed)).0 {
            self.kind.step(self.player_id, self.local_player.build_command());
            self.local_player.observe(self.kind.world());
            after_tick(self.kind.world());
        }
    }

    /// Stops or resumes the clock. Either way, it releases every held control.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        self.local_player.release_controls();
        self.held = HeldInputs::default();
    }

    pub(super) fn build_scene(&mut self, world_view: &WorldView, comfort: Comfort) -> Scene {
        let alpha = self.timestep.alpha();
        let mut scene = self.local_player.build_scene(self.kind.world(), world_view, alpha, comfort);
        if let Some(attempt) = self.attempt() {
            self.local_player.view().draw_course(&mut scene, world_view, &attempt.run, attempt.ghosts(alpha), alpha);
        }
        scene
    }

    pub(super) fn reload_view(&mut self, comfort: Comfort) {
        self.local_player.reload_view(self.kind.world(), comfort);
    }

    /// Carries a match over to `level`.
    pub(super) fn change_level(&mut self, level: Arc<Level>) {
        if let SessionKind::Match { bot_match, .. } = &mut self.kind {
            bot_match.change_level(level);
        }
    }

    /// Starts a new attempt at the same course.
    pub(super) fn restart_course(&mut self, attempt: CourseAttempt, settings: &InputSettings) {
        self.replace_attempt(attempt, settings);
        self.local_player.restart_view(self.kind.world());
        self.local_player.clear_feedback();
    }

    /// Carries the run over to the tuning of `fresh`. If that would invalidate its time, `fresh` replaces it.
    pub(super) fn retune_course(&mut self, fresh: CourseAttempt, settings: &InputSettings) {
        if !self.attempt_mut().is_some_and(|attempt| attempt.run.retune(fresh.run.course())) {
            self.replace_attempt(fresh, settings);
        }
    }

    /// A held direction stays held, and every other control is released.
    fn replace_attempt(&mut self, attempt: CourseAttempt, settings: &InputSettings) {
        self.kind = SessionKind::Course(attempt);
        self.timestep = FixedTimestep::default();
        self.local_player.set_role(starting_role(self.kind.world(), self.player_id, settings));
        for event in std::mem::take(&mut self.held).into_movement(&settings.bindings) {
            self.handle_input(event);
        }
    }

    pub fn world(&self) -> &World {
        self.kind.world()
    }

    /// The local player's id in the world.
    pub fn player(&self) -> PlayerId {
        self.player_id
    }

    pub fn controls(&self) -> &CommandBuilder {
        self.local_player.controls()
    }

    pub fn local_player(&self) -> &LocalPlayer {
        &self.local_player
    }

    pub fn local_player_mut(&mut self) -> &mut LocalPlayer {
        &mut self.local_player
    }

    /// `None` in a match.
    pub fn course_run(&self) -> Option<&CourseRun> {
        self.attempt().map(|attempt| &attempt.run)
    }

    pub(super) fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub(super) fn attempt(&self) -> Option<&CourseAttempt> {
        if let SessionKind::Course(attempt) = &self.kind { Some(attempt) } else { None }
    }

    pub(super) fn attempt_mut(&mut self) -> Option<&mut CourseAttempt> {
        if let SessionKind::Course(attempt) = &mut self.kind { Some(attempt) } else { None }
    }

    /// `None` on a course.
    pub(super) fn match_config(&self) -> Option<&MatchConfig> {
        if let SessionKind::Match { config, .. } = &self.kind { Some(config) } else { None }
    }

    /// The skill of each player who is a bot, by player id. `None` on a course.
    pub(super) fn bot_skills(&self) -> Option<Vec<Option<Skill>>> {
        let SessionKind::Match { bot_match, .. } = &self.kind else { return None };
        Some(bot_match.world().players().iter().map(|player| bot_match.bot_skill(player.id())).collect())
    }
}

fn starting_role(world: &World, id: PlayerId, settings: &InputSettings) -> Role {
    Role::playing(world, id, world.player(id).aim(), settings)
}
