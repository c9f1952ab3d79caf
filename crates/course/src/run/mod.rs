//! One attempt at a course: its match, its clock, its split times and its ghost.

mod checkpoint;
mod lesson;

use std::sync::Arc;

pub use checkpoint::{Checkpoint, Practice};
use systemflare_bots::Match;
use systemflare_core::{DT, PlayerId, Seed, Skill, Ticks, Vec3};
use systemflare_sim::{Action, ActionSet, Command, Event, HitKind, Mode, PlayerStart, PredictedWorld, World};

use crate::coach::Coach;
use crate::cue::CueTracker;
use crate::mistakes::MistakeDetector;
use crate::practice::dummy_command;
use crate::record_name::tuning_changes;
use crate::{Course, CourseKind, CourseRecord, Ghost, Goal, GoalKind, Launcher};

const MAX_RECENT_HITS: usize = 5;

/// A hit that the player dealt.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct HitReport {
    /// Where the victim was.
    pub position: Vec3,
    pub kind: HitKind,
    /// In AU per second.
    pub speed: f64,
    pub damage: f64,
    /// In seconds.
    pub age: f64,
}

/// A match, and the player's progress through a course's goals in it.
pub struct CourseRun {
    course: Arc<Course>,
    game: Match,
    /// What is shown in place of the match's world, in a replay.
    recorded_world: Option<Box<PredictedWorld>>,
    /// A rival who has yet to get their bot. They stand still until the clock starts, so the prompt can be read.
    waiting_rival: Option<PlayerId>,
    /// `None` until the player first moves.
    clock: Option<Ticks>,
    /// When each goal was met.
    splits: Vec<Option<Ticks>>,
    /// How often the active goal's action has been performed.
    action_count: u32,
    /// Seconds since the active gate was crossed too slowly.
    since_too_slow: Option<f64>,
    /// Whether the player has crossed the finish with an earlier goal unmet, and has not crossed back.
    has_overshot: bool,
    since_finish: Ticks,
    launcher_charges: Vec<Ticks>,
    recent_hits: Vec<HitReport>,
    ghost: Ghost,
    detector: MistakeDetector,
    coach: Coach,
    cues: CueTracker,
    practice: Option<Practice>,
}

impl CourseRun {
    pub const PLAYER: PlayerId = PlayerId(0);

    /// Every run of a course starts in the same state. The clock waits for the player's first input.
    pub fn new(course: Arc<Course>) -> Self {
        Self::starting_at((&course.start).into(), course)
    }

    fn starting_at(start: PlayerStart, course: Arc<Course>) -> Self {
        let targets = || {
            course
                .goals
                .iter()
                .filter_map(|goal| if let GoalKind::Dummy(dummy) = goal.kind { Some(dummy) } else { None })
        };
        let respawns = course.has_rival || (!course.dummies.is_empty() && targets().next().is_none());
        let mode = if respawns { Mode::Roam } else { Mode::Scenario };
        let mut game = Match::new(course.level.clone(), mode, Seed::default());
        for start in [start].into_iter().chain(course.dummies.iter().map(PlayerStart::from)) {
            game.world_mut().add_player(start);
        }
        for target in targets() {
            game.world_mut().set_health(target.player, target.health(course.level.tuning()));
        }
        let waiting_rival = course.has_rival.then(|| {
            game.preload_nav_grid();
            game.world_mut().spawn_player()
        });
        Self {
            game,
            recorded_world: None,
            waiting_rival,
            clock: None,
            splits: vec![None; course.goals.len()],
            action_count: 0,
            since_too_slow: None,
            has_overshot: false,
            since_finish: Ticks::ZERO,
            launcher_charges: vec![Ticks::ZERO; course.launchers.len()],
            recent_hits: Vec::new(),
            ghost: Ghost::default(),
            detector: MistakeDetector::default(),
            coach: Coach::default(),
            cues: CueTracker::default(),
            practice: None,
            course,
        }
    }

    /// Gives the player a name and a colour, which are only for display.
    pub fn label_player(&mut self, name: Option<&str>, accent: Option<u8>) {
        self.game.world_mut().set_name(Self::PLAYER, name);
        self.game.world_mut().set_accent(Self::PLAYER, accent);
    }

    /// Continues in `course`, which is this one under another tuning, and returns whether it could. Only a practice
    /// range can, since a time must be set under one tuning throughout.
    pub fn retune(&mut self, course: &Arc<Course>) -> bool {
        let can_continue = course.kind == CourseKind::Practice && course.text == self.course.text;
        if can_continue {
            self.game.world_mut().reload_level(course.level.clone());
            self.course = course.clone();
        }
        can_continue
    }

