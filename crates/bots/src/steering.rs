//! A bot's feet: following a route at speed, and staying off walls and out of the void.

use systemflare_core::math::{UP, angle_between, direction, horizontal, reject, with_length};
use systemflare_core::{Aim, Rng, Ticks, Vec3};
use systemflare_sim::{Action, PlayerState, Tether};

use crate::bot::{BotContext, BotIntent};

/// Ticks between one look at the way ahead and the next, and between searches for a route.
const STEER_INTERVAL: u64 = 12;
const REPATH_INTERVAL: u64 = 120;
/// Seconds of travel that are checked for walls and edges.
const LOOKAHEAD: f64 = 0.7;
/// Having moved less than this far in this many ticks, a bot is stuck.
const STUCK: (f64, u64) = (3.0, 100);

#[derive(Debug, Clone, Default)]
pub(crate) struct Steering {
    /// Where it is going when nothing else calls.
    wander_target: Option<Vec3>,
    /// The points still to pass, the last first.
    path: Vec<Vec3>,
    heading: Vec3,
    wants_jump: bool,
    void_ahead: bool,
    wall_ahead: bool,
    /// A point to hook, to get back from the void or across to where no route leads.
    rescue_hook: Option<(Vec3, Ticks)>,
    /// Searches in a row that found no route.
    failed_searches: u32,
    last_position: Vec3,
    /// A way to push for a while, to get unstuck.
    escape: (Vec3, Ticks),
}

impl Steering {
    pub(crate) fn heading(&self) -> Vec3 {
        self.heading
    }

    /// Whether an edge, a fall or a dead end needs all of the bot's attention.
    pub(crate) fn is_in_trouble(&self) -> bool {
        self.void_ahead || self.rescue_hook.is_some() || self.escape.1.is_running()
    }

    pub(crate) fn update(&mut self, wishes: &mut BotIntent, now: &BotContext, chance: &mut Rng) {
        let me = now.me;
        if now.every(STEER_INTERVAL) {
            let goal = wishes.goal.unwrap_or_else(|| self.wander(now, chance));
            self.choose_heading(goal, wishes.charging, now);
            self.avoid_hazards(now);
        }
        self.get_unstuck(now, chance);

        let (level, drive) = (horizontal(me.velocity()), if wishes.charging { 1.0 } else { now.skill.drive });
        let on_course = direction(level).map_or(1.0, |way| way.dot(&self.heading));
        let charges = me.body().dash_charges(now.tuning);
        // One charge is kept back for a sharp turn, unless speed is short.
        let wants_speed = me.speed() < now.speeds.high * (0.3 + 0.6 * drive)
            && (charges >= 2.0 || me.speed() < now.speeds.chained * 1.2 * drive);
        let urgent = self.wall_ahead || self.void_ahead;
        // These are the cosines of 14°, 50°, 100° and 60°.
        let wants_turn =
            on_course < if wishes.charging || urgent { 0.97 } else { 0.64 } && me.speed() > now.speeds.base * 1.5;
        let dash = (wants_speed && !urgent && on_course > -0.17) || wants_turn;
        let coasting = on_course > 0.5 && me.speed() > now.speeds.base * 1.4 && !urgent;

        wishes.heading = self.heading;
        wishes.hold(
            Action::Dash,
            dash && charges >= 1.0 && now.every(STEER_INTERVAL) && (urgent || chance.chance(drive)),
        );
        wishes.hold(
            Action::Slide,
            coasting || me.speed() > now.speeds.high * 0.95 || me.velocity().y < -now.speeds.chained,
        );
        wishes.hold(Action::Jump, self.wants_jump && now.every(STEER_INTERVAL));
        if self.void_ahead && me.state() != PlayerState::Air && matches!(me.tether(), Some(Tether::World(_))) {
            wishes.hold(Action::Hook, false);
        }
        self.use_rescue_hook(wishes, now);
    }

    fn wander(&mut self, now: &BotContext, chance: &mut Rng) -> Vec3 {
        let arrived = |goal: &Vec3| horizontal(goal - now.me.position()).norm() < 4.0 + now.me.speed() * 0.5;
        // Of a few places, the one that needs the least turn, so that speed carries on.
        let next = || {
            let turn = |goal: &Vec3| angle_between(horizontal(goal - now.me.position()), now.me.velocity());
            [(); 3]
                .map(|()| now.nav_grid.random_destination(chance))
                .into_iter()
                .min_by(|a, b| turn(a).total_cmp(&turn(b)))
                .unwrap_or_default()
        };
        *self.wander_target.insert(self.wander_target.filter(|goal| !arrived(goal)).unwrap_or_else(next))
    }

