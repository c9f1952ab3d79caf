//! `systemflare`, `systemflare play`, and the window of `replay` and of `join`.

use std::io::stdout;
use std::path::Path;

use systemflare_game::{Launch, Lineup, Screening};
use systemflare_core::Seed;
use systemflare_scene::Quality;
use systemflare_settings::{MatchSetup, Settings};
use systemflare_sim::Level;

use crate::Failure;
use crate::cli::{MatchChoice, QualityArg, WindowArgs};
use crate::join::JoinArgs;

/// Goes straight into `choice`, or with none, to the main menu.
pub(crate) fn run(window: &WindowArgs, choice: Option<&MatchChoice>) -> Result<(), Failure> {
    let (arena, tuning) = choice.map(|choice| choice.game.load()).transpose()?.unwrap_or_default();
    let mut launch = Launch::usual_in(Level::new(arena, tuning));
    launch.lineup = choice.map(lineup);
    [launch.arena_file, launch.tuning_file] = choice.map(|choice| choice.game.files()).unwrap_or_default();
    open(window, launch)
}

/// Goes straight into the replay at `path`.
pub(crate) fn watch(window: &WindowArgs, path: &Path) -> Result<(), Failure> {
    let screening = Screening::open(path)?;
    let mut launch = Launch::usual();
    launch.screening = Some(screening);
    open(window, launch)
}

/// Calls a server, from the main menu.
pub(crate) fn join(args: &JoinArgs) -> Result<(), Failure> {
    let mut launch = Launch::usual();
    let settings = launch.settings.settings();
    let mut hello = args.hello(&settings.online.name)?;
    hello.frame = settings.setup.frame;
    launch.join = Some((args.address.clone(), hello));
    open(&args.window, launch)
}

fn open(window: &WindowArgs, mut launch: Launch) -> Result<(), Failure> {
    launch.seed = window.seed.map_or(launch.seed, Seed);
    launch.settings.change_for_this_run(|settings| apply(window, settings));
    // If whoever reads the trace goes away, the game plays on without it.
    let mut tracing = window.trace;
    Ok(window.renderer.play(launch, window.size, &mut |world| {
        tracing = tracing && systemflare_tools::write_trace_line(world, stdout().lock()).is_ok();
    })?)
}

fn apply(window: &WindowArgs, settings: &mut Settings) {
    let (mouse, video) = (&mut settings.handling.mouse, &mut settings.video);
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

fn lineup(choice: &MatchChoice) -> Lineup {
    let mut setup = MatchSetup::default();
    setup.bots = choice.bots.map_or(setup.bots, Into::into);
    let mut lineup = Lineup::from(setup);
    lineup.mode = choice.game.mode.map_or(lineup.mode, Into::into);
    if !choice.game.skill.is_empty() {
        lineup.skills.clone_from(&choice.game.skill);
    }
    lineup
}
