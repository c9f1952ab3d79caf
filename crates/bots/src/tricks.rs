//! A bot's tricks: the afterburner, boost jumps, turbos, speed lines and traps.

use systemflare_core::math::{UP, angle_between, direction, horizontal};
use systemflare_core::{Aim, Rng, Ticks, Vec3};
use systemflare_sim::{Action, CatchWindow, PlayerState, Prop};

use crate::bot::{BotContext, BotIntent};
use crate::objective::Objective;
use crate::steering::{is_path_clear, will_land};

/// Ticks between one look for a chance and the next.
const CHECK_INTERVAL: u64 = 6;
/// A speed line this near, in AU, is worth swerving for.
const LINE_SEARCH_RANGE: f64 = 10.0;
/// Seconds of travel that a boost jump needs clear, landing included.
const BOOST_CLEARANCE: f64 = 1.5;

#[derive(Debug, Clone, Default)]
pub(crate) struct Tricks {
    /// The way to a speed line that is worth riding.
    line_heading: Option<Vec3>,
    /// While this runs, the bot is braking for a turbo.
    braking: Ticks,
    /// Whether it has noticed the trap that is coming, once one is.
    trap_seen: Option<bool>,
}

impl Tricks {
    /// Adds to what the pilot has wished. It leaves alone a bot that is `busy` with a plan or a hazard.
    pub(crate) fn update(&mut self, wishes: &mut BotIntent, busy: bool, now: &BotContext, chance: &mut Rng) {
        wishes.hold(Action::Afterburner, now.skill.drive > 0.5);
        if now.me.state() == PlayerState::Line {
            self.ride_line(wishes, now);
        } else if busy {
            (self.line_heading, self.braking) = (None, Ticks::ZERO);
            // Letting go of a charge would fire it.
            wishes.hold(Action::Cancel, wishes.held.contains(Action::Cancel) || now.me.body().is_braking());
        } else {
            self.approach_line(wishes, now);
            self.turbo(wishes, now, chance);
            boost_jump(wishes, now, chance);
        }
        if now.every(CHECK_INTERVAL / 2) {
            self.disarm_trap(wishes, now, chance);
        }
        // Catch would also pick up whatever lies near, in place of the core.
        let is_near =
            |prop: &Prop| prop.is_loose() && (prop.motion.position - now.eye).norm() < now.tuning.catch.reach + 2.0;
        if matches!(Objective::of(now), Some(Objective::Carry)) && now.world.props().iter().any(is_near) {
            wishes.hold(Action::Catch, false);
        }
    }

    /// Stays on until the line leads the wrong way, and there is somewhere to land.
    fn ride_line(&mut self, wishes: &mut BotIntent, now: &BotContext) {
        let astray = angle_between(horizontal(now.me.velocity()), wishes.heading).to_degrees() > 75.0;
        let is_fast = now.me.speed() > now.speeds.high;
        self.line_heading = None;
        wishes.hold(Action::Dash, false);
        wishes.hold(Action::Jump, astray && is_fast && now.every(CHECK_INTERVAL) && will_land(now));
    }

    fn approach_line(&mut self, wishes: &mut BotIntent, now: &BotContext) {
        let (me, terrain, wanted) = (now.me, now.world.terrain(), wishes.heading);
        let leads_on = |way: Vec3| angle_between(horizontal(way), wanted).to_degrees() < 20.0 + 30.0 * now.skill.drive;
        if now.every(CHECK_INTERVAL * 2) {
            self.line_heading = terrain.speed_lines().iter().find_map(|cable| {
                let (along, _) = cable.closest_point(me.position(), LINE_SEARCH_RANGE)?;
                let way = cable.sample(along).1.dot(&wanted).signum();
                let (point, tangent) = cable.sample(along + way * LINE_SEARCH_RANGE);
                let in_reach = (point.y - me.position().y).abs() < now.tuning.line.reach && now.sees(point);
                let worthwhile =
                    in_reach && leads_on(tangent * way) && cable.remaining(along, way) > 3.0 * LINE_SEARCH_RANGE;
                direction(horizontal(point - me.position())).filter(|_| worthwhile)
            });
        }
        let Some(lure) = self.line_heading else { return };
        wishes.heading = lure;
        let in_reach = me.body().line_in_reach(me.aim().look(), terrain, now.tuning).is_some_and(leads_on);
        if in_reach && me.catch_window() == CatchWindow::Ready {
            wishes.hold(Action::Catch, true);
        }
    }

