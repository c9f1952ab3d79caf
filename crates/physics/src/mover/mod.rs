//! The kinematic character controller: a player's movement state, and the tick that advances it.
//!
//! Like Quake's `Pmove`, [`Mover::step`] is a deterministic function of a small state and one tick's input, so the
//! server and client-side prediction run the same code. The submodules add one mechanic each to [`Mover`].

mod air;
mod boost;
mod collide;
mod dash;
mod event;
mod ground;
mod input;
mod jump;
mod jump_arc;
mod rope;
mod rope_wear;
mod speed_decay;
mod speed_line;
mod steering;
mod support;
mod transit;
mod turbo;
mod visible_state;
mod wedge;

use air::AirState;
pub use event::MoveEvent;
pub use input::{ButtonState, MoveInput, Traction};
use rope_wear::RopeWear;
use serde::{Deserialize, Serialize};
use speed_decay::SpeedDecay;
use speed_line::LineRide;
use systemflare_core::math::{UP, angle_between, reject};
use systemflare_core::{BodyClass, Ticks, Tuning, Vec3};
use turbo::TurboState;
pub use visible_state::MoverVisibleState;

use crate::{Capsule, Terrain};

/// The movement mode, as other crates see it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Stance {
    #[default]
    Ground,
    Air,
    /// Crouched on the ground.
    Slide,
    /// Riding a speed line.
    Line,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
enum GroundState {
    Ground { normal: Vec3 },
    Air(AirState),
}

/// A player's movement state: everything that carries over from one tick to the next.
///
/// Snapshots serialise it, so its layout is part of the network protocol.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    position: Vec3,
    velocity: Vec3,
    body_class: BodyClass,
    ground_state: GroundState,
    crouched: bool,
    /// While this runs, ground speed above the run limit does not bleed off.
    bleed_grace: Ticks,
    /// While this runs, a jump press waits for the ground.
    jump_buffer: Ticks,
    /// Ticks until every dash charge is back, at a recharge rate of 1.
    dash_recharge: f64,
    /// The world point that the rope is attached to.
    anchor: Option<Vec3>,
    rope_wear: RopeWear,
    speed_decay: SpeedDecay,
    /// The part of the speed that is a boost jump's bonus and has yet to fade.
    boost_speed: f64,
    turbo: TurboState,
    line_ride: Option<LineRide>,
    /// While this runs, a speed line cannot be grabbed.
    regrab_cooldown: Ticks,
}

/// What every stage of one [`Mover::step`] needs.
struct MoveContext<'a> {
    input: &'a MoveInput,
    terrain: &'a Terrain,
    tuning: &'a Tuning,
    on_event: &'a mut dyn FnMut(MoveEvent),
}

impl MoveContext<'_> {
    fn emit(&mut self, event: MoveEvent) {
        (self.on_event)(event);
    }
}

impl Mover {
    /// A mover with its feet at `position`, or at the nearest clear place, and its speed clamped to Terminal.
    pub fn new(position: Vec3, velocity: Vec3, body_class: BodyClass, terrain: &Terrain, tuning: &Tuning) -> Self {
        let mut mover = Self {
            position,
            velocity: velocity.cap_magnitude(tuning.terminal),
            body_class,
            ground_state: GroundState::Air(AirState::default()),
            crouched: false,
            bleed_grace: tuning.carry.grace,
            jump_buffer: Ticks::ZERO,
            dash_recharge: 0.0,
            anchor: None,
            rope_wear: RopeWear::default(),
            speed_decay: SpeedDecay::default(),
            boost_speed: 0.0,
            turbo: TurboState::default(),
            line_ride: None,
            regrab_cooldown: Ticks::ZERO,
        };
        mover.position = terrain.depenetrate(mover.capsule(tuning)).feet;
        mover.snap_to_floor(terrain, tuning);
        mover
    }

