//! Gameplay events: what happened on a tick, for sound, effects, the HUD, traces and replays.

use serde::de::IntoDeserializer;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use systemflare_core::{PlayerId, PropId, Vec3};
use systemflare_physics::MoveEvent;

use crate::survival_event::Involved;
use crate::{Attack, BreakKind, CatchKind, HitKind, Reaction, SurvivalEvent, Trick, World};

/// The serialised names of the variants and fields are those of the JSON trace, and must not change.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// `player` jumped.
    Jump { player: PlayerId },
    /// `player` landed, at `speed` along the floor's normal.
    Land { player: PlayerId, speed: f64 },
    /// `player` hit a wall or a ceiling, at `speed` along its normal.
    Bump { player: PlayerId, speed: f64 },
    /// `player` was snapped up a step by `rise`, or down one.
    Step { player: PlayerId, rise: f64 },
    /// `player` dashed.
    Dash { player: PlayerId },
    /// `player` asked for a dash with no charge.
    DashRefused { player: PlayerId },
    /// `player` started a slide.
    Slide { player: PlayerId },
    /// `player` began to brake for a turbo.
    Brake { player: PlayerId },
    /// `player`'s turbo fired them at `speed`; it was `instant` if it came from the gauge.
    Turbo { player: PlayerId, speed: f64, instant: bool },
    /// `player` cut their turbo short.
    TurboCancel { player: PlayerId },
    /// `player` did a trick, for `points` of flow.
    Trick { player: PlayerId, kind: Trick, points: f64 },
    /// `player` crossed an armed trap. A knockdown follows.
    Trip { player: PlayerId },
    /// `player`'s hook attached to terrain, a prop or a player, at `anchor`.
    Hook { player: PlayerId, anchor: [f64; 3] },
    /// `player`'s hook found nothing in range.
    HookMiss { player: PlayerId },
    /// `player`'s rope let go.
    Unhook { player: PlayerId },
    /// `player`'s tether on another player snapped.
    TetherBreak { player: PlayerId, kind: BreakKind },
    /// `player` ran into `prop`, and added `speed` to it.
    Kick { player: PlayerId, prop: PropId, speed: f64 },
    /// `player` took the resting or hooked `prop` in hand.
    Pickup { player: PlayerId, prop: PropId },
    /// `player` launched `prop` at `velocity`.
    Throw { player: PlayerId, prop: PropId, kind: ThrowKind, velocity: [f64; 3] },
    /// `player` threw the stunned `target` at `velocity`.
    Hurl { player: PlayerId, target: PlayerId, velocity: [f64; 3] },
    /// `player` began to charge the rail.
    Charge { player: PlayerId },
    /// `player` opened a catch window.
    Reach { player: PlayerId },
    /// `player` asked for a throw, a shot, a catch or a turbo that was not available.
    Refused { player: PlayerId },
    /// `player` caught `prop`.
    Catch { player: PlayerId, prop: PropId, kind: CatchKind },
    /// `victim` was hit at the impact `speed` by something travelling along `direction`.
    Hit {
        victim: PlayerId,
        attacker: Option<PlayerId>,
        kind: HitKind,
        speed: f64,
        damage: f64,
        reaction: Reaction,
        direction: [f64; 3],
    },
    /// `player` was stunned.
    Knockdown { player: PlayerId },
    /// `player`'s stun ended.
    Recover { player: PlayerId },
    /// `player` died of `cause`, to `killer`'s credit. A replay of format 1 does not know the `attack`.
    Death {
        player: PlayerId,
        killer: Option<PlayerId>,
        cause: DeathCause,
        #[serde(rename = "move")]
        attack: Option<Attack>,
    },
    /// `player` respawned.
    Respawn { player: PlayerId },
    /// `player` now has the core.
    CoreTake { player: PlayerId },
    /// The core respawned as `prop`, at its home `position`.
    CoreReturn { prop: PropId, position: [f64; 3] },
    /// A flying or whipped `prop` hit terrain or another prop at `position`, at `speed` along the normal.
    Clatter { prop: PropId, speed: f64, position: [f64; 3] },
    /// A hard landing or a lethal hit launched the props around `position`.
    Shockwave { position: [f64; 3] },
    /// The barrier at `position` broke into `pieces`.
    Shatter { pieces: usize, position: [f64; 3] },
    /// `player` started a jump or a turbo during which speed decays, having used the free one.
    Scuff { player: PlayerId },
    /// `player`'s rope has worn out: it adds no more speed, and now drags.
    RopeSpent { player: PlayerId },
    /// The arena's `pad`, counted from 0, threw `player` at `speed`.
    Launch { player: PlayerId, pad: usize, speed: f64 },
    /// `player` went through the arena's `portal`, counted from 0.
    Teleport { player: PlayerId, portal: usize },
    /// A flying or loose `prop` went through the arena's `portal`, and came out at `position`.
    PropTeleport { prop: PropId, portal: usize, position: [f64; 3] },
    /// The trace names it as the event inside.
    Survival(SurvivalEvent),
}

impl From<SurvivalEvent> for Event {
    fn from(event: SurvivalEvent) -> Self {
        Self::Survival(event)
    }
}

/// How a prop was launched.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ThrowKind {
    /// Along the look vector.
    Aimed,
    /// Off the flail's orbit.
    Tangential,
    /// Straight out of a catch.
    Reroute,
    /// From the rail.
    Rail,
}

impl From<ThrowKind> for Attack {
    fn from(kind: ThrowKind) -> Self {
        match kind {
            ThrowKind::Aimed => Self::Throw,
            ThrowKind::Tangential => Self::Whip,
            ThrowKind::Reroute => Self::Reroute,
            ThrowKind::Rail => Self::Rail,
        }
    }
}

