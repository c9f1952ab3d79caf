//! Choosing where the next match is played.

use std::path::Path;
use std::sync::Arc;

use systemflare_arena::{Arena, match_arenas};
use systemflare_sim::Level;
use systemflare_store::Home;

use super::Game;
use crate::exhibition::Exhibition;
use crate::stage::Show;

/// How many of the player's own arena files are read.
const MOST_OWN: usize = 32;

/// The built-in arenas and then the player's own, with a warning for each file that is left out.
fn all(home: Option<&Home>) -> (Vec<Arena>, Vec<String>) {
    let own = home.map(Home::arenas).unwrap_or_default();
    let mut warnings = Vec::new();
    if own.len() > MOST_OWN {
        warnings.push(format!("Only the first {MOST_OWN} files in your arenas folder are listed."));
    }
    let built_in = match_arenas().filter_map(|name| Arena::find(name, Path::new("")).ok());
    let mut arenas: Vec<Arena> = Vec::new();
    for read in built_in.chain(own.iter().take(MOST_OWN).map(|path| Arena::read(path))) {
        match read {
            Ok(mut arena) => {
                // A copy of another arena's file still has that one's name.
                let (name, is_taken) = (arena.name.clone(), |name: &str| arenas.iter().any(|other| other.name == name));
                let mut names = std::iter::once(name.clone()).chain((2..).map(|number| format!("{name} {number}")));
                arena.name = names.find(|name| !is_taken(name)).unwrap_or_default();
                arenas.push(arena);
            }
            Err(error) => warnings.push(format!("An arena was left out.\n{error}")),
        }
    }
    (arenas, warnings)
}

/// `level`, or if that is only the default, the arena of the name that the player last chose.
pub(super) fn last_chosen(level: Level, name: &str, home: Option<&Home>) -> Level {
    let is_default = match_arenas().next().is_some_and(|default| level.arena().name.eq_ignore_ascii_case(default));
    let chosen = || all(home).0.into_iter().find(|arena| arena.name.eq_ignore_ascii_case(name));
    match (is_default && !name.is_empty()).then(chosen).flatten() {
        Some(arena) => Level::new(arena, level.tuning().clone()),
        None => level,
    }
}

impl Game {
    /// The folder is read afresh each time, so a file that has just been saved is played as it now is.
    pub(super) fn change_arena(&mut self, forward: bool) {
        let (mut arenas, warnings) = all(self.home.as_ref());
        warnings.iter().for_each(|warning| self.banners.post(warning));
        let place = arenas.iter().position(|arena| arena.name == self.level.arena().name);
        let next = place.map_or(0, |place| (place + if forward { 1 } else { arenas.len() - 1 }) % arenas.len());
        self.level = Arc::new(Level::new(arenas.swap_remove(next), self.level.tuning().clone()));
        self.settings.arena.clone_from(&self.level.arena().name);
        if self.stage.session().is_none() {
            self.backdrop = Some(Show::Exhibition(Exhibition::new(self.level.clone(), self.seed)));
        }
    }
}
