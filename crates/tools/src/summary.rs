//! The facts of a match, counted tick by tick as it is played or as it is played back.

use std::collections::BTreeMap;

use serde::Serialize;
use systemflare_bots::Skill;
use systemflare_core::{BodyClass, PlayerId, Team, Tick, Vec3};
use systemflare_replay::{FileError, Replay, stored_position, stored_velocity};
use systemflare_sim::{Attack, DeathCause, Event, HitKind, Player, World};

/// A player who stays this close to one spot, in AU, is stuck.
const STUCK_RADIUS: f64 = 2.0;

/// The facts of one match. It serialises as `systemflare match` and `systemflare replay --summary` print it.
#[derive(Debug, Clone, Serialize)]
pub struct MatchSummary {
    /// How many ticks ran.
    pub ticks: u64,
    /// Deaths by their cause.
    pub kills: BTreeMap<DeathCause, u32>,
    /// The same deaths by the move that made them. A replay of format 1 does not know.
    pub kills_by_move: Option<BTreeMap<Attack, u32>>,
    /// Props caught, re-routes included.
    pub catches: u32,
    /// Stuns.
    pub knockdowns: u32,
    /// The fastest that anybody moved.
    pub max_player_speed: f64,
    /// The share of living players' ticks spent at Chained or faster.
    pub share_above_chained: f64,
    /// The longest that a living player stayed within 2 AU of one spot.
    pub longest_stuck_seconds: f64,
    /// Each player's tally.
    pub players: Vec<PlayerSummary>,
    /// Dawn's points and Dusk's, in a team match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team_points: Option<[u32; 2]>,
    /// The most props there were at once.
    pub max_props: usize,
    /// Equal for two matches only if they ended in the same state.
    pub state_hash: String,
    /// What a tick cost, the bots' thinking included. A replay does not know.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tick_micros: Option<TickMicros>,
}

/// One player's line in a [`Summary`].
#[derive(Debug, Clone, Copy, Serialize)]
pub struct PlayerSummary {
    /// Who.
    pub id: PlayerId,
    /// Their side, in a team match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<Team>,
    /// How good a bot.
    pub skill: Option<Skill>,
    /// Their build.
    pub frame: BodyClass,
    /// Deaths of others, to their credit.
    pub kills: u32,
    /// Their own.
    pub deaths: u32,
}

/// Microseconds for one tick.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct TickMicros {
    /// On average.
    pub mean: u64,
    /// At most, in 99 ticks of 100.
    pub p99: u64,
}

impl MatchSummary {
    /// Plays `replay` from start to end, and counts.
    pub fn of_replay(replay: &mut Replay) -> Result<Self, FileError> {
        let mut counter = SummaryBuilder::default();
        replay.seek(Default::default())?;
        counter.observe(replay.world());
        while replay.step()? {
            counter.observe(replay.world());
        }
        let summary = counter.build(replay.world(), |id| replay.skill(id), replay.state_hash());
        Ok(Self { kills_by_move: summary.kills_by_move.filter(|_| replay.has_death_attacks()), ..summary })
    }
}

/// It measures positions and speeds as a replay stores them, so that a match and its replay agree to the last digit.
#[derive(Default)]
pub(crate) struct SummaryBuilder {
    ticks: u64,
    kills: BTreeMap<DeathCause, u32>,
    kills_by_move: BTreeMap<Attack, u32>,
    catches: u32,
    knockdowns: u32,
    max_player_speed: f64,
    max_props: usize,
    /// Living players' ticks: in all, and at Chained or faster.
    player_ticks: [u64; 2],
    /// For each player, the spot that they have stayed near, and since when.
    stuck_since: Vec<(Vec3, u64)>,
    longest_stuck: u64,
}

impl SummaryBuilder {
    pub(crate) fn observe(&mut self, world: &World) {
        for event in world.events() {
            if let Event::Death { attack: Some(attack), .. } = event {
                let count = self.kills_by_move.entry(*attack).or_default();
                *count = count.saturating_add(1);
            }
            let count = match event {
                Event::Death { cause, .. } => self.kills.entry(*cause).or_default(),
                Event::Catch { .. } => &mut self.catches,
                Event::Knockdown { .. } => &mut self.knockdowns,
                _ => continue,
            };
            *count = count.saturating_add(1);
        }
        self.max_props = self.max_props.max(world.props().len());
        let newcomers = world.players().iter().skip(self.stuck_since.len());
        self.stuck_since.extend(newcomers.map(|player| (stored_position(player.position()), self.ticks)));
        self.ticks += 1;
        let chained = world.level().tuning().speeds().chained;
        for (player, (spot, since)) in world.players().iter().zip(&mut self.stuck_since) {
            let (position, speed) = (stored_position(player.position()), stored_velocity(player.velocity()).norm());
            self.max_player_speed = self.max_player_speed.max(speed);
            self.player_ticks[0] += u64::from(player.is_alive());
            self.player_ticks[1] += u64::from(player.is_alive() && speed >= chained);
            if !player.is_alive() || (position - *spot).norm() > STUCK_RADIUS {
                (*spot, *since) = (position, self.ticks);
            }
            self.longest_stuck = self.longest_stuck.max(self.ticks - *since);
        }
    }

    /// `world` is the last one that was counted.
    pub(crate) fn build(
        &self,
        world: &World,
        skill: impl Fn(PlayerId) -> Option<Skill>,
        state_hash: u64,
    ) -> MatchSummary {
        let referee = world.referee();
        let line = |player: &Player| {
            let (id, score) = (player.id(), referee.score(player.id()));
            let (team, frame) = (player.team(), player.body().body_class());
            PlayerSummary { id, team, skill: skill(id), frame, kills: score.kills, deaths: score.deaths }
        };
        let hits = [HitKind::Blunt, HitKind::Flat, HitKind::Pierce, HitKind::Rail, HitKind::Stomp, HitKind::Crash];
        let causes = hits.map(DeathCause::Hit).into_iter().chain([DeathCause::OutOfBounds]);
        MatchSummary {
            ticks: self.ticks,
            kills: causes.map(|cause| (cause, 0)).chain(self.kills.clone()).collect(),
            kills_by_move: Some(Attack::ALL.map(|it| (it, 0)).into_iter().chain(self.kills_by_move.clone()).collect()),
            catches: self.catches,
            knockdowns: self.knockdowns,
            max_player_speed: self.max_player_speed,
            share_above_chained: self.player_ticks[1] as f64 / self.player_ticks[0].max(1) as f64,
            longest_stuck_seconds: Tick(self.longest_stuck).seconds(),
            players: world.players().iter().filter(|player| player.is_present()).map(line).collect(),
            team_points: referee.mode().has_teams().then(|| Team::BOTH.map(|team| referee.points(team))),
            max_props: self.max_props,
            state_hash: format!("{state_hash:016x}"),
            tick_micros: None,
        }
    }
}
