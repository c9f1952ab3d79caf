//! Dodging survival's enemies, by the point of closest approach: lunges, charges, beams, crates and shields.

use systemflare_core::math::{UP, direction, horizontal, reject};
use systemflare_core::{PropId, Rng, Tick, Ticks, Vec3};
use systemflare_sim::{Action, Enemy, EnemyId, EnemyState, Prop, PropState, Weapon};

use super::senses::{KnownEnemies, is_attacking_me, time_left};
use crate::context::{BotContext, BotIntent};

/// Ticks between checks.
const CHECK_INTERVAL: u64 = 4;
/// In AU, on top of an attack's reach: what would miss by less is dodged.
const MARGIN: f64 = 1.2;
/// In seconds: how far ahead it looks, and from how near it spends a dash.
const HORIZON: f64 = 0.6;
const DASH_WITHIN: f64 = 0.35;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Source {
    Enemy(EnemyId),
    Crate(PropId),
}

#[derive(Debug, Clone, Copy)]
struct Danger {
    source: Source,
    seconds: f64,
    /// The level direction that leads out of it.
    way_out: Vec3,
    /// Whether steering alone is too slow, when time is short.
    needs_dash: bool,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Evasion {
    /// For each danger, the tick from which it answers it, if it has noticed. This is rolled once for each attack.
    noticed: Vec<(Source, Option<Tick>)>,
    dodging: Option<Danger>,
}

impl Evasion {
    pub(super) fn update(
        &mut self,
        intent: &mut BotIntent,
        known: &KnownEnemies,
        flying: &[&Prop],
        ctx: &BotContext,
        rng: &mut Rng,
    ) {
        if ctx.is_due(CHECK_INTERVAL) {
            let matters = |enemy: &Enemy| is_attacking_me(enemy, ctx) || enemy.has_shield_up();
            let crates = flying.iter().filter(|_| !intent.guarding).filter_map(|prop| thrown_crate(prop, ctx));
            let dangers = known.matching(matters, ctx).filter_map(|enemy| danger(&enemy, ctx)).chain(crates);
            self.dodging = self.most_pressing(dangers.collect(), ctx, rng);
        }
        let Some(danger) = self.dodging else { return };
        intent.heading = danger.way_out;
        // The button must be released between dashes.
        let can_dash = ctx.me.body().dash_charges(ctx.tuning) >= 1.0 && ctx.is_due(CHECK_INTERVAL);
        let dashes = danger.needs_dash && danger.seconds < DASH_WITHIN && can_dash;
        intent.hold(Action::Dash, dashes);
    }

