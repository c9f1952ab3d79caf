//! A bot's attacks in survival, as a state machine: one move at a time, on one enemy.

use systemflare_core::math::{angle_between, direction, horizontal};
use systemflare_core::{Aim, Rng, Ticks};
use systemflare_sim::{Action, ActionSet, Enemy, EnemyId, EnemyState, Prop, Tether};

use super::selection::{choose_counter, choose_move, choose_next_target};
use super::senses::{KnownEnemies, as_target, incoming_crate, time_left};
use crate::context::{BotContext, BotIntent};
use crate::steering::Steering;
use crate::tactics::{AttackContext, DECISION_INTERVAL, Plan, PlanStatus, SLAM_PITCH, hold, random_aim_error};

/// How long it tries to get the hook onto an enemy.
const HOOK_TIMEOUT: Ticks = Ticks(110);
/// In AU: the nearest that it comes to a thrower before the throw, to leave time for the catch.
const CATCHING_ROOM: f64 = 12.0;

#[derive(Debug, Clone, Copy)]
pub(super) enum Move {
    Rail,
    /// Fetch, whip or throw a prop, as against a player.
    Debris(Plan),
    /// Be pulled to the enemy, or reel it in and throw it at the floor.
    Hook {
        side: f64,
        has_caught: bool,
        /// The aim of that throw.
        slam: Option<Aim>,
    },
    /// Face a thrower, and re-route its crate.
    Counter,
}

impl Move {
    fn timeout(&self) -> Ticks {
        match self {
            Self::Rail => Ticks(170),
            Self::Debris(plan) => plan.timeout(),
            Self::Hook { .. } => Ticks(420),
            Self::Counter => Ticks(280),
        }
    }

    /// Whether it needs the hook or the movement keys, when steering cannot spare them.
    pub(super) fn would_spoil(&self, steering: &Steering) -> bool {
        match self {
            Self::Rail | Self::Debris(_) | Self::Hook { .. } => steering.is_swinging(),
            Self::Counter => steering.is_committed(),
        }
    }
}

#[derive(Debug, Clone, Copy)]
struct Attack {
    chosen: Move,
    /// `None` while it only fetches a prop.
    target: Option<EnemyId>,
    age: Ticks,
    /// The initial aim error, in degrees of yaw and pitch.
    error: [f64; 2],
}

#[derive(Debug, Clone, Default)]
pub(super) struct Attacker {
    attack: Option<Attack>,
    /// The rest after an attack.
    cooldown: Ticks,
}

impl Attacker {
    pub(super) fn is_busy(&self) -> bool {
        self.attack.is_some()
    }

    /// The thrower whose crate it is waiting for.
    pub(super) fn countered(&self) -> Option<EnemyId> {
        self.attack.filter(|attack| matches!(attack.chosen, Move::Counter))?.target
    }

    pub(super) fn update(
        &mut self,
        intent: &mut BotIntent,
        known: &KnownEnemies,
        steering: &Steering,
        flying: &[&Prop],
        ctx: &BotContext,
        rng: &mut Rng,
    ) {
        self.cooldown.count_down();
        if self.attack.is_none() && !self.cooldown.is_running() && ctx.is_due(DECISION_INTERVAL) {
            self.attack = choose_move(known, steering, ctx, rng).map(|(chosen, target)| Attack {
                chosen,
                target,
                age: Ticks::ZERO,
                error: random_aim_error(ctx, rng),
            });
        }
        let Some(attack) = &mut self.attack else { return };
        // A crate does not wait, so a shot or a throw is put off for one.
        if matches!(attack.chosen, Move::Rail | Move::Debris(_))
            && ctx.is_due(DECISION_INTERVAL)
            && !steering.is_committed()
            && let Some(thrower) = choose_counter(known, ctx, rng)
        {
            *attack = Attack { chosen: Move::Counter, target: Some(thrower), age: Ticks::ZERO, ..*attack };
            return intent.hold(Action::Cancel, true);
        }
        attack.age.count_up();
        let can_go_on = attack.age < attack.chosen.timeout() && !attack.chosen.would_spoil(steering);
        match if can_go_on { attack.update(intent, known, flying, ctx) } else { PlanStatus::Aborted } {
            PlanStatus::Running => return,
            PlanStatus::Done if attack.target.is_some() => self.cooldown = ctx.skill.rest,
            PlanStatus::Done => {}
            PlanStatus::Aborted => intent.held = ActionSet::NONE.set(Action::Cancel, true),
        }
        self.attack = None;
    }

    /// Overrides steering, to meet a thrower's crate head on.
    pub(super) fn steer(&self, intent: &mut BotIntent, known: &KnownEnemies, flying: &[&Prop], ctx: &BotContext) {
        let Some(thrower) = self.countered().and_then(|id| known.get(id, ctx)) else { return };
        let (velocity, wait) = (horizontal(ctx.me.velocity()), time_left(&thrower, ctx.tuning));
        let is_winding_up = thrower.state == EnemyState::WindingUp && wait > 0.0;
        let thrown = incoming_crate(flying, ctx).filter(|_| !is_winding_up);
        let offset = horizontal(thrown.map_or(thrower.position, |prop| prop.motion.position) - ctx.eye);
        let is_on_course = angle_between(velocity, offset).to_degrees() < 20.0;
        let has_room = !is_winding_up || velocity.norm() * wait < offset.norm() - CATCHING_ROOM;
        let brakes = velocity.norm() > ctx.speeds.base * 1.6 && !(is_on_course && has_room);
        let Some(heading) = direction(if brakes { -velocity } else { offset }) else { return };
        intent.heading = heading;
        intent.hold(Action::Slide, !brakes && velocity.norm() > ctx.speeds.base * 1.6);
        intent.hold(Action::Dash, false);
        intent.hold(Action::Jump, false);
    }
}

