//! Leaps (off-mesh links): the drops, jumps, pads and portals that join floors, found by predicting flights.

use systemflare_core::Vec3;
use systemflare_core::math::{direction, horizontal};
use systemflare_sim::Level;

use super::flight::{Jump, Touchdown};
use super::heightfield::Cell;
use super::regions::{Edge, Way};
use super::stride::{Footing, Obstacle};
use super::zones::ZoneKind;
use super::{NavGrid, Safety};

/// The most flights that are predicted for one arena. The regions that a spawn leads to come first.
const MAX_FLIGHTS: usize = 60_000;
/// In AU.
const RUN_UP: f64 = 2.5;
/// The costs of a leap besides its length, in AU.
const DROP_COST: f64 = 3.0;
const SLOW_COST: f64 = 6.0;
const JUMP_COST: f64 = 8.0;
const BOOST_COST: f64 = 14.0;
/// The cost of a second in a pad's flight.
const CARRIED_COST: f64 = 8.0;

const DIAGONAL: f64 = std::f64::consts::FRAC_1_SQRT_2;
/// The four steps of the grid, and the diagonals between them.
pub(crate) const COMPASS: [Vec3; 8] = [
    Vec3::new(1.0, 0.0, 0.0),
    Vec3::new(DIAGONAL, 0.0, DIAGONAL),
    Vec3::new(0.0, 0.0, 1.0),
    Vec3::new(-DIAGONAL, 0.0, DIAGONAL),
    Vec3::new(-1.0, 0.0, 0.0),
    Vec3::new(-DIAGONAL, 0.0, -DIAGONAL),
    Vec3::new(0.0, 0.0, -1.0),
    Vec3::new(DIAGONAL, 0.0, -DIAGONAL),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct LeapId(pub(super) u32);

/// Run from `start` along `dir` at `speed`, jump at `take_off` or run on, and steer along `wish`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Leap {
    pub(crate) start: Cell,
    pub(crate) take_off: Cell,
    /// The cell of the leap's own region that the run-up passes through.
    pub(super) border: Cell,
    /// Indices into `COMPASS`, since an arena may have tens of thousands of leaps.
    dir: u8,
    wish: u8,
    pub(crate) speed: f64,
    pub(crate) jump: Option<Jump>,
    pub(crate) landing: Cell,
    /// The zone of the pad or the portal that does the work, if one does.
    pub(super) carrier: Option<u16>,
}

/// A cell, and what there is to leap on each of its sides.
type BorderCell = (Cell, [Option<Obstacle>; 4]);

/// One way of leaving a border cell.
#[derive(Debug, Clone, Copy)]
struct Attempt {
    /// How far before the border it takes off.
    early: f64,
    speed: f64,
    jump: Option<Jump>,
    wish: u8,
}

impl NavGrid {
    /// Adds every region's leaps to its edges.
    pub(super) fn add_leaps(&mut self, spawns: &[u32], level: &Level) {
        let (mut queue, mut visited, mut flights_left) = (Vec::new(), 0, MAX_FLIGHTS);
        let mut is_queued = vec![false; self.regions.len()];
        let mut enqueue = |queue: &mut Vec<u32>, region: u32| {
            if !std::mem::replace(&mut is_queued[region as usize], true) {
                queue.push(region);
            }
        };
        for &spawn in spawns {
            enqueue(&mut queue, spawn);
        }
        while let Some(&region) = queue.get(visited) {
            visited += 1;
            self.add_leaps_from(region as usize, true, &mut flights_left, level);
            for edge in &self.regions[region as usize].edges {
                enqueue(&mut queue, edge.to);
            }
        }
        // A bot that is thrown or swings onto any other floor needs only a way down.
        for region in 0..self.regions.len() {
            self.add_leaps_from(region, false, &mut flights_left, level);
            self.regions[region].edges.shrink_to_fit();
        }
        self.regions.shrink_to_fit();
        self.leaps.shrink_to_fit();
    }

