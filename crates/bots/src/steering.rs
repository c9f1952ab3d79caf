//! Steering: path following, wandering, ray-cast avoidance of walls and ledges, and recovery when stuck or falling.

use systemflare_core::math::{UP, angle_between, direction, horizontal, reject, with_length};
use systemflare_core::{Aim, Rng, Ticks, Vec3};
use systemflare_sim::{Action, PlayerState, Tether};

use crate::context::{BotContext, BotIntent};
use crate::probes::{
    MIN_FLOOR_NORMAL_Y, anchor_toward, avoidance_direction, is_directly_reachable, is_path_clear, will_land,
};

/// Ticks between updates of the heading, and between path searches.
const STEER_INTERVAL: u64 = 12;
const REPATH_INTERVAL: u64 = 120;
/// Seconds of travel that are checked for walls and ledges.
const LOOKAHEAD: f64 = 0.7;
/// A bot is stuck if it moves less than this many AU in this many ticks.
const STUCK_DISTANCE: f64 = 3.0;
const STUCK_INTERVAL: u64 = 100;

#[derive(Debug, Clone, Default)]
pub(crate) struct Steering {
    /// Where it goes when it has no goal.
    wander_target: Option<Vec3>,
    /// The remaining waypoints, the next one last.
    path: Vec<Vec3>,
    heading: Vec3,
    wants_jump: bool,
    ledge_ahead: bool,
    wall_ahead: bool,
    /// An anchor to hook, and the time left to try: to recover from a fall, or to cross where no path leads.
    rescue_hook: Option<(Vec3, Ticks)>,
    /// Consecutive searches that found no path.
    failed_searches: u32,
    last_position: Vec3,
    /// The direction to push in to get unstuck, while `escape_time` runs.
    escape_heading: Vec3,
    escape_time: Ticks,
}

impl Steering {
    pub(crate) fn heading(&self) -> Vec3 {
        self.heading
    }

    /// Whether it is avoiding a ledge, recovering from a fall or getting unstuck.
    pub(crate) fn is_recovering(&self) -> bool {
        self.ledge_ahead || self.rescue_hook.is_some() || self.escape_time.is_running()
    }

    pub(crate) fn update(&mut self, intent: &mut BotIntent, ctx: &BotContext, rng: &mut Rng) {
        if ctx.is_due(STEER_INTERVAL) {
            let goal = intent.goal.unwrap_or_else(|| self.wander(ctx, rng));
            self.update_path(goal, intent.rushing, ctx);
            self.follow_path(goal, ctx);
            self.avoid_hazards(ctx);
        }
        self.get_unstuck(ctx, rng);

        intent.heading = self.heading;
        self.dash_and_slide(intent, ctx, rng);
        intent.hold(Action::Jump, self.wants_jump && ctx.is_due(STEER_INTERVAL));
        if self.ledge_ahead && ctx.me.state() != PlayerState::Air && matches!(ctx.me.tether(), Some(Tether::World(_))) {
            intent.hold(Action::Hook, false);
        }
        self.use_rescue_hook(intent, ctx);
    }

    /// Dashes to gain speed or to turn sharply, and slides to keep speed.
    fn dash_and_slide(&self, intent: &mut BotIntent, ctx: &BotContext, rng: &mut Rng) {
        const COS_14: f64 = 0.97;
        const COS_50: f64 = 0.64;
        const COS_60: f64 = 0.5;
        const COS_100: f64 = -0.17;
        let (me, speeds, speed) = (ctx.me, &ctx.speeds, ctx.me.speed());
        let drive = if intent.rushing { 1.0 } else { ctx.skill.drive };
        let alignment = direction(horizontal(me.velocity())).map_or(1.0, |dir| dir.dot(&self.heading));
        let charges = me.body().dash_charges(ctx.tuning);
        let urgent = self.wall_ahead || self.ledge_ahead;

        // One dash charge is saved for a sharp turn, unless the bot is slow.
        let wants_speed =
            speed < speeds.high * (0.3 + 0.6 * drive) && (charges >= 2.0 || speed < speeds.chained * 1.2 * drive);
        let min_alignment = if intent.rushing || urgent { COS_14 } else { COS_50 };
        let wants_turn = alignment < min_alignment && speed > speeds.base * 1.5;
        let wants_dash = (wants_speed && !urgent && alignment > COS_100) || wants_turn;
        let can_dash = charges >= 1.0 && ctx.is_due(STEER_INTERVAL);
        intent.hold(Action::Dash, wants_dash && can_dash && (urgent || rng.chance(drive)));

        let coasting = alignment > COS_60 && speed > speeds.base * 1.4 && !urgent;
        intent.hold(Action::Slide, coasting || speed > speeds.high * 0.95 || me.velocity().y < -speeds.chained);
    }

