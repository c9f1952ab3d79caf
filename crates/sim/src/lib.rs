//! The deterministic, fixed-timestep simulation. Start at [`World::step`].
//!
//! [`Command`]s are the only input, and state and [`Event`]s the only output. Nothing here reads a clock, a file or a
//! device, so the same seed and commands give the same match, bit for bit.
//!
//! Base, Chained, High and Terminal are the named speeds, slowest first: see [`systemflare_core::Speeds`].

mod barrier;
mod command;
mod debris;
mod despawn;
mod enemy;
mod enemy_kind;
mod event;
mod landing;
mod level;
mod level_set;
mod mechanics;
mod modes;
mod player;
mod prop;
mod referee;
mod speed_effects;
mod survival_event;
mod transit;
mod world;

pub use barrier::{Barrier, PatternId, PieceId};
pub use command::{Action, ActionSet, Command};
pub use enemy::{Enemy, EnemyId, EnemyStart, EnemyState};
pub use enemy_kind::{EnemyKind, EnemyProperties, Weapon};
pub use event::{DeathCause, Event, ThrowKind};
pub use landing::Landing;
pub use level::Level;
pub use level_set::LevelSet;
pub use mechanics::{Actors, HookTarget, LagCompensation, Tether};
pub use modes::{
    AttackSet, Duel, Mode, ModeInfo, Multiplier, Place, RoundStage, Scoring, SetPiece, Survival, WaveStage,
};
pub use player::{Player, PlayerStart, PlayerState};
pub use prop::{Prop, PropStart, PropState};
pub use referee::{MatchPhase, Referee, Score, TeamOffset};
pub use speed_effects::SpeedEffects;
pub use survival_event::SurvivalEvent;
pub use systemflare_combat::catch::{CatchKind, CatchWindow};
pub use systemflare_combat::damage::{Attack, HitKind, Reaction};
pub use systemflare_combat::flow::{Flow, Trick};
pub use systemflare_combat::rail::Rail;
pub use systemflare_combat::swing::Swing;
pub use systemflare_combat::tether::BreakKind;
pub use world::{
    ErrorOffset, GlobalState, InvalidState, LifeState, PredictedWorld, VisibleEnemy, VisiblePlayer, VisibleProp,
    VisibleState, World,
};