    /// Shows a moment of a recorded run that met its goals at `splits`, `clock` after its start. It is for display, and
    /// not for stepping.
    pub fn show_recorded(&mut self, world: PredictedWorld, clock: Ticks, splits: &[Ticks]) {
        let time = splits.iter().copied().max().unwrap_or_default();
        self.recorded_world = Some(Box::new(world));
        self.clock = Some(clock.min(time));
        self.since_finish = Ticks(clock.0.saturating_sub(time.0));
        for (shown, &split) in self.splits.iter_mut().zip(splits) {
            *shown = (split <= clock).then_some(split);
        }
    }

    pub fn step(&mut self, command: Command) {
        let buttons = command.held().set(Action::Cancel, false).set(Action::QuickTurn, false);
        let has_buttons = buttons != ActionSet::NONE;
        let admitted = self.practice.as_mut().map_or(Some(command), |practice| practice.admit(command, has_buttons));
        let Some(command) = admitted else { return };
        if self.clock.is_none() && (has_buttons || command.wish_dir() != Vec3::zeros()) {
            self.start_clock();
        }
        if let Some(rival) = self.waiting_rival.take_if(|_| self.clock.is_some()) {
            self.game.add_bot(rival, Skill::Easy);
        }
        let (from, was_finished) = (self.chest(), self.is_finished());
        let (before, progress) = (*self.world().player(Self::PLAYER), self.progress());
        self.step_world(command);
        self.update_recent_hits();
        if was_finished {
            self.since_finish.count_up();
        } else if let Some(clock) = &mut self.clock {
            clock.count_up();
            self.ghost.record(self.game.world(), Self::PLAYER, *clock);
            let (had_overshot, player) = (self.has_overshot, self.world().player(Self::PLAYER));
            // The jump between a portal's ends crosses no gate.
            let after_portal = self.chest() + player.moved_from() - player.position();
            self.update_goals(if player.teleports() == before.teleports() { from } else { after_portal });
            if self.course.kind == CourseKind::Lesson {
                self.update_coach(&before, self.progress() != progress, self.has_overshot && !had_overshot);
            }
        }
    }

    fn start_clock(&mut self) {
        self.clock = Some(Ticks::ZERO);
        self.ghost.record(self.game.world(), Self::PLAYER, Ticks::ZERO);
    }

    fn step_world(&mut self, command: Command) {
        if self.clock.is_some() && !self.is_finished() {
            for (launcher, charge) in self.course.launchers.iter().zip(&mut self.launcher_charges) {
                launcher.step(charge, self.game.world_mut(), Self::PLAYER);
            }
        }
        let world = self.game.world();
        let dummies = world.players()[1..].iter().zip(&self.course.dummies);
        let mut commands = vec![(Self::PLAYER, command)];
        commands.extend(dummies.map(|(dummy, post)| (dummy.id(), dummy.unturned(dummy_command(dummy, post)))));
        commands.extend(self.waiting_rival.map(|rival| (rival, Command::idle(world.player(rival).aim()))));
        self.game.step(commands);
    }

    /// `from` is where the player's chest was before the tick.
    fn update_goals(&mut self, from: Vec3) {
        for (goal, split) in self.course.goals.iter().zip(&mut self.splits) {
            if goal.kind.is_down(self.game.world()) {
                *split = split.or(self.clock);
            }
        }
        self.since_too_slow = self.since_too_slow.map(|age| age + DT);
        let Some(index) = self.active_goal() else { return };
        let player = self.game.world().player(Self::PLAYER);
        let is_met = match self.course.goals[index].kind {
            GoalKind::Pass(gate) if gate.is_crossed(from, self.chest()) && player.is_alive() => {
                self.since_too_slow = (player.speed() < gate.min_speed).then_some(0.0);
                self.since_too_slow.is_none()
            }
            GoalKind::Do(action, count) => {
                self.action_count += u32::from(action.was_done(self.game.world(), Self::PLAYER));
                self.action_count >= count
            }
            GoalKind::Pass(_) | GoalKind::Smash(_) | GoalKind::Dummy(_) => false,
        };
        if is_met {
            (self.splits[index], self.action_count, self.has_overshot) = (self.clock, 0, false);
        } else if let [.., Goal { kind: GoalKind::Pass(finish), .. }] = &self.course.goals[index + 1..] {
            self.has_overshot ^= finish.is_crossed(from, self.chest());
        }
    }

