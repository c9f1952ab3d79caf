//! Trajectory prediction: a cheap model of the mover in the air, as a point in the heightfield.
//!
//! It takes steps of about a cell, where the mover takes ticks. Bots correct its error by predicting often.

use std::f64::consts::FRAC_PI_2;

use systemflare_core::math::{UP, direction, horizontal, inverse_lerp, reject, with_length};
use systemflare_core::{Tuning, Vec3};
use systemflare_physics::Terrain;

use super::NavGrid;
use super::heightfield::{Cell, Surface};
use super::zones::ZoneKind;

/// A flight that takes more steps than this is taken to end nowhere.
const MAX_STEPS: u32 = 400;
const MAX_STEP_SECONDS: f64 = 0.08;
/// More than a body gains in one step, in AU a second.
const BRINK_FALL_SPEED: f64 = 2.5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Jump {
    Plain,
    Boost,
}

/// Where a flight ends.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Touchdown {
    pub(crate) cell: Cell,
    /// The level velocity that the body still has.
    pub(crate) velocity: Vec3,
    pub(crate) seconds: f64,
    /// The zone of the pad or the portal that carried it there, if any did.
    pub(super) carrier: Option<u16>,
}

impl Touchdown {
    pub(crate) fn at_rest(cell: Cell) -> Self {
        Self { cell, velocity: Vec3::zeros(), seconds: 0.0, carrier: None }
    }
}

/// How a flight has ended: with a touchdown, or else out of bounds.
type Ending = Option<Touchdown>;

#[derive(Clone, Copy)]
pub(crate) struct Flight<'a> {
    grid: &'a NavGrid,
    terrain: &'a Terrain,
    tuning: &'a Tuning,
    pub(crate) feet: Vec3,
    pub(crate) velocity: Vec3,
    /// The direction that the body steers in, or zero.
    pub(crate) wish: Vec3,
    pub(crate) anchor: Option<Vec3>,
    pub(crate) seconds: f64,
    /// The jump that began the flight, while its arc lasts.
    jump: Option<Jump>,
    /// The share of a boost jump's bonus that walls have left.
    boost_share: f64,
    /// `None` outside the grid, and inside what the grid takes to be solid.
    cell: Option<Cell>,
    steps: u32,
}

impl NavGrid {
    pub(crate) fn flight<'a>(
        &'a self,
        feet: Vec3,
        velocity: Vec3,
        terrain: &'a Terrain,
        tuning: &'a Tuning,
    ) -> Flight<'a> {
        let (x, z) = self.field.column_at(feet);
        // A body that touches a wall may be in a column that is the wall's.
        let columns = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
        let cell = columns.into_iter().find_map(|(dx, dz)| {
            self.field.reaching(x + dx, z + dz, feet.y - 0.1).filter(|&cell| self.field.height(cell) <= feet.y + 0.6)
        });
        let moved = cell.filter(|cell| (cell.x, cell.z) != (x, z));
        let feet = moved.map_or(feet, |cell| horizontal(self.position(cell)) + UP * feet.y);
        Flight {
            grid: self,
            terrain,
            tuning,
            feet,
            velocity,
            wish: Vec3::zeros(),
            anchor: None,
            seconds: 0.0,
            jump: None,
            boost_share: 1.0,
            cell,
            steps: 0,
        }
    }
}

