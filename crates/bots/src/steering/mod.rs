//! Steering: takes a bot to its goal, on foot, through the air and on the rope, and keeps it from falling.
//!
//! `path` picks the point to run at, `pace` how fast, and `leap`, `ram` and `swing` take over where running will not
//! do. In the air, `air` steers for a safe landing. `unstuck` is the last resort.

mod air;
mod anchors;
mod leap;
mod pace;
mod path;
mod ram;
mod swing;
mod unstuck;

use air::AirControl;
use leap::{LeapRun, LeapStep};
use pace::Pace;
use path::PathFollower;
use swing::{Purpose, Swing, SwingStep};
use systemflare_core::math::{direction, horizontal};
use systemflare_core::{Rng, Ticks, Vec3};
use systemflare_sim::{Action, PlayerState, Tether};
use unstuck::Unstuck;

use crate::context::{BotContext, BotIntent};
use crate::nav_grid::{Jump, Safety};
use crate::probes::{avoidance_direction, is_path_clear};

/// Ticks between updates of the point to run at, and between searches for something to hook.
const STEER_INTERVAL: u64 = 12;
const CLIMB_INTERVAL: u64 = 36;
const RESCUE_INTERVAL: u64 = 12;
/// After this long in the air, it takes only a swing that ends on a floor, rather than hang under the arena.
const MAX_SCRAMBLE: Ticks = Ticks(720);

#[derive(Debug, Clone, Default)]
pub(crate) struct Steering {
    path: PathFollower,
    pace: Pace,
    air: AirControl,
    unstuck: Unstuck,
    leap: Option<LeapRun>,
    swing: Option<Swing>,
    /// The point that it runs at, and the level direction to it.
    target: Vec3,
    heading: Vec3,
    /// The move and the dash that it chose on this tick, before other layers changed them.
    chosen: (Vec3, bool),
    was_airborne: bool,
    time_in_air: Ticks,
    /// Whether a pad has thrown it, and it has not landed since.
    is_launched: bool,
}

impl Steering {
    pub(crate) fn heading(&self) -> Vec3 {
        self.heading
    }

    /// Whether it is in a leap, a pad's flight or a swing, which any other move would spoil.
    pub(crate) fn is_committed(&self) -> bool {
        self.is_launched || self.swing.is_some() || self.air.is_busy() || self.leap.is_some_and(|it| it.has_begun())
    }

    /// Whether it has a use for the hook.
    pub(crate) fn is_swinging(&self) -> bool {
        self.swing.is_some()
    }

    /// Whether it has room for a trick that gains speed.
    pub(crate) fn has_room(&self) -> bool {
        !self.is_committed() && self.leap.is_none() && !self.unstuck.is_escaping() && self.pace.has_room()
    }

    /// Drops the route and whatever move it was in, as when it is knocked down.
    pub(crate) fn interrupt(&mut self) {
        self.path.forget_route();
        (self.leap, self.swing, self.air) = (None, None, AirControl::default());
    }

    /// Goes straight on out of a portal, until it has a new route.
    pub(crate) fn on_teleport(&mut self, ctx: &BotContext) {
        self.interrupt();
        self.heading = direction(horizontal(ctx.me.velocity())).unwrap_or(ctx.me.aim().forward());
        self.target = ctx.me.position() + self.heading * ctx.speeds.base;
    }

    pub(crate) fn update(&mut self, intent: &mut BotIntent, ctx: &BotContext, rng: &mut Rng) {
        let (me, feet) = (ctx.me, ctx.me.position());
        let is_airborne = matches!(me.state(), PlayerState::Air | PlayerState::Line) || me.is_on_pad();
        let has_landed = std::mem::replace(&mut self.was_airborne, is_airborne) && !is_airborne;
        self.is_launched = is_airborne && (self.is_launched || me.is_on_pad());
        self.time_in_air = Ticks(if is_airborne { self.time_in_air.0.saturating_add(1) } else { 0 });
        if has_landed {
            self.land(ctx);
        }
        let has_passed_target = !is_airborne && (self.target - feet).dot(&self.heading) < 0.5 && ctx.is_due(3);
        if ctx.is_due(STEER_INTERVAL) || has_landed || has_passed_target {
            self.plan(intent, is_airborne, ctx, rng);
        }
        let to_target = horizontal(self.target - feet);
        if to_target.norm() > 0.3 {
            self.heading = to_target.normalize();
        }

        if !self.escape(intent, is_airborne, ctx, rng) && !self.follow_swing(intent, ctx) {
            if is_airborne { self.fly(intent, ctx) } else { self.run(intent, ctx, rng) }
        }
        // A slide takes the harm out of a long fall, and out of a wall at lethal speed.
        let would_crash = me.speed() > ctx.speeds.high * 0.95 && (is_airborne || !self.pace.is_near_ledge());
        if would_crash || me.velocity().y < -ctx.speeds.chained {
            intent.hold(Action::Slide, true);
        }
        self.chosen = (intent.heading, intent.held.contains(Action::Dash));
    }

    /// Takes back a later layer's change of direction, if that would spoil a flight or end in a fall.
    pub(crate) fn restrain(&self, intent: &mut BotIntent, ctx: &BotContext) {
        let is_dashing = intent.held.contains(Action::Dash);
        let Some(dir) = direction(intent.heading).filter(|_| intent.heading != self.chosen.0) else { return };
        let is_fatal = || match ctx.footing().filter(|_| !self.was_airborne) {
            Some(footing) => pace::leads_to_fall(footing, dir, if is_dashing { 16.0 } else { 3.0 }, ctx),
            None => is_dashing && ctx.safety(ctx.flight().dashing(dir).touchdown()) <= Safety::Brink,
        };
        if self.is_committed() || self.pace.is_near_ledge() || is_fatal() {
            intent.heading = self.chosen.0;
            intent.hold(Action::Dash, self.chosen.1);
        }
    }

