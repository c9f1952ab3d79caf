//! The `systemflare` binary: parses the command line, and runs one module for each subcommand.

#![windows_subsystem = "windows"]

mod bot_match;
mod check;
mod cli;
mod clip;
mod console;
mod convert;
mod error;
mod highlight;
mod join;
mod join_args;
mod media_files;
mod overwrite;
mod play;
mod renderers;
mod replay;
mod servers;
mod sim;
mod trenchbroom;
mod window;

use std::io::{Write, stdout};
use std::process::ExitCode;

use clap::Parser;
use cli::{Cli, CliCommand};
use error::CliError;
use systemflare_core::Mutator;
use systemflare_game::Launch;

fn main() -> ExitCode {
    quiet_wayland_probe();
    console::attach();
    systemflare_store::log_panics(systemflare_store::UserDir::find(), console::alert);
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading, such as `head`, has what they wanted.
        Err(CliError::Output(error)) if error.kind() == std::io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            console::alert(&format!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> Result<(), CliError> {
    let Some(command) = cli.command else { return window::open(&cli.window, Launch::usual()) };
    match command {
        CliCommand::Play { args, window } => play::run(&args, &window),
        CliCommand::Sim(args) => sim::run(&args),
        CliCommand::Match(args) => bot_match::run(&args),
        CliCommand::Replay(args) => replay::run(&args),
        CliCommand::Host(args) => Ok(args.run()?),
        CliCommand::Arenas => print_names(systemflare_arena::match_arenas()),
        CliCommand::Trials => print_names(systemflare_course::trial_names()),
        CliCommand::Mutators => print_mutators(),
        CliCommand::Challenges => print_names(systemflare_career::Rung::all().map(|rung| rung.name())),
        CliCommand::Convert { input, output } => convert::run(&input, &output),
        CliCommand::Join(args) => join::run(&args),
        CliCommand::Servers(args) => servers::run(&args),
        CliCommand::Trenchbroom { dir } => trenchbroom::run(dir),
        CliCommand::Check { file } => check::run(&file),
    }
}

fn print_names(mut names: impl Iterator<Item = &'static str>) -> Result<(), CliError> {
    Ok(names.try_for_each(|name| writeln!(stdout(), "{name}"))?)
}

fn print_mutators() -> Result<(), CliError> {
    let width = Mutator::all().map(|mutator| mutator.name().len()).max().unwrap_or_default();
    Ok(Mutator::all().try_for_each(|mutator| writeln!(stdout(), "{:width$}  {}", mutator.name(), mutator.about()))?)
}

/// Mesa's drivers look for a Wayland display, and print an error on a machine that has no runtime folder.
#[expect(unsafe_code, reason = "the drivers read the environment, and there is no safe way to set it")]
fn quiet_wayland_probe() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: this is the first thing that `main` does, so no other thread can be reading the environment.
        unsafe { std::env::set_var("XDG_RUNTIME_DIR", "/nonexistent") };
    }
}