    fn wander(&mut self, ctx: &BotContext, rng: &mut Rng) -> Vec3 {
        let arrived = |goal: &Vec3| horizontal(goal - ctx.me.position()).norm() < 4.0 + ctx.me.speed() * 0.5;
        // The best of three random destinations: the smallest turn keeps the most speed.
        let next = || {
            let turn = |goal: &Vec3| angle_between(horizontal(goal - ctx.me.position()), ctx.me.velocity());
            [(); 3]
                .map(|()| ctx.nav_grid.random_destination(rng))
                .into_iter()
                .min_by(|a, b| turn(a).total_cmp(&turn(b)))
                .unwrap_or_default()
        };
        *self.wander_target.insert(self.wander_target.filter(|goal| !arrived(goal)).unwrap_or_else(next))
    }

    /// Searches for a path, unless the goal can be run at directly. If that keeps failing, it tries the hook.
    fn update_path(&mut self, goal: Vec3, rushing: bool, ctx: &BotContext) {
        let feet = ctx.me.position();
        let direct = rushing
            || ((goal - feet).norm() < 40.0
                && is_directly_reachable(goal, ctx)
                && ctx.nav_grid.is_open(feet.lerp(&goal, 0.5)));
        if direct {
            self.path.clear();
        } else if ctx.is_due(REPATH_INTERVAL) || (self.path.is_empty() && ctx.is_due(STEER_INTERVAL * 3)) {
            self.path = ctx.nav_grid.find_path(feet, goal).unwrap_or_default();
            self.failed_searches =
                if self.path.is_empty() && ctx.me.state() != PlayerState::Air { self.failed_searches + 1 } else { 0 };
            if self.failed_searches > 3 {
                (self.failed_searches, self.wander_target) = (0, None);
                self.rescue_hook = self.rescue_hook.or_else(|| anchor_toward(goal, ctx));
            }
        }
    }

    /// Drops the waypoints that it has passed, and heads for one as far ahead as it can run to directly.
    fn follow_path(&mut self, goal: Vec3, ctx: &BotContext) {
        let feet = ctx.me.position();
        let distance = |index: &usize| (self.path[*index] - feet).norm();
        let nearest = (0..self.path.len()).rev().take(12).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        self.path.truncate(nearest.unwrap_or(0));
        let lookahead = 5.0 + ctx.me.speed() * LOOKAHEAD;
        let ahead = self.path.iter().rev().copied().take_while(|point| (point - feet).norm() < lookahead).count();
        let shortcut = [ahead, ahead / 2]
            .into_iter()
            .filter(|&skip| skip > 1)
            .map(|skip| self.path[self.path.len() - skip])
            .find(|&point| is_directly_reachable(point, ctx));
        let next = shortcut.or(self.path.last().copied()).unwrap_or(goal);
        self.heading = direction(horizontal(next - feet)).unwrap_or(self.heading);
    }

