//! Defensive reactions, which override every other layer: catching, re-routing, dodging and breaking a tether.

use systemflare_core::math::{UP, direction, horizontal};
use systemflare_core::{PropId, Rng, Ticks, Vec3};
use systemflare_sim::{Action, Prop, PropState, Tether};

use crate::context::{BotContext, BotIntent};
use crate::objective::Objective;
use crate::perception::PerceivedEnemy;

/// A prop is a threat if it will pass within this many AU in this many seconds.
const THREAT_DISTANCE: f64 = 2.4;
const THREAT_SECONDS: f64 = 1.2;
/// The same for an enemy's body.
const COLLISION_DISTANCE: f64 = 5.0;
const COLLISION_SECONDS: f64 = 0.8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum ThreatResponse {
    Ignore,
    Dodge,
    Catch,
    Reroute,
}

/// An incoming prop.
#[derive(Debug, Clone, Copy)]
struct Threat {
    prop: PropId,
    /// The bot responds once this reaches its reaction time.
    seen_for: Ticks,
    response: ThreatResponse,
}

impl Threat {
    /// Rolls the response, once, when the prop is first seen.
    fn new(prop: &Prop, guarding: bool, anticipation: Ticks, ctx: &BotContext, rng: &mut Rng) -> Self {
        // A flail's spin-up is long enough to give a bot that saw it time to dodge.
        let saw_whip = prop.is_whipped() && anticipation.is_running();
        let is_noticed = guarding || rng.chance(ctx.skill.defence * if saw_whip { 2.0 } else { 1.0 });
        // A catch would make a carrier drop the core.
        let can_catch = prop.can_be_caught() && !matches!(Objective::of(ctx), Some(Objective::Carry));
        let response = if !is_noticed {
            ThreatResponse::Ignore
        } else if ctx.world.core().is_some_and(|core| core.id == prop.id) {
            ThreatResponse::Catch
        } else if !can_catch || (!guarding && rng.chance(0.2)) {
            ThreatResponse::Dodge
        } else if guarding || rng.chance(0.6) {
            ThreatResponse::Reroute
        } else {
            ThreatResponse::Catch
        };
        Self { prop: prop.id, seen_for: if guarding || saw_whip { ctx.skill.reaction } else { anticipation }, response }
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Reflexes {
    threat: Option<Threat>,
    /// Reaction time already spent, from watching an enemy wind up.
    anticipation: Ticks,
    tethered_for: Ticks,
    /// While on a collision course with its enemy: whether it has noticed. This is rolled once for each approach.
    collision_seen: Option<bool>,
}

impl Reflexes {
    pub(crate) fn update(
        &mut self,
        intent: &mut BotIntent,
        enemy: Option<PerceivedEnemy>,
        flying: &[&Prop],
        ctx: &BotContext,
        rng: &mut Rng,
    ) {
        self.break_tether(intent, ctx, rng);
        self.watch_for_wind_ups(ctx);
        self.sidestep(intent, enemy, ctx, rng);
        let Some((prop, seconds)) = nearest_threat(flying, ctx) else {
            self.threat = None;
            return;
        };
        let known = self.threat.filter(|threat| threat.prop == prop.id);
        let threat = self
            .threat
            .insert(known.unwrap_or_else(|| Threat::new(prop, intent.guarding, self.anticipation, ctx, rng)));
        threat.seen_for.count_up();
        if threat.seen_for < ctx.skill.reaction {
            return;
        }
        match threat.response {
            ThreatResponse::Ignore => {}
            ThreatResponse::Dodge => {
                let side = direction(prop.motion.velocity.cross(&UP)).unwrap_or(Vec3::x());
                // Across the line of fire, and against the bot's own motion, which the thrower has led.
                let away = side * -side.dot(&ctx.me.velocity()).signum();
                if ctx.world.terrain().raycast(ctx.eye + away * 15.0, -UP, 60.0).is_some() {
                    intent.heading = away;
                    intent.hold(Action::Dash, true);
                }
            }
            ThreatResponse::Catch | ThreatResponse::Reroute => {
                // A re-route can be aimed only at an enemy on the side that the prop comes from.
                let speed =
                    (prop.motion.velocity.norm() + ctx.me.speed()).min(ctx.tuning.scale(ctx.tuning.tiers.counter_cap));
                let target = enemy.filter(|enemy| enemy.in_sight).map(|enemy| enemy.intercept(ctx.eye, speed));
                let in_front = |point: &Vec3| (point - ctx.eye).dot(&(prop.motion.position - ctx.eye)) > 0.0;
                intent.aim = Some(ctx.aim_at(target.filter(in_front).unwrap_or(prop.motion.position)));
                intent.hold(Action::Catch, seconds < ctx.tuning.catch.window.seconds());
                intent.hold(Action::Primary, threat.response == ThreatResponse::Reroute);
            }
        }
    }

    /// Seeing an enemy wind up takes up to two thirds off the reaction time to their throw.
    fn watch_for_wind_ups(&mut self, ctx: &BotContext) {
        const CHECK_INTERVAL: u32 = 6;
        if ctx.is_due(CHECK_INTERVAL.into()) {
            let in_front =
                |chest: Vec3| (chest - ctx.eye).norm() < 60.0 && (chest - ctx.eye).dot(&ctx.me.aim().look()) > 0.0;
            let mut winding = ctx.world.players().iter().filter(|other| {
                other.is_enemy_of(ctx.me) && (other.is_winding_up() || matches!(other.tether(), Some(Tether::Prop(_))))
            });
            let seen = winding.any(|other| in_front(other.chest(ctx.tuning)) && ctx.sees(other.chest(ctx.tuning)));
            self.anticipation = Ticks(if seen {
                (self.anticipation.0 + CHECK_INTERVAL).min(ctx.skill.reaction.0 * 2 / 3)
            } else {
                self.anticipation.0 / 2
            });
        }
    }

    /// Swerves from a collision with the enemy, unless it is charging them.
    fn sidestep(&mut self, intent: &mut BotIntent, enemy: Option<PerceivedEnemy>, ctx: &BotContext, rng: &mut Rng) {
        // The offset at the closest approach, if that is near and soon.
        let miss = enemy.filter(|enemy| enemy.in_sight && !enemy.stunned && !intent.rushing).and_then(|enemy| {
            let (offset, relative) = (ctx.me.chest(ctx.tuning) - enemy.chest, enemy.velocity - ctx.me.velocity());
            let seconds = offset.dot(&relative) / relative.norm_squared();
            Some(offset - relative * seconds)
                .filter(|miss| (0.0..COLLISION_SECONDS).contains(&seconds) && miss.norm() < COLLISION_DISTANCE)
        });
        self.collision_seen = miss.map(|_| self.collision_seen.unwrap_or_else(|| rng.chance(ctx.skill.defence * 2.0)));
        if let Some(away) =
            miss.and_then(|miss| direction(horizontal(miss))).filter(|_| self.collision_seen == Some(true))
            && ctx
                .nav_grid
                .is_open(ctx.me.position() + away * COLLISION_DISTANCE + ctx.me.velocity() * COLLISION_SECONDS / 2.0)
        {
            intent.heading = away;
            intent.hold(Action::Slide, false);
        }
    }

    fn break_tether(&mut self, intent: &mut BotIntent, ctx: &BotContext, rng: &mut Rng) {
        let holder = ctx.world.players().iter().find(|other| other.tether() == Some(Tether::Player(ctx.me.id())));
        self.tethered_for = holder.map_or(Ticks::ZERO, |_| Ticks(self.tethered_for.0 + 1));
        if let Some(away) = holder.and_then(|holder| direction(horizontal(ctx.me.position() - holder.position())))
            && self.tethered_for >= ctx.skill.reaction
        {
            intent.heading = away;
            intent.hold(Action::Dash, ctx.is_due(12) && rng.chance(ctx.skill.defence));
        }
    }
}

/// The visible hostile prop that will arrive first, and in how many seconds.
fn nearest_threat<'a>(flying: &[&'a Prop], ctx: &BotContext) -> Option<(&'a Prop, f64)> {
    let chest = ctx.me.chest(ctx.tuning);
    let arrival = |prop: &&'a Prop| {
        let (offset, relative) = (chest - prop.motion.position, prop.motion.velocity - ctx.me.velocity());
        let seconds = offset.dot(&relative) / relative.norm_squared();
        if !(0.0..THREAT_SECONDS).contains(&seconds)
            || (offset - relative * seconds).norm() >= THREAT_DISTANCE + seconds * 6.0
        {
            return None;
        }
        let is_core = ctx.world.core().is_some_and(|core| core.id == prop.id);
        let is_friend = |by| by == ctx.me.id() || !(is_core || ctx.world.player(by).is_enemy_of(ctx.me));
        let is_friendly = matches!(prop.state, PropState::Flying { by: Some(by), .. } if is_friend(by));
        let matters = !is_friendly && (is_core || prop.can_hurt(ctx.tuning));
        (matters && offset.dot(&ctx.me.aim().look()) < 0.0 && ctx.sees(prop.motion.position))
            .then_some((*prop, seconds))
    };
    flying.iter().filter_map(arrival).min_by(|a, b| a.1.total_cmp(&b.1))
}
