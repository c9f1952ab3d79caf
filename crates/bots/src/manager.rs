//! The bots of one world, and what they share: the navigation grid and a random stream.

use systemflare_core::{PlayerId, PlayerSet, Rng, RngStream, Skill};
use systemflare_sim::{Command, Prop, World};

use crate::bot::Bot;
use crate::nav_grid::NavGrid;
use crate::profile::Tactic;

/// Produces commands for a world that something else steps, such as a network client's. To step a world too, use
/// [`Match`](crate::Match).
pub struct BotManager {
    /// One for each of the world's levels.
    nav_grids: Vec<NavGrid>,
    /// In the order that they were added.
    pub(crate) bots: Vec<Bot>,
    /// Each bot forks a generator of its own from this.
    rng: Rng,
    /// The players who get a grace period at the start of a match.
    pub(crate) grace_players: PlayerSet,
}

impl BotManager {
    /// Builds the navigation grid of each of `world`'s levels, which takes far longer than a tick.
    pub fn new(world: &World) -> Self {
        let rng = world.seed().stream(RngStream::Bots);
        let nav_grids = world.levels().iter().map(|level| NavGrid::new(level)).collect();
        Self { nav_grids, bots: Vec::new(), rng, grace_players: PlayerSet::default() }
    }

    /// Has a bot control `player`.
    pub fn add(&mut self, player: PlayerId, skill: Skill, tactic: Tactic) {
        self.bots.push(Bot::new(player, skill, tactic, self.rng.fork()));
    }

    /// Writes each bot's command for the next tick into `commands`, at its player's index.
    pub fn write_commands(&mut self, world: &World, commands: &mut [Command]) {
        let flying: Vec<&Prop> = world.props().iter().filter(|prop| prop.is_flying()).collect();
        for bot in &mut self.bots {
            commands[bot.id.index()] =
                bot.think(world, &self.nav_grids[world.level_index()], &flying, self.grace_players);
        }
    }
}
