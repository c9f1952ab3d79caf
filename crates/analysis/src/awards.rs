//! Tallies what each player does in a match, and gives an award to the best at each thing.

use serde::{Deserialize, Serialize};
use systemflare_core::{PlayerId, TICK_RATE, Ticks};
use systemflare_sim::{DeathCause, Event, MatchPhase, Reaction, SurvivalEvent, World};

use crate::condition::is_lethal;
use crate::kills::MIN_STREAK;

/// What an award is for. The network sends the variant's index, so a new one goes last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum AwardKind {
    /// Seconds spent scoring with the core.
    CoreTime,
    /// Kills in one life.
    Streak,
    /// Seconds spent at lethal speed.
    LethalTime,
    /// The impact speed of one hit.
    FastestHit,
    /// AU between killer and victim.
    LongestKill,
    Catches,
    /// Enemies knocked down.
    Knockdowns,
    Tricks,
    /// Friends got up, in survival.
    Revives,
    /// Survival's enemies destroyed.
    EnemyKills,
    /// The multiplier of one kill, in survival.
    BestMultiplier,
}

impl AwardKind {
    /// The most worth showing first.
    const ALL: [Self; 11] = [
        Self::Revives,
        Self::BestMultiplier,
        Self::EnemyKills,
        Self::CoreTime,
        Self::Streak,
        Self::LethalTime,
        Self::FastestHit,
        Self::LongestKill,
        Self::Catches,
        Self::Knockdowns,
        Self::Tricks,
    ];

