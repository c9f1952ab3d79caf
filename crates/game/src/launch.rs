//! Start-up options: the level, the settings and the first screen.

use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use systemflare_core::{Mutators, Seed};
use systemflare_course::BuiltInCourse;
use systemflare_invite::JoinTarget;
use systemflare_net::Hello;
use systemflare_settings::SettingsFile;
use systemflare_sim::Level;
use systemflare_store::UserDir;
use systemflare_transport::NamedServices;

use crate::capture::OffscreenRenderer;
use crate::catalog::ChallengeSource;
use crate::match_config::MatchConfig;
use crate::screens::ReplayPlayer;

/// How the game starts.
pub struct Launch {
    /// The arena and the tuning of matches, until the player picks others.
    pub level: Level,
    /// The file of `level`'s arena, to hot-reload.
    pub arena_file: Option<PathBuf>,
    /// The file of `level`'s tuning, to hot-reload.
    pub tuning_file: Option<PathBuf>,
    /// Laid over `level`'s tuning in the match or on the course that it starts in, until the main menu.
    pub mutators: Mutators,
    /// The first world's seed. Each later world has the next.
    pub seed: Seed,
    /// The player's settings, and where they are saved.
    pub settings: SettingsFile,
    /// A match to start in, in place of the main menu.
    pub match_config: Option<MatchConfig>,
    /// A course to start on, if there is no `match_config` and no `replay`.
    pub course: Option<LaunchCourse>,
    /// A challenge to start in, if there is no `match_config`, no `replay` and no `course`.
    pub challenge: Option<ChallengeSource>,
    /// How many play on this screen from the start, up to four. If several, each is asked to press a button.
    pub players: usize,
    /// A replay to start in, if there is no `match_config`.
    pub replay: Option<ReplayPlayer>,
    /// A server or an invite to connect to from the main menu, and the handshake to send it.
    pub join: Option<(JoinTarget, Hello)>,
    /// Keeps the game off the LAN: it hosts on loopback, and does not look for servers.
    pub loopback_only: bool,
    /// The relays, rendezvous and masters that the command line named. They come before those in the settings.
    pub services: NamedServices,
    /// The folder with the player's records, replays, courses, arenas and tunings.
    pub user_dir: Option<UserDir>,
    /// What draws clips, screenshots and the menus' pictures. With none, `play` uses its own renderer.
    pub offscreen: Option<OffscreenRenderer>,
}

/// A time trial or a lesson to start the game on.
#[derive(Debug, Clone)]
pub enum LaunchCourse {
    BuiltIn(BuiltInCourse),
    /// It is reloaded whenever it is saved.
    File(PathBuf),
    /// A record file, which is raced as a ghost on its own trial.
    Ghost(PathBuf),
}

impl Launch {
    /// Starts at the main menu, with the player's own settings and a seed from the clock.
    pub fn usual() -> Self {
        Self::usual_with_level(Level::new(Default::default(), Default::default()))
    }

    /// As [`Self::usual`], with another arena or tuning.
    pub fn usual_with_level(level: Level) -> Self {
        let seed = Seed(UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64);
        Self::new(level, seed, SettingsFile::open(UserDir::find().as_ref()))
    }

    /// Starts at the main menu, with the default user folder.
    pub fn new(level: Level, seed: Seed, settings: SettingsFile) -> Self {
        Self {
            level,
            arena_file: None,
            tuning_file: None,
            mutators: Mutators::NONE,
            seed,
            settings,
            match_config: None,
            course: None,
            challenge: None,
            players: 1,
            replay: None,
            join: None,
            loopback_only: false,
            services: NamedServices::default(),
            user_dir: UserDir::find(),
            offscreen: None,
        }
    }
}
