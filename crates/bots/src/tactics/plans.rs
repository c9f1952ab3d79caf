//! Each plan, as the aim and the buttons of one tick.

use systemflare_core::math::angle_between;
use systemflare_core::{Aim, PropId, Ticks, Vec3};
use systemflare_sim::{Action, Tether};

use super::attacks::Shot;
use crate::bot::{Situation, Wishes};
use crate::senses::Enemy;

#[derive(Debug, Clone, Copy)]
pub(super) enum Plan {
    /// Hook the world, for speed.
    Swing {
        anchor: Vec3,
        roped: Ticks,
    },
    /// Hook a prop: into the hand, or on into a whip.
    Fetch {
        prop: PropId,
        whip: bool,
    },
    /// Spin the flail up toward `side`, and let it go at the enemy.
    Whip {
        side: f64,
    },
    /// Turn away to one side, flick back and throw what is in hand.
    Throw {
        side: f64,
    },
    Stomp,
    /// Face somebody who is winding up, ready to send their throw back.
    Guard,
    /// Hook the enemy: reel them in, or whip them if they are down.
    Tether {
        side: f64,
        /// Where they are to be thrown, once they are down.
        slam: Option<Aim>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    Going,
    Done,
    /// Let go of everything, and fire nothing.
    Abandoned,
}

impl Plan {
    pub(super) fn is_attack(&self) -> bool {
        !matches!(self, Self::Swing { .. } | Self::Fetch { .. })
    }

    /// It is given up after this long.
    pub(super) fn patience(&self) -> Ticks {
        Ticks(match self {
            Self::Guard => 70,
            Self::Tether { .. } => 320,
            Self::Swing { .. } | Self::Fetch { .. } | Self::Whip { .. } | Self::Throw { .. } | Self::Stomp => 220,
        })
    }

    /// `error` is how far off any aim at the enemy is at first.
    pub(super) fn advance(
        &mut self,
        wishes: &mut Wishes,
        enemy: Option<Enemy>,
        plan_age: &mut Ticks,
        error: [f64; 2],
        now: &Situation,
    ) -> Progress {
        let age = *plan_age;
        let shot = enemy.map(|enemy| Shot::new(enemy, error, age, now));
        match (&mut *self, shot) {
            (Self::Swing { anchor, roped }, _) => swing(wishes, *anchor, roped, age, now),
            (&mut Self::Fetch { prop, whip: true }, Some(shot)) if now.me.tether() == Some(Tether::Prop(prop)) => {
                (*self, *plan_age) = (Self::Whip { side: shot.longer_way_round() }, Ticks::ZERO);
                hold(wishes, Action::Hook)
            }
            (Self::Fetch { prop, .. }, _) => fetch(wishes, *prop, age, now),
            (Self::Whip { side }, Some(shot)) if now.me.tether().is_some() => shot.whip(wishes, *side),
            (Self::Guard, Some(shot)) => shot.guard(wishes),
            (Self::Throw { side }, Some(shot)) if now.me.holding().is_some() => shot.throw(wishes, *side, age),
            (Self::Stomp, Some(shot)) => shot.stomp(wishes),
            (Self::Tether { side, slam }, Some(shot)) => shot.tether(wishes, *side, slam, age),
            _ => Progress::Abandoned,
        }
    }
}

pub(super) fn hold(wishes: &mut Wishes, action: Action) -> Progress {
    wishes.hold(action, true);
    Progress::Going
}

/// Looks along `aim`, and fires the hook once it is there. It gives up if that has not worked in good time.
pub(super) fn hook_along(wishes: &mut Wishes, aim: Aim, age: Ticks, now: &Situation) -> Progress {
    wishes.aim = Some(aim);
    wishes.hold(Action::Hook, now.is_on(aim, 1.5));
    if age.0 > now.tuning.view.turn_time.0 * 2 { Progress::Done } else { Progress::Going }
}

fn swing(wishes: &mut Wishes, wanted: Vec3, roped: &mut Ticks, age: Ticks, now: &Situation) -> Progress {
    let Some(tether) = now.me.tether() else {
        return if roped.is_running() { Progress::Done } else { hook_along(wishes, now.aim_at(wanted), age, now) };
    };
    let Tether::World(anchor) = tether else { return Progress::Done };
    roped.count_up();
    let (offset, velocity) = (anchor - now.eye, now.me.velocity());
    // Let go before the rope turns speed into height, or leads into the anchor itself.
    let past = angle_between(offset, velocity).to_degrees() > 75.0 && roped.0 > 20;
    let spent = past || offset.norm() < 12.0 || velocity.y > now.speeds.base * 1.1 || roped.0 > 150;
    if spent { Progress::Done } else { hold(wishes, Action::Hook) }
}

fn fetch(wishes: &mut Wishes, prop: PropId, age: Ticks, now: &Situation) -> Progress {
    match now.world.actors().prop(prop).filter(|prop| prop.is_loose() && now.me.tether().is_none()) {
        Some(prop) => hook_along(wishes, now.aim_at(prop.motion.position), age, now),
        // Letting go of a slack flail brings it to hand.
        None => Progress::Done,
    }
}
