//! Force feedback: turns one player's events and movement into pad motor levels.

use systemflare_core::math::inverse_lerp;
use systemflare_core::{DT, PlayerId, Speeds, Vec3, damp};
use systemflare_sim::{Event, PlayerState, World};

/// Below this a motor hums without turning.
const MIN_LEVEL: f64 = 0.04;

/// The levels of the strong and weak motors. Events raise them, and they decay.
#[derive(Debug, Clone, Copy, Default)]
pub struct Rumble([f64; 2]);

impl Rumble {
    /// Updates from the tick that `world` has just run.
    pub fn observe(&mut self, world: &World, me: PlayerId) {
        let (player, speeds) = (world.player(me), world.level().tuning().speeds());
        let impulses = world.events().iter().map(|&event| impulse(event, me, speeds));
        let sustained = match player.state() {
            PlayerState::Skid => [0.5, 0.3],
            PlayerState::Slide | PlayerState::Line => [0.0, 0.2 * intensity(player.speed(), speeds)],
            PlayerState::Ground | PlayerState::Air | PlayerState::Stunned | PlayerState::Dead => [0.0; 2],
        };
        self.0 = self.0.map(|level| damp(level, 10.0, DT));
        for [strong, weak] in impulses.chain([sustained]) {
            self.0 = [self.0[0].max(strong), self.0[1].max(weak)];
        }
    }

    /// The strong and weak motors, each from 0 to `strength`.
    pub fn levels(&self, strength: f64) -> [f64; 2] {
        self.0.map(|level| if level < MIN_LEVEL { 0.0 } else { level * strength })
    }
}

/// The levels that an event raises `me`'s motors to.
#[expect(clippy::wildcard_enum_match_arm, reason = "a filter: most events are not felt")]
fn impulse(event: Event, me: PlayerId, speeds: Speeds) -> [f64; 2] {
    match event {
        Event::Hit { attacker, .. } if attacker == Some(me) => [0.3, 0.8],
        _ if event.player() != Some(me) => [0.0; 2],
        Event::Hit { speed, .. } => [0.4 + 0.6 * intensity(speed, speeds), 0.5],
        Event::Death { .. } => [1.0; 2],
        Event::Land { speed, .. } | Event::Bump { speed, .. } => [intensity(speed, speeds), 0.0],
        Event::Throw { velocity, .. } => [0.5 * intensity(Vec3::from(velocity).norm(), speeds), 0.6],
        Event::Catch { .. } | Event::Turbo { .. } => [0.6, 0.4],
        Event::Trip { .. } => [0.8, 0.8],
        Event::Dash { .. } | Event::Hook { .. } | Event::Pickup { .. } | Event::Trick { .. } => [0.0, 0.45],
        _ => [0.0; 2],
    }
}

/// From 0 at Base to 1 at Terminal.
fn intensity(speed: f64, speeds: Speeds) -> f64 {
    inverse_lerp(speed, speeds.base, speeds.terminal)
}
