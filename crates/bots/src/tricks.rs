//! Optional movement tricks, layered over steering: afterburner, boost jumps, turbos, speed lines and trap disarms.

use systemflare_core::math::{UP, angle_between, direction, horizontal};
use systemflare_core::{Aim, Rng, Ticks, Vec3};
use systemflare_sim::{Action, CatchWindow, PlayerState, Prop};

use crate::context::{BotContext, BotIntent};
use crate::objective::Objective;
use crate::probes::{is_path_clear, will_land};

/// Ticks between checks for an opportunity.
const CHECK_INTERVAL: u64 = 6;
/// In AU.
const LINE_SEARCH_RANGE: f64 = 10.0;
/// Seconds of travel that must be clear for a boost jump, landing included.
const BOOST_CLEARANCE: f64 = 1.5;

#[derive(Debug, Clone, Default)]
pub(crate) struct Tricks {
    /// The direction to a speed line that is worth riding.
    line_heading: Option<Vec3>,
    /// While this runs, the bot is braking for a turbo.
    braking: Ticks,
    /// While a trap is ahead: whether the bot has noticed it. This is rolled once for each approach.
    trap_seen: Option<bool>,
}

impl Tricks {
    /// Adds to the intent that steering has set. A bot that is `busy` with an attack or a hazard starts no trick.
    pub(crate) fn update(&mut self, intent: &mut BotIntent, busy: bool, ctx: &BotContext, rng: &mut Rng) {
        intent.hold(Action::Afterburner, ctx.skill.drive > 0.5);
        if ctx.me.state() == PlayerState::Line {
            self.ride_line(intent, ctx);
        } else if busy {
            (self.line_heading, self.braking) = (None, Ticks::ZERO);
            // Releasing a turbo's charge would fire it.
            intent.hold(Action::Cancel, intent.held.contains(Action::Cancel) || ctx.me.body().is_braking());
        } else {
            self.approach_line(intent, ctx);
            self.turbo(intent, ctx, rng);
            boost_jump(intent, ctx, rng);
        }
        if ctx.is_due(CHECK_INTERVAL / 2) {
            self.disarm_trap(intent, ctx, rng);
        }
        // Pressing catch near a loose prop would swap the core for it.
        let is_near =
            |prop: &Prop| prop.is_loose() && (prop.motion.position - ctx.eye).norm() < ctx.tuning.catch.reach + 2.0;
        if matches!(Objective::of(ctx), Some(Objective::Carry)) && ctx.world.props().iter().any(is_near) {
            intent.hold(Action::Catch, false);
        }
    }

    /// Jumps off once the line leads the wrong way and there is somewhere to land.
    fn ride_line(&mut self, intent: &mut BotIntent, ctx: &BotContext) {
        let is_off_course = angle_between(horizontal(ctx.me.velocity()), intent.heading).to_degrees() > 75.0;
        let is_fast = ctx.me.speed() > ctx.speeds.high;
        self.line_heading = None;
        intent.hold(Action::Dash, false);
        intent.hold(Action::Jump, is_off_course && is_fast && ctx.is_due(CHECK_INTERVAL) && will_land(ctx));
    }

    fn approach_line(&mut self, intent: &mut BotIntent, ctx: &BotContext) {
        let (me, terrain, wanted) = (ctx.me, ctx.world.terrain(), intent.heading);
        let is_on_course =
            |dir: Vec3| angle_between(horizontal(dir), wanted).to_degrees() < 20.0 + 30.0 * ctx.skill.drive;
        if ctx.is_due(CHECK_INTERVAL * 2) {
            self.line_heading = terrain.speed_lines().iter().find_map(|line| {
                let (along, _) = line.closest_point(me.position(), LINE_SEARCH_RANGE)?;
                let sign = line.sample(along).1.dot(&wanted).signum();
                let (point, tangent) = line.sample(along + sign * LINE_SEARCH_RANGE);
                let in_reach = (point.y - me.position().y).abs() < ctx.tuning.line.reach && ctx.sees(point);
                let worthwhile =
                    in_reach && is_on_course(tangent * sign) && line.remaining(along, sign) > 3.0 * LINE_SEARCH_RANGE;
                direction(horizontal(point - me.position())).filter(|_| worthwhile)
            });
        }
        let Some(heading) = self.line_heading else { return };
        intent.heading = heading;
        let in_reach = me.body().line_in_reach(me.aim().look(), terrain, ctx.tuning).is_some_and(is_on_course);
        if in_reach && me.catch_window() == CatchWindow::Ready {
            intent.hold(Action::Catch, true);
        }
    }

