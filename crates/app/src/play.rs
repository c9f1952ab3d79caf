//! `systemflare play`: opens the window in a match against bots.

use systemflare_game::{Launch, MatchConfig};
use systemflare_settings::MatchSetup;
use systemflare_sim::Level;

use crate::cli::{PlayArgs, WindowArgs};
use crate::error::CliError;
use crate::window;

pub(crate) fn run(args: &PlayArgs, window_args: &WindowArgs) -> Result<(), CliError> {
    let (arena, tuning) = args.game.load()?;
    let [arena_file, tuning_file] = args.game.files();
    let launch = Launch {
        arena_file,
        tuning_file,
        match_config: Some(match_config(args)),
        players: args.players.into(),
        ..Launch::usual_with_level(Level::new(arena, tuning))
    };
    window::open(window_args, launch)
}

/// Whatever is not given is as in a fresh install's menu. The player's saved setup does not count.
fn match_config(args: &PlayArgs) -> MatchConfig {
    let setup = MatchSetup::default();
    let bots = args.bots.map_or(setup.bots, Into::into);
    let defaults = MatchConfig::for_players(MatchSetup { bots, ..setup }, args.players.into());
    MatchConfig {
        mode: args.game.mode_or(defaults.mode),
        skills: if args.game.skill.is_empty() { defaults.skills } else { args.game.skill.clone() },
        ..defaults
    }
}
