//! The first stage of a tick: the part that prediction can copy and run again.

use crate::{Command, Event, Level, Player};

/// Everything that moves by the game's own swept code. It holds no rapier state, and reads none.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Actors {
    pub(crate) players: Vec<Player>,
}

impl Actors {
    /// Every player, in order of id.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// Runs the stage for one tick. `commands` is in order of player id; a player without one lets go of everything.
    pub fn step(&mut self, commands: &[Command], level: &Level, events: &mut Vec<Event>) {
        for player in &mut self.players {
            let idle = || Command::new(player.aim(), [0.0; 2], [crate::Action::Cancel].into_iter().collect());
            let command = commands.get(player.id().index()).copied().unwrap_or_else(idle);
            player.step(&command, level, events);
        }
    }
}
