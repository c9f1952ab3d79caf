//! Property tests of collision: seeded random fights at close quarters in every built-in arena.

use std::collections::BTreeMap;

use systemflare_arena::match_arenas;
use systemflare_core::{Aim, BarrierId, PropKind, Rng, RngStream, Seed};
use systemflare_physics::{Capsule, Terrain};
use systemflare_sim::{
    Action, ActionSet, Actors, Command, HitKind, Mode, Player, PlayerStart, Prop, PropStart, PropState, Tether, World,
};

use super::*;
use testkit::config;

const PLAYERS: usize = 6;
const TICKS: u32 = 720;
/// Longer than a jump hangs for.
const TICKS_TO_REST: u32 = 20;

fn near(center: Vec3, spread: f64, rng: &mut Rng) -> Vec3 {
    center + Vec3::new(rng.range(-spread, spread), rng.range(0.0, spread), rng.range(-spread, spread))
}

fn any_aim(rng: &mut Rng) -> Aim {
    Aim::new(rng.range(-180.0, 180.0), rng.range(-60.0, 60.0))
}

/// Players and props round one block or spawn of the arena, with some thin walls and barriers added at any angle.
fn random_fight(arena: &str, rng: &mut Rng) -> World {
    let setup = scenario().arena(arena).tuning("barrier.reform = 1\nbody.health = 1000\nmatch.respawn = 0.5");
    let plain = setup.load(1).world().level().clone();
    let spots: Vec<Vec3> = match rng.range(0.0, 3.0) as u32 {
        0 => plain.barriers().iter().map(|barrier| barrier.center - Vec3::y()).collect(),
        1 => plain.arena().spawns.iter().map(|spawn| spawn.position).collect(),
        _ => plain.arena().props.iter().map(|prop| prop.position).collect(),
    };
    let center = *rng.choose(&spots).unwrap();
    let walled = (0..4).fold(setup, |setup, index| {
        let pitch = *rng.choose(&[0.0, 0.0, 30.0, 90.0]).unwrap();
        let keys = format!("yaw = {}\npitch = {pitch}\nbarrier = {}", rng.range(0.0, 180.0), index == 0);
        let thickness = rng.range(0.1, if index == 0 { 2.0 } else { 0.5 });
        setup.block_with(near(center, 3.0, rng).into(), [7.0, 6.0, thickness], &keys)
    });
    let mut world = World::new(walled.load(1).world().level().clone(), Mode::Scenario, Seed(1));
    for _ in 0..PLAYERS {
        let (position, velocity) = (near(center, 4.0, rng), Vec3::y() * rng.range(-35.0, 0.0));
        world.add_player(PlayerStart { position, velocity, ..PlayerStart::default() });
    }
    for _ in 0..24 {
        let kind = *rng.choose(&[PropKind::Crate, PropKind::Shard]).unwrap();
        world.add_prop(PropStart::new(kind, near(center, 5.0, rng)));
    }
    world
}

/// One player's random input for a span of ticks.
#[derive(Clone, Copy, Default)]
struct RandomInput {
    aim: Aim,
    /// Degrees a tick, once the hook has had time to catch.
    spin: f64,
    movement: [f64; 2],
    held: ActionSet,
    age: u32,
    length: u32,
}

impl RandomInput {
    /// Mostly aimed at something, since a hook that is fired blind finds only the floor.
    fn new(player: &Player, world: &World, rng: &mut Rng) -> Self {
        let level = world.level();
        let targets: Vec<Vec3> = match rng.range(0.0, 5.0) as u32 {
            0 => world.players().iter().map(|other| other.chest(level.tuning())).collect(),
            1 => level.barriers().last().map(|barrier| barrier.center).into_iter().collect(),
            2 => Vec::new(),
            _ => world.props().iter().map(|prop| prop.motion.position).collect(),
        };
        let toward = rng.choose(&targets).map(|target| Aim::from_direction(target - player.body().eye(level.tuning())));
        let odds = [
            (Action::Hook, 0.7),
            (Action::Primary, 0.3),
            (Action::Secondary, 0.2),
            (Action::Catch, 0.2),
            (Action::Jump, 0.2),
            (Action::Slide, 0.2),
            (Action::Dash, 0.1),
        ];
        let held = odds.into_iter().filter(|(_, odds)| rng.range(0.0, 1.0) < *odds).map(|(action, _)| action);
        let (held, pace) = (held.collect(), *rng.choose(&[0.0, 0.0, 1.0]).unwrap());
        Self {
            aim: toward.unwrap_or_else(|| any_aim(rng)),
            spin: rng.range(-6.0, 6.0),
            movement: [rng.range(-pace, pace), rng.range(-pace, pace)],
            held,
            age: 0,
            length: rng.range(20.0, 120.0) as u32,
        }
    }