    fn update_recent_hits(&mut self) {
        for hit in &mut self.recent_hits {
            hit.age += DT;
        }
        for event in self.game.world().events() {
            if let Event::Hit { attacker: Some(Self::PLAYER), kind, speed, damage, .. } = *event {
                self.recent_hits.insert(
                    0,
                    HitReport { position: event.position(self.game.world()), kind, speed, damage, age: 0.0 },
                );
            }
        }
        self.recent_hits.truncate(MAX_RECENT_HITS);
    }

    fn chest(&self) -> Vec3 {
        self.game.world().player(Self::PLAYER).chest(self.game.world().level().tuning())
    }

    /// The index of the gate or action that counts now. These go in order. Targets may be met at any time,
    /// but all before the last goal.
    pub fn active_goal(&self) -> Option<usize> {
        let (index, _) = self.remaining_goals().find(|(_, goal)| !goal.kind.is_target())?;
        (index + 1 < self.splits.len() || self.remaining_goals().count() == 1).then_some(index)
    }

    /// With the index of each in the course's goals.
    pub fn remaining_goals(&self) -> impl Iterator<Item = (usize, &Goal)> {
        self.course.goals.iter().enumerate().filter(|(index, _)| self.splits[*index].is_none())
    }

    pub fn course(&self) -> &Arc<Course> {
        &self.course
    }

    pub fn world(&self) -> &World {
        self.recorded_world.as_deref().map_or(self.game.world(), |recorded| recorded)
    }

    /// Ticks from the player's first input to now, or to the finish. `None` before that input.
    pub fn clock(&self) -> Option<Ticks> {
        self.clock
    }

    /// `None` unless it started from a [`Checkpoint`].
    pub fn practice(&self) -> Option<Practice> {
        self.practice
    }

    /// The time at which each goal was met.
    pub fn splits(&self) -> &[Option<Ticks>] {
        &self.splits
    }

    /// How often the active goal's action has been performed.
    pub fn action_count(&self) -> u32 {
        self.action_count
    }

    /// Seconds since the active gate was crossed too slowly, if it was.
    pub fn too_slow(&self) -> Option<f64> {
        self.since_too_slow
    }

    /// Whether the player is past the finish with an earlier goal still to meet.
    pub fn has_overshot(&self) -> bool {
        self.has_overshot
    }

    pub fn is_finished(&self) -> bool {
        !self.splits.is_empty() && self.splits.iter().all(Option::is_some)
    }

    pub fn since_finish(&self) -> Option<Ticks> {
        self.is_finished().then_some(self.since_finish)
    }

    /// Whether the player has died or used up a lesson's run-up, and must restart. Against a rival they respawn instead.
    pub fn has_failed(&self) -> bool {
        let is_dead = !self.course.has_rival && !self.game.world().player(Self::PLAYER).is_alive();
        !self.is_finished() && (is_dead || self.coach.is_retry_due())
    }

    /// Each launcher, with its progress toward the next throw from 0 to 1.
    pub fn launchers(&self) -> impl Iterator<Item = (&Launcher, f64)> {
        let charged = self.course.launchers.iter().zip(&self.launcher_charges);
        charged.map(|(launcher, charge)| (launcher, charge.seconds() / launcher.interval.seconds()))
    }

    /// The newest first.
    pub fn recent_hits(&self) -> &[HitReport] {
        &self.recent_hits
    }

    /// The run so far, and the latest moment of it that can be drawn, `alpha` of the way through the last tick. `None`
    /// unless the clock is running.
    pub fn live_ghost(&self, alpha: f64) -> Option<(&Ghost, f64)> {
        let clock = self.clock.filter(|_| !self.is_finished())?;
        Some((&self.ghost, clock.seconds() - Ghost::FRAME_SECONDS - (1.0 - alpha) * DT))
    }

    /// `None` until it is finished, and for practice.
    pub fn record(&self) -> Option<CourseRecord> {
        let counts = self.is_finished() && self.practice.is_none();
        let splits = counts.then(|| self.splits.iter().copied().collect::<Option<Vec<_>>>())??;
        Some(CourseRecord {
            rules: CourseRecord::RULES_VERSION,
            runner: None,
            tuning: Some(tuning_changes(self.course.level.tuning())),
            splits,
            ghost: self.ghost.clone(),
            course: self.course.text.clone(),
        })
    }
}
