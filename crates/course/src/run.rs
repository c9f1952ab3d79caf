//! One attempt at a course.

use std::sync::Arc;

use systemflare_bots::{BotManager, Skill};
use systemflare_core::{DT, PlayerId, Seed, Ticks, Vec3};
use systemflare_sim::{Action, ActionSet, Command, Event, HitKind, Mode, World};

use crate::practice::dummy_command;
use crate::{Course, CourseKind, CourseRecord, Ghost, Goal, GoalKind, Launcher};

const MAX_RECENT_HITS: usize = 5;

/// A hit that the player dealt.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct HitReport {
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
pub struct CourseRun {
    course: Arc<Course>,
    world: World,
    bots: BotManager,
    /// `None` until the player first moves.
    clock: Option<Ticks>,
    /// When each goal was met.
    splits: Vec<Option<Ticks>>,
    /// How often the next goal's move has been made.
    action_count: u32,
    /// Seconds since the next gate was crossed too slowly.
    too_slow: Option<f64>,
    /// Whether the player has gone through the last gate with a move or a gate still to do, and has not come back.
    has_overshot: bool,
    since_finish: Ticks,
    launcher_charges: Vec<Ticks>,
    recent_hits: Vec<HitReport>,
    ghost: Ghost,
}

impl CourseRun {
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
            bots: BotManager::spawn(&mut world, usize::from(course.has_rival), &[Skill::Easy]),
            clock: None,
            splits: vec![None; course.goals.len()],
            action_count: 0,
            too_slow: None,
            has_overshot: false,
            since_finish: Ticks::ZERO,
            launcher_charges: vec![Ticks::ZERO; course.launchers.len()],
            recent_hits: Vec::new(),
            ghost: Ghost::default(),
            world,
            course,
        }
    }

    /// Goes on in `course`, which is this one under another tuning. Only a practice range can, since a time must be set
    /// under one tuning throughout. Returns whether it did.
    pub fn retune(&mut self, course: &Arc<Course>) -> bool {
        let can_go_on = course.kind == CourseKind::Practice && course.text == self.course.text;
        if can_go_on {
            self.world.reload_level(course.level.clone());
            self.course = course.clone();
        }
        can_go_on
    }

    /// Runs one tick, with the player's command.
    pub fn step(&mut self, command: Command) {
        let buttons = command.held().set(Action::Cancel, false).set(Action::QuickTurn, false);
        if self.clock.is_none() && (buttons != ActionSet::NONE || command.wish_dir() != Vec3::zeros()) {
            self.clock = Some(Ticks::ZERO);
            self.ghost.record(&self.world, Ticks::ZERO);
        }
        let (from, was_finished) = (self.chest(), self.is_finished());
        self.step_world(command);
        self.update_recent_hits();
        if was_finished {
            self.since_finish.count_up();
        } else if let Some(clock) = &mut self.clock {
            clock.count_up();
            self.ghost.record(&self.world, *clock);
            self.update_goals(from);
        }
    }

    fn step_world(&mut self, command: Command) {
        if self.clock.is_some() && !self.is_finished() {
            for (launcher, charge) in self.course.launchers.iter().zip(&mut self.launcher_charges) {
                launcher.step(charge, &mut self.world, Self::PLAYER);
            }
        }
        let dummies = self.world.players()[1..].iter().zip(&self.course.dummies);
        let mut commands = vec![command];
        commands.extend(dummies.map(|(dummy, post)| dummy_command(dummy, post)));
        // A rival lets the player read the prompt first.
        if self.clock.is_some() {
            commands.resize(self.world.players().len(), Command::default());
            self.bots.write_commands(&self.world, &mut commands);
        }
        self.world.step(&commands);
    }

    fn update_goals(&mut self, from: Vec3) {
        for (goal, split) in self.course.goals.iter().zip(&mut self.splits) {
            if matches!(goal.kind, GoalKind::Smash(barrier) if self.world.terrain().is_barrier_open(barrier)) {
                *split = split.or(self.clock);
            }
        }
        self.too_slow = self.too_slow.map(|age| age + DT);
        let Some(index) = self.active_goal() else { return };
        let player = self.world.player(Self::PLAYER);
        let is_met = match self.course.goals[index].kind {
            GoalKind::Pass(gate) if gate.is_crossed(from, self.chest()) && player.is_alive() => {
                self.too_slow = (player.speed() < gate.min_speed).then_some(0.0);
                self.too_slow.is_none()
            }
            GoalKind::Do(deed, count) => {
                self.action_count += u32::from(deed.was_done(&self.world, Self::PLAYER));
                self.action_count >= count
            }
            GoalKind::Pass(_) | GoalKind::Smash(_) => false,
        };
        if is_met {
            (self.splits[index], self.action_count, self.has_overshot) = (self.clock, 0, false);
        } else if let [.., Goal { kind: GoalKind::Pass(finish), .. }] = &self.course.goals[index + 1..] {
            self.has_overshot ^= finish.is_crossed(from, self.chest());
        }
    }

    fn update_recent_hits(&mut self) {
        self.recent_hits.iter_mut().for_each(|impact| impact.age += DT);
        for event in self.world.events() {
            if let Event::Hit { attacker: Some(Self::PLAYER), kind, speed, damage, .. } = *event {
                self.recent_hits
                    .insert(0, HitReport { position: event.position(&self.world), kind, speed, damage, age: 0.0 });
            }
        }
        self.recent_hits.truncate(MAX_RECENT_HITS);
    }

    fn chest(&self) -> Vec3 {
        self.world.player(Self::PLAYER).chest(self.world.level().tuning())
    }

    /// The gate or move that would count now. They go in order; a target that still stands holds up only the last.
    pub fn active_goal(&self) -> Option<usize> {
        let (index, _) = self.remaining_goals().find(|(_, goal)| !matches!(goal.kind, GoalKind::Smash(_)))?;
        (index + 1 < self.splits.len() || self.remaining_goals().count() == 1).then_some(index)
    }

    /// Each goal that is still to be met, with its place in the course.
    pub fn remaining_goals(&self) -> impl Iterator<Item = (usize, &Goal)> {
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
    pub fn action_count(&self) -> u32 {
        self.action_count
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
    pub fn has_failed(&self) -> bool {
        !self.is_finished() && !self.course.has_rival && !self.world.player(Self::PLAYER).is_alive()
    }

    /// Each launcher, and how near it is to its next throw, from 0 to 1.
    pub fn launchers(&self) -> impl Iterator<Item = (&Launcher, f64)> {
        let charged = self.course.launchers.iter().zip(&self.launcher_charges);
        charged.map(|(launcher, charge)| (launcher, charge.seconds() / launcher.interval.seconds()))
    }

    /// The player's last few hits, the newest first.
    pub fn recent_hits(&self) -> &[HitReport] {
        &self.recent_hits
    }

    /// What there is to keep of it, once it is finished.
    pub fn record(&self) -> Option<CourseRecord> {
        let splits = self.splits.iter().copied().collect::<Option<Vec<_>>>().filter(|_| self.is_finished())?;
        Some(CourseRecord {
            rules: CourseRecord::RULES_VERSION,
            splits,
            ghost: self.ghost.clone(),
            course: self.course.text.clone(),
        })
    }
}
