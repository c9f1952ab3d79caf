//! Recovery from whatever the grid does not know of: a bot that gets nowhere runs and jumps the clearest way it sees.

use systemflare_core::{Aim, Rng, Ticks, Vec3};
use systemflare_sim::{Action, PlayerState};

use super::pace::leads_to_fall;
use crate::context::{BotContext, BotIntent};

/// A bot is stuck after this long within this many AU of one point: on foot, and in a move that takes time.
const STUCK_TIME: Ticks = Ticks(110);
const EXCUSED_TIME: Ticks = Ticks(260);
const STUCK_RADIUS: f64 = 2.5;
/// How long an escape lasts, and when in it the bot jumps.
const ESCAPE_TIME: Ticks = Ticks(70);
const JUMP_AT: Ticks = Ticks(45);
/// In AU: how far ahead it looks for walls, and for a fall.
const SIGHT: f64 = 30.0;
const STRIDE: f64 = 12.0;

#[derive(Debug, Clone, Default)]
pub(super) struct Unstuck {
    /// The point that it has stayed near, and for how long.
    anchor: Vec3,
    time_near: Ticks,
    heading: Vec3,
    time_left: Ticks,
}

impl Unstuck {
    pub(super) fn is_escaping(&self) -> bool {
        self.time_left.is_running()
    }

    /// Returns whether it is escaping, and has set the intent.
    pub(super) fn update(&mut self, intent: &mut BotIntent, has_excuse: bool, ctx: &BotContext, rng: &mut Rng) -> bool {
        self.time_near.count_up();
        self.time_left.count_down();
        if (ctx.me.position() - self.anchor).norm() > STUCK_RADIUS {
            (self.anchor, self.time_near) = (ctx.me.position(), Ticks::ZERO);
        }
        let is_fatal =
            |dir: Vec3, distance: f64| ctx.footing().is_some_and(|from| leads_to_fall(from, dir, distance, ctx));
        let is_stuck = self.time_near > if has_excuse { EXCUSED_TIME } else { STUCK_TIME };
        if is_stuck {
            let clearance = |dir: &Vec3| {
                let wall = ctx.world.terrain().raycast(ctx.eye, *dir, SIGHT).map_or(SIGHT, |hit| hit.distance);
                if is_fatal(*dir, STRIDE.min(wall)) { 0.0 } else { wall }
            };
            let dirs = [(); 5].map(|()| Aim::new(rng.range(-180.0, 180.0), 0.0).forward());
            self.heading = dirs.into_iter().max_by(|a, b| clearance(a).total_cmp(&clearance(b))).unwrap_or_default();
            (self.time_left, self.time_near) = (ESCAPE_TIME, Ticks::ZERO);
        }
        if self.is_escaping() && is_fatal(self.heading, 3.0) {
            self.time_left = Ticks::ZERO;
        }
        // In the air it has one dash, and is then left to land.
        let is_airborne = ctx.me.state() == PlayerState::Air;
        if !self.is_escaping() || (is_airborne && !is_stuck) {
            return false;
        }
        intent.heading = self.heading;
        intent.hold(Action::Dash, is_airborne);
        // It jumps only if running has not freed it.
        intent.hold(Action::Jump, self.time_left == JUMP_AT && self.time_near.0 >= ESCAPE_TIME.0 - JUMP_AT.0);
        true
    }
}