    fn command(&mut self) -> Command {
        self.age += 1;
        let aim = self.aim.turned(self.spin * f64::from(self.age.saturating_sub(10)), 0.0);
        Command::new(aim, self.movement, if self.age == 1 { ActionSet::NONE } else { self.held })
    }
}

/// The state before and after one tick, and a count of the cases that have exercised each property.
struct TickCheck<'a> {
    before: &'a Actors,
    after: &'a World,
    /// With every barrier open that was open at any time in the tick.
    terrain: Terrain,
    cases: &'a mut BTreeMap<&'static str, u32>,
}

impl TickCheck<'_> {
    fn count(&mut self, case: &'static str) {
        *self.cases.entry(case).or_default() += 1;
    }

    /// Points in a player's body as it moved in this tick.
    fn body(&self, id: systemflare_core::PlayerId) -> Vec<Vec3> {
        let chest = |actors: &Actors| actors.players()[id.index()].chest(self.after.level().tuning());
        let [from, to] = [self.before, self.after.actors()].map(chest);
        along(from, to).collect()
    }

    /// Whether `prop` came near `body` in this tick, with nothing solid between them.
    fn reached(&self, prop: &Prop, body: &[Vec3]) -> bool {
        let to = prop.motion.position;
        let from = self.before.prop(prop.id).map_or(to, |old| old.motion.position);
        let is_on_path =
            |point: &Vec3| self.terrain.has_line_of_sight(from, *point) || self.terrain.has_line_of_sight(to, *point);
        let touches =
            |point: Vec3| body.iter().any(|it| (it - point).norm() < 3.0 && self.terrain.has_line_of_sight(point, *it));
        along(from, to).filter(is_on_path).any(touches)
    }

    fn no_hit_crosses_a_solid(&mut self) -> Result<(), String> {
        for event in self.after.events() {
            let is_clear = match *event {
                Event::Hit { kind: HitKind::Crash, .. } => continue,
                Event::Hit { kind: HitKind::Stomp, victim, .. } => {
                    let others = self.after.players().iter().filter(|other| other.id() != victim);
                    let (mut points, body) = (others.flat_map(|other| self.body(other.id())), self.body(victim));
                    points.any(|point| {
                        body.iter().any(|it| (it - point).norm() < 4.0 && self.terrain.has_line_of_sight(point, *it))
                    })
                }
                Event::Hit { victim, .. } => {
                    self.count("hits");
                    let was_idle = |prop: &Prop| self.before.prop(prop.id).is_some_and(Prop::is_loose);
                    let mut armed = self.after.props().iter().filter(|prop| !prop.is_loose() || !was_idle(prop));
                    armed.any(|prop| self.reached(prop, &self.body(victim)))
                }
                _ => continue,
            };
            if !is_clear {
                return Err(format!("{event:?} went through a solid"));
            }
        }
        Ok(())
    }

    fn no_shockwave_crosses_a_solid(&mut self) -> Result<(), String> {
        let events = self.after.events();
        let waves = events.iter().filter_map(|event| match event {
            Event::Shockwave { position } => Some(Vec3::from(*position)),
            _ => None,
        });
        let waves: Vec<Vec3> = waves.collect();
        for new in self.after.props().iter().filter(|prop| prop.is_loose() && !waves.is_empty()) {
            let Some(old) = self.before.prop(new.id).filter(|old| old.is_loose()) else { continue };
            let place = old.motion.position;
            // Another prop may have been launched into it, and a barrier's pieces are long.
            let reach = |other: &Prop| if other.piece.or(old.piece).is_some() { 5.0 } else { 1.5 };
            let is_near = |other: &Prop| other.id != old.id && (other.motion.position - place).norm() < reach(other);
            let is_kicked = events.iter().any(|event| matches!(event, Event::Kick { prop, .. } if *prop == old.id));
            let is_open =
                |feet: &Vec3| along(*feet, feet + Vec3::y()).any(|point| self.terrain.has_line_of_sight(point, place));
            if !is_kicked && !waves.iter().any(is_open) && !self.after.props().iter().any(is_near) {
                self.count("sheltered props");
                if new.motion.velocity.norm() > old.motion.velocity.norm() + 4.0 {
                    return Err(format!("a shockwave moved {old:?} through a solid"));
                }
            }
        }
        Ok(())
    }

    fn every_rope_holds_something(&mut self) -> Result<(), String> {
        let is_surface = |anchor| !self.after.terrain().is_clear(&Capsule::sphere(anchor, 0.01));
        for (old, new) in self.before.players().iter().zip(self.after.players()) {
            let holds = match new.tether() {
                None => true,
                Some(Tether::World(anchor)) => is_surface(anchor),
                Some(Tether::Player(other)) => self.after.player(other).is_alive(),
                Some(Tether::Enemy(id)) => self.after.actors().enemy(id).is_some(),
                Some(Tether::Prop(id)) => {
                    self.after.actors().prop(id).is_some_and(|prop| prop.state == PropState::Flail { by: new.id() })
                }
            };
            if !holds {
                return Err(format!("{:?} holds nothing", new.tether()));
            }
            if matches!(old.tether(), Some(Tether::World(anchor)) if !is_surface(anchor)) {
                *self.cases.entry("anchors lost").or_default() += 1;
            }
        }
        Ok(())
    }

    fn no_prop_is_inside_a_solid(&mut self) -> Result<(), String> {
        if self.terrain != *self.after.terrain() {
            self.count("barriers re-formed");
        }
        let is_inside =
            |prop: &&Prop| !self.after.terrain().has_line_of_sight(prop.motion.position, prop.motion.position);
        self.after.props().iter().find(is_inside).map_or(Ok(()), |prop| Err(format!("{prop:?} is inside a solid")))
    }

    fn can_jump(&mut self, player: &Player) -> Result<(), String> {
        self.count("players at rest");
        let (mut actors, mut events) = (self.after.actors().clone(), Vec::new());
        for held in [ActionSet::NONE, ActionSet::NONE.set(Action::Jump, true)] {
            actors.step(&[Command::new(player.aim(), [0.0; 2], held); PLAYERS], self.after.level(), &mut events);
        }
        let was_hit = events.iter().any(|event| matches!(event, Event::Hit { victim, .. } if *victim == player.id()));
        let jumped = events.contains(&Event::Jump { player: player.id() });
        if jumped || was_hit { Ok(()) } else { Err(format!("{player:?} is at rest and cannot jump")) }
    }
}

