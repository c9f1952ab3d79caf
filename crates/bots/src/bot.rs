//! One bot, as a layered (subsumption) controller: each layer edits one intent, which then becomes a command.

use systemflare_core::math::{UP, horizontal};
use systemflare_core::tuning::SkillTuning;
use systemflare_core::{Aim, PlayerId, PlayerSet, Rng, Skill};
use systemflare_sim::{ActionSet, Command, MatchPhase, Prop, World};

use crate::aiming::AimController;
use crate::context::{BotContext, BotIntent};
use crate::cover::CoverSeeker;
use crate::nav_grid::NavGrid;
use crate::objective::Objective;
use crate::perception::{PerceivedEnemy, Perception};
use crate::profile::Tactic;
use crate::reflexes::Reflexes;
use crate::steering::Steering;
use crate::survival::{SharedLayers, SurvivalLayers};
use crate::tactics::AttackPlanner;
use crate::tricks::Tricks;

pub(crate) struct Bot {
    pub(crate) id: PlayerId,
    pub(crate) skill: Skill,
    /// In place of those that the tuning gives its skill.
    pub(crate) own_numbers: Option<SkillTuning>,
    tactic: Tactic,
    rng: Rng,
    brain: BotBrain,
}

/// The state of every layer. It is reset when the bot dies.
#[derive(Default)]
struct BotBrain {
    perception: Perception,
    tactics: AttackPlanner,
    cover: CoverSeeker,
    survival: SurvivalLayers,
    steering: Steering,
    tricks: Tricks,
    reflexes: Reflexes,
    /// `None` until the first tick, which gives it the aim to start from.
    aim_controller: Option<AimController>,
    /// The player's count of portals on the last tick.
    teleports: Option<u8>,
}

impl Bot {
    pub(crate) fn new(id: PlayerId, skill: Skill, tactic: Tactic, rng: Rng) -> Self {
        Self { id, skill, own_numbers: None, tactic, rng, brain: BotBrain::default() }
    }

    /// The command for the next tick. `flying` is the world's flying props, gathered once for all bots.
    pub(crate) fn think(
        &mut self,
        world: &World,
        nav_grid: &NavGrid,
        flying: &[&Prop],
        grace_players: PlayerSet,
    ) -> Command {
        let (me, tuning) = (world.player(self.id), world.level().tuning());
        if !me.is_alive() || !matches!(world.referee().phase(), MatchPhase::Playing(_)) {
            self.brain = BotBrain::default();
            return me.unturned(Command::new(me.aim(), [0.0; 2], ActionSet::NONE));
        }
        let ctx = &BotContext {
            world,
            nav_grid,
            me,
            eye: me.body().eye(tuning),
            tuning,
            speeds: tuning.speeds(),
            skill: self.own_numbers.as_ref().unwrap_or(tuning.skill(self.skill)),
            tactic: self.tactic,
            grace_players,
        };
        if self.brain.teleports.replace(me.teleports()).is_some_and(|before| before != me.teleports()) {
            // The portal has turned the view, so the aim goes on from where it now points.
            self.brain.aim_controller = None;
            self.brain.steering.on_teleport(ctx);
        }
        let (intent, enemy) = if world.referee().survival().is_some() {
            let BotBrain { survival, steering, tricks, reflexes, .. } = &mut self.brain;
            survival.decide(SharedLayers { steering, tricks, reflexes }, flying, ctx, &mut self.rng)
        } else {
            let enemy = self.brain.perception.update(self.brain.tactics.is_attacking(), ctx);
            (self.brain.decide(enemy, flying, ctx, &mut self.rng), enemy)
        };
        me.unturned(self.brain.command(&intent, enemy, ctx))
    }
}

impl BotBrain {
    fn decide(
        &mut self,
        enemy: Option<PerceivedEnemy>,
        flying: &[&Prop],
        ctx: &BotContext,
        rng: &mut Rng,
    ) -> BotIntent {
        let mut intent = BotIntent::default();
        if !ctx.me.is_standing() {
            self.tactics = AttackPlanner::default();
            self.steering.interrupt();
            return intent;
        }
        self.tactics.update(&mut intent, enemy, &self.steering, ctx, rng);
        intent.goal = intent.goal.or(self.perception.last_known_position());
        self.cover.update(&mut intent, enemy, ctx, rng);
        if let Some(objective) = Objective::of(ctx) {
            objective.apply(&mut intent, ctx);
        }
        if ctx.tactic != Tactic::Camp {
            self.steering.update(&mut intent, ctx, rng);
            let busy = self.tactics.is_attacking() || !self.steering.has_room() || ctx.me.tether().is_some();
            self.tricks.update(&mut intent, busy, ctx, rng);
        }
        self.reflexes.update(&mut intent, enemy, flying, ctx, rng);
        if ctx.tactic != Tactic::Camp {
            self.steering.restrain(&mut intent, ctx);
        }
        intent
    }

    /// Turns the aim toward the intent's, and expresses the heading relative to that aim.
    fn command(&mut self, intent: &BotIntent, enemy: Option<PerceivedEnemy>, ctx: &BotContext) -> Command {
        let ahead = || Aim::from_direction(horizontal(ctx.me.velocity()) + self.steering.heading() * ctx.speeds.base);
        let target = intent.aim.or_else(|| enemy.map(|enemy| ctx.aim_at(enemy.chest))).unwrap_or_else(ahead);
        let aim = self.aim_controller.get_or_insert(AimController::new(ctx.me.aim())).update(target, ctx.tuning);
        let forward = aim.forward();
        Command::new(aim, [intent.heading.dot(&forward.cross(&UP)), intent.heading.dot(&forward)], intent.held)
    }
}
