//! A bot that plays through a network client, and so sees only the predicted world that a player would.

use systemflare_bots::{BotManager, Tactic};
use systemflare_core::{PlayerId, Skill};
use systemflare_net::Client;
use systemflare_sim::Command;

/// Produces one client's commands, across the server's matches.
pub struct BotClient {
    skill: Skill,
    /// Made afresh whenever the match's number or the client's player changes.
    bot: Option<(MatchSlot, BotManager)>,
}

/// A match's number, and the client's player in it.
type MatchSlot = (u32, PlayerId);

impl BotClient {
    pub fn new(skill: Skill) -> Self {
        Self { skill, bot: None }
    }

    /// The command for `client`'s next tick.
    pub fn command(&mut self, client: &Client) -> Command {
        let Some((world, slot @ (_, me))) = client.world().zip(client.match_number().zip(client.player())) else {
            return Command::default();
        };
        self.bot.take_if(|(old, _)| *old != slot);
        let (_, bot) = self.bot.get_or_insert_with(|| {
            let mut bot = BotManager::new(world);
            bot.add(me, self.skill, Tactic::AllRound);
            (slot, bot)
        });
        let mut commands = vec![Command::default(); world.players().len()];
        bot.write_commands(world, &mut commands);
        commands[me.index()]
    }
}
