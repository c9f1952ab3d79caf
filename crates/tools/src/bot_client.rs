//! A bot at a player's end of a connection. It sees only what that player would be shown.

use systemflare_bots::{BotManager, Skill};
use systemflare_core::PlayerId;
use systemflare_net::Client;
use systemflare_sim::Command;

/// Gives the commands of one client, from match to match.
pub struct BotClient {
    skill: Skill,
    /// For which of the server's matches, and which player in it.
    crew: Option<((u32, PlayerId), BotManager)>,
}

impl BotClient {
    /// One that has yet to see a match.
    pub fn new(skill: Skill) -> Self {
        Self { skill, crew: None }
    }

    /// What it does on `client`'s next tick.
    pub fn command(&mut self, client: &Client) -> Command {
        let Some((world, place @ (_, me))) = client.world().zip(client.match_number().zip(client.player())) else {
            return Command::default();
        };
        self.crew.take_if(|(old, _)| *old != place);
        let (_, crew) = self.crew.get_or_insert_with(|| {
            let mut crew = BotManager::new(world);
            crew.take_over(world.player(me), self.skill);
            (place, crew)
        });
        let mut commands = vec![Command::default(); world.players().len()];
        crew.write_commands(world, &mut commands);
        commands[me.index()]
    }
}