    /// In capitals, as the podium shows it.
    pub fn title(self) -> &'static str {
        match self {
            Self::CoreTime => "COURIER",
            Self::Streak => "UNSTOPPABLE",
            Self::LethalTime => "SPEED DEMON",
            Self::FastestHit => "HEAVY HITTER",
            Self::LongestKill => "LONG SHOT",
            Self::Catches => "SAFE HANDS",
            Self::Knockdowns => "WRECKING BALL",
            Self::Tricks => "SHOW-OFF",
            Self::Revives => "MEDIC",
            Self::EnemyKills => "EXTERMINATOR",
            Self::BestMultiplier => "VIRTUOSO",
        }
    }

    /// The least that is worth an award.
    fn minimum(self) -> u32 {
        match self {
            Self::CoreTime | Self::LethalTime | Self::FastestHit | Self::Catches | Self::Revives => 1,
            Self::EnemyKills => 10,
            Self::BestMultiplier => 4,
            Self::Streak => MIN_STREAK,
            Self::LongestKill => 15,
            Self::Knockdowns | Self::Tricks => 2,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Award {
    pub kind: AwardKind,
    pub player: PlayerId,
    /// In the unit of `kind`.
    pub value: u32,
}

impl Award {
    /// What earned it, as in `7 kills in one life`.
    pub fn describe(&self) -> String {
        let value = self.value;
        match self.kind {
            AwardKind::CoreTime => format!("{value} s with the core"),
            AwardKind::Streak => format!("{value} kills in one life"),
            AwardKind::LethalTime => format!("{value} s at lethal speed"),
            AwardKind::FastestHit => format!("a hit at {value} AU/s"),
            AwardKind::LongestKill => format!("a kill from {value} AU"),
            AwardKind::Catches if value == 1 => "1 catch".to_owned(),
            AwardKind::Catches => format!("{value} catches"),
            AwardKind::Knockdowns => format!("{value} knockdowns"),
            AwardKind::Tricks => format!("{value} tricks"),
            AwardKind::Revives if value == 1 => "1 revive".to_owned(),
            AwardKind::Revives => format!("{value} revives"),
            AwardKind::EnemyKills => format!("{value} enemies destroyed"),
            AwardKind::BestMultiplier => format!("a kill at ×{value}"),
        }
    }
}

/// At most `count` of `awards`, in their order. One of `viewer`'s is always among them, and a player gets a second
/// only once each winner has one.
pub fn shortlist(awards: &[Award], viewer: Option<PlayerId>, count: usize) -> Vec<Award> {
    let priority = |&index: &usize| {
        let player = awards[index].player;
        let earlier = awards[..index].iter().filter(|award| award.player == player).count();
        (earlier, Some(player) != viewer)
    };
    let mut indices: Vec<usize> = (0..awards.len()).collect();
    indices.sort_by_key(priority);
    indices.truncate(count);
    indices.sort_unstable();
    indices.into_iter().map(|index| awards[index]).collect()
}

/// One player's figures.
#[derive(Debug, Clone, Copy, Default)]
struct PlayerTally {
    carried: Ticks,
    streak: u32,
    best_streak: u32,
    lethal: Ticks,
    fastest_hit: f64,
    longest_kill: f64,
    catches: u32,
    knockdowns: u32,
    tricks: u32,
    revives: u32,
    enemy_kills: u32,
    best_multiplier: u32,
}

impl PlayerTally {
    fn value(&self, kind: AwardKind) -> u32 {
        match kind {
            AwardKind::CoreTime => self.carried.0 / TICK_RATE,
            AwardKind::Streak => self.best_streak,
            AwardKind::LethalTime => self.lethal.0 / TICK_RATE,
            AwardKind::FastestHit => self.fastest_hit.round() as u32,
            AwardKind::LongestKill => self.longest_kill.round() as u32,
            AwardKind::Catches => self.catches,
            AwardKind::Knockdowns => self.knockdowns,
            AwardKind::Tricks => self.tricks,
            AwardKind::Revives => self.revives,
            AwardKind::EnemyKills => self.enemy_kills,
            AwardKind::BestMultiplier => self.best_multiplier,
        }
    }
}

/// Every player's figures for one match, indexed by id. It must see the authoritative world from the start.
#[derive(Debug, Clone, Default)]
pub struct AwardTally(Vec<PlayerTally>);

impl AwardTally {
    /// Call after every tick. Nothing counts before the match starts, or after its last tick.
    pub fn observe(&mut self, world: &World) {
        if !matches!(world.referee().phase(), MatchPhase::Playing(_) | MatchPhase::Over(Ticks::ZERO)) {
            return;
        }
        self.0.resize(world.players().len(), PlayerTally::default());
        for (player, tally) in world.players().iter().zip(&mut self.0) {
            tally.carried = world.referee().score(player.id()).carried;
            if is_lethal(player, world.level().tuning()) {
                tally.lethal.count_up();
            }
        }
        for &event in world.events() {
            self.count(event, world);
        }
    }

    /// Call when `player` leaves, since their slot may go to somebody else.
    pub fn forget(&mut self, player: PlayerId) {
        if let Some(tally) = self.0.get_mut(player.index()) {
            *tally = PlayerTally::default();
        }
    }

    /// Each award that somebody has earned, the most worth showing first. A tie goes to the first slot.
    pub fn awards(&self) -> Vec<Award> {
        let best = |kind: AwardKind| {
            let entries = (0..).map(PlayerId).zip(&self.0);
            let entries = entries.map(|(player, tally)| Award { kind, player, value: tally.value(kind) });
            let best = entries.reduce(|best, entry| if entry.value > best.value { entry } else { best });
            best.filter(|best| best.value >= kind.minimum())
        };
        AwardKind::ALL.into_iter().filter_map(best).collect()
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "a filter: most events count toward no award")]
    fn count(&mut self, event: Event, world: &World) {
        match event {
            Event::Hit { attacker: Some(attacker), victim, speed, reaction, .. } if attacker != victim => {
                let tally = &mut self.0[attacker.index()];
                tally.fastest_hit = tally.fastest_hit.max(speed);
                tally.knockdowns += u32::from(reaction == Reaction::Knockdown);
            }
            Event::Death { player: victim, killer, cause, .. } => {
                self.0[victim.index()].streak = 0;
                let Some(killer) = killer.map(|id| world.player(id)).filter(|killer| killer.is_alive()) else { return };
                let tally = &mut self.0[killer.id().index()];
                tally.streak += 1;
                tally.best_streak = tally.best_streak.max(tally.streak);
                if cause != DeathCause::OutOfBounds {
                    let distance = (killer.position() - world.player(victim).position()).norm();
                    tally.longest_kill = tally.longest_kill.max(distance);
                }
            }
            Event::Catch { player, .. } => self.0[player.index()].catches += 1,
            Event::Trick { player, .. } => self.0[player.index()].tricks += 1,
            Event::Survival(SurvivalEvent::Revive { by: Some(friend), .. }) => self.0[friend.index()].revives += 1,
            Event::Survival(SurvivalEvent::Points { player, multiplier, .. }) => {
                let tally = &mut self.0[player.index()];
                tally.enemy_kills += 1;
                tally.best_multiplier = tally.best_multiplier.max(multiplier);
            }
            _ => {}
        }
    }
}
