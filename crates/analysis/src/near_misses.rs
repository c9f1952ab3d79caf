//! Near misses: the walls, props and players that pass close to a player at speed.
//!
//! A body is found by its closest approach. Terrain is found by rays cast across the direction of travel.

use systemflare_core::math::{UP, direction, inverse_lerp};
use systemflare_core::{DT, PlayerId, PropId, TICK_RATE, Tick, Ticks, Vec3};
use systemflare_sim::{Event, HitKind, Player, PropState, World};

/// In AU from the eye. Nothing further away is a near miss.
const REACH: f64 = 5.0;
/// Anything within this many AU of the eye is as close as can be.
const CLOSEST: f64 = 1.2;
/// The share of full strength at Chained, the slowest pass that counts. It is full at Terminal.
const STRENGTH_AT_CHAINED: f64 = 0.3;
/// A surface that is this many AU nearer than on the last tick is a new one.
const MIN_SURFACE_STEP: f64 = 1.0;
/// A surface whose normal rises more than this is a floor, which is always close.
const MAX_WALL_NORMAL_Y: f64 = 0.6;
/// After a near miss, only a much stronger one is reported for this long, so that a heap of props counts once.
const REPEAT_TIME: Ticks = Ticks(TICK_RATE / 8);
const MUCH_STRONGER: f64 = 1.5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NearMissSource {
    /// A pillar, a gate, a wall or something overhead.
    Terrain,
    Prop(PropId),
    Player(PlayerId),
}

/// Something that is level with a player, and going by fast.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct NearMiss {
    pub source: NearMissSource,
    /// A body's centre, or the point on a surface.
    pub position: Vec3,
    /// Relative to the player's.
    pub velocity: Vec3,
    /// From -1 on the left of the player's view to 1 on the right.
    pub side: f64,
    /// Above 0 and up to 1: closer and faster is stronger.
    pub strength: f64,
}

/// Finds one player's near misses, tick by tick. It starts afresh when the ticks or the player do not follow on.
#[derive(Debug, Clone, Copy, Default)]
pub struct NearMisses {
    last_observed: Option<(PlayerId, Tick)>,
    /// The distance to a wall on the left, on the right and overhead, on the last tick. `None` if it was not measured.
    clearances: Option<[f64; 3]>,
    wall: Option<NearMiss>,
    repeat_left: Ticks,
    last_strength: f64,
}

impl NearMisses {
    /// Call after every tick. Returns the strongest thing that came level with `player` on it.
    pub fn observe(&mut self, world: &World, player: PlayerId) -> Option<NearMiss> {
        let tick = world.next_tick();
        if self.last_observed.is_none_or(|(last_player, last)| last_player != player || last.0 + 1 != tick.0) {
            *self = Self::default();
        }
        self.repeat_left.count_down();
        let Some(me) = world.players().get(player.index()).filter(|me| me.is_standing()) else {
            *self = Self::default();
            return None;
        };
        self.last_observed = Some((player, tick));
        let observer = Observer { world, me, eye: me.body().eye(world.level().tuning()) };
        let new_surface = self.observe_terrain(&observer);
        if world.events().iter().any(|event| is_contact(event, player)) {
            (self.repeat_left, self.last_strength) = (REPEAT_TIME, 1.0);
        }
        let min_strength = if self.repeat_left.is_running() { self.last_strength * MUCH_STRONGER } else { 0.0 };
        let found = strongest(observer.bodies().chain(new_surface).filter(|pass| pass.strength > min_strength))?;
        (self.repeat_left, self.last_strength) = (REPEAT_TIME, found.strength);
        Some(found)
    }

    /// The nearest wall or ceiling that the player is speeding along, for as long as they are.
    pub fn wall(&self) -> Option<NearMiss> {
        self.wall
    }

