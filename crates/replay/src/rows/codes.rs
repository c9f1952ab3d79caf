//! The stored code of each variant of the simulation's plain enums.
//!
//! A new variant fails to compile until it is listed here. Give it the next free code, and never change an old one.

use systemflare_core::{BodyClass, PropKind, Skill, Team};
use systemflare_physics::Stance;
use systemflare_sim::{
    Action, Attack, BreakKind, CatchKind, EnemyKind, EnemyState, HitKind, Reaction, ThrowKind, Trick, WaveStage,
};

pub(super) trait StoredCode: Sized {
    fn code(self) -> i64;

    /// `None` for a code that no variant has.
    fn from_code(code: i64) -> Option<Self>;
}

macro_rules! stored_codes {
    ($($name:ident { $($variant:ident = $code:literal),* })*) => {$(
        impl StoredCode for $name {
            fn code(self) -> i64 {
                match self {
                    $(Self::$variant => $code,)*
                }
            }

            fn from_code(code: i64) -> Option<Self> {
                match code {
                    $($code => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    )*};
}

stored_codes! {
    // An action's code is its bit in a set of buttons.
    Action {
        Jump = 0, Slide = 1, Dash = 2, Afterburner = 3, Hook = 4, Primary = 5, Secondary = 6, Catch = 7, Turbo = 8,
        QuickTurn = 9, Cancel = 10
    }
    Attack { Other = 0, Stomp = 1, Throw = 2, Whip = 3, Reroute = 4, Rail = 5, Body = 6 }
    BodyClass { Standard = 0, Light = 1, Heavy = 2 }
    BreakKind { Sight = 0, Dash = 1 }
    CatchKind { Clean = 0, Skid = 1, Reroute = 2 }
    EnemyKind { Swarmer = 0, Thrower = 1, Brute = 2, Flyer = 3, Colossus = 4 }
    EnemyState {
        Arriving = 0, Hunting = 1, WindingUp = 2, Attacking = 3, Recovering = 4, Dodging = 5, Hooked = 6, Stunned = 7,
        Asleep = 8
    }
    HitKind { Blunt = 0, Flat = 1, Pierce = 2, Rail = 3, Stomp = 4, Crash = 5 }
    PropKind { Crate = 0, Shard = 1, Rail = 2 }
    Reaction { MicroStagger = 0, Stagger = 1, Knockdown = 2, Kill = 3 }
    Skill { Easy = 0, Normal = 1, Hard = 2 }
    Stance { Ground = 0, Air = 1, Slide = 2, Line = 3 }
    Team { Dawn = 0, Dusk = 1 }
    ThrowKind { Aimed = 0, Tangential = 1, Reroute = 2, Rail = 3 }
    Trick { BoostJump = 0, Line = 1, Disarm = 2, Catch = 3 }
    WaveStage { Break = 0, Fight = 1, Survived = 2 }
}
