//! `systemflare`, `systemflare play`, and the window of `replay` and of `join`.

use std::io::stdout;
use std::path::Path;

use systemflare_core::Seed;
use systemflare_game::{Launch, MatchConfig, ReplayPlayer};
use systemflare_scene::Quality;
use systemflare_settings::{MatchSetup, Settings};
use systemflare_sim::Level;

use crate::CliError;
use crate::cli::{PlayArgs, QualityArg, WindowArgs};
use crate::join::JoinArgs;

/// Goes straight into `choice`, or with none, to the main menu.
pub(crate) fn run(window: &WindowArgs, choice: Option<&PlayArgs>) -> Result<(), CliError> {
    let (arena, tuning) = choice.map(|choice| choice.game.load()).transpose()?.unwrap_or_default();
    let mut launch = Launch::usual_with_level(Level::new(arena, tuning));
    launch.match_config = choice.map(match_config);
    [launch.arena_file, launch.tuning_file] = choice.map(|choice| choice.game.files()).unwrap_or_default();
    open_window(window, launch)
}

/// Goes straight into the replay at `path`.
pub(crate) fn watch(window: &WindowArgs, path: &Path) -> Result<(), CliError> {
    let screening = ReplayPlayer::open(path)?;
    let mut launch = Launch::usual();
    launch.replay = Some(screening);
    open_window(window, launch)
}

/// Calls a server, from the main menu.
pub(crate) fn join(args: &JoinArgs) -> Result<(), CliError> {
    let mut launch = Launch::usual();
    let settings = launch.settings.settings();
    let mut hello = args.hello(&settings.online.name)?;
    hello.body_class = settings.setup.body_class;
    launch.join = Some((args.address.clone(), hello));
    open_window(&args.window, launch)
}

fn open_window(window: &WindowArgs, mut launch: Launch) -> Result<(), CliError> {
    launch.seed = window.seed.map_or(launch.seed, Seed);
    launch.settings.override_for_run(|settings| override_settings(window, settings));
    // If whoever reads the trace goes away, the game plays on without it.
    let mut tracing = window.trace;
    Ok(window.renderer.play(launch, window.size, &mut |world| {
        tracing = tracing && systemflare_tools::write_trace_line(world, stdout().lock()).is_ok();
    })?)
}

fn override_settings(window: &WindowArgs, settings: &mut Settings) {
    let (mouse, video) = (&mut settings.input.mouse, &mut settings.video);
    mouse.sensitivity = window.sensitivity.unwrap_or(mouse.sensitivity);
    // Whoever gives a size wants a window of it.
    video.fullscreen = window.fullscreen || (video.fullscreen && window.size.is_none());
    video.graphics.quality = match window.quality {
        None => video.graphics.quality,
        Some(QualityArg::Low) => Quality::Low,
        Some(QualityArg::Medium) => Quality::Medium,
        Some(QualityArg::High) => Quality::High,
    };
}

fn match_config(choice: &PlayArgs) -> MatchConfig {
    let mut setup = MatchSetup::default();
    setup.bots = choice.bots.map_or(setup.bots, Into::into);
    let mut lineup = MatchConfig::from(setup);
    lineup.mode = choice.game.mode.map_or(lineup.mode, Into::into);
    if !choice.game.skill.is_empty() {
        lineup.skills.clone_from(&choice.game.skill);
    }
    lineup
}
