//! Match statistics, accumulated tick by tick from a live match or from a replay.

use std::collections::BTreeMap;

use serde::Serialize;
use systemflare_analysis::survival::wave_reached;
use systemflare_core::{BodyClass, PlayerId, Skill, Team, Tick, Ticks, Vec3};
use systemflare_replay::{FileError, Replay, stored_position, stored_velocity};
use systemflare_sim::{Attack, DeathCause, Event, HitKind, Player, SurvivalEvent, World};

use crate::round_log::{DuelSummary, RoundLog};
use crate::tick_times::TickMicros;

/// A player who stays within this many AU of one point is stuck.
const STUCK_RADIUS: f64 = 2.0;

/// Serialises as the JSON that `systemflare match` and `systemflare replay --summary` print.
#[derive(Debug, Clone, Serialize)]
pub struct MatchSummary {
    pub ticks: u64,
    /// The names of those that were on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mutators: Vec<&'static str>,
    /// Deaths by their cause.
    pub kills: BTreeMap<DeathCause, u32>,
    /// The same deaths by the attack that caused them. `None` for a replay of format 1.
    pub kills_by_move: Option<BTreeMap<Attack, u32>>,
    /// Props caught, re-routes included.
    pub catches: u32,
    pub knockdowns: u32,
    pub max_player_speed: f64,
    /// The fraction of living players' ticks spent at Chained or faster.
    pub share_above_chained: f64,
    /// The longest that a living player stayed within 2 AU of one spot.
    pub longest_stuck_seconds: f64,
    pub players: Vec<PlayerSummary>,
    /// Dawn's points and Dusk's, in a team match. In a duel, all the rounds that each side has won.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team_points: Option<[u32; 2]>,
    /// In a duel.
    #[serde(flatten)]
    pub duel: Option<DuelSummary>,
    /// In survival.
    #[serde(flatten)]
    pub survival: Option<SurvivalSummary>,
    /// The most props that existed at once.
    pub max_props: usize,
    /// Equal for two matches only if they ended in the same state.
    pub state_hash: String,
    /// The cost of a tick, bots included. `None` for a replay.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tick_micros: Option<TickMicros>,
}

#[derive(Debug, Clone, Serialize)]
pub struct SurvivalSummary {
    /// The last one that started, as on the results.
    pub wave: u32,
    /// The team's points.
    pub score: u32,
    pub enemy_kills_by_move: BTreeMap<Attack, u32>,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub struct PlayerSummary {
    pub id: PlayerId,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<Team>,
    /// `None` for a person.
    pub skill: Option<Skill>,
    pub frame: BodyClass,
    pub kills: u32,
    pub deaths: u32,
    /// In survival.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<u32>,
    /// In a duel.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rounds_won: Option<u32>,
}

impl MatchSummary {
    /// Plays `replay` from start to end.
    pub fn of_replay(replay: &mut Replay) -> Result<Self, FileError> {
        let mut stats = SummaryBuilder::default();
        replay.seek(Ticks::ZERO)?;
        stats.observe(replay.world());
        while replay.step()? {
            stats.observe(replay.world());
        }
        let summary = stats.build(replay.world(), |id| replay.skill(id), replay.state_hash());
        Ok(Self { kills_by_move: summary.kills_by_move.filter(|_| replay.has_death_attacks()), ..summary })
    }
}

/// It quantises positions and speeds as a replay does, so that a match and its replay agree to the last digit.
#[derive(Default)]
pub(crate) struct SummaryBuilder {
    ticks: u64,
    kills: BTreeMap<DeathCause, u32>,
    kills_by_move: BTreeMap<Attack, u32>,
    enemy_kills_by_move: BTreeMap<Attack, u32>,
    rounds: RoundLog,
    catches: u32,
    knockdowns: u32,
    max_player_speed: f64,
    max_props: usize,
    /// Summed over all players.
    ticks_alive: u64,
    ticks_above_chained: u64,
    /// For each player, the point that they have stayed near, and since which tick.
    stuck_since: Vec<(Vec3, u64)>,
    longest_stuck: u64,
}

impl SummaryBuilder {
    pub(crate) fn observe(&mut self, world: &World) {
        for event in world.events() {
            self.count_event(event);
        }
        self.rounds.observe(world);
        self.max_props = self.max_props.max(world.props().len());
        let newcomers = world.players().iter().skip(self.stuck_since.len());
        self.stuck_since.extend(newcomers.map(|player| (stored_position(player.position()), self.ticks)));
        self.ticks += 1;
        let chained = world.level().tuning().speeds().chained;
        for (player, (anchor, since)) in world.players().iter().zip(&mut self.stuck_since) {
            let (position, speed) = (stored_position(player.position()), stored_velocity(player.velocity()).norm());
            self.max_player_speed = self.max_player_speed.max(speed);
            self.ticks_alive += u64::from(player.is_alive());
            self.ticks_above_chained += u64::from(player.is_alive() && speed >= chained);
            if !player.is_alive() || (position - *anchor).norm() > STUCK_RADIUS {
                (*anchor, *since) = (position, self.ticks);
            }
            self.longest_stuck = self.longest_stuck.max(self.ticks - *since);
        }
    }

