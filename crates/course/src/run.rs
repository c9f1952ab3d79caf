//! One attempt at a course.

use std::sync::Arc;

use systemflare_bots::{Crew, Skill};
use systemflare_core::{DT, PlayerId, Seed, Ticks, Vec3};
use systemflare_sim::{Action, Actions, Command, Event, HitKind, Mode, World};

use crate::sparring::dummy_command;
use crate::{Course, Ghost, Goal, Kind, Launcher, Record, Task};

const IMPACTS_KEPT: usize = 5;

/// A hit that the player dealt.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Impact {
    /// Where the victim was.
    pub position: Vec3,
    /// With what.
    pub kind: HitKind,
    /// In AU per second.
    pub speed: f64,
    /// In health.
    pub damage: f64,
    /// Seconds since.
    pub age: f64,
}

/// A world, and how far the player has got with a course's goals in it.
pub struct Run {
    course: Arc<Course>,
    world: World,
    crew: Crew,
    /// `None` until the player first moves.
    clock: Option<Ticks>,
    /// When each goal was met.
    splits: Vec<Option<Ticks>>,
    /// How often the next goal's move has been made.
    tally: u32,
    /// Seconds since the next gate was crossed too slowly.
    too_slow: Option<f64>,
    /// Whether the player has gone through the last gate with a move or a gate still to do, and has not come back.
    has_overshot: bool,
    since_finish: Ticks,
    charges: Vec<Ticks>,
    impacts: Vec<Impact>,
    ghost: Ghost,
}

impl Run {
    /// The one who is making the attempt.
    pub const PLAYER: PlayerId = PlayerId(0);

    /// At the start, with the clock waiting. Every run of a course starts the same.
    pub fn new(course: Arc<Course>) -> Self {
        let mode = if course.has_rival || !course.dummies.is_empty() { Mode::Roam } else { Mode::Scenario };
        let mut world = World::new(course.level.clone(), mode, Seed::default());
        world.add_arena_props();
        for spawn in [&course.start].into_iter().chain(&course.dummies) {
            world.add_player(spawn.into());
        }
        Self {
            crew: Crew::spawn(&mut world, usize::from(course.has_rival), &[Skill::Easy]),
            clock: None,
            splits: vec![None; course.goals.len()],
            tally: 0,
            too_slow: None,
            has_overshot: false,
            since_finish: Ticks::ZERO,
            charges: vec![Ticks::ZERO; course.launchers.len()],
            impacts: Vec::new(),
            ghost: Ghost::default(),
            world,
            course,
        }
    }

    /// Goes on in `course`, which is this one under another tuning. Only a practice range can, since a time must be set
    /// under one tuning throughout. Returns whether it did.
    pub fn retune(&mut self, course: &Arc<Course>) -> bool {
        let can_go_on = course.kind == Kind::Practice && course.text == self.course.text;
        if can_go_on {
            self.world.move_to(course.level.clone());
            self.course = course.clone();
        }
        can_go_on
    }

    /// Runs one tick, with the player's command.
    pub fn step(&mut self, command: Command) {
        let buttons = command.held().set(Action::Cancel, false).set(Action::QuickTurn, false);
        if self.clock.is_none() && (buttons != Actions::NONE || command.wish() != Vec3::zeros()) {
            self.clock = Some(Ticks::ZERO);
            self.ghost.follow(&self.world, Ticks::ZERO);
        }
        let (from, was_finished) = (self.chest(), self.is_finished());
        self.step_world(command);
        self.note_impacts();
        if was_finished {
            self.since_finish.count_up();
        } else if let Some(clock) = &mut self.clock {
            clock.count_up();
            self.ghost.follow(&self.world, *clock);
            self.judge(from);
        }
    }

    fn step_world(&mut self, command: Command) {
        if self.clock.is_some() && !self.is_finished() {
            for (launcher, charge) in self.course.launchers.iter().zip(&mut self.charges) {
                launcher.step(charge, &mut self.world, Self::PLAYER);
            }
        }
        let dummies = self.world.players()[1..].iter().zip(&self.course.dummies);
        let mut commands = vec![command];
        commands.extend(dummies.map(|(dummy, post)| dummy_command(dummy, post)));
        // A rival lets the player read the prompt first.
        if self.clock.is_some() {
            commands.resize(self.world.players().len(), Command::default());
            self.crew.command(&self.world, &mut commands);
        }
        self.world.step(&commands);
    }

