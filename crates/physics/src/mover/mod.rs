//! One player's body, and the tick that moves it.

mod air;
mod boost;
mod coasting;
mod collide;
mod dash;
mod ground;
mod jump;
mod likeness;
mod line;
mod rope;
mod turbo;
mod wear;
mod wedge;

use air::Flight;
use coasting::Coasting;
pub use likeness::MoverLikeness;
use line::Ride;
use serde::{Deserialize, Serialize};
use systemflare_core::math::{UP, angle_between, direction, reject};
use systemflare_core::{Aim, BarrierId, Frame, Ticks, Tuning, Vec3};
use turbo::Turbo;
use wear::RopeWear;

use crate::{Capsule, Terrain};

/// A button on one tick.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Button {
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
pub struct Intent {
    /// Where they look.
    pub aim: Aim,
    /// Where they want to go: level, and at most 1 long.
    pub wish: Vec3,
    /// The jump button.
    pub jump: Button,
    /// The slide button.
    pub slide: Button,
    /// The dash button.
    pub dash: Button,
    /// The turbo button.
    pub turbo: Button,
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
    pub pull: Vec3,
    /// Whether the feet are in charge.
    pub traction: Traction,
}

impl Intent {
    fn is_dragged(&self) -> bool {
        self.traction != Traction::Firm || self.pull != Vec3::zeros()
    }

    /// The way that a dash would go.
    pub fn heading(&self) -> Vec3 {
        direction(self.wish).unwrap_or_else(|| self.aim.forward())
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
pub enum Move {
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
enum Footing {
    Ground { normal: Vec3 },
    Air(Flight),
}

/// A player's body: everything that movement remembers from one tick to the next.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    position: Vec3,
    velocity: Vec3,
    frame: Frame,
    footing: Footing,
    crouched: bool,
    /// While this runs, speed above the run limit does not bleed off.
    grace: Ticks,
    /// While this runs, a jump press is waiting for ground.
    jump_buffer: Ticks,
    /// Ticks until every dash charge is back, at a frame's `recharge` of 1.
    dash_recharge: f64,
    anchor: Option<Vec3>,
    wear: RopeWear,
    coasting: Coasting,
    /// The part of the speed that is a boost jump's bonus, and has yet to fade.
    boost: f64,
    turbo: Turbo,
    ride: Option<Ride>,
    /// While this runs, a speed line cannot be grabbed.
    regrab: Ticks,
}

/// What one tick of one body works with.
struct Step<'a> {
    intent: &'a Intent,
    terrain: &'a Terrain,
    tuning: &'a Tuning,
    report: &'a mut dyn FnMut(Move),
}

impl Mover {
    /// A body with its feet at `position`, or at the nearest clear place, moving no faster than Terminal.
    pub fn new(position: Vec3, velocity: Vec3, frame: Frame, terrain: &Terrain, tuning: &Tuning) -> Self {
        let mut mover = Self {
            position,
            velocity: velocity.cap_magnitude(tuning.terminal),
            frame,
            footing: Footing::Air(Flight::default()),
            crouched: false,
            grace: tuning.carry.grace,
            jump_buffer: Ticks::ZERO,
            dash_recharge: 0.0,
            anchor: None,
            wear: RopeWear::default(),
            coasting: Coasting::default(),
            boost: 0.0,
            turbo: Turbo::default(),
            ride: None,
            regrab: Ticks::ZERO,
        };
        mover.position = terrain.nearest_clear(mover.capsule(tuning)).feet;
        mover.start_on_floor(terrain, tuning);
        mover
    }

    /// Runs one tick, and tells `report` what happened in it.
    pub fn step(&mut self, intent: &Intent, terrain: &Terrain, tuning: &Tuning, report: &mut dyn FnMut(Move)) {
        let step = &mut Step { intent, terrain, tuning, report };
        self.tend_ride(step);
        self.work_turbo(step);
        self.dash(step);
        self.jump(step);
        self.crouch_or_stand(step);
        if self.anchor.is_none() {
            self.wear.rest(tuning);
        }
        if self.ride_line(step) {
            return self.coast(tuning);
        }
        self.fade_boost(tuning);

        let was_grounded = self.floor().is_some();
        let before = self.accelerate(step);
        // The mean of the two velocities covers exactly v dt + a dt² / 2.
        self.travel((before + self.velocity) / 2.0, step);
        if was_grounded {
            self.apply_friction(step);
        }
        self.coast(tuning);
        self.crouch_or_stand(step);
        // Every gain is already eased into Terminal; this only catches rounding.
        self.velocity = self.velocity.cap_magnitude(tuning.terminal);
    }

    /// Applies this tick's forces, and returns the velocity that they started from.
    fn accelerate(&mut self, step: &mut Step) -> Vec3 {
        match (self.anchor, self.footing) {
            (Some(anchor), _) => self.swing(anchor, step),
            _ if step.intent.is_dragged() => self.drift(self.steered_lightly(step), step),
            _ if self.is_braking() => self.brake(step),
            (None, Footing::Air(flight)) => self.fly(flight, step),
            (None, Footing::Ground { normal }) if self.crouched => self.slide(normal, step),
            (None, Footing::Ground { normal }) => self.run(normal, step),
        }
    }

    /// Sets the velocity from outside, within Terminal. It ends a jump, and lifts the body if it points off the floor.
    pub fn set_velocity(&mut self, velocity: Vec3, tuning: &Tuning) {
        // A rider who is only slowed, as by a barrier, stays on their line.
        if angle_between(velocity, self.velocity) > 1e-6 {
            self.leave_line(tuning);
        }
        (self.velocity, self.boost) = (velocity.cap_magnitude(tuning.terminal), 0.0);
        match self.floor() {
            Some(floor) if self.velocity.dot(&floor) <= 1e-9 => self.velocity = reject(self.velocity, floor),
            _ => self.footing = Footing::Air(Flight::default()),
        }
    }

    /// The same body somewhere else, whatever is in the way.
    #[must_use]
    pub fn shifted(self, offset: Vec3) -> Self {
        Self { position: self.position + offset, ..self }
    }

    /// Whether it could have come from `terrain`. One that was read from outside must be checked before it is stepped.
    pub fn belongs_in(&self, terrain: &Terrain) -> bool {
        self.ride.is_none_or(|ride| ride.cable < terrain.cables().len())
    }

    /// The normal of the floor underfoot.
    fn floor(&self) -> Option<Vec3> {
        match self.footing {
            Footing::Ground { normal } => Some(normal),
            Footing::Air(_) => None,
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
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// On foot, in the air, sliding or riding.
    pub fn stance(&self) -> Stance {
        match self.footing {
            _ if self.ride.is_some() => Stance::Line,
            Footing::Air(_) => Stance::Air,
            Footing::Ground { .. } if self.crouched => Stance::Slide,
            Footing::Ground { .. } => Stance::Ground,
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
