//! What is held on every device, as one command a tick.

use std::time::Duration;

use systemflare_core::{Aim, PlayerId, Tuning};
use systemflare_sim::{Action, Actions, Command, Event, Player, PlayerState, World};

use crate::latch::Latch;
use crate::look::Look;
use crate::sticks::{Stick, Sticks};
use crate::{Control, Function, Handling, Input};

/// The local player's hands.
#[derive(Debug, Clone)]
pub struct Controls {
    handling: Handling,
    /// Each control that is down, with each function that it is holding.
    down: Vec<(Control, Function)>,
    /// The functions that stay on until their next press.
    toggled: Vec<Function>,
    latch: Latch,
    sticks: Sticks,
    look: Look,
    /// Whether the next command must say that its releases were forced.
    cancelled: bool,
}

impl Controls {
    /// Nothing held, looking along `aim`.
    pub fn new(handling: Handling, tuning: &Tuning, aim: Aim) -> Self {
        let (down, toggled, latch, sticks) = Default::default();
        Self { handling, down, toggled, latch, sticks, look: Look::new(aim, tuning.view.turn_time), cancelled: false }
    }

    /// Answers as `handling` says from now on.
    pub fn set_handling(&mut self, handling: Handling) {
        self.handling = handling;
    }

    /// Takes something that the player did.
    pub fn take(&mut self, input: Input) {
        match input {
            Input::Press(control) => self.press(control),
            Input::Release(control) => self.down.retain(|(down, _)| *down != control),
            Input::Motion(counts) => self.look.move_mouse(counts, &self.handling.mouse),
            Input::Tilt(pad, axis, value) => self.sticks.set(pad, axis, value),
            Input::Unplug => self.release_all(),
        }
    }

    fn press(&mut self, control: Control) {
        for function in self.handling.bindings.functions(control) {
            if self.down.contains(&(control, function)) {
                continue;
            }
            if self.toggled.contains(&function) {
                self.toggled.retain(|toggled| *toggled != function);
                continue;
            }
            match function {
                Function::QuickTurn => self.look.start_quick_turn(),
                _ if !self.is_held(function) => self.latch.press(function),
                _ => {}
            }
            self.down.push((control, function));
            self.toggled.extend(self.handling.toggles.covers(function).then_some(function));
        }
    }

    /// Lets go of everything, in a way that fires nothing.
    pub fn release_all(&mut self) {
        self.down.clear();
        self.toggled.clear();
        self.sticks = Sticks::default();
        self.latch.forget_presses();
        self.look.stop_quick_turn();
        self.cancelled = true;
    }

    /// Turns the view by the sticks, for one frame.
    pub fn advance(&mut self, elapsed: Duration) {
        let pad = &self.handling.pad;
        let stick = if pad.swap_sticks { Stick::Left } else { Stick::Right };
        self.look.advance(self.sticks.tilt(stick, pad.look_dead_zone), elapsed.as_secs_f64(), pad);
    }

    /// The command for the next tick.
    pub fn command(&mut self) -> Command {
        let stick = if self.handling.pad.swap_sticks { Stick::Right } else { Stick::Left };
        let [stick_right, stick_forward] = self.sticks.tilt(stick, self.handling.pad.move_dead_zone);
        let functions = self.latch.take(self.down.iter().map(|(_, function)| *function).chain(self.toggled.clone()));
        let axis = |plus, minus| f64::from(functions.contains(&plus)) - f64::from(functions.contains(&minus));
        let movement = [
            stick_right + axis(Function::Right, Function::Left),
            stick_forward + axis(Function::Forward, Function::Back),
        ];
        let held: Actions = functions.iter().flat_map(|function| function.actions()).copied().collect();
        let flagged = held
            .set(Action::QuickTurn, self.look.take_quick_turned())
            .set(Action::Cancel, std::mem::take(&mut self.cancelled));
        Command::new(self.look.aim, movement, flagged)
    }

    /// Takes in the tick that `world` has just run for `me`.
    pub fn observe(&mut self, world: &World, me: PlayerId) {
        let player = world.player(me);
        if world.events().contains(&Event::Respawn { player: me }) {
            self.look.aim = player.aim();
        }
        self.look.find_targets(world, player);
        self.look.turn_time = world.level().tuning().view.turn_time;
        // Otherwise the next press would only switch off something that has already stopped.
        self.toggled.retain(|&function| self.latch.is_waiting(function) || is_going_on(function, player, world));
    }

    /// Where the player looks right now, which may be ahead of the last command.
    pub fn aim(&self) -> Aim {
        self.look.aim
    }

    /// Has the player look along `aim` from now on.
    pub fn turn_to(&mut self, aim: Aim) {
        self.look.aim = aim;
    }

    /// Whether `function` is on.
    pub fn is_held(&self, function: Function) -> bool {
        self.toggled.contains(&function) || self.down.iter().any(|(_, held)| *held == function)
    }
}

fn is_going_on(function: Function, player: &Player, world: &World) -> bool {
    let tuning = world.level().tuning();
    match function {
        Function::Slide => match player.state() {
            PlayerState::Air | PlayerState::Line => true,
            state => state == PlayerState::Slide && player.speed() > tuning.speeds().base / 2.0,
        },
        Function::Hook => player.tether().is_some(),
        Function::Throw => player.is_winding_up(),
        Function::Rail => player.rail().charge(tuning).is_some(),
        _ => true,
    }
}
