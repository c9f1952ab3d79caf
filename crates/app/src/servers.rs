//! `systemflare servers`: prints the public list as JSON lines.

use clap::Args;

use crate::error::CliError;

#[derive(Args)]
pub(crate) struct ServersArgs {}

pub(crate) fn run(_: &ServersArgs) -> Result<(), CliError> {
    Ok(())
}
