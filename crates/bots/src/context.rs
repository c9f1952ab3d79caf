//! The input and the output that every layer of a bot shares on one tick.

use systemflare_core::tuning::SkillTuning;
use systemflare_core::{Aim, PlayerSet, Speeds, Tuning, Vec3};
use systemflare_sim::{Action, ActionSet, Player, World};

use crate::nav_grid::{Flight, Footing, NavGrid, Safety, Touchdown};
use crate::profile::Tactic;

/// What a layer reads.
pub(crate) struct BotContext<'a> {
    pub(crate) world: &'a World,
    pub(crate) nav_grid: &'a NavGrid,
    /// The bot's own player.
    pub(crate) me: &'a Player,
    pub(crate) eye: Vec3,
    pub(crate) tuning: &'a Tuning,
    pub(crate) speeds: Speeds,
    /// `drive` is how hard it works for speed, and `defence` how likely it is to answer a threat. Both are from 0 to 1.
    pub(crate) skill: &'a SkillTuning,
    pub(crate) tactic: Tactic,
    /// The players who get a grace period at the start of a match.
    pub(crate) grace_players: PlayerSet,
}

impl BotContext<'_> {
    /// Time slicing: true on one tick in `period`, with a different phase for each bot.
    pub(crate) fn is_due(&self, period: u64) -> bool {
        (self.world.next_tick().0 + 7 * u64::from(self.me.id().0)).is_multiple_of(period)
    }

    /// Whether both its repertoire and the rules allow an attack.
    pub(crate) fn may(&self, attack: Tactic) -> bool {
        self.tactic.allows(attack) && attack.works_under(self.tuning)
    }

    pub(crate) fn sees(&self, point: Vec3) -> bool {
        self.world.terrain().has_line_of_sight(self.eye, point)
    }

    /// The floor that the bot stands on or is above.
    pub(crate) fn footing(&self) -> Option<Footing> {
        let feet = self.me.position();
        self.nav_grid.ground(feet).map(|cell| Footing { cell, feet })
    }

    /// The bot's flight from here, with no steering.
    pub(crate) fn flight(&self) -> Flight<'_> {
        self.nav_grid.flight(self.me.position(), self.me.velocity(), self.world.terrain(), self.tuning)
    }

    pub(crate) fn safety(&self, touchdown: Option<Touchdown>) -> Safety {
        self.nav_grid.safety(touchdown, self.world.terrain())
    }

    pub(crate) fn aim_at(&self, point: Vec3) -> Aim {
        Aim::from_direction(point - self.eye)
    }

    /// Whether the crosshair is within `degrees` of `aim`.
    pub(crate) fn is_aiming_at(&self, aim: Aim, degrees: f64) -> bool {
        let [yaw, pitch] = self.me.aim().delta_to(aim);
        yaw * yaw + pitch * pitch <= degrees * degrees
    }
}

/// What a layer writes. It starts empty on each tick, and a later layer may override an earlier one.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct BotIntent {
    /// Where to look. With `None` the bot looks at its enemy, or else where it is going.
    pub(crate) aim: Option<Aim>,
    /// Where to go. With `None` the bot wanders.
    pub(crate) goal: Option<Vec3>,
    /// Whether to head straight for the goal at full speed, with no pathfinding.
    pub(crate) rushing: bool,
    /// Whether it is waiting to re-route a throw.
    pub(crate) guarding: bool,
    /// The horizontal direction to move in. A shorter one than 1 runs more slowly.
    pub(crate) heading: Vec3,
    pub(crate) held: ActionSet,
}

impl BotIntent {
    pub(crate) fn hold(&mut self, action: Action, down: bool) {
        self.held = self.held.set(action, down);
    }
}
