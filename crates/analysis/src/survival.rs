//! What a match of survival means to its players: how it stands and ends, who is down, and the names of things.

use systemflare_core::Tuning;
use systemflare_sim::{Attack, EnemyKind, Player, Survival, WaveStage, Weapon, World};

/// A last wave from this one on is out of anybody's reach, so the match is endless.
const ENDLESS_FROM: u32 = 1000;
/// A friend who would be within reach in this many seconds is about to revive.
const RESCUE_SECONDS: f64 = 1.0;
/// One who could be, by speeding up, in this many seconds is on the way.
const APPROACH_SECONDS: f64 = 1.8;

/// The moves that count toward variety, in the order in which they are listed.
pub const MOVES: [Attack; Attack::ALL.len()] =
    [Attack::Stomp, Attack::Throw, Attack::Whip, Attack::Rail, Attack::Reroute, Attack::Body, Attack::Other];

/// In capitals, as the HUD shows it.
pub fn move_label(attack: Attack) -> &'static str {
    match attack {
        Attack::Stomp => "STOMP",
        Attack::Throw => "THROW",
        Attack::Whip => "WHIP",
        Attack::Reroute => "RE-ROUTE",
        Attack::Rail => "RAIL",
        Attack::Body => "BODY",
        Attack::Other => "SHOCKWAVE",
    }
}

/// In capitals, as the HUD shows it.
pub fn enemy_label(kind: EnemyKind) -> &'static str {
    match kind {
        EnemyKind::Swarmer => "SWARMER",
        EnemyKind::Thrower => "THROWER",
        EnemyKind::Brute => "BRUTE",
        EnemyKind::Flyer => "FLYER",
        EnemyKind::Colossus => "COLOSSUS",
    }
}

/// The name of its attack, in capitals.
pub fn weapon_label(kind: EnemyKind) -> &'static str {
    match kind.properties().weapon {
        Weapon::Ram if kind.properties().is_light => "LUNGE",
        Weapon::Ram => "CHARGE",
        Weapon::Crate => "CRATE",
        Weapon::Beam => "BEAM",
    }
}

/// The wave that wins the match, unless it is endless.
pub fn last_wave(tuning: &Tuning) -> Option<u32> {
    Some(tuning.survival.last_wave).filter(|&wave| wave < ENDLESS_FROM)
}

/// The last wave that has started, or else the first.
pub fn wave_reached(survival: Survival, tuning: &Tuning) -> u32 {
    let started = survival.wave.saturating_sub(u32::from(survival.stage == WaveStage::Break));
    started.max(tuning.survival.first_wave)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// The last wave was cleared.
    Survived,
    /// All went down before it was.
    Failed,
    /// All went down in an endless match, which ends no other way.
    Overrun,
}

impl Outcome {
    /// Of a match of survival that is over. `None` in another mode.
    pub fn of(world: &World) -> Option<Self> {
        Some(match (world.referee().survival()?.stage, last_wave(world.level().tuning())) {
            (WaveStage::Survived, _) => Self::Survived,
            (WaveStage::Break | WaveStage::Fight, Some(_)) => Self::Failed,
            (WaveStage::Break | WaveStage::Fight, None) => Self::Overrun,
        })
    }
}

/// Whether `player` lies waiting to be revived.
pub fn is_down(player: &Player, world: &World) -> bool {
    let has_waves = world.referee().mode().info().has_waves;
    has_waves && player.is_present() && !player.is_alive() && world.referee().score(player.id()).deaths > 0
}

/// Whether a friend is about to pass the downed `player` fast enough to revive them.
pub fn is_rescue_near(player: &Player, world: &World) -> bool {
    let tuning = world.level().tuning();
    let is_coming = |friend: &Player| {
        let (offset, velocity) = (player.position() - friend.position(), friend.velocity());
        let seconds = (offset.dot(&velocity) / velocity.norm_squared()).clamp(0.0, RESCUE_SECONDS);
        friend.is_standing()
            && friend.speed() >= tuning.speeds().chained
            && (offset - velocity * seconds).norm() <= tuning.survival.revive_reach
    };
    is_down(player, world) && world.players().iter().any(is_coming)
}

/// Whether a friend is closing on the downed `player`, and is near enough to revive them soon.
pub fn is_friend_approaching(player: &Player, world: &World) -> bool {
    let speeds = world.level().tuning().speeds();
    let is_closing = |friend: &Player| {
        let offset = player.position() - friend.position();
        friend.is_standing()
            && offset.norm() <= APPROACH_SECONDS * friend.speed().max(speeds.chained)
            && offset.dot(&friend.velocity()) > speeds.base * offset.norm()
    };
    is_down(player, world) && world.players().iter().any(is_closing)
}
