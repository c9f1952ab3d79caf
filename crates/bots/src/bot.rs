//! One bot: senses, then tactics, then feet and their tricks, then reflexes, into one command.

use systemflare_core::math::{UP, horizontal};
use systemflare_core::{Aim, PlayerId, Rng, Speeds, Tuning, Vec3, tuning};
use systemflare_sim::{Action, ActionSet, Command, MatchPhase, Player, Prop, World};

use crate::aiming::AimController;
use crate::cover::CoverSeeker;
use crate::nav_grid::NavGrid;
use crate::objective::Objective;
use crate::perception::Perception;
use crate::reflexes::Reflexes;
use crate::steering::Steering;
use crate::tactics::Tactics;
use crate::tricks::Tricks;
use crate::{Skill, Tactic};

/// What every part of a bot works from on one tick.
pub(crate) struct BotContext<'a> {
    pub(crate) world: &'a World,
    pub(crate) nav_grid: &'a NavGrid,
    pub(crate) me: &'a Player,
    pub(crate) eye: Vec3,
    pub(crate) tuning: &'a Tuning,
    pub(crate) speeds: Speeds,
    pub(crate) skill: &'a tuning::Skill,
    pub(crate) tactic: Tactic,
    /// Whoever the bots were brought in to play against.
    pub(crate) host: Option<PlayerId>,
}

impl BotContext<'_> {
    /// True on one tick in `period`, and on a different one for each bot, so that costly work is spread out.
    pub(crate) fn every(&self, period: u64) -> bool {
        (self.world.next_tick().0 + 7 * u64::from(self.me.id().0)).is_multiple_of(period)
    }

    pub(crate) fn sees(&self, point: Vec3) -> bool {
        self.world.terrain().has_line_of_sight(self.eye, point)
    }

    pub(crate) fn aim_at(&self, point: Vec3) -> Aim {
        Aim::from_direction(point - self.eye)
    }

    /// Whether the crosshair is within so many degrees of `aim`.
    pub(crate) fn is_aiming_at(&self, aim: Aim, degrees: f64) -> bool {
        let [left, up] = self.me.aim().delta_to(aim);
        left * left + up * up <= degrees * degrees
    }
}

/// What a bot wants to do on one tick. Each part of it fills some in, and may overrule those before.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct BotIntent {
    /// Where to look; otherwise, where it is going.
    pub(crate) aim: Option<Aim>,
    /// Where to go.
    pub(crate) goal: Option<Vec3>,
    /// Whether to make straight for the goal at full tilt, with no route.
    pub(crate) charging: bool,
    /// Whether it is waiting for a throw, to send it back.
    pub(crate) guarding: bool,
    /// The level direction to push in.
    pub(crate) heading: Vec3,
    pub(crate) held: ActionSet,
}

impl BotIntent {
    pub(crate) fn hold(&mut self, action: Action, down: bool) {
        self.held = self.held.set(action, down);
    }
}

pub(crate) struct Bot {
    pub(crate) id: PlayerId,
    pub(crate) skill: Skill,
    tactic: Tactic,
    rng: Rng,
    brain: BotBrain,
}

/// Everything that a bot forgets when it dies.
#[derive(Default)]
struct BotBrain {
    aim_controller: Option<AimController>,
    perception: Perception,
    tactics: Tactics,
    cover: CoverSeeker,
    steering: Steering,
    tricks: Tricks,
    reflexes: Reflexes,
}

impl Bot {
    pub(crate) fn new(id: PlayerId, skill: Skill, tactic: Tactic, chance: Rng) -> Self {
        Self { id, skill, tactic, rng: chance, brain: BotBrain::default() }
    }

    pub(crate) fn think(&mut self, world: &World, map: &NavGrid, flying: &[&Prop], host: Option<PlayerId>) -> Command {
        let (me, tuning) = (world.player(self.id), world.level().tuning());
        let (mind, chance) = (&mut self.brain, &mut self.rng);
        if !me.is_alive() || !matches!(world.referee().phase(), MatchPhase::Playing(_)) {
            *mind = BotBrain::default();
            return Command::new(me.aim(), [0.0; 2], ActionSet::NONE);
        }
        let (skill, eye) = (self.skill.numbers(tuning), me.body().eye(tuning));
        let now = &BotContext {
            world,
            nav_grid: map,
            me,
            eye,
            tuning,
            speeds: tuning.speeds(),
            skill,
            tactic: self.tactic,
            host,
        };
        let enemy = mind.perception.update(mind.tactics.is_attacking(), now);

        let mut wishes = BotIntent::default();
        if me.is_standing() {
            mind.tactics.update(&mut wishes, enemy, mind.steering.heading(), now, chance);
            wishes.goal = wishes.goal.or(mind.perception.last_known_position());
            mind.cover.update(&mut wishes, enemy, now, chance);
            if let Some(errand) = Objective::of(now) {
                errand.apply(&mut wishes, now);
            }
            if self.tactic != Tactic::Camp {
                mind.steering.update(&mut wishes, now, chance);
                let busy = mind.tactics.is_attacking() || mind.steering.is_in_trouble() || me.tether().is_some();
                mind.tricks.update(&mut wishes, busy, now, chance);
            }
            mind.reflexes.update(&mut wishes, enemy, flying, now, chance);
        } else {
            mind.tactics = Tactics::default();
        }

        let ahead = || Aim::from_direction(horizontal(me.velocity()) + mind.steering.heading() * now.speeds.base);
        let target = wishes.aim.or_else(|| enemy.map(|enemy| now.aim_at(enemy.chest))).unwrap_or_else(ahead);
        let aim = mind.aim_controller.get_or_insert(AimController::new(me.aim())).update(target, tuning);
        let forward = aim.forward();
        Command::new(aim, [wishes.heading.dot(&forward.cross(&UP)), wishes.heading.dot(&forward)], wishes.held)
    }
}
