//! One bot: senses, then tactics, then feet and their tricks, then reflexes, into one command.

use systemflare_core::math::{UP, horizontal};
use systemflare_core::{Aim, Chance, PlayerId, Speeds, Tuning, Vec3, tuning};
use systemflare_sim::{Action, Actions, Command, Phase, Player, Prop, World};

use crate::aiming::Aiming;
use crate::cover::Cover;
use crate::flair::Flair;
use crate::map::Map;
use crate::objective::Errand;
use crate::pilot::Pilot;
use crate::reflexes::Reflexes;
use crate::senses::Senses;
use crate::tactics::Tactics;
use crate::{Skill, Tactic};

/// What every part of a bot works from on one tick.
pub(crate) struct Situation<'a> {
    pub(crate) world: &'a World,
    pub(crate) map: &'a Map,
    pub(crate) me: &'a Player,
    pub(crate) eye: Vec3,
    pub(crate) tuning: &'a Tuning,
    pub(crate) speeds: Speeds,
    pub(crate) skill: &'a tuning::Skill,
    pub(crate) tactic: Tactic,
    /// Whoever the bots were brought in to play against.
    pub(crate) host: Option<PlayerId>,
}

impl Situation<'_> {
    /// True on one tick in `period`, and on a different one for each bot, so that costly work is spread out.
    pub(crate) fn every(&self, period: u64) -> bool {
        (self.world.next_tick().0 + 7 * u64::from(self.me.id().0)).is_multiple_of(period)
    }

    pub(crate) fn sees(&self, point: Vec3) -> bool {
        self.world.terrain().sees(self.eye, point)
    }

    pub(crate) fn aim_at(&self, point: Vec3) -> Aim {
        Aim::along(point - self.eye)
    }

    /// Whether the crosshair is within so many degrees of `aim`.
    pub(crate) fn is_on(&self, aim: Aim, degrees: f64) -> bool {
        let [left, up] = self.me.aim().turn_to(aim);
        left * left + up * up <= degrees * degrees
    }
}

/// What a bot wants to do on one tick. Each part of it fills some in, and may overrule those before.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Wishes {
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
    pub(crate) held: Actions,
}

impl Wishes {
    pub(crate) fn hold(&mut self, action: Action, down: bool) {
        self.held = self.held.set(action, down);
    }
}

pub(crate) struct Bot {
    pub(crate) id: PlayerId,
    pub(crate) skill: Skill,
    tactic: Tactic,
    chance: Chance,
    mind: Mind,
}

/// Everything that a bot forgets when it dies.
#[derive(Default)]
struct Mind {
    aiming: Option<Aiming>,
    senses: Senses,
    tactics: Tactics,
    cover: Cover,
    pilot: Pilot,
    flair: Flair,
    reflexes: Reflexes,
}

impl Bot {
    pub(crate) fn new(id: PlayerId, skill: Skill, tactic: Tactic, chance: Chance) -> Self {
        Self { id, skill, tactic, chance, mind: Mind::default() }
    }

    pub(crate) fn think(&mut self, world: &World, map: &Map, flying: &[&Prop], host: Option<PlayerId>) -> Command {
        let (me, tuning) = (world.player(self.id), world.level().tuning());
        let (mind, chance) = (&mut self.mind, &mut self.chance);
        if !me.is_alive() || !matches!(world.referee().phase(), Phase::Playing(_)) {
            *mind = Mind::default();
            return Command::new(me.aim(), [0.0; 2], Actions::NONE);
        }
        let (skill, eye) = (self.skill.numbers(tuning), me.body().eye(tuning));
        let now = &Situation { world, map, me, eye, tuning, speeds: tuning.speeds(), skill, tactic: self.tactic, host };
        let enemy = mind.senses.enemy(mind.tactics.is_attacking(), now);

        let mut wishes = Wishes::default();
        if me.is_standing() {
            mind.tactics.decide(&mut wishes, enemy, mind.pilot.heading(), now, chance);
            wishes.goal = wishes.goal.or(mind.senses.noise());
            mind.cover.seek(&mut wishes, enemy, now, chance);
            if let Some(errand) = Errand::of(now) {
                errand.direct(&mut wishes, now);
            }
            if self.tactic != Tactic::Camp {
                mind.pilot.steer(&mut wishes, now, chance);
                let busy = mind.tactics.is_attacking() || mind.pilot.is_in_trouble() || me.tether().is_some();
                mind.flair.embellish(&mut wishes, busy, now, chance);
            }
            mind.reflexes.overrule(&mut wishes, enemy, flying, now, chance);
        } else {
            mind.tactics = Tactics::default();
        }

        let ahead = || Aim::along(horizontal(me.velocity()) + mind.pilot.heading() * now.speeds.base);
        let target = wishes.aim.or_else(|| enemy.map(|enemy| now.aim_at(enemy.chest))).unwrap_or_else(ahead);
        let aim = mind.aiming.get_or_insert(Aiming::new(me.aim())).follow(target, tuning);
        let forward = aim.forward();
        Command::new(aim, [wishes.heading.dot(&forward.cross(&UP)), wishes.heading.dot(&forward)], wishes.held)
    }
}
