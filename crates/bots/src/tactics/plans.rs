//! Each plan, as the aim and the buttons of one tick.

use systemflare_core::math::{angle_between, horizontal};
use systemflare_core::{Aim, PropId, Ticks, Vec3};
use systemflare_sim::{Action, PlayerState, Tether};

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
    /// Spin once with the flail, and let it go at the enemy.
    Whip {
        whirled: Ticks,
    },
    /// Turn away to one side, flick back and throw what is in hand.
    Throw {
        side: f64,
    },
    Rail,
    Stomp,
    /// Hook the enemy: reel them in, or whip them if they are down.
    Tether {
        side: f64,
        whirled: Ticks,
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

    /// `error` is how far off any aim at the enemy is.
    pub(super) fn advance(
        &mut self,
        wishes: &mut Wishes,
        enemy: Option<Enemy>,
        age: Ticks,
        error: [f64; 2],
        now: &Situation,
    ) -> Progress {
        let shot = enemy.map(|enemy| Shot { enemy, error, now });
        match (&mut *self, shot) {
            (Self::Swing { anchor, roped }, _) => swing(wishes, *anchor, roped, age, now),
            (&mut Self::Fetch { prop, whip: true }, Some(_)) if now.me.tether() == Some(Tether::Prop(prop)) => {
                *self = Self::Whip { whirled: Ticks::ZERO };
                hold(wishes, Action::Hook)
            }
            (Self::Fetch { prop, .. }, _) => fetch(wishes, *prop, age, now),
            (Self::Whip { whirled }, Some(shot)) if now.me.tether().is_some() => shot.whip(wishes, whirled),
            (Self::Throw { side }, Some(shot)) if now.me.holding().is_some() => shot.throw(wishes, *side, age),
            (Self::Rail, Some(shot)) => shot.rail(wishes),
            (Self::Stomp, Some(shot)) => shot.stomp(wishes),
            (Self::Tether { side, whirled }, Some(shot)) => shot.tether(wishes, *side, whirled, age),
            _ => Progress::Abandoned,
        }
    }
}

fn hold(wishes: &mut Wishes, action: Action) -> Progress {
    wishes.hold(action, true);
    Progress::Going
}

/// Looks along `aim`, and fires the hook once it is there. It gives up if that has not worked in good time.
fn hook_along(wishes: &mut Wishes, aim: Aim, age: Ticks, now: &Situation) -> Progress {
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

struct Shot<'a> {
    enemy: Enemy,
    error: [f64; 2],
    now: &'a Situation<'a>,
}