    fn add_leaps_from(&mut self, index: usize, may_jump: bool, flights_left: &mut usize, level: &Level) {
        let (border, hub) = (std::mem::take(&mut self.regions[index].border), self.regions[index].hub);
        if border.is_empty() || !self.field.floor_zone(hub).is_plain(level.terrain()) {
            return;
        }
        let border = border.into_iter().map(|cell| (cell, self.obstacles_round(cell, level)));
        let border: Vec<BorderCell> = border.filter(|(_, obstacles)| *obstacles != [None; 4]).collect();
        for dir in (0..COMPASS.len() as u8).step_by(if may_jump { 1 } else { 2 }) {
            let mut found: Vec<Cell> = Vec::new();
            for (cell, obstacle) in self.departures(hub, &border, dir.into()) {
                for attempt in self.attempts(cell, obstacle, dir, level) {
                    // A pad or a portal is worth having whatever the other leaps have cost.
                    if (attempt.jump.is_some() && !may_jump) || (*flights_left == 0 && obstacle != Obstacle::Trigger) {
                        continue;
                    }
                    *flights_left = flights_left.saturating_sub(1);
                    let Some((leap, touchdown)) = self.try_leap(cell, obstacle, dir, attempt, level) else { continue };
                    if !found.iter().any(|&other| self.is_same_place(other, leap.landing)) {
                        found.push(leap.landing);
                        self.add_leap(index, leap, &touchdown, level);
                    }
                    if obstacle == Obstacle::Wall {
                        break;
                    }
                }
            }
        }
    }

    /// What there is to leap on each side of a cell: not a wall that is too high, nor more floor.
    fn obstacles_round(&self, cell: Cell, level: &Level) -> [Option<Obstacle>; 4] {
        let (field, highest_ledge) = (&self.field, level.tuning().boost.height + level.tuning().carry.ledge);
        let ceiling = f64::from(field.span(cell).top).min(field.height(cell) + highest_ledge);
        [0, 1, 2, 3].map(|dir| match field.neighbour(cell, dir) {
            Some(next) => field.floor_zone(next).is_trigger().then_some(Obstacle::Trigger),
            None => field
                .facing(cell, dir)
                .filter(|&next| field.height(next) < ceiling)
                .map(|_| self.obstacle_beside(cell, dir)),
        })
    }

    /// Of the border cells with something to leap in one direction, the nearest to the hub for each kind of obstacle.
    fn departures(&self, hub: Cell, border: &[BorderCell], compass: usize) -> Vec<(Cell, Obstacle)> {
        let field = &self.field;
        // A diagonal needs the same obstacle on both of its sides.
        let sides = [compass / 2, compass.div_ceil(2) % 4];
        let mut nearest: Vec<(Cell, Obstacle)> = Vec::new();
        let distance = |cell: Cell| {
            let offset = field.position(cell) - field.position(hub);
            offset.norm() + offset.cross(&COMPASS[compass]).norm()
        };
        for &(cell, obstacles) in border {
            let Some(kind) = obstacles[sides[0]].filter(|&kind| obstacles[sides[1]] == Some(kind)) else { continue };
            match nearest.iter_mut().find(|(_, other)| *other == kind) {
                Some((other, _)) if distance(cell) < distance(*other) => *other = cell,
                Some(_) => {}
                None => nearest.push((cell, kind)),
            }
        }
        nearest
    }

    /// The cheapest first.
    fn attempts(&self, cell: Cell, obstacle: Obstacle, dir: u8, level: &Level) -> Vec<Attempt> {
        let tuning = level.tuning();
        let (run, creep) = (tuning.speeds().base, tuning.scale(tuning.air.nudge_limit));
        let attempt = |early: f64, speed: f64, jump: Option<Jump>| Attempt { early, speed, jump, wish: dir };
        let (plain, boost) = (Some(Jump::Plain), Some(Jump::Boost));
        match obstacle {
            Obstacle::Ledge => {
                vec![
                    attempt(0.0, run, None),
                    attempt(0.0, creep, None),
                    attempt(0.5, run, plain),
                    attempt(0.5, run, boost),
                ]
            }
            Obstacle::Wall => vec![
                attempt(2.0, run, plain),
                attempt(0.0, creep, plain),
                attempt(0.0, creep, boost),
                attempt(RUN_UP + 2.0, run, boost),
            ],
            Obstacle::Trigger => {
                let mut beside = (0..4).filter_map(|dir| self.field.neighbour(cell, dir));
                let is_lift = beside.any(|next| matches!(self.field.floor_zone(next), ZoneKind::Lift(_)));
                let steered = (0..COMPASS.len() as u8)
                    .filter(|_| is_lift)
                    .flat_map(|wish| [run, creep].map(|speed| Attempt { early: 0.0, speed, jump: None, wish }));
                [attempt(0.0, run, None)].into_iter().chain(steered).collect()
            }
        }
    }

