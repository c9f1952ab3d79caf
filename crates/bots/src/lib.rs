//! SystemFlare's computer players: they look at the world and return a command.
//!
//! A bot plays by the same rules as anybody. It acts on what it saw a reaction time ago, turns in the same fixed time
//! as a body does, and finds its way on a map that is worked out from the arena's geometry.

mod aiming;
mod bot;
mod cover;
mod nav_grid;
mod objective;
mod perception;
mod reflexes;
mod steering;
mod tactics;
mod tricks;

use std::str::FromStr;

use bot::Bot;
use nav_grid::NavGrid;
use serde::{Deserialize, Serialize};
use systemflare_core::{BodyClass, PlayerId, Rng, RngStream, Tuning, tuning};
use systemflare_sim::{Command, Player, Prop, World};

/// Dealt out in pairs, so that two skills dealt in turn get the same frames.
const FRAME_ROTATION: [BodyClass; 4] = [BodyClass::Standard, BodyClass::Light, BodyClass::Heavy, BodyClass::Standard];

/// How well a bot plays.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Skill {
    /// Lets a newcomer win.
    Easy,
    /// A fair fight.
    #[default]
    Normal,
    /// A threat to a good player.
    Hard,
}

impl Skill {
    fn numbers(self, tuning: &Tuning) -> &tuning::Skill {
        match self {
            Self::Easy => &tuning.bots.easy,
            Self::Normal => &tuning.bots.normal,
            Self::Hard => &tuning.bots.hard,
        }
    }
}

impl FromStr for Skill {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.trim().to_lowercase().as_str() {
            "easy" => Ok(Self::Easy),
            "normal" => Ok(Self::Normal),
            "hard" => Ok(Self::Hard),
            _ => Err("expected `easy`, `normal` or `hard`"),
        }
    }
}

/// The attacks that a bot makes. All but the first are for measuring the game's balance.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tactic {
    /// Whichever suits the moment.
    #[default]
    AllRound,
    /// Only stomps.
    Stomp,
    /// Only aimed throws.
    Throw,
    /// Only the flail and its release.
    Whip,
    /// Only the rail.
    Rail,
    /// Only reeling people in and throwing them.
    Tether,
    /// Any that can be made without moving.
    Camp,
}

impl Tactic {
    fn allows(self, attack: Self) -> bool {
        self == attack || self == Self::AllRound || (self == Self::Camp && attack != Self::Stomp)
    }
}

/// What kind of bot to spawn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct BotProfile {
    /// How well it plays.
    pub skill: Skill,
    /// Its build.
    pub frame: BodyClass,
    /// How it attacks.
    pub tactic: Tactic,
}

impl BotProfile {
    /// `count` all-round bots, with `skills` and `frames` each dealt out in turn. An empty list means the default.
    pub fn round_robin(count: usize, skills: &[Skill], frames: &[BodyClass]) -> Vec<Self> {
        let profile = |index: usize| Self {
            skill: skills.get(index % skills.len().max(1)).copied().unwrap_or_default(),
            frame: frames.get(index % frames.len().max(1)).copied().unwrap_or(BotManager::default_frame(index)),
            tactic: Tactic::AllRound,
        };
        (0..count).map(profile).collect()
    }
}

/// Every bot in one world.
pub struct BotManager {
    nav_grid: NavGrid,
    bots: Vec<Bot>,
    rng: Rng,
    host: Option<PlayerId>,
}

impl BotManager {
    /// No bots yet, but ready to play in `world`.
    pub fn new(world: &World) -> Self {
        Self {
            nav_grid: NavGrid::new(world.level()),
            bots: Vec::new(),
            rng: world.seed().stream(RngStream::Bots),
            host: None,
        }
    }

    /// Has a bot play `player`.
    pub fn take_over(&mut self, player: &Player, skill: Skill) {
        self.bots.push(Bot::new(player.id(), skill, Tactic::AllRound, self.rng.fork()));
    }

    /// Stops playing `player`.
    pub fn remove(&mut self, player: PlayerId) {
        self.bots.retain(|bot| bot.id != player);
    }

    /// Who the bots are playing, in the order that they came.
    pub fn players(&self) -> impl DoubleEndedIterator<Item = PlayerId> + ExactSizeIterator {
        self.bots.iter().map(|bot| bot.id)
    }

    /// The build of the bot that comes after `count` others.
    pub fn default_frame(count: usize) -> BodyClass {
        FRAME_ROTATION[count / 2 % FRAME_ROTATION.len()]
    }

    /// Spawns `count` bots into `world`, dealing out `skills` in turn. If somebody is there already, they give the
    /// first of them a few seconds to get going when a match starts.
    pub fn spawn(world: &mut World, count: usize, skills: &[Skill]) -> Self {
        Self::spawn_profiles(world, &BotProfile::round_robin(count, skills, &[]))
    }

    /// As [`Self::spawn`], with one bot for each profile.
    pub fn spawn_profiles(world: &mut World, profiles: &[BotProfile]) -> Self {
        let map = if profiles.is_empty() { NavGrid::default() } else { NavGrid::new(world.level()) };
        let host = world.players().first().map(Player::id);
        let mut crew = Self { nav_grid: map, bots: Vec::new(), rng: world.seed().stream(RngStream::Bots), host };
        for &BotProfile { skill, frame, tactic } in profiles {
            crew.bots.push(Bot::new(world.spawn_player_as(frame), skill, tactic, crew.rng.fork()));
        }
        crew
    }

    /// The skill of `player`, if it is one of these bots.
    pub fn skill_of(&self, player: PlayerId) -> Option<Skill> {
        self.bots.iter().find(|bot| bot.id == player).map(|bot| bot.skill)
    }

    /// Writes each bot's command for the next tick into its player's place in `commands`.
    pub fn write_commands(&mut self, world: &World, commands: &mut [Command]) {
        let flying: Vec<&Prop> = world.props().iter().filter(|prop| prop.is_flying()).collect();
        for bot in &mut self.bots {
            commands[bot.id.index()] = bot.think(world, &self.nav_grid, &flying, self.host);
        }
    }
}
