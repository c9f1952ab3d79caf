//! An offline match, course or challenge, run in real time on a fixed timestep.

mod duel;
mod roster;

use std::time::Duration;

pub(crate) use duel::LineUp;
use systemflare_audio::AudioListener;
use systemflare_bots::Match;
use systemflare_career::ChallengeRun;
use systemflare_core::{FixedTimestep, PlayerId, Seed, Skill};
use systemflare_course::CourseRun;
use systemflare_input::{CommandBuilder, InputEvent, InputSettings};
use systemflare_scene::Scene;
use systemflare_settings::{Accent, Comfort};
use systemflare_sim::{Command, LevelSet, World};
use systemflare_view::{Ghosts, RivalGhost, ViewShape, WorldView};

use super::entrant::Entrant;
use super::held_inputs::HeldInputs;
use crate::catalog::{ChallengeAttempt, CourseAttempt};
use crate::context::GameContext;
use crate::hot_reload::Content;
use crate::local_player::{LocalPlayer, Role};
use crate::match_config::{MatchConfig, MatchLimits};
use crate::seats::SeatId;

#[expect(clippy::large_enum_variant, reason = "there are at most four")]
enum SessionKind {
    Match { bot_match: Match, config: MatchConfig },
    Course(CourseAttempt),
    Challenge(ChallengeAttempt),
}

impl SessionKind {
    fn world(&self) -> &World {
        match self {
            Self::Match { bot_match, .. } => bot_match.world(),
            Self::Course(attempt) => attempt.run.world(),
            Self::Challenge(attempt) => attempt.run.world(),
        }
    }
}

/// A seat that plays in a session.
struct Participant {
    seat: SeatId,
    id: PlayerId,
    player: LocalPlayer,
}

impl Participant {
    fn new(seat: SeatId, world: &World, id: PlayerId) -> Self {
        let role = starting_role(world, id, &InputSettings::default());
        Self { seat, id, player: LocalPlayer::new(world, role, Comfort::default()) }
    }
}

/// A world with its bots, its local players and the clock. It needs no renderer.
pub struct LocalSession {
    kind: SessionKind,
    /// In the order of the views. Never empty, and a course or a challenge has only one.
    participants: Vec<Participant>,
    /// On a course.
    held: HeldInputs,
    timestep: FixedTimestep,
    is_paused: bool,
}

impl LocalSession {
    /// Starts a match for one player, who is at the level's first spawn point.
    pub fn new(levels: impl Into<LevelSet>, config: MatchConfig, seed: Seed) -> Self {
        let alone = Entrant { body_class: config.body_class, ..Entrant::default() };
        Self::for_entrants(levels.into(), config, seed, &[alone])
    }

    pub(super) fn on_course(mut attempt: CourseAttempt, entrant: &Entrant) -> Self {
        attempt.run.label_player(entrant.name.as_deref(), entrant.accent.map(Accent::code));
        let participant = Participant::new(entrant.seat, attempt.run.world(), CourseRun::PLAYER);
        Self::with_kind(SessionKind::Course(attempt), vec![participant])
    }

    pub(super) fn in_challenge(mut attempt: ChallengeAttempt, entrant: &Entrant) -> Self {
        entrant.label(attempt.run.world_mut(), ChallengeRun::PLAYER);
        let participant = Participant::new(entrant.seat, attempt.run.world(), ChallengeRun::PLAYER);
        Self::with_kind(SessionKind::Challenge(attempt), vec![participant])
    }

    fn with_kind(kind: SessionKind, participants: Vec<Participant>) -> Self {
        Self { kind, participants, held: HeldInputs::default(), timestep: FixedTimestep::default(), is_paused: false }
    }

    /// Input for the first player. It is ignored while paused.
    pub fn handle_input(&mut self, event: InputEvent) {
        self.handle_seat_input(self.first_seat(), event);
    }

    pub(super) fn handle_seat_input(&mut self, seat: SeatId, event: InputEvent) {
        if !self.is_paused
            && let Some(participant) = self.participants.iter_mut().find(|it| it.seat == seat)
        {
            participant.player.handle_input(event, self.kind.world());
            self.held.handle_input(event);
        }
    }

    /// Runs the ticks that are due after `elapsed`, and calls `after_tick` after each.
    pub fn update(&mut self, elapsed: Duration, mut after_tick: impl FnMut(&World)) {
        if self.is_paused {
            return;
        }
        self.turn_views(elapsed);
        for _ in 0..self.timestep.advance(FixedTimestep::clamp_frame_time(elapsed)).0 {
            self.step(|command| command);
            after_tick(self.kind.world());
        }
    }

    /// Call once a frame, before its ticks.
    pub(super) fn turn_views(&mut self, elapsed: Duration) {
        for participant in &mut self.participants {
            participant.player.update(elapsed, self.kind.world());
        }
    }

    /// Runs one tick. Each player's command passes through `filter`.
    pub(super) fn step(&mut self, filter: impl Fn(Command) -> Command) {
        let commands = self.participants.iter_mut().map(|it| (it.id, filter(it.player.build_command())));
        match &mut self.kind {
            SessionKind::Match { bot_match, .. } => _ = bot_match.step(commands),
            SessionKind::Course(attempt) => commands.for_each(|(_, command)| attempt.step(command)),
            SessionKind::Challenge(attempt) => commands.for_each(|(_, command)| attempt.run.step(Some(command))),
        }
        for participant in &mut self.participants {
            participant.player.observe(self.kind.world());
        }
    }

