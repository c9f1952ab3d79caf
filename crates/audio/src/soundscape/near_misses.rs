//! The rush of what passes close to the listening player, on its own side.

use systemflare_analysis::near_misses::{NearMissSource, NearMisses};
use systemflare_sim::Player;

use super::context::SoundContext;
use crate::patches::condition::{BODY_PASS, TERRAIN_PASS, WALL_RUSH};
use crate::sound::{Loop, OneShot, Priority};
use crate::spatial::SoundPlacement;

pub(super) fn play(context: &mut SoundContext, me: &Player, near_misses: &mut NearMisses) {
    if let Some(pass) = near_misses.observe(context.world, me.id()) {
        let patch = match pass.source {
            NearMissSource::Terrain => &TERRAIN_PASS,
            NearMissSource::Prop(_) | NearMissSource::Player(_) => &BODY_PASS,
        };
        let placement = SoundPlacement::HeadLocked(pass.side as f32);
        context.play(OneShot { placement, priority: Priority::Cosmetic, ..OneShot::new(patch, pass.strength as f32) });
    }
    if let Some(wall) = near_misses.wall() {
        let placement = SoundPlacement::HeadLocked(wall.side as f32);
        context.play_loop(Loop { placement, ..Loop::new(&WALL_RUSH, context.force(me.speed()), wall.strength as f32) });
    }
}
