//! What is held on every device, as one command a tick.

use std::time::Duration;

use systemflare_core::{Aim, PlayerId, Tuning};
use systemflare_sim::{Action, ActionSet, Command, Event, Player, PlayerState, World};

use crate::latch::PressLatch;
use crate::look::LookController;
use crate::sticks::{Stick, Sticks};
use crate::{Control, InputAction, InputEvent, InputSettings};

/// The local player's hands.
#[derive(Debug, Clone)]
pub struct CommandBuilder {
    settings: InputSettings,
    /// Each control that is down, with each function that it is holding.
    down: Vec<(Control, InputAction)>,
    /// The functions that stay on until their next press.
    toggled: Vec<InputAction>,
    latch: PressLatch,
    sticks: Sticks,
    look: LookController,
    /// Whether the next command must say that its releases were forced.
    cancelled: bool,
}

impl CommandBuilder {
    /// Nothing held, looking along `aim`.
    pub fn new(settings: InputSettings, tuning: &Tuning, aim: Aim) -> Self {
        let (down, toggled, latch, sticks) = Default::default();
        Self {
            settings,
            down,
            toggled,
            latch,
            sticks,
            look: LookController::new(aim, tuning.view.turn_time),
            cancelled: false,
        }
    }

    /// Answers as `handling` says from now on.
    pub fn set_settings(&mut self, settings: InputSettings) {
        self.settings = settings;
    }

    /// Takes something that the player did.
    pub fn handle_input(&mut self, input: InputEvent) {
        match input {
            InputEvent::Press(control) => self.press(control),
            InputEvent::Release(control) => self.down.retain(|(down, _)| *down != control),
            InputEvent::MouseMotion(counts) => self.look.move_mouse(counts, &self.settings.mouse),
            InputEvent::Axis(pad, axis, value) => self.sticks.set(pad, axis, value),
            InputEvent::Disconnect => self.release_all(),
        }
    }

    fn press(&mut self, control: Control) {
        for function in self.settings.bindings.actions(control) {
            if self.down.contains(&(control, function)) {
                continue;
            }
            if self.toggled.contains(&function) {
                self.toggled.retain(|toggled| *toggled != function);
                continue;
            }
            match function {
                InputAction::QuickTurn => self.look.start_quick_turn(),
                _ if !self.is_held(function) => self.latch.press(function),
                _ => {}
            }
            self.down.push((control, function));
            self.toggled.extend(self.settings.toggles.is_toggle(function).then_some(function));
        }
    }

    /// Lets go of everything, in a way that fires nothing.
    pub fn release_all(&mut self) {
        self.down.clear();
        self.toggled.clear();
        self.sticks = Sticks::default();
        self.latch.clear_pending();
        self.look.stop_quick_turn();
        self.cancelled = true;
    }

    /// Turns the view by the sticks, for one frame.
    pub fn update(&mut self, elapsed: Duration) {
        let pad = &self.settings.pad;
        let stick = if pad.swap_sticks { Stick::Left } else { Stick::Right };
        self.look.update(self.sticks.tilt(stick, pad.look_dead_zone), elapsed.as_secs_f64(), pad);
    }

    /// The command for the next tick.
    pub fn build_command(&mut self) -> Command {
        let stick = if self.settings.pad.swap_sticks { Stick::Right } else { Stick::Left };
        let [stick_right, stick_forward] = self.sticks.tilt(stick, self.settings.pad.move_dead_zone);
        let functions = self.latch.take(self.down.iter().map(|(_, function)| *function).chain(self.toggled.clone()));
        let axis = |plus, minus| f64::from(functions.contains(&plus)) - f64::from(functions.contains(&minus));
        let movement = [
            stick_right + axis(InputAction::Right, InputAction::Left),
            stick_forward + axis(InputAction::Forward, InputAction::Back),
        ];
        let held: ActionSet = functions.iter().flat_map(|function| function.command_actions()).copied().collect();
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
        self.look.update_aim_assist(world, player);
        self.look.turn_time = world.level().tuning().view.turn_time;
        // Otherwise the next press would only switch off something that has already stopped.
        self.toggled.retain(|&function| self.latch.is_pending(function) || is_in_progress(function, player, world));
    }

    /// Where the player looks right now, which may be ahead of the last command.
    pub fn aim(&self) -> Aim {
        self.look.aim
    }

    /// Has the player look along `aim` from now on.
    pub fn set_aim(&mut self, aim: Aim) {
        self.look.aim = aim;
    }

    /// Whether `function` is on.
    pub fn is_held(&self, function: InputAction) -> bool {
        self.toggled.contains(&function) || self.down.iter().any(|(_, held)| *held == function)
    }
}

fn is_in_progress(function: InputAction, player: &Player, world: &World) -> bool {
    let tuning = world.level().tuning();
    match function {
        InputAction::Slide => match player.state() {
            PlayerState::Air | PlayerState::Line => true,
            state => state == PlayerState::Slide && player.speed() > tuning.speeds().base / 2.0,
        },
        InputAction::Hook => player.tether().is_some(),
        InputAction::Throw => player.is_winding_up(),
        InputAction::Rail => player.rail().charge(tuning).is_some(),
        _ => true,
    }
}
