//! `systemflare play`.

use std::io::stdout;
use std::time::UNIX_EPOCH;

use systemflare_bots::Skill;
use systemflare_client::{Lineup, Session, WindowOptions};
use systemflare_core::Seed;
use systemflare_scene::Quality;
use systemflare_sim::{Level, Mode};

use crate::cli::{ModeArg, PlayArgs, QualityArg};
use crate::{Failure, GameRenderer};

pub(crate) fn run(args: &PlayArgs) -> Result<(), Failure> {
    let (arena, mut tuning) = args.game.load()?;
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
    let session = Session::new(Level::new(arena, tuning), lineup(args), seed);
    Ok(systemflare_client::play::<GameRenderer>(session, options, &mut |world| {
        tracing = tracing && systemflare_tools::write_trace_line(world, stdout().lock()).is_ok();
    })?)
}

fn lineup(args: &PlayArgs) -> Lineup {
    let bots = args.bots.unwrap_or(7).into();
    let mode = match args.game.mode {
        Some(ModeArg::Roam) => Mode::Roam,
        None if bots == 0 => Mode::Roam,
        Some(ModeArg::Deathmatch) | None => Mode::Deathmatch,
    };
    // A first match should be winnable, and not a walkover.
    let skills = if args.game.skill.is_empty() {
        vec![Skill::Easy, Skill::Easy, Skill::Normal]
    } else {
        args.game.skill.clone()
    };
    Lineup { mode, bots, skills }
}
