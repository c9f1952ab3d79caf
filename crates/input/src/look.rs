//! Mouse look and stick look, with turn acceleration and aim-assist slowdown. The aim changes on each input and each
//! frame, not on ticks, so that it shows in the next frame.

use systemflare_core::math::{angle_between, inverse_lerp, smoothstep};
use systemflare_core::{Aim, Ticks, Vec3};
use systemflare_sim::{Player, World};

use crate::{MouseSettings, PadSettings};

/// From this tilt on the player is turning, not aiming: acceleration starts and slowdown ends.
const EDGE_TILT: f64 = 0.92;
/// Seconds at the edge after which acceleration starts, and is full. A flick is over before it starts.
const ACCELERATION_SECONDS: [f64; 2] = [0.25, 0.6];
/// Degrees between the crosshair and an enemy's body at which slowdown starts, and is full.
const SLOWDOWN_DEGREES: [f64; 2] = [6.0, 1.0];

#[derive(Debug, Clone, Copy)]
pub(crate) struct LookController {
    pub(crate) aim: Aim,
    pub(crate) quick_turn_time: Ticks,
    /// Seconds into a quick turn.
    quick_turn: Option<f64>,
    /// Whether a quick turn has moved the aim since the last command.
    quick_turned: bool,
    /// Seconds for which the stick has been at its edge.
    edge_time: f64,
    /// How close the crosshair is to an enemy, from 0 to 1.
    on_target: f64,
}

impl LookController {
    pub(crate) fn new(aim: Aim, quick_turn_time: Ticks) -> Self {
        Self { aim, quick_turn_time, quick_turn: None, quick_turned: false, edge_time: 0.0, on_target: 0.0 }
    }

    pub(crate) fn move_mouse(&mut self, [right, down]: [f64; 2], mouse: &MouseSettings) {
        if right.is_finite() && down.is_finite() {
            let up = if mouse.invert { down } else { -down };
            self.aim = self.aim.turned(-right * mouse.sensitivity, up * mouse.sensitivity);
        }
    }

    pub(crate) fn start_quick_turn(&mut self) {
        self.quick_turn.get_or_insert(0.0);
    }

    pub(crate) fn stop_quick_turn(&mut self) {
        self.quick_turn = None;
    }

    pub(crate) fn take_quick_turned(&mut self) -> bool {
        std::mem::take(&mut self.quick_turned)
    }

    pub(crate) fn update_aim_assist(&mut self, world: &World, me: &Player) {
        let tuning = world.level().tuning();
        let (eye, look) = (me.body().eye(tuning), self.aim.look());
        let nearness = |(center, radius): (Vec3, f64)| {
            let offset = center - eye;
            let degrees_off = (angle_between(offset, look) - radius / offset.norm()).to_degrees();
            let nearness = inverse_lerp(degrees_off, SLOWDOWN_DEGREES[0], SLOWDOWN_DEGREES[1]);
            (nearness > 0.0 && world.terrain().has_line_of_sight(eye, eye + offset)).then_some(nearness)
        };
        let rivals = world.players().iter().filter(|other| other.is_enemy_of(me) && other.is_alive());
        let rivals = rivals.map(|rival| (rival.chest(tuning), tuning.body.radius));
        let enemies = world.enemies().iter().map(|enemy| (enemy.position, enemy.radius(tuning)));
        self.on_target = rivals.chain(enemies).filter_map(nearness).fold(0.0, f64::max);
    }

    /// Applies `seconds` of stick look, and of any quick turn.
    pub(crate) fn update(&mut self, [right, up]: [f64; 2], seconds: f64, pad: &PadSettings) {
        let tilt = right.hypot(up);
        let (boost, slowdown) = if tilt >= EDGE_TILT {
            self.edge_time += seconds;
            (
                pad.acceleration
                    * inverse_lerp(self.edge_time - seconds / 2.0, ACCELERATION_SECONDS[0], ACCELERATION_SECONDS[1]),
                0.0,
            )
        } else {
            self.edge_time = 0.0;
            (0.0, pad.slowdown * self.on_target)
        };
        let response = tilt.powf(pad.curve - 1.0) * (1.0 - slowdown) * seconds;
        let up = if pad.invert { -up } else { up };
        self.aim = self.aim.turned(-right * response * pad.turn_speed * (1.0 + boost), up * response * pad.pitch_speed);

        if let Some(elapsed) = self.quick_turn {
            let length = self.quick_turn_time.seconds();
            let turned_by = |time| 180.0 * smoothstep(time, 0.0, length);
            self.aim = self.aim.turned(turned_by(elapsed + seconds) - turned_by(elapsed), 0.0);
            self.quick_turn = Some(elapsed + seconds).filter(|&elapsed| elapsed < length);
            self.quick_turned = true;
        }
    }
}