fn along(from: Vec3, to: Vec3) -> impl Iterator<Item = Vec3> {
    (0..=20).map(move |step| from.lerp(&to, f64::from(step) / 20.0))
}

fn play(arena: &str, seed: u64, cases: &mut BTreeMap<&'static str, u32>) -> Result<(), String> {
    let mut rng = Seed(seed).stream(RngStream::World);
    let mut world = random_fight(arena, &mut rng);
    let (mut inputs, mut ticks_still) = ([RandomInput::default(); PLAYERS], [0; PLAYERS]);
    for tick in 0..TICKS {
        for (input, player) in inputs.iter_mut().zip(world.players()).filter(|(input, _)| input.age >= input.length) {
            *input = RandomInput::new(player, &world, &mut rng);
        }
        let (before, mut terrain) = (world.actors().clone(), world.terrain().clone());
        world.step(&inputs.each_mut().map(RandomInput::command));

        for id in (0..).map(BarrierId).take(world.level().barriers().len()) {
            terrain.set_barrier_open(id, terrain.is_barrier_open(id) || world.terrain().is_barrier_open(id));
        }
        let mut check = TickCheck { before: &before, after: &world, terrain, cases };
        let at_tick = |violation| format!("tick {tick}: {violation}");
        check.no_hit_crosses_a_solid().map_err(at_tick)?;
        check.no_shockwave_crosses_a_solid().map_err(at_tick)?;
        check.every_rope_holds_something().map_err(at_tick)?;
        check.no_prop_is_inside_a_solid().map_err(at_tick)?;
        for ((old, new), still) in before.players().iter().zip(world.players()).zip(&mut ticks_still) {
            let is_free = world.players().iter().all(|it| it.tether() != Some(Tether::Player(new.id())))
                && new.tether().is_none()
                && new.is_standing()
                && new.state() != systemflare_sim::PlayerState::Skid;
            *still = if is_free && (new.position() - old.position()).norm() < 1e-4 { *still + 1 } else { 0 };
            if *still == TICKS_TO_REST {
                check.can_jump(new).map_err(at_tick)?;
            }
        }
    }
    Ok(())
}

#[test]
fn the_collision_invariants_hold_in_random_fights() {
    for arena in match_arenas() {
        let mut cases = BTreeMap::new();
        for seed in 0..config(16).cases.into() {
            play(arena, seed, &mut cases).unwrap_or_else(|violation| panic!("{arena}, seed {seed}, {violation}"));
        }
        println!("{arena}: {cases:?}");
        assert_eq!(cases.len(), 5, "{arena} left a property untried: {cases:?}");
    }
}
