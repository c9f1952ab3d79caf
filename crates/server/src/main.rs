//! The `systemflare-server` binary: `systemflare host`, with no window, sound or GPU library in it.

use std::process::ExitCode;

use clap::Parser;
use systemflare_server::HostArgs;

/// Hosts SystemFlare matches. Type `help` while it runs for the operator's commands.
#[derive(Parser)]
#[command(name = "systemflare-server", version)]
struct Cli {
    #[command(flatten)]
    host: HostArgs,
}

fn main() -> ExitCode {
    Cli::parse()
        .host
        .run()
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
