//! What one player's hands should feel.

use systemflare_core::math::inverse_lerp;
use systemflare_core::{DT, PlayerId, Vec3, damp};
use systemflare_sim::{Event, PlayerState, World};

/// A motor does not turn below this, and only hums.
const MIN_LEVEL: f64 = 0.04;

/// The strength of a pad's heavy and light motor, as the game goes on.
#[derive(Debug, Clone, Copy, Default)]
pub struct Rumble([f64; 2]);

impl Rumble {
    /// Takes in the tick that `world` has just run.
    pub fn observe(&mut self, world: &World, me: PlayerId) {
        let (player, speeds) = (world.player(me), world.level().tuning().speeds());
        let force = |speed: f64| inverse_lerp(speed, speeds.base, speeds.terminal);
        let kicks = world.events().iter().map(|event| match *event {
            Event::Hit { attacker, .. } if attacker == Some(me) => [0.3, 0.8],
            _ if event.player() != Some(me) => [0.0; 2],
            Event::Hit { speed, .. } => [0.4 + 0.6 * force(speed), 0.5],
            Event::Death { .. } => [1.0; 2],
            Event::Land { speed, .. } | Event::Bump { speed, .. } => [force(speed), 0.0],
            Event::Throw { velocity, .. } => [0.5 * force(Vec3::from(velocity).norm()), 0.6],
            Event::Catch { .. } | Event::Turbo { .. } => [0.6, 0.4],
            Event::Trip { .. } => [0.8, 0.8],
            Event::Dash { .. } | Event::Hook { .. } | Event::Pickup { .. } | Event::Trick { .. } => [0.0, 0.45],
            _ => [0.0; 2],
        });
        let steady = match player.state() {
            PlayerState::Skid => [0.5, 0.3],
            PlayerState::Slide | PlayerState::Line => [0.0, 0.2 * force(player.speed())],
            _ => [0.0; 2],
        };
        let faded = self.0.map(|level| damp(level, 10.0, DT));
        self.0 = kicks.chain([steady]).fold(faded, |[heavy, light], kick| [heavy.max(kick[0]), light.max(kick[1])]);
    }

    /// The heavy and the light motor, each from 0 to `strength`.
    pub fn levels(&self, strength: f64) -> [f64; 2] {
        self.0.map(|level| if level < MIN_LEVEL { 0.0 } else { level * strength })
    }
}