    /// Fires the gauge's instant turbo when slow, or charges one by braking to reverse when it has no dash.
    fn turbo(&mut self, intent: &mut BotIntent, ctx: &BotContext, rng: &mut Rng) {
        let (me, heading_aim) = (ctx.me, |intent: &BotIntent| Aim::from_direction(intent.heading));
        let is_ready = ctx.is_due(CHECK_INTERVAL)
            && matches!(me.state(), PlayerState::Ground | PlayerState::Slide)
            && !me.body().turbo_left().is_running()
            && !self.braking.is_running();
        let backward = me.velocity().dot(&intent.heading) < -0.5 * me.speed();
        let has_dash = me.body().dash_charges(ctx.tuning) >= 1.0;
        if is_ready && me.flow().has_turbo() {
            intent.hold(
                Action::Turbo,
                ctx.is_aiming_at(heading_aim(intent), 25.0) && me.speed() < ctx.speeds.high * 0.85,
            );
        } else if is_ready && backward && !has_dash && me.speed() > ctx.speeds.chained && rng.chance(ctx.skill.drive) {
            self.braking = Ticks(ctx.tuning.turbo.threshold.0 + 4);
        }
        if self.braking.is_running() {
            self.braking.count_down();
            intent.aim = Some(heading_aim(intent));
            intent.hold(Action::Turbo, true);
            intent.hold(Action::Dash, false);
            intent.hold(Action::Jump, false);
        }
    }

    fn disarm_trap(&mut self, intent: &mut BotIntent, ctx: &BotContext, rng: &mut Rng) {
        let body = ctx.me.body().capsule(ctx.tuning);
        let (half_extents, travel) = (
            Vec3::new(body.radius, body.height / 2.0, body.radius),
            ctx.me.velocity() * ctx.tuning.catch.window.seconds() * 0.6,
        );
        let is_coming = ctx.world.level().arena().traps.iter().enumerate().any(|(index, trap)| {
            !ctx.world.actors().trap_disarmed_for(index).is_running()
                && trap.sweep_box(body.center(), half_extents, travel).is_some()
        });
        self.trap_seen =
            is_coming.then(|| self.trap_seen.unwrap_or_else(|| rng.chance(ctx.skill.defence.sqrt() * 1.3)));
        if self.trap_seen == Some(true) {
            intent.hold(Action::Catch, true);
        }
    }
}

/// Boost jumps when the way ahead is straight, clear and has a floor.
fn boost_jump(intent: &mut BotIntent, ctx: &BotContext, rng: &mut Rng) {
    if !ctx.is_due(CHECK_INTERVAL * 4) {
        return;
    }
    let (me, flat_velocity) = (ctx.me, horizontal(ctx.me.velocity()));
    let is_straight = angle_between(flat_velocity, intent.heading).to_degrees() < 12.0
        && flat_velocity.norm() > ctx.speeds.base * 1.5;
    let can_boost =
        matches!(me.state(), PlayerState::Ground | PlayerState::Slide) && me.catch_window() == CatchWindow::Ready;
    if !(is_straight && can_boost && !me.body().is_braking() && rng.chance(0.3 * ctx.skill.drive)) {
        return;
    }
    let (dir, reach) = (flat_velocity.normalize(), (flat_velocity.norm() + ctx.speeds.base) * BOOST_CLEARANCE);
    let overhead = me.position() + UP * ctx.tuning.boost.high_height;
    let has_floor = |fraction: f64| ctx.world.terrain().raycast(overhead + dir * reach * fraction, -UP, 12.0).is_some();
    if is_path_clear(dir, reach, ctx) && ctx.sees(overhead + dir * reach) && [0.5, 0.75, 1.0].into_iter().all(has_floor)
    {
        intent.hold(Action::Jump, true);
        intent.hold(Action::Catch, true);
    }
}
