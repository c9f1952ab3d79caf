//! Particle effects: sparks, dust, debris, rings and the flash of a kill.
//!
//! Each viewer has a system of their own, because a player's own effects are moved into their view or left out.

mod emitters;
mod particle;
mod system;

pub(crate) use emitters::emit_effects;
pub(crate) use system::ParticleSystem;
