//! The errors of every subcommand. Each prints as one line.

use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub(crate) enum CliError {
    #[error(transparent)]
    File(#[from] systemflare_datafile::FileError),
    #[error(transparent)]
    Play(#[from] systemflare_client::PlayError),
    #[error(transparent)]
    Render(#[from] systemflare_scene::RenderError),
    #[error(transparent)]
    Host(#[from] systemflare_server::HostError),
    #[error(transparent)]
    Connect(#[from] systemflare_transport::ConnectError),
    #[error(transparent)]
    Invite(#[from] systemflare_invite::InviteError),
    #[error(transparent)]
    Disconnected(#[from] systemflare_net::Disconnect),
    #[error(transparent)]
    Install(#[from] systemflare_trenchbroom::InstallError),
    #[error("{0}")]
    Usage(String),
    #[error("{}: cannot write the file: {cause}", path.display())]
    Save { path: PathBuf, cause: Box<dyn std::error::Error> },
    #[error("cannot write to standard output: {0}")]
    Output(#[from] std::io::Error),
}
