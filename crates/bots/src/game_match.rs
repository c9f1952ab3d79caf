//! [`Match`]: a world and its bots, stepped together.

use systemflare_core::tuning::SkillTuning;
use systemflare_core::{Cosmetics, PlayerId, PlayerSet, Seed, Skill};
use systemflare_sim::{Command, LevelSet, Mode, Player, World};

use crate::bot::Bot;
use crate::manager::BotManager;
use crate::profile::{BotProfile, Tactic};

/// A world and the bots that play in it. The local game, the server, courses and the headless tools all step one.
pub struct Match {
    world: World,
    /// `None` until it is needed, because its navigation grid is slow to build.
    bot_manager: Option<BotManager>,
    /// Kept between ticks only to reuse its memory.
    commands: Vec<Command>,
}

impl Match {
    /// A new world with the arena's props, and no players yet.
    pub fn new(levels: impl Into<LevelSet>, mode: Mode, seed: Seed) -> Self {
        let mut world = World::new(levels, mode, seed);
        world.add_arena_props();
        Self::from_world(world)
    }

    pub fn from_world(world: World) -> Self {
        Self { world, bot_manager: None, commands: Vec::new() }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// For changes between ticks, such as a player joining or leaving.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Runs one tick, and returns the world after it.
    ///
    /// A command in `commands` overrides a bot's. A player with neither gets [`Command::default`].
    pub fn step(&mut self, commands: impl IntoIterator<Item = (PlayerId, Command)>) -> &World {
        self.commands.clear();
        self.commands.resize(self.world.players().len(), Command::default());
        if let Some(bot_manager) = &mut self.bot_manager {
            bot_manager.write_commands(&self.world, &mut self.commands);
        }
        for (player, command) in commands {
            self.commands[player.index()] = command;
        }
        self.world.step(&self.commands);
        &self.world
    }

    /// Spawns a player and a bot for each profile. Each player who is not a bot gets a grace period:
    /// the bots do not target them for the first 10 s of a timed match, unless they speed up or attack.
    pub fn spawn_bots(&mut self, profiles: &[BotProfile]) {
        let mut people = PlayerSet::default();
        for id in self.world.players().iter().map(Player::id) {
            people.set(id, self.bot_skill(id).is_none());
        }
        for &BotProfile { skill, body_class, tactic } in profiles {
            let player = self.world.spawn_player_as(body_class);
            self.world.set_cosmetics(player, Cosmetics::of_bot(player));
            let bot_manager = self.bot_manager();
            bot_manager.grace_players = people;
            bot_manager.add(player, skill, tactic);
        }
    }

    /// Gives what is left of that grace period to a person who joins later.
    pub fn grant_grace_period(&mut self, player: PlayerId) {
        if let Some(bot_manager) = &mut self.bot_manager {
            bot_manager.grace_players.set(player, true);
        }
    }

    /// Has an all-round bot control a player who is already in the world.
    pub fn add_bot(&mut self, player: PlayerId, skill: Skill) {
        self.world.set_cosmetics(player, Cosmetics::of_bot(player));
        self.bot_manager().add(player, skill, Tactic::AllRound);
    }

    /// Has a bot control `player` with `numbers` in place of those of `skill`, and leaves their looks alone.
    pub fn add_custom_bot(&mut self, player: PlayerId, skill: Skill, tactic: Tactic, numbers: SkillTuning) {
        let bot_manager = self.bot_manager();
        bot_manager.add(player, skill, tactic);
        if let Some(bot) = bot_manager.bots.last_mut() {
            bot.own_numbers = Some(numbers);
        }
    }

    /// Stops controlling `player`, who stays in the world.
    pub fn remove_bot(&mut self, player: PlayerId) {
        if let Some(bot_manager) = &mut self.bot_manager {
            bot_manager.bots.retain(|bot| bot.id != player);
        }
    }

    /// The players that bots control, in the order that the bots were added.
    pub fn bots(&self) -> impl DoubleEndedIterator<Item = PlayerId> + ExactSizeIterator {
        self.bot_list().iter().map(|bot| bot.id)
    }

    /// `None` unless a bot controls `player`.
    pub fn bot_skill(&self, player: PlayerId) -> Option<Skill> {
        self.bot_list().iter().find(|bot| bot.id == player).map(|bot| bot.skill)
    }

    /// Builds the navigation grid now, so that adding the first bot in mid-match causes no hitch.
    pub fn preload_nav_grid(&mut self) {
        self.bot_manager();
    }

    /// Continues in `levels`, as [`World::reload_level`] does. Each bot starts afresh on a grid of the new level, as an
    /// all-round bot that gives no grace period.
    pub fn change_level(&mut self, levels: impl Into<LevelSet>) {
        self.world.reload_level(levels);
        for bot in self.bot_manager.take().into_iter().flat_map(|old| old.bots) {
            self.add_bot(bot.id, bot.skill);
        }
    }

    fn bot_manager(&mut self) -> &mut BotManager {
        self.bot_manager.get_or_insert_with(|| BotManager::new(&self.world))
    }

    fn bot_list(&self) -> &[Bot] {
        self.bot_manager.as_ref().map_or(&[], |bot_manager| &bot_manager.bots)
    }
}