    fn try_leap(
        &self,
        border: Cell,
        obstacle: Obstacle,
        dir: u8,
        attempt: Attempt,
        level: &Level,
    ) -> Option<(Leap, Touchdown)> {
        let (terrain, Attempt { early, speed, jump, wish }) = (level.terrain(), attempt);
        let along = COMPASS[usize::from(dir)];
        let back = |distance: f64| self.stride(self.footing_on(border), -along, distance, terrain).cell;
        let take_off = back(early);
        // A body that runs on is first in the air, or in the trigger, in the next column.
        let feet = self.position(take_off) + if jump.is_none() { along * self.field.spacing } else { Vec3::zeros() };
        let flight = self.flight(feet, along * speed, terrain, level.tuning());
        let touchdown = flight.jumping(jump).steering(COMPASS[usize::from(wish)]).touchdown()?;
        let (from, to) = (self.position(border), self.position(touchdown.cell));
        let is_elsewhere = self.floor(touchdown.cell) != self.floor(border) || (to.y - from.y).abs() > 0.5;
        let is_across = obstacle != Obstacle::Wall && (to - from).norm() > 2.0 * self.field.spacing;
        // A gap is jumped, however narrow.
        if obstacle == Obstacle::Ledge && jump.is_none() && touchdown.carrier.is_none() && (to.y - from.y).abs() < 0.5 {
            return None;
        }
        let is_walk = || self.is_straight_walk(self.footing_on(take_off), touchdown.cell, 0.0, terrain);
        let is_useful =
            (is_elsewhere || is_across) && !is_walk() && self.safety(Some(touchdown), terrain) > Safety::Brink;
        is_useful.then(|| {
            let start = back(early + if speed < level.tuning().speeds().base { 1.0 } else { RUN_UP });
            let (landing, carrier) = (touchdown.cell, touchdown.carrier);
            (Leap { start, take_off, border, dir, speed, jump, wish, landing, carrier }, touchdown)
        })
    }

    fn add_leap(&mut self, region: usize, leap: Leap, touchdown: &Touchdown, level: &Level) {
        let to = self.field.span(leap.landing).region;
        let (from, landing) = (self.position(leap.take_off), self.position(leap.landing));
        let on_foot =
            (from - self.regions[region].position).norm() + (self.regions[to as usize].position - landing).norm();
        let in_air =
            if leap.carrier.is_some() { touchdown.seconds * CARRIED_COST } else { (landing - from).norm() * 1.5 };
        let effort = match leap.jump {
            None => DROP_COST,
            Some(Jump::Plain) => JUMP_COST,
            Some(Jump::Boost) => BOOST_COST,
        };
        let slowness = if leap.speed < level.tuning().speeds().base { SLOW_COST } else { 0.0 };
        let (cost, id) = ((on_foot * 1.5 + in_air + effort + slowness) as f32, LeapId(self.leaps.len() as u32));
        self.regions[region].edges.push(Edge { to, cost, way: Way::Leap(id) });
        self.leaps.push(leap);
    }

    pub(crate) fn leap(&self, id: LeapId) -> &Leap {
        &self.leaps[id.0 as usize]
    }

    /// Whether two landings are as good as each other: on one floor, and not a storey apart but for its slope.
    pub(crate) fn is_same_place(&self, a: Cell, b: Cell) -> bool {
        let offset = self.position(a) - self.position(b);
        self.floor(a) == self.floor(b) && offset.y.abs() < 0.9 + (horizontal(offset).norm() * 0.1).min(2.0)
    }

    /// The level direction in which a body at `from` goes well into the leap's pad or portal, if it is near one.
    pub(crate) fn toward_carrier(&self, leap: &Leap, from: Footing) -> Option<Vec3> {
        let ZoneKind::Carrier(carrier) = &self.field.zones[usize::from(leap.carrier?)].kind else { return None };
        let point = carrier.inner_point(from.feet);
        let is_beside =
            horizontal(carrier.inner_point(self.position(leap.border)) - self.position(leap.border)).norm() < 3.0;
        direction(horizontal(point - from.feet)).filter(|_| is_beside && leap.jump.is_none())
    }
}

impl Leap {
    pub(crate) fn dir(&self) -> Vec3 {
        COMPASS[usize::from(self.dir)]
    }

    pub(crate) fn wish(&self) -> Vec3 {
        COMPASS[usize::from(self.wish)]
    }

    /// Whether a pad or a portal decides where it ends.
    pub(crate) fn is_carried(&self) -> bool {
        self.carrier.is_some()
    }
}

impl Touchdown {
    /// Whether the same pad or portal, or none, carries it and `leap`.
    pub(crate) fn is_carried_like(&self, leap: &Leap) -> bool {
        self.carrier == leap.carrier
    }
}