    fn most_pressing(&mut self, dangers: Vec<Danger>, ctx: &BotContext, rng: &mut Rng) -> Option<Danger> {
        let now = ctx.world.next_tick();
        self.noticed.retain(|(source, _)| dangers.iter().any(|danger| danger.source == *source));
        for &Danger { source, .. } in &dangers {
            if self.noticed.iter().all(|(other, _)| *other != source) {
                // What it knows of an enemy is a reaction time old already.
                let delay = match source {
                    Source::Enemy(_) => Ticks::ZERO,
                    Source::Crate(_) => ctx.skill.reaction,
                };
                self.noticed.push((source, rng.chance(ctx.skill.defence).then_some(Tick(now.0 + u64::from(delay.0)))));
            }
        }
        let is_answered = |danger: &Danger| {
            self.noticed.iter().any(|(source, from)| *source == danger.source && from.is_some_and(|it| it.0 <= now.0))
        };
        dangers.into_iter().filter(is_answered).min_by(|a, b| a.seconds.total_cmp(&b.seconds))
    }
}

fn danger(enemy: &Enemy, ctx: &BotContext) -> Option<Danger> {
    let (properties, is_attacking) = (enemy.kind.properties(), is_attacking_me(enemy, ctx));
    match properties.weapon {
        Weapon::Beam => beam(enemy, ctx),
        Weapon::Ram if properties.is_light => lunge(enemy, ctx),
        Weapon::Ram if is_attacking || enemy.is_shielded_from(ctx.eye, ctx.tuning) => collision(enemy, ctx),
        Weapon::Ram | Weapon::Crate => None,
    }
}

/// A slow bot answers a swarmer with a dash: through it if that kills, and aside if not.
fn lunge(enemy: &Enemy, ctx: &BotContext) -> Option<Danger> {
    let (own, offset) = (enemy.kind.tuning(ctx.tuning), horizontal(enemy.position - ctx.eye));
    let is_exposed = ctx.me.speed() < ctx.tuning.scale(own.stomped_from) && offset.norm() < own.range + MARGIN;
    let toward = direction(offset).filter(|_| is_exposed && enemy.state == EnemyState::WindingUp)?;
    let way_out = if ctx.tuning.attacks.body { toward } else { across(toward, ctx.me.velocity()) };
    Some(Danger { source: Source::Enemy(enemy.id), seconds: time_left(enemy, ctx.tuning), way_out, needs_dash: true })
}

fn beam(enemy: &Enemy, ctx: &BotContext) -> Option<Danger> {
    let seconds = time_left(enemy, ctx.tuning);
    let along = direction(enemy.beam_end(ctx.tuning).filter(|_| seconds > 0.0)? - enemy.position)?;
    let miss = reject(ctx.me.chest(ctx.tuning) + ctx.me.velocity() * seconds - enemy.position, along);
    let reach = enemy.kind.tuning(ctx.tuning).reach + ctx.tuning.body.radius + MARGIN;
    // At speed any turn will do, since the line is where it would have been.
    let is_slow = ctx.me.speed() < ctx.speeds.base * 1.6;
    let way_out = across(if is_slow { along } else { ctx.me.velocity() }, miss);
    (miss.norm() < reach).then_some(Danger { source: Source::Enemy(enemy.id), seconds, way_out, needs_dash: is_slow })
}

/// A thrower's wind-up is heard, so its crate is dodged from any side.
fn thrown_crate(prop: &Prop, ctx: &BotContext) -> Option<Danger> {
    let (offset, relative) =
        (ctx.me.chest(ctx.tuning) - prop.motion.position, prop.motion.velocity - ctx.me.velocity());
    let seconds = offset.dot(&relative) / relative.norm_squared();
    let miss = offset - relative * seconds;
    let reach = ctx.tuning.props.crate_.width + ctx.tuning.damage.generosity + MARGIN;
    let is_hostile = matches!(prop.state, PropState::Flying { by: None, falling: false });
    (is_hostile && (0.0..2.0 * HORIZON).contains(&seconds) && miss.norm() < reach).then(|| Danger {
        source: Source::Crate(prop.id),
        seconds,
        way_out: across(relative, miss),
        needs_dash: true,
    })
}

/// A charge, or a shield in the way. One that is winding up is taken to charge straight at the bot.
fn collision(enemy: &Enemy, ctx: &BotContext) -> Option<Danger> {
    let (own, offset) = (enemy.kind.tuning(ctx.tuning), horizontal(ctx.eye - enemy.position));
    let has_set_off = enemy.state == EnemyState::WindingUp && time_left(enemy, ctx.tuning) <= 0.0;
    let charge = direction(offset)? * ctx.tuning.scale(own.attack_speed);
    let relative = horizontal(if has_set_off { charge } else { enemy.velocity } - ctx.me.velocity());
    let seconds = offset.dot(&relative) / relative.norm_squared();
    let (miss, reach) = (offset - relative * seconds, own.radius + own.reach + ctx.tuning.body.radius + MARGIN);
    let is_level = (enemy.position.y - ctx.eye.y).abs() < reach;
    let danger = Danger {
        source: Source::Enemy(enemy.id),
        seconds: seconds - own.radius / relative.norm(),
        way_out: across(relative, miss),
        needs_dash: has_set_off || enemy.state == EnemyState::Attacking || miss.norm() < reach - MARGIN,
    };
    ((0.0..HORIZON).contains(&seconds) && miss.norm() < reach && is_level).then_some(danger)
}

/// The level unit vector at right angles to `line`, on the side of `side`.
fn across(line: Vec3, side: Vec3) -> Vec3 {
    let normal = direction(line.cross(&UP)).unwrap_or(Vec3::x());
    normal * normal.dot(&side).signum()
}
