//! Scenario tests of the combat rules.

mod catching;
mod counters;
mod cover;
mod damage;
mod debris;
mod rail;
mod stun;
mod tether;
mod throwing;
mod tunnelling;

use systemflare_core::{PlayerId, Vec3};
use systemflare_sim::{Attack, Event, HitKind, Reaction, ThrowKind};
use testkit::*;