    fn land(&mut self, ctx: &BotContext) {
        if let Some(leap) = self.leap.take_if(|leap| leap.has_begun())
            && leap.has_missed(ctx)
        {
            self.path.remember_failure(leap.id);
        }
        self.air = AirControl::default();
        self.path.check_route();
    }

    /// Picks the point to run at, and looks ahead for hazards.
    fn plan(&mut self, intent: &BotIntent, is_airborne: bool, ctx: &BotContext, rng: &mut Rng) {
        if self.swing.is_some()
            || (is_airborne && self.is_committed())
            || self.leap.is_some_and(|it| it.is_running_up())
        {
            return;
        }
        let goal = self.path.choose_goal(intent, ctx, rng);
        let Some(footing) = ctx.footing() else {
            (self.leap, self.pace) = (None, Pace::default());
            self.target = if is_airborne { goal } else { way_back_to_grid(goal, ctx) };
            return;
        };
        let waypoint = self.path.update(footing, goal, intent.rushing, ctx, rng);
        self.target = waypoint.point;
        self.leap = waypoint.leap.map(|id| self.leap.filter(|run| run.id == id).unwrap_or(LeapRun::new(id)));
        self.pace = if is_airborne { Pace::default() } else { Pace::new(footing, &waypoint, ctx) };
        if !is_airborne
            && let Some(goal) = self.path.goal_for_hook()
            && (ctx.is_due(CLIMB_INTERVAL) || self.path.is_new_place())
        {
            self.swing = Swing::find(Purpose::climb(footing, goal, ctx), ctx, rng);
        }
    }

    /// Returns whether it is stuck, and has set the intent to get free. That ends whatever else it was doing.
    fn escape(&mut self, intent: &mut BotIntent, is_airborne: bool, ctx: &BotContext, rng: &mut Rng) -> bool {
        let has_excuse = is_airborne || self.leap.is_some() || self.swing.is_some();
        if !self.unstuck.update(intent, has_excuse, ctx, rng) {
            return false;
        }
        if let Some(leap) = self.leap.filter(LeapRun::has_begun) {
            self.path.remember_failure(leap.id);
        }
        self.interrupt();
        self.path.start_afresh();
        true
    }

    /// Returns whether a swing has set the intent.
    fn follow_swing(&mut self, intent: &mut BotIntent, ctx: &BotContext) -> bool {
        match self.swing.as_mut().map(|swing| swing.update(intent, ctx)) {
            None => return false,
            Some(SwingStep::Going) => {}
            Some(SwingStep::Ended(plan)) => {
                (self.swing, self.air) = (None, AirControl::aiming_for(plan));
                self.path.forget_route();
            }
        }
        true
    }

    fn fly(&mut self, intent: &mut BotIntent, ctx: &BotContext) {
        intent.heading = self.heading;
        intent.hold(Action::Slide, ctx.me.speed() > ctx.speeds.base * 1.4 && !self.is_committed());
        if ctx.me.state() == PlayerState::Line {
            self.leap = None;
            return;
        }
        if let Some(plan) = self.leap.as_mut().and_then(|leap| leap.take_off(ctx)) {
            self.air = AirControl::aiming_for(Some(plan));
        }
        let is_falling = self.air.update(intent, self.is_launched, ctx);
        if is_falling && ctx.is_due(RESCUE_INTERVAL) {
            self.swing = Swing::rescue(self.time_in_air < MAX_SCRAMBLE, ctx);
        }
    }

    fn run(&mut self, intent: &mut BotIntent, ctx: &BotContext, rng: &mut Rng) {
        if self.pace.is_near_ledge() && matches!(ctx.me.tether(), Some(Tether::World(_))) {
            intent.hold(Action::Hook, false);
        }
        let step = self.leap.as_mut().map(|leap| leap.update(ctx));
        match step {
            Some(LeapStep::Run { heading, speed }) => {
                self.heading = heading;
                intent.heading = pace::wish_for(heading, speed, true, ctx);
            }
            Some(LeapStep::Jump { heading, jump }) => {
                intent.heading = heading;
                intent.hold(Action::Jump, true);
                intent.hold(Action::Catch, jump == Jump::Boost);
            }
            Some(LeapStep::Failed) => {
                if let Some(leap) = self.leap.take() {
                    self.path.remember_failure(leap.id);
                }
            }
            Some(LeapStep::Approach) | None => {
                if !self.path.ram_pane(intent, ctx) {
                    self.pace.apply(intent, self.heading, ctx, rng);
                }
            }
        }
    }
}

/// Where to run for a bot that stands where the grid has no floor: beyond its edge, in a ditch or in a crawlway.
fn way_back_to_grid(goal: Vec3, ctx: &BotContext) -> Vec3 {
    const REACH: f64 = 6.0;
    let feet = ctx.me.position();
    let nearby = ctx.nav_grid.ground_nearby(feet).filter(|_| ctx.nav_grid.covers(feet));
    let point = nearby.map_or(goal, |cell| ctx.nav_grid.position(cell));
    match direction(horizontal(point - feet)) {
        Some(dir) if nearby.is_none() && !is_path_clear(dir, REACH, ctx) => {
            feet + avoidance_direction(dir, dir, REACH, ctx) * REACH
        }
        Some(_) | None => point,
    }
}