    /// From the gauge when speed is short, and by braking to turn right round when there is no dash to do it with.
    fn turbo(&mut self, wishes: &mut BotIntent, now: &BotContext, chance: &mut Rng) {
        let (me, onward) = (now.me, |wishes: &BotIntent| Aim::from_direction(wishes.heading));
        let is_ready = now.every(CHECK_INTERVAL)
            && matches!(me.state(), PlayerState::Ground | PlayerState::Slide)
            && !me.body().turbo_left().is_running()
            && !self.braking.is_running();
        let backward = me.velocity().dot(&wishes.heading) < -0.5 * me.speed();
        let has_dash = me.body().dash_charges(now.tuning) >= 1.0;
        if is_ready && me.flow().has_turbo() {
            wishes.hold(Action::Turbo, now.is_aiming_at(onward(wishes), 25.0) && me.speed() < now.speeds.high * 0.85);
        } else if is_ready && backward && !has_dash && me.speed() > now.speeds.chained && chance.chance(now.skill.drive)
        {
            self.braking = Ticks(now.tuning.turbo.threshold.0 + 4);
        }
        if self.braking.is_running() {
            self.braking.count_down();
            wishes.aim = Some(onward(wishes));
            wishes.hold(Action::Turbo, true);
            wishes.hold(Action::Dash, false);
            wishes.hold(Action::Jump, false);
        }
    }

    fn disarm_trap(&mut self, wishes: &mut BotIntent, now: &BotContext, chance: &mut Rng) {
        let body = now.me.body().capsule(now.tuning);
        let (half, travel) = (
            Vec3::new(body.radius, body.height / 2.0, body.radius),
            now.me.velocity() * now.tuning.catch.window.seconds() * 0.6,
        );
        let is_coming = now.world.level().arena().traps.iter().enumerate().any(|(index, trap)| {
            !now.world.actors().trap_disarmed_for(index).is_running()
                && trap.sweep_box(body.center(), half, travel).is_some()
        });
        self.trap_seen =
            is_coming.then(|| self.trap_seen.unwrap_or_else(|| chance.chance(now.skill.defence.sqrt() * 1.3)));
        if self.trap_seen == Some(true) {
            wishes.hold(Action::Catch, true);
        }
    }
}

/// On a straight with a floor to land on, for its speed and its flow.
fn boost_jump(wishes: &mut BotIntent, now: &BotContext, chance: &mut Rng) {
    if !now.every(CHECK_INTERVAL * 4) {
        return;
    }
    let (me, level) = (now.me, horizontal(now.me.velocity()));
    let is_straight = angle_between(level, wishes.heading).to_degrees() < 12.0 && level.norm() > now.speeds.base * 1.5;
    let can = matches!(me.state(), PlayerState::Ground | PlayerState::Slide) && me.catch_window() == CatchWindow::Ready;
    if !(is_straight && can && !me.body().is_braking() && chance.chance(0.3 * now.skill.drive)) {
        return;
    }
    let (way, reach) = (level.normalize(), (level.norm() + now.speeds.base) * BOOST_CLEARANCE);
    let overhead = me.position() + UP * now.tuning.boost.high_height;
    let has_floor = |share: f64| now.world.terrain().raycast(overhead + way * reach * share, -UP, 12.0).is_some();
    if is_path_clear(way, reach, now) && now.sees(overhead + way * reach) && [0.5, 0.75, 1.0].into_iter().all(has_floor)
    {
        wishes.hold(Action::Jump, true);
        wishes.hold(Action::Catch, true);
    }
}