    fn choose_heading(&mut self, goal: Vec3, charging: bool, now: &BotContext) {
        let (feet, knee) = (now.me.position(), UP * (now.tuning.carry.step + 0.2));
        let in_plain_reach = |point: Vec3| {
            point.y < feet.y + 1.5 + horizontal(point - feet).norm() * 0.3
                && now.world.terrain().has_line_of_sight(feet + knee, point + knee)
        };
        let direct = charging
            || ((goal - feet).norm() < 40.0 && in_plain_reach(goal) && now.nav_grid.is_open(feet.lerp(&goal, 0.5)));
        if direct {
            self.path.clear();
        } else if now.every(REPATH_INTERVAL) || (self.path.is_empty() && now.every(STEER_INTERVAL * 3)) {
            self.path = now.nav_grid.find_path(feet, goal).unwrap_or_default();
            self.failed_searches =
                if self.path.is_empty() && now.me.state() != PlayerState::Air { self.failed_searches + 1 } else { 0 };
            if self.failed_searches > 3 {
                (self.failed_searches, self.wander_target) = (0, None);
                self.rescue_hook = self.rescue_hook.or_else(|| anchor_toward(goal, now));
            }
        }

        let distance = |index: &usize| (self.path[*index] - feet).norm();
        let nearest = (0..self.path.len()).rev().take(12).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        self.path.truncate(nearest.unwrap_or(0));
        let sight = 5.0 + now.me.speed() * LOOKAHEAD;
        let ahead = self.path.iter().rev().copied().take_while(|point| (point - feet).norm() < sight).count();
        let shortcut = [ahead, ahead / 2]
            .into_iter()
            .filter(|&skip| skip > 1)
            .map(|skip| self.path[self.path.len() - skip])
            .find(|&point| in_plain_reach(point));
        let next = shortcut.or(self.path.last().copied()).unwrap_or(goal);
        self.heading = direction(horizontal(next - feet)).unwrap_or(self.heading);
    }

    fn avoid_hazards(&mut self, now: &BotContext) {
        let (me, terrain) = (now.me, now.world.terrain());
        let (feet, level) = (me.position(), horizontal(me.velocity()));
        let grounded = !matches!(me.state(), PlayerState::Air | PlayerState::Line);
        let way = direction(level + self.heading * now.speeds.base * 0.5).unwrap_or(self.heading);
        let reach = 1.5 + level.norm() * LOOKAHEAD;
        let wall_at =
            |height: f64, reach: f64| terrain.raycast(feet + UP * height, way, reach).filter(|hit| hit.normal.y < 0.6);
        let (low_wall, wall) =
            (wall_at(now.tuning.carry.step + 0.1, reach), wall_at(now.tuning.jump.height + 0.2, reach));
        let has_floor = |distance: f64| {
            terrain.raycast(feet + way * distance + UP * (1.0 + distance * 0.6), -UP, 60.0 + distance).is_some()
        };
        let clear_run = wall.map_or(reach, |hit| hit.distance - 0.5);
        // On the ground every stretch needs a floor. In the air, only the place of landing does.
        let void = if grounded {
            [0.25, 0.5, 0.75, 1.0].into_iter().any(|share| !has_floor(clear_run * share))
        } else {
            me.state() != PlayerState::Line && !will_land(now)
        };

        self.void_ahead = void;
        self.wants_jump =
            !void && wall.is_none() && low_wall.is_some_and(|hit| hit.distance < 1.2 + level.norm() * 0.3);
        self.wall_ahead = wall.is_some_and(|hit| -hit.normal.dot(&way) > 0.4);
        if (grounded || !void) && wall.is_some()
            || (grounded && low_wall.is_some() && void)
            || (!void && low_wall.is_none() && !is_path_clear(self.heading, reach * 0.6, now))
        {
            self.heading = avoidance_direction(way, self.heading, reach, now);
        } else if void {
            let inland = direction(horizontal(now.nav_grid.nearest_safe_point(feet) - feet)).unwrap_or(-way);
            self.heading = if grounded { with_length(reject(inland, way) * 0.6 - way, 1.0) } else { inland };
        }
        if !grounded && void && self.rescue_hook.is_none() {
            self.rescue_hook = anchor_toward(now.nav_grid.nearest_safe_point(feet + level * 0.3), now);
        } else if !grounded && !void && me.tether().is_some() && has_floor(0.0) && me.velocity().y > -now.speeds.base {
            self.rescue_hook = None;
        }
    }

