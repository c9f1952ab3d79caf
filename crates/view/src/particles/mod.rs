//! Particle effects: sparks, dust, debris, rings, the flash of a kill and the streaks of a near miss.
//!
//! Each viewer has a system of their own, because a player's own effects are moved into their view or left out.

mod emitters;
mod particle;
mod survival;
mod system;
mod whip_bys;

pub(crate) use emitters::emit_effects;
pub(crate) use system::ParticleSystem;
pub(crate) use whip_bys::WhipBys;