impl Shot<'_> {
    /// The aim that leads the enemy for something flying at `speed`.
    fn aim(&self, speed: f64) -> Aim {
        self.now.aim_at(self.enemy.lead(self.now.eye, speed)).turned(self.error[0], self.error[1])
    }

    fn whip_cap(&self) -> f64 {
        self.now.tuning.scale(self.now.tuning.tiers.whip_cap)
    }

    /// How far to turn away before flicking back, in degrees. A lazy flick knocks down, and does not kill.
    fn backswing(&self) -> f64 {
        self.now.tuning.whip.full_swing * (0.5 + self.now.skill.drive).min(1.25)
    }

    fn is_lined_up(&self, aim: Aim) -> bool {
        self.enemy.in_sight && self.now.is_on(aim, (0.5 / self.distance()).to_degrees())
    }

    fn distance(&self) -> f64 {
        (self.enemy.chest - self.now.eye).norm()
    }

    fn throw(&self, wishes: &mut Wishes, side: f64, age: Ticks) -> Progress {
        let (now, turn) = (self.now, self.now.tuning.view.turn_time.0);
        if age.0 <= turn {
            wishes.aim = Some(self.aim(self.whip_cap()).turned(self.backswing() * side, 0.0));
            return Progress::Going;
        }
        let speed = now.me.swing().aimed_throw(now.me.aim(), now.me.velocity(), now.tuning).velocity.norm();
        let aim = self.aim(if age.0 > turn * 7 / 4 { speed.max(now.speeds.chained) } else { self.whip_cap() });
        wishes.aim = Some(aim);
        match age.0 > turn * 2 {
            true if speed < now.speeds.chained => Progress::Abandoned,
            true if self.is_lined_up(aim) => Progress::Done,
            _ => hold(wishes, Action::Primary),
        }
    }

    /// A whole turn in two halves, which ends facing `aim`. Returns whether it is over.
    fn whirl(&self, wishes: &mut Wishes, aim: Aim, side: f64, whirled: &mut Ticks) -> bool {
        whirled.count_up();
        let turn = self.now.tuning.view.turn_time.0;
        // The second half starts a little past halfway, so that its short way round is onward.
        let [behind, past] = [150.0, 215.0].map(|degrees| aim.turned(degrees * side, 0.0));
        wishes.aim = Some(if whirled.0 <= turn * 3 / 4 {
            behind
        } else if whirled.0 <= turn * 3 / 2 {
            past
        } else {
            aim
        });
        whirled.0 > turn * 5 / 2
    }

    fn whip(&self, wishes: &mut Wishes, whirled: &mut Ticks) -> Progress {
        let aim = self.aim(self.whip_cap());
        if !self.whirl(wishes, aim, 1.0, whirled) || !self.is_lined_up(aim) {
            wishes.hold(Action::Primary, true);
            return hold(wishes, Action::Hook);
        }
        // Close in, the assist does the aiming. Further off, the hook stays down and primary throws.
        wishes.hold(Action::Hook, self.distance() > 15.0);
        wishes.hold(Action::Primary, self.distance() <= 15.0);
        Progress::Done
    }

    fn rail(&self, wishes: &mut Wishes) -> Progress {
        let now = self.now;
        let aim = self.aim(libm::hypot(now.speeds.high, now.me.speed()));
        wishes.aim = Some(aim);
        let closing = (now.me.velocity() - self.enemy.velocity).dot(&(self.enemy.chest - now.eye)) / self.distance();
        // While the two are closing, the shot only gets easier.
        let worth_waiting = self.distance() > 28.0 && closing > now.speeds.base;
        let charged = now.me.rail().charge(now.tuning) == Some(1.0);
        if charged && self.is_lined_up(aim) && !worth_waiting {
            Progress::Done
        } else {
            hold(wishes, Action::Secondary)
        }
    }

    fn stomp(&self, wishes: &mut Wishes) -> Progress {
        let (now, velocity) = (self.now, self.now.me.velocity());
        let meeting = self.enemy.lead(now.eye, velocity.norm().max(now.speeds.base));
        if angle_between(horizontal(meeting - now.eye), horizontal(velocity)).to_degrees() > 80.0 {
            return Progress::Done;
        }
        (wishes.goal, wishes.charging) = (Some(meeting), true);
        // The reel is what takes a charge past High, so hook the floor just beyond the enemy.
        let beyond = now.aim_at(meeting + horizontal(meeting - now.eye) * 0.35 - (now.eye - now.me.position()));
        wishes.aim = Some(beyond);
        let can_hook = now.is_on(beyond, 2.0) && now.me.state() != PlayerState::Air && self.distance() > 14.0;
        wishes.hold(
            Action::Hook,
            can_hook || (matches!(now.me.tether(), Some(Tether::World(_))) && self.distance() > 14.0),
        );
        Progress::Going
    }

    fn tether(&self, wishes: &mut Wishes, side: f64, whirled: &mut Ticks, age: Ticks) -> Progress {
        let now = self.now;
        let aim = now.aim_at(self.enemy.chest).turned(self.error[0], self.error[1]);
        let Some(tether) = now.me.tether() else { return hook_along(wishes, aim, age, now) };
        let Tether::Player(target) = tether else { return Progress::Done };
        wishes.hold(Action::Hook, true);
        if now.world.player(target).is_standing() {
            (wishes.goal, wishes.charging) = (Some(self.enemy.chest), true);
            return if self.distance() < 3.0 { Progress::Done } else { Progress::Going };
        }
        whirled.count_up();
        wishes.aim = Some(Aim::along(now.me.velocity()).turned(self.backswing() * side, 10.0));
        if *whirled > now.tuning.view.turn_time { Progress::Done } else { hold(wishes, Action::Primary) }
    }
}
