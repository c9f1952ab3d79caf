//! What a bot does with its hands, one plan at a time.

mod plans;

use plans::{Plan, Progress};
use systemflare_core::math::{angle_between, horizontal, with_length};
use systemflare_core::{Aim, Chance, Ticks, Vec3};
use systemflare_sim::{Action, Tether};

use crate::bot::{Situation, Wishes};
use crate::objective::Errand;
use crate::senses::Enemy;

/// Ticks between one thought about what to do next and the next.
const PONDER: u64 = 12;
/// Any plan that has taken this long is given up.
const PATIENCE: Ticks = Ticks(220);
/// Seconds.
const WIND_UP: f64 = 0.6;
/// How far off, in AU, each move is worth trying.
const THROW_RANGE: f64 = 42.0;
const RAIL_RANGE: f64 = 45.0;
const STOMP_RANGE: f64 = 55.0;
const TETHER_RANGE: f64 = 30.0;
const FETCH_RANGE: f64 = 50.0;
const PASSING_DISTANCE: f64 = 16.0;

#[derive(Debug, Clone, Default)]
pub(crate) struct Tactics {
    plan: Option<Plan>,
    age: Ticks,
    rest: Ticks,
    /// How far off this plan's aim is, in degrees left and up.
    error: [f64; 2],
}

impl Tactics {
    pub(crate) fn is_attacking(&self) -> bool {
        self.plan.is_some_and(|plan| plan.is_attack())
    }

    pub(crate) fn decide(
        &mut self,
        wishes: &mut Wishes,
        enemy: Option<Enemy>,
        heading: Vec3,
        now: &Situation,
        chance: &mut Chance,
    ) {
        wishes.goal = enemy.map(|enemy| passing_point(&enemy, now));
        self.rest.count_down();
        if self.plan.is_none() && now.every(PONDER) {
            self.plan = self.choose(enemy.filter(|enemy| enemy.in_sight), heading, now, chance);
            self.error = [1.0, 0.5]
                .map(|share| (chance.between(-1.0, 1.0) + chance.between(-1.0, 1.0)) * share * now.skill.aim_error);
            self.age = Ticks::ZERO;
        }
        let Some(plan) = &mut self.plan else { return };
        self.age.count_up();
        let progress = if self.age < PATIENCE {
            plan.advance(wishes, enemy, self.age, self.error, now)
        } else {
            Progress::Abandoned
        };
        match progress {
            Progress::Going => return,
            Progress::Done if plan.is_attack() => self.rest = now.skill.rest,
            Progress::Done => {}
            Progress::Abandoned => wishes.held = [Action::Cancel].into_iter().collect(),
        }
        self.plan = None;
    }

    fn choose(&self, enemy: Option<Enemy>, heading: Vec3, now: &Situation, chance: &mut Chance) -> Option<Plan> {
        let me = now.me;
        let armed = me.holding().is_some();
        let errand = Errand::of(now);
        if let Some(Errand::Fetch(prop)) = errand
            && let Some(core) = now.world.core().filter(|core| core.is_loose())
            && (core.motion.position - now.eye).norm() < FETCH_RANGE
            && now.sees(core.motion.position)
        {
            return Some(Plan::Fetch { prop, whip: false });
        }
        let enemy = enemy.filter(|_| !matches!(errand, Some(Errand::Carry)));
        if let Some(enemy) = enemy.filter(|_| !self.rest.is_running()) {
            let offset = enemy.lead(now.eye, me.speed().max(now.speeds.base)) - now.eye;
            let (distance, side) = ((enemy.chest - now.eye).norm(), if chance.happens(0.5) { 1.0 } else { -1.0 });
            // A throw or a shot takes a moment to get ready, so it is the distance then that counts.
            let soon = (enemy.after(WIND_UP).chest - now.eye - me.velocity() * WIND_UP).norm();
            let on_course = angle_between(horizontal(offset), horizontal(me.velocity())).to_degrees() < 45.0;
            if on_course
                && distance < STOMP_RANGE
                && me.speed() > now.speeds.chained * 1.25
                && chance.happens(0.5 * now.skill.drive)
            {
                return Some(Plan::Stomp);
            } else if soon < RAIL_RANGE && me.rail().is_loaded() && chance.happens(0.25) {
                return Some(Plan::Rail);
            } else if armed && soon < THROW_RANGE {
                return Some(Plan::Throw { side });
            } else if distance < TETHER_RANGE && chance.happens(if enemy.stunned { 0.3 } else { 0.1 } * now.skill.drive)
            {
                return Some(Plan::Tether { side, whirled: Ticks::ZERO });
            } else if let Some(fetch) = fetch(now, distance < THROW_RANGE && chance.happens(0.5 * now.skill.drive))
                .filter(|_| !armed && chance.happens(0.6))
            {
                return Some(fetch);
            } else if soon < RAIL_RANGE && me.rail().is_loaded() {
                return Some(Plan::Rail);
            }
        }
        if !armed && let Some(fetch) = fetch(now, false).filter(|_| chance.happens(0.7)) {
            return Some(fetch);
        }
        let room = enemy.is_none_or(|enemy| (enemy.chest - now.eye).norm() > TETHER_RANGE);
        (room && me.speed() < now.speeds.terminal * 0.85 && chance.happens(now.skill.drive * 0.6))
            .then(|| swing(heading, now, chance))?
    }
}

/// Beside the enemy and not at them, on the side that keeps speed, so that a pass leaves room to shoot.
fn passing_point(enemy: &Enemy, now: &Situation) -> Vec3 {
    let beside = with_length(horizontal(enemy.chest - now.eye).cross(&Vec3::y()), PASSING_DISTANCE);
    let feet = enemy.lead(now.eye, now.speeds.high) - (now.eye - now.me.position());
    let point = feet + beside * beside.dot(&now.me.velocity()).signum();
    if now.map.is_open(point) { point } else { feet }
}

/// A plan to hook the visible loose prop that is easiest to turn to.
fn fetch(now: &Situation, whip: bool) -> Option<Plan> {
    let effort = |position: Vec3| angle_between(position - now.eye, now.me.aim().look());
    let nearby = now
        .world
        .props()
        .iter()
        .filter(|prop| prop.is_loose() && (7.0..FETCH_RANGE).contains(&(prop.motion.position - now.eye).norm()));
    let mut props: Vec<_> = nearby.map(|prop| (effort(prop.motion.position), prop)).collect();
    props.sort_by(|a, b| a.0.total_cmp(&b.0));
    props
        .iter()
        .take(3)
        .find(|(_, prop)| now.sees(prop.motion.position))
        .map(|(_, prop)| Plan::Fetch { prop: prop.id, whip })
}

/// A plan to swing from something overhead on the way, with floor beyond it to come down on.
fn swing(heading: Vec3, now: &Situation, chance: &mut Chance) -> Option<Plan> {
    let terrain = now.world.terrain();
    (0..6).find_map(|_| {
        let aim = Aim::along(heading).turned(chance.between(-25.0, 25.0), chance.between(8.0, 38.0));
        let target = now.world.actors().hook_target(now.me.id(), aim, now.world.level())?;
        let beyond = now.eye + horizontal(target.point - now.eye) + heading * 35.0;
        let worthwhile = (target.point - now.eye).norm() > 30.0 && terrain.ray(beyond, -Vec3::y(), 60.0).is_some();
        (matches!(target.tether, Tether::World(_)) && worthwhile)
            .then_some(Plan::Swing { anchor: target.point, roped: Ticks::ZERO })
    })
}
