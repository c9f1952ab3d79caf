//! A match between bots, with no window, and its summary.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use serde::Serialize;
use systemflare_bots::{Crew, Skill};
use systemflare_core::{PlayerId, Seed, Team, Tick, Vec3};
use systemflare_sim::{Command, DeathCause, Event, HitKind, Level, Mode, World};

/// A player who stays this close to one spot, in AU, is stuck.
const STUCK_RADIUS: f64 = 2.0;
/// Tick times are counted in whole microseconds up to this, so that a long match needs no more memory.
const SLOWEST_TICK: usize = 20_000;

/// The facts of one match. It serialises as `systemflare match` prints it.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// How many ticks ran.
    pub ticks: u64,
    /// Deaths by their cause.
    pub kills: BTreeMap<DeathCause, u32>,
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
    /// What a tick cost, the bots' thinking included.
    pub tick_micros: TickMicros,
}

/// One player's line in a [`Summary`].
#[derive(Debug, Clone, Copy, Serialize)]
#[non_exhaustive]
pub struct PlayerSummary {
    /// Who.
    pub id: PlayerId,
    /// Their side, in a team match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<Team>,
    /// How good a bot.
    pub skill: Option<Skill>,
    /// Deaths of others, to their credit.
    pub kills: u32,
    /// Their own.
    pub deaths: u32,
}

/// Microseconds for one tick.
#[derive(Debug, Clone, Copy, Serialize)]
#[non_exhaustive]
pub struct TickMicros {
    /// On average.
    pub mean: u64,
    /// At most, in 99 ticks of 100.
    pub p99: u64,
}

/// A match between bots. It has no countdown and no limits, and goes on for as long as it is stepped.
pub struct BotMatch {
    world: World,
    crew: Crew,
    commands: Vec<Command>,
    kills: BTreeMap<DeathCause, u32>,
    catches: u32,
    knockdowns: u32,
    max_player_speed: f64,
    max_props: usize,
    /// Living players' ticks: in all, and at Chained or faster.
    player_ticks: [u64; 2],
    /// For each player, the spot that they have stayed near, and since when.
    lingering: Vec<(Vec3, Tick)>,
    longest_stuck: f64,
    total_time: Duration,
    /// How many ticks took each whole number of microseconds.
    tick_times: Vec<u64>,
}

impl BotMatch {
    /// Spawns `bots` bots, dealing out `skills` in turn.
    pub fn new(level: Level, bots: usize, skills: &[Skill], seed: Seed) -> Self {
        Self::in_mode(level, Mode::Roam, bots, skills, seed)
    }

    /// As [`Self::new`], with the teams and the scoring of `mode`.
    pub fn in_mode(level: Level, mode: Mode, bots: usize, skills: &[Skill], seed: Seed) -> Self {
        let mut world = World::new(level, mode, seed);
        world.lift_limits();
        world.add_arena_props();
        let crew = Crew::spawn(&mut world, bots, skills);
        let hits = [HitKind::Blunt, HitKind::Flat, HitKind::Pierce, HitKind::Rail, HitKind::Stomp, HitKind::Crash];
        Self {
            kills: hits
                .map(DeathCause::Hit)
                .into_iter()
                .chain([DeathCause::OutOfBounds])
                .map(|cause| (cause, 0))
                .collect(),
            lingering: world.players().iter().map(|player| (player.position(), Tick(0))).collect(),
            commands: vec![Command::default(); bots],
            world,
            crew,
            catches: 0,
            knockdowns: 0,
            max_player_speed: 0.0,
            max_props: 0,
            player_ticks: [0; 2],
            longest_stuck: 0.0,
            total_time: Duration::ZERO,
            tick_times: vec![0; SLOWEST_TICK + 1],
        }
    }

    /// Runs one tick, and returns the world after it.
    pub fn step(&mut self) -> &World {
        let start = Instant::now();
        self.crew.command(&self.world, &mut self.commands);
        self.world.step(&self.commands);
        let time = start.elapsed();
        self.total_time += time;
        self.tick_times[(time.as_micros() as usize).min(SLOWEST_TICK)] += 1;
        self.count();
        &self.world
    }

    fn count(&mut self) {
        let (world, now) = (&self.world, self.world.next_tick());
        for event in world.events() {
            match event {
                Event::Death { cause, .. } => *self.kills.entry(*cause).or_default() += 1,
                Event::Catch { .. } => self.catches += 1,
                Event::Knockdown { .. } => self.knockdowns += 1,
                _ => {}
            }
        }
        self.max_props = self.max_props.max(world.props().len());
        let chained = world.level().tuning().speeds().chained;
        for (player, (spot, since)) in world.players().iter().zip(&mut self.lingering) {
            self.max_player_speed = self.max_player_speed.max(player.speed());
            self.player_ticks[0] += u64::from(player.is_alive());
            self.player_ticks[1] += u64::from(player.is_alive() && player.speed() >= chained);
            if !player.is_alive() || (player.position() - *spot).norm() > STUCK_RADIUS {
                (*spot, *since) = (player.position(), now);
            }
            self.longest_stuck = self.longest_stuck.max(Tick(now.0 - since.0).seconds());
        }
    }

    /// The match so far.
    pub fn summary(&self) -> Summary {
        let (world, ticks) = (&self.world, self.world.next_tick().0);
        let line = |id: PlayerId| {
            let score = world.referee().score(id);
            PlayerSummary {
                id,
                team: world.player(id).team(),
                skill: self.crew.skill_of(id),
                kills: score.kills,
                deaths: score.deaths,
            }
        };
        let mut counted = 0;
        let p99 = self.tick_times.iter().position(|count| {
            counted += count;
            counted * 100 >= ticks * 99
        });
        Summary {
            ticks,
            kills: self.kills.clone(),
            catches: self.catches,
            knockdowns: self.knockdowns,
            max_player_speed: self.max_player_speed,
            share_above_chained: self.player_ticks[1] as f64 / self.player_ticks[0].max(1) as f64,
            longest_stuck_seconds: self.longest_stuck,
            players: world.players().iter().map(|player| line(player.id())).collect(),
            team_points: world
                .referee()
                .mode()
                .has_teams()
                .then(|| Team::BOTH.map(|team| world.referee().points(team))),
            max_props: self.max_props,
            state_hash: format!("{:016x}", state_hash(world)),
            tick_micros: TickMicros {
                mean: self.total_time.as_micros() as u64 / ticks.max(1),
                p99: p99.unwrap_or(0) as u64,
            },
        }
    }
}

/// FNV-1a over the exact bits of every body, so that it is the same on every system and in every Rust.
fn state_hash(world: &World) -> u64 {
    let players = world
        .players()
        .iter()
        .flat_map(|player| [player.position(), player.velocity(), player.aim().look() * player.health()]);
    let props = world.props().iter().flat_map(|prop| [prop.motion.position, prop.motion.velocity, prop.tip()]);
    let bytes = players.chain(props).flat_map(<[f64; 3]>::from).flat_map(f64::to_le_bytes);
    bytes.fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3))
}
