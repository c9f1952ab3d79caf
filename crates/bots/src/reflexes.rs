//! Answers to threats: catching, re-routing, dodging and breaking a tether.

use systemflare_core::math::{UP, direction, horizontal};
use systemflare_core::{PropId, Rng, Ticks, Vec3};
use systemflare_sim::{Action, Prop, PropState, Tether};

use crate::bot::{BotContext, BotIntent};
use crate::objective::Objective;
use crate::perception::PerceivedEnemy;

/// A prop that will pass this close within this many seconds is a threat.
const THREAT: (f64, f64) = (2.4, 1.2);
/// The same for a body.
const COLLISION: (f64, f64) = (5.0, 0.8);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum ThreatResponse {
    Ignore,
    Dodge,
    Catch,
    Reroute,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Reflexes {
    /// The prop that is coming, how long it has been seen coming, and what will be done about it.
    threat: Option<(PropId, Ticks, ThreatResponse)>,
    /// For how long somebody has been seen winding up.
    braced: Ticks,
    tethered_for: Ticks,
    /// Whether it has noticed that it is about to meet its enemy, once it is.
    collision_seen: Option<bool>,
}

impl Reflexes {
    pub(crate) fn update(
        &mut self,
        wishes: &mut BotIntent,
        enemy: Option<PerceivedEnemy>,
        flying: &[&Prop],
        now: &BotContext,
        chance: &mut Rng,
    ) {
        self.break_tether(wishes, now, chance);
        self.watch_for_wind_ups(now);
        self.sidestep(wishes, enemy, now, chance);
        let Some((prop, seconds)) = nearest_threat(flying, now) else {
            self.threat = None;
            return;
        };
        let guarding = wishes.guarding;
        // A flail takes long enough to spin up that whoever has seen it is ready to dodge.
        let saw_whip = prop.is_whipped() && self.braced.is_running();
        let mut choose = || match guarding || chance.chance(now.skill.defence * if saw_whip { 2.0 } else { 1.0 }) {
            false => ThreatResponse::Ignore,
            _ if now.world.core().is_some_and(|core| core.id == prop.id) => ThreatResponse::Catch,
            // A catch would make a carrier drop the core.
            true if matches!(Objective::of(now), Some(Objective::Carry)) => ThreatResponse::Dodge,
            true if !prop.can_be_caught() || (!guarding && chance.chance(0.2)) => ThreatResponse::Dodge,
            true if guarding || chance.chance(0.6) => ThreatResponse::Reroute,
            true => ThreatResponse::Catch,
        };
        let fresh = || (prop.id, if guarding || saw_whip { now.skill.reaction } else { self.braced }, choose());
        let (_, seen_for, answer) =
            self.threat.insert(self.threat.filter(|(id, ..)| *id == prop.id).unwrap_or_else(fresh));
        seen_for.count_up();
        if *seen_for < now.skill.reaction {
            return;
        }
        match answer {
            ThreatResponse::Ignore => {}
            ThreatResponse::Dodge => {
                let side = direction(prop.motion.velocity.cross(&UP)).unwrap_or(Vec3::x());
                // Across the line of fire, and against the way that the thrower has led.
                let away = side * -side.dot(&now.me.velocity()).signum();
                if now.world.terrain().raycast(now.eye + away * 15.0, -UP, 60.0).is_some() {
                    wishes.heading = away;
                    wishes.hold(Action::Dash, true);
                }
            }
            ThreatResponse::Catch | ThreatResponse::Reroute => {
                // It can be sent on only at an enemy who is the way that it comes from.
                let speed =
                    (prop.motion.velocity.norm() + now.me.speed()).min(now.tuning.scale(now.tuning.tiers.counter_cap));
                let target = enemy.filter(|enemy| enemy.in_sight).map(|enemy| enemy.intercept(now.eye, speed));
                let in_front = |point: &Vec3| (point - now.eye).dot(&(prop.motion.position - now.eye)) > 0.0;
                wishes.aim = Some(now.aim_at(target.filter(in_front).unwrap_or(prop.motion.position)));
                wishes.hold(Action::Catch, seconds < now.tuning.catch.window.seconds());
                wishes.hold(Action::Primary, *answer == ThreatResponse::Reroute);
            }
        }
    }

    /// Whoever has seen a throw coming has done part of their reacting before it leaves.
    fn watch_for_wind_ups(&mut self, now: &BotContext) {
        const CHECK_INTERVAL: u32 = 6;
        if now.every(CHECK_INTERVAL.into()) {
            let in_front =
                |chest: Vec3| (chest - now.eye).norm() < 60.0 && (chest - now.eye).dot(&now.me.aim().look()) > 0.0;
            let mut winding = now.world.players().iter().filter(|other| {
                other.is_enemy_of(now.me) && (other.is_winding_up() || matches!(other.tether(), Some(Tether::Prop(_))))
            });
            let seen = winding.any(|other| in_front(other.chest(now.tuning)) && now.sees(other.chest(now.tuning)));
            self.braced = Ticks(if seen {
                (self.braced.0 + CHECK_INTERVAL).min(now.skill.reaction.0 * 2 / 3)
            } else {
                self.braced.0 / 2
            });
        }
    }

    /// Swerves from a collision that it did not plan.
    fn sidestep(&mut self, wishes: &mut BotIntent, enemy: Option<PerceivedEnemy>, now: &BotContext, chance: &mut Rng) {
        let (near, soon) = COLLISION;
        let miss = enemy.filter(|enemy| enemy.in_sight && !enemy.stunned && !wishes.charging).and_then(|enemy| {
            let (offset, relative) = (now.me.chest(now.tuning) - enemy.chest, enemy.velocity - now.me.velocity());
            let seconds = offset.dot(&relative) / relative.norm_squared();
            Some(offset - relative * seconds).filter(|miss| (0.0..soon).contains(&seconds) && miss.norm() < near)
        });
        self.collision_seen =
            miss.map(|_| self.collision_seen.unwrap_or_else(|| chance.chance(now.skill.defence * 2.0)));
        if let Some(away) =
            miss.and_then(|miss| direction(horizontal(miss))).filter(|_| self.collision_seen == Some(true))
            && now.nav_grid.is_open(now.me.position() + away * near + now.me.velocity() * soon / 2.0)
        {
            wishes.heading = away;
            wishes.hold(Action::Slide, false);
        }
    }

    fn break_tether(&mut self, wishes: &mut BotIntent, now: &BotContext, chance: &mut Rng) {
        let holder = now.world.players().iter().find(|other| other.tether() == Some(Tether::Player(now.me.id())));
        self.tethered_for = holder.map_or(Ticks::ZERO, |_| Ticks(self.tethered_for.0 + 1));
        if let Some(away) = holder.and_then(|holder| direction(horizontal(now.me.position() - holder.position())))
            && self.tethered_for >= now.skill.reaction
        {
            wishes.heading = away;
            wishes.hold(Action::Dash, now.every(12) && chance.chance(now.skill.defence));
        }
    }
}

/// The visible prop that will arrive first, and in how many seconds.
fn nearest_threat<'a>(flying: &[&'a Prop], now: &BotContext) -> Option<(&'a Prop, f64)> {
    let (chest, (near, soon)) = (now.me.chest(now.tuning), THREAT);
    let arrival = |prop: &&'a Prop| {
        let (offset, relative) = (chest - prop.motion.position, prop.motion.velocity - now.me.velocity());
        let seconds = offset.dot(&relative) / relative.norm_squared();
        if !(0.0..soon).contains(&seconds) || (offset - relative * seconds).norm() >= near + seconds * 6.0 {
            return None;
        }
        let is_core = now.world.core().is_some_and(|core| core.id == prop.id);
        let is_friend = |by| by == now.me.id() || !(is_core || now.world.player(by).is_enemy_of(now.me));
        let own = matches!(prop.state, PropState::Flying { by: Some(by), .. } if is_friend(by));
        (!own && offset.dot(&now.me.aim().look()) < 0.0 && now.sees(prop.motion.position)).then_some((*prop, seconds))
    };
    flying.iter().filter_map(arrival).min_by(|a, b| a.1.total_cmp(&b.1))
}