impl Attack {
    fn update(
        &mut self,
        intent: &mut BotIntent,
        known: &KnownEnemies,
        flying: &[&Prop],
        ctx: &BotContext,
    ) -> PlanStatus {
        let mut enemy = self.target.and_then(|id| known.get(id, ctx));
        // A shot that is ready is not wasted because something else got there first.
        if enemy.is_none() && self.target.is_some() && matches!(self.chosen, Move::Rail | Move::Debris(_)) {
            enemy = choose_next_target(known, ctx);
            self.target = enemy.map(|enemy| enemy.id).or(self.target);
        }
        let is_exposed = |enemy: &Enemy| !enemy.is_shielded_from(ctx.eye, ctx.tuning) && ctx.sees(enemy.position);
        let target = enemy.map(|enemy| as_target(&enemy, is_exposed(&enemy), ctx));
        let aimed = target.map(|target| AttackContext::new(target, self.error, self.age, ctx));
        match (&mut self.chosen, enemy.zip(aimed)) {
            (Move::Debris(plan), _) => plan.update(intent, target, &mut self.age, self.error, ctx),
            (Move::Rail, Some((_, aimed))) => aimed.rail(intent),
            (Move::Hook { has_caught: false, .. }, Some((enemy, aimed))) if ctx.me.tether().is_none() => {
                fire_hook(intent, &enemy, &aimed, self.age, ctx)
            }
            (Move::Hook { side, has_caught, slam }, Some((enemy, aimed))) => {
                *has_caught = true;
                // It feels what is on its own hook, with no delay.
                let hooked = ctx.world.actors().enemy(enemy.id);
                match hooked.filter(|_| ctx.me.tether() == Some(Tether::Enemy(enemy.id))) {
                    Some(hooked) => work_hook(intent, hooked, aimed.backswing() * *side, slam, ctx),
                    None => PlanStatus::Done,
                }
            }
            (Move::Counter, Some((enemy, aimed))) => {
                let has_yet_to_throw = matches!(enemy.state, EnemyState::WindingUp | EnemyState::Attacking);
                let is_coming = has_yet_to_throw || incoming_crate(flying, ctx).is_some();
                if is_coming { aimed.guard(intent) } else { PlanStatus::Done }
            }
            (Move::Hook { .. } | Move::Counter, None) => PlanStatus::Done,
            (Move::Rail, None) => PlanStatus::Aborted,
        }
    }
}

/// Fires once the crosshair shows that the hook would take `enemy`, so that it never takes a friend or a wall.
fn fire_hook(intent: &mut BotIntent, enemy: &Enemy, aimed: &AttackContext, age: Ticks, ctx: &BotContext) -> PlanStatus {
    let aim = aimed.direct_aim();
    let would_take_it = || {
        let target = ctx.world.actors().hook_target(ctx.me.id(), ctx.me.aim(), ctx.world.level());
        target.is_some_and(|target| target.tether == Tether::Enemy(enemy.id))
    };
    // The button must be released between tries.
    let is_released = !ctx.me.command().held().contains(Action::Hook);
    intent.aim = Some(aim);
    intent.hold(Action::Hook, is_released && ctx.is_aiming_at(aim, 2.0) && would_take_it());
    if age < HOOK_TIMEOUT { PlanStatus::Running } else { PlanStatus::Aborted }
}

/// Keeps facing `hooked` until one of them arrives. If that stuns it, it flicks `turn` degrees and throws it down.
fn work_hook(
    intent: &mut BotIntent,
    hooked: &Enemy,
    turn: f64,
    slam: &mut Option<Aim>,
    ctx: &BotContext,
) -> PlanStatus {
    if hooked.state != EnemyState::Stunned {
        intent.aim = Some(ctx.aim_at(hooked.position));
        return hold(intent, Action::Hook);
    }
    // With bodies switched off, the stun has still lowered its shield for another attack.
    if !ctx.tuning.attacks.body {
        return PlanStatus::Done;
    }
    intent.hold(Action::Hook, true);
    if ctx.me.follow_through().is_running() {
        intent.aim = Some(Aim::new(ctx.me.aim().yaw(), 0.0));
        return PlanStatus::Running;
    }
    let slam = *slam.get_or_insert(Aim::new(ctx.me.aim().yaw() + turn, SLAM_PITCH));
    intent.aim = Some(slam);
    if ctx.is_aiming_at(slam, 5.0) { PlanStatus::Done } else { hold(intent, Action::Primary) }
}

/// Whether a hook on `enemy` pulls the player to it.
pub(super) fn pulls_the_player(enemy: &Enemy) -> bool {
    enemy.kind.properties().is_anchor && enemy.state != EnemyState::Stunned
}