    /// Runs one tick, and passes each event to `on_event`.
    pub fn step(&mut self, input: &MoveInput, terrain: &Terrain, tuning: &Tuning, on_event: &mut dyn FnMut(MoveEvent)) {
        let ctx = &mut MoveContext { input, terrain, tuning, on_event };
        self.update_line_exit(ctx);
        self.update_turbo(ctx);
        self.update_dash(ctx);
        self.update_jump(ctx);
        self.update_crouch(ctx);
        self.update_rope_recovery(tuning);
        if self.line_move(ctx) {
            self.update_speed_decay(tuning);
            return;
        }
        self.fade_boost(tuning);

        let was_grounded = self.is_grounded();
        let start_velocity = self.accelerate(ctx);
        // Trapezoidal integration: the mean of the two velocities covers exactly v dt + a dt² / 2.
        self.slide_move((start_velocity + self.velocity) / 2.0, ctx);
        if was_grounded && self.is_grounded() {
            self.apply_friction(ctx);
        }
        self.update_speed_decay(tuning);
        // Again, since the move may have landed or left the ground.
        self.update_crouch(ctx);
        // Every gain is already eased into Terminal; this only catches rounding error.
        self.velocity = self.velocity.cap_magnitude(tuning.terminal);
    }

    /// Applies this tick's forces by movement mode. Returns the velocity at the start of the tick, as each mode does.
    fn accelerate(&mut self, ctx: &mut MoveContext) -> Vec3 {
        match (self.anchor, self.ground_state) {
            (Some(anchor), _) => self.rope_move(anchor, ctx),
            _ if ctx.input.is_dragged() => self.passive_move(self.steered_velocity(ctx), ctx),
            _ if self.is_braking() => self.brake_move(ctx),
            (None, GroundState::Air(air)) => self.air_move(air, ctx),
            (None, GroundState::Ground { normal }) if self.crouched => self.crouch_slide(normal, ctx),
            (None, GroundState::Ground { normal }) => self.ground_move(normal, ctx),
        }
    }

    /// Overrides the velocity, clamped to Terminal. Ends a jump, and leaves the ground if it points away from it.
    pub fn set_velocity(&mut self, velocity: Vec3, tuning: &Tuning) {
        // A rider who is only slowed, such as by breaking a barrier, stays on the speed line.
        if angle_between(velocity, self.velocity) > 1e-6 {
            self.leave_line(tuning);
        }
        self.velocity = velocity.cap_magnitude(tuning.terminal);
        self.boost_speed = 0.0;
        match self.floor_normal() {
            Some(floor) if self.velocity.dot(&floor) <= 1e-9 => self.velocity = reject(self.velocity, floor),
            _ => self.ground_state = GroundState::Air(AirState::default()),
        }
    }

    /// A copy moved by `offset`, ignoring collision.
    #[must_use]
    pub fn translated(self, offset: Vec3) -> Self {
        Self { position: self.position + offset, ..self }
    }

    /// Whether its indices into `terrain` are in range. Check a deserialised mover with this before stepping it.
    pub fn is_valid_for(&self, terrain: &Terrain) -> bool {
        self.line_ride.is_none_or(|ride| ride.line < terrain.speed_lines().len())
    }

    fn is_grounded(&self) -> bool {
        self.floor_normal().is_some()
    }

    /// `None` in the air.
    fn floor_normal(&self) -> Option<Vec3> {
        match self.ground_state {
            GroundState::Ground { normal } => Some(normal),
            GroundState::Air(_) => None,
        }
    }

    /// The position of the feet.
    pub fn position(&self) -> Vec3 {
        self.position
    }

    /// In AU per second.
    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    pub fn body_class(&self) -> BodyClass {
        self.body_class
    }

    pub fn stance(&self) -> Stance {
        match self.ground_state {
            _ if self.line_ride.is_some() => Stance::Line,
            GroundState::Air(_) => Stance::Air,
            GroundState::Ground { .. } if self.crouched => Stance::Slide,
            GroundState::Ground { .. } => Stance::Ground,
        }
    }

    /// The collision shape, which is shorter when crouched.
    pub fn capsule(&self, tuning: &Tuning) -> Capsule {
        let body = &tuning.body;
        let height = if self.crouched { body.slide_height } else { body.height };
        Capsule { feet: self.position, height, radius: body.radius }
    }

    /// The eye's position, which is also where the rope pulls.
    pub fn eye(&self, tuning: &Tuning) -> Vec3 {
        self.position + UP * if self.crouched { tuning.body.slide_eye } else { tuning.body.eye }
    }
}