impl Flight<'_> {
    #[must_use]
    pub(crate) fn steering(self, wish: Vec3) -> Self {
        Self { wish, ..self }
    }

    /// The flight, begun with `jump`.
    #[must_use]
    pub(crate) fn jumping(self, jump: Option<Jump>) -> Self {
        Self { jump, ..self }
    }

    /// The flight after a dash along the level unit vector `dir`.
    #[must_use]
    pub(crate) fn dashing(self, dir: Vec3) -> Self {
        let (level, speeds) = (horizontal(self.velocity), self.tuning.speeds());
        let is_turned = level.dot(&dir) > -0.4 * level.norm();
        let turned = if is_turned { dir * level.norm() } else { level };
        // The soft cap counts the fall too.
        let room = (speeds.chained - self.velocity.norm()).max(0.0);
        let impulse = self.tuning.scale(self.tuning.dash.impulse);
        let gain = impulse.min(room) + (impulse - room).max(0.0) * self.tuning.soft_cap.above_chained;
        let pushed = turned + dir * if is_turned { gain } else { impulse };
        Self { velocity: pushed.cap_magnitude(speeds.high) + UP * self.velocity.y, wish: dir, ..self }
    }

    /// Flies to the end, with no rope.
    pub(crate) fn touchdown(mut self) -> Option<Touchdown> {
        self.anchor = None;
        loop {
            if let Some(ending) = self.step() {
                return ending;
            }
        }
    }

    /// Flies on for about `seconds`. Returns false if the flight ends before that.
    pub(crate) fn advance(&mut self, seconds: f64) -> bool {
        let until = self.seconds + seconds;
        while self.seconds < until {
            if self.step().is_some() {
                return false;
            }
        }
        true
    }

    fn step(&mut self) -> Option<Ending> {
        self.steps += 1;
        if self.steps > MAX_STEPS || self.feet.y < self.grid.field.origin.y {
            return Some(None);
        }
        if self.steps == 1
            && let Some(ending) = self.meet_zone(self.feet.y)
        {
            return Some(ending);
        }
        let level = horizontal(self.velocity);
        let bonus = if self.jump == Some(Jump::Boost) { self.boost_bonus() } else { 0.0 };
        let dt = (self.grid.field.spacing / (level.norm() + bonus + 1.0)).min(MAX_STEP_SECONDS);
        self.velocity = self.steered(level, dt) + UP * self.velocity.y;
        if let Some(anchor) = self.anchor {
            self.pull(anchor, dt);
        }
        let (from, rise) = (self.feet.y, self.rise(dt));
        let level = horizontal(self.velocity);
        self.move_level(if bonus > 0.0 { with_length(level, level.norm() + bonus) } else { level } * dt);
        self.feet.y += rise;
        self.seconds += dt;
        self.meet_zone(from).or_else(|| self.meet_span_ends())
    }

    fn boost_bonus(&self) -> f64 {
        let (rules, hang) = (&self.tuning.boost, self.tuning.jump.hang.seconds());
        let end = rules.rise.seconds() + hang + rules.fall.seconds();
        let envelope = inverse_lerp(self.seconds, 0.0, rules.onset.seconds()).min(inverse_lerp(
            self.seconds,
            end,
            rules.held_until.seconds(),
        ));
        self.tuning.scale(rules.bonus) * envelope * self.boost_share
    }

    fn steered(&self, level: Vec3, dt: f64) -> Vec3 {
        let (air, speed) = (&self.tuning.air, level.norm());
        let limit = self.tuning.scale(air.nudge_limit);
        if self.wish == Vec3::zeros() {
            level
        } else if speed <= limit + 1e-9 {
            (level + self.wish * self.tuning.scale(air.nudge) * dt).cap_magnitude(limit)
        } else {
            let (side, turn) = (reject(self.wish, level / speed), air.steering.to_radians() * dt);
            let toward =
                if self.wish.dot(&level) < 0.0 { side * turn } else { with_length(side, turn.min(side.norm())) };
            with_length(level + toward * speed, speed)
        }
    }

    fn pull(&mut self, anchor: Vec3, dt: f64) {
        let (tuning, speed) = (self.tuning, self.velocity.norm());
        let offset = anchor - self.feet - UP * tuning.body.eye;
        let Some(inward) = direction(offset).filter(|_| offset.norm() > tuning.hook.arrival) else {
            self.anchor = None;
            return;
        };
        let (outward, most_turn) = (-self.velocity.dot(&inward), speed * tuning.hook.turn.to_radians() * dt);
        if outward > 0.0 {
            self.velocity = with_length(self.velocity + inward * outward.min(most_turn), speed);
        }
        if outward <= most_turn {
            let reeled = self.velocity + inward * tuning.scale(tuning.hook.reel) * dt;
            let (gain, speeds) = (reeled.norm() - speed, tuning.speeds());
            let efficiency = match speed {
                _ if gain < 0.0 || speed < speeds.chained => 1.0,
                _ if speed < speeds.high => tuning.soft_cap.above_chained,
                _ => tuning.soft_cap.above_high,
            };
            let quarter_turns =
                reject(reeled, inward).norm() * dt / offset.norm().max(tuning.hook.tightest_swing) / FRAC_PI_2;
            let swung = (speed + gain * efficiency) * (1.0 + quarter_turns * (tuning.hook.swing_gain - 1.0));
            self.velocity = with_length(reeled, swung.min(tuning.terminal));
        }
    }

    /// The height gained in `dt`, by the jump's arc or else by gravity.
    fn rise(&mut self, dt: f64) -> f64 {
        let (tuning, before) = (self.tuning, self.velocity.y);
        let Some(jump) = self.jump else {
            self.velocity.y = (before - tuning.scale(tuning.gravity) * dt).max(-tuning.terminal);
            return (before + self.velocity.y) / 2.0 * dt;
        };
        let (height, rise, fall) = match jump {
            Jump::Plain => (tuning.jump.height, tuning.jump.rise.seconds(), tuning.jump.fall.seconds()),
            Jump::Boost => (tuning.boost.height, tuning.boost.rise.seconds(), tuning.boost.fall.seconds()),
        };
        let (falls_at, smoothing) = (rise + tuning.jump.hang.seconds(), tuning.jump.smoothing);
        let height_at = |seconds: f64| {
            let up = inverse_lerp(seconds, 0.0, rise).min(inverse_lerp(seconds, falls_at + fall, falls_at));
            height * (up + smoothing * up * (1.0 - up))
        };
        let gained = height_at(self.seconds + dt) - height_at(self.seconds);
        self.velocity.y = gained / dt;
        let overrun = self.seconds + dt - falls_at - fall;
        if overrun < 0.0 {
            return gained;
        }
        (self.jump, self.velocity.y) = (None, -height / fall.max(dt) * (1.0 + smoothing));
        gained + self.velocity.y * overrun
    }

    /// Moves by `travel`, or along whichever axis is open.
    fn move_level(&mut self, travel: Vec3) {
        if self.try_move(travel) {
            return;
        }
        let speed = horizontal(self.velocity).norm();
        let axes = if travel.x.abs() > travel.z.abs() { [Vec3::x(), Vec3::z()] } else { [Vec3::z(), Vec3::x()] };
        let open = axes.into_iter().find(|axis| self.try_move(axis * travel.dot(axis))).unwrap_or_default();
        self.velocity = open * self.velocity.dot(&open) + UP * self.velocity.y;
        self.boost_share *= horizontal(self.velocity).norm() / speed.max(1e-9);
    }

    fn try_move(&mut self, travel: Vec3) -> bool {
        let (field, y) = (&self.grid.field, self.feet.y);
        let (x, z) = field.column_at(self.feet + travel);
        if self.cell.is_none_or(|cell| (cell.x, cell.z) != (x, z)) {
            let has_room = |cell: &Cell| {
                let (span, zone) = (field.span(*cell), &field.zones[usize::from(field.span(*cell).zone)]);
                // It sinks while it crosses the column, which may take a ledge out of its reach.
                let falling = (-self.velocity.y * MAX_STEP_SECONDS).max(0.0);
                let lift = if span.surface == Surface::Sloped { field.spacing } else { 0.0 };
                let is_shut = matches!(zone.kind, ZoneKind::Pane(_)) && !zone.kind.is_plain(self.terrain);
                f64::from(span.bottom) <= y + self.tuning.carry.ledge + lift - self.tuning.carry.ledge.min(falling)
                    && !(is_shut && (zone.low..zone.high).contains(&y))
            };
            let cell = field.reaching(x, z, y - 0.01).filter(has_room);
            if cell.is_none() && self.cell.is_some() && field.has_column(x, z) {
                return false;
            }
            self.cell = cell;
        }
        self.feet += travel;
        true
    }

    /// Applies the pad or the portal that the feet have passed through since they were at the height `from`.
    fn meet_zone(&mut self, from: f64) -> Option<Ending> {
        let field = &self.grid.field;
        let index = field.span(self.cell?).zone;
        let zone = &field.zones[usize::from(index)];
        if from.max(self.feet.y) < zone.low || from.min(self.feet.y) > zone.high {
            return None;
        }
        match &zone.kind {
            ZoneKind::Lift(push) => {
                let kept = if push.xz().norm() == 0.0 { horizontal(self.velocity) } else { Vec3::zeros() };
                (self.velocity, self.jump) = (push + kept, None);
                self.feet.y = self.feet.y.max(from);
                None
            }
            ZoneKind::Carrier(carrier)
                if !carrier.is_door || carrier.volume.frame.forward.dot(&self.velocity) > 0.0 =>
            {
                let (seconds, cell) =
                    (self.seconds + carrier.seconds, self.grid.destinations_by_zone[usize::from(index)]);
                Some(cell.map(|cell| Touchdown { cell, velocity: Vec3::zeros(), seconds, carrier: Some(index) }))
            }
            ZoneKind::None | ZoneKind::Deck(_) | ZoneKind::Pane(_) | ZoneKind::Trap | ZoneKind::Carrier(_) => None,
        }
    }

    /// Stops at the ceiling, and lands on the floor or slides down it.
    fn meet_span_ends(&mut self) -> Option<Ending> {
        let (field, cell) = (&self.grid.field, self.cell?);
        let span = field.span(cell);
        if self.feet.y > f64::from(span.top) {
            (self.feet.y, self.velocity.y, self.jump) = (f64::from(span.top), 0.0, None);
        }
        if self.feet.y > f64::from(span.bottom) {
            return None;
        }
        if matches!(field.floor_zone(cell), ZoneKind::Deck(deck) if self.terrain.is_barrier_open(*deck)) {
            self.cell = None;
            return None;
        }
        self.feet.y = f64::from(span.bottom);
        let is_slow = self.velocity.xz().norm() < 1.0;
        match span.surface {
            Surface::Void => Some(None),
            // A body may run over it, but one that comes down on it has as good as missed.
            Surface::Brink if self.anchor.is_none() && (self.velocity.y < -BRINK_FALL_SPEED || is_slow) => Some(None),
            Surface::Rim if self.anchor.is_none() && is_slow && self.velocity.y <= 0.0 => self.slide_down(cell),
            Surface::Rim | Surface::Brink => {
                self.velocity.y = self.velocity.y.max(0.0);
                None
            }
            Surface::Steep => self.slide_down(cell),
            Surface::Level | Surface::Sloped if self.anchor.is_some() || self.velocity.y > 0.0 => {
                self.velocity.y = self.velocity.y.max(0.0);
                None
            }
            Surface::Level | Surface::Sloped => Some(Some(Touchdown {
                cell,
                velocity: horizontal(self.velocity),
                seconds: self.seconds,
                carrier: None,
            })),
        }
    }

    fn slide_down(&mut self, cell: Cell) -> Option<Ending> {
        let field = &self.grid.field;
        let lower = (0..4).filter_map(|dir| field.facing(cell, dir)).filter(|&next| {
            field.height(next) < self.feet.y || field.span(next).is_floor() && field.height(next) == self.feet.y
        });
        let Some(next) = lower.min_by(|a, b| field.height(*a).total_cmp(&field.height(*b))) else { return Some(None) };
        let downhill = horizontal(field.position(next) - field.position(cell));
        let away = downhill / field.spacing;
        self.velocity -= away * self.velocity.dot(&away).min(0.0);
        (self.feet, self.cell) = (self.feet + downhill, Some(next));
        None
    }
}
