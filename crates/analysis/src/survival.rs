//! What a match of survival means to its players: how it stands and ends, who is down, and each burst of kills.

use systemflare_core::{PlayerId, TICK_RATE, Ticks, Tuning};
use systemflare_sim::{Attack, EnemyKind, Event, Player, Survival, SurvivalEvent, WaveStage, Weapon, World};

/// A last wave from this one on is out of anybody's reach, so the match is endless.
const ENDLESS_FROM: u32 = 1000;
/// A combo goes on while its kills are at most this far apart, and until it is this long.
const COMBO_GAP: Ticks = Ticks(TICK_RATE * 3 / 4);
const COMBO_LENGTH: Ticks = Ticks(TICK_RATE * 5 / 2);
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

/// One player's kills of enemies that came close together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Combo {
    pub player: PlayerId,
    pub kills: u32,
    pub points: u32,
    /// The last kill's.
    pub multiplier: u32,
    pub attack: Attack,
    pub enemy: EnemyKind,
    /// The time since its last kill, and since its first.
    pub age: Ticks,
    length: Ticks,
}

/// One player's kills of enemies in a match.
#[derive(Debug, Clone, Copy, Default)]
pub struct EnemyKills {
    /// In the order of [`MOVES`].
    pub by_move: [u32; MOVES.len()],
    pub last_combo: Option<Combo>,
    /// Online, a kill is predicted, and its points come later.
    last_kill: Option<(Attack, EnemyKind)>,
}

/// Every player's [`EnemyKills`]. It is the same for every viewer.
#[derive(Debug, Clone, Default)]
pub struct EnemyKillTracker(Vec<EnemyKills>);

impl EnemyKillTracker {
    /// Call after every tick.
    pub fn observe(&mut self, world: &World) {
        if world.referee().survival().is_none() {
            return;
        }
        self.0.resize(world.players().len(), EnemyKills::default());
        for (player, kills) in world.players().iter().zip(&mut self.0) {
            if !player.is_present() {
                *kills = EnemyKills::default();
            } else if let Some(combo) = &mut kills.last_combo {
                combo.age.count_up();
                combo.length.count_up();
            }
        }
        for &event in world.events() {
            if let Event::Survival(SurvivalEvent::EnemyDeath { kind, player: Some(player), attack, .. }) = event {
                let kills = &mut self.0[player.index()];
                kills.last_kill = Some((attack, kind));
                for (count, each) in kills.by_move.iter_mut().zip(MOVES) {
                    *count += u32::from(each == attack);
                }
            } else if let Event::Survival(SurvivalEvent::Points { player, points, multiplier, .. }) = event {
                self.0[player.index()].score(player, points, multiplier);
            }
        }
    }

    pub fn of(&self, player: PlayerId) -> EnemyKills {
        self.0.get(player.index()).copied().unwrap_or_default()
    }
}

impl EnemyKills {
    fn score(&mut self, player: PlayerId, points: u32, multiplier: u32) {
        let Some((attack, enemy)) = self.last_kill else { return };
        let open = self.last_combo.filter(|combo| combo.age <= COMBO_GAP && combo.length <= COMBO_LENGTH);
        self.last_combo = Some(Combo {
            player,
            kills: open.map_or(1, |combo| combo.kills + 1),
            points: open.map_or(points, |combo| combo.points.saturating_add(points)),
            multiplier,
            attack,
            enemy,
            age: Ticks::ZERO,
            length: open.map_or(Ticks::ZERO, |combo| combo.length),
        });
    }
}