    fn count_event(&mut self, event: &Event) {
        let increment = |count: &mut u32| *count = count.saturating_add(1);
        if let Event::Death { cause, attack, .. } = *event {
            increment(self.kills.entry(cause).or_default());
            if let Some(attack) = attack {
                increment(self.kills_by_move.entry(attack).or_default());
            }
        } else if let Event::Survival(SurvivalEvent::EnemyDeath { attack, .. }) = *event {
            increment(self.enemy_kills_by_move.entry(attack).or_default());
        } else if let Event::Catch { .. } = event {
            increment(&mut self.catches);
        } else if let Event::Knockdown { .. } = event {
            increment(&mut self.knockdowns);
        }
    }

    /// `world` is the last one that was observed.
    pub(crate) fn build(
        &self,
        world: &World,
        skill: impl Fn(PlayerId) -> Option<Skill>,
        state_hash: u64,
    ) -> MatchSummary {
        let referee = world.referee();
        let player_summary = |player: &Player| {
            let (id, score) = (player.id(), referee.score(player.id()));
            let (team, frame) = (player.team(), player.body().body_class());
            let points = referee.survival().map(|_| score.points);
            let rounds_won = referee.duel().map(|_| self.rounds.won_by(id));
            PlayerSummary {
                id,
                team,
                skill: skill(id),
                frame,
                kills: score.kills,
                deaths: score.deaths,
                points,
                rounds_won,
            }
        };
        let hits = [HitKind::Blunt, HitKind::Flat, HitKind::Pierce, HitKind::Rail, HitKind::Stomp, HitKind::Crash];
        let causes = hits.map(DeathCause::Hit).into_iter().chain([DeathCause::OutOfBounds]);
        MatchSummary {
            ticks: self.ticks,
            mutators: world.level().tuning().mutators.names(),
            kills: causes.map(|cause| (cause, 0)).chain(self.kills.clone()).collect(),
            kills_by_move: Some(with_every_move(&self.kills_by_move)),
            catches: self.catches,
            knockdowns: self.knockdowns,
            max_player_speed: self.max_player_speed,
            share_above_chained: self.ticks_above_chained as f64 / self.ticks_alive.max(1) as f64,
            longest_stuck_seconds: Tick(self.longest_stuck).seconds(),
            players: world.players().iter().filter(|player| player.is_present()).map(player_summary).collect(),
            team_points: match referee.duel() {
                Some(_) => Some(Team::BOTH.map(|team| self.rounds.won_by_team(team))),
                None => referee.mode().has_teams().then(|| Team::BOTH.map(|team| referee.points(team))),
            },
            duel: referee.duel().map(|_| self.rounds.summary(world.level().tuning().duel.flare_after)),
            survival: referee.survival().map(|survival| SurvivalSummary {
                wave: wave_reached(survival, world.level().tuning()),
                score: survival.score,
                enemy_kills_by_move: with_every_move(&self.enemy_kills_by_move),
            }),
            max_props: self.max_props,
            state_hash: format!("{state_hash:016x}"),
            tick_micros: None,
        }
    }
}

fn with_every_move(counts: &BTreeMap<Attack, u32>) -> BTreeMap<Attack, u32> {
    Attack::ALL.map(|attack| (attack, 0)).into_iter().chain(counts.clone()).collect()
}
