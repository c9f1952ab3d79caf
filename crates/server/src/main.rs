//! The `systemflare-server` binary: `systemflare host`, with no window, sound or GPU library in it.

use std::io::{Write, stderr};
use std::process::ExitCode;

use clap::Parser;
use systemflare_server::HostArgs;
use systemflare_store::{UserDir, log_panics};

/// Hosts SystemFlare matches. Type `help` while it runs for the operator's commands.
#[derive(Parser)]
#[command(name = "systemflare-server", version)]
struct ServerCli {
    #[command(flatten)]
    host: HostArgs,
}

fn main() -> ExitCode {
    log_panics(UserDir::find(), |message| _ = writeln!(stderr(), "{message}"));
    ServerCli::parse()
        .host
        .run()
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