    /// Casts rays ahead for walls and ledges, and overrides the heading to miss them.
    fn avoid_hazards(&mut self, ctx: &BotContext) {
        let (me, terrain) = (ctx.me, ctx.world.terrain());
        let (feet, flat_velocity) = (me.position(), horizontal(me.velocity()));
        let grounded = !matches!(me.state(), PlayerState::Air | PlayerState::Line);
        let dir = direction(flat_velocity + self.heading * ctx.speeds.base * 0.5).unwrap_or(self.heading);
        let reach = 1.5 + flat_velocity.norm() * LOOKAHEAD;
        let wall_at = |height: f64, reach: f64| {
            terrain.raycast(feet + UP * height, dir, reach).filter(|hit| hit.normal.y < MIN_FLOOR_NORMAL_Y)
        };
        let (low_wall, wall) =
            (wall_at(ctx.tuning.carry.step + 0.1, reach), wall_at(ctx.tuning.jump.height + 0.2, reach));
        let has_floor = |distance: f64| {
            terrain.raycast(feet + dir * distance + UP * (1.0 + distance * 0.6), -UP, 60.0 + distance).is_some()
        };
        let clear_run = wall.map_or(reach, |hit| hit.distance - 0.5);
        // On the ground the whole stretch needs a floor. In the air only the landing does.
        let has_no_floor = if grounded {
            [0.25, 0.5, 0.75, 1.0].into_iter().any(|fraction| !has_floor(clear_run * fraction))
        } else {
            me.state() != PlayerState::Line && !will_land(ctx)
        };

        self.ledge_ahead = has_no_floor;
        self.wants_jump = !has_no_floor
            && wall.is_none()
            && low_wall.is_some_and(|hit| hit.distance < 1.2 + flat_velocity.norm() * 0.3);
        self.wall_ahead = wall.is_some_and(|hit| -hit.normal.dot(&dir) > 0.4);
        let is_blocked_by_wall = (grounded || !has_no_floor) && wall.is_some();
        // It would jump a low wall, but there is no floor beyond this one.
        let is_blocked_by_parapet = grounded && low_wall.is_some() && has_no_floor;
        let is_heading_blocked =
            || !has_no_floor && low_wall.is_none() && !is_path_clear(self.heading, reach * 0.6, ctx);
        if is_blocked_by_wall || is_blocked_by_parapet || is_heading_blocked() {
            self.heading = avoidance_direction(dir, self.heading, reach, ctx);
        } else if has_no_floor {
            let to_safety = direction(horizontal(ctx.nav_grid.nearest_destination(feet) - feet)).unwrap_or(-dir);
            self.heading = if grounded { with_length(reject(to_safety, dir) * 0.6 - dir, 1.0) } else { to_safety };
        }
        if !grounded && has_no_floor && self.rescue_hook.is_none() {
            self.rescue_hook = anchor_toward(ctx.nav_grid.nearest_destination(feet + flat_velocity * 0.3), ctx);
        } else if !grounded
            && !has_no_floor
            && me.tether().is_some()
            && has_floor(0.0)
            && me.velocity().y > -ctx.speeds.base
        {
            self.rescue_hook = None;
        }
    }

    /// If it has hardly moved, it pushes for a while in the clearest of four random directions.
    fn get_unstuck(&mut self, ctx: &BotContext, rng: &mut Rng) {
        if ctx.is_due(STUCK_INTERVAL)
            && (std::mem::replace(&mut self.last_position, ctx.me.position()) - ctx.me.position()).norm()
                < STUCK_DISTANCE
        {
            let clearance =
                |dir: &Vec3| ctx.world.terrain().raycast(ctx.eye, *dir, 30.0).map_or(30.0, |hit| hit.distance);
            let dirs = [(); 4].map(|()| Aim::new(rng.range(-180.0, 180.0), 0.0).forward());
            self.escape_heading =
                dirs.into_iter().max_by(|a, b| clearance(a).total_cmp(&clearance(b))).unwrap_or_default();
            self.escape_time = Ticks(70);
            (self.wander_target, self.rescue_hook) = (None, None);
        }
        self.escape_time.count_down();
        if self.escape_time.is_running() && !self.ledge_ahead {
            (self.heading, self.wants_jump) = (self.escape_heading, self.escape_time < Ticks(45));
        }
    }

    fn use_rescue_hook(&mut self, intent: &mut BotIntent, ctx: &BotContext) {
        let Some((point, left)) = &mut self.rescue_hook else { return };
        left.count_down();
        let (aim, has_time) = (ctx.aim_at(*point), left.is_running());
        let hook = match ctx.me.tether() {
            // A rope on any other anchor may be what is dragging the bot down.
            Some(Tether::World(anchor)) => (anchor - ctx.eye).norm() > 4.0 && (anchor - *point).norm() < 8.0,
            Some(_) => false,
            // The button must be released between tries.
            None => ctx.is_aiming_at(aim, 2.0) && !ctx.is_due(STEER_INTERVAL),
        };
        intent.aim = Some(aim);
        intent.hold(Action::Hook, hook);
        if !has_time || (*point - ctx.eye).norm() <= 4.0 {
            self.rescue_hook = None;
        }
    }
}
