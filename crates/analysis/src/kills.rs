//! Names each kill: the move and its speed, and what set it apart, such as two at once, a streak or revenge.

use systemflare_core::{PlayerId, TICK_RATE, Tick};
use systemflare_sim::{Attack, DeathCause, EnemyKind, Event, HitKind, Score, SurvivalEvent, World};

use crate::combos::Combo;
use crate::survival::weapon_label;

/// Kills this many ticks apart, or fewer, are made at once.
const AT_ONCE_TICKS: u64 = TICK_RATE as u64 / 4;
/// Kills this many ticks apart, or fewer, are a multi-kill.
const MULTI_KILL_TICKS: u64 = TICK_RATE as u64 * 4;
/// The fewest kills in one life that are called a streak.
pub const MIN_STREAK: u32 = 3;

/// The move that made a kill.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KillKind {
    Whip,
    Reroute,
    /// By a thrown or knocked-back body, or by being one.
    BodySlam,
    Stomp,
    Rail,
    Shard,
    Debris,
    /// Against a wall or a floor.
    Crash,
    /// Out of the arena, to somebody's credit.
    RingOut,
    /// Out of the arena, unaided.
    Fall,
    /// Burned by a duel's flare.
    Flare,
}

impl KillKind {
    /// The attack, where that says more than the cause does.
    fn new(cause: DeathCause, attack: Option<Attack>, killer: Option<PlayerId>) -> Self {
        match (attack, cause) {
            (_, DeathCause::OutOfBounds) => killer.map_or(Self::Fall, |_| Self::RingOut),
            (_, DeathCause::Flare) => Self::Flare,
            (Some(Attack::Whip), _) => Self::Whip,
            (Some(Attack::Reroute), _) => Self::Reroute,
            (Some(Attack::Body), _) => Self::BodySlam,
            (Some(Attack::Stomp | Attack::Throw | Attack::Rail | Attack::Other) | None, DeathCause::Hit(hit)) => {
                hit.into()
            }
        }
    }

    /// In capitals, as the HUD shows it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Whip => "WHIP",
            Self::Reroute => "RE-ROUTE",
            Self::BodySlam => "BODY SLAM",
            Self::Stomp => "STOMP",
            Self::Rail => "RAIL",
            Self::Shard => "SHARD",
            Self::Debris => "DEBRIS",
            Self::Crash => "CRASH",
            Self::RingOut => "RING OUT",
            Self::Fall => "FALL",
            Self::Flare => "FLARE",
        }
    }
}

impl From<HitKind> for KillKind {
    fn from(hit: HitKind) -> Self {
        match hit {
            HitKind::Blunt => Self::Debris,
            HitKind::Flat | HitKind::Pierce => Self::Shard,
            HitKind::Rail => Self::Rail,
            HitKind::Stomp => Self::Stomp,
            HitKind::Crash => Self::Crash,
        }
    }
}

/// Something that sets a kill apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Feat {
    /// This many kills in one instant.
    AtOnce(u32),
    /// This many kills, each within seconds of the last.
    MultiKill(u32),
    /// This many kills in one life.
    Streak(u32),
    /// The victim was the killer's last killer.
    Revenge,
    /// The victim was on a streak.
    StreakEnded,
}

impl Feat {
    /// In capitals, as the HUD shows it.
    pub fn label(self) -> String {
        match self {
            Self::AtOnce(2) => "TWO AT ONCE".to_owned(),
            Self::AtOnce(3) => "THREE AT ONCE".to_owned(),
            Self::AtOnce(count) => format!("{count} AT ONCE"),
            Self::MultiKill(2) => "DOUBLE KILL".to_owned(),
            Self::MultiKill(3) => "TRIPLE KILL".to_owned(),
            Self::MultiKill(count) => format!("MULTI-KILL ×{count}"),
            Self::Streak(count) => format!("STREAK OF {count}"),
            Self::Revenge => "REVENGE".to_owned(),
            Self::StreakEnded => "STREAK ENDED".to_owned(),
        }
    }
}

/// One death. Its counts include itself, and are 0 if it has no killer.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Kill {
    /// The world's [`next_tick`](World::next_tick) just after it.
    pub tick: Tick,
    pub killer: Option<PlayerId>,
    /// In survival, the kind of enemy that did it.
    pub enemy: Option<EnemyKind>,
    pub victim: PlayerId,
    pub kind: KillKind,
    /// The impact speed, if a hit caused it.
    pub speed: Option<f64>,
    /// The killer's kills in this instant.
    pub at_once: u32,
    /// The killer's kills that each came within seconds of the last.
    pub multi_kill: u32,
    /// The killer's kills in this life, or 0 if they are dead.
    pub streak: u32,
    /// The victim's kills in the life that this ended.
    pub victim_streak: u32,
    pub is_revenge: bool,
}

impl Kill {
    /// The rarest first.
    pub fn feats(&self) -> impl Iterator<Item = Feat> + use<> {
        let feats = [
            (self.at_once > 1).then_some(Feat::AtOnce(self.at_once)),
            (self.multi_kill > self.at_once).then_some(Feat::MultiKill(self.multi_kill)),
            (self.streak >= MIN_STREAK).then_some(Feat::Streak(self.streak)),
            self.is_revenge.then_some(Feat::Revenge),
            (self.victim_streak >= MIN_STREAK).then_some(Feat::StreakEnded),
        ];
        feats.into_iter().flatten()
    }

    /// The move and its speed, as in `WHIP AT 74 AU/s`.
    pub fn describe(&self) -> String {
        match (self.enemy, self.speed) {
            (Some(enemy), _) => weapon_label(enemy).to_owned(),
            (None, Some(speed)) => format!("{} AT {speed:.0} AU/s", self.kind.label()),
            (None, None) => self.kind.label().to_owned(),
        }
    }
}