    /// Returns the strongest surface that was not beside the player on the last tick.
    fn observe_terrain(&mut self, observer: &Observer) -> Option<NearMiss> {
        let walls = observer.walls();
        let now = walls.map(|walls| walls.map(|wall| wall.map_or(f64::INFINITY, |wall| observer.distance_to(&wall))));
        let before = std::mem::replace(&mut self.clearances, now);
        self.wall = strongest(walls.into_iter().flatten().flatten());
        let (walls, now, before) = (walls?, now?, before?);
        strongest(
            (0..walls.len()).filter(|&ray| now[ray] + MIN_SURFACE_STEP < before[ray]).filter_map(|ray| walls[ray]),
        )
    }
}

fn strongest(passes: impl Iterator<Item = NearMiss>) -> Option<NearMiss> {
    passes.max_by(|a, b| a.strength.total_cmp(&b.strength))
}

/// Whether `player` has hit, been hit by or kicked something, which therefore did not miss.
fn is_contact(event: &Event, player: PlayerId) -> bool {
    matches!(*event, Event::Hit { victim: who, .. } | Event::Kick { player: who, .. } if who == player)
        || matches!(*event, Event::Hit { attacker, kind: HitKind::Stomp, .. } if attacker == Some(player))
}

struct Observer<'a> {
    world: &'a World,
    me: &'a Player,
    eye: Vec3,
}

impl Observer<'_> {
    fn distance_to(&self, pass: &NearMiss) -> f64 {
        (pass.position - self.eye).norm()
    }

    /// `None` if it is too far or too slow. `velocity` is relative to the player's.
    fn pass(&self, source: NearMissSource, position: Vec3, velocity: Vec3) -> Option<NearMiss> {
        let (offset, speed, speeds) = (position - self.eye, velocity.norm(), self.world.level().tuning().speeds());
        let pace = inverse_lerp(speed, speeds.chained, speeds.terminal);
        let strength =
            inverse_lerp(offset.norm(), REACH, CLOSEST) * (STRENGTH_AT_CHAINED + (1.0 - STRENGTH_AT_CHAINED) * pace);
        let side = direction(offset).map_or(0.0, |toward| toward.dot(&self.me.aim().right()));
        (speed >= speeds.chained && strength > 0.0).then_some(NearMiss { source, position, velocity, side, strength })
    }

    /// The props and players in sight whose closest approach has just gone by.
    fn bodies(&self) -> impl Iterator<Item = NearMiss> {
        let (tuning, me) = (self.world.level().tuning(), self.me.id());
        let players = (self.world.players().iter())
            .filter(move |other| other.id() != me && other.is_alive())
            .map(move |other| (NearMissSource::Player(other.id()), other.chest(tuning), other.velocity()));
        let props = (self.world.props().iter())
            .filter(move |prop| match prop.state {
                PropState::Loose { .. } => true,
                PropState::Flying { by, .. } => by != Some(me),
                PropState::Held { .. } | PropState::Flail { .. } => false,
            })
            .map(|prop| (NearMissSource::Prop(prop.id), prop.motion.position, prop.motion.velocity));
        players
            .chain(props)
            .filter(|(_, position, _)| (position - self.eye).norm_squared() < REACH * REACH)
            .filter_map(|(source, position, velocity)| {
                let velocity = velocity - self.me.velocity();
                let seconds_past = (position - self.eye).dot(&velocity) / velocity.norm_squared();
                // Two ticks, since either body may turn, and a loose prop moves only on every other one.
                (0.0..2.0 * DT).contains(&seconds_past).then(|| self.pass(source, position, velocity))?
            })
            .filter(|pass| self.world.terrain().has_line_of_sight(self.eye, pass.position))
    }

    /// What is to the left of the direction of travel, to its right, and over it. `None` below Chained.
    fn walls(&self) -> Option<[Option<NearMiss>; 3]> {
        if self.me.speed() < self.world.level().tuning().speeds().chained {
            return None;
        }
        let travel = direction(self.me.velocity())?;
        let right = direction(travel.cross(&UP)).unwrap_or_else(|| self.me.aim().right());
        Some([-right, right, right.cross(&travel)].map(|ray| {
            let hit = self.world.terrain().raycast(self.eye, ray, REACH)?;
            (hit.normal.y < MAX_WALL_NORMAL_Y)
                .then(|| self.pass(NearMissSource::Terrain, hit.point, -self.me.velocity()))?
        }))
    }
}
