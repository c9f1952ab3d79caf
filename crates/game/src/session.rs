//! A game being played in real time by one local player.

use std::sync::Arc;
use std::time::Duration;

use systemflare_bots::{Crew, Skill};
use systemflare_core::{Pacer, PlayerId, Seed};
use systemflare_course::Run;
use systemflare_input::{Controls, Function, Handling, Input};
use systemflare_sim::{Command, Level, World};

use crate::Lineup;
use crate::outing::Outing;

/// What is being played.
enum Contest {
    Match { world: World, lineup: Lineup, crew: Crew },
    Course(Outing),
}

impl Contest {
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
                crew.command(world, &mut commands);
                world.step(&commands);
            }
            Self::Course(outing) => outing.run.step(command),
        }
    }
}

/// The world, the player's controls, the bots, and the clock between them.
pub struct Session {
    contest: Contest,
    player: PlayerId,
    controls: Controls,
    /// The presses and tilts that are still held.
    held: Vec<Input>,
    pacer: Pacer,
    paused: bool,
}

impl Session {
    /// Puts the player at the level's first spawn, and the bots at others.
    pub fn new(level: impl Into<Arc<Level>>, lineup: Lineup, seed: Seed) -> Self {
        let mut world = World::new(level, lineup.mode, seed);
        world.add_arena_props();
        let player = world.spawn_player_as(lineup.frame);
        let crew = Crew::spawn(&mut world, lineup.bots, &lineup.skills);
        Self::of(Contest::Match { world, lineup, crew }, player)
    }

    pub(crate) fn on_course(outing: Outing) -> Self {
        Self::of(Contest::Course(outing), Run::PLAYER)
    }

    fn of(contest: Contest, player: PlayerId) -> Self {
        let world = contest.world();
        let controls = Controls::new(Handling::default(), world.level().tuning(), world.player(player).aim());
        Self { contest, player, controls, held: Vec::new(), pacer: Pacer::default(), paused: false }
    }

    /// Starts a course afresh. A direction that is being held stays held, and everything else is let go.
    pub(crate) fn restart(&mut self, outing: Outing, handling: &Handling) {
        use Function::{Back, Forward, Left, Right};
        let held = std::mem::replace(self, Self::on_course(outing)).held;
        let steers = |input: &Input| match *input {
            Input::Press(control) => {
                handling.bindings.functions(control).any(|it| matches!(it, Forward | Back | Left | Right))
            }
            _ => true,
        };
        self.set_handling(handling.clone());
        held.into_iter().filter(steers).for_each(|input| self.take(input));
    }

    /// Plays a match on in `level`.
    pub(crate) fn move_to(&mut self, level: Arc<Level>) {
        let Contest::Match { world, crew, .. } = &mut self.contest else { return };
        world.move_to(level);
        // The bots' map is of the old level.
        if crew.players().len() > 0 {
            let old = std::mem::replace(crew, Crew::new(world));
            old.players().for_each(|id| crew.take_over(world.player(id), old.skill_of(id).unwrap_or_default()));
        }
    }

    /// Plays a course on under the tuning of `fresh`, or if that would spoil a time, starts it afresh.
    pub(crate) fn retune(&mut self, fresh: Outing, handling: &Handling) {
        if !self.outing_mut().is_some_and(|outing| outing.run.retune(fresh.run.course())) {
            let paused = self.paused;
            self.restart(fresh, handling);
            self.paused = paused;
        }
    }

    /// The same match from its start, in `level` and with another seed.
    pub(crate) fn rematch(&self, level: Arc<Level>, seed: Seed) -> Option<Self> {
        let Contest::Match { lineup, .. } = &self.contest else { return None };
        Some(Self::new(level, lineup.clone(), seed))
    }

    /// In a match, the skill of each player that is a bot, in order of id.
    pub(crate) fn skills(&self) -> Option<Vec<Option<Skill>>> {
        let Contest::Match { world, crew, .. } = &self.contest else { return None };
        Some(world.players().iter().map(|player| crew.skill_of(player.id())).collect())
    }

    /// Takes something that the player did, unless the game is paused.
    pub fn take(&mut self, input: Input) {
        if self.paused {
            return;
        }
        self.controls.take(input);
        self.held.retain(|held| match (*held, input) {
            (Input::Press(down), Input::Press(control) | Input::Release(control)) => down != control,
            (Input::Tilt(old_pad, old_axis, _), Input::Tilt(pad, axis, _)) => (old_pad, old_axis) != (pad, axis),
            _ => input != Input::Unplug,
        });
        self.held.extend(matches!(input, Input::Press(_) | Input::Tilt(..)).then_some(input));
    }

    /// Has the controls answer as `handling` says from now on.
    pub(crate) fn set_handling(&mut self, handling: Handling) {
        self.controls.set_handling(handling);
    }

    /// Runs the ticks that `elapsed` real time owes, and shows `after_tick` each one.
    pub fn advance(&mut self, elapsed: Duration, mut after_tick: impl FnMut(&World)) {
        if self.paused {
            return;
        }
        let elapsed = Pacer::counted(elapsed);
        self.controls.advance(elapsed);
        for _ in 0..self.pacer.advance(elapsed).0 {
            self.contest.step(self.player, self.controls.command());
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
    pub fn run(&self) -> Option<&Run> {
        self.outing().map(|outing| &outing.run)
    }

    pub(crate) fn outing(&self) -> Option<&Outing> {
        if let Contest::Course(outing) = &self.contest { Some(outing) } else { None }
    }

    pub(crate) fn outing_mut(&mut self) -> Option<&mut Outing> {
        if let Contest::Course(outing) = &mut self.contest { Some(outing) } else { None }
    }

    /// The local player.
    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// What the player is holding.
    pub fn controls(&self) -> &Controls {
        &self.controls
    }

    /// How far the present is between the last tick and the next, from 0 to 1.
    pub(crate) fn blend(&self) -> f64 {
        self.pacer.blend()
    }
}