/// What a killcam or an ending plays back.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Highlight {
    Kill(Kill),
    Combo(Combo),
}

impl Highlight {
    pub fn kill(&self) -> Option<&Kill> {
        match self {
            Self::Kill(kill) => Some(kill),
            Self::Combo(_) => None,
        }
    }

    /// The player that it happened to.
    pub fn player(&self) -> PlayerId {
        match self {
            Self::Kill(kill) => kill.victim,
            Self::Combo(combo) => combo.player,
        }
    }
}

/// What one player's next kill is named by.
#[derive(Debug, Clone, Copy, Default)]
struct PlayerRecord {
    streak: u32,
    last_kill: Option<Kill>,
    /// Who last killed them, until that is avenged.
    last_killer: Option<PlayerId>,
}

/// Names the kills of one match. It is the same for every viewer.
#[derive(Debug, Clone, Default)]
pub struct KillTracker {
    /// Indexed by player id.
    records: Vec<PlayerRecord>,
    /// The last tick's kills.
    latest: Vec<Kill>,
}

impl KillTracker {
    /// The tracker as it was after `history`, oldest first, as for a replay's seek.
    pub fn from_history<'a>(history: impl IntoIterator<Item = &'a Kill>) -> Self {
        let mut tracker = Self::default();
        for kill in history {
            tracker.record(kill);
        }
        tracker
    }

    /// Call after every tick. Returns its kills, in order.
    pub fn observe(&mut self, world: &World) -> &[Kill] {
        self.latest.clear();
        self.forget_replaced_players(world);
        for (index, &event) in world.events().iter().enumerate() {
            let Event::Death { player: victim, killer, cause, attack } = event else { continue };
            let kind = KillKind::new(cause, attack, killer);
            let speed =
                last_hit_speed(&world.events()[..index], victim).filter(|_| matches!(cause, DeathCause::Hit(_)));
            let enemy = culprit(&world.events()[..index], victim, cause, world);
            let kill = Kill { enemy, ..self.name(world, killer, victim, kind, speed) };
            self.record(&kill);
            self.latest.push(kill);
        }
        &self.latest
    }

    /// The kills that `player` has made in this life.
    pub fn streak(&self, player: PlayerId) -> u32 {
        self.get(player).streak
    }

    fn name(
        &self,
        world: &World,
        killer: Option<PlayerId>,
        victim: PlayerId,
        kind: KillKind,
        speed: Option<f64>,
    ) -> Kill {
        let (tick, record) = (world.next_tick(), killer.map(|killer| self.get(killer)));
        let count = |window: u64, so_far: fn(Kill) -> u32| {
            let is_recent = |last: &Kill| tick.0.abs_diff(last.tick.0) <= window;
            record.map_or(0, |record| 1 + record.last_kill.filter(is_recent).map_or(0, so_far))
        };
        let is_killer_alive = killer.is_some_and(|killer| world.player(killer).is_alive());
        Kill {
            tick,
            killer,
            enemy: None,
            victim,
            kind,
            speed,
            at_once: count(AT_ONCE_TICKS, |last| last.at_once),
            multi_kill: count(MULTI_KILL_TICKS, |last| last.multi_kill),
            streak: record.filter(|_| is_killer_alive).map_or(0, |record| record.streak + 1),
            victim_streak: self.streak(victim),
            is_revenge: record.is_some_and(|record| record.last_killer == Some(victim)),
        }
    }

    fn record(&mut self, kill: &Kill) {
        let victim = self.get_mut(kill.victim);
        (victim.streak, victim.last_killer) = (0, kill.killer.or(victim.last_killer));
        if let Some(killer) = kill.killer.map(|killer| self.get_mut(killer)) {
            (killer.streak, killer.last_kill) = (kill.streak, Some(*kill));
            killer.last_killer.take_if(|last| *last == kill.victim);
        }
    }

    /// A slot with no score has no past: online, it may have been given to somebody else.
    fn forget_replaced_players(&mut self, world: &World) {
        let is_new =
            |id: PlayerId| id.index() >= world.players().len() || world.referee().score(id) == Score::default();
        for (id, record) in (0..).map(PlayerId).zip(&mut self.records) {
            if is_new(id) {
                *record = PlayerRecord::default();
            }
            record.last_killer.take_if(|last| is_new(*last));
        }
    }

    fn get(&self, player: PlayerId) -> PlayerRecord {
        self.records.get(player.index()).copied().unwrap_or_default()
    }

    fn get_mut(&mut self, player: PlayerId) -> &mut PlayerRecord {
        self.records.resize(self.records.len().max(player.index() + 1), PlayerRecord::default());
        &mut self.records[player.index()]
    }
}

fn last_hit_speed(events: &[Event], of: PlayerId) -> Option<f64> {
    events.iter().rev().find_map(|event| {
        let Event::Hit { victim, speed, .. } = *event else { return None };
        (victim == of).then_some(speed)
    })
}

/// The enemy whose attack, among `events`, killed `victim`. A crate has no strike, and is taken for a thrower's.
fn culprit(events: &[Event], victim: PlayerId, cause: DeathCause, world: &World) -> Option<EnemyKind> {
    let struck = events.iter().rev().find_map(|event| {
        let Event::Survival(SurvivalEvent::EnemyStrike { kind, player, .. }) = *event else { return None };
        (player == victim).then_some(kind)
    });
    let is_by_crate = cause == DeathCause::Hit(HitKind::Blunt) && world.referee().mode().info().has_waves;
    if is_by_crate { Some(EnemyKind::Thrower) } else { struck }
}