/// What killed a player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum DeathCause {
    /// Leaving the arena.
    OutOfBounds,
    Hit(HitKind),
    /// The burn that ends a long round of a duel.
    Flare,
}

const OUT_OF_BOUNDS: &str = "out_of_bounds";
const FLARE: &str = "flare";

/// [`DeathCause`] as a binary format has it.
#[derive(Serialize, Deserialize)]
#[serde(remote = "DeathCause")]
enum TaggedDeathCause {
    OutOfBounds,
    Hit(HitKind),
    Flare,
}

/// A text format gets one flat word, such as `out_of_bounds` or `pierce`.
impl Serialize for DeathCause {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return TaggedDeathCause::serialize(self, serializer);
        }
        match self {
            Self::OutOfBounds => serializer.serialize_str(OUT_OF_BOUNDS),
            Self::Hit(kind) => kind.serialize(serializer),
            Self::Flare => serializer.serialize_str(FLARE),
        }
    }
}

impl<'de> Deserialize<'de> for DeathCause {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return TaggedDeathCause::deserialize(deserializer);
        }
        match String::deserialize(deserializer)?.as_str() {
            OUT_OF_BOUNDS => Ok(Self::OutOfBounds),
            FLARE => Ok(Self::Flare),
            word => HitKind::deserialize(word.into_deserializer()).map(Self::Hit),
        }
    }
}

/// Who or what an event is about.
enum Subject {
    /// It happened to `player`, and may name one `other`.
    Player { player: PlayerId, other: Option<PlayerId> },
    /// It happened at a position, to no player.
    Point([f64; 3]),
    /// It happened at a `position`, and a `player` had a part in it.
    PointAndPlayer { position: [f64; 3], player: PlayerId },
}

impl Event {
    pub(crate) fn from_move_event(player: PlayerId, event: MoveEvent) -> Option<Self> {
        Some(match event {
            MoveEvent::Jumped => Self::Jump { player },
            MoveEvent::Landed { speed } => Self::Land { player, speed },
            MoveEvent::Bumped { speed, .. } => Self::Bump { player, speed },
            MoveEvent::Stepped { rise } => Self::Step { player, rise },
            MoveEvent::Dashed => Self::Dash { player },
            MoveEvent::DashRefused => Self::DashRefused { player },
            MoveEvent::Slid => Self::Slide { player },
            MoveEvent::Braked => Self::Brake { player },
            MoveEvent::Turbo { speed, instant } => Self::Turbo { player, speed, instant },
            MoveEvent::TurboCancelled => Self::TurboCancel { player },
            MoveEvent::TurboRefused => Self::Refused { player },
            MoveEvent::Scuffed => Self::Scuff { player },
            MoveEvent::RopeSpent => Self::RopeSpent { player },
            // It is reported as a trick, whose points depend on the player's flow.
            MoveEvent::Boosted => return None,
        })
    }

    /// Where it happened: its own position, or else its player's chest. A wave's is the origin.
    pub fn position(&self, world: &World) -> Vec3 {
        match self.subject() {
            Subject::Player { player, .. } => world.player(player).chest(world.level().tuning()),
            Subject::Point(position) | Subject::PointAndPlayer { position, .. } => position.into(),
        }
    }

    /// Whether every player that it names exists in `world`. Check an event from the network or a file before using it.
    pub fn is_valid_in(&self, world: &World) -> bool {
        self.has_valid_ids(world.players().len())
    }

    pub(crate) fn has_valid_ids(&self, player_count: usize) -> bool {
        match self.subject() {
            Subject::Player { player, other } => {
                player.index() < player_count && other.is_none_or(|id| id.index() < player_count)
            }
            Subject::PointAndPlayer { player, .. } => player.index() < player_count,
            Subject::Point(_) => true,
        }
    }

    /// The player that it happened to, if it happened to one.
    pub fn player(&self) -> Option<PlayerId> {
        match self.subject() {
            Subject::Player { player, .. } | Subject::PointAndPlayer { player, .. } => Some(player),
            Subject::Point(_) => None,
        }
    }

    fn subject(&self) -> Subject {
        use Event::*;
        match *self {
            Clatter { position, .. }
            | Shockwave { position }
            | Shatter { position, .. }
            | PropTeleport { position, .. }
            | CoreReturn { position, .. } => Subject::Point(position),
            Hit { victim: player, attacker: other, .. } | Death { player, killer: other, .. } => {
                Subject::Player { player, other }
            }
            Survival(event) => match event.involved() {
                Involved { players: [Some(player), _], position: Some(position), .. } => {
                    Subject::PointAndPlayer { position, player }
                }
                Involved { players: [Some(player), other], position: None, .. } => Subject::Player { player, other },
                Involved { players: [None, _], position, .. } => Subject::Point(position.unwrap_or_default()),
            },
            Hurl { player, target, .. } => Subject::Player { player, other: Some(target) },
            Jump { player }
            | Land { player, .. }
            | Bump { player, .. }
            | Step { player, .. }
            | Dash { player }
            | DashRefused { player }
            | Slide { player }
            | Brake { player }
            | Turbo { player, .. }
            | TurboCancel { player }
            | Trick { player, .. }
            | Trip { player }
            | Hook { player, .. }
            | HookMiss { player }
            | Unhook { player }
            | TetherBreak { player, .. }
            | Kick { player, .. }
            | Pickup { player, .. }
            | Throw { player, .. }
            | Charge { player }
            | Reach { player }
            | Refused { player }
            | Catch { player, .. }
            | Knockdown { player }
            | Recover { player }
            | Respawn { player }
            | CoreTake { player }
            | Scuff { player }
            | Launch { player, .. }
            | Teleport { player, .. }
            | RopeSpent { player } => Subject::Player { player, other: None },
        }
    }
}
