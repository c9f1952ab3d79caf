//! How the game starts.

use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use systemflare_core::Seed;
use systemflare_net::Hello;
use systemflare_settings::SettingsFile;
use systemflare_sim::Level;
use systemflare_store::UserDir;
use systemflare_transport::ServerAddress;

use crate::{MatchConfig, ReplayPlayer};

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
    pub match_config: Option<MatchConfig>,
    /// Or a replay to go straight into.
    pub replay: Option<ReplayPlayer>,
    /// A server to call at once, and what to say to it.
    pub join: Option<(ServerAddress, Hello)>,
    /// Keeps the game off the LAN: it hosts on loopback, and does not look for servers.
    pub loopback_only: bool,
    /// The folder with the player's records and their own courses, arenas and tunings.
    pub user_dir: Option<UserDir>,
}

impl Launch {
    /// At the main menu, with the player's own settings and a seed from the clock.
    pub fn usual() -> Self {
        Self::usual_with_level(Level::new(Default::default(), Default::default()))
    }

    /// As [`Self::usual`], with another arena or tuning.
    pub fn usual_with_level(level: Level) -> Self {
        let seed = Seed(UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64);
        Self::new(level, seed, SettingsFile::open(UserDir::find().as_ref()))
    }

    /// At the main menu, with the usual home folder.
    pub fn new(level: Level, seed: Seed, settings: SettingsFile) -> Self {
        Self {
            level,
            arena_file: None,
            tuning_file: None,
            seed,
            settings,
            match_config: None,
            replay: None,
            join: None,
            loopback_only: false,
            user_dir: UserDir::find(),
        }
    }
}
