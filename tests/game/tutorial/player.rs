//! A scripted person: they turn the view at a hand's pace, press buttons, and react late to timing cues.

use std::sync::Arc;

use systemflare_core::Aim;
use systemflare_core::{DT, Tuning, Vec3};
use systemflare_course::{Course, CourseRun, CueControl, CueVerb, built_in_courses};
use systemflare_sim::{Action, ActionSet, Command, Player};

/// Just too slow to wind up a throw, in degrees a second.
const TURN_RATE: f64 = 85.0;
const TAP_SECONDS: f64 = 0.08;

/// What is being played: a bare run, or the whole game.
pub(super) trait Seat {
    fn run(&self) -> &CourseRun;
    fn play_tick(&mut self, command: Command);
}

impl Seat for CourseRun {
    fn run(&self) -> &CourseRun {
        self
    }

    fn play_tick(&mut self, command: Command) {
        self.step(command);
        if self.has_failed() {
            *self = self.resumed();
        }
    }
}

pub(super) fn lesson(name: &str) -> Arc<Course> {
    let source = built_in_courses().find(|source| source.text().contains(&format!("name = \"{name}\""))).unwrap();
    Arc::new(Course::read(&source, &Tuning::default()).unwrap())
}

pub(super) struct ScriptedPlayer<'a> {
    seat: &'a mut dyn Seat,
    held: ActionSet,
    forward: f64,
    /// The seconds between a cue and their answer.
    reaction: f64,
}

impl<'a> ScriptedPlayer<'a> {
    pub(super) fn new(seat: &'a mut dyn Seat, reaction: f64) -> Self {
        Self { seat, held: ActionSet::NONE, forward: 0.0, reaction }
    }

    pub(super) fn run(&self) -> &CourseRun {
        self.seat.run()
    }

    pub(super) fn me(&self) -> Player {
        *self.run().world().player(CourseRun::PLAYER)
    }

    /// The index of the goal whose prompt is up.
    pub(super) fn goal(&self) -> Option<usize> {
        self.run().remaining_goals().next().map(|(index, _)| index)
    }

    /// The chest of the first dummy or rival.
    pub(super) fn enemy(&self) -> Vec3 {
        self.run().world().players()[1].chest(self.run().world().level().tuning())
    }

    fn tick(&mut self, [yaw, pitch]: [f64; 2]) {
        self.seat.play_tick(Command::new(self.me().aim().turned(yaw, pitch), [0.0, self.forward], self.held));
    }

    pub(super) fn wait(&mut self, seconds: f64) -> &mut Self {
        self.turn([0.0; 2], seconds)
    }

    /// Waits for `condition`, for at most `seconds`.
    pub(super) fn wait_for(&mut self, seconds: f64, condition: impl Fn(&Self) -> bool) -> &mut Self {
        for _ in 0..(seconds / DT) as u32 {
            if condition(self) {
                break;
            }
            self.tick([0.0; 2]);
        }
        self
    }

    pub(super) fn until_z(&mut self, z: f64) -> &mut Self {
        self.wait_for(15.0, |player| player.me().position().z <= z)
    }

    pub(super) fn walk(&mut self) -> &mut Self {
        self.forward = 1.0;
        self
    }

    pub(super) fn stop(&mut self) -> &mut Self {
        self.forward = 0.0;
        self
    }

    pub(super) fn hold(&mut self, action: Action) -> &mut Self {
        self.held = self.held.set(action, true);
        self
    }

    pub(super) fn release(&mut self, action: Action) -> &mut Self {
        self.held = self.held.set(action, false);
        self
    }

    pub(super) fn tap(&mut self, action: Action) -> &mut Self {
        self.hold(action).wait(TAP_SECONDS).release(action).wait(DT)
    }

    /// Turns left and up by these degrees.
    pub(super) fn turn(&mut self, degrees: [f64; 2], seconds: f64) -> &mut Self {
        let ticks = (seconds / DT).round() as u32;
        for _ in 0..ticks {
            self.tick(degrees.map(|degrees| degrees / f64::from(ticks)));
        }
        self
    }

    fn turn_to(&self, point: Vec3) -> [f64; 2] {
        let eye = self.me().body().eye(self.run().world().level().tuning());
        self.me().aim().delta_to(Aim::from_direction(point - eye))
    }

