//! The `systemflare` binary: reads the command line, picks a renderer, and wires the rest.

#![windows_subsystem = "windows"]

mod bot_match;
mod check;
mod cli;
mod console;
mod failure;
mod join;
mod media;
mod overwrite;
mod play;
mod renderers;
mod replay;
mod sim;

use std::io::{Write, stdout};
use std::process::ExitCode;

use clap::Parser;
use cli::{Cli, Task};
use failure::Failure;

fn main() -> ExitCode {
    quiet_wayland_probe();
    console::attach();
    systemflare_store::log_panics(systemflare_store::Home::find(), console::alert);
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading, such as `head`, has what they wanted.
        Err(Failure::Output(error)) if error.kind() == std::io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            console::alert(&format!("error: {failure}"));
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> Result<(), Failure> {
    let Some(task) = cli.task else { return play::run(&cli.window, None) };
    match task {
        Task::Play { choice, window } => play::run(&window, Some(&choice)),
        Task::Sim(args) => sim::run(&args),
        Task::Match(args) => bot_match::run(&args),
        Task::Replay(args) => replay::run(&args),
        Task::Host(args) => Ok(args.run()?),
        Task::Arenas => Ok(systemflare_arena::match_arenas().try_for_each(|name| writeln!(stdout(), "{name}"))?),
        Task::Join(args) => join::run(&args),
        Task::Check { file } => check::run(&file),
    }
}

/// Mesa's drivers look for a Wayland display, and print an error on a machine that has no runtime folder.
#[expect(unsafe_code, reason = "the drivers read the environment, and there is no safe way to set it")]
fn quiet_wayland_probe() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: this is the first thing that `main` does, so no other thread can be reading the environment.
        unsafe { std::env::set_var("XDG_RUNTIME_DIR", "/nonexistent") };
    }
}
