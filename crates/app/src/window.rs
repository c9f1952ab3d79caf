//! Opens the game's window, with the options that `play`, `replay` and `join` share.

use std::io::stdout;

use systemflare_core::Seed;
use systemflare_game::Launch;
use systemflare_settings::Settings;
use systemflare_tools::write_trace_line;

use crate::cli::WindowArgs;
use crate::error::CliError;

/// Returns when the player quits.
pub(crate) fn open(args: &WindowArgs, mut launch: Launch) -> Result<(), CliError> {
    launch.seed = args.seed.map_or(launch.seed, Seed);
    launch.services = args.services.named();
    launch.settings.override_for_run(|settings| override_settings(args, settings));
    // If whoever reads the trace goes away, the game plays on without it.
    let mut is_tracing = args.trace;
    Ok(args.renderer.play(launch, args.size, &mut |world| {
        is_tracing = is_tracing && write_trace_line(world, stdout().lock()).is_ok();
    })?)
}

fn override_settings(args: &WindowArgs, settings: &mut Settings) {
    let (mouse, video) = (&mut settings.input.mouse, &mut settings.video);
    mouse.sensitivity = args.sensitivity.unwrap_or(mouse.sensitivity);
    // Whoever gives a size wants a window of it.
    video.fullscreen = args.fullscreen || (video.fullscreen && args.size.is_none());
    video.graphics.quality = args.quality.map_or(video.graphics.quality, Into::into);
}
