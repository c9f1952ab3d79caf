//! `systemflare play`.

use std::io::stdout;
use std::path::Path;
use std::time::UNIX_EPOCH;

use systemflare_arena::Arena;
use systemflare_client::{Session, WindowOptions};
use systemflare_core::{Seed, Tuning};
use systemflare_scene::Quality;
use systemflare_sim::Level;

use crate::cli::{PlayArgs, QualityArg};
use crate::{Failure, GameRenderer};

pub(crate) fn run(args: &PlayArgs) -> Result<(), Failure> {
    let arena = match &args.arena {
        Some(name) => Arena::find(name, Path::new("")).map_err(Failure::Usage)??,
        None => Arena::default(),
    };
    let mut tuning = args.tuning.as_deref().map(Tuning::read).transpose()?.unwrap_or_default();
    tuning.controls.mouse_sensitivity = args.sensitivity.unwrap_or(tuning.controls.mouse_sensitivity);
    let seed = Seed(args.seed.unwrap_or_else(|| UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64));

    let mut options = WindowOptions::default();
    options.size = args.size;
    options.fullscreen = args.fullscreen;
    options.quality = match args.quality {
        None => Quality::Auto,
        Some(QualityArg::Low) => Quality::Low,
        Some(QualityArg::High) => Quality::High,
    };
    // If whoever reads the trace goes away, the game plays on without it.
    let mut tracing = args.trace;
    let session = Session::new(Level::new(arena, tuning), seed);
    Ok(systemflare_client::play::<GameRenderer>(session, options, &mut |world| {
        tracing = tracing && systemflare_tools::write_trace_line(world, stdout().lock()).is_ok();
    })?)
}
