//! One player.

use serde::Serialize;
use systemflare_arena::Spawn;
use systemflare_core::{Aim, Frame, PlayerId, Ticks, Tuning, Vec3};
use systemflare_physics::{Button, Intent, Mover, Stance};

use crate::{Action, Actions, Command, Cues, Event, Level};

/// How a player enters the world.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct PlayerStart {
    /// The feet.
    pub position: Vec3,
    /// In AU per second.
    pub velocity: Vec3,
    /// Where they look.
    pub aim: Aim,
    /// Their build.
    pub frame: Frame,
}

impl From<&Spawn> for PlayerStart {
    fn from(spawn: &Spawn) -> Self {
        Self { position: spawn.position, aim: Aim::new(spawn.yaw, 0.0), ..Self::default() }
    }
}

/// What a player is doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PlayerState {
    /// On foot.
    Ground,
    /// Off the ground.
    Air,
    /// Sliding.
    Slide,
    /// Out of play.
    Dead,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Life {
    Alive,
    Dead { for_ticks: Ticks },
}

/// One player: small plain data, cheap to copy.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Player {
    id: PlayerId,
    body: Mover,
    aim: Aim,
    /// What was down on the last tick, to tell a press from a hold.
    held: Actions,
    health: f64,
    pub(crate) life: Life,
}

impl Player {
    pub(crate) fn new(id: PlayerId, start: PlayerStart, level: &Level) -> Self {
        Self {
            id,
            body: Mover::new(start.position, start.velocity, start.frame, &level.terrain, &level.tuning),
            aim: start.aim,
            held: Actions::NONE,
            health: level.tuning.body.health,
            life: Life::Alive,
        }
    }

    pub(crate) fn step(&mut self, command: &Command, level: &Level, events: &mut Vec<Event>) {
        let (before, now) = (std::mem::replace(&mut self.held, command.held()), command.held());
        self.aim = command.aim();
        if let Life::Dead { for_ticks } = &mut self.life {
            for_ticks.0 = for_ticks.0.saturating_add(1);
            return;
        }
        let button = |action| match (before.contains(action), now.contains(action)) {
            (_, false) => Button::Up,
            (false, true) => Button::Pressed,
            (true, true) => Button::Held,
        };
        let intent = Intent {
            aim: self.aim,
            wish: command.wish(),
            jump: button(Action::Jump),
            slide: button(Action::Slide),
            dash: button(Action::Dash),
            hook: button(Action::Hook),
            cancel: now.contains(Action::Cancel),
        };
        self.body.step(&intent, &level.terrain, &level.tuning, &mut |done| events.push(Event::of_move(self.id, done)));
    }

    pub(crate) fn die(&mut self, level: &Level) {
        self.body = Mover::new(self.position(), Vec3::zeros(), self.body.frame(), &level.terrain, &level.tuning);
        self.health = 0.0;
        self.life = Life::Dead { for_ticks: Ticks::ZERO };
    }

    pub(crate) fn respawn(&mut self, spawn: &Spawn, level: &Level) {
        let start = PlayerStart { frame: self.body.frame(), ..spawn.into() };
        *self = Self { held: self.held, ..Self::new(self.id, start, level) };
    }

    /// Who this is.
    pub fn id(&self) -> PlayerId {
        self.id
    }

    /// The body: its eye, rope, dash charges and so on.
    pub fn body(&self) -> &Mover {
        &self.body
    }

    /// The feet.
    pub fn position(&self) -> Vec3 {
        self.body.position()
    }

    /// In AU per second.
    pub fn velocity(&self) -> Vec3 {
        self.body.velocity()
    }

    /// On all three axes together.
    pub fn speed(&self) -> f64 {
        self.velocity().norm()
    }

    /// Where they look.
    pub fn aim(&self) -> Aim {
        self.aim
    }

    /// 0 when dead.
    pub fn health(&self) -> f64 {
        self.health
    }

    /// Whether they are in play.
    pub fn is_alive(&self) -> bool {
        self.life == Life::Alive
    }

    /// What they are doing.
    pub fn state(&self) -> PlayerState {
        match self.body.stance() {
            _ if !self.is_alive() => PlayerState::Dead,
            Stance::Ground => PlayerState::Ground,
            Stance::Air => PlayerState::Air,
            Stance::Slide => PlayerState::Slide,
        }
    }

    /// What their screen should show.
    pub fn cues(&self, tuning: &Tuning) -> Cues {
        if self.is_alive() { Cues::at_speed(self.speed(), tuning) } else { Cues { monochrome: 1.0, ..Cues::default() } }
    }
}
