//! The SystemFlare rules of combat, as pure functions and small plain timers.
//!
//! Nothing here knows about a world or a physics engine: each rule takes speeds and directions, and says what follows.

pub mod assist;
pub mod catch;
pub mod damage;
pub mod flow;
pub mod rail;
pub mod swing;
pub mod tether;
