//! A game being played in real time by one local player.

use std::sync::Arc;
use std::time::Duration;

use systemflare_bots::{BotManager, Skill};
use systemflare_core::{FixedTimestep, PlayerId, Seed};
use systemflare_course::CourseRun;
use systemflare_input::{CommandBuilder, InputAction, InputEvent, InputSettings};
use systemflare_sim::{Command, Level, World};

use crate::MatchConfig;
use crate::course_attempt::CourseAttempt;

/// What is being played.
enum SessionKind {
    Match { world: World, lineup: MatchConfig, crew: BotManager },
    Course(CourseAttempt),
}

impl SessionKind {
    fn world(&self) -> &World {
        match self {
            Self::Match { world, .. } => world,
            Self::Course(outing) => outing.run.world(),
        }
    }

    fn step(&mut self, player: PlayerId, command: Command) {
        match self {
            Self::Match { world, crew, .. } => {
                let mut commands = vec![Command::default(); world.players().len()];
                commands[player.index()] = command;
                crew.write_commands(world, &mut commands);
                world.step(&commands);
            }
            Self::Course(outing) => outing.run.step(command),
        }
    }
}

/// The world, the player's controls, the bots, and the clock between them.
pub struct LocalSession {
    contest: SessionKind,
    player: PlayerId,
    controls: CommandBuilder,
    /// The presses and tilts that are still held.
    held: Vec<InputEvent>,
    pacer: FixedTimestep,
    paused: bool,
}

impl LocalSession {
    /// Puts the player at the level's first spawn, and the bots at others.
    pub fn new(level: impl Into<Arc<Level>>, lineup: MatchConfig, seed: Seed) -> Self {
        let mut world = World::new(level, lineup.mode, seed);
        world.add_arena_props();
        let player = world.spawn_player_as(lineup.body_class);
        let crew = BotManager::spawn(&mut world, lineup.bots, &lineup.skills);
        Self::of(SessionKind::Match { world, lineup, crew }, player)
    }

    pub(crate) fn on_course(outing: CourseAttempt) -> Self {
        Self::of(SessionKind::Course(outing), CourseRun::PLAYER)
    }

    fn of(contest: SessionKind, player: PlayerId) -> Self {
        let world = contest.world();
        let controls =
            CommandBuilder::new(InputSettings::default(), world.level().tuning(), world.player(player).aim());
        Self { contest, player, controls, held: Vec::new(), pacer: FixedTimestep::default(), paused: false }
    }

    /// Starts a course afresh. A direction that is being held stays held, and everything else is let go.
    pub(crate) fn restart(&mut self, outing: CourseAttempt, handling: &InputSettings) {
        use InputAction::{Back, Forward, Left, Right};
        let held = std::mem::replace(self, Self::on_course(outing)).held;
        let steers = |input: &InputEvent| match *input {
            InputEvent::Press(control) => {
                handling.bindings.actions(control).any(|it| matches!(it, Forward | Back | Left | Right))
            }
            _ => true,
        };
        self.set_handling(handling.clone());
        held.into_iter().filter(steers).for_each(|input| self.handle_input(input));
    }

    /// Plays a match on in `level`.
    pub(crate) fn move_to(&mut self, level: Arc<Level>) {
        let SessionKind::Match { world, crew, .. } = &mut self.contest else { return };
        world.reload_level(level);
        // The bots' map is of the old level.
        if crew.players().len() > 0 {
            let old = std::mem::replace(crew, BotManager::new(world));
            old.players().for_each(|id| crew.take_over(world.player(id), old.skill_of(id).unwrap_or_default()));
        }
    }

    /// Plays a course on under the tuning of `fresh`, or if that would spoil a time, starts it afresh.
    pub(crate) fn retune(&mut self, fresh: CourseAttempt, handling: &InputSettings) {
        if !self.outing_mut().is_some_and(|outing| outing.run.retune(fresh.run.course())) {
            let paused = self.paused;
            self.restart(fresh, handling);
            self.paused = paused;
        }
    }

    /// The same match from its start, in `level` and with another seed.
    pub(crate) fn rematch(&self, level: Arc<Level>, seed: Seed) -> Option<Self> {
        let SessionKind::Match { lineup, .. } = &self.contest else { return None };
        Some(Self::new(level, lineup.clone(), seed))
    }

    /// In a match, the skill of each player that is a bot, in order of id.
    pub(crate) fn skills(&self) -> Option<Vec<Option<Skill>>> {
        let SessionKind::Match { world, crew, .. } = &self.contest else { return None };
        Some(world.players().iter().map(|player| crew.skill_of(player.id())).collect())
    }

    /// Takes something that the player did, unless the game is paused.
    pub fn handle_input(&mut self, input: InputEvent) {
        if self.paused {
            return;
        }
        self.controls.handle_input(input);
        self.held.retain(|held| match (*held, input) {
            (InputEvent::Press(down), InputEvent::Press(control) | InputEvent::Release(control)) => down != control,
            (InputEvent::Axis(old_pad, old_axis, _), InputEvent::Axis(pad, axis, _)) => {
                (old_pad, old_axis) != (pad, axis)
            }
            _ => input != InputEvent::Disconnect,
        });
        self.held.extend(matches!(input, InputEvent::Press(_) | InputEvent::Axis(..)).then_some(input));
    }

    /// Has the controls answer as `handling` says from now on.
    pub(crate) fn set_handling(&mut self, handling: InputSettings) {
        self.controls.set_settings(handling);
    }

    /// Runs the ticks that `elapsed` real time owes, and shows `after_tick` each one.
    pub fn update(&mut self, elapsed: Duration, mut after_tick: impl FnMut(&World)) {
        if self.paused {
            return;
        }
        let elapsed = FixedTimestep::clamp_frame_time(elapsed);
        self.controls.update(elapsed);
        for _ in 0..self.pacer.advance(elapsed).0 {
            self.contest.step(self.player, self.controls.build_command());
            self.controls.observe(self.contest.world(), self.player);
            after_tick(self.contest.world());
        }
    }

    /// Stops the clock or starts it again. Either way, every held input is let go.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.controls.release_all();
        self.held.clear();
    }

    /// The world after the last tick.
    pub fn world(&self) -> &World {
        self.contest.world()
    }

    /// The attempt at a course, if that is what is being played.
    pub fn course_run(&self) -> Option<&CourseRun> {
        self.outing().map(|outing| &outing.run)
    }

    pub(crate) fn outing(&self) -> Option<&CourseAttempt> {
        if let SessionKind::Course(outing) = &self.contest { Some(outing) } else { None }
    }

    pub(crate) fn outing_mut(&mut self) -> Option<&mut CourseAttempt> {
        if let SessionKind::Course(outing) = &mut self.contest { Some(outing) } else { None }
    }

    /// The local player.
    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// What the player is holding.
    pub fn controls(&self) -> &CommandBuilder {
        &self.controls
    }

    /// How far the present is between the last tick and the next, from 0 to 1.
    pub(crate) fn blend(&self) -> f64 {
        self.pacer.alpha()
    }
}
