//! How the game starts.

use systemflare_core::Seed;
use systemflare_settings::SettingsFile;
use systemflare_sim::Level;
use systemflare_store::Home;

use crate::Lineup;

/// How the game starts.
#[non_exhaustive]
pub struct Launch {
    /// Where matches are played until the player picks another arena, and by which numbers.
    pub level: Level,
    /// The first world's seed. Each later one has the next.
    pub seed: Seed,
    /// The player's settings.
    pub settings: SettingsFile,
    /// A match to go straight into, in place of the main menu.
    pub lineup: Option<Lineup>,
    /// The folder with the player's records and their own courses and arenas.
    pub home: Option<Home>,
}

impl Launch {
    /// At the main menu, with the usual home folder.
    pub fn new(level: Level, seed: Seed, settings: SettingsFile) -> Self {
        Self { level, seed, settings, lineup: None, home: Home::find() }
    }
}
