//! What is held on every device, as one command a tick.

use std::collections::BTreeMap;
use std::time::Duration;

use gilrs::{Button, EventType};
use systemflare_core::tuning::Controls as Feel;
use systemflare_core::{Aim, Tuning};
use systemflare_sim::{Action, Actions, Command};

use crate::latch::Latch;
use crate::look::Look;
use crate::pads::{Sticks, live_tilt};
use crate::{Bindings, Control, Device, Function, MenuKey, PadId};

/// How far a stick goes before it counts as a press in a menu.
const MENU_TILT: f64 = 0.6;

/// The local player's hands.
#[derive(Debug, Clone)]
pub struct Controls {
    bindings: Bindings,
    feel: Feel,
    down: Vec<Control>,
    latch: Latch,
    sticks: BTreeMap<PadId, Sticks>,
    look: Look,
    device: Device,
    /// In a menu, presses reach only the menu.
    suspended: bool,
    /// Whether the next command must say that its releases were forced.
    cancelled: bool,
}

impl Controls {
    /// Nothing held, looking along `aim`.
    pub fn new(bindings: Bindings, tuning: &Tuning, aim: Aim) -> Self {
        let (feel, look) = (tuning.controls.clone(), Look::new(aim, tuning.view.turn_time));
        let (down, latch, sticks, device) = Default::default();
        Self { bindings, feel, down, latch, sticks, look, device, suspended: false, cancelled: false }
    }

    /// Takes a press, and returns what it would mean to a menu.
    pub fn press(&mut self, control: Control) -> Option<MenuKey> {
        self.device = control.device();
        if self.down.contains(&control) {
            return None;
        }
        if !self.suspended {
            self.down.push(control);
            for function in self.bindings.functions(control) {
                match function {
                    Function::QuickTurn => self.look.start_quick_turn(),
                    _ if self.controls_holding(function) == 1 => self.latch.press(function),
                    _ => {}
                }
            }
        }
        control.menu_key()
    }

    /// Takes a release.
    pub fn release(&mut self, control: Control) {
        self.down.retain(|down| *down != control);
    }

    /// Takes raw mouse motion, in counts.
    pub fn move_mouse(&mut self, right: f64, down: f64) {
        if !self.suspended {
            self.look.move_mouse(right, down, &self.feel);
        }
    }

    /// Takes an event from a pad, and returns what it would mean to a menu.
    pub fn pad_event(&mut self, pad: PadId, event: EventType) -> Option<MenuKey> {
        let is_trigger = |button| matches!(button, Button::LeftTrigger2 | Button::RightTrigger2);
        match event {
            EventType::ButtonPressed(button, _) if !is_trigger(button) => return self.press(Control::Pad(button)),
            EventType::ButtonReleased(button, _) if !is_trigger(button) => self.release(Control::Pad(button)),
            // A trigger lets go well short of where it pressed, so a resting finger does not chatter.
            EventType::ButtonChanged(button, travel, _) if is_trigger(button) => match f64::from(travel) {
                travel if travel >= self.feel.trigger_press => return self.press(Control::Pad(button)),
                travel if travel <= self.feel.trigger_press / 2.0 => self.release(Control::Pad(button)),
                _ => {}
            },
            EventType::AxisChanged(axis, value, _) => return self.tilt(pad, |sticks| sticks.set(axis, value)),
            EventType::Disconnected => self.release_all(),
            _ => {}
        }
        None
    }

    fn tilt(&mut self, pad: PadId, change: impl FnOnce(&mut Sticks)) -> Option<MenuKey> {
        let menu_key = |sticks: &Sticks| match sticks.left[1] {
            up if up > MENU_TILT => Some(MenuKey::Up),
            up if up < -MENU_TILT => Some(MenuKey::Down),
            _ => None,
        };
        let sticks = self.sticks.entry(pad).or_default();
        let before = menu_key(sticks);
        change(sticks);
        if [sticks.left, sticks.right].iter().any(|[right, up]| right.hypot(*up) > MENU_TILT) {
            self.device = Device::Pad;
        }
        menu_key(sticks).filter(|&key| Some(key) != before)
    }

    /// Lets go of everything, in a way that fires nothing.
    pub fn release_all(&mut self) {
        self.down.clear();
        self.sticks.clear();
        self.latch.forget_presses();
        self.look.stop_quick_turn();
        self.cancelled = true;
    }

    /// Hands the controls to a menu, or takes them back. Either way, everything is let go.
    pub fn set_suspended(&mut self, suspended: bool) {
        self.suspended = suspended;
        self.release_all();
    }

    /// Turns the view by the sticks, for one frame.
    pub fn advance(&mut self, elapsed: Duration) {
        if !self.suspended {
            self.look.advance(self.stick(|sticks| sticks.right), elapsed.as_secs_f64(), &self.feel);
        }
    }

    /// The command for the next tick.
    pub fn command(&mut self) -> Command {
        let [stick_right, stick_forward] = self.stick(|sticks| sticks.left);
        let functions = self.latch.take(self.down.iter().flat_map(|&control| self.bindings.functions(control)));
        let axis = |plus, minus| f64::from(functions.contains(&plus)) - f64::from(functions.contains(&minus));
        let movement = [
            stick_right + axis(Function::Right, Function::Left),
            stick_forward + axis(Function::Forward, Function::Back),
        ];
        let held: Actions = (functions.iter())
            .filter_map(|function| if let Function::Hold(action) = function { Some(*action) } else { None })
            .collect();
        let flagged = held
            .set(Action::QuickTurn, self.look.take_quick_turned())
            .set(Action::Cancel, std::mem::take(&mut self.cancelled));
        Command::new(self.look.aim, movement, flagged)
    }

    /// Where the player looks right now, which may be ahead of the last command.
    pub fn aim(&self) -> Aim {
        self.look.aim
    }

    /// Points the view, as at a respawn.
    pub fn set_aim(&mut self, aim: Aim) {
        self.look.aim = aim;
    }

    /// Whether any control for `function` is down.
    pub fn is_held(&self, function: Function) -> bool {
        self.controls_holding(function) > 0
    }

    /// What the player last touched.
    pub fn device(&self) -> Device {
        self.device
    }

    /// Which control does what.
    pub fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    fn controls_holding(&self, function: Function) -> usize {
        self.down.iter().filter(|&&control| self.bindings.functions(control).any(|bound| bound == function)).count()
    }

    /// The stronger tilt wins, so a pad that the system lists twice does not count twice.
    fn stick(&self, which: impl Fn(&Sticks) -> [f64; 2]) -> [f64; 2] {
        (self.sticks.values().map(|sticks| live_tilt(which(sticks), self.feel.stick_dead_zone)))
            .max_by(|a, b| a[0].hypot(a[1]).total_cmp(&b[0].hypot(b[1])))
            .unwrap_or_default()
    }
}