    /// Turns toward `point` for one tick, and returns whether the crosshair is on it.
    pub(super) fn track(&mut self, point: Vec3) -> bool {
        let turn = self.turn_to(point);
        let fraction = (TURN_RATE * DT / turn[0].hypot(turn[1])).min(1.0);
        self.tick(turn.map(|degrees| degrees * fraction));
        fraction == 1.0
    }

    pub(super) fn look_at(&mut self, point: impl Into<Vec3>) -> &mut Self {
        let point = point.into();
        (0..600).any(|_| self.track(point));
        self
    }

    /// Looks `degrees` to the left of `point`.
    pub(super) fn look_beside(&mut self, point: impl Into<Vec3>, degrees: f64) -> &mut Self {
        let [yaw, pitch] = self.turn_to(point.into());
        self.turn([yaw + degrees, pitch], (yaw + degrees).hypot(pitch) / TURN_RATE)
    }

    /// Keeps the crosshair on `point` until `condition` holds.
    pub(super) fn watch(&mut self, point: impl Into<Vec3>, condition: impl Fn(&Self) -> bool) -> &mut Self {
        let point = point.into();
        for _ in 0..15 * 120 {
            if condition(self) {
                break;
            }
            self.track(point);
        }
        self
    }

    /// Does what each timing cue says, late, until the goal is met, a hint comes up or `seconds` are over. While the
    /// hook is free, they keep the crosshair on any `target`.
    pub(super) fn follow_cues(&mut self, target: Option<Vec3>, seconds: f64) -> &mut Self {
        let start = (self.goal(), self.run().hint_count());
        let (mut answers, mut last_due, mut has_hooked) = (Vec::new(), None, false);
        for tick in 0..(seconds / DT) as u32 {
            if (self.goal(), self.run().hint_count()) != start {
                break;
            }
            let due = self.run().cue().filter(|cue| cue.is_due()).map(|cue| (cue.verb, cue.control));
            if let Some((verb, control)) = due.filter(|_| due != last_due) {
                let at = tick + (self.reaction / DT) as u32;
                answers.push((at, control, verb != CueVerb::Release));
                answers.extend((verb == CueVerb::Press).then_some((at + (TAP_SECONDS / DT) as u32, control, false)));
            }
            last_due = due;
            for &(_, control, is_down) in answers.iter().filter(|(at, ..)| *at == tick) {
                self.held = actions(control).iter().fold(self.held, |held, &action| held.set(action, is_down));
            }
            has_hooked |= self.me().tether().is_some();
            match target.filter(|_| !has_hooked) {
                Some(target) => _ = self.track(target),
                None => self.tick([0.0; 2]),
            }
        }
        self
    }

    /// Waits for the next cue to come due, and then for their reaction.
    pub(super) fn on_cue(&mut self) -> &mut Self {
        let reaction = self.reaction;
        self.wait_for(10.0, |player| player.run().cue().is_some_and(|cue| cue.is_due())).wait(reaction)
    }

    pub(super) fn fetch(&mut self, point: impl Into<Vec3>) -> &mut Self {
        self.look_at(point).tap(Action::Hook).wait(0.7)
    }

    /// Holds throw, and flicks `degrees` onto `point` in `seconds`.
    pub(super) fn wind_up(&mut self, point: impl Into<Vec3>, degrees: f64, seconds: f64) -> &mut Self {
        self.look_beside(point, degrees).hold(Action::Primary).wait(0.2).turn([-degrees, 0.0], seconds)
    }

    pub(super) fn shoot(&mut self, point: impl Into<Vec3>) -> &mut Self {
        self.look_at(point).hold(Action::Secondary).on_cue().release(Action::Secondary).wait(0.6)
    }

    /// Two dashes into a slide.
    pub(super) fn rush(&mut self) -> &mut Self {
        self.walk().wait(0.3).tap(Action::Dash).wait(0.1).tap(Action::Dash).hold(Action::Slide)
    }
}

fn actions(control: CueControl) -> &'static [Action] {
    match control {
        CueControl::Jump => &[Action::Jump],
        CueControl::Boost => &[Action::Catch, Action::Jump],
        CueControl::Slide => &[Action::Slide],
        CueControl::Dash => &[Action::Dash],
        CueControl::Hook => &[Action::Hook],
        CueControl::Throw => &[Action::Primary],
        CueControl::Rail => &[Action::Secondary],
        CueControl::Catch => &[Action::Catch],
        CueControl::Turbo => &[Action::Turbo],
    }
}
