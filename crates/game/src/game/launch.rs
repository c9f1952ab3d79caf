//! How the game starts.

use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use systemflare_core::Seed;
use systemflare_net::Hello;
use systemflare_settings::SettingsFile;
use systemflare_sim::Level;
use systemflare_store::Home;
use systemflare_transport::ServerAddress;

use crate::{Lineup, Screening};

/// How the game starts.
pub struct Launch {
    /// Where matches are played until the player picks another arena, and by which numbers.
    pub level: Level,
    /// The file that its arena was read from, to be read again whenever it is saved.
    pub arena_file: Option<PathBuf>,
    /// Likewise for its tuning.
    pub tuning_file: Option<PathBuf>,
    /// The first world's seed. Each later one has the next.
    pub seed: Seed,
    /// The player's settings.
    pub settings: SettingsFile,
    /// A match to go straight into, in place of the main menu.
    pub lineup: Option<Lineup>,
    /// Or a replay to go straight into.
    pub screening: Option<Screening>,
    /// A server to call at once, and what to say to it.
    pub join: Option<(ServerAddress, Hello)>,
    /// Keeps the game off the LAN: it hosts on loopback, and does not look for servers.
    pub is_confined: bool,
    /// The folder with the player's records and their own courses, arenas and tunings.
    pub home: Option<Home>,
}

impl Launch {
    /// At the main menu, with the player's own settings and a seed from the clock.
    pub fn usual() -> Self {
        Self::usual_in(Level::new(Default::default(), Default::default()))
    }

    /// As [`Self::usual`], with another arena or tuning.
    pub fn usual_in(level: Level) -> Self {
        let seed = Seed(UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64);
        Self::new(level, seed, SettingsFile::open(Home::find().as_ref()))
    }

    /// At the main menu, with the usual home folder.
    pub fn new(level: Level, seed: Seed, settings: SettingsFile) -> Self {
        Self {
            level,
            arena_file: None,
            tuning_file: None,
            seed,
            settings,
            lineup: None,
            screening: None,
            join: None,
            is_confined: false,
            home: Home::find(),
        }
    }
}