    fn judge(&mut self, from: Vec3) {
        for (goal, split) in self.course.goals.iter().zip(&mut self.splits) {
            if matches!(goal.task, Task::Smash(barrier) if self.world.terrain().is_open(barrier)) {
                *split = split.or(self.clock);
            }
        }
        self.too_slow = self.too_slow.map(|age| age + DT);
        let Some(index) = self.open_goal() else { return };
        let player = self.world.player(Self::PLAYER);
        let is_met = match self.course.goals[index].task {
            Task::Pass(gate) if gate.is_crossed(from, self.chest()) && player.is_alive() => {
                self.too_slow = (player.speed() < gate.speed).then_some(0.0);
                self.too_slow.is_none()
            }
            Task::Do(deed, count) => {
                self.tally += u32::from(deed.was_done(&self.world, Self::PLAYER));
                self.tally >= count
            }
            Task::Pass(_) | Task::Smash(_) => false,
        };
        if is_met {
            (self.splits[index], self.tally, self.has_overshot) = (self.clock, 0, false);
        } else if let [.., Goal { task: Task::Pass(finish), .. }] = &self.course.goals[index + 1..] {
            self.has_overshot ^= finish.is_crossed(from, self.chest());
        }
    }

    fn note_impacts(&mut self) {
        self.impacts.iter_mut().for_each(|impact| impact.age += DT);
        for event in self.world.events() {
            if let Event::Hit { attacker: Some(Self::PLAYER), kind, speed, damage, .. } = *event {
                self.impacts.insert(0, Impact { position: event.position(&self.world), kind, speed, damage, age: 0.0 });
            }
        }
        self.impacts.truncate(IMPACTS_KEPT);
    }

    fn chest(&self) -> Vec3 {
        self.world.player(Self::PLAYER).chest(self.world.level().tuning())
    }

    /// The gate or move that would count now. They go in order; a target that still stands holds up only the last.
    pub fn open_goal(&self) -> Option<usize> {
        let (index, _) = self.unmet().find(|(_, goal)| !matches!(goal.task, Task::Smash(_)))?;
        (index + 1 < self.splits.len() || self.unmet().count() == 1).then_some(index)
    }

    /// Each goal that is still to be met, with its place in the course.
    pub fn unmet(&self) -> impl Iterator<Item = (usize, &Goal)> {
        self.course.goals.iter().enumerate().filter(|(index, _)| self.splits[*index].is_none())
    }

    /// What is being attempted.
    pub fn course(&self) -> &Arc<Course> {
        &self.course
    }

    /// The world after the last tick.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The ticks from the player's first move, to now or to the finish. `None` before that move.
    pub fn clock(&self) -> Option<Ticks> {
        self.clock
    }

    /// The clock as each goal was met.
    pub fn splits(&self) -> &[Option<Ticks>] {
        &self.splits
    }

    /// How often the open goal's move has been made.
    pub fn tally(&self) -> u32 {
        self.tally
    }

    /// Seconds since the open gate was crossed too slowly, if it was.
    pub fn too_slow(&self) -> Option<f64> {
        self.too_slow
    }

    /// Whether the player is past the finish with an earlier goal still to meet.
    pub fn has_overshot(&self) -> bool {
        self.has_overshot
    }

    /// Whether every goal has been met.
    pub fn is_finished(&self) -> bool {
        !self.splits.is_empty() && self.splits.iter().all(Option::is_some)
    }

    /// How long ago it was finished.
    pub fn since_finish(&self) -> Option<Ticks> {
        self.is_finished().then_some(self.since_finish)
    }

    /// Whether it can only be started again, since the player has died. Against a rival they come back instead.
    pub fn is_lost(&self) -> bool {
        !self.is_finished() && !self.course.has_rival && !self.world.player(Self::PLAYER).is_alive()
    }

    /// Each launcher, and how near it is to its next throw, from 0 to 1.
    pub fn launchers(&self) -> impl Iterator<Item = (&Launcher, f64)> {
        let charged = self.course.launchers.iter().zip(&self.charges);
        charged.map(|(launcher, charge)| (launcher, charge.seconds() / launcher.every.seconds()))
    }

    /// The player's last few hits, the newest first.
    pub fn impacts(&self) -> &[Impact] {
        &self.impacts
    }

    /// What there is to keep of it, once it is finished.
    pub fn record(&self) -> Option<Record> {
        let splits = self.splits.iter().copied().collect::<Option<Vec<_>>>().filter(|_| self.is_finished())?;
        Some(Record { rules: Record::RULES, splits, ghost: self.ghost.clone(), course: self.course.text.clone() })
    }
}