    /// Stops or resumes the clock. Either way, it releases every held control.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        for participant in &mut self.participants {
            participant.player.release_controls();
        }
        self.held = HeldInputs::default();
    }

    /// How far the frame is from the tick before last to the last.
    pub(super) fn alpha(&self) -> f64 {
        self.timestep.alpha()
    }

    /// `rivals` are drawn on a course, beside its own ghosts.
    pub(super) fn build_scene(
        &mut self,
        seat: SeatId,
        world_view: &WorldView,
        (alpha, shape): (f64, ViewShape),
        comfort: Comfort,
        rivals: Vec<RivalGhost>,
    ) -> Scene {
        let index = self.participants.iter().position(|it| it.seat == seat).unwrap_or(0);
        let player = &mut self.participants[index].player;
        let mut scene = player.build_scene(self.kind.world(), world_view, alpha, comfort, shape);
        if let SessionKind::Course(attempt) = &self.kind {
            let ghosts = Ghosts { rivals, ..attempt.ghosts(alpha) };
            player.view().draw_course(&mut scene, &attempt.run, ghosts, alpha);
        }
        scene
    }

    /// Builds each player's view anew, and gives them their own controls.
    pub(super) fn reload_views(&mut self, context: &GameContext) {
        for participant in &mut self.participants {
            participant.player.reload_view(self.kind.world(), context.settings_of(participant.seat).comfort);
        }
        self.apply_input_settings(context);
    }

    pub(super) fn apply_input_settings(&mut self, context: &GameContext) {
        for participant in &mut self.participants {
            participant.player.set_input_settings(&context.settings_of(participant.seat).input);
        }
    }

    /// Carries a match over to `content` as it is now.
    pub(super) fn reload_levels(&mut self, content: &Content, limits: MatchLimits) {
        if let SessionKind::Match { bot_match, config } = &mut self.kind {
            bot_match.change_level(content.levels_for(config, limits, bot_match.world().seed()));
        }
    }

    /// Starts a new attempt at the same course.
    pub(super) fn restart_course(&mut self, attempt: CourseAttempt, context: &GameContext) {
        self.replace_attempt(attempt, context);
        let player = &mut self.participants[0].player;
        player.restart_view(self.kind.world());
        player.clear_feedback();
    }

    /// Carries the run over to the course of `fresh`. If that would invalidate its time, `fresh` replaces it.
    pub(super) fn retune_course(&mut self, fresh: CourseAttempt, context: &GameContext) {
        if !self.attempt_mut().is_some_and(|attempt| attempt.run.retune(fresh.run.course())) {
            self.replace_attempt(fresh, context);
        }
    }

    /// A held direction stays held, and every other control is released.
    fn replace_attempt(&mut self, attempt: CourseAttempt, context: &GameContext) {
        let settings = &context.settings_of(self.first_seat()).input;
        self.kind = SessionKind::Course(attempt);
        self.relabel(context);
        self.timestep = FixedTimestep::default();
        self.participants[0].player.set_role(starting_role(self.kind.world(), CourseRun::PLAYER, settings));
        for event in std::mem::take(&mut self.held).into_movement(&settings.bindings) {
            self.handle_input(event);
        }
    }

    pub fn world(&self) -> &World {
        self.kind.world()
    }

    /// The first local player's id in the world.
    pub fn player(&self) -> PlayerId {
        self.participants[0].id
    }

    /// The first local player's.
    pub fn controls(&self) -> &CommandBuilder {
        self.participants[0].player.controls()
    }

    /// `None` in a match.
    pub fn course_run(&self) -> Option<&CourseRun> {
        self.attempt().map(|attempt| &attempt.run)
    }

    /// In the order of the views.
    pub(super) fn seats(&self) -> Vec<(SeatId, PlayerId)> {
        self.participants.iter().map(|it| (it.seat, it.id)).collect()
    }

    /// In the order of the views.
    pub(super) fn listeners(&self) -> Vec<AudioListener> {
        self.participants.iter().map(|it| it.player.listener()).collect()
    }

    pub(super) fn first_seat(&self) -> SeatId {
        self.participants[0].seat
    }

    pub(super) fn local_player(&self, seat: SeatId) -> Option<&LocalPlayer> {
        self.participants.iter().find(|it| it.seat == seat).map(|it| &it.player)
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

    pub fn challenge_run(&self) -> Option<&ChallengeRun> {
        self.challenge().map(|attempt| &attempt.run)
    }

    pub(super) fn challenge(&self) -> Option<&ChallengeAttempt> {
        if let SessionKind::Challenge(attempt) = &self.kind { Some(attempt) } else { None }
    }

    pub(super) fn challenge_mut(&mut self) -> Option<&mut ChallengeAttempt> {
        if let SessionKind::Challenge(attempt) = &mut self.kind { Some(attempt) } else { None }
    }

    /// `None` on a course or in a challenge.
    pub(super) fn match_config(&self) -> Option<&MatchConfig> {
        if let SessionKind::Match { config, .. } = &self.kind { Some(config) } else { None }
    }

    /// The skill of each player who is a bot, by player id. `None` on a course.
    pub(super) fn bot_skills(&self) -> Option<Vec<Option<Skill>>> {
        let bot_match = match &self.kind {
            SessionKind::Match { bot_match, .. } => bot_match,
            SessionKind::Challenge(attempt) => attempt.run.bot_match(),
            SessionKind::Course(_) => return None,
        };
        Some(bot_match.world().players().iter().map(|player| bot_match.bot_skill(player.id())).collect())
    }
}

fn starting_role(world: &World, id: PlayerId, settings: &InputSettings) -> Role {
    Role::playing(world, id, world.player(id).aim(), settings)
}