    fn get_unstuck(&mut self, now: &BotContext, chance: &mut Rng) {
        let (least, period) = STUCK;
        if now.every(period)
            && (std::mem::replace(&mut self.last_position, now.me.position()) - now.me.position()).norm() < least
        {
            let room = |way: &Vec3| now.world.terrain().raycast(now.eye, *way, 30.0).map_or(30.0, |hit| hit.distance);
            let ways = [(); 4].map(|()| Aim::new(chance.range(-180.0, 180.0), 0.0).forward());
            self.escape = (ways.into_iter().max_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or_default(), Ticks(70));
            (self.wander_target, self.rescue_hook) = (None, None);
        }
        self.escape.1.count_down();
        if self.escape.1.is_running() && !self.void_ahead {
            (self.heading, self.wants_jump) = (self.escape.0, self.escape.1 < Ticks(45));
        }
    }

    fn use_rescue_hook(&mut self, wishes: &mut BotIntent, now: &BotContext) {
        let Some((point, left)) = &mut self.rescue_hook else { return };
        left.count_down();
        let (aim, timely) = (now.aim_at(*point), left.is_running());
        let hook = match now.me.tether() {
            // A rope that was already out may be what is dragging the bot down.
            Some(Tether::World(anchor)) => (anchor - now.eye).norm() > 4.0 && (anchor - *point).norm() < 8.0,
            Some(_) => false,
            // The button has to come up between tries.
            None => now.is_aiming_at(aim, 2.0) && !now.every(STEER_INTERVAL),
        };
        wishes.aim = Some(aim);
        wishes.hold(Action::Hook, hook);
        if !timely || (*point - now.eye).norm() <= 4.0 {
            self.rescue_hook = None;
        }
    }
}

/// Whether the fall from here, with no more steering, meets anything.
pub(crate) fn will_land(now: &BotContext) -> bool {
    let gravity = UP * -now.tuning.scale(now.tuning.gravity);
    let after =
        |seconds: f64| now.me.position() + UP + now.me.velocity() * seconds + gravity * (seconds * seconds / 2.0);
    [0.0, 0.4, 0.9, 1.5, 2.3, 3.5].windows(2).any(|span| {
        let (from, path) = (after(span[0]), after(span[1]) - after(span[0]));
        // A wall is no landing, but what is at its foot may be.
        now.world.terrain().raycast(from, path.normalize(), path.norm()).is_some_and(|hit| {
            hit.normal.y > 0.6 || now.world.terrain().raycast(hit.point + hit.normal * 0.5, -UP, 80.0).is_some()
        })
    })
}

/// Whether a body could go `reach` along `way` without meeting a wall.
pub(crate) fn is_path_clear(way: Vec3, reach: f64, now: &BotContext) -> bool {
    let clear_from = |offset: Vec3| {
        now.world.terrain().raycast(now.me.position() + UP + offset, way, reach).is_none_or(|hit| hit.normal.y >= 0.6)
    };
    [1.0, -1.0].into_iter().all(|side| clear_from(way.cross(&UP) * side * now.tuning.body.radius * 0.95))
}

/// The free direction that needs the least turn from `way`, tried first on the side of `wanted`.
fn avoidance_direction(way: Vec3, wanted: Vec3, reach: f64, now: &BotContext) -> Vec3 {
    let side = way.cross(&wanted).y.signum();
    let turned = |degrees: f64| Aim::from_direction(way).turned(degrees * side, 0.0).forward();
    let free = [0.0, 18.0, -18.0, 40.0, -40.0, 65.0, -65.0, 90.0, -90.0]
        .into_iter()
        .find(|&degrees| is_path_clear(turned(degrees), reach, now));
    turned(free.unwrap_or(150.0))
}

/// Something overhead that would swing the bot toward `goal`, and the time to allow for it.
fn anchor_toward(goal: Vec3, now: &BotContext) -> Option<(Vec3, Ticks)> {
    let toward = Aim::from_direction(horizontal(goal - now.eye));
    let tries = [0.0, 25.0, -25.0, 60.0, -60.0]
        .into_iter()
        .flat_map(|left| [20.0, 30.0, 42.0, 56.0, 72.0].map(|up| toward.turned(left, up)));
    (tries.filter_map(|aim| now.world.terrain().raycast(now.eye, aim.look(), now.tuning.hook.range * 0.9)))
        .filter(|hit| hit.distance > 5.0 && hit.point.y > goal.y + 4.0)
        .min_by(|a, b| horizontal(a.point - goal).norm().total_cmp(&horizontal(b.point - goal).norm()))
        .map(|hit| (hit.point, Ticks::from_seconds(1.0 + hit.distance / now.speeds.chained)))
}
