//! The layers that fight survival's enemies, in place of `perception`, `tactics` and `cover`.
//!
//! A bot moves and attacks independently: it may bowl through a swarm while it hooks a flyer.
//!
//! | Layer | Decides |
//! | --- | --- |
//! | `senses` | where the enemies were a reaction time ago, and which to leave to a friend |
//! | `selection`, `attacks` | which move to make with the hook, debris or the rail, and on which enemy |
//! | `positioning` | where to run: through an enemy, past a friend who is down, or away to heal |
//! | `evasion` | when to dodge a telegraphed attack or a shield |

mod attacks;
mod evasion;
mod positioning;
mod selection;
mod senses;

use attacks::Attacker;
use evasion::Evasion;
use positioning::Positioning;
use senses::Senses;
use systemflare_core::Rng;
use systemflare_sim::{Action, Prop, Tether};

use crate::context::{BotContext, BotIntent};
use crate::perception::PerceivedEnemy;
use crate::profile::Tactic;
use crate::reflexes::Reflexes;
use crate::steering::Steering;
use crate::tricks::Tricks;

/// The layers that a bot has in every mode.
pub(crate) struct SharedLayers<'a> {
    pub(crate) steering: &'a mut Steering,
    pub(crate) tricks: &'a mut Tricks,
    pub(crate) reflexes: &'a mut Reflexes,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct SurvivalLayers {
    senses: Senses,
    attacker: Attacker,
    positioning: Positioning,
    evasion: Evasion,
}

impl SurvivalLayers {
    /// Runs one tick. Returns the intent, and the enemy to look at if that has no aim.
    pub(crate) fn decide(
        &mut self,
        SharedLayers { steering, tricks, reflexes }: SharedLayers,
        flying: &[&Prop],
        ctx: &BotContext,
        rng: &mut Rng,
    ) -> (BotIntent, Option<PerceivedEnemy>) {
        let (mut intent, known) = (BotIntent::default(), self.senses.update(ctx));
        if !ctx.me.is_standing() {
            self.attacker = Attacker::default();
            steering.interrupt();
            return (intent, None);
        }
        self.attacker.update(&mut intent, &known, steering, flying, ctx, rng);
        if is_being_pulled(ctx) {
            steering.interrupt();
            // A slide takes the harm out of whatever it meets on the way.
            intent.hold(Action::Slide, true);
            return (intent, None);
        }
        self.positioning.update(&mut intent, &known, ctx, rng);
        let moves = ctx.tactic != Tactic::Camp;
        if moves {
            steering.update(&mut intent, ctx, rng);
            let is_busy = self.attacker.is_busy() || self.positioning.is_closing_in() || !steering.has_room();
            tricks.update(&mut intent, is_busy || ctx.me.tether().is_some(), ctx, rng);
            self.attacker.steer(&mut intent, &known, flying, ctx);
            self.evasion.update(&mut intent, &known, flying, ctx, rng);
        }
        let thrower = self.attacker.countered().or_else(|| known.last_thrower(flying, ctx));
        let thrower = thrower.and_then(|id| known.get(id, ctx)).map(|enemy| senses::as_target(&enemy, true, ctx));
        // A catch would take the aim away from whatever is on the hook.
        let is_hook_free = !matches!(ctx.me.tether(), Some(Tether::Enemy(_) | Tether::Prop(_)));
        let catches = is_hook_free && ctx.tuning.attacks.debris;
        reflexes.update(&mut intent, thrower, if catches { flying } else { &[] }, ctx, rng);
        if moves {
            steering.restrain(&mut intent, ctx);
        }
        let watched = self.positioning.watched().and_then(|id| known.get(id, ctx));
        (intent, watched.map(|enemy| senses::as_target(&enemy, true, ctx)))
    }
}

/// Whether its hook is on an enemy that pulls it, so that it has no say in where it goes.
fn is_being_pulled(ctx: &BotContext) -> bool {
    let Some(Tether::Enemy(id)) = ctx.me.tether() else { return false };
    ctx.world.actors().enemy(id).is_some_and(attacks::pulls_the_player)
}
