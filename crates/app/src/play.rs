//! `systemflare play`: opens the window in a match against bots, in a challenge or on a course.

use std::path::Path;

use systemflare_arena::read_level_file;
use systemflare_career::{Challenge, Rung};
use systemflare_core::{Seed, Tuning};
use systemflare_course::{BuiltInCourse, Course, SharedRun};
use systemflare_datafile::unknown_name;
use systemflare_game::{ChallengeSource, Launch, LaunchCourse, MatchConfig};
use systemflare_settings::MatchSetup;
use systemflare_sim::Level;

use crate::cli::{PlayArgs, WindowArgs, check_player_count};
use crate::error::CliError;
use crate::window;

pub(crate) fn run(args: &PlayArgs, window_args: &WindowArgs) -> Result<(), CliError> {
    let (arena, tuning) = args.game.load()?;
    let [arena_file, tuning_file] = args.game.files();
    let course = args.course.as_deref().map(find_course).or(args.ghost.as_deref().map(find_ghost)).transpose()?;
    let challenge = args.challenge.as_deref().map(find_challenge).transpose()?;
    let launch = Launch {
        arena_file,
        tuning_file,
        mutators: args.game.mutators()?,
        match_config: (course.is_none() && challenge.is_none()).then(|| match_config(args)).transpose()?,
        course,
        challenge,
        players: args.players.into(),
        ..Launch::usual_with_level(Level::new(arena, tuning))
    };
    window::open(window_args, launch)
}

/// A file is read here too, so that its error goes to the terminal and no window opens.
fn find_course(name: &str) -> Result<LaunchCourse, CliError> {
    if let Some(course) = BuiltInCourse::find(name) {
        return Ok(LaunchCourse::BuiltIn(course));
    }
    let path = Path::new(name);
    if !path.exists() && !name.contains(['.', '/', '\\']) {
        let names = BuiltInCourse::all().map(|course| course.name);
        return Err(CliError::Usage(unknown_name("course", &name.to_lowercase(), names)));
    }
    Course::read(&read_level_file(path)?, &Tuning::default())?;
    Ok(LaunchCourse::File(path.to_owned()))
}

fn find_challenge(name: &str) -> Result<ChallengeSource, CliError> {
    if let Some(rung) = Rung::find(name) {
        return Ok(ChallengeSource::Rung(rung));
    }
    let path = Path::new(name);
    if !path.exists() && !name.contains(['.', '/', '\\']) {
        return Err(CliError::Usage(unknown_name("challenge", &name.to_lowercase(), Rung::all().map(Rung::name))));
    }
    Challenge::read(path)?.levels(Seed::default())?;
    Ok(ChallengeSource::File(path.to_owned()))
}

fn find_ghost(path: &Path) -> Result<LaunchCourse, CliError> {
    SharedRun::read(path)?;
    Ok(LaunchCourse::Ghost(path.to_owned()))
}

/// Whatever is not given is as in a fresh install's menu. The player's saved setup does not count.
fn match_config(args: &PlayArgs) -> Result<MatchConfig, CliError> {
    let setup = MatchSetup::default();
    let setup = MatchSetup { mode: args.game.mode_or(setup.mode), ..setup };
    let bots = args.bots.map_or(setup.bot_count(), Into::into);
    if args.bots.is_some() {
        check_player_count(setup.mode, bots as usize + usize::from(args.players))?;
    }
    let defaults = MatchConfig::for_players(MatchSetup { bots, team_mates: bots, ..setup }, args.players.into());
    Ok(MatchConfig {
        bots: bots as usize,
        team_size: args.game.team_size(setup.mode, bots as usize + usize::from(args.players))?,
        rotates_arenas: args.game.rotates_arenas(setup.mode),
        mode: args.game.mode_or(defaults.mode),
        skills: if args.game.skill.is_empty() { defaults.skills } else { args.game.skill.clone() },
        ..defaults
    })
}
