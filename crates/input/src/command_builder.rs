//! Builds a player's [`Command`] for each tick from input events, as Quake's client builds a `usercmd`.

use std::time::Duration;

use systemflare_core::{Aim, PlayerId, Tuning};
use systemflare_sim::{Action, ActionSet, Command, Event, Player, PlayerState, World};

use crate::latch::PressLatch;
use crate::look::LookController;
use crate::sticks::{Stick, Sticks};
use crate::{Control, DeviceKind, InputAction, InputEvent, InputKind, InputSettings};

/// One local player's input state: what is held or toggled, the sticks and the aim.
#[derive(Debug, Clone)]
pub struct CommandBuilder {
    settings: InputSettings,
    /// Each held control, with each action that it holds.
    down: Vec<(Control, InputAction)>,
    /// The actions that stay on until their next press.
    toggled: Vec<InputAction>,
    latch: PressLatch,
    sticks: Sticks,
    look: LookController,
    /// The player's [`Player::portal_turn`] when last seen. The aim includes it, and a command does not.
    portal_turn: f64,
    /// Whether the next command carries [`Action::Cancel`], so that its releases fire nothing.
    cancelled: bool,
}

impl CommandBuilder {
    pub fn new(settings: InputSettings, tuning: &Tuning, aim: Aim) -> Self {
        Self {
            settings,
            down: Vec::new(),
            toggled: Vec::new(),
            latch: PressLatch::default(),
            sticks: Sticks::default(),
            look: LookController::new(aim, tuning.view.turn_time),
            portal_turn: 0.0,
            cancelled: false,
        }
    }

    /// The same controls, for taking over a `player` whom portals may already have turned.
    #[must_use]
    pub fn for_player(self, player: &Player) -> Self {
        Self { portal_turn: player.portal_turn(), ..self }
    }

    pub fn set_settings(&mut self, settings: InputSettings) {
        self.settings = settings;
    }

    pub fn handle_input(&mut self, event: InputEvent) {
        if event.active_device() == Some(DeviceKind::Pad) {
            self.sticks.keep_only(event.device);
        }
        match event.kind {
            InputKind::Press(control) => self.press(control),
            InputKind::Release(control) => self.down.retain(|(down, _)| *down != control),
            InputKind::MouseMotion(counts) => self.look.move_mouse(counts, &self.settings.mouse),
            InputKind::Axis(axis, value) => self.sticks.set(event.device, axis, value),
            InputKind::Disconnect => self.release_all(),
        }
    }

    fn press(&mut self, control: Control) {
        for action in self.settings.bindings.actions(control) {
            if self.down.contains(&(control, action)) {
                continue;
            }
            if self.toggled.contains(&action) {
                self.toggled.retain(|toggled| *toggled != action);
                continue;
            }
            if action == InputAction::QuickTurn {
                self.look.start_quick_turn();
            } else if !self.is_held(action) {
                self.latch.press(action);
            }
            self.down.push((control, action));
            if self.settings.toggles.is_toggle(action) {
                self.toggled.push(action);
            }
        }
    }

    /// Releases everything without triggering the actions that fire on release.
    pub fn release_all(&mut self) {
        self.down.clear();
        self.toggled.clear();
        self.sticks = Sticks::default();
        self.latch.clear_pending();
        self.look.stop_quick_turn();
        self.cancelled = true;
    }

    /// Applies one frame of stick look and quick turn.
    pub fn update(&mut self, elapsed: Duration) {
        let pad = &self.settings.pad;
        let stick = if pad.swap_sticks { Stick::Left } else { Stick::Right };
        self.look.update(self.sticks.tilt(stick, pad.look_dead_zone), elapsed.as_secs_f64(), pad);
    }

    /// The command for the next tick. It consumes the latched presses.
    pub fn build_command(&mut self) -> Command {
        let stick = if self.settings.pad.swap_sticks { Stick::Right } else { Stick::Left };
        let [stick_right, stick_forward] = self.sticks.tilt(stick, self.settings.pad.move_dead_zone);
        let actions = self.latch.take(self.down.iter().map(|(_, action)| *action).chain(self.toggled.clone()));
        let axis = |plus, minus| f64::from(actions.contains(&plus)) - f64::from(actions.contains(&minus));
        let movement = [
            stick_right + axis(InputAction::Right, InputAction::Left),
            stick_forward + axis(InputAction::Forward, InputAction::Back),
        ];
        let held: ActionSet = actions.iter().flat_map(|action| action.command_actions()).copied().collect();
        let flagged = held
            .set(Action::QuickTurn, self.look.take_quick_turned())
            .set(Action::Cancel, std::mem::take(&mut self.cancelled));
        Command::new(self.look.aim.turned(-self.portal_turn, 0.0), movement, flagged)
    }

    /// Updates from the tick that `world` has just run: the aim after a portal or a respawn, aim assist, and toggles
    /// whose move has ended.
    pub fn observe(&mut self, world: &World, me: PlayerId) {
        let player = world.player(me);
        // From the state and not from an event, so that a portal that was predicted wrongly turns the view back.
        let turn = player.portal_turn() - std::mem::replace(&mut self.portal_turn, player.portal_turn());
        self.look.aim = self.look.aim.turned(turn, 0.0);
        if world.events().contains(&Event::Respawn { player: me }) {
            self.look.aim = player.aim();
        }
        self.look.update_aim_assist(world, player);
        self.look.quick_turn_time = world.level().tuning().view.turn_time;
        // Otherwise the next press would only switch off something that has already stopped.
        self.toggled.retain(|&action| self.latch.is_pending(action) || is_in_progress(action, player, world));
    }

    pub fn settings(&self) -> &InputSettings {
        &self.settings
    }

    /// The current aim, which may be newer than the last command's.
    pub fn aim(&self) -> Aim {
        self.look.aim
    }

    pub fn set_aim(&mut self, aim: Aim) {
        self.look.aim = aim;
    }

    /// Whether `action` is held or toggled on.
    pub fn is_held(&self, action: InputAction) -> bool {
        self.toggled.contains(&action) || self.down.iter().any(|(_, held)| *held == action)
    }
}

/// Whether the move that a toggled action started is still going on.
#[expect(clippy::wildcard_enum_match_arm, reason = "no other action can be toggled on and then end by itself")]
fn is_in_progress(action: InputAction, player: &Player, world: &World) -> bool {
    let tuning = world.level().tuning();
    match action {
        InputAction::Slide => match player.state() {
            PlayerState::Air | PlayerState::Line => true,
            PlayerState::Slide => player.speed() > tuning.speeds().base / 2.0,
            PlayerState::Ground | PlayerState::Skid | PlayerState::Stunned | PlayerState::Dead => false,
        },
        InputAction::Hook => player.tether().is_some(),
        InputAction::Throw => player.is_winding_up(),
        InputAction::Rail => player.rail().charge(tuning).is_some(),
        _ => true,
    }
}
