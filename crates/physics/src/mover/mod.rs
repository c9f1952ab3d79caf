//! One player's body, and the tick that moves it.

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

/// A button on one tick.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ButtonState {
    /// Not down.
    #[default]
    Up,
    /// Down since this tick.
    Pressed,
    /// Down since an earlier tick.
    Held,
}

/// What a player asks of their body on one tick.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct MoveInput {
    /// Where they look.
    pub aim: Aim,
    /// Where they want to go: level, and at most 1 long.
    pub wish_dir: Vec3,
    /// The jump button.
    pub jump: ButtonState,
    /// The slide button.
    pub slide: ButtonState,
    /// The dash button.
    pub dash: ButtonState,
    /// The turbo button.
    pub turbo: ButtonState,
    /// Whether a press of it would fire at once.
    pub instant_turbo: bool,
    /// Whether the afterburner is held.
    pub afterburner: bool,
    /// Whether a jump, now or just begun, is a boost jump.
    pub boost: bool,
    /// How far flow lifts the run limit above Base.
    pub run_bonus: f64,
    /// Forget presses that are waiting to act.
    pub cancel: bool,
    /// An acceleration from another player's tether.
    pub tether_pull: Vec3,
    /// Whether the feet are in charge.
    pub traction: Traction,
}

impl MoveInput {
    fn is_dragged(&self) -> bool {
        self.traction != Traction::Firm || self.tether_pull != Vec3::zeros()
    }

    /// The way that a dash would go.
    pub fn dash_direction(&self) -> Vec3 {
        direction(self.wish_dir).unwrap_or_else(|| self.aim.forward())
    }
}

/// How a body meets the ground.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Traction {
    /// Under control.
    #[default]
    Firm,
    /// Shoved along on its feet.
    Skidding,
    /// Tumbling.
    Limp,
    /// Whipped or thrown, and skimming the floor.
    Flung,
}

/// Something that a body did.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum MoveEvent {
    /// Took off in a jump.
    Jumped,
    /// Met a floor.
    Landed {
        /// Speed along the floor's normal.
        speed: f64,
    },
    /// Met a wall or a ceiling.
    Bumped {
        /// Speed along the surface's normal.
        speed: f64,
        /// The surface's normal.
        normal: Vec3,
        /// The barrier that it was, if it was one.
        barrier: Option<BarrierId>,
    },
    /// Was moved up or down a step in no time.
    Stepped {
        /// How far up; negative for down.
        rise: f64,
    },
    /// Dashed.
    Dashed,
    /// Asked for a dash with no charge.
    DashRefused,
    /// Went low into a slide.
    Slid,
    /// Made its jump a boost jump.
    Boosted,
    /// Began to brake for a turbo.
    Braked,
    /// Fired a turbo.
    Turbo {
        /// The speed that it gave.
        speed: f64,
        /// Whether it was the gauge's, with no braking.
        instant: bool,
    },
    /// Cut a turbo short.
    TurboCancelled,
    /// Asked for a turbo with no ground to brake on.
    TurboRefused,
    /// Began a jump or a turbo that will cost speed.
    Scuffed,
    /// Wore its rope out.
    RopeSpent,
}

/// How a body is moving.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Stance {
    /// On foot.
    #[default]
    Ground,
    /// Off the ground.
    Air,
    /// On the ground, and low.
    Slide,
    /// On a speed line.
    Line,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
enum GroundState {
    Ground { normal: Vec3 },
    Air(AirState),
}

/// A player's body: everything that movement remembers from one tick to the next.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    position: Vec3,
    velocity: Vec3,
    body_class: BodyClass,
    ground_state: GroundState,
    crouched: bool,
    /// While this runs, speed above the run limit does not bleed off.
    bleed_grace: Ticks,
    /// While this runs, a jump press is waiting for ground.
    jump_buffer: Ticks,
    /// Ticks until every dash charge is back, at a frame's `recharge` of 1.
    dash_recharge: f64,
    anchor: Option<Vec3>,
    rope_wear: RopeWear,
    speed_decay: SpeedDecay,
    /// The part of the speed that is a boost jump's bonus, and has yet to fade.
    boost_speed: f64,
    turbo: TurboState,
    line_ride: Option<LineRide>,
    /// While this runs, a speed line cannot be grabbed.
    regrab_cooldown: Ticks,
}

/// What one tick of one body works with.
struct MoveContext<'a> {
    input: &'a MoveInput,
    terrain: &'a Terrain,
    tuning: &'a Tuning,
    emit: &'a mut dyn FnMut(MoveEvent),
}

impl Mover {
    /// A body with its feet at `position`, or at the nearest clear place, moving no faster than Terminal.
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

    /// Runs one tick, and tells `report` what happened in it.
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
        // The mean of the two velocities covers exactly v dt + a dt² / 2.
        self.slide_move((before + self.velocity) / 2.0, step);
        if was_grounded {
            self.apply_friction(step);
        }
        self.update_speed_decay(tuning);
        self.update_crouch(step);
        // Every gain is already eased into Terminal; this only catches rounding.
        self.velocity = self.velocity.cap_magnitude(tuning.terminal);
    }

    /// Applies this tick's forces, and returns the velocity that they started from.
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

    /// Sets the velocity from outside, within Terminal. It ends a jump, and lifts the body if it points off the floor.
    pub fn set_velocity(&mut self, velocity: Vec3, tuning: &Tuning) {
        // A rider who is only slowed, as by a barrier, stays on their line.
        if angle_between(velocity, self.velocity) > 1e-6 {
            self.leave_line(tuning);
        }
        (self.velocity, self.boost_speed) = (velocity.cap_magnitude(tuning.terminal), 0.0);
        match self.floor_normal() {
            Some(floor) if self.velocity.dot(&floor) <= 1e-9 => self.velocity = reject(self.velocity, floor),
            _ => self.ground_state = GroundState::Air(AirState::default()),
        }
    }

    /// The same body somewhere else, whatever is in the way.
    #[must_use]
    pub fn translated(self, offset: Vec3) -> Self {
        Self { position: self.position + offset, ..self }
    }

    /// Whether it could have come from `terrain`. One that was read from outside must be checked before it is stepped.
    pub fn is_valid_for(&self, terrain: &Terrain) -> bool {
        self.line_ride.is_none_or(|ride| ride.line < terrain.speed_lines().len())
    }

    /// The normal of the floor underfoot.
    fn floor_normal(&self) -> Option<Vec3> {
        match self.ground_state {
            GroundState::Ground { normal } => Some(normal),
            GroundState::Air(_) => None,
        }
    }

    /// The feet.
    pub fn position(&self) -> Vec3 {
        self.position
    }

    /// In AU per second.
    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    /// The player's build.
    pub fn body_class(&self) -> BodyClass {
        self.body_class
    }

    /// On foot, in the air, sliding or riding.
    pub fn stance(&self) -> Stance {
        match self.ground_state {
            _ if self.line_ride.is_some() => Stance::Line,
            GroundState::Air(_) => Stance::Air,
            GroundState::Ground { .. } if self.crouched => Stance::Slide,
            GroundState::Ground { .. } => Stance::Ground,
        }
    }

    /// The space that the body takes up.
    pub fn capsule(&self, tuning: &Tuning) -> Capsule {
        let body = &tuning.body;
        let height = if self.crouched { body.slide_height } else { body.height };
        Capsule { feet: self.position, height, radius: body.radius }
    }

    /// Where the player sees from, and where the rope pulls.
    pub fn eye(&self, tuning: &Tuning) -> Vec3 {
        self.position + UP * if self.crouched { tuning.body.slide_eye } else { tuning.body.eye }
    }
}
