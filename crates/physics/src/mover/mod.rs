//! The kinematic character controller: a player's movement state, and the tick that advances it.
//!
//! Like Quake's `Pmove`, [`Mover::step`] is a deterministic function of a small state and one tick's input, so the
//! server and client-side prediction run the same code. Each submodule adds one mechanic to [`Mover`].

mod air;
mod boost;
mod collide;
mod dash;
mod ground;
mod jump;
mod rope;
mod rope_wear;
mod speed_decay;
mod speed_line;
mod turbo;
mod visible_state;
mod wedge;

use air::AirState;
use rope_wear::RopeWear;
use serde::{Deserialize, Serialize};
use speed_decay::SpeedDecay;
use speed_line::LineRide;
use systemflare_core::math::{UP, angle_between, direction, reject};
use systemflare_core::{Aim, BarrierId, BodyClass, Ticks, Tuning, Vec3};
use turbo::TurboState;
pub use visible_state::MoverVisibleState;

use crate::{Capsule, Terrain};

/// A button's state on one tick.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ButtonState {
    #[default]
    Up,
    /// Went down on this tick.
    Pressed,
    /// Down since an earlier tick.
    Held,
}

/// The input to one tick of movement.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct MoveInput {
    pub aim: Aim,
    /// The desired direction of movement in world space: horizontal, and at most 1 long.
    pub wish_dir: Vec3,
    pub jump: ButtonState,
    pub slide: ButtonState,
    pub dash: ButtonState,
    pub turbo: ButtonState,
    /// Whether the turbo gauge is full, so that a press of `turbo` fires without charging.
    pub instant_turbo: bool,
    pub afterburner: bool,
    /// Whether a jump that starts now, or has just started, becomes a boost jump.
    pub boost: bool,
    /// The speed that flow adds to the run limit.
    pub run_bonus: f64,
    /// Discards a buffered jump and a turbo's charge, as after a pause.
    pub cancel: bool,
    /// The acceleration from another player's tether.
    pub tether_pull: Vec3,
    pub traction: Traction,
}

impl MoveInput {
    fn is_dragged(&self) -> bool {
        self.traction != Traction::Firm || self.tether_pull != Vec3::zeros()
    }

    /// The direction that a dash would take: the wish direction, or else forward.
    pub fn dash_direction(&self) -> Vec3 {
        direction(self.wish_dir).unwrap_or_else(|| self.aim.forward())
    }
}

/// How much control a player has over their movement. It selects the ground friction.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Traction {
    /// Full control.
    #[default]
    Firm,
    /// Pushed backward by catching a fast prop.
    Skidding,
    /// Stunned.
    Limp,
    /// Stunned, and whipped or thrown on another player's tether.
    Flung,
}

/// Something that happened during [`Mover::step`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum MoveEvent {
    Jumped,
    Landed {
        /// The speed into the floor, along its normal.
        speed: f64,
    },
    /// Hit a wall or a ceiling.
    Bumped {
        /// The speed into the surface, along its normal.
        speed: f64,
        normal: Vec3,
        /// Set if the surface belongs to a barrier.
        barrier: Option<BarrierId>,
    },
    /// Snapped up or down a step. The camera smooths this out.
    Stepped {
        /// The change in height; negative for down.
        rise: f64,
    },
    Dashed,
    /// Pressed dash with no charge left.
    DashRefused,
    /// Started a slide.
    Slid,
    /// Turned a jump into a boost jump.
    Boosted,
    /// Started braking to charge a turbo.
    Braked,
    /// Fired a turbo.
    Turbo {
        /// The speed at launch.
        speed: f64,
        /// Whether it was paid for by the turbo gauge rather than by braking.
        instant: bool,
    },
    TurboCancelled,
    /// Pressed turbo in the air or on a rope.
    TurboRefused,
    /// Started a jump or a turbo during which speed decays, because the free one has been used.
    Scuffed,
    /// The rope reached full fatigue.
    RopeSpent,
}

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
    emit: &'a mut dyn FnMut(MoveEvent),
}

impl Mover {
    /// A mover with its feet at `position`, or at the nearest clear place, and its speed clamped to Terminal.
    pub fn new(position: Vec3, velocity: Vec3, frame: BodyClass, terrain: &Terrain, tuning: &Tuning) -> Self {
        let mut mover = Self {
            position,
            velocity: velocity.cap_magnitude(tuning.terminal),
            body_class: frame,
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

    /// Runs one tick, and passes each event to `emit`.
    pub fn step(&mut self, intent: &MoveInput, terrain: &Terrain, tuning: &Tuning, report: &mut dyn FnMut(MoveEvent)) {
        let step = &mut MoveContext { input: intent, terrain, tuning, emit: report };
        self.update_line_exit(step);
        self.update_turbo(step);
        self.update_dash(step);
        self.update_jump(step);
        self.update_crouch(step);
        if self.anchor.is_none() {
            self.rope_wear.update_detached(tuning);
        }
        if self.line_move(step) {
            return self.update_speed_decay(tuning);
        }
        self.fade_boost(tuning);

        let was_grounded = self.floor_normal().is_some();
        let before = self.accelerate(step);
        // Trapezoidal integration: the mean of the two velocities covers exactly v dt + a dt² / 2.
        self.slide_move((before + self.velocity) / 2.0, step);
        if was_grounded {
            self.apply_friction(step);
        }
        self.update_speed_decay(tuning);
        self.update_crouch(step);
        // Every gain is already eased into Terminal; this only catches rounding error.
        self.velocity = self.velocity.cap_magnitude(tuning.terminal);
    }

    /// Applies this tick's forces by movement mode. Like each `*_move`, returns the velocity at the start of the tick.
    fn accelerate(&mut self, step: &mut MoveContext) -> Vec3 {
        match (self.anchor, self.ground_state) {
            (Some(anchor), _) => self.rope_move(anchor, step),
            _ if step.input.is_dragged() => self.passive_move(self.steered_velocity(step), step),
            _ if self.is_braking() => self.brake_move(step),
            (None, GroundState::Air(flight)) => self.air_move(flight, step),
            (None, GroundState::Ground { normal }) if self.crouched => self.crouch_slide(normal, step),
            (None, GroundState::Ground { normal }) => self.ground_move(normal, step),
        }
    }

    /// Overrides the velocity, clamped to Terminal. Ends a jump, and leaves the ground if it points away from it.
    pub fn set_velocity(&mut self, velocity: Vec3, tuning: &Tuning) {
        // A rider who is only slowed, such as by breaking a barrier, stays on the speed line.
        if angle_between(velocity, self.velocity) > 1e-6 {
            self.leave_line(tuning);
        }
        (self.velocity, self.boost_speed) = (velocity.cap_magnitude(tuning.terminal), 0.0);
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
