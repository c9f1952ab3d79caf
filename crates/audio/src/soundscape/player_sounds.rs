//! The sounds that only a listening player has, and the state that they keep from tick to tick.

use systemflare_analysis::near_misses::NearMisses;
use systemflare_core::{PlayerId, TICK_RATE, Tick};
use systemflare_sim::{Player, World};

use super::condition::ConditionSounds;
use super::context::SoundContext;
use super::near_misses;
use super::warnings::WarningSounds;

/// A longer jump between ticks is a cut. An online clock makes shorter ones, which must not sound an alarm again.
const MAX_TICK_JUMP: u64 = TICK_RATE as u64 / 4;

#[derive(Debug)]
pub(super) struct PlayerSounds {
    player: PlayerId,
    last_tick: Tick,
    condition: ConditionSounds,
    warnings: WarningSounds,
    near_misses: NearMisses,
}

impl PlayerSounds {
    pub(super) fn new(world: &World, me: &Player) -> Self {
        Self {
            player: me.id(),
            last_tick: world.next_tick(),
            condition: ConditionSounds::new(world, me),
            warnings: WarningSounds::default(),
            near_misses: NearMisses::default(),
        }
    }

    pub(super) fn is_continued_by(&self, world: &World, me: &Player) -> bool {
        self.player == me.id() && world.next_tick().0.abs_diff(self.last_tick.0) <= MAX_TICK_JUMP
    }

    /// The world's loops must have been added, since their threats duck some of these.
    pub(super) fn play(&mut self, context: &mut SoundContext, me: &Player) {
        self.last_tick = context.world.next_tick();
        self.warnings.play(context, me);
        self.condition.play(context, me);
        near_misses::play(context, me, &mut self.near_misses);
    }
}
